//! What generic code and tools can learn of each flag.

use flagstone::{Attributes, Flag, Group, Groups, Registry, Value, Visitor};
use std::time::Duration;

flagstone::flags! {
    /// The collector.
    group Gc;
    /// The longest pause.
    Pause: Duration = Duration::from_millis(5), max(Duration::from_secs(1)), live;
    /// Left out.
    #[cfg(false)]
    Gone: bool = false;
    /// Threads that mark.
    Markers: Option<u8> = None, range(1..=64), implicit(Some(4)), deprecated("use --pause");
}

flagstone::registry! {
    /// The whole program.
    Vm: (#[cfg(false)] flagstone::Standard, Gc as "gc");
    /// The key to the cache.
    Key: &'static str = "hunter2", secret;
}

#[test]
fn a_visitor_sees_each_flag_type_in_the_order_of_the_table() {
    struct Describe(Vec<String>);
    impl Visitor for Describe {
        fn visit<F: Flag>(&mut self) {
            assert_eq!(Vm::info::<F>().index(), self.0.len());
            assert_eq!(Vm::info::<F>().attributes(), F::ATTRIBUTES);
            self.0.push(format!("{}.{}: {}", F::Group::NAME, F::IDENT, F::Value::TYPE.name()));
        }
    }
    let mut described = Describe(Vec::new());
    Vm::visit(&mut described);
    assert_eq!(described.0, ["Gc.Pause: duration", "Gc.Markers: u8", "Vm.Key: string"]);
}

#[test]
fn a_name_in_any_spelling_finds_what_the_type_does() {
    for name in ["gc.markers", "gc.Markers"] {
        assert_eq!(Vm::find(name), Some(Vm::info::<Markers>()));
    }
    assert_eq!(Vm::find("markers"), None);
    assert_eq!(Vm::info::<Pause>().address(), Pause::address());
}

#[test]
fn metadata_repeats_the_declaration() {
    let flag = Vm::info::<Markers>();
    let shown = [flag.min(), flag.max(), flag.implicit()].map(|value| value.unwrap().to_string());
    assert_eq!(shown, ["1", "64", "4"]);
    assert!(flag.default().is_none() && flag.kind().is_optional());
    assert_eq!((flag.help(), flag.deprecation()), ("Threads that mark.", Some("use --pause")));
    assert_eq!(flag.attributes(), Attributes::DEPRECATED);
    assert_eq!(Vm::info::<Key>().default().to_string(), "<redacted>");
}

#[test]
fn each_flag_knows_its_component() {
    let groups: Vec<_> =
        Vm::groups().map(|group| (group.name(), group.help(), group.flags().len())).collect();
    assert_eq!(groups, [("Gc", "The collector.", 2), ("Vm", "The whole program.", 1)]);
    assert!(Vm::flags().map(|flag| flag.group().name()).eq(["Gc", "Gc", "Vm"]));
}

#[test]
fn flags_groups_registries_and_ports_are_plain_unit_values() {
    fn shown(unit: impl Copy + std::fmt::Debug) -> String {
        format!("{unit:?}")
    }
    flagstone::flags! {
        /// A group.
        pub group Plain;
        /// A flag.
        pub Depth: u32 = 1;
    }
    flagstone::registry!(pub Whole: (Plain));
    flagstone::port!(pub Arm { Depth = 2 });
    assert_eq!(
        [shown(Depth), shown(Plain), shown(Whole), shown(Arm)],
        ["Depth", "Plain", "Whole", "Arm"]
    );
}
