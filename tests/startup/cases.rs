//! What each program must print, and how it must end.

use std::ffi::OsStr;
use std::os::unix::{ffi::OsStrExt, process::ExitStatusExt};
use std::process::Command;

const DEFAULTS: &str = "tls=false threads=1 title=untitled peers=0\n";

pub fn run() {
    macro_rules! run {
        ($($(#[$condition:meta])? $case:ident),* $(,)?) => {$(
            $(#[$condition])?
            {
                $case();
                println!("test {} ... ok", stringify!($case));
            }
        )*};
    }
    run![
        a_plain_start_up_makes_no_heap_call,
        every_error_is_printed_and_the_status_is_2,
        a_flood_of_errors_is_counted,
        positional_words_are_refused_unless_asked_for,
        positional_words_come_back_intact,
        help_wins_over_errors_but_not_over_the_end_of_options,
        the_processing_mode_can_abort,
        variables_and_files_are_read_only_when_asked_for,
        warnings_go_to_standard_error,
        a_plain_start_up_gives_every_warning_that_it_can_have,
        long_values_are_installed_whole,
        a_failed_start_up_leaves_nothing_behind,
        help_wins_over_defaults_that_fail,
        foreign_options_come_back_from_variables_too,
        a_reload_finds_its_files_after_a_change_of_directory,
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        a_reload_has_the_arguments_from_before_they_were_overwritten,
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        a_constructor_sees_the_real_arguments,
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        errors_make_no_call_to_malloc,
    ];
}

fn program(name: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(crate::PROGRAM, name);
    command
}

/// Standard output and standard error, once the status has been checked.
#[track_caller]
fn ends(command: &mut Command, status: i32) -> (String, String) {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{out}{err}");
    (out, err)
}

#[track_caller]
fn prints(command: &mut Command, expected: &str) {
    assert_eq!(ends(command, 0), (expected.into(), String::new()));
}

#[track_caller]
fn complains(command: &mut Command) -> String {
    let (out, err) = ends(command, 2);
    assert_eq!(out, "");
    err
}

fn a_plain_start_up_makes_no_heap_call() {
    prints(
        program("counting").args([
            "--tls",
            "--threads",
            "8",
            "--title=a",
            "--peers=b",
            "--peers=c",
        ]),
        "heap calls: 0\ntls=true threads=8 title=a peers=2\n",
    );
}

fn every_error_is_printed_and_the_status_is_2() {
    assert_eq!(
        complains(program("plain").args(["--threads=0", "--tls", "--titel=a"])),
        "error: --threads=0 (argument 1) is out of range: expected 1 to 64\n\
         error: unknown flag `--titel` (argument 3); did you mean --title?\n"
    );
}

fn a_flood_of_errors_is_counted() {
    let errors = complains(program("plain").args(["--nope"; 100]));
    assert_eq!((errors.lines().count(), errors.lines().last()), (21, Some("error: and 80 more")));
}

fn positional_words_are_refused_unless_asked_for() {
    assert!(complains(program("plain").arg("main.js")).contains("unexpected `main.js`"));
    assert!(complains(program("plain").args(["--tls", "false"])).contains("--tls=false"));
}

fn positional_words_come_back_intact() {
    let words = [&b"--no-tls"[..], b"caf\xe9", b"--tls", b"", b"\xff"].map(OsStr::from_bytes);
    prints(program("runner").args(words), &format!("{DEFAULTS}caf\\xe9\n--tls\n\n\\xff\n"));
}

fn help_wins_over_errors_but_not_over_the_end_of_options() {
    let (out, err) = ends(program("runner").args(["--nope", "--help"]), 0);
    assert!(out.starts_with("Usage: run FILE") && out.contains("Encrypt") && err.is_empty());
    prints(program("runner").args(["--", "--help"]), &format!("{DEFAULTS}--help\n"));
}

fn the_processing_mode_can_abort() {
    let contradiction = ["--tls", "--no-tls", "--flag-processing-mode"];
    assert!(complains(program("plain").args(contradiction).arg("exit-on-error")).contains("--tls"));

    // A core file, if the system writes one, goes with the folder.
    let folder = tempfile::tempdir().unwrap();
    let mut aborting = program("plain");
    aborting.args(contradiction).arg("abort-on-error").current_dir(&folder);
    assert_eq!(aborting.output().unwrap().status.signal(), Some(6));
}

fn variables_and_files_are_read_only_when_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("app.flags"), "threads=2\ntitle=file\npeers=a").unwrap();
    let variables = [("APP_THREADS", "3"), ("APP_OPTIONS", "--tls --flagfile=app.flags")];
    prints(program("plain").envs(variables).current_dir(&folder), DEFAULTS);
    prints(
        program("configured").envs(variables).arg("--peers=b").current_dir(&folder),
        "tls=true threads=3 title=file peers=1\n",
    );
}

