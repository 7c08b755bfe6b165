//! Unknown names that are not errors: they are ignored on request, or handed back.

use crate::support::*;
use flagstone::RestKind::{Positional, Unknown};
use flagstone::WarningKind;

flagstone::registry! {
    pub Tolerant: (Core);
    /// Leave out unknown names.
    pub Lax: bool = true, role(IgnoreUnknown);
}

#[test]
fn an_ignored_name_draws_a_warning() {
    let settings = string::<Tolerant>("--trcae").unwrap();
    let expected = "ignoring unknown flag `--trcae` (option string); did you mean --trace?";
    assert_eq!(warnings(&settings), [expected]);
    let resolved = settings.resolve().unwrap();
    let warning = resolved.warnings().next().unwrap();
    assert_eq!((warning.kind(), warning.flag()), (WarningKind::UnknownFlag, None));
}

#[test]
fn an_ignored_name_takes_its_value_with_it() {
    for line in [
        "mode nojit",
        "no-mode nojit",
        "mode = nojit",
        "mode = a nojit",
        "--mode 'a' ",
        "mode: nojit",
        "mode -5",
    ] {
        let settings = file::<Tolerant>(&format!("{line} --trace")).unwrap();
        assert_eq!((&*changes(&settings), warnings(&settings).len()), ("trace=true", 1), "{line}");

        let (errors, settings) = carry_on::<Vm>(|mut parser| parser.file_text("f", line));
        assert_eq!((errors.len(), &*changes(&settings)), (1, ""), "{line}");
    }
    gives(string::<Tolerant>("--mode fast --trace"), "trace=true");
}

#[test]
fn another_programs_options_come_back_from_variables_and_files() {
    let expected = [(Unknown, "--theirs"), (Positional, "a b"), (Unknown, "-x=1")];
    let expected = (expected.map(|(kind, word)| (kind, word.into())).into(), "trace=true".into());
    let text = "--theirs 'a b' --trace -x=1";
    assert_eq!(with_rest::<Vm>(|parser| parser.keep_unknown().variable_text("V", text)), expected);
    assert_eq!(with_rest::<Vm>(|parser| parser.keep_unknown().file_text("f", text)), expected);

    let folder = Folder::new();
    let options = folder.write("a.options", "-Xmx1g\n-XX:+Trace");
    let word = format!("-XX:VMOptionsFile={}", options.display());
    let kept = with_rest::<Jvm>(|parser| parser.keep_unknown().flag_files().args([word]));
    assert_eq!(kept, (vec![(Unknown, "-Xmx1g".into())], "trace=true".into()));
}
