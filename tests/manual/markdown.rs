//! The Markdown page, as a real parser reads it.

use crate::fixtures::*;
use flagstone::manual::Manual;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// The text of each block. Any markup but the page's own fails.
fn blocks(manual: Manual<'_>) -> Vec<String> {
    let (page, mut blocks) = (manual.markdown().to_string(), vec![String::new()]);
    for event in Parser::new_ext(&page, Options::all()) {
        let block = blocks.last_mut().unwrap();
        match event {
            Event::Start(Tag::Heading { level, .. }) => *block = format!("{level} "),
            Event::Text(text) => block.push_str(&text),
            Event::Code(name) if block == "h3 " => block.push_str(&name),
            Event::HardBreak => block.push('\n'),
            Event::Start(Tag::Paragraph | Tag::List(None) | Tag::Item) => {}
            Event::End(TagEnd::List(_)) => {}
            Event::End(_) => blocks.push(String::new()),
            other => panic!("{other:?} in:\n{page}"),
        }
    }
    blocks
}

#[test]
fn groups_and_flags_are_headings_over_their_facts() {
    let expected = [
        "h2 Gc",
        "The collector.",
        "h3 --gc.growth",
        "How fast the heap grows.",
        "Type: f32, default: 1.1",
        "Range: 1.0 to 4.0",
    ];
    assert_eq!(blocks(Manual::of::<Vm>().search("growth"))[1..7], expected);
}

#[test]
fn every_rule_is_listed() {
    let blocks = blocks(Manual::of::<Hub>());
    assert_eq!(blocks.iter().filter(|block| block.starts_with("Rule: --all weakly")).count(), 100);
}

#[test]
fn text_stays_text() {
    let blocks = blocks(Manual::of::<Awkward>());
    let advice = format!("Deprecated: {AWKWARD}");
    let code = " 'br\n     indented\n ===";
    for text in [AWKWARD, CONTROLS, &advice, "# Not a heading", "1. not a list\n- nor this", code] {
        assert!(blocks.iter().any(|block| block == text), "{text} in {blocks:#?}");
    }
}

#[test]
fn random_punctuation_stays_text() {
    let mut random = fastrand::Rng::with_seed(3);
    let alphabet: Vec<_> =
        ('!'..='~').filter(|c| !c.is_alphanumeric()).chain("a1 ".chars()).collect();
    for _ in 0..3000 {
        let few: Vec<_> = (0..3).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let mut line =
            || (0..random.usize(1..8)).map(|_| few[random.usize(..3)]).collect::<String>();
        let text = format!("{}\n{}", line().trim(), line().trim_end());
        let first = blocks(Manual::of::<Vm>().search("zebra").about(&text)).remove(0);
        assert!(first == text.trim() || text.trim().is_empty(), "{text:?} became {first:?}");
    }
}
