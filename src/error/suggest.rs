//! Names that are near one that nobody declared. No heap is used, and a long name costs nothing.

use crate::base::escape::Escaped;
use crate::meta::{Attributes, FlagIndex};
use crate::table::{Dialect, Named, Table};
use arrayvec::ArrayVec;
use core::fmt::{self, Write};

/// Longer names get no suggestions, and are not suggested.
const MAX_LETTERS: usize = 96;

/// Scores from here up are for a name that contains the other; those below count edits.
const CONTAINED: usize = 16;

/// The [`letters`] of a name, and a bit for each that occurs.
#[derive(Default)]
struct Letters<'a> {
    text: &'a [u8],
    set: u64,
}

/// What is left of a name without its case and its punctuation.
pub(crate) fn letters(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase)
}

#[inline(never)]
fn collect<'a>(name: &[u8], room: &'a mut [u8; MAX_LETTERS]) -> Option<Letters<'a>> {
    let (mut len, mut set) = (0, 0);
    for letter in letters(name) {
        *room.get_mut(len)? = letter;
        len += 1;
        set |= 1 << (letter % 64);
    }
    Some(Letters { text: room.get(..len)?, set })
}

/// Insertions, deletions, replacements and swaps of neighbours, if there are at most `most`.
fn edits(left: &[u8], right: &[u8], most: usize) -> Option<usize> {
    if left.len().abs_diff(right.len()) > most || right.len() > MAX_LETTERS {
        return None;
    }
    let mut rows = [[0_u8; MAX_LETTERS + 1]; 3];
    for i in 0..=left.len() {
        let (row, above, two_above) = (i % 3, (i + 2) % 3, (i + 1) % 3);
        let mut least = u8::MAX;
        for j in 0..=right.len() {
            let mut cost = (i + j) as u8;
            if i > 0 && j > 0 {
                cost = rows[above][j - 1] + u8::from(left[i - 1] != right[j - 1]);
                cost = cost.min(rows[above][j] + 1).min(rows[row][j - 1] + 1);
                if i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1] {
                    cost = cost.min(rows[two_above][j - 2] + 1);
                }
            }
            (rows[row][j], least) = (cost, least.min(cost));
        }
        if usize::from(least) > most {
            return None;
        }
    }
    Some(rows[left.len() % 3][right.len()].into()).filter(|&edits| edits <= most)
}

#[inline(never)]
fn score(typed: &Letters<'_>, name: &Letters<'_>) -> Option<usize> {
    // Each letter that only one of them has takes an edit, which rules out most names at once.
    let strays =
        [typed.set & !name.set, name.set & !typed.set].map(|set| set.count_ones() as usize);
    let (typed, name) = (typed.text, name.text);
    let most = ((typed.len() + 2) / 4).min(4);
    let (short, long) = if typed.len() < name.len() { (typed, name) } else { (name, typed) };
    let is_telling = short.len() >= 4.max(typed.len() / 2);
    let may_be_near = strays.iter().all(|&count| count <= most);
    may_be_near.then(|| edits(typed, name, most)).flatten().or_else(|| {
        let is_contained = is_telling
            && strays.contains(&0)
            && long.windows(short.len()).any(|part| part[0] == short[0] && part == short);
        is_contained.then_some(CONTAINED + long.len() - short.len())
    })
}

/// Up to three flags, the nearest first.
pub(super) type Nearest = ArrayVec<FlagIndex, 3>;

/// A constant is offered only for want of anything as near.
pub(super) fn nearest(table: &Table, typed: &[u8]) -> Nearest {
    let mut best = [(usize::MAX, FlagIndex(0)); 3];
    let [typed_room, positive_room, room] = &mut [[0; MAX_LETTERS]; 3];
    let typed = collect(typed, typed_room).unwrap_or_default();
    let positive = typed.text.strip_prefix(b"no").and_then(|name| collect(name, positive_room));
    let offered = table.parts.names().filter_map(|key| {
        let Named { flag, is_retired, .. } = table.parts.named(key);
        let is_offered = !is_retired && !table.row(flag).has(Attributes::HIDDEN);
        is_offered.then(|| (flag, table.parts.name(key, Dialect::Gnu.spelling())))
    });
    for (flag, name) in offered.take_while(|_| !typed.text.is_empty()) {
        let Some(name) = collect(name, room) else { continue };
        let negated = positive.as_ref().and_then(|positive| score(positive, &name));
        let Some(score) = score(&typed, &name).into_iter().chain(negated).min() else { continue };
        let mut candidate =
            (2 * score + usize::from(table.row(flag).has(Attributes::CONSTANT)), flag);
        // An insertion sort that keeps each flag once.
        for held in &mut best {
            let is_same = held.0 != usize::MAX && held.1 == flag;
            if candidate < *held {
                core::mem::swap(held, &mut candidate);
            }
            if is_same {
                break;
            }
        }
    }
    let is_wanted = |score: usize| {
        score != usize::MAX
            && (score == best[0].0
                || (score.is_multiple_of(2)
                    && (score < 2 * CONTAINED || best[0].0 >= 2 * CONTAINED)))
    };
    let mut nearest = Nearest::new();
    for &(_, flag) in best.iter().filter(|&&(score, _)| is_wanted(score)) {
        _ = nearest.try_push(flag);
    }
    nearest
}

/// Ends the warning for `variable`, whose `name` after its prefix is not a flag's.
pub(crate) fn suggest_variable(
    f: &mut fmt::Formatter<'_>,
    table: &'static Table,
    variable: &[u8],
    name: &[u8],
) -> fmt::Result {
    let Some(flag) = nearest(table, name).first().map(|&flag| table.flag(flag)) else {
        return Ok(());
    };
    write!(f, "; did you mean {}", Escaped(variable.strip_suffix(name).unwrap_or_default()))?;
    for character in flag.name().chars() {
        f.write_char(if matches!(character, '-' | '.') {
            '_'
        } else {
            character.to_ascii_uppercase()
        })?;
    }
    f.write_char('?')
}
