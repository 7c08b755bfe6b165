//! What there is to say about a flag beside its doc comment. Every format says it in these words.

use super::{Manual, RuleInfo};
use crate::base::{display, outlined};
use crate::value::{Form, Raw};
use crate::{Attributes, Dialect, FlagInfo};
use core::fmt::{self, Display};

const FEW: usize = 3;

/// Which of the rules that set or read a flag are listed with it. The rest are counted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rules {
    /// For a list of all flags, in which each rule then stands once.
    FewThatSet,
    Few,
    All,
}

/// Takes a label, which is printable ASCII, and what stands after it.
type Sink<'a> = dyn FnMut(&str, &dyn Display) -> fmt::Result + 'a;

/// Displays a flag's type and default: `u32, default: 3000`.
pub(crate) fn signature(flag: FlagInfo) -> impl Display {
    display(move |f| {
        let (kind, default) = (flag.kind(), flag.default());
        f.write_str(match kind {
            _ if kind.is_map() => "map of ",
            _ if kind.is_list() => "list of ",
            _ if kind.is_optional() => "optional ",
            _ => "",
        })?;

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

/// Displays what `items` yields, with commas between and `prefix` in front of each.
fn listed<I: Iterator<Item = &'static str>>(prefix: &str, items: impl Fn() -> I) -> impl Display {
    display(move |f| {
        let mut items = outlined(items());
        write_list(prefix, &mut || items.next(), f)
    })
}

#[inline(never)]
fn write_list(
    prefix: &str,
    items: &mut dyn FnMut() -> Option<&'static str>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut comma = "";
    while let Some(item) = items() {
        write!(f, "{}{prefix}{item}", core::mem::replace(&mut comma, ", "))?;
    }
    Ok(())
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
    pub(crate) fn facts(&self, flag: FlagInfo, rules: Rules, say: &mut Sink<'_>) -> fmt::Result {
        let row = self.table.row(flag.index);
        if !row.is_switch
            || (row.bounds.is_some() || row.extra.is_some())
            || row.attributes != Attributes::NONE
        {
            self.options(flag, say)?;
        }
        if !self.table.parts.aliases.is_empty() && flag.aliases().next().is_some() {
            say("Aliases", &listed(self.dialect.prefix(), || flag.aliases()))?;
        }
        let most = if rules == Rules::All { usize::MAX } else { FEW };
        if rules != Rules::FewThatSet {
            self.list_rules(&mut flag.readers(), most, "read", say)?;
        }
        match flag.has_rules() {
            true => self.list_rules(&mut flag.rules(), most, "set", say),
            false => Ok(()),
        }
    }

    /// What a declaration says after the default.
    fn options(&self, flag: FlagInfo, say: &mut Sink<'_>) -> fmt::Result {
        self.values(flag, say)?;
        // What counts in a cache key is the program's business and not its users'.
        let attributes = Attributes(flag.attributes().0 & !Attributes::NO_FINGERPRINT.0);
        if attributes != Attributes::NONE {
            say("Attributes", &listed("", || attributes.words()))?;
            for gate in flag.gates() {
                say("Needs", &self.dialect.setting(gate.show(Raw::Bits(1))))?;
            }
        }
        if let Some(launch) = flag.launch() {
            say("Stage", &format_args!("{} ({})", launch.stage(), launch.family()))?;
        }
        if let Some(cfg) = flag.build() {
            say("Settable", &format_args!("only in a build with cfg({cfg})"))?;
        }
        flag.deprecation().map_or(Ok(()), |advice| say("Deprecated", &advice))
    }

    /// What can be typed as the value.
    fn values(&self, flag: FlagInfo, say: &mut Sink<'_>) -> fmt::Result {
        let (kind, options) = (flag.kind(), &self.table.extra(flag.index).options);
        match kind.form() {
            Form::Choice => say("Choices", &listed("", || kind.choices().iter().copied()))?,
            Form::Custom | Form::FileMode => say("Takes", &kind.expected())?,
            _ => {}
        }
        let row = self.table.row(flag.index);
        let has_ends = row.bounds.is_some() || row.extra.is_some();
        match if has_ends { flag.ends().into() } else { (None, None) } {
            (Some(min), Some(max)) => say("Range", &format_args!("{min} to {max}"))?,
            (Some(min), None) => say("Minimum", &min)?,
            (None, Some(max)) => say("Maximum", &max)?,
            (None, None) => {}
        }
        if let Some(unit) = options.notation.unit {
            say("Unit of a bare number", &display(|f| (unit.show)(Raw::Bits(unit.bits), f)))?;
        }
        if let Some(total) = options.notation.total {
            say("A percentage is of", &total.description)?;
        }
        if let Some(words) = options.notation.none {
            say("None is also written", &listed("", || words.iter().copied()))?;
        }

        if let Some(separator) = options.separator {
            say("Separator", &format_args!("\"{}\"", char::from(separator)))?;
        }
        flag.implicit().map_or(Ok(()), |value| say("Without a value", &value))
    }

    #[inline(never)]
    fn list_rules(
        &self,
        rules: &mut dyn Iterator<Item = RuleInfo>,
        most: usize,
        verb: &str,
        say: &mut Sink<'_>,
    ) -> fmt::Result {
        let mut count = 0;
        for rule in rules.filter(|&rule| self.may_show(rule)) {
            count += 1;
            if count <= most {
                say("Rule", &rule.text_in(self.dialect))?;
            }
        }
        match count.saturating_sub(most) {
            0 => Ok(()),
            more => say("More rules", &format_args!("{more} that {verb} it")),
        }
    }
}
