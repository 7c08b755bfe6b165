//! Regular expressions for the text that the value parsers take, for the schema. They use only
//! what every validator has: no flags, and nothing that looks ahead or behind.

use std::string::{String, ToString};
use std::{format, vec::Vec};

const RADIXES: [(u32, &str); 4] = [(10, ""), (16, "0[xX]"), (8, "0[oO]"), (2, "0[bB]")];

const BLANKS: &str = r"[ \t\n\f\r]*";

pub(super) const FLOAT: &str = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?";

pub(super) const FILE_MODE: &str = "(?:0o)?0*[0-7]{1,4}";

/// An end of a range of integers, which no one type holds: whether it is below zero, and how far.
pub(super) type End = (bool, u128);

pub(super) fn any_of(alternatives: impl IntoIterator<Item = String>) -> String {
    match Vec::from_iter(alternatives).as_slice() {
        [only] => only.clone(),
        several => format!("(?:{})", several.join("|")),
    }
}

/// `name`, with `-` and `_` alike.
pub(super) fn name(name: &str) -> String {
    let mut pattern = String::with_capacity(2 * name.len());
    name.chars().for_each(|character| add_literal(character, &mut pattern));
    pattern
}

/// Any of `words` in any ASCII case, with `-` and `_` alike.
pub(super) fn words<W: AsRef<str>>(words: impl IntoIterator<Item = W>) -> String {
    let add = |mut pattern: String, c: char| {
        match c.is_ascii_alphabetic() {
            true => pattern.extend(['[', c.to_ascii_lowercase(), c.to_ascii_uppercase(), ']']),
            false => add_literal(c, &mut pattern),
        }
        pattern
    };
    any_of(words.into_iter().map(|word| word.as_ref().chars().fold(String::new(), add)))
}

fn add_literal(character: char, pattern: &mut String) {
    match character {
        '-' | '_' => pattern.push_str("[-_]"),
        _ => pattern.extend(escaped(character)),
    }
}

fn escaped(character: char) -> impl Iterator<Item = char> {
    let is_special = !character.is_ascii_alphanumeric() && r"\^$.|?*+()[]{}".contains(character);
    is_special.then_some('\\').into_iter().chain([character])
}

pub(super) fn switch() -> String {
    words(["true", "false", "yes", "no", "y", "n", "on", "off", "1", "0"])
}

/// The items of a list in one string, each of which may be left out.
pub(super) fn list(item: &str, separator: Option<u8>) -> String {
    match separator.map(|separator| String::from_iter(escaped(separator.into()))) {
        Some(separator) => {
            let item = format!("{BLANKS}(?:{item}{BLANKS})?");
            format!("{item}(?:{separator}{item})*")
        }
        None => format!("(?:{item})?"),
    }
}

/// Any size. A fraction needs a unit, which the flag supplies if it `has_unit`.
pub(super) fn size(has_unit: bool, has_total: bool) -> String {
    let percent = if has_total { "|%" } else { "" };
    let unit = format!("{BLANKS}(?:[kKmMgGtTpPeE][iI]?[bB]?{percent})");
    let (whole, optional) = (any_digits(), if has_unit { "?" } else { "" });
    format!(r"\+?(?:{whole}(?:{BLANKS}[bB]|{unit})?|{}(?:{unit}){optional})", fraction())
}

pub(super) fn duration(has_unit: bool) -> String {
    let units = "h hr hrs hour hours m min mins minute minutes s sec secs second seconds ms msec \
        us usec \u{b5}s \u{3bc}s ns nsec";
    let [decimal, hex, octal, binary] = RADIXES.map(any_in_radix);
    // Straight after hexadecimal digits, the `d` of days would be one more.
    let days = any_of([decimal, hex + " ", octal, binary, fraction()]);
    let part = any_of([
        format!("{days}{BLANKS}{}", words(["d", "day", "days"])),
        format!("{}{BLANKS}{}", any_of([any_digits(), fraction()]), words(units.split(' '))),
    ]);
    let bare = if has_unit { format!("|{}|{}", any_digits(), fraction()) } else { String::new() };
    format!(r"(?:-0|\+?(?:0{bare}|{part}(?:{BLANKS}{part})*))")
}

