//! Nothing tells a right guess at a frozen secret from a wrong one.

use crate::support::{apply, parsed, start};
use flagstone::{Error, Flag, Freeze, Registry};

macro_rules! db {
    () => {
        flagstone::flags! {
            /// Who may connect.
            group Access;
            /// Frozen.
            Password: &'static str = "", secret;
            /// Frozen, with a range.
            Pin: u32 = 0, secret, max(9999);
            /// Live.
            Token: &'static str = "", secret, live;
            /// No secret.
            Limit: u32 = 1, live;
        }
        flagstone::registry!(Db: (Access));
    };
}

#[track_caller]
fn fails_alike(guesses: [&str; 2], attempt: impl Fn(&str) -> Result<(), Error>) {
    let [right, wrong] = guesses.map(|guess| format!("{:?}", attempt(guess).unwrap_err()));
    assert_eq!(right, wrong);
}

#[test]
fn every_write_and_install_fails_alike() {
    db!();
    flagstone::registry!(Other: (Access));
    parsed::<Other>("--password=right --pin=12 --token=t").resolve().unwrap().install().unwrap();
    start::<Db>("--password=right --pin=12 --token=t");
    let line = |guess: &str| format!("--password={guess} --pin=12 --token=t");

    let guesses = ["right", "wrong"];
    fails_alike(guesses, |guess| Db::set_by_name("password", guess));
    fails_alike(guesses, |guess| Other::set_by_name("password", guess));
    fails_alike(["12", "123456"], |guess| Db::set_by_name("pin", guess));
    fails_alike(guesses, |guess| apply::<Db>(&format!("--limit=2 --password={guess}")));
    fails_alike(guesses, |guess| parsed::<Db>(&line(guess)).resolve()?.install());
    fails_alike(guesses, |guess| parsed::<Other>(&line(guess)).resolve()?.freeze().map(drop));
    assert_eq!(Limit::get(), 1);

    // The registry's own values are no guess.
    Db::current().freeze_with(Freeze::new()).unwrap();
    Db::set::<Token>("new").unwrap();
}

#[test]
fn a_reload_names_a_secret_whenever_it_could_be_a_guess() {
    db!();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "password = right\n").unwrap();
    let startup = || Db::startup().file(file.path()).arguments(["--pin=12"]);
    let (own, secrets) = (startup(), [Db::info::<Password>(), Db::info::<Pin>()]);
    own.try_init().unwrap();
    assert_eq!(own.reload().unwrap(), []);
    assert_eq!(startup().reload().unwrap(), secrets);

    for guess in ["right", "wrong"] {
        std::fs::write(&file, format!("password = {guess} \n")).unwrap();
        assert_eq!(own.reload().unwrap(), secrets[..1]);

        let mut named = Vec::new();
        let fresh = parsed::<Db>(&format!("--password={guess} --pin=12")).resolve().unwrap();
        Db::reload(&fresh, |flag| named.push(flag)).unwrap();
        assert_eq!(named, secrets);
    }
}
