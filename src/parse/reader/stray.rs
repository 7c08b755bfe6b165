//! Words that set no flag: they name a file, are handed back, or are errors.

use super::doubts::after_typographic_quote;
use super::{Last, Next, Reader, Target};
use crate::Error;
use crate::base::name::{after_no_dash, after_typographic_dash};
use crate::base::{bytes, display, need};
use crate::error::{EXPLAINS, WITHHELD, discreetly, error};
use crate::meta::{Attributes, FlagIndex, Role};
use crate::parse::dialect::{Directive, Style, WordKind};
use crate::parse::split::{Quoting, first_word};
use crate::parse::{Rest, RestKind};
use crate::rule::entry::Medium;
use crate::table::Dialect;
use crate::value::switch;

impl Reader<'_, '_> {
    /// Deals with a word that sets no flag.
    #[cfg_attr(feature = "fast", inline(never))]
    pub(super) fn stray(
        &mut self,
        word: &[u8],
        shape: WordKind<'_>,
        dialect: Dialect,
    ) -> Result<(), Error> {
        let last = core::mem::replace(&mut self.last, Last::Other);
        let result = self.stray_after(last, word, shape, dialect);
        result.inspect(|()| self.note_secret_in(word))
    }

    /// Hides the words to come if `text`, which was not understood, has a secret's name in it.
    pub(super) fn note_secret_in(&mut self, text: &[u8]) {
        if EXPLAINS && self.table.end_of_secret_name(text).is_some() {
            self.follows_secret = true;
        }
    }

    fn stray_after(
        &mut self,
        last: Last,
        word: &[u8],
        shape: WordKind<'_>,
        dialect: Dialect,
    ) -> Result<(), Error> {
        let (name, value) = bytes::split_once(word, b'=');
        let kind = match shape {
            WordKind::End => RestKind::Separator,
            WordKind::Positional => RestKind::Positional,
            WordKind::Foreign => RestKind::Unknown,
            WordKind::Option(directive) => match self.names_file(directive, dialect) {
                Some(result) => return result,
                None => RestKind::Unknown,
            },
        };
        // A kernel's `quiet 1` asks for a run level. A lone `y` is as likely a name, and if it is
        // not, the switch has done what was meant.
        if let Last::Switch(flag) = last
            && dialect != Dialect::Kernel
            && switch::parse(word).is_ok()
            && word != b"y"
        {
            return Err(self.value_after_switch(flag, word));
        }
        let is_mistyped =
            !matches!(self.next, Next::Positional) && self.is_mistyped(name, kind, dialect);
        let stops = need::REST.arises() && self.parser.stops_at_positional;
        if kind == RestKind::Separator || (kind == RestKind::Positional && stops && !is_mistyped) {
            self.next = Next::Positional;
        }
        // On a kernel's line no word is another's value, and only a message would wonder.
        let may_take_value = (EXPLAINS || dialect != Dialect::Kernel)
            && value.is_none()
            && (kind == RestKind::Unknown || is_mistyped);

        if !is_mistyped && self.is_wanted(word, kind, last, dialect) && self.hand_back(word, kind) {
            self.last = if may_take_value { Last::Foreign } else { Last::Other };
            return Ok(());
        }
        // A negation has no value, but in a file `no_cache_mode fast` is as likely a newer name.
        let is_negation = || after_no_dash(Dialect::bare_name(name)).is_some();
        if may_take_value && (self.mark.medium == Medium::File || !is_negation()) {
            self.last = Last::Skipped;
        }
        match kind {
            _ if is_mistyped => Err(self.misspelt(name, last)),
            RestKind::Separator => Ok(()),
            // The `64m` of `--perm-size 64m` goes the way of its name.
            RestKind::Positional if last == Last::Skipped && dialect == Dialect::Gnu => Ok(()),
            _ => self.unwanted(word, name, kind, last),
        }
    }

    /// Whether `name` is a slip in typing one of the registry's own: it has a pasted dash or quote,
    /// or is a flag and more in one word. No other program wants such a word.
    fn is_mistyped(&self, name: &[u8], kind: RestKind, dialect: Dialect) -> bool {
        // Firmware reads a line, whose words are never run on, and has no room for the rest.
        if dialect == Dialect::Kernel && !(EXPLAINS && self.mark.medium == Medium::Argument) {
            // Where no word is handed back or ignored, any unknown name is the same error.
            let matters = EXPLAINS || need::REST.arises() || need::ROLES.arises();
            return matters && after_typographic_dash(name).is_some();
        }
        let (first, more) = first_word(name);
        let is_run_on = || {
            let is_ours = |word| self.target_of(word, Style::Options).is_some();
            is_ours(first) || (kind == RestKind::Unknown && self.goes_on_with(name).is_some())
        };
        after_typographic_dash(Dialect::bare_name(name)).is_some()
            || matches!(after_typographic_quote(name), Some([b'-', ..]))
            || (!more.is_empty() && is_run_on())
    }

