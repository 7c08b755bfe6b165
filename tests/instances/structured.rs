use crate::{settings, values};
use flagstone::{Flag, List, Parsed, Registry, Settings, Values};
use std::cell::Cell;
use std::sync::Arc;
use std::{fmt, num::ParseIntError, str::FromStr};

thread_local!(static PARSES: Cell<u32> = const { Cell::new(0) });

/// Parsing sorts the numbers, so not every value has text of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Sorted(Vec<u8>);

impl FromStr for Sorted {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        PARSES.set(PARSES.get() + 1);
        let mut numbers: Vec<u8> =
            text.split_terminator('+').map(str::parse).collect::<Result<_, _>>()?;
        numbers.sort_unstable();
        Ok(Self(numbers))
    }
}

impl fmt::Display for Sorted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(u8::to_string).collect::<Vec<_>>().join("+"))
    }
}

fn unsorted(first: u8) -> Sorted {
    Sorted(vec![first, 0])
}

flagstone::registry! {
    pub Vm: ();
    /// Its default is text.
    pub Cpus: Parsed<Sorted> = "1+2";
    /// Its default is a value.
    pub Nodes: Parsed<Sorted> = const { &Sorted(Vec::new()) };
    /// Optional.
    pub Spare: Option<Parsed<Sorted>> = None;
    /// A list.
    pub Sets: List<Parsed<Sorted>> = &["9"], separator(',');
    /// A switch with a rule.
    pub Single: bool = false;
    rules { weak Single => Cpus = "0"; }
}

#[test]
fn text_is_parsed_once_and_never_by_a_read() {
    values::<Vm>("");
    PARSES.set(0);
    let resolved = settings::<Vm>("--cpus=5+3 --spare=4 --sets=1,2 --sets=3").resolve().unwrap();
    let values = resolved.values().clone();
    assert_eq!(values.get::<Cpus>(), &Sorted(vec![3, 5]));
    assert!(std::ptr::eq(values.get::<Cpus>(), resolved.get::<Cpus>()));
    assert_eq!(values.get::<Spare>(), Some(&Sorted(vec![4])));
    assert!(values.get::<Sets>().map(|set| set.0[0]).eq([1, 2, 3]));
    assert_eq!((values.get::<Nodes>().0.len(), PARSES.get()), (0, 5));
}

#[test]
fn a_long_list_keeps_every_object_while_other_values_come_and_go() {
    let items: Vec<_> =
        (0..5000).map(|item| format!("{}+{}", item / 100, 100 + item % 100)).collect();
    let mut settings = settings::<Vm>(&format!("--sets={}", items.join(",")));
    for other in 0..12_000_u16 {
        settings.set::<Cpus>(&Sorted(other.to_be_bytes().into())).unwrap();
    }
    settings.parse_str("--sets=50+100").unwrap();
    values::<Vm>("");
    PARSES.set(0);
    let resolved = settings.resolve().unwrap();
    assert!(
        resolved
            .get::<Sets>()
            .map(|set| u16::from(set.0[0]) * 100 + u16::from(set.0[1]) - 100)
            .eq(0..=5000)
    );
    assert_eq!(PARSES.get(), 0);
}

#[test]
fn what_declarations_write_is_read_as_a_value() {
    assert_eq!(values::<Vm>("--single").get::<Cpus>(), &Sorted(vec![0]));
    assert_eq!(Values::<Vm>::default().get::<Sets>().next(), Some(&Sorted(vec![9])));
    assert_eq!(Vm::info::<Nodes>().default().to_string(), "");
    assert_eq!(settings::<Vm>("--nodes=").resolve().unwrap().view().changed().count(), 0);
}

#[test]
fn a_setter_gives_the_value_even_if_its_text_would_not() {
    let mut set = settings::<Vm>("--nodes=2+0");
    set.set::<Cpus>(&unsorted(2)).unwrap();
    set.push::<Sets, _>(flagstone::Rank::CommandLine, &unsorted(7)).unwrap();
    set.push::<Sets, _>(flagstone::Rank::CommandLine, &unsorted(8)).unwrap();
    let resolved = set.resolve().unwrap().to_settings().resolve().unwrap();
    assert_eq!(
        (resolved.get::<Cpus>(), resolved.get::<Nodes>()),
        (&unsorted(2), &Sorted(vec![0, 2]))
    );
    assert!(resolved.values().get::<Sets>().eq([&unsorted(7), &unsorted(8)]));
    assert_eq!(resolved.view().value(Vm::info::<Cpus>()).to_string(), "2+0");
    assert!(resolved.export().to_options().is_err(), "no text gives that value");

    set.set::<Cpus>(&unsorted(2)).unwrap();
    let (first, again) = (resolved.values(), set.values().unwrap());
    assert!(first == again && first.fingerprint() == again.fingerprint());
}

