//! A debug build tells of a phase that was never reached. That happens as its process ends.
#![cfg(debug_assertions)]

use flagstone::{Phase, Registry};
use std::{env, process::Command};

const RESERVED: Phase = Phase::named("reserved");
const WARM: Phase = Phase::named("warm");

flagstone::registry! {
    Vm: ();
    /// Is checked in the first phase.
    Young: u32 = 1, constraint(|_, _| Ok(()), RESERVED);
    /// Is checked in the second.
    Code: u32 = 1, constraint(|_, _| Ok(()), WARM);
    /// Is checked at once.
    Old: u32 = 1, constraint(|_, _| Ok(()));
}

#[test]
fn only_the_constraints_that_never_ran_are_reported() {
    if let Ok(count) = env::var("PHASES_TO_REACH") {
        Vm::startup().arguments([""; 0]).try_init().unwrap();
        return [RESERVED, WARM][..count.parse().unwrap()]
            .iter()
            .for_each(|&it| Vm::reach(it).unwrap());
    }
    for (count, expected) in [("0", &["Young", "Code"][..]), ("1", &["Code"]), ("2", &[])] {
        let child = Command::new(env::current_exe().unwrap())
            .env("PHASES_TO_REACH", count)
            .output()
            .unwrap();
        let said = String::from_utf8(child.stderr).unwrap();
        let flags: Vec<_> = said.lines().filter_map(|line| line.split('`').nth(1)).collect();
        assert!(child.status.success() && flags == expected, "{said}");
    }
}
