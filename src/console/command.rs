//! The grammar of a request. No error here quotes the line, which may hold a secret.

use super::MAX_LINE;
use crate::error::{Error, error};
use std::string::String;

/// How each command is typed, and what it does.
pub(super) const HELP: [(&str, &str); 12] = [
    ("list [PATTERN]", "show the flags whose names hold PATTERN, or fit it if it has a *"),
    ("get NAME", "show a value"),
    ("why NAME", "show where a value is from, what it overrides and what waits"),
    ("set NAME VALUE", "change a live flag until the program ends"),
    ("try NAME VALUE", "show what set would do, and change nothing"),
    ("unset NAME", "make an optional flag none, or a list empty"),
    ("reset NAME", "take back set or unset, so that the sources decide again"),
    ("persist NAME VALUE", "change a flag for good: now if it is live, or else at a restart"),
    ("unpersist NAME", "take back persist"),
    ("reload", "read the files again"),
    ("json COMMAND", "give the reply to a command as one line of JSON"),
    ("help", "show this; a VALUE is the rest of the line, or a JSON string"),
];

pub(super) struct Request<'a> {
    pub(super) command: Result<Command<'a>, Error>,
    pub(super) wants_json: bool,
}

pub(super) enum Command<'a> {
    Nothing,
    Help,
    List(&'a str),
    Get(&'a str),
    Why(&'a str),
    Write(&'a str, Edit),
    Try(&'a str, Edit),
    Persist(&'a str, Edit),
    Reload,
}

pub(super) enum Edit {
    Set(String),
    Unset,
    Reset,
}

impl<'a> Request<'a> {
    pub(super) fn parse(line: &'a [u8]) -> Self {
        let text = line.trim_ascii();
        let after_json =
            text.strip_prefix(b"json").filter(|rest| matches!(rest, [b' ' | b'\t', ..]));
        let command = match str::from_utf8(after_json.unwrap_or(text)) {
            _ if line.len() > MAX_LINE => {
                Err(error!(BadFile, None, "a line has at most {MAX_LINE} bytes"))
            }
            Ok(text) if text.contains(['\n', '\r', '\0']) => {
                Err(error!(BadFile, None, "a command is one line of text"))
            }
            Ok(text) => Command::parse(text),
            Err(_) => Err(error!(BadFile, None, "the line is not UTF-8")),
        };
        Self { command, wants_json: after_json.is_some() }
    }
}

impl<'a> Command<'a> {
    fn parse(text: &'a str) -> Result<Self, Error> {
        let (verb, operands) = first_word(text);
        let (name, value) = first_word(operands);
        let (verb, name) = (verb.to_ascii_lowercase(), name.strip_prefix("--").unwrap_or(name));
        let words = usize::from(!operands.is_empty()) + usize::from(!value.is_empty());
        Ok(match (&*verb, words) {
            ("", _) => Self::Nothing,
            ("help", _) => Self::Help,
            ("reload", 0) => Self::Reload,
            ("list", 0 | 1) => Self::List(name),
            ("get", 1) => Self::Get(name),
            ("why", 1) => Self::Why(name),
            ("set", 2) => Self::Write(name, Edit::set(value)?),
            ("unset", 1) => Self::Write(name, Edit::Unset),
            ("reset", 1) => Self::Write(name, Edit::Reset),
            ("try", 2) => Self::Try(name, Edit::set(value)?),
            ("persist", 2) => Self::Persist(name, Edit::set(value)?),
            ("unpersist", 1) => Self::Persist(name, Edit::Reset),
            _ => {
                return Err(match HELP.iter().find(|(usage, _)| first_word(usage).0 == verb) {
                    Some((usage, _)) => error!(UnexpectedWord, None, "type `{usage}`"),
                    None => error!(UnexpectedWord, None, "unknown command; `help` lists them"),
                });
            }
        })
    }
}

impl Edit {
    fn set(value: &str) -> Result<Self, Error> {
        match value.as_bytes() {
            [b'"', ..] => serde_json::from_str(value).map(Self::Set).map_err(|_| {
                error!(BadValue, None, "a value that starts with `\"` must be one JSON string")
            }),
            // `set name = value` is a habit from files, and text would silently take the `=`.
            [b'='] | [b'=', b' ' | b'\t', ..] => {
                Err(error!(BadValue, None, "leave out the `=`, or put the value in double quotes"))
            }
            _ => Ok(Self::Set(value.into())),
        }
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    text.split_once([' ', '\t']).map_or((text, ""), |(word, rest)| (word, rest.trim_ascii_start()))
}
