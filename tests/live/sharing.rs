//! Registries that list one group agree on its values at all times.

use crate::support::{apply, refused, start, vm};
use flagstone::{ErrorKind, Flag, Origin, Registry};

#[test]
fn each_sees_and_keeps_the_live_writes_of_the_other() {
    vm!();
    flagstone::registry!(Plugin: (Server, flagstone::Safety));
    start::<Vm>("--port=81");
    start::<Plugin>("--port=81");
    apply::<Vm>("--limit=20 --log=a").unwrap();
    Plugin::set::<Reserve>(15).unwrap();
    assert_eq!((Limit::get(), Vm::current().get::<Reserve>()), (20, 15));
    assert_eq!(Plugin::current().get::<Log>(), Some("a"));
}

#[test]
fn without_a_freeze_that_holds_for_every_flag() {
    vm!();
    flagstone::registry!(Plugin: (Server, flagstone::Standard));
    start::<Vm>("--no-freeze-flags-after-init");
    start::<Plugin>("--no-freeze-flags-after-init");
    apply::<Vm>("--port=81").unwrap();
    Plugin::set::<Reserve>(15).unwrap();
    assert_eq!(Port::get(), 81);
}

#[test]
fn a_shared_rule_goes_on_following_whichever_registry_writes() {
    vm!();
    flagstone::registry!(Plugin: (Server, flagstone::Safety));
    start::<Vm>("");
    Vm::set::<Verbose>(true).unwrap();
    start::<Plugin>("");
    assert_eq!(Plugin::current().get::<Tracing>(), 0xff);
    Plugin::set::<Verbose>(false).unwrap();
    Plugin::set::<Limit>(30).unwrap();
    Vm::set::<Limit>(40).unwrap();
    assert_eq!((Tracing::get(), Burst::get(), Plugin::current().get::<Burst>()), (0, 80, 80));
}

macro_rules! host {
    () => {
        flagstone::registry! {
            Library: (flagstone::Safety);
            /// Connections.
            Connections: u32 = 10, live;
            /// A premise.
            Quiet: bool = false, live;
            /// Its conclusion.
            Banner: &'static str = "hello", live;
            /// The target of the host's rule.
            Port: u16 = 80;
            rules {
                weak Quiet => Banner = "";
            }
        }
        flagstone::registry! {
            Host: (Library as "lib");
            /// The most connections.
            Cap: u32 = 100, constraint(|cap, flags| match flags.get::<Connections>() {
                connections if connections > cap => Err("is below the connections".into()),
                _ => Ok(()),
            });
            /// Follows the library.
            Level: u32 = 3, live;
            /// Changes the library's port.
            Tls: bool = false;
            rules {
                weak Quiet => Level = 0;
                weak Tls => Port = 443;
            }
        }
    };
}

#[test]
fn a_write_must_suit_every_registry_that_has_the_flag() {
    host!();
    start::<Host>("");
    start::<Library>("");
    refused::<Host, _>(ErrorKind::Constraint, || Library::set::<Connections>(500));
    let message = refused::<Host, _>(ErrorKind::Contradiction, || Library::set::<Quiet>(true));
    assert!(message.contains("--level=0"), "{message}");

    Library::set::<Connections>(50).unwrap();
    Host::set::<Quiet>(true).unwrap();
    assert_eq!((Host::current().get::<Connections>(), Level::get()), (50, 0));
    assert_eq!(Library::current().get::<Banner>(), "");
}

#[test]
fn a_registry_does_not_start_on_live_values_that_it_would_refuse() {
    host!();
    start::<Library>("");
    Library::set::<Connections>(500).unwrap();
    let error = Host::startup().arguments([""; 0]).try_init().unwrap_err();
    assert_eq!((error.kind(), Host::frozen().is_some()), (ErrorKind::Constraint, false));
}

#[test]
fn a_nested_registry_has_the_values_and_reasons_of_the_one_that_started() {
    host!();
    start::<Host>("--lib.port=81 --lib.unlock-diagnostic-flags");
    Host::set::<Quiet>(true).unwrap();
    let current = Library::current();
    assert_eq!(current.why::<Port>().to_string(), "--port=81 (argument 1)");
    assert_eq!((current.get::<Banner>(), current.origin::<Banner>()), ("", Origin::Weak));
    assert!(current.get::<flagstone::standard::UnlockDiagnosticFlags>());
    assert_eq!(current.fingerprint(), Library::fingerprint());
    refused::<Library, _>(ErrorKind::NotInstalled, || Library::set::<Connections>(5));
}

#[cfg(feature = "testing")]
#[test]
fn it_has_what_the_outer_rules_and_scopes_gave_too() {
    host!();
    start::<Host>("--tls");
    assert_eq!(Library::current().export().to_options().unwrap(), "--port=443");

    let _scope = flagstone::testing::scope::<Host>("--lib.port=82").unwrap();
    assert_eq!((Port::get(), Library::current().get::<Port>()), (82, 82));
    assert_eq!(Library::current().fingerprint(), Library::fingerprint());
}
