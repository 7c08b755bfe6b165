//! One flag as const data, with and without its type.

use super::group::Header;
use crate::cell::Erased;
use crate::cell::kept::Tag;
use crate::meta::{Attributes, Role};
use crate::resolve::callbacks::{Callbacks, Check, Constraint, Phase};
use crate::resolve::computed::{Compute, Computed};
use crate::rule::Comparison;
use crate::table::{ComputedBound, Extra, Objects, OldName};
use crate::value::literal::Typed;
use crate::value::mistake::Part;
use crate::value::packing::Packing;
use crate::value::syntax::{Total, Unit};
use crate::value::{Constant, Form, Raw, Size, Type, Value};

/// Everything that an option with arguments can say.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) name: Option<&'static str>,
    pub(crate) aliases: Option<&'static [&'static str]>,
    pub(crate) old_names: Option<&'static [&'static str]>,
    pub(crate) formerly: Option<&'static [OldName]>,
    pub(crate) role: Option<Role>,
    pub(crate) implicit: Option<Constant>,
    pub(crate) unsafe_when: Option<(Comparison, Constant)>,
    pub(crate) extra: Option<Extra>,
    pub(crate) callbacks: Option<Callbacks>,
    /// An option that was given twice.
    pub(crate) repeated: Option<&'static str>,
}

impl Options {
    const NONE: Self = Self {
        name: None,
        aliases: None,
        old_names: None,
        formerly: None,
        role: None,
        implicit: None,
        unsafe_when: None,
        extra: None,
        callbacks: None,
        repeated: None,
    };

    const OF_A_MAP: Self =
        Self { extra: Some(Extra { separator: Some(b','), ..Extra::NONE }), ..Self::NONE };
}

pub(super) type Untyped = Erased<Declaration, { size_of::<Declaration>() / size_of::<u64>() }>;

/// A flag as its declaration builds it.
#[must_use]
#[doc(hidden)]
pub struct Declared<V: Value> {
    pub untyped: Untyped,
    pub(crate) index: usize,
    pub(crate) default: V::Default,
    pub(crate) min: Option<V::Bound>,
    pub(crate) max: Option<V::Bound>,
}

/// Defines an option that fills one field, and may be given once.
macro_rules! options {
    ($(
        $option:ident($($argument:ident: $type:ty),*)
            => $($path:ident $(($($none:tt)*))?).+ = $value:expr
            $(, and $field:ident = $typed:expr)?;
    )*) => {$(
        pub const fn $option(mut self, $($argument: $type),*) -> Self {
            $(self.$field = Some($typed);)?
            if self.untyped().$($path $(($($none)*))?).+.replace($value).is_some() {
                self.untyped().options().repeated = Some(stringify!($option));
            }
            self
        }
    )*};
}

/// A flag before its options. The compiler checks a call of a free function soonest.
#[doc(hidden)]
pub const fn declare<V: Value>(
    index: usize,
    ident: &'static str,
    help: &'static str,
    default: Typed<V::Default>,
) -> Declared<V> {
    let mut untyped = Declared::<V>::BLANK;
    untyped.ident = ident;
    untyped.help = help;
    untyped.default = default.constant;
    match default.constant {
        Constant::Bits(_) | Constant::Unset => {}
        _ => untyped.is_ordinary = false,
    }
    Declared { untyped: Erased::new(untyped), index, default: default.value, min: None, max: None }
}

impl<V: Value> Declared<V> {
    const BLANK: Declaration = Declaration {
        ident: "",
        help: "",
        class: Self::CLASS,
        default: Constant::Bits(0),
        pinned: None,
        min: None,
        max: None,
        attributes: Attributes::NONE,
        has_options: false,
        is_ordinary: V::TYPE.keeper().is_none(),
        options: if V::TYPE.is_map() { Some(Options::OF_A_MAP) } else { None },
    };

    const CLASS: &Class = &Class {
        kind: V::TYPE,
        objects: [Objects::of::<V>(), Objects::in_snake_case::<V>()],
        packing: if V::IS_PRESET { Packing::ABSENT } else { Packing::of(&V::TYPE) },
        tag: V::TAG,
        digest: V::TYPE.digest(),
        fits_a_word: V::TYPE.fits_a_word(),
        is_switch: V::TYPE.is_switch(),
        has_unchecked_literals: V::TYPE.has_unchecked_literals(),
        holds_any_literal: V::MISTAKE.is_none()
            && matches!(
                (V::TYPE.form, V::TYPE.optional),
                (Form::Switch, _) | (Form::Integer, false)
            ),
        mistake: V::MISTAKE,
    };

