use crate::values;
use flagstone::value::Datum;
use flagstone::{Flag, List, Parsed, Preset, Ref, Registry, Settings, Size, ValueVisitor, preset};
use std::net::Ipv4Addr;

flagstone::registry! {
    pub Vm: ();
    /// A switch.
    pub Fast: bool = false;
    /// A preset.
    pub Quick: Preset = preset![Fast = true];
    /// A size with a unit.
    pub Heap: Size = Size::mib(1), unit(Size::mib(1));
    /// A signed number.
    pub Offset: Option<i16> = None;
    /// Text.
    pub Title: &'static str = "";
    /// A list.
    pub Steps: List<i8> = &[], separator(';');
    /// Structured.
    pub Peer: Parsed<Ipv4Addr> = &Ipv4Addr::LOCALHOST;
    /// A secret.
    pub Key: u32 = 0, secret;
}

const OPTIONS: &str = "--quick --heap=1536k --title=' a\tb\\ ' --steps=-1;2 --key=5";

#[test]
fn a_flag_tells_its_unit_its_separator_and_whether_it_is_a_preset() {
    let presets: Vec<_> = Vm::flags().filter(|flag| flag.is_preset()).collect();
    assert_eq!(presets, [Vm::info::<Quick>()]);
    assert_eq!(Vm::info::<Quick>().attributes(), Quick::ATTRIBUTES);
    assert!(matches!(Vm::info::<Heap>().unit(), Some(Datum::Size(unit)) if unit == Size::mib(1)));
    assert_eq!(
        (Vm::info::<Steps>().separator(), Vm::info::<Heap>().separator()),
        (Some(';'), None)
    );
}

#[test]
fn values_iterate_with_their_types() {
    let values = values::<Vm>(OPTIONS);
    let typed: Vec<_> = values.iter().map(|value| value.typed()).collect();
    let [
        Datum::Switch(true),
        Datum::Size(heap),
        Datum::None,
        Datum::Text(" a\tb\\ "),
        Datum::List(steps),
        Datum::Parsed(peer),
        Datum::Secret,
    ] = &typed[..]
    else {
        panic!("{typed:?}")
    };
    assert_eq!((*heap, peer.downcast_ref()), (Size::kib(1536), Some(&Ipv4Addr::LOCALHOST)));
    assert_eq!(format!("{steps:?}"), "[Signed(-1), Signed(2)]");
}

#[test]
fn the_text_of_a_value_parses_back() {
    let (original, mut copy) = (values::<Vm>(OPTIONS), Settings::<Vm>::new());
    for value in original.iter() {
        match value.text() {
            Some(text) => {
                copy.parser().option(value.flag().name(), Some(&text.to_string())).unwrap()
            }
            None => assert_eq!(value.flag(), Vm::info::<Key>()),
        }
    }
    copy.set::<Key>(5).unwrap();
    assert_eq!(copy.values().unwrap(), original);
}

#[test]
fn a_list_has_text_exactly_if_that_splits_into_the_same_items() {
    flagstone::registry! {
        Lists: ();
        /// An item holds the separator.
        Quoted: flagstone::List<&'static str> = &["a,b", "c"], separator(',');
        /// Together the items look like one in quotes.
        Joined: flagstone::List<&'static str> = &["\"a", "b\""], separator(',');
        /// The blank would be trimmed.
        Padded: flagstone::List<&'static str> = &["a ", "b"], separator(',');
        /// Neither sorted nor spelt as the parser keeps it.
        Loose: flagstone::Map<u8> = &["b=0x10", "a=1"];
    }
    let texts = Lists::flags().map(|flag| flag.default().text().map(|text| text.to_string()));
    let texts: Vec<_> = texts.collect();
    assert_eq!(texts, [Some("\"a,b\",c".into()), None, None, Some("b=0x10,a=1".into())]);
}

#[test]
fn a_visitor_gets_each_value_in_its_own_type() {
    struct Copier(Settings<Vm>);

    impl ValueVisitor for Copier {
        fn visit<F: Flag>(&mut self, value: Ref<'_, F>, _: Datum<'_>) {
            self.0.set::<F>(value).unwrap();
        }
    }

    let (original, mut copier) = (values::<Vm>(OPTIONS), Copier(Settings::new()));
    original.visit(&mut copier);
    assert_eq!(copier.0.values().unwrap(), original);
}
