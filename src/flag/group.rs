//! A group: one component's flags and rules, declared without naming any other group.

use super::attribute::AttributeSet;
use super::declaration::{Declaration, Options, plain};
use super::release::Release;
use super::{Groups, pin};
use crate::base::{bytes, each};
use crate::cell::Opaque;
use crate::meta::Attributes;
use crate::meta::storage::Storage;
use crate::rule::Rule;
use crate::table::OldName;
use crate::value::Form;
use crate::value::mistake::Part::Text;
use crate::value::mistake::{check_name, refuse};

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
    pub(crate) is_global: bool,
    pub(crate) is_optional: bool,
    pub(crate) retired: &'static [&'static str],
    pub(crate) formerly: &'static [OldName],
    pub(crate) release: Release,
    pub(crate) text: Option<usize>,
    pub(crate) align: Option<usize>,
    /// What is wrong with its options, for `check` to report.
    mistake: Option<&'static str>,
}

impl Header {
    /// `marks` are what tells the group from others of its name: first the crate's version, and then the place
    /// in the source, and the text of its flags.
    pub const fn new<A: AttributeSet>(
        ident: &'static str,
        help: &'static str,
        module: &'static str,
        marks: &[Option<&'static str>],
    ) -> Self {
        let mut id = bytes::mix_bytes(bytes::mix_bytes(0, module.as_bytes()), ident.as_bytes());
        each!(part in marks => {
            if let Some(part) = part {
                id = bytes::mix_bytes(id, part.as_bytes());
            }
        });
        let (help, is_global) = (help.trim_ascii(), A::BITS.0 == 0);
        Self {
            ident,
            help,
            module,
            id,
            is_global,
            is_optional: false,
            retired: &[],
            formerly: &[],
            release: Release(marks[0]),
            text: None,
            align: None,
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

    /// Applies the build's pins.
    pub const fn finish<const N: usize>(
        &self,
        flags: [Opaque<Declaration>; N],
    ) -> Opaque<[Declaration; N]> {
        let mut flags = Opaque::new(*Opaque::all(&flags));
        pin::apply(flags.get_mut(), self);
        flags
    }

    /// Refuses a group that is wrong by itself.
    #[track_caller]
    pub const fn check(&self, flags: &[Declaration]) {
        if let Some(mistake) = self.mistake {
            refuse("group `{}` {}", &[Text(self.ident), Text(mistake)]);
        }
        each!(retired in self.retired => {
            check_name(retired, self.ident);
        });
        self.release.check_names(self.formerly, self.ident);
        each!(flag in flags => {
            if let Some(Options { name: Some(given), .. }) = flag.options {
                check_name(given, flag.ident);
            }
            // Most flags have nothing that could be wrong besides, and const evaluation is slow.
            if let plain!() = flag
                && let (Form::Switch, _) | (Form::Integer, false) =
                    (flag.class.kind.form, flag.class.kind.optional)
            {
                continue;
            }
            flag.check();
            self.release.check_flag(flag);
            if flag.has(Attributes::LIVE) {
                flag.require(
                    self.is_global, "is `live` in a `per_instance` group; resolve a new set instead"
                );
            }
        });
        pin::check(flags, self);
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
    pub storage: Option<&'static Storage>,
    pub footprint: super::layout::Footprint,
}