    /// Whether the program wants such a word back.
    fn is_wanted(&self, word: &[u8], kind: RestKind, last: Last, dialect: Dialect) -> bool {
        let (medium, keeps_unknown) = (self.mark.medium, self.parser.keeps_unknown);
        match (kind, dialect) {
            (RestKind::Unknown, Dialect::Kernel) => keeps_unknown || medium != Medium::File,
            // A flag file leaves out the prefix only for the registry's own flags.
            (RestKind::Unknown, Dialect::HotSpot) => keeps_unknown && self.style == Style::Options,
            (RestKind::Unknown, Dialect::Gnu) => keeps_unknown && word.starts_with(b"-"),
            // A variable or a file cannot add to the program's positional words.
            _ => {
                matches!(medium, Medium::Argument | Medium::Text)
                    || (kind, last) == (RestKind::Positional, Last::Foreign)
            }
        }
    }

    /// Hands `word` to the program, if that takes words.
    pub(super) fn hand_back(&mut self, word: &[u8], kind: RestKind) -> bool {
        let rest = Rest { bytes: word, index: self.words - 1, kind };
        need::REST.arises() && self.parser.on_rest.as_mut().map(|on_rest| on_rest(rest)).is_some()
    }

    /// Reads the file that an option names, or waits for its path. `None` if it is no such option.
    fn names_file(
        &mut self,
        directive: Directive<'_>,
        dialect: Dialect,
    ) -> Option<Result<(), Error>> {
        let Directive { name, sign: None, value, .. } = directive else { return None };
        let include = self.look_up_include(name, dialect)?;
        match value {
            Some(path) => Some(self.include(include, path)),
            None if dialect == Dialect::Gnu => {
                self.await_value(Target::Include(include));
                Some(Ok(()))
            }
            None => None,
        }
    }

    /// Refuses `--tls false`, and takes back the `--tls` for a parser that carries on.
    #[cold]
    fn value_after_switch(&mut self, flag: FlagIndex, word: &[u8]) -> Error {
        self.parser.log.take_back(flag, self.mark);
        let flag = self.table.flag(flag);
        let value = if self.follows_secret { "..." } else { bytes::text(word) };
        error!(
            UnexpectedWord,
            flag,
            "unexpected `{value}` ({}); a switch takes its value after `=`, as in {}={value}{}",
            self.source(self.mark),
            self.parser.dialect.name(flag),
            if self.parser.on_rest.is_some() && self.mark.medium != Medium::File {
                ", and a positional word like this one goes after `--`"
            } else {
                ""
            }
        )
    }

    /// Deals with a word that nobody takes. No message shows what follows its `=`.
    #[cold]
    fn unwanted(
        &mut self,
        word: &[u8],
        name: &[u8],
        kind: RestKind,
        last: Last,
    ) -> Result<(), Error> {
        let is_withheld = self.withholds(name, last);
        let mut error = if kind == RestKind::Positional {
            let source = self.source(self.mark);
            let described = display(|f| match word.get(..=name.len()).unwrap_or(name) {
                _ if is_withheld => write!(f, "word ({source}), {WITHHELD}"),
                up_to_equals => write!(f, "{} ({source})", discreetly(self.table, up_to_equals)),
            });
            error!(UnexpectedWord, None, "unexpected {described}; only flags are taken here")
        } else if need::ROLES.arises()
            && self.table.role(Role::IgnoreUnknown).is_some()
            && !self.would_lose_a_flag(word)
        {
            return self.parser.log.add_unknown(if is_withheld { &[] } else { name }, self.mark);
        } else {
            self.misspelt(name, last)
        };
        if let Last::Value(flag) = last
            && EXPLAINS
            && !self.table.row(flag).is_switch
            && error.suggestions().next().is_none()
        {
            let flag = self.parser.dialect.name(self.table.flag(flag));
            error.add(format_args!("; if it belongs to {flag}, quote the whole value"));
        }
        Err(error)
    }

    /// Whether leaving out an unknown option would take one of the registry's own with it.
    fn would_lose_a_flag(&self, word: &[u8]) -> bool {
        // A file's reader has judged the words of an unquoted value already.
        let is_one_word = self.quoting == Quoting::Bare && self.mark.medium != Medium::File;
        EXPLAINS && is_one_word && self.goes_on_with(word).is_some()
    }

    /// Whether no message may show `name`, since it may be part of a secret. What follows an unknown
    /// name may be its value, and that name may be a secret's, badly misspelt.
    fn withholds(&self, name: &[u8], last: Last) -> bool {
        let may_be_value = last == Last::Skipped && !matches!(name, [b'-' | b'+', ..]);
        EXPLAINS
            && (self.follows_secret || (may_be_value && self.table.any_has(Attributes::SECRET)))
    }

    /// The error for an unknown name. If that is near a secret's, the words after it are not shown.
    #[cfg_attr(feature = "messages", cold)]
    fn misspelt(&mut self, name: &[u8], last: Last) -> Error {
        let error = self.unknown(name, self.withholds(name, last));
        if error.suggestions().any(|flag| flag.has(Attributes::SECRET)) {
            self.follows_secret = true;
        }
        error
    }
}
