//! Presets: switches that stand for a bundle of values.

use super::{Constant, FlagId};

/// A switch that sets other flags, unless they are given explicitly. It is read as a `bool`.
///
/// A preset may turn on another, and where the two disagree the outer one wins. Unrelated
/// presets that disagree are a contradiction.
///
/// In a registry that says `presets(WhenGiven)`, it acts as if its flags were given in its place:
/// it undoes what came before, what comes later undoes it, and it has no value of its own.
///
/// ```
/// use flagstone::{Preset, Settings, preset};
///
/// flagstone::flags! {
///     /// The instruction set.
///     pub group Isa;
///     /// Use SSE 4.2.
///     pub Sse42: bool = false;
///     /// Use AVX2.
///     pub Avx2: bool = false;
///     /// The second level.
///     pub V2: Preset = preset![Sse42 = true], name("x86-64-v2");
///     /// The third level.
///     pub V3: Preset = preset![V2 = true, Avx2 = true], name("x86-64-v3");
/// }
/// flagstone::registry!(pub Codegen: (Isa));
///
/// let mut settings = Settings::<Codegen>::new();
/// settings.parse_str("--no-avx2 --x86-64-v3")?;
/// let resolved = settings.resolve()?;
/// assert!(resolved.get::<Sse42>() && !resolved.get::<Avx2>());
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Debug)]
pub enum Preset {}

/// The values that [`preset!`](crate::preset) lists. See [`Preset`] for an example.
#[derive(Clone, Copy)]
pub struct Bundle(#[doc(hidden)] pub &'static [Assignment]);

/// Lists the flags that it sets.
impl core::fmt::Debug for Bundle {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.0.iter().map(|assignment| assignment.0.ident)).finish()
    }
}

/// A flag and the value that a preset or a rule gives it.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Assignment(pub FlagId, pub Constant);

crate::__literal!(Bundle, |bundle| Constant::Preset(bundle.0));

/// Lists the values of a preset: `preset![Flag = value, ...]`. See [`Preset`] for an example.
#[macro_export]
macro_rules! preset {
    ($($flag:path = $value:expr),* $(,)?) => {
        const {
            $crate::Bundle { 0: &[$(
                $crate::__private::Assignment(
                    <$flag as $crate::Flag>::ID, $crate::__operand!($flag, $value)
                ),
            )*] }
        }
    };
}
