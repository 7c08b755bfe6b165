//! Which flag a word names.

use super::{Include, Reader, Target};
use crate::base::bytes;
use crate::base::name::{self, after_typographic_dash};
use crate::error::suggest::letters;
use crate::parse::dialect::{Style, WordKind};
use crate::rule::entry::Medium;
use crate::table::{Dialect, Named, Spelling};

/// A flag, and `Some(false)` if its name was negated.
pub(super) type Found = Option<(Named, Option<bool>)>;

impl Reader<'_, '_> {
    /// Finds a name as the parser's dialect spells it.
    pub(super) fn look_up(&self, name: &[u8]) -> Found {
        (self.parser.grammar.look_up)(self, name)
    }

    pub(super) fn by_identifier(&self, name: &[u8]) -> Found {
        Some((self.table.lookup(name, Spelling::Camel)?, None))
    }

    pub(super) fn as_a_kernel_would(&self, name: &[u8]) -> Found {
        self.in_kernel(name).or_else(|| self.after_group(name))
    }

    pub(super) fn plain_or_negated(&self, name: &[u8]) -> Found {
        match self.table.lookup(name, Spelling::Dashed) {
            Some(named) => Some((named, None)),
            None => Some((self.table.lookup(after_no(name)?, Spelling::Dashed)?, Some(false))),
        }
    }

    /// A kernel's `no` may also follow a prefix: `kbd.nomux` turns `kbd.mux` off, or `kbd.no-mux` on.
    fn in_kernel(&self, name: &[u8]) -> Found {
        if let found @ Some(_) = self.plain_or_negated(name) {
            return found;
        }
        let (prefix, last) = name::split_after_last(name, b'.');
        let last = after_no(last)?;
        let mut whole = [0; name::MAX_LEN + 3];
        let whole = whole.get_mut(..prefix.len() + 3 + last.len())?;
        let mut look_up = |parts: [&[u8]; 3]| {
            parts.iter().fold(0, |at, part| bytes::copy(whole, at, part));
            self.plain_or_negated(whole)
        };
        look_up([prefix, b"no-", last]).or_else(|| look_up([b"no-", prefix, last]))
    }

    /// A kernel names a flag by its module, whether or not the registry gave that a prefix.
    fn after_group(&self, name: &[u8]) -> Found {
        let (group, name) = bytes::split_once(name, b'.');
        self.in_kernel(name?).filter(|(named, _)| {
            let own_group = || self.table.flag(named.flag).group().name().as_bytes();
            !named.is_retired && letters(own_group()).eq(letters(group))
        })
    }

    /// The kind of file that an option of this name reads, if the parser reads files.
    pub(super) fn look_up_include(&self, name: &[u8], dialect: Dialect) -> Option<Include> {
        let reads_files = cfg!(feature = "files") && self.parser.includer.is_some();
        dialect.include(name, self.style).filter(|_| reads_files)
    }

    /// What `word` would set, were it read as an option in `style`. A pasted dash counts as a dash.
    pub(super) fn target_of(&self, word: &[u8], style: Style) -> Option<Target> {
        let dialect = self.parser.dialect;
        let shape = match after_typographic_dash(word) {
            Some(name) => dialect.split(name, Style::Bare),
            None => dialect.split(word, style),
        };
        let WordKind::Option(option) = shape else { return None };
        let Some((named, sign)) = self.look_up(option.name) else {
            return self.look_up_include(option.name, dialect).map(Target::Include);
        };
        // `notes` is not a way to name a flag `tes`, and a kernel's values need their `=`.
        let needs_switch = sign.is_some() || (dialect == Dialect::Kernel && option.value.is_none());
        let is_switch = || named.is_retired || self.table.row(named.flag).is_switch;
        (!needs_switch || is_switch()).then_some(Target::Flag(named))
    }

    /// Whether `word` is an option, and so is never the value of the word before it.
    pub(super) fn is_option(&self, word: &[u8]) -> bool {
        word.starts_with(b"--")
            || self.target_of(word, Style::Options).is_some()
            || self.help_topic(word).is_some()
    }

    /// What follows `--help=`, if `word` asks a start-up for help.
    #[inline]
    pub(super) fn help_topic<'w>(&self, word: &'w [u8]) -> Option<&'w [u8]> {
        if self.parser.on_help.is_none() || self.mark.medium != Medium::Argument {
            return None;
        }
        if word == b"-h" {
            return self.table.lookup(b"h", Spelling::Dashed).is_none().then_some(&[]);
        }
        match word.strip_prefix(b"--help").or(word.strip_prefix(b"-help"))? {
            topic @ [] | [b'=', topic @ ..] => Some(topic),
            _ => None,
        }
    }
}

fn after_no(name: &[u8]) -> Option<&[u8]> {
    match name {
        [b'n', b'o', b'-' | b'_', rest @ ..] | [b'n', b'o', rest @ ..] => Some(rest),
        _ => None,
    }
}
