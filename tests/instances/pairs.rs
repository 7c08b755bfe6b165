use crate::values;
use flagstone::{Error, List, Origin, Settings};

flagstone::registry! {
    pub Malloc: ();
    /// A number.
    pub Arenas: u32 = 1, min(1);
    /// A switch.
    pub Junk: bool = false;
    /// Text.
    pub Prefix: &'static str = "";
    /// A list.
    pub Cores: List<u8> = &[], separator(',');
    /// A secret.
    pub Password: &'static str = "", secret;
}

fn read(pairs: &str) -> Result<Settings<Malloc>, Error> {
    let mut settings = Settings::new();
    settings.parser().pairs("CONF", pairs).map(|()| settings)
}

#[test]
fn pairs_take_either_sign_and_either_separator() {
    for (pairs, options) in [
        ("", ""),
        ("arenas:4,junk:true", "--arenas=4 --junk"),
        (" arenas=4 \n junk=1,,", "--arenas=4 --junk"),
        ("prefix:a=b:c,prefix=c:d=e", "--prefix=c:d=e"),
        ("cores='1,2',prefix:\"it's so\"", "--cores=1,2 --prefix=\"it's so\""),
    ] {
        assert_eq!(read(pairs).unwrap().values().unwrap(), values(options), "{pairs}");
    }
    assert_eq!(read("junk:1").unwrap().resolve().unwrap().origin::<Junk>(), Origin::Environment);
}

#[test]
fn an_error_names_the_variable_and_no_part_of_a_secret() {
    for pairs in [
        "junk",
        ":1",
        "arenas:0",
        "arena:1",
        "cores=1,2",
        "prefix='a",
        "prefix='a'b",
        "password=a,hunter2",
        "password=a,hunter2=b",
        "pasword=a,hunter2=b",
    ] {
        let (mut settings, mut errors) = (Settings::<Malloc>::new(), String::new());
        let mut note = |error: Error| errors += &error.to_string();
        settings.parser().on_error(&mut note).pairs("CONF", pairs).unwrap();
        assert!(
            errors.contains("variable CONF") && !errors.contains("hunter2"),
            "{pairs}: {errors}"
        );
        assert!(read(pairs).is_err());
    }
}

#[test]
fn unknown_pairs_can_be_handed_back() {
    let (mut settings, mut others) = (Settings::<Malloc>::new(), Vec::new());
    let mut keep = |rest: flagstone::Rest<'_>| others.push((rest.index(), rest.bytes().to_vec()));
    settings.parser().keep_unknown().on_rest(&mut keep).pairs("CONF", "junk=1,gc=2").unwrap();
    assert_eq!(others, [(1, b"gc=2".to_vec())]);
    assert!(settings.values().unwrap().get::<Junk>());
}
