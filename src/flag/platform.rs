//! Defaults that each port supplies.

use super::Flag;
use crate::value::Value;

/// A port that has a default for `F`. [`port!`](crate::port) implements it, and has an example.
#[diagnostic::on_unimplemented(
    message = "port `{Self}` has no default for flag `{F}`",
    note = "add `{F} = ...` to its `flagstone::port!`"
)]
pub trait Supplies<F: Flag> {
    /// The port's default.
    const DEFAULT: <F::Value as Value>::Default;
}

/// The default that `Port` supplies for `F`. See [`port!`](crate::port) for an example.
pub const fn platform_default<Port: Supplies<F>, F: Flag>() -> <F::Value as Value>::Default {
    Port::DEFAULT
}

/// Declares a port and the defaults that it supplies.
///
/// The flag is declared once and checks each port's value against its range. A port that forgets
/// a flag does not compile.
///
/// ```
/// use flagstone::{Flag, platform_default};
///
/// #[cfg(target_pointer_width = "64")]
/// flagstone::port!(pub Port { CodeAlignment = 64 });
/// #[cfg(not(target_pointer_width = "64"))]
/// flagstone::port!(pub Port { CodeAlignment = 16 });
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Align generated code to this many bytes.
///     pub CodeAlignment: u32 = platform_default::<Port, Self>(), platform, range(4..=256);
/// }
/// assert!(CodeAlignment::get() >= 16);
/// ```
#[macro_export]
macro_rules! port {
    (
        $(#[$meta:meta])*
        $vis:vis $port:ident { $($(#[cfg $cfg:tt])* $flag:path = $value:expr),* $(,)? }
    ) => {
        $(#[$meta])*
        #[doc = ""]
        $vis struct $port;

        const _: () = {
            use $crate::__private as __p;
            $crate::__unit_traits!([] $port);
        };

        $(
            $(#[cfg $cfg])*
            impl $crate::Supplies<$flag> for $port {
                const DEFAULT: <<$flag as $crate::Flag>::Value as $crate::Value>::Default = $value;
            }
        )*
    };
}
