//! Flags as clap's arguments, for a clap program and for completions.

use super::flow::printable;
use super::prose::Prose;
use crate::FlagInfo;
use crate::value::Form;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, ValueHint};
use std::boxed::Box;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::format;
use std::string::String;
use std::vec::Vec;

/// Gives `argument` the aliases of `flag`, and the first paragraph of its doc comment.
pub(crate) fn described(argument: Arg, flag: FlagInfo) -> Arg {
    let summary = printable(Prose(flag.help())).lines().next().map(String::from);
    argument.visible_aliases(flag.aliases()).help(summary.unwrap_or_default())
}

/// Makes `argument` take a value of `flag`, each time that it is given.
pub(crate) fn valued(argument: Arg, flag: FlagInfo) -> Arg {
    let kind = flag.kind();
    // Completion scripts hold the value's name unescaped, so it is never the program's text.
    let (name, hint) = match kind.form() {
        _ if kind.is_map() => ("KEY=VALUE", ValueHint::Other),
        Form::Switch => ("BOOL", ValueHint::Other),
        Form::Integer | Form::Float => ("NUMBER", ValueHint::Other),
        Form::Size => ("SIZE", ValueHint::Other),
        Form::Duration => ("DURATION", ValueHint::Other),
        Form::Path => ("PATH", ValueHint::AnyPath),
        _ => ("VALUE", ValueHint::Unknown),
    };
    let argument = argument.action(ArgAction::Append).allow_negative_numbers(true);
    let argument = argument.value_name(name).value_hint(hint).hide_possible_values(true);
    argument.value_parser(Unparsed(if kind.is_map() { &[] } else { kind.choices() }))
}

/// The argument that has `no-` in front of each name of `switch`.
pub(crate) fn negation(switch: &Arg) -> Arg {
    let negated = |name: &str| format!("no-{name}");
    Arg::new(format!("{} off", switch.get_id()))
        .long(negated(switch.get_long().unwrap_or_default()))
        .aliases(switch.get_all_aliases().into_iter().flatten().map(negated))
}

/// Keeps a value as it is, and offers choices to complete.
#[derive(Clone)]
pub(crate) struct Unparsed(pub(crate) &'static [&'static str]);

impl TypedValueParser for Unparsed {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        value: &OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(value.into())
    }

    /// clap_complete writes choices where bash and fish expand them, so only plain words are given.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let is_plain =
            |word: &&&str| word.chars().all(|c| c.is_alphanumeric() || "+-./_".contains(c));
        let mut words = self.0.iter().filter(is_plain).map(PossibleValue::new).peekable();
        words.peek().is_some().then(|| Box::new(words) as _)
    }
}

/// Every way to type `argument` as an option.
fn spellings(argument: &Arg) -> Vec<String> {
    let longs = argument.get_all_aliases().into_iter().flatten().chain(argument.get_long());
    let shorts = argument.get_all_short_aliases().into_iter().flatten().chain(argument.get_short());
    longs.map(|long| format!("--{long}")).chain(shorts.map(|short| format!("-{short}"))).collect()
}

/// The spellings in a subcommand that would meet those of the global `arguments`, each with its use.
fn taken_within(subcommand: &Command, arguments: &[Arg]) -> Vec<(String, String)> {
    // An argument with the same id is the same flag, which the subcommand was given itself.
    let meets = |own: &&Arg| arguments.iter().all(|argument| argument.get_id() != own.get_id());
    let mut taken = Vec::new();
    for own in subcommand.get_arguments().filter(meets) {
        let owner = format!("the argument `{}` of `{}`", own.get_id(), subcommand.get_name());
        taken.extend(spellings(own).into_iter().map(|spelling| (spelling, owner.clone())));
    }
    taken.extend(subcommand.get_subcommands().flat_map(|inner| taken_within(inner, arguments)));
    taken
}

/// Adds `arguments` to `program`, unless it has a use for one of their names. clap itself checks
/// that only in a debug build.
pub(crate) fn extend(program: Command, arguments: Vec<Arg>) -> Result<Command, clap::Error> {
    let mut taken = HashMap::new();
    let has_version = program.get_version().or(program.get_long_version()).is_some();
    // clap adds these two when it builds the program.
    let automatic = [
        (!program.is_disable_help_flag_set()).then(|| Arg::new("help").long("help").short('h')),
        (has_version && !program.is_disable_version_flag_set())
            .then(|| Arg::new("version").long("version").short('V')),
    ];
    for own in program.get_arguments().chain(automatic.iter().flatten()) {
        let owner = format!("its argument `{}`", own.get_id());
        taken.extend(spellings(own).into_iter().map(|spelling| (spelling, owner.clone())));
    }
    for own in program.get_subcommands() {
        let longs = own.get_all_long_flag_aliases().chain(own.get_long_flag());
        let shorts = own.get_all_short_flag_aliases().chain(own.get_short_flag());
        let names = longs.map(|long| format!("--{long}")).chain(shorts.map(|c| format!("-{c}")));
        taken.extend(names.map(|name| (name, format!("its subcommand `{}`", own.get_name()))));
    }
    if arguments.iter().any(Arg::is_global_set) {
        taken.extend(program.get_subcommands().flat_map(|own| taken_within(own, &arguments)));
    }
    let clashes: Vec<_> = arguments
        .iter()
        .flat_map(spellings)
        .filter_map(|spelling| Some(format!("{spelling} for {}", taken.get(&spelling)?)))
        .collect();
    if clashes.is_empty() {
        return Ok(program.args(arguments));
    }
    let message = format!(
        "`{}` cannot take the flags, because it already uses {}; rename one side\n",
        program.get_name(),
        clashes.join(" and ")
    );
    Err(clap::Error::raw(ErrorKind::ArgumentConflict, message))
}
