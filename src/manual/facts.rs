//! What there is to say about a flag beside its doc comment. Every format says it in these words.

use super::{Manual, RuleInfo};
use crate::base::display;
use crate::table::Table;
use crate::value::{Form, Raw};
use crate::{Attributes, Dialect, FlagInfo};
use core::fmt::{self, Display};

const FEW: usize = 3;

/// What counts in a cache key is the program's business and not its users'.
const LISTED: Attributes = Attributes(!Attributes::NO_FINGERPRINT.0).declared();

/// Which of the rules that set or read a flag are listed with it. The rest are counted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RulesShown {
    /// For a list of all flags, in which each rule then stands once.
    FewThatSet,
    Few,
    All,
}

/// Takes a label, which is printable ASCII, and what stands after it.
type Sink<'a> = dyn FnMut(&str, fmt::Arguments<'_>) + 'a;

/// Says the facts of one sort.
type Lister = fn(&mut FactSheet<'_>);

/// The listers that a registry can need, in order. Its program links no others.
pub(super) struct Listers {
    /// For what a declaration says after the default.
    options: [Option<Lister>; 4],
    /// For what even a plain switch can have.
    ties: [Option<Lister>; 2],
}

impl Listers {
    pub(super) const fn of(table: &Table) -> Self {
        const fn only_if(is_needed: bool, lister: Lister) -> Option<Lister> {
            if is_needed { Some(lister) } else { None }
        }
        let has_extras = !table.parts.extras.is_empty();
        Self {
            options: [
                Some(choices),
                only_if(has_extras || !table.parts.bounds.is_empty(), notation),
                only_if(table.any_has(LISTED), attributes),
                only_if(has_extras, status),
            ],
            ties: [
                only_if(!table.parts.aliases.is_empty(), aliases),
                only_if(!table.graph.all_rules().is_empty(), rules),
            ],
        }
    }
}

/// One flag, and where its facts go.
struct FactSheet<'a> {
    manual: &'a Manual<'a>,
    flag: FlagInfo,
    rules: RulesShown,
    say: &'a mut Sink<'a>,
}

macro_rules! say {
    ($facts:ident, $label:literal, $($fact:tt)*) => {
        ($facts.say)($label, format_args!($($fact)*))
    };
}

/// Displays a flag's type and default: `u32, default: 3000`.
pub(crate) fn signature(flag: FlagInfo) -> impl Display {
    display(move |f| {
        let (kind, default) = (flag.kind(), flag.default());
        match kind {
            _ if kind.is_map() => f.write_str("map of ")?,
            _ if kind.is_list() => f.write_str("list of ")?,
            _ if kind.is_optional() => f.write_str("optional ")?,
            _ => {}
        }

        f.write_str(if kind.form() == Form::Choice { "choice" } else { kind.name() })?;
        if flag.has(Attributes::REQUIRED) {
            return f.write_str(", required");
        }
        f.write_str(", default: ")?;
        let is_bare = kind.is_list() || default.is_none() || flag.has(Attributes::SECRET);
        match flag.computed() {
            Some(description) if !flag.has(Attributes::CONSTANT) => f.write_str(description),
            _ if kind.is_text() && !is_bare => write!(f, "\"{default}\""),
            _ => default.fmt(f),
        }
    })
}

/// Displays `items` with commas between, and `prefix` in front of each.
fn listed(prefix: &str, items: impl Iterator<Item = &'static str> + Clone) -> impl Display {
    display(move |f| {
        let mut comma = "";
        for item in items.clone() {
            let parts = [core::mem::replace(&mut comma, ", "), prefix, item];
            parts.iter().filter(|part| !part.is_empty()).try_for_each(|part| f.write_str(part))?;
        }
        Ok(())
    })
}

impl Manual<'_> {
    /// How to type a flag.
    pub(super) fn syntax(&self) -> &'static str {
        match self.dialect {
            Dialect::Gnu => "Type --name or --no-name for a bool, and --name=value for any flag.",
            Dialect::HotSpot => "Type -XX:+Name or -XX:-Name for a bool, or else -XX:Name=value.",
            Dialect::Kernel => "Type name or no-name for a bool, and name=value for any flag.",
        }
    }

    /// Passes on each fact that `flag` has.
    #[inline]
    pub(crate) fn facts(&self, flag: FlagInfo, rules: RulesShown, say: &mut Sink<'_>) {
        let mut facts = FactSheet { manual: self, flag, rules, say };
        if !is_plain_switch(flag) {
            self.listers.options.iter().flatten().for_each(|list| list(&mut facts));
        }
        self.listers.ties.iter().flatten().for_each(|list| list(&mut facts));
    }
}

