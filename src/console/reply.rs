//! The text of a reply.

use super::command::HELP;
use super::json;
use crate::base::escape::Escaped;
use crate::install::operate::{Report, Transition};
use crate::{Attributes, Error, FlagInfo, Shown, View};
use std::string::{String, ToString};
use std::{format, vec, vec::Vec};

/// What a command has found or done.
pub(super) enum Answer {
    Nothing,
    Help,
    List(Vec<FlagInfo>),
    Value(FlagInfo),
    Why(FlagInfo),
    Written(FlagInfo, Report),
    Tried(FlagInfo, Report),
    Reloaded(Report),
}

/// Every reply is made here, so nothing else has to be trusted with its last line or the terminal.
pub(super) fn text(answer: &Result<Answer, Error>, wants_json: bool, view: &View<'_>) -> String {
    let body = match answer {
        _ if wants_json => vec![json::line(answer, view)],
        Ok(answer) => lines(answer, view),
        Err(_) => Vec::new(),
    };
    let mut reply = String::new();
    for line in body.iter().flat_map(|lines| lines.split('\n')) {
        let indent = if line.starts_with("ok") || line.starts_with("error:") { " " } else { "" };
        reply += &format!("{indent}{}\n", Escaped(line.as_bytes()));
    }
    match answer {
        Ok(_) => reply + "ok\n",
        Err(error) => {
            let message =
                error.message().replace(":\n  ", ": ").replace("\n  ", "; ").replace('\n', "; ");
            reply + &format!("error: {}\n", Escaped(message.as_bytes()))
        }
    }
}

fn lines(answer: &Answer, view: &View<'_>) -> Vec<String> {
    match answer {
        Answer::Nothing => Vec::new(),
        Answer::Help => HELP.iter().map(|(usage, effect)| format!("{usage:20}{effect}")).collect(),
        Answer::List(flags) => flags.iter().map(|&flag| listed(flag, view)).collect(),
        Answer::Value(flag) => vec![setting(view.value(*flag))],
        Answer::Why(flag) => vec![format!("{:#}", view.why(*flag))],
        Answer::Written(flag, report) | Answer::Tried(flag, report) => {
            let own = report.applied().iter().find(|it| it.flag() == *flag);
            let value = setting(own.map_or(view.value(*flag), Transition::after));
            let is_told = |it: &Transition| it.flag() != *flag;
            [value].into_iter().chain(items(report, &is_told)).collect()
        }
        Answer::Reloaded(report) => items(report, &|_| true),
    }
}

fn setting(value: Shown<'_>) -> String {
    format!("{} = {value}", value.flag().name())
}

fn listed(flag: FlagInfo, view: &View<'_>) -> String {
    let origin = match flag.has(Attributes::CONSTANT) {
        true => "constant".into(),
        false => view.why(flag).origin().to_string(),
    };
    let lifetime = if flag.has(Attributes::LIVE) { "live; " } else { "" };
    let waiting = view.waiting(flag).map(|value| format!("; {value} waits for a restart"));
    format!("{}  ({lifetime}{origin}{})", setting(view.value(flag)), waiting.unwrap_or_default())
}

/// The lines of a report, with only those applied values that are to be told.
fn items(report: &Report, is_told: &dyn Fn(&Transition) -> bool) -> Vec<String> {
    report.only_applied(is_told).to_string().lines().map(String::from).collect()
}
