//! Which flags `--help=topic` is about.

use crate::base::bytes::fold;
use crate::table::Spelling;
use crate::value::choice::is_spelt;
use crate::{Dialect, FlagInfo};

/// Whether every word of `topic` is found in `flag`.
#[inline(never)]
pub(super) fn matches(flag: FlagInfo, topic: &str) -> bool {
    let mut words = topic.as_bytes().split(u8::is_ascii_whitespace).map(Dialect::bare_name);
    words.all(|word| word.is_empty() || has_word(flag, word))
}

fn has_word(flag: FlagInfo, word: &[u8]) -> bool {
    let is_word = |text: &str| is_spelt(text.as_bytes(), word);
    let is_in_name = |spelling| contains(flag.table.parts.own_name(flag.index, spelling), word);
    is_in_name(Spelling::Dashed)
        || is_in_name(Spelling::Camel)
        || contains(flag.help_bytes(), word)
        || flag.aliases().any(|alias| contains(alias.as_bytes(), word))
        || is_word(flag.group().name())
        || flag.attributes().words().any(is_word)
        || flag.launch().is_some_and(|launch| is_word(launch.stage().name()))
}

#[inline(never)]
fn contains(mut text: &[u8], word: &[u8]) -> bool {
    let first = word.first().copied().map(fold);
    while let (Some(part), [_, rest @ ..]) = (text.get(..word.len()), text) {
        if part.first().copied().map(fold) == first && is_spelt(part, word) {
            return true;
        }
        text = rest;
    }
    false
}
