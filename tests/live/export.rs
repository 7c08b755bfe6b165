//! After live writes, an export still reads back to the running values.

use crate::support::{start, vm};
use flagstone::{ErrorKind, Registry, Settings};

#[track_caller]
fn exports<R: Registry>(expected: &str) {
    let options = R::current().export().to_options().unwrap();
    let mut child = Settings::<R>::new();
    child.parse_str(&options).unwrap();
    assert_eq!((&*options, child.resolve().unwrap().fingerprint()), (expected, R::fingerprint()));
}

#[test]
fn a_frozen_flag_is_spelt_out_while_a_weak_rule_would_change_it() {
    vm!();
    start::<Vm>("");
    Vm::set::<Verbose>(true).unwrap();
    exports::<Vm>("--inline --verbose");
    Vm::set::<Verbose>(false).unwrap();
    exports::<Vm>("--no-verbose");
}

#[test]
fn so_is_one_whose_rule_has_stopped_holding() {
    vm!();
    start::<Vm>("--profile");
    Vm::set::<Profile>(false).unwrap();
    exports::<Vm>("--no-inline --no-profile");
}

#[test]
fn so_is_one_that_was_computed_from_a_live_flag() {
    flagstone::registry! {
        Vm: ();
        /// Live.
        Limit: u32 = 1, live;
        /// Frozen.
        Slots: u32 = 0, computed("twice the limit", |flags| 2 * flags.get::<Limit>());
    }
    start::<Vm>("");
    Vm::set::<Limit>(5).unwrap();
    exports::<Vm>("--limit=5 --slots=2");
}

#[test]
fn one_that_a_start_up_could_not_be_given_is_an_error() {
    flagstone::registry! {
        Vm: (flagstone::Safety);
        /// Live.
        Trace: bool = false, live;
        /// Frozen, and behind a gate.
        Verify: bool = false, diagnostic;
        rules {
            weak Trace => Verify = true;
        }
    }
    start::<Vm>("");
    Vm::set::<Trace>(true).unwrap();
    let error = Vm::current().export().to_options().unwrap_err();
    assert_eq!((error.kind(), error.flag()), (ErrorKind::Inexpressible, Vm::find("verify")));
}