#[test]
fn spelling_does_not_count_in_values() {
    let (left, right) = (values::<Vm>("--cpus=2+01 --sets=09"), values::<Vm>(""));
    assert!(left == right && left.fingerprint() == right.fingerprint());
    assert_ne!(left.fingerprint(), values::<Vm>("--cpus=1").fingerprint());
}

#[test]
fn a_default_that_is_a_value_counts_in_the_fingerprint() {
    macro_rules! key {
        ($default:expr) => {{
            flagstone::registry! {
                pub One: ();
                /// A number.
                pub Number: Parsed<u32> = $default;
            }
            Settings::<One>::new().resolve().unwrap().fingerprint()
        }};
    }
    assert_eq!(key!(&1), key!(&1));
    assert_ne!(key!(&1), key!(&2));
}

#[test]
fn computed_defaults_and_checks_see_the_value() {
    flagstone::registry! {
        pub Derived: ();
        /// Computed.
        pub First: Parsed<Sorted> = "", computed("unsorted", |_| unsorted(6));
        /// Computed from the other.
        pub Head: u8 = 0, computed("its head", |flags| flags.get::<First>().0[0]);
        /// Checked.
        pub Few: Parsed<Sorted> = "", check(|it| if it.0.len() > 1 { Err("many".into()) } else { Ok(()) });
    }
    assert_eq!(values::<Derived>("").get::<Head>(), 6);
    assert!(Settings::<Derived>::new().set::<Few>(&unsorted(1)).is_err());
}

#[test]
fn global_and_live_flags_give_the_same_object() {
    flagstone::registry! {
        pub Global: ();
        /// Frozen.
        pub Fixed: Parsed<Sorted> = "1";
        /// Frozen at a default that is a value.
        pub Left: Parsed<u8> = &7;
        /// Frozen.
        pub Many: List<Parsed<Sorted>> = &[];
        /// Live.
        pub Moving: Parsed<Sorted> = const { &Sorted(Vec::new()) }, live;
    }
    let mut set = settings::<Global>("--many=3 --many=4");
    set.set::<Fixed>(&unsorted(4)).unwrap();
    set.resolve().unwrap().freeze().unwrap();
    for first in 1..40 {
        Global::set::<Moving>(&unsorted(first)).unwrap();
        PARSES.set(0);
        Moving::with(|value| assert_eq!(value, &unsorted(first)));
        assert_eq!((Fixed::get(), Left::get()), (&unsorted(4), &7));
        assert_eq!((Many::get().count(), PARSES.get()), (2, 0));
    }
    assert_eq!(Global::current().get::<Fixed>(), &unsorted(4));
    Global::reset::<Moving>().unwrap();
    Moving::with(|value| assert!(value.0.is_empty()));
}

#[test]
fn a_builder_lets_go_of_what_it_has_replaced() {
    #[derive(Clone, Debug, PartialEq)]
    pub struct Counted(u32, Arc<()>);

    impl FromStr for Counted {
        type Err = ParseIntError;

        fn from_str(text: &str) -> Result<Self, ParseIntError> {
            Ok(Self(text.parse()?, Arc::default()))
        }
    }

    impl fmt::Display for Counted {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.fmt(f)
        }
    }

    flagstone::registry! {
        pub Builder: ();
        /// Set again and again.
        pub Often: Parsed<Counted> = "0";
        /// Set once.
        pub Once: Parsed<Sorted> = "";
    }
    let (count, mut set) = (Arc::new(()), Settings::<Builder>::new());
    set.set::<Often>(&Counted(0, count.clone())).unwrap();
    set.set::<Once>(&unsorted(3)).unwrap();
    (1000..4000).for_each(|number| set.set::<Often>(&Counted(number, count.clone())).unwrap());
    assert!(Arc::strong_count(&count) < 32);
    let values = set.values().unwrap();
    assert_eq!((values.get::<Often>().0, values.get::<Once>()), (3999, &unsorted(3)));
}
