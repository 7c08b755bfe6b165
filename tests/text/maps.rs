//! Maps, from words and from tables.

use crate::support::*;
use flagstone::ErrorKind::{BadValue, OutOfRange};
use flagstone::value::Datum;
use flagstone::{Entries, Flag, Map, Parsed, Rank, Registry, Settings, Size};
use std::collections::BTreeMap;
use std::net::Ipv4Addr;

flagstone::registry! {
    pub Db: ();
    /// Numbers.
    pub Weights: Map<u8> = &["z=0x10", "a=1"];
    /// Text.
    pub Labels: Map<&'static str> = &[];
    /// Sizes, from every source.
    pub Quotas: Map<Size> = &[], separator(';'), unit(Size::mib(1)), gather;
    /// A type of the program's.
    pub Peers: Map<Parsed<Ipv4Addr>> = &["self=127.0.0.1"];
    /// Enums.

    pub Collectors: Map<Algorithm> = &[];
}

fn db(words: &[&str]) -> Outcome<Db> {
    read(|mut parser| parser.args(words))
}

#[test]
fn a_default_is_read_without_any_setting() {
    let resolved = Settings::<Db>::new().resolve().unwrap();
    assert!(resolved.get::<Weights>().eq([("z", 16), ("a", 1)]));
    assert_eq!(resolved.get::<Weights>().get("z"), Some(16));
    assert_eq!(resolved.get::<Weights>().get("y"), None);
}

#[test]
fn keys_are_in_order_and_the_last_value_of_each_counts() {
    gives(db(&["--weights=b=2, a = 0x3,b=4", "--weights", "c=5,a=6"]), "weights=[a=6, b=4, c=5]");
    gives(db(&["--weights="]), "weights=[]");
    gives(db(&["--labels=url=a?b=c,empty="]), "labels=[empty=, url=a?b=c]");
    gives(db(&["--collectors=old=Mark_Sweep"]), "collectors=[old=mark-sweep]");
}

#[test]
fn any_words_give_what_a_btree_map_would() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let (mut settings, mut expected) = (Settings::<Db>::new(), BTreeMap::new());
        for _ in 0..random.usize(1..4) {
            let entry = |_| {
                let key: String = (0..random.usize(1..4)).map(|_| random.char('9'..=';')).collect();
                let value = random.u8(..);
                expected.insert(key.clone(), value);
                format!("{key}={value}")
            };
            let word = (0..9).map(entry).collect::<Vec<_>>().join(",");
            settings.parse_args([format!("--weights={word}")]).unwrap();
        }
        let expected = expected.iter().map(|(key, &value)| (&key[..], value));
        assert!(settings.resolve().unwrap().get::<Weights>().eq(expected));
    }
}

#[test]
fn a_higher_rank_replaces_a_map_unless_it_gathers() {
    let mut settings = file::<Db>("weights = a=1,b=2\nquotas = a=1;b=2\n").unwrap();
    settings.parser().rank(Rank::CommandLine).args(["--weights=b=3", "--quotas=b=3g"]).unwrap();
    assert_eq!(changes(&settings), "weights=[b=3]; quotas=[a=1MiB, b=3GiB]");
}

#[test]
fn values_of_a_parsed_type_are_lent() {
    assert_eq!(Peers::get().get("self"), Some(&Ipv4Addr::LOCALHOST));
    let peer = |n: u8| format!("--peers=p{n}=10.0.0.{n},last=10.1.0.{n}");
    let settings = read::<Db>(|mut parser| parser.args((0..40).rev().map(peer))).unwrap();
    let values = settings.values().unwrap();
    assert_eq!(values.get::<Peers>().count(), 41);
    assert_eq!(values.get::<Peers>().get("p7"), Some(&Ipv4Addr::new(10, 0, 0, 7)));
    assert_eq!(values.get::<Peers>().next(), Some(("last", &Ipv4Addr::new(10, 1, 0, 0))));
    refuses(db(&["--peers=a=1.2.3.4,b=1.2"]), BadValue, &["`b=1.2`", "invalid IPv4 address"]);
}

#[test]
fn a_wrong_entry_is_named() {
    refuses(db(&["--weights=a=1,b"]), BadValue, &["`b`", "key=value, where the value is a whole"]);
    refuses(db(&["--weights=a=1,b=256"]), OutOfRange, &["`b=256`"]);
    refuses(db(&["--weights==1"]), BadValue, &["a key is"]);
    refuses(db(&[&format!("--weights={}=1", "k".repeat(256))]), BadValue, &["255 bytes"]);
    refuses(db(&[r#"--labels=a="x,y=1""#]), BadValue, &["around a whole entry"]);
}

#[test]
fn a_wrong_default_is_an_error() {
    flagstone::registry! {
        pub Wrong: ();
        /// It has no value.
        pub Names: Map<&'static str> = &["a"];
    }
    refuses(Settings::<Wrong>::new().resolve(), BadValue, &["declared with text"]);
}

#[test]
fn an_export_reads_back() {
    let settings = db(&[r#"--labels="cpus=0,1",b=two words"#, "--quotas=x=1"]).unwrap();
    let words = settings.resolve().unwrap().export().to_arguments().unwrap();
    let resolved = read::<Db>(|mut parser| parser.args(&words)).unwrap().resolve().unwrap();
    assert!(resolved.get::<Labels>().eq([("b", "two words"), ("cpus", "0,1")]));
    assert!(resolved.get::<Quotas>().eq([("x", Size::mib(1))]));
}

#[test]
fn equal_maps_give_equal_values_however_they_were_written() {
    let mut settings = Settings::<Db>::new();
    settings.set::<Weights>(Entries::new(&["a=1", "z=16"])).unwrap();
    assert_eq!(settings.values().unwrap(), Settings::<Db>::new().values().unwrap());
}

#[test]
fn code_that_knows_no_types_gets_keys_and_values() {
    let Datum::Map(mut entries) = Db::info::<Weights>().default().typed() else { panic!() };
    assert!(matches!(entries.next(), Some(("z", Datum::Unsigned(16)))));
}

#[test]
fn a_document_gives_a_table() {
    let load = |text: &str| {
        let mut settings = Settings::<Db>::new();
        settings.load("db.toml", text.parse::<toml::Table>().unwrap()).map(|()| settings)
    };
    let text = "quotas = { b = 2, a = '1g' }\n[labels]\n'a.b' = 'x, y'\nempty = ''";
    gives(load(text), "labels=[a.b=x, y, empty=]; quotas=[a=1GiB, b=2MiB]");
    gives(load("weights = {}\nlabels = ['b=1', 'a=2']"), "weights=[]; labels=[a=2, b=1]");
    gives(load("weights = 'b=1,a=2'"), "weights=[a=2, b=1]");
    let peers = load("peers = { b = '1.1.1.1', a = '2.2.2.2' }").unwrap().resolve().unwrap();
    assert_eq!(peers.get::<Peers>().get("b"), Some(&Ipv4Addr::new(1, 1, 1, 1)));
    refuses(load("[weights]\na = 300"), OutOfRange, &["key `a` in `weights`"]);
    refuses(load("[weights]\n'a=b' = 3"), BadValue, &["without `=`"]);
    refuses(load("[weights.a]\nb = 3"), BadValue, &["it is a table"]);
    refuses(load("[weights]\na = [3]"), BadValue, &["it is an array"]);
}
