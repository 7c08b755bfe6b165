//! The kernel dialect.

use crate::support::*;
use flagstone::ErrorKind::{MissingValue, UnknownFlag};
use flagstone::RestKind::{Positional, Separator, Unknown};

#[test]
fn words_have_no_dashes() {
    let outcome = string::<Kernel>("trace nojit heap_size=2M title=\"a b\" stats");
    gives(outcome, "trace=true; jit=false; heap-size=2MiB; title=a b; stats=stderr");
}

#[test]
fn a_name_may_follow_its_own_group() {
    gives(string::<Kernel>("core.threads=4 core.nojit"), "jit=false; threads=4");
    refuses(string::<Kernel>("usb.threads=4"), UnknownFlag, &["`usb.threads`"]);
}

#[test]
fn a_value_is_never_the_next_word() {
    refuses(string::<Kernel>("threads 4"), MissingValue, &["threads"]);
}

#[test]
fn unknown_words_come_back_in_order() {
    let (rest, changes) =
        with_rest::<Kernel>(|mut parser| parser.string("ro TERM=vt100 trace -- nojit"));
    let expected =
        [(Unknown, "ro"), (Unknown, "TERM=vt100"), (Separator, "--"), (Positional, "nojit")];
    assert_eq!(rest, expected.map(|(kind, word)| (kind, word.into())));
    assert_eq!(changes, "trace=true");
}
