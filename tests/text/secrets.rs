//! A secret stays out of the errors for the words around it, however they were mistyped.

use crate::support::*;
use flagstone::{Error, Parser, Registry};

#[track_caller]
fn assert_hidden(errors: &[Error]) {
    let shown = format!("{errors:?}");
    assert!(!errors.is_empty() && !shown.contains("31337"), "{shown}");
}

#[test]
fn in_a_string_or_a_file() {
    for text in [
        "--pin=31337",
        "--pin=3133700000",
        "--pin x31337",
        "--no-password=31337",
        "--password=a -31337 31337",
        "--password=a -b 31337",
        "--password --31337",
        "--password31337",
        "--pasword31337",
        "--threads=4,--password=31337",
        "--cores=1,--pin=1,31337x",
        "--password=a\n31337",
        "--zzz 31337",
        "--password='31337",
        "--pasword=31337",
        "--pasword 31337",
        "--password:31337",
        "--password: 31337",
        "\u{2014}password 31337",
        "\u{2014}password=31337",
    ] {
        assert_hidden(&carry_on::<Vm>(|mut parser| parser.string(text)).0);
        assert_hidden(&carry_on::<Vm>(|mut parser| parser.file_text("vm.flags", text)).0);
    }
}

#[test]
fn where_only_a_file_goes_wrong() {
    for text in [
        "password = \u{201c}a 31337\u{201d}",
        "password= 31337=",
        "password = --31337",
        "password =\n31337",
        "password = a\ntrace\n31337==",
        "password = \"-----BEGIN\nthreads 31337\n-----END\"",
    ] {
        assert_hidden(&carry_on::<Vm>(|mut parser| parser.file_text("vm.flags", text)).0);
    }
}

#[test]
fn in_one_argument() {
    let words: [&[u8]; 8] = [
        b"password=31337",
        b"--password 31337",
        b"--pw 31337",
        b"--pasword 31337",
        b"--password=31337\xff",
        b"--threads=4 --password=31337",
        b"--trace --password 31337",
        b"--threads=4 --pasword 31337",
    ];
    for word in words {
        assert_hidden(&carry_on::<Vm>(|mut parser| parser.args([word])).0);
    }
}

#[test]
fn in_other_dialects() {
    for word in ["-XX:Pin=31337", "-XX:+Password=31337", "-XX:Password 31337", "-Dkey=31337"] {
        assert_hidden(&[read::<Jvm>(|mut parser| parser.args([word])).unwrap_err()]);
    }
    assert_hidden(&carry_on::<Kernel>(|mut parser| parser.string("password 31337")).0);
}

#[test]
fn in_variables() {
    let pairs =
        [("VM_PIN", "31337"), ("VM_PASWORD", "31337"), ("VM_PIN31337", "x"), ("VM_PIN_FILE", "a")];
    let (errors, settings) = carry_on::<Vm>(|mut parser| parser.variable_pairs("VM_", pairs));
    assert_hidden(&errors);
    assert_eq!(
        warnings(&settings),
        [
            "variable VM_PASWORD names no flag; did you mean VM_PASSWORD?",
            "variable VM_PIN... names no flag",
            "variable VM_PIN_FILE names no flag"
        ]
    );
}

#[test]
fn a_hidden_word_still_has_its_place_and_its_near_names() {
    assert_eq!(
        args(&["--password=a", "--thraeds=4"]).unwrap_err().message(),
        "unknown flag (argument 2), not shown since it may be part of a secret; did you mean --threads?"
    );
}

#[test]
fn words_are_shown_again_after_the_next_flag() {
    let error = args(&["--password=a", "--trace", "--thraeds=4"]).unwrap_err();
    assert!(error.message().contains("`--thraeds`"), "{error}");
}

#[test]
fn in_the_value_of_another_flag() {
    let settings = args(&["--on-error=vm --password 31337", "--filter", "PASSWORD=31337"]).unwrap();
    assert_eq!(
        changes(&settings),
        "filter=[PASSWORD=<redacted>]; on-error=vm --password <redacted>"
    );
    gives(args(&["--title=a new password is due"]), "title=a new password is due");
}

