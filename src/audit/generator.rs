//! Random command lines that resolve.

use super::lab::{Lab, Setting, unlocked};
use super::search::{BUDGET, Discovery, Explorer, Goal};
use crate::error::error;
use crate::value::{Form, Raw, Repr};
use crate::{Attributes, Error, Export, FlagInfo, Growing, Registry, Settings, Store, View};
use std::string::{String, ToString};
use std::{ffi::OsString, fmt, format, vec::Vec};

/// Makes command lines for a fuzzer, in the registry's dialect. Each has been parsed and resolved
/// before it is returned, and a seed always gives the same one.
///
/// It picks no secret, and no flag with a [`Role`](crate::Role); gates are opened as needed.
/// About half of the values are at or beside a default, the end of a range, or a threshold in a
/// rule. The rest are random, and text and paths are short words. Ergonomics and later phases of
/// constraints are not run. A seed's line may change with the declarations or flagstone's version.
///
/// ```
/// use flagstone::{Settings, audit::CommandLines};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Run without generating code.
///     pub Jitless: bool = false;
///     /// Calls before a function is optimised.
///     pub TierUpCalls: u32 = 3000, range(1..=1_000_000);
/// }
/// flagstone::registry!(pub Vm: (Jit));
///
/// let mut lines = CommandLines::new::<Vm>()?.at_most(4);
/// for seed in 0..100 {
///     let mut settings = Settings::<Vm>::new();
///     settings.parse_args(lines.generate(seed))?;
///     settings.resolve()?;
/// }
/// # Ok::<(), flagstone::Error>(())
/// ```
#[must_use]
pub struct CommandLines {
    explorer: Explorer,
    export: fn(View<'_>) -> Export<'_>,
    /// What every line needs in order to resolve, and that as words.
    base: (Vec<Setting>, Vec<OsString>),
    flags: Vec<FlagInfo>,
    at_most: usize,
}

impl CommandLines {
    /// A generator for `R` that picks up to 12 flags for each line.
    ///
    /// # Errors
    ///
    /// If it finds no command line that resolves, as when a required flag takes only values that
    /// cannot be guessed. [`with_samples`](Self::with_samples) can supply those.
    pub fn new<R: Registry>() -> Result<Self, Error> {
        Self::with_samples(&Settings::<R>::new())
    }

    /// As [`new`](Self::new), with more values to pick from. A sample of a secret that is required
    /// appears in the lines.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn with_samples<R: Registry, S: Store>(samples: &Settings<R, S>) -> Result<Self, Error> {
        let mut explorer = Explorer::new(Lab::new::<R>(), &Setting::all_of(samples));
        let Discovery::Found(base) = explorer.search(Goal::Resolves, BUDGET) else {
            let why = explorer.lab.resolve([]).err().map(|cause| format!(": {cause}"));
            let why = why.unwrap_or_default();
            return Err(error!(Contradiction, None, "found no command line that resolves{why}"));
        };
        let roles = R::TABLE.parts.summary.roles;
        let is_fair = |flag: &FlagInfo| {
            !flag.has(Attributes::SECRET | Attributes::CONSTANT)
                && !roles.contains(&Some(flag.index))
        };
        let mut lines = Self {
            explorer,
            export: |view| Export::new::<R, Growing>(view),
            base: Default::default(),
            flags: R::flags().filter(is_fair).collect(),
            at_most: 12,
        };
        let words = lines.spell(&base)?;
        Ok(Self { base: (base, words), ..lines })
    }

    /// Picks up to this many flags. Gates and required flags come on top.
    pub fn at_most(self, flags: usize) -> Self {
        Self { at_most: flags, ..self }
    }

    /// Picks only the flags that `is_wanted`: those that write no files, say, or are not unsafe.
    /// Rules may still set the others.
    pub fn only(mut self, mut is_wanted: impl FnMut(FlagInfo) -> bool) -> Self {
        self.flags.retain(|&flag| is_wanted(flag));
        self
    }

