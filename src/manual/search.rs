//! Which flags `--help=topic` is about.

use crate::base::{bytes::fold, outlined};
use crate::table::Spelling;
use crate::{Dialect, FlagInfo, Stage};

/// Whether every word of `topic` is found in `flag`.
#[inline(never)]
pub(super) fn matches(flag: FlagInfo, topic: &str) -> bool {
    outlined(topic.split_ascii_whitespace()).map(str::as_bytes).map(Dialect::bare_name).all(
        |word| {
            let is_word = |text: &str| is_same(text.as_bytes(), word);
            let is_in_name =
                |spelling| contains(flag.table.parts.own_name(flag.index, spelling), word);
            is_in_name(Spelling::Dashed)
                || is_in_name(Spelling::Camel)
                || contains(flag.help_bytes(), word)
                || outlined(flag.aliases()).any(|alias| contains(alias.as_bytes(), word))
                || is_word(flag.group().name())
                || outlined(flag.attributes().words()).any(is_word)
                || flag.launch().is_some_and(|launch| is_stage(launch.stage(), word))
        },
    )
}

fn is_stage(stage: Stage, word: &[u8]) -> bool {
    use core::fmt::Write;
    let mut name = arrayvec::ArrayString::<16>::new();
    write!(name, "{stage}").is_ok() && is_same(name.as_bytes(), word)
}

#[inline(never)]
fn is_same(text: &[u8], word: &[u8]) -> bool {
    text.len() == word.len() && text.iter().zip(word).all(|(&a, &b)| fold(a) == fold(b))
}

#[inline(never)]
fn contains(text: &[u8], word: &[u8]) -> bool {
    word.is_empty() || text.windows(word.len()).any(|part| is_same(part, word))
}
