//! How text is re-flowed and wrapped.

use crate::fixtures::*;
use flagstone::manual::Manual;

flagstone::registry!(Empty: ());

fn wrap(text: &str, width: usize) -> String {
    let help = Manual::of::<Empty>().about(text).width(width).to_string();
    help.strip_suffix("\n\nThere are no flags.\n").unwrap().into()
}

#[test]
fn random_text_keeps_its_words_and_fills_its_lines() {
    const LETTERS: [char; 3] = ['a', 'é', '-'];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..500 {
        let words: Vec<String> = (0..random.usize(1..150))
            .map(|_| (0..random.usize(1..26)).map(|_| LETTERS[random.usize(..3)]).collect())
            .collect();
        let width = random.usize(20..=160);
        let wrapped = wrap(&words.join(" "), width);
        assert!(wrapped.split_whitespace().eq(&words), "{width}\n{wrapped}");

        let columns = |text: &str| text.chars().count();
        let lines: Vec<_> = wrapped.lines().collect();
        for (index, line) in lines.iter().enumerate() {
            assert!(columns(line) <= width || !line.contains(' '), "{width}\n{wrapped}");
            assert_eq!(*line, line.trim());
            let next = lines.get(index + 1).and_then(|next| next.split(' ').next());
            assert!(next.is_none_or(|word| columns(line) + 1 + columns(word) > width), "{wrapped}");
        }
    }
}

#[test]
fn help_fits_every_width() {
    for width in 45..120 {
        let help = Manual::of::<Vm>().width(width).to_string();
        assert_eq!(help.lines().find(|line| line.len() > width || line.ends_with(' ')), None);
    }
}

#[test]
fn wrapped_lines_hang_under_their_first() {
    let help = Manual::of::<Vm>().search("hotness").width(36).to_string();
    assert_has(&help, "      Calls before a function is\n      optimised.\n\n      Loops count");
    assert_has(&help, "      Rule: --quick presets\n        --tier-up-calls=50\n");
}

#[test]
fn a_long_word_stays_whole() {
    let word = "x".repeat(1000);
    assert_eq!(wrap(&format!("a {word} b"), 20), format!("a\n{word}\nb"));
}

#[test]
fn wide_characters_count_twice_and_break_anywhere() {
    assert_eq!(wrap(&"旗".repeat(15), 20), format!("{}\n{}", "旗".repeat(10), "旗".repeat(5)));
}

#[test]
fn a_combining_mark_takes_no_column() {
    let full = format!("{0} {0}", "e\u{301}".repeat(10));
    assert_eq!(wrap(&full, 21), full);
    assert_eq!(wrap(&full, 20), full.replace(' ', "\n"));
}

#[test]
fn lists_and_code_keep_their_lines() {
    let lines = ["# Not a heading", "1. not a list", "- nor this", "'br", "indented", "==="];
    assert_eq!(entry::<Awkward>("--blocks")[1..7], lines);
    assert_has(Manual::of::<Awkward>(), "       'br\n           indented\n");
}