    /// Follows each option.
    pub const fn with(mut self, attributes: Attributes) -> Self {
        let untyped = self.untyped.get_mut();
        untyped.attributes.0 |= attributes.0;
        untyped.has_options = true;
        untyped.is_ordinary &= untyped.has_ordinary_options();
        self
    }

    options! {
        min(min: Typed<V::Bound>) => min = min.constant, and min = min.value;
        max(max: Typed<V::Bound>) => max = max.constant, and max = max.value;
        name(name: &'static str) => options().name = name;
        alias(names: &'static [&'static str]) => options().aliases = names;
        deprecated_alias(names: &'static [&'static str]) => options().old_names = names;
        formerly(names: &'static [OldName]) => options().formerly = names;
        retired_in(release: &'static str) => extra().retired_in = release;
        computed_min(description: &'static str, value: fn() -> u64)
            => extra().computed_min = ComputedBound { description, value };
        computed_max(description: &'static str, value: fn() -> u64)
            => extra().computed_max = ComputedBound { description, value };
        role(role: Role) => options().role = role;
        implicit(value: Typed<V::Literal>) => options().implicit = value.constant;
        unsafe_when(comparison: Comparison, limit: Typed<V::Bound>)
            => options().unsafe_when = (comparison, limit.constant);
        unit(unit: Unit) => extra().notation.unit = unit;
        percent_of(description: &'static str, size: fn() -> Size)
            => extra().notation.total = Total { description, size };
        none(words: &'static [&'static str]) => extra().notation.none = words;
        tags(tags: &'static [&'static str]) => extra().tags = tags;

        check(check: Check) => callbacks().check = check;
        constraint(constraint: Constraint, phase: Phase)
            => callbacks().constraint = (constraint, phase);
        computed(compute: Compute) => callbacks().computed = Computed::new(compute);
        described(description: &'static str) => extra().computed = description;
        deprecated(advice: &'static str) => extra().deprecation = advice;
        build(cfg: &'static str) => extra().build = cfg;
    }

    /// A map has one already, which this replaces.
    pub const fn separator(mut self, separator: char) -> Self {
        let byte = if separator.is_ascii() { separator as u8 } else { 0 };
        if self.untyped().extra().separator.replace(byte).is_some() && !V::TYPE.is_map() {
            self.untyped().options().repeated = Some("separator");
        }
        self
    }

    pub const fn range(self, [min, max]: [Typed<V::Bound>; 2]) -> Self {
        self.min(min).max(max)
    }

    /// Makes the flag deprecated once its group has reached `release`.
    #[track_caller]
    pub const fn deprecated_in(self, group: &Header, release: &str) -> Self {
        let is_due = group.release.has_reached(release);
        self.with(if is_due { Attributes::DEPRECATED } else { Attributes::NONE })
    }

    /// Makes the flag a constant unless `cfg`, whose value is `holds`, does.
    pub const fn only_under(self, holds: bool, cfg: &'static str) -> Self {
        self.with(if holds { Attributes::NONE } else { Attributes::CONSTANT }).build(cfg)
    }

    const fn untyped(&mut self) -> &mut Declaration {
        self.untyped.get_mut()
    }
}

/// What is worked out once for each value type.
pub(crate) struct Class {
    pub(crate) kind: Type,
    /// Those for most registries, and those for one in snake case.
    pub(crate) objects: [Objects; 2],
    pub(crate) packing: Packing,
    pub(crate) tag: Option<Tag>,
    pub(crate) digest: u64,
    pub(crate) fits_a_word: bool,
    pub(crate) is_switch: bool,
    pub(crate) has_unchecked_literals: bool,
    /// Whether no default of the right type can be wrong for it.
    pub(super) holds_any_literal: bool,
    pub(super) mistake: Option<&'static str>,
}

/// A flag without its type. Only const code reads it.
#[derive(Clone, Copy)]
// `Erased` needs this, which not every target gives a `u64`.
#[repr(align(8))]
#[doc(hidden)]
pub struct Declaration {
    pub(crate) ident: &'static str,
    pub(crate) help: &'static str,
    pub(crate) class: &'static Class,
    pub(crate) default: Constant,
    pub(crate) pinned: Option<Constant>,
    pub(crate) min: Option<Constant>,
    pub(crate) max: Option<Constant>,
    pub(crate) attributes: Attributes,
    /// Whether any word follows its default.
    pub(crate) has_options: bool,
    /// Whether its default takes no room and its options [are
    /// ordinary](Self::has_ordinary_options). Most flags are, and skip what only the others need.
    pub(crate) is_ordinary: bool,
    pub(crate) options: Option<Options>,
}

impl Declaration {
    /// Fills an array until the real ones are put in.
    pub(crate) const BLANK: &Self = &Declared::<bool>::BLANK;

    const fn options(&mut self) -> &mut Options {
        if self.options.is_none() {
            self.options = Some(Options::NONE);
        }
        self.options.as_mut().unwrap()
    }

    const fn callbacks(&mut self) -> &mut Callbacks {
        let callbacks = &mut self.options().callbacks;
        if callbacks.is_none() {
            *callbacks = Some(Callbacks::NONE);
        }
        callbacks.as_mut().unwrap()
    }

    pub(super) const fn extra(&mut self) -> &mut Extra {
        let extra = &mut self.options().extra;
        if extra.is_none() {
            *extra = Some(Extra::NONE);
        }
        extra.as_mut().unwrap()
    }

    /// Whether it has none but `name`, `constant`, `hidden` and `no_fingerprint`.
    const fn has_ordinary_options(&self) -> bool {
        const ORDINARY: Attributes =
            Attributes::CONSTANT.union(Attributes::HIDDEN).union(Attributes::NO_FINGERPRINT);
        let Self { min: None, max: None, options, .. } = self else { return false };
        self.attributes.0 & !ORDINARY.0 == 0
            && matches!(
                options,
                None | Some(Options {
                    aliases: None,
                    old_names: None,
                    formerly: None,
                    role: None,
                    implicit: None,
                    unsafe_when: None,
                    extra: None,
                    callbacks: None,
                    repeated: None,
                    name: _,
                })
            )
    }

    /// The room that it takes in a [`Values`](crate::Values).
    pub(crate) const fn packing(&self) -> Packing {
        if self.has(Attributes::CONSTANT) { Packing::ABSENT } else { self.class.packing }
    }

    pub(crate) const fn has(&self, attribute: Attributes) -> bool {
        self.attributes.0 & attribute.0 != 0
    }

    pub(crate) const fn has_bounds(&self) -> bool {
        !matches!(self, Self { min: None, max: None, .. })
    }

    /// Whether the library has a check of its own on the flag's final value.
    pub(crate) const fn needs_verifying(&self) -> bool {
        use Role::{DisallowUnsafe, UnlockDiagnostic, UnlockExperimental};
        let role = if let Some(options) = &self.options { options.role } else { None };
        matches!(role, Some(UnlockDiagnostic | UnlockExperimental | DisallowUnsafe))
            || !matches!(self.computed_bounds(), [None, None])
            || self.has(Attributes::REQUIRED)
            || (self.class.has_unchecked_literals && self.declares_text())
    }

    /// Whether its own declaration gives it a value that has any text to parse.
    const fn declares_text(&self) -> bool {
        !matches!(self.initial(), Constant::Unset | Constant::Items([]))
            || matches!(self.options, Some(Options { implicit: Some(_), .. }))
    }

    /// Whether a table has an `ExtraRow` for it.
    pub(crate) const fn has_extras(&self) -> bool {
        matches!(
            self.options,
            Some(
                Options { extra: Some(_), .. }
                    | Options { implicit: Some(_), .. }
                    | Options { callbacks: Some(_), .. }
            )
        ) || matches!(self.default, Constant::Feature(_))
            || self.class.has_unchecked_literals
            || self.needs_verifying()
    }

    /// The least and the greatest value, where they are computed.
    pub(crate) const fn computed_bounds(&self) -> [Option<ComputedBound>; 2] {
        match &self.options {
            Some(Options { extra: Some(extra), .. }) => [extra.computed_min, extra.computed_max],
            _ => [None; 2],
        }
    }

    /// The value before any setting or rule.
    pub(crate) const fn initial(&self) -> &Constant {
        if let Some(pinned) = &self.pinned { pinned } else { &self.default }
    }

    pub(crate) const fn raw<'a>(&self, value: &'a Constant) -> Raw<'a> {
        value.raw(self.class.kind.repr)
    }

    pub(crate) const fn part<'a>(&self, value: &'a Constant) -> Part<'a> {
        Part::Value(&self.class.kind, self.raw(value))
    }

    /// Whether `left` stands in that relation to `right`, as values of this flag.
    pub(crate) const fn compares(
        &self,
        left: &Constant,
        comparison: Comparison,
        right: &Constant,
    ) -> bool {
        comparison.holds(
            self.class.kind.repr,
            self.class.kind.optional,
            self.raw(left),
            self.raw(right),
        )
    }
}
