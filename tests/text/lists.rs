//! Lists: adding, splitting and clearing.

use crate::support::*;
use flagstone::ErrorKind::{BadValue, OutOfRange};
use flagstone::{Items, List, Parsed, Settings, Size};
use std::net::Ipv4Addr;

#[test]
fn the_first_item_replaces_the_default_and_later_ones_add() {
    let resolved = args(&["--filter=a", "--filter", "b, c", "--filter=a"]).unwrap().resolve();
    assert!(resolved.unwrap().get::<Filter>().eq(["a", "b, c", "a"]));
}

#[test]
fn an_empty_value_clears() {
    gives(args(&["--filter="]), "filter=[]");
    gives(args(&["--filter=a", "--filter=", "--filter=b"]), "filter=[b]");
}

#[test]
fn a_separator_splits_and_blanks_around_it_are_dropped() {
    let resolved = args(&["--cores=0x10, 2,,", "--cores", "7"]).unwrap().resolve();
    assert!(resolved.unwrap().get::<Cores>().eq([16, 2, 7]));
}

flagstone::registry! {
    pub Split: ();
    /// Any text.
    pub Names: List<&'static str> = &[], separator(',');
}

fn names(words: &[impl AsRef<std::ffi::OsStr>]) -> Vec<String> {
    let settings = read::<Split>(|mut parser| parser.args(words.iter().map(AsRef::as_ref)));
    settings.unwrap().resolve().unwrap().get::<Names>().map(String::from).collect()
}

#[test]
fn double_quotes_keep_a_separator_in_an_item() {
    assert_eq!(names(&[r#"--names=a, "b, c" ,"d",e"f"#]), ["a", "b, c", "d", "e\"f"]);
    assert_eq!(names(&[r#"--names="say "hi, you"""#]), [r#"say "hi, you""#]);
}

#[test]
fn quotes_that_keep_no_separator_are_part_of_their_items() {
    assert_eq!(names(&[r#"--names="a","b"#]), [r#""a""#, r#""b"#]);
}

#[test]
fn an_item_with_the_separator_is_exported() {
    let mut settings = Settings::<Split>::new();
    settings.set::<Names>(Items::new(&["a,b", "\"c\"", ","])).unwrap();
    let words = settings.resolve().unwrap().export().to_arguments().unwrap();
    assert_eq!(names(&words), ["a,b", "\"c\"", ","]);
}

#[test]
fn an_error_shows_the_item_that_is_wrong() {
    refuses(args(&["--cores=1,two,3"]), BadValue, &["`two` for --cores"]);
    refuses(args(&["--cores=1,65536"]), OutOfRange, &["`65536` for --cores"]);
}

#[test]
fn a_word_with_a_wrong_item_adds_none_of_its_items() {
    let (_, settings) =
        carry_on::<Vm>(|mut parser| parser.string("--cores=1 --cores=2,x --cores=3"));
    assert_eq!(changes(&settings), "cores=[1, 3]");
}

#[test]
fn items_have_the_syntax_of_their_type() {
    flagstone::flags! {
        /// Lists of other things.
        pub group Lists, per_instance;
        /// Sizes with a bare unit.
        pub Classes: List<Size> = &[], separator(':'), unit(Size::kib(1));
        /// Enums.
        pub Tried: List<Algorithm> = &["Mark_Sweep"];
        /// Checked text.
        pub Peers: List<Parsed<Ipv4Addr>> = &[], separator(',');
    }
    flagstone::registry!(pub Pool: (Lists));

    let resolved = string::<Pool>("--classes=4:512b --peers=10.0.0.1").unwrap().resolve().unwrap();
    assert!(resolved.get::<Classes>().eq([Size::kib(4), Size::bytes(512)]));
    assert!(resolved.get::<Tried>().eq([Algorithm::MarkSweep]));
    assert!(resolved.get::<Peers>().eq([&Ipv4Addr::new(10, 0, 0, 1)]));
    refuses(string::<Pool>("--peers=10.0.0.1,10.0"), BadValue, &["`10.0`"]);
}