fn any_digits() -> String {
    any_of(RADIXES.map(any_in_radix))
}

fn any_in_radix((radix, prefix): (u32, &str)) -> String {
    format!("{prefix}{0}(?:_?{0})*", digit(0, radix - 1))
}

fn fraction() -> String {
    r"(?:[0-9](?:_?[0-9])*)?\.[0-9]+".into()
}

/// The integers from `min` to `max`, in any radix.
pub(super) fn integer(min: End, max: End) -> String {
    let signed = |sign, low, high| {
        let in_radix = |(radix, prefix)| format!("{prefix}(?:0_?)*{}", magnitude(low, high, radix));
        format!("{sign}{}", any_of(RADIXES.map(in_radix)))
    };
    let positive = (!max.0).then(|| signed(r"\+?", if min.0 { 0 } else { min.1 }, max.1));
    // Zero may be written with either sign.
    let negative = (min.0 || min.1 == 0).then(|| signed("-", if max.0 { max.1 } else { 0 }, min.1));
    any_of(positive.into_iter().chain(negative))
}

/// The numbers from `low` to `high`, without leading zeros.
fn magnitude(low: u128, high: u128, radix: u32) -> String {
    let (low, high) = (digits(low, radix), digits(high, radix));
    if low.len() == high.len() {
        return between(&low, &high, radix);
    }
    let shortest = between(&low, &std::vec![radix - 1; low.len()], radix);
    let middle = (high.len() - low.len() > 1).then(|| {
        let (first, other) = (digit(1, radix - 1), digit(0, radix - 1));
        format!("{first}(?:_?{other}){{{},{}}}", low.len(), high.len() - 2)
    });
    let round: Vec<_> = (0..high.len()).map(|place| u32::from(place == 0)).collect();
    any_of([shortest].into_iter().chain(middle).chain([between(&round, &high, radix)]))
}

/// The rows of digits from `low` to `high`, which are equally long.
fn between(low: &[u32], high: &[u32], radix: u32) -> String {
    let (mut first, mut last, low, high) = (low[0], high[0], &low[1..], &high[1..]);
    if low.is_empty() {
        return digit(first, last);
    }
    let after = |head, low: &[u32], high: &[u32]| {
        format!("{}_?{}", digit(head, head), between(low, high, radix))
    };
    if first == last {
        return after(first, low, high);
    }
    // A first digit that not every tail may follow needs an alternative of its own.
    let (least, most) = (std::vec![0; low.len()], std::vec![radix - 1; low.len()]);
    let mut alternatives = Vec::new();
    if low != least {
        alternatives.push(after(first, low, &most));
        first += 1;
    }
    if high != most {
        alternatives.push(after(last, &least, high));
        last -= 1;
    }
    if first <= last {
        let (head, other) = (digit(first, last), digit(0, radix - 1));
        alternatives.push(format!("{head}(?:_?{other}){{{}}}", low.len()));
    }
    any_of(alternatives)
}

fn digits(number: u128, radix: u32) -> Vec<u32> {
    let radix = u128::from(radix);
    let places = (0..=number.checked_ilog(radix).unwrap_or(0)).rev();
    places.map(|place| (number / radix.pow(place) % radix) as u32).collect()
}

/// One digit from `first` to `last`.
fn digit(first: u32, last: u32) -> String {
    let letters = |first: u32| format!("{first:x}-{last:x}{first:X}-{last:X}");
    match (first, last) {
        (_, ..10) if first == last => first.to_string(),
        (_, ..10) => format!("[{first}-{last}]"),
        (..10, _) => format!("[{first}-9{}]", letters(10)),
        _ => format!("[{}]", letters(first)),
    }
}
