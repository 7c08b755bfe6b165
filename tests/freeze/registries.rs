//! Several registries in one process, which may share a group.

use crate::{resolved, vm};
use flagstone::{ErrorKind, Flag, Group, Registry};

/// `Vm`, and a registry `Host` that lists its group beside a flag of its own.
macro_rules! vm_and_host {
    () => {
        vm!();
        flagstone::registry! {
            Host: (Heap);
            /// Only the host has it.
            Port: u16 = 80;
        }
    };
}

#[test]
fn freezing_one_registry_leaves_another_open() {
    vm!();
    flagstone::registry! {
        Other: ();
        /// The name of one of the heap's flags.
        Workers: u32 = 1, name("threads");
    }
    resolved::<Vm>("--threads=8").freeze().unwrap();
    resolved::<Other>("--threads=3").install().unwrap();
    Other::set_by_name("threads", "4").unwrap();
    assert_eq!((Threads::get(), Workers::get()), (8, 4));
    assert!(Vm::frozen().is_some() && Other::frozen().is_none());
}

#[test]
fn a_shared_group_can_be_frozen_again_with_the_same_values() {
    vm_and_host!();
    resolved::<Vm>("--threads=8 --name=young").freeze().unwrap();
    let frozen = resolved::<Host>("--name=young --port=81 --threads=8").freeze().unwrap();
    assert_eq!(
        (frozen.get::<Threads>(), frozen.get::<Name>(), frozen.get::<Port>()),
        (8, "young", 81)
    );
}

#[test]
fn other_values_for_a_shared_group_are_refused_and_install_nothing() {
    vm_and_host!();
    resolved::<Vm>("--threads=8").freeze().unwrap();
    for options in ["--port=81 --threads=4", "--port=81"] {
        let error = resolved::<Host>(options).freeze().unwrap_err();
        assert_eq!((error.kind(), error.flag()), (ErrorKind::Frozen, Host::find("threads")));
    }
    assert!(!Host::is_installed());
    assert_eq!(Threads::get(), 8);
}

#[test]
fn a_registry_that_is_not_frozen_cannot_change_a_group_that_is() {
    vm_and_host!();
    resolved::<Host>("--threads=8").install().unwrap();
    resolved::<Vm>("--threads=8").freeze().unwrap();
    assert_eq!(Host::set_by_name("threads", "4").unwrap_err().kind(), ErrorKind::Frozen);
    Host::set_by_name("port", "81").unwrap();
    assert_eq!((Threads::get(), Port::get()), (8, 81));
}

#[test]
fn each_registry_sees_and_keeps_the_live_writes_of_the_other() {
    vm_and_host!();
    resolved::<Vm>("").freeze().unwrap();
    Vm::set::<Level>(1).unwrap();
    resolved::<Host>("").freeze().unwrap();
    assert_eq!((Level::get(), Host::current().get::<Level>()), (1, 1));

    Host::set::<Filter>("gc").unwrap();
    Vm::update::<Level>(|level| level + 1).unwrap();
    Host::update::<Level>(|level| level + 1).unwrap();
    assert_eq!((Level::get(), Vm::current().get::<Level>()), (3, 3));
    assert_eq!(Vm::current().get::<Filter>(), "gc");
    Filter::with(|filter| assert_eq!(filter, "gc"));
}

#[test]
fn a_live_write_keeps_what_another_registry_has_installed_since() {
    vm_and_host!();
    resolved::<Vm>("--threads=4").install().unwrap();
    resolved::<Host>("--threads=8").freeze().unwrap();
    Vm::set::<Level>(1).unwrap();
    assert_eq!((Threads::get(), Level::get()), (8, 1));
}
