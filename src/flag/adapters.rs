//! `flags!` wraps each of the program's functions in a closure that calls an adapter here, and so
//! loses the flag's type.

use super::declaration::Options;
use super::{Flag, Ref};
use crate::base::display;
use crate::resolve::computed::Proposal;
use crate::resolve::{View, Violation};
use crate::rule::Comparison;
use crate::value::{Constant, Raw, Repr, Value};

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

/// The bits of a bound that is computed.
#[doc(hidden)]
pub fn bound(value: Constant) -> u64 {
    value.raw(Repr::Unsigned).bits()
}

pub(super) fn check_alone<F: Flag>(value: Ref<'_, F>) -> Result<(), Violation> {
    // Copies, so that the check does not link the flag's declaration.
    let (ends, computed, check) = const {
        let flag = super::read::declaration::<F>();
        let check = match flag.options {
            Some(Options { callbacks: Some(callbacks), .. }) => callbacks.check,
            _ => None,
        };
        ([flag.min, flag.max], flag.computed_bounds(), check)
    };
    let Ok(encoded) = F::Value::encode(value, &mut arrayvec::ArrayVec::<u8, 0>::new()) else {
        return Err("a flag of its type cannot hold it".into());
    };
    let (kind, value) = (&F::Value::TYPE, Raw::Bits(encoded.bits()));
    let sides =
        [(Comparison::Less, "below the minimum"), (Comparison::Greater, "above the maximum")];
    for ((declared, computed), (beyond, side)) in ends.into_iter().zip(computed).zip(sides) {
        let end = computed.map(|bound| (bound.value)()).or(declared.map(bound)).map(Raw::Bits);
        if let Some(end) = end.filter(|&end| beyond.holds(kind.repr, kind.optional, value, end)) {
            return Err(Violation::new(format_args!(
                "it is {side} of {}",
                display(|f| F::Value::show(end, f))
            )));
        }
    }
    check.map_or(Ok(()), |check| check(value))
}
