//! A start-up from end to end with none of the crate's features. Only the harness has `std`.

use flagstone::{Error, ErrorKind, Flag, List, Origin, Registry, Settings, Size};

flagstone::flags! {
    /// A radio.
    group Radio;
    /// Draw as little current as possible.
    LowPower: bool = false;
    /// The strength of the signal, in dBm.
    Power: i8 = 0, range(-20..=8);
    /// Room for packets.
    Buffer: Size = Size::kib(1);
    /// What the node calls itself.
    Name: &'static str = "node";
    /// The channels to try.
    Channels: List<u8> = &["11"];
    /// Times to send a packet again.
    Retries: u8 = 3, range(0..=7), live;

    rules {
        strong LowPower => Power = -12;
    }
}
flagstone::registry!(Node: (Radio));

fn read(line: &str) -> Result<Settings<Node>, Error> {
    let mut settings = Settings::new();
    settings.parse_str(line).map(|()| settings)
}

fn refusal(line: &str) -> ErrorKind {
    read(line).and_then(|settings| settings.resolve()).unwrap_err().kind()
}

#[test]
fn a_rule_sets_its_target() {
    let resolved = read("--low-power").unwrap().resolve().unwrap();
    assert_eq!((resolved.get::<Power>(), resolved.origin::<Power>()), (-12, Origin::Strong));
}

#[test]
fn each_mistake_has_its_kind() {
    assert_eq!(refusal("--pwoer=1"), ErrorKind::UnknownFlag);
    assert_eq!(refusal("--power=loud"), ErrorKind::BadValue);
    assert_eq!(refusal("--power=9"), ErrorKind::OutOfRange);
    assert_eq!(refusal("--low-power --power=1"), ErrorKind::Contradiction);
}

#[test]
fn a_line_with_a_mistake_changes_nothing() {
    let mut settings = read("--name=attic").unwrap();
    settings.parse_str("--name=cellar --power=9").unwrap_err();
    assert_eq!(settings.resolve().unwrap().get::<Name>(), "attic");
}

/// The globals are frozen once, so the steps are one test.
#[test]
fn get_reads_what_was_frozen_and_then_what_is_written() {
    let line = "--low-power --buffer=4k --name=attic --channels=15 --channels=20 --retries=1";
    read(line).unwrap().resolve().unwrap().freeze().unwrap();
    assert_eq!((Power::get(), Buffer::get(), Name::get()), (-12, Size::kib(4), "attic"));
    assert!(Channels::get().eq([15, 20]));
    assert_eq!(Retries::get(), 1);

    Node::set::<Retries>(5).unwrap();
    assert_eq!(Node::set::<Retries>(8).unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!(Node::set_by_name("name", "cellar").unwrap_err().kind(), ErrorKind::Frozen);
    assert_eq!((Retries::get(), Name::get()), (5, "attic"));
}
