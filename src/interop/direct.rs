//! Each flag as a long option of a clap program.

use super::options::{apply, attach};
use super::recorder::{NO_VALUE, Recorder};
use crate::base::bytes;
use crate::manual::Manual;
use crate::manual::arguments::{described, negation, valued};
use crate::manual::facts::{RulesShown, signature};
use crate::manual::flow::printable;
use crate::manual::prose::Prose;
use crate::meta::AliasIndex;
use crate::table::AliasKind;
use crate::value::Form;
use crate::{Attributes, Dialect, FlagInfo, Registry, Settings, Store};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use std::format;
use std::string::String;
use std::vec::Vec;

/// Adds the flags of `R` to a clap program as long options, under a heading for each group.
/// Its subcommands take them too.
///
/// [`Settings`] is `clap::FromArgMatches`, which reads them back in the order that they were
/// typed. It is `clap::Args` too, for `#[command(flatten)]`.
///
/// ```
/// use clap::{Command, FromArgMatches, arg};
/// use flagstone::Settings;
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Use the top tier.
///     pub Turbo: bool = true;
/// }
/// flagstone::registry!(pub Vm: (Jit));
///
/// let program = flagstone::interop::with_flags::<Vm>(Command::new("vm").arg(arg!(<SCRIPT>)))?;
/// let matches = program.try_get_matches_from(["vm", "--no-turbo", "main.js"])?;
/// assert!(!Settings::<Vm>::from_arg_matches(&matches)?.resolve()?.get::<Turbo>());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// With each name of a flag that `program` already uses, and what for.
pub fn with_flags<R: Registry>(program: Command) -> Result<Command, clap::Error> {
    let (manual, table) = (Manual::of::<R>().dialect(Dialect::Gnu), R::TABLE.get());
    let prefix = id_prefix::<R>();
    let named = |name: &'static str| Arg::new([&prefix, name].concat()).long(name);
    let (recorder, mut arguments) = (Recorder::default(), Vec::new());
    for flag in manual.hidden().flags() {
        let argument = described(named(flag.name()), flag)
            .long_help(long_help(&manual, flag))
            .help_heading(flag.group().name())
            .hide(flag.has(Attributes::HIDDEN));
        arguments.extend(forms(&recorder, argument, Some(flag)));
    }
    // An old name is an argument of its own, since clap does not say which alias was typed.
    for (index, alias) in table.parts.aliases.iter().enumerate() {
        let flag = (alias.kind != AliasKind::Retired).then(|| table.flag(alias.flag));
        if alias.kind != AliasKind::Plain && !flag.is_some_and(|flag| flag.has(Attributes::ABSENT))
        {
            let name = bytes::text(table.parts.alias_name(AliasIndex::new(index)));
            arguments.extend(forms(&recorder, named(name).hide(true), flag));
        }
    }
    attach(program, &recorder, arguments, &prefix)
}

/// Keeps the arguments of a registry apart from the program's, and from another registry's.
fn id_prefix<R>() -> String {
    format!("{} --", core::any::type_name::<R>())
}

/// `argument` and its negation. A retired name has no `flag`, and takes either form.
fn forms(recorder: &Recorder, argument: Arg, flag: Option<FlagInfo>) -> Vec<Arg> {
    let is_switch = flag.is_none_or(|flag| flag.kind().is_switch());
    let off = is_switch.then(|| {
        let off = recorder.record(negation(&argument), &[]);
        off.num_args(0).default_missing_value(NO_VALUE).hide(true)
    });
    let argument = match flag {
        Some(flag) => recorder.record(valued(argument, flag), flag.kind().choices()),
        None => recorder.record(argument, &[]),
    };
    let argument = match flag {
        Some(flag) if !is_switch && flag.implicit().is_none() => {
            // clap's own test for a negative number misses `-0x10` and `-1e-3`. Text is left to
            // it all the same, or `--name=--x` could not be told from `--name --x`.
            argument.allow_hyphen_values(!matches!(flag.kind().form(), Form::Text | Form::Path))
        }
        _ => argument.num_args(0..=1).require_equals(true).default_missing_value(NO_VALUE),
    };
    off.into_iter().chain([argument]).collect()
}

fn long_help(manual: &Manual<'_>, flag: FlagInfo) -> String {
    let mut text = format!("{}\n\nType: {}", Prose(flag.help()), signature(flag));
    if flag.kind().is_switch() {
        text.extend(["\nOff: --no-", flag.name()]);
    }
    manual.facts(flag, RulesShown::FewThatSet, &mut |label, fact| {
        // clap lists the aliases itself.
        if label != "Aliases" {
            text += &format!("\n{label}: {fact}");
        }
    });
    printable(text).trim_start().into()
}

impl<R: Registry, S: Store> FromArgMatches for Settings<R, S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Self::new();
        settings.update_from_arg_matches(matches).map(|()| settings)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        apply(self, Dialect::Gnu, matches, &id_prefix::<R>())
    }
}

/// Flatten it after the program's own fields, so that it sees them. It panics with the error of
/// [`with_flags`] if their names clash.
impl<R: Registry, S: Store> Args for Settings<R, S> {
    fn augment_args(program: Command) -> Command {
        with_flags::<R>(program).unwrap_or_else(|clash| panic!("{clash}"))
    }

    fn augment_args_for_update(program: Command) -> Command {
        Self::augment_args(program)
    }
}
