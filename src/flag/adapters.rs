//! `flags!` wraps each of the program's functions in a closure that calls an adapter here, and so
//! loses the flag's type.

use super::{Flag, Ref};
use crate::resolve::computed::Proposal;
use crate::resolve::{View, Violation};
use crate::value::{Raw, Value};

#[doc(hidden)]
pub fn check<F: Flag>(
    raw: Raw<'_>,
    check: impl FnOnce(Ref<'_, F>) -> Result<(), Violation>,
) -> Result<(), Violation> {
    check(F::Value::decode(raw))
}

#[doc(hidden)]
pub fn constrain<F: Flag>(
    view: &View<'_>,
    raw: Raw<'_>,
    constraint: impl FnOnce(Ref<'_, F>, &View<'_>) -> Result<(), Violation>,
) -> Result<(), Violation> {
    constraint(F::Value::decode(raw), view)
}

#[doc(hidden)]
pub fn compute<'a, F: Flag>(
    view: &View<'a>,
    proposal: Proposal<'_>,
    compute: impl FnOnce(&View<'a>) -> <F::Value as Value>::Made<'a>,
) {
    let value = compute(view);
    proposal.make(|out| F::Value::encode_made(value, out));
}