    /// The command line for `seed`, without the program's name.
    pub fn generate(&mut self, seed: u64) -> Vec<OsString> {
        let mut random = Random(seed);
        let count = self.at_most.min(1 + random.below(self.at_most as u64) as usize);
        let picked: Vec<_> = (0..count).filter_map(|_| self.pick(&mut random)).collect();
        let (mut settings, mut words) = self.base.clone();
        if let Ok(words) = self.spell(&picked.iter().fold(settings.clone(), with)) {
            return words;
        }
        // Some do not go together, so each is kept only if it goes with those before it.
        for setting in &picked {
            let more = with(settings.clone(), setting);
            if let Ok(longer) = self.spell(&more) {
                (settings, words) = (more, longer);
            }
        }
        words
    }

    /// Half of the values are ones that rules or ranges treat specially.
    fn pick(&mut self, random: &mut Random) -> Option<Setting> {
        let flag = *random.among(&self.flags)?;
        let text = (random.below(2) == 0).then(|| random.text(flag)).flatten();
        let key = flag.kind().is_map().then(|| format!("k{}=", random.below(4)));
        let text = text.map(|text| key.unwrap_or_default() + &text);
        let fresh = text.and_then(|text| self.explorer.lab.parse(flag, &text));
        fresh.or_else(|| random.among(&self.explorer.domains[flag.index].values).cloned())
    }

    /// The words for `settings`, if both resolve.
    fn spell(&mut self, settings: &[Setting]) -> Result<Vec<OsString>, Error> {
        let lab = &mut self.explorer.lab;
        lab.resolve(&unlocked(settings, |_| false))?;
        let words = (self.export)(lab.view()).reveal_secrets().to_arguments()?;
        lab.run(&words).map(|()| words)
    }
}

/// `settings` with `new` in the place of any other for its flag.
fn with(mut settings: Vec<Setting>, new: &Setting) -> Vec<Setting> {
    settings.retain(|old| old.flag() != new.flag());
    settings.push(new.clone());
    settings
}

impl fmt::Debug for CommandLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandLines").field("at_most", &self.at_most).finish_non_exhaustive()
    }
}

/// SplitMix64. It is written out so that no dependency's update can change what a seed means.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn below(&mut self, end: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(end)) >> 64) as u64
    }

    fn among<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }

    /// A number up to `most`, with every count of digits about as likely.
    fn magnitude(&mut self, most: u64) -> u64 {
        let most = most >> self.below(u64::from(most.max(1).ilog2()) + 1);
        self.below(most.saturating_add(1))
    }

    /// A value of `flag` or an item of it, likely in range, unless its type has few values.
    fn text(&mut self, flag: FlagInfo) -> Option<String> {
        let (kind, [min, max]) = (flag.kind(), flag.table.bounds(flag.index));
        let bits = match (kind.form(), kind.repr, kind.limits) {
            (Form::Switch | Form::Choice, ..) => return None,
            (Form::Text | Form::Path, ..) => {
                return Some(format!("w{:x}", self.magnitude(u64::MAX)));
            }
            (Form::Float, Repr::Float, _) => {
                let (min, max) = (min.map(f64::from_bits), max.map(f64::from_bits));
                let min = min.unwrap_or_else(|| max.unwrap_or(1e3).min(1e3) - 2e3);
                let share = self.below(1001) as f64 / 1e3;
                (min * (1.0 - share) + max.unwrap_or(min + 2e3) * share).to_bits()
            }
            (
                Form::Integer | Form::Size | Form::Duration | Form::FileMode,
                repr,
                Some((least, most)),
            ) => {
                let (min, max) = (min.unwrap_or(least), max.unwrap_or(most));
                let spans_zero = repr == Repr::Signed && (min as i64) < 0 && max as i64 >= 0;
                match spans_zero {
                    true if self.below(4) == 0 => self.magnitude(min.wrapping_neg()).wrapping_neg(),
                    true => self.magnitude(max),
                    false => min.wrapping_add(self.magnitude(max.wrapping_sub(min))),
                }
            }
            (Form::Duration, ..) => return Some(format!("{}ms", self.magnitude(1 << 20))),
            (Form::FileMode, ..) => return Some(format!("{:o}", self.below(0o1000))),
            _ => return Some(self.magnitude(1 << 31).to_string()),
        };
        Some(flag.show(Raw::Bits(bits)).revealed().to_string())
    }
}
