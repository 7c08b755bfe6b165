//! Picks instructions. It knows only its own group of settings, and no registry.

use crate::settings::{HasMul, HasShiftAdd, Isa};
use core::fmt::{self, Write};
use flagstone::Values;

/// Multiplies `a0` by a constant, in the quickest way if `is_optimising`.
pub fn multiply(
    isa: Values<Isa>,
    factor: u32,
    is_optimising: bool,
    out: &mut impl Write,
) -> fmt::Result {
    match factor {
        _ if is_optimising && factor.is_power_of_two() => {
            writeln!(out, "slli a0, a0, {}", factor.ilog2())
        }
        3 | 5 | 9 if is_optimising && isa.get::<HasShiftAdd>() => {
            writeln!(out, "sh{}add a0, a0, a0", factor.ilog2())
        }
        _ if isa.get::<HasMul>() => writeln!(out, "li a1, {factor}\nmul a0, a0, a1"),
        _ => writeln!(out, "li a1, {factor}\ncall t0, multiply"),
    }
}
