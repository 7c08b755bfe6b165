//! Splitting, against models that go by characters. After `--` every word comes back.

#![no_main]

use flagstone::{Dialect, Rest, Settings};
use flagstone_fuzz::flags::Vm;

fn split(dialect: Dialect, text: &str) -> Option<Vec<String>> {
    let (text, mut words) = (format!("-- {text}"), Vec::new());
    let mut keep = |rest: Rest<'_>| words.push(str::from_utf8(rest.bytes()).unwrap().to_owned());
    let result = Settings::<Vm>::new().parser().dialect(dialect).on_rest(&mut keep).string(&text);
    result.ok().map(|()| words.split_off(1))
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
}

/// The Ogham space mark is drawn as a line.
fn is_blank(character: char) -> bool {
    (character.is_whitespace() && character != '\u{1680}') || character == '\u{feff}'
}

/// The JVM's words, unless a quote is left open.
fn hotspot(text: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in text.chars() {
        match (character, quote) {
            (_, None) if is_space(character) => words.extend(word.take()),
            (_, None) if is_blank(character) && word.is_none() => {}
            ('"' | '\'', None) => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            _ if quote == Some(character) => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

/// Linux's words, unless a quote is left open.
fn kernel(text: &str) -> Option<Vec<String>> {
    fn unwrapped(text: &str) -> &str {
        text.strip_prefix('"').map_or(text, |inner| inner.strip_suffix('"').unwrap_or(inner))
    }
    let mut is_open = false;
    let ends_word = |character| {
        is_open ^= character == '"';
        is_space(character) && !is_open
    };
    let words = text.split(ends_word).filter(|word| !word.is_empty()).map(unwrapped);
    let words = words.map(|word| match word.split_once('=') {
        Some((name, value)) => format!("{name}={}", unwrapped(value)),
        None => word.into(),
    });
    let words = words.collect();
    (!is_open).then_some(words)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert_eq!(split(Dialect::HotSpot, text), hotspot(text));

    // An export's single quotes start straight after `=`.
    if !text.contains("='") && !text.contains("=\"'") {
        assert_eq!(split(Dialect::Kernel, text), kernel(text));
    }

    let Some(words) = split(Dialect::Gnu, text) else { return };
    let is_kept = |character: &char| !is_blank(*character) && !matches!(character, '"' | '\'');
    assert!(words.concat().chars().filter(is_kept).eq(text.chars().filter(is_kept)));
    let plain: Vec<_> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
    let opens_quote = |word: &&str| {
        let value = word.split_once('=').filter(|_| word.starts_with('-')).map_or(*word, |it| it.1);
        value.starts_with(['"', '\''])
    };
    if !plain.iter().any(opens_quote) {
        assert_eq!(words, plain);
    }
});
