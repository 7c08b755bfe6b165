//! The other ways to write a value that a declaration can allow, and octal modes.

use crate::support::*;
use flagstone::ErrorKind::{BadValue, OutOfRange};
use flagstone::{FileMode, List, Registry, Settings, Size};
use std::time::Duration;

flagstone::registry! {
    pub Db: ();
    /// A part of the memory.
    pub Cache: Size = Size::mib(1), percent_of("the memory", || Size::gib(1)), max(Size::mib(900));
    /// A part of a limit that is not set.
    pub Swap: Size = Size::mib(1), percent_of("the limit", || Size::bytes(u64::MAX));
    /// Bytes alone.
    pub Page: Size = Size::kib(4);
    /// Milliseconds.
    pub Timeout: Duration = Duration::from_secs(1), unit(Duration::from_millis(1));
    /// Seconds.
    pub Backoff: List<Duration> = &[], unit(Duration::from_secs(1)), separator(',');
    /// Zero turns it off.
    pub Idle: Option<Duration> = Some(Duration::from_secs(9)), none("0");
    /// No limit.
    pub Files: Option<u32> = Some(64), none("-1", "unlimited"), min(8), tags("admin", "restart");
    /// No file.
    pub Log: Option<&'static str> = Some("db.log"), none("-");
    /// Permissions.
    pub Umask: FileMode = 0o022, max(0o777);
}

fn db(text: &str) -> Outcome<Db> {
    string(text)
}

#[test]
fn a_percentage_is_of_the_total_that_the_program_gives() {
    gives(db("--cache=25%"), "cache=256MiB");
    gives(db("--cache='6.25 %'"), "cache=64MiB");
    gives(db("--cache=3m"), "cache=3MiB");
    refuses(db("--cache=90%"), OutOfRange, &["900MiB"]);
    refuses(db("--cache=-1%"), BadValue, &["a percentage of the memory"]);
    refuses(db("--swap=50%"), BadValue, &["is not known"]);
    refuses(db("--page=50%"), BadValue, &["a size such as"]);
}

#[test]
fn a_bare_number_counts_the_unit_of_a_duration() {
    gives(db("--timeout=2500 --backoff=1,0.5,2m"), "timeout=2s500ms; backoff=[1s, 500ms, 2m]");
    gives(db("--timeout=3s"), "timeout=3s");
    refuses(db("--timeout=1m30"), BadValue, &["--timeout"]);
    refuses(db("--idle=5"), BadValue, &["a time with a unit", "`0` for none"]);
}

#[test]
fn none_has_the_spellings_that_are_declared() {
    for word in ["=-1", " -1", "=Unlimited", "=none"] {
        gives(db(&format!("--files{word}")), "files=none");
    }
    gives(db("--idle=0ms --log=-"), "idle=none; log=none");
    gives(db("--log=_"), "log=_");
    refuses(db("--files=-2"), OutOfRange, &["--files"]);
}

#[test]
fn none_is_exported_in_a_spelling_that_reads_back() {
    let resolved = db("--files=-1 --log=- --idle=0s").unwrap().resolve().unwrap();
    let words = resolved.export().to_arguments().unwrap();
    gives(read::<Db>(|mut parser| parser.args(&words)), "idle=none; files=none; log=none");
    let log = resolved.view().value(Db::info::<Log>());
    assert_eq!(log.text().unwrap().to_string(), "-");
}

#[test]
fn a_value_that_users_write_for_none_has_no_text() {
    let mut settings = Settings::<Db>::new();
    settings.set::<Idle>(Some(Duration::ZERO)).unwrap();
    settings.set::<Log>(Some("-")).unwrap();
    let resolved = settings.resolve().unwrap();
    let view = resolved.view();
    assert!(view.changed().all(|flag| view.value(flag).text().is_none()));
    assert_eq!(view.value(Db::info::<Files>()).text().unwrap().to_string(), "64");
}

#[test]
fn a_mode_is_octal_however_it_is_written() {
    for text in ["27", "027", "0o27", "0027"] {
        let resolved = db(&format!("--umask={text}")).unwrap().resolve().unwrap();
        assert_eq!(resolved.get::<Umask>().bits(), 0o27);
    }
    for text in ["29", "0x1f", "+27", "rw", ""] {
        refuses(db(&format!("--umask={text}")), BadValue, &["an octal mode"]);
    }
    refuses(db("--umask=1777"), OutOfRange, &["0777"]);
    refuses(db("--umask=77777777777777"), OutOfRange, &["--umask"]);
}

#[test]
fn a_flag_carries_the_tags_of_its_host() {
    assert_eq!(Db::info::<Files>().tags(), ["admin", "restart"]);
    assert!(Db::info::<Log>().tags().is_empty());
}

#[test]
fn help_gives_the_other_ways() {
    let help = flagstone::manual::Manual::of::<Db>().to_string();
    for part in ["of: the memory", "bare number: 1ms", "written: -1, unlimited", "default: 0022"] {
        assert!(help.contains(part), "{part} is not in {help}");
    }
}

#[test]
fn a_document_has_the_same_ways_but_must_quote_a_mode() {
    let load = |document: serde_json::Value| {
        let mut settings = Settings::<Db>::new();
        settings.load("db.json", &document).map(|()| settings)
    };
    let document = serde_json::json!({ "timeout": 250, "files": -1, "umask": "077" });
    gives(load(document), "timeout=250ms; files=none; umask=0077");
    refuses(load(serde_json::json!({ "umask": 0o27 })), BadValue, &["quote it"]);
}
