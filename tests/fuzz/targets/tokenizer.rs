//! The tokenizer against a model that goes by characters. After `--` every word comes back.

#![no_main]

use flagstone::{Rest, Settings};
use flagstone_fuzz::flags::Vm;

/// The words of `text`, unless a quote is left open.
fn model(text: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in text.chars() {
        // The Ogham space mark is drawn as a line.
        let is_blank =
            (character.is_whitespace() && character != '\u{1680}') || character == '\u{feff}';
        match (character, quote) {
            (_, None) if is_blank => words.extend(word.take()),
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

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, mut words) = (format!("-- {text}"), Vec::new());
    let mut keep = |rest: Rest<'_>| words.push(str::from_utf8(rest.bytes()).unwrap().to_owned());
    let result = Settings::<Vm>::new().parser().on_rest(&mut keep).string(&text);
    assert_eq!(result.ok().map(|()| words), model(&text));
});
