//! Flags as types, and what const code can learn from them.

use flagstone::attribute::{Constant, Diagnostic, Hidden, Live};
use flagstone::{Attributes, Flag, Group, Size, platform_default};

const PAGE: usize = if cfg!(target_arch = "aarch64") { 16_384 } else { 4096 };

flagstone::port!(Port {
    #[cfg(false)]
    CodeAlignment = 4,
    #[cfg(true)]
    CodeAlignment = 32,
});

flagstone::flags! {
    /// The machine.
    group Machine;
    /// Registers in a frame.
    Registers: usize = 16, constant, range(1..=256);
    /// Registers that a call keeps.
    Saved: usize = Registers::VALUE / 4, constant;
    /// The old generation.
    Old: Size = Size::mib(64), min(Young::DEFAULT);
    /// The young generation.
    Young: Size = Size::mib(8);
    /// The limit that is aimed for.
    Soft: Size = Old::DEFAULT;
    /// The stack.
    Stack: usize = 4 * PAGE;
    /// Aligns code.
    CodeAlignment: u32 = platform_default::<Port, Self>(), platform, max(64);
    /// Log each call.
    TraceCalls: bool = false, live, diagnostic, hidden;
    /// The banner.
    Banner: &'static str = "vm", constant;
}

#[test]
fn flags_and_groups_have_no_size() {
    assert_eq!(size_of::<(Machine, Registers, Old, TraceCalls, Banner)>(), 0);
}

#[test]
fn a_constant_sizes_an_array_and_has_no_storage() {
    struct Frame([u64; Registers::VALUE], [u8; Saved::VALUE]);
    let frame = Frame([0; 16], [0; 4]);
    assert_eq!((frame.0.len(), frame.1.len()), (Registers::get(), Saved::get()));
    assert_eq!((Banner::VALUE, Banner::get()), ("vm", "vm"));
    assert_eq!((Registers::address(), Stack::address().is_some()), (None, true));
}

#[test]
fn a_default_is_any_const_expression() {
    assert_eq!((Soft::get(), Old::MIN), (Size::mib(64), Some(Size::mib(8))));
    assert_eq!((Stack::get(), CodeAlignment::get()), (4 * PAGE, 32));
}

#[test]
fn a_declaration_becomes_associated_consts() {
    assert_eq!((Registers::MIN, Registers::DEFAULT, Registers::MAX), (Some(1), 16, Some(256)));
    assert_eq!((Stack::MIN, Stack::MAX), (None, None));
    assert_eq!((Stack::IDENT, Stack::HELP), ("Stack", "The stack."));
    assert_eq!(<Stack as Flag>::Group::NAME, "Machine");
}

#[test]
fn attributes_combine_as_bits_and_as_bounds() {
    fn of_tracing<F: Live + Diagnostic + Hidden>() -> Vec<&'static str> {
        F::ATTRIBUTES.words().collect()
    }
    const fn of_constant<F: Constant>() -> Attributes {
        F::ATTRIBUTES
    }
    assert_eq!(of_tracing::<TraceCalls>(), ["live", "diagnostic", "hidden"]);
    assert_eq!(const { of_constant::<Registers>() }, Attributes::CONSTANT);
    assert_eq!(CodeAlignment::ATTRIBUTES, Attributes::PLATFORM);
    assert_eq!(Stack::ATTRIBUTES, Attributes::NONE);
}
