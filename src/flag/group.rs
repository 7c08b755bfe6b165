//! A group: one component's flags and rules, declared without naming any other group.

use super::attribute::AttributeSet;
use super::declaration::{Declaration, Untyped};
use super::release::Release;
use super::{Groups, pin};
use crate::base::{bytes, each};
use crate::cell::Opaque;
use crate::error::EXPLAINS;
use crate::meta::storage::{Home, Storage};
use crate::rule::Rule;
use crate::table::OldName;
use crate::value::reason::Explain;

/// The flags of one component. [`flags!`](crate::flags) declares it.
///
/// ```
/// use flagstone::Group;
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Heap;
///     /// Move objects together.
///     pub Compact: bool = true;
/// }
/// assert_eq!((Heap::NAME, Heap::HELP), ("Heap", "The collector."));
/// assert!(!Heap::is_installed());
/// ```
pub trait Group: Groups + 'static {
    #[doc(hidden)]
    type Attributes: AttributeSet;
    #[doc(hidden)]
    const HEADER: Header;
    #[doc(hidden)]
    const BODY: &'static Opaque<Body>;
    #[doc(hidden)]
    const ID: u64 = Self::HEADER.id;

    /// The name of its type.
    const NAME: &'static str = Self::HEADER.ident;
    /// Its doc comment.
    const HELP: &'static str = Self::HEADER.help;

    /// Whether a registry has installed it. Until then its flags read their declared defaults.
    fn is_installed() -> bool {
        const { Self::BODY.get().storage }.is_some_and(|storage| storage.region.is_installed())
    }
}

/// What a group says about itself.
#[derive(Clone, Copy)]
#[must_use]
#[doc(hidden)]
pub struct Header {
    pub(crate) ident: &'static str,
    pub(crate) help: &'static str,
    pub(crate) module: &'static str,
    /// Tells the group from every other in the program.
    pub(crate) id: u64,
    /// No less than the lengths of all its flags' identifiers together.
    pub(crate) source_len: usize,
    pub(crate) is_global: bool,
    pub(crate) is_optional: bool,
    pub(crate) retired: &'static [&'static str],
    pub(crate) formerly: &'static [OldName],
    pub(crate) release: Release,
    pub(crate) text: Option<usize>,
    pub(crate) align: Option<usize>,
    /// What its names in C start with, if it has any.
    pub(crate) export: Option<&'static str>,
    /// What is wrong with its options, for a `Checker` to report.
    pub(super) mistake: Option<&'static str>,
}

impl Header {
    /// The crate's `version`, the `place` of the call and the `source` of the flags tell the group
    /// from others of its name. Groups from one call of a user's macro all have its place.
    pub const fn new<A: AttributeSet>(
        ident: &'static str,
        help: &'static str,
        module: &'static str,
        version: Option<&'static str>,
        place: &str,
        source: &str,
    ) -> Self {
        let (mut id, release) = (0, if let Some(version) = version { version } else { "" });
        each!(mark in &[module, ident, release, place, source] => {
            id = bytes::mix_long(id, mark.as_bytes());
        });
        let (help, is_global) = (help.trim_ascii(), A::BITS.0 == 0);
        Self {
            ident,
            help,
            module,
            id,
            source_len: source.len(),
            is_global,
            is_optional: false,
            retired: &[],
            formerly: &[],
            release: Release(version),
            text: None,
            align: None,
            export: None,
            mistake: None,
        }
    }

    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub const fn retired(self, retired: &'static [&'static str]) -> Self {
        match self.retired {
            [] => Self { retired, ..self },
            _ => Self { mistake: Some("has `retired` twice; list all the names in one"), ..self },
        }
    }

    pub const fn formerly(self, formerly: &'static [OldName]) -> Self {
        match self.formerly {
            [] => Self { formerly, ..self },
            _ => Self { mistake: Some("has `formerly` twice; list all the names in one"), ..self },
        }
    }

    pub const fn release(self, release: &'static str) -> Self {
        Self { release: Release(Some(release)), ..self }
    }

    pub const fn export(self, prefix: &'static str) -> Self {
        let mut rest = prefix.as_bytes();
        while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', more @ ..] = rest {
            rest = more;
        }
        let mistake = match (prefix.as_bytes(), rest) {
            _ if self.export.is_some() => "has `export` twice; keep one",
            _ if !self.is_global => "is `per_instance`, so it has no values to `export`",
            ([b'A'..=b'z', ..], []) => return Self { export: Some(prefix), ..self },
            _ => "needs a prefix for `export` that is a name in C",
        };
        Self { mistake: Some(mistake), ..self }
    }

    pub const fn text(self, bytes: usize) -> Self {
        Self { text: Some(bytes), ..self }
    }

    pub const fn align(self, bytes: usize) -> Self {
        match bytes.is_power_of_two() && bytes <= 1 << 16 {
            true => Self { align: Some(bytes), ..self },
            false => Self {
                mistake: Some("needs an `align` that is a power of two up to 65536"),
                ..self
            },
        }
    }

    /// Gives the flags what explains their types' errors, and applies the build's pins.
    pub const fn finish<const N: usize>(
        &self,
        flags: &[Untyped],
        reasons: &[Option<Explain>],
    ) -> Opaque<[Declaration; N]> {
        let mut flags = Opaque::new(*Untyped::all(flags.first_chunk().unwrap()));
        each!(index in (0, if EXPLAINS { N } else { 0 }) {
            if let Some(explain) = reasons[index] {
                flags.get_mut()[index].extra().explain = Some(explain);
            }
        });
        pin::apply(flags.get_mut(), self);
        flags
    }
}

/// A whole group, as a registry takes it.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Body {
    pub header: Header,
    pub flags: &'static [Declaration],
    pub rules: &'static [Rule],
    /// Each flag's place within its kind of storage.
    pub slots: &'static [u16],
    pub homes: &'static [Home],
    pub storage: Option<&'static Storage>,
    pub footprint: super::layout::Footprint,
}