fn choices(facts: &mut FactSheet<'_>) {
    let kind = facts.flag.kind();
    match kind.form() {
        Form::Choice => say!(facts, "Choices", "{}", listed("", kind.choices().iter().copied())),
        Form::Custom | Form::FileMode => say!(facts, "Takes", "{}", kind.expected()),
        _ => {}
    }
}

/// What a declaration adds to its type, about what can be typed as the value.
fn notation(facts: &mut FactSheet<'_>) {
    let flag @ FlagInfo { table, index } = facts.flag;
    if table.row(index).bounds.is_none() && table.row(index).extra.is_none() {
        return;
    }
    match &flag.ends() {
        [Some(min), Some(max)] => say!(facts, "Range", "{min} to {max}"),
        [Some(min), None] => say!(facts, "Minimum", "{min}"),
        [None, Some(max)] => say!(facts, "Maximum", "{max}"),
        [None, None] => {}
    }
    let options = &table.extra(index).options;
    if let Some(unit) = &options.notation.unit {
        let unit = display(|f| (unit.show)(Raw::Bits(unit.bits), f));
        say!(facts, "Unit of a bare number", "{unit}");
    }
    if let Some(total) = &options.notation.total {
        say!(facts, "A percentage is of", "{}", total.description);
    }
    if let Some(words) = options.notation.none {
        say!(facts, "None is also written", "{}", listed("", words.iter().copied()));
    }
    if let Some(separator) = options.separator {
        say!(facts, "Separator", "\"{}\"", char::from(separator));
    }
    if let Some(value) = flag.implicit() {
        say!(facts, "Without a value", "{value}");
    }
}

fn attributes(facts: &mut FactSheet<'_>) {
    let attributes = Attributes(facts.flag.attributes().0 & LISTED.0);
    if attributes != Attributes::NONE {
        say!(facts, "Attributes", "{}", listed("", attributes.words()));
        for gate in facts.flag.gates() {
            say!(facts, "Needs", "{}", facts.manual.dialect.setting(gate.show(Raw::Bits(1))));
        }
    }
}

fn status(facts: &mut FactSheet<'_>) {
    let Some(extra) = facts.flag.table.own_extra(facts.flag.index) else { return };
    if let Some(launch) = &extra.launch {
        say!(facts, "Stage", "{} ({})", launch.stage.name(), launch.family);
    }
    if let Some(cfg) = extra.options.build {
        say!(facts, "Settable", "only in a build with cfg({cfg})");
    }
    if let Some(advice) = extra.options.deprecation {
        say!(facts, "Deprecated", "{advice}");
    }
}

fn aliases(facts: &mut FactSheet<'_>) {
    let aliases = facts.flag.aliases();
    if aliases.clone().next().is_some() {
        say!(facts, "Aliases", "{}", listed(facts.manual.dialect.prefix(), aliases));
    }
}

fn rules(facts: &mut FactSheet<'_>) {
    let flag = facts.flag;
    if facts.rules != RulesShown::FewThatSet {
        some_rules(facts, flag.readers(), "read");
    }
    if flag.has_rules() {
        some_rules(facts, flag.rules(), "set");
    }
}

/// Lists the first of the `rules` that `verb` the flag, and counts the rest.
#[inline(never)]
fn some_rules(facts: &mut FactSheet<'_>, rules: impl Iterator<Item = RuleInfo>, verb: &str) {
    let (manual, mut count) = (facts.manual, 0);
    let most = if facts.rules == RulesShown::All { usize::MAX } else { FEW };
    for rule in rules.filter(|&rule| manual.may_show(rule)) {
        count += 1;
        if count <= most {
            say!(facts, "Rule", "{}", rule.text_in(manual.dialect));
        }
    }
    if count > most {
        say!(facts, "More rules", "{} that {verb} it", count - most);
    }
}

/// Whether `flag` is a `bool` whose declaration ends with its default, as most do.
#[inline]
pub(super) fn is_plain_switch(flag: FlagInfo) -> bool {
    let row = flag.table.row(flag.index);
    row.is_switch
        && !row.is_optional
        && row.bounds.is_none()
        && row.extra.is_none()
        && row.attributes == Attributes::NONE
}