/// A source that gives a secret flag the value 31337, with some of the slips that people make.
fn mangled(random: &mut fastrand::Rng, prefix: &str, names: [&str; 4]) -> String {
    let mut pick = |choices: &[&str]| random.choice(choices).unwrap().to_string();
    let [password, pin, threads, title] = names;
    let misspelt = password.replace("ss", "s");
    let shouted = password.to_uppercase();
    let name = pick(&[password, password, pin, &misspelt, &shouted]);
    let before = [
        String::new(),
        format!("{prefix}{threads}=4"),
        format!("{prefix}{title}=a"),
        format!("{prefix}zzz"),
    ];
    let before = pick(&before.each_ref().map(String::as_str));
    let gap =
        if before.is_empty() { String::new() } else { pick(&[" ", " ", "\n", "\u{a0}", "\0"]) };
    let dash = pick(&[prefix, prefix, "", "\u{2014}"]);
    // Only the right name, with `=` or a blank, shows a secret within a value that is accepted.
    let is_plain = before.contains(title);
    let (dash, name) = if is_plain { (prefix, password) } else { (&*dash, &*name) };
    let equals = if is_plain {
        "=".into()
    } else {
        pick(&["=", "=", " ", " = ", "= ", ":", ": ", "", "=\n", "\0", "=\0"])
    };
    let quote = pick(&["", "", "", "\"", "'", "\u{201c}"]);
    let start = pick(&[
        "", "", "a ", "a\0", "a\n", "-", "--", "#", "a -", "a\0-b\0", "a'", "{\"", "=", "a\n\n",
    ]);
    let end = pick(&["", "", "=", "==", " b", "\"", "'", "\u{201d}", "\n"]);
    format!("{before}{gap}{dash}{name}{equals}{quote}{start}31337{end}")
}

/// Reads mangled text as each kind of source, and looks for the secret in all that can be shown.
fn plant_secrets<R: Registry>(prefix: &str, names: [&str; 4], first: &str) {
    let mut random = fastrand::Rng::with_seed(prefix.len() as u64);
    for _ in 0..3000 {
        // A NUL stands where an argument ends.
        let marked = mangled(&mut random, prefix, names);
        let text = marked.replace('\0', " ");
        let bare = text.replace("-XX:", "");
        let sources: [&dyn Fn(Parser<'_>) -> _; 6] = [
            &|mut parser| parser.args(marked.split('\0')),
            &|mut parser| parser.args(text.split(' ')),
            &|mut parser| parser.variable_text("OPTIONS", &text),
            &|mut parser| parser.file_text("vm.flags", &bare),
            &|mut parser| parser.variable_pairs("VM_", [("VM_THREADS", &text), ("VM_PIN", &text)]),
            &|mut parser| parser.option(&text, None),
        ];
        for source in sources {
            let (errors, mut settings) = carry_on::<R>(source);
            settings.parse_str(first).unwrap();
            let mut shown = format!("{errors:?} {settings:?}");
            match settings.resolve() {
                Ok(resolved) => {
                    let (view, warnings) = (resolved.view(), warnings(&settings));
                    shown += &format!("{resolved:?} {warnings:?} {}", view.listing());
                }
                Err(error) => shown += error.message(),
            }
            assert!(!shown.contains("31337"), "{marked:?}: {shown}");
        }
    }
}

#[test]
fn in_any_mangled_input() {
    let (dashed, camel) =
        (["password", "pin", "threads", "title"], ["Password", "Pin", "Threads", "Title"]);
    plant_secrets::<Vm>("--", dashed, "");
    plant_secrets::<Kernel>("", dashed, "");
    plant_secrets::<Jvm>("-XX:", camel, "");
    plant_secrets::<Jvm>("-XX:", camel, "-XX:+IgnoreUnrecognizedVMOptions");
}
