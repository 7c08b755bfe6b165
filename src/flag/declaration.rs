//! One flag as const data, with and without its type.

use super::group::Header;
use super::{Flag, Group};
use crate::base::each;
use crate::cell::Opaque;
use crate::cell::kept::Tag;
use crate::error::EXPLAINS;
use crate::meta::{Attributes, Role};
use crate::resolve::callbacks::{Callbacks, Check, Constraint, Phase};
use crate::resolve::computed::{Compute, Computed};
use crate::rule::Comparison;
use crate::table::{ComputedBound, Extra, Objects, OldName};
use crate::value::literal::Typed;
use crate::value::mistake::Part::Text;
use crate::value::mistake::{Part, check_name, refuse};
use crate::value::packing::Packing;
use crate::value::reason::Explain;
use crate::value::size::MAX_UNIT;
use crate::value::syntax::{Notation, Total, Unit};
use crate::value::{Constant, FlagId, Form, Raw, Repr, Size, Type, Value};

impl FlagId {
    pub(crate) const fn of<F: Flag>() -> Self {
        let declared = F::DECLARED;
        Self { group: F::Group::ID, index: declared.index, ident: declared.untyped.get().ident }
    }
}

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

/// A flag as its declaration builds it.
#[must_use]
#[doc(hidden)]
pub struct Declared<V: Value> {
    pub untyped: Opaque<Declaration>,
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
            if self.$($path $(($($none)*))?).+.replace($value).is_some() {
                self.options().repeated = Some(stringify!($option));
            }
            self
        }
    )*};
}

impl<V: Value> Declared<V> {
    pub const fn new(
        index: usize,
        ident: &'static str,
        help: &'static str,
        default: Typed<V::Default>,
        explain: Option<Explain>,
    ) -> Self {
        let untyped = Opaque::new(Declaration {
            ident,
            help,
            class: Self::CLASS,
            default: default.constant,
            pinned: None,
            min: None,
            max: None,
            attributes: Attributes::NONE,
            options: match explain {
                Some(_) if EXPLAINS => {
                    Some(Options { extra: Some(Extra { explain, ..Extra::NONE }), ..Options::NONE })
                }
                _ if const { V::TYPE.is_map() } => Some(Options::OF_A_MAP),
                _ => None,
            },
        });
        Self { untyped, index, default: default.value, min: None, max: None }
    }

    const CLASS: &Class = &Class {
        kind: V::TYPE,
        objects: [Objects::of::<V>(), Objects::in_snake_case::<V>()],
        packing: if V::IS_PRESET { Packing::ABSENT } else { Packing::of(&V::TYPE) },
        tag: V::TAG,
        digest: V::TYPE.digest(),
        fits_a_word: V::TYPE.fits_a_word(),
        is_switch: V::TYPE.is_switch(),
        has_unchecked_literals: V::TYPE.has_unchecked_literals(),
        mistake: V::MISTAKE,
    };

    pub const fn with(mut self, attributes: Attributes) -> Self {
        self.untyped().attributes.0 |= attributes.0;
        self
    }