fn warnings_go_to_standard_error() {
    let (out, err) = ends(program("configured").env("APP_TITEL", "a").arg("--cpus=1"), 0);
    assert_eq!(out, DEFAULTS);
    assert_eq!(
        err,
        "warning: variable APP_TITEL names no flag; did you mean APP_TITLE?\n\
         warning: --cpus (argument 1) is deprecated; use --threads\n"
    );
}

fn a_plain_start_up_gives_every_warning_that_it_can_have() {
    let lenient = ["--flag-processing-mode=ignore-contradictions", "--fixed"];
    for (name, words, warning) in [
        ("renamed", &["--jobs=2"][..], "--jobs (argument 1) is deprecated; use --workers"),
        ("ageing", &["--legacy"], "--legacy (argument 1) is deprecated"),
        (
            "lenient",
            &lenient,
            "--fixed is the constant false, so it cannot be changed (argument 2)",
        ),
    ] {
        assert_eq!(ends(program(name).args(words), 0).1, format!("warning: {warning}\n"));
    }
}

fn long_values_are_installed_whole() {
    let title = "t".repeat(100_000);
    prints(
        program("plain").args(["--title", &title]).args(vec!["--peers=p"; 10_000]),
        &format!("tls=false threads=1 title={title} peers=10000\n"),
    );
}

fn a_failed_start_up_leaves_nothing_behind() {
    let words = ["--threads=8", "--tls", "--no-tls", "--flag-processing-mode=exit-on-error"];
    let (out, _) = ends(program("retrying").args(words), 0);
    assert!(out.ends_with("\nthreads=1\ntls=false threads=1 title=again peers=0\n"), "{out}");
}

fn foreign_options_come_back_from_variables_too() {
    prints(
        program("wrapper").env("APP_OPTIONS", "--heap='1 g' --tls").args(["--fast", "main.js"]),
        "tls=true threads=1 title=untitled peers=0\n[\"--heap=1 g\", \"--fast\", \"main.js\"]\n",
    );
}

fn help_wins_over_defaults_that_fail() {
    assert!(ends(program("misconfigured").arg("--help"), 0).0.contains("Encrypt"));
    let errors = complains(program("misconfigured").arg("--nope"));
    assert!(errors.contains("app.conf, line 1") && errors.contains("--nope"), "{errors}");
}

fn a_reload_finds_its_files_after_a_change_of_directory() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("app.flags", "flagfile=more/threads.flags\n"),
        ("more/threads.flags", "threads=2\n"),
        ("title.flags", "title=here\n"),
        ("own.flags", "peers=a\n"),
        // These have the same names, in the directory that the program moves to.
        ("more/app.flags", "tls\n"),
        ("more/title.flags", "title=there\n"),
    ];
    std::fs::create_dir(folder.path().join("more")).unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    prints(
        program("moving").arg("--flagfile=title.flags").current_dir(&folder),
        "tls=false threads=3 title=here peers=1\n",
    );
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_reload_has_the_arguments_from_before_they_were_overwritten() {
    prints(
        program("retitling").args(["--threads=8", "--title", "", "--tls"]),
        "tls=true threads=8 title= peers=0\n",
    );
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_constructor_sees_the_real_arguments() {
    prints(program("early").arg("--threads=8"), "tls=false threads=8 title=untitled peers=0\n");
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn errors_make_no_call_to_malloc() {
    prints(&mut program("failing"), &format!("malloc calls: 0\n{DEFAULTS}"));
}
