//! Two registries that list one group never undo each other's writes.

use crate::support::{apply, start, vm};
use flagstone::{Flag, Registry};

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