    options! {
        min(min: Typed<V::Bound>) => untyped().min = min.constant, and min = min.value;
        max(max: Typed<V::Bound>) => untyped().max = max.constant, and max = max.value;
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
        if self.extra().separator.replace(byte).is_some() && !V::TYPE.is_map() {
            self.options().repeated = Some("separator");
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

    const fn options(&mut self) -> &mut Options {
        let options = &mut self.untyped().options;
        if options.is_none() {
            *options = Some(Options::NONE);
        }
        options.as_mut().unwrap()
    }

    const fn callbacks(&mut self) -> &mut Callbacks {
        let callbacks = &mut self.options().callbacks;
        if callbacks.is_none() {
            *callbacks = Some(Callbacks::NONE);
        }
        callbacks.as_mut().unwrap()
    }

    const fn extra(&mut self) -> &mut Extra {
        let extra = &mut self.options().extra;
        if extra.is_none() {
            *extra = Some(Extra::NONE);
        }
        extra.as_mut().unwrap()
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
    mistake: Option<&'static str>,
}

/// A flag without its type. Only const code reads it.
#[derive(Clone, Copy)]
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
    pub(crate) options: Option<Options>,
}

/// The pattern of a scalar flag that has no options but a `name` and `constant`.
macro_rules! plain {
    () => {
        Declaration {
            default: $crate::value::Constant::Bits(_),
            attributes: Attributes::NONE | Attributes::CONSTANT,
            min: None,
            max: None,
            options: None
                | Some(Options {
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
                }),
            ..
        }
    };
}
pub(crate) use plain;

impl Declaration {
    /// Fills an array until the real ones are put in.
    pub(crate) const BLANK: &Self = &{
        let off = Typed { value: false, constant: Constant::Bits(0) };
        *Declared::<bool>::new(0, "", "", off, None).untyped.get()
    };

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
            || self.class.has_unchecked_literals
            || self.has(Attributes::REQUIRED)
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

    /// Refuses a value that the flag cannot have. `what` says where the value was written.
    #[track_caller]
    pub(crate) const fn check_value(&self, value: &Constant, what: &str) {
        let (kind, flag, what) = (&self.class.kind, Text(self.ident), Text(what));
        if let Constant::Bits(bits) = *value {
            let holdable = match (kind.repr, kind.limits) {
                (Repr::Float, _) => f64::from_bits(bits).is_finite(),
                (Repr::Signed, Some((_, max))) => bits as i64 <= max as i64,
                (_, Some((_, max))) => bits <= max,
                _ => true,
            };
            if !holdable {
                let plain = Type { optional: false, ..*kind };
                let shown = Part::Value(&plain, Raw::Bits(bits));
                refuse(
                    "flag `{}`: {} is {}, which a flag of its type cannot hold; change it",
                    &[flag, what, shown],
                );
            }
        }
        if let Some(min) = &self.min
            && self.compares(value, Comparison::Less, min)
        {
            let parts = [flag, what, self.part(value), self.part(min)];
            refuse(
                "flag `{}`: {} is {}, below the minimum of {}; change it or widen the range",
                &parts,
            );
        }
        if let Some(max) = &self.max
            && self.compares(value, Comparison::Greater, max)
        {
            let parts = [flag, what, self.part(value), self.part(max)];
            refuse(
                "flag `{}`: {} is {}, above the maximum of {}; change it or widen the range",
                &parts,
            );
        }
    }

    /// Refuses a declaration that is wrong by itself.
    #[track_caller]
    pub(crate) const fn check(&self) {
        let kind = &self.class.kind;
        if let Some(mistake) = self.class.mistake {
            self.require(false, mistake);
        }
        if self.has_bounds() {
            self.require(
                !kind.is_text() && !kind.list,
                "is text, which has no range; use `check(function)`",
            );
        }
        if let (Some(min), Some(max)) = (&self.min, &self.max)
            && !self.compares(min, Comparison::AtMost, max)
        {
            let parts = [Text(self.ident), self.part(min), self.part(max)];
            refuse("flag `{}`: the range {}..={} is empty; put the smaller end first", &parts);
        }
        if !self.class.is_switch {
            self.check_value(&self.default, "the default");
        }
        if self.has(Attributes::COMMAND_LINE) {
            self.require(kind.is_text(), "is not text; remove `command_line`");
        }
        if self.has(Attributes::GATHER) {
            self.require(kind.list, "is not a `List`; remove `gather`");
        }
        if self.has(Attributes::LIVE) {
            self.require(
                cfg!(feature = "std") || kind.keeper().is_none(),
                "is `Parsed` and `live`, which needs the `std` feature",
            );
            self.require(
                !self.has(Attributes::UNSAFE),
                "is both `unsafe` and `live`; an unsafe flag must be frozen",
            );
        }
        if self.has(Attributes::CONSTANT.union(Attributes::DEVELOP)) && self.pinned.is_none() {
            self.check_constancy();
        }
        if let Some(options) = &self.options {
            self.check_options(options);
        }
    }

    /// Refuses the options that a constant would silently lose.
    #[track_caller]
    const fn check_constancy(&self) {
        self.require(
            !self.has(Attributes::REQUIRED),
            "is `required`, yet a build can make it a constant; remove one of the two options",
        );
        let depends_on_build =
            matches!(self.options, Some(Options { extra: Some(Extra { build: Some(_), .. }), .. }));
        let is_computed = matches!(
            self.options,
            Some(Options { extra: Some(Extra { computed: Some(_), .. }), .. })
        );
        self.require(
            depends_on_build || !(is_computed || self.has(Attributes::LIVE)),
            "is `constant`, so it cannot be `live` or `computed`; remove one of the two options",
        );
    }

    #[track_caller]
    const fn check_options(&self, options: &Options) {
        let kind = &self.class.kind;
        if let Some(option) = options.repeated {
            refuse(
                "flag `{}` is given its `{}` twice; keep one",
                &[Text(self.ident), Text(option)],
            );
        }
        if let Some(implicit) = &options.implicit {
            self.require(!kind.is_switch(), "is a switch, which needs no value; remove `implicit`");
            self.check_value(implicit, "the implicit value");
        }
        if let Some(role) = options.role {
            let fits = match role {
                Role::ProcessingMode => {
                    kind.optional && kind.digest() == <Option<crate::ProcessingMode>>::TYPE.digest()
                }
                Role::Why => kind.list && kind.is_text(),
                _ => kind.is_switch() && !kind.optional,
            };
            self.require(fits, "has the wrong type for its role; `flagstone::Role` gives the type");
        }
        if let Some(extra) = &options.extra {
            let is_bounded = extra.computed_min.is_some() || extra.computed_max.is_some();
            self.require(
                !is_bounded || !matches!(kind.repr, Repr::Span),
                "cannot have a computed bound; use `check(function)`",
            );
            self.require(
                !(extra.computed_min.is_some() && self.min.is_some()
                    || extra.computed_max.is_some() && self.max.is_some()),
                "is given one end of its range twice; keep one",
            );
            self.check_notation(&extra.notation);

            self.require(
                extra.separator.is_none() || kind.list,
                "is not a `List`; remove `separator`",
            );
            self.require(!matches!(extra.separator, Some(0)), "needs an ASCII `separator`");
            self.require(
                !matches!((extra.separator, kind.map), (Some(b'"'), _) | (Some(b'='), Some(_))),
                "has a `separator` that means something else in its value; choose another",
            );
        }
        each!(names in &[options.aliases, options.old_names] => {
            if let Some(names) = names {
                each!(alias in names => {
                    check_name(alias, self.ident);
                });
            }
        });
    }

    #[track_caller]
    const fn check_notation(&self, notation: &Notation) {
        let kind = &self.class.kind;
        if let Some(unit) = notation.unit {
            let (mismatch, range) = match unit.form {
                Form::Size => {
                    ("is not a `Size`; remove `unit`", "needs a `unit` from 1 byte to 1 EiB")
                }
                _ => ("is not a `Duration`; remove `unit`", "needs a `unit` from 1 ns to 36 years"),
            };
            self.require(unit.form as u8 == kind.form as u8, mismatch);
            self.require(matches!(unit.bits, 1..=MAX_UNIT), range);
        }
        self.require(
            notation.total.is_none() || matches!(kind.form, Form::Size),
            "is not a `Size`; remove `percent_of`",
        );
        self.require(notation.none.is_none() || kind.optional, "is not an `Option`; remove `none`");
    }

    #[track_caller]
    pub(crate) const fn require(&self, holds: bool, otherwise: &str) {
        if !holds {
            refuse("flag `{}` {}", &[Text(self.ident), Text(otherwise)]);
        }
    }
}
