//! A reply as one line of JSON, for scripts.

use super::command::HELP;
use super::reply::Answer;
use crate::base::escape::is_invisible;
use crate::install::operate::{Report, Transition};
use crate::manual::json::native;
use crate::{Attributes, Error, FlagInfo, View};
use serde_json::{Value, json};
use std::string::{String, ToString};
use std::{format, vec::Vec};

pub(super) fn line(answer: &Result<Answer, Error>, view: &View<'_>) -> String {
    let json = match answer {
        Ok(Answer::Nothing) => json!({}),
        Ok(Answer::Help) => HELP.into_iter().collect(),
        Ok(Answer::List(flags)) => flags.iter().map(|&it| flag(it, view)).collect(),
        Ok(Answer::Value(it) | Answer::Why(it)) => flag(*it, view),
        // Whether a write has changed a secret would confirm a guess.
        Ok(Answer::Written(named, done) | Answer::Tried(named, done)) => {
            report(&done.only_applied(&|it| it.flag() != *named || !named.has(Attributes::SECRET)))
        }
        Ok(Answer::Reloaded(done)) => report(done),
        Err(it) => json!({ "error": error(it) }),
    };
    // JSON lets most characters that can drive a terminal stand as they are.
    let mut line = String::new();
    for character in json.to_string().chars() {
        match is_invisible(character) {
            true => line.extend(
                character.encode_utf16(&mut [0; 2]).iter().map(|it| format!("\\u{it:04x}")),
            ),
            false => line.push(character),
        }
    }
    line
}

fn flag(flag: FlagInfo, view: &View<'_>) -> Value {
    let why = view.why(flag);
    let mut json = json!({
        "name": flag.name(),
        "value": native(why.value()),
        "live": flag.has(Attributes::LIVE),
        "origin": why.origin().to_string(),
        "source": why.source().map(|source| source.to_string()),
        "why": why.to_string(),
    });
    if let Some(waiting) = view.waiting(flag) {
        json["waiting"] = native(waiting);
    }
    json
}

fn report(report: &Report) -> Value {
    let list = |transitions: &[Transition]| -> Vec<Value> {
        let one = |it: &Transition| json!({ "name": it.flag().name(), "before": native(it.before()), "after": native(it.after()) });
        transitions.iter().map(one).collect()
    };
    json!({
        "applied": list(report.applied()),
        "waiting": list(report.waiting()),
        "displaced": list(report.displaced()),
        "warnings": report.warnings(),
    })
}

fn error(error: &Error) -> Value {
    json!({
        "kind": format!("{:?}", error.kind()),
        "message": error.message(),
        "name": error.flag().map(|flag| flag.name()),
        "expected": error.expected().map(|expected| expected.to_string()),
        "reason": error.reason(),
        "suggestions": error.suggestions().map(|flag| flag.name()).collect::<Vec<_>>(),
    })
}
