//! The sources of a start-up, and its other ways to run.

use crate::support::{Folder, vm};
use flagstone::{ErrorKind, Flag, Location, NoticeKind, Registry, Settings, WarningKind};
use std::process::ExitCode;

const NO_WORDS: [&str; 0] = [];

#[test]
fn a_folder_is_read_in_order_without_leftovers_and_again_at_a_reload() {
    vm!();
    let folder = Folder::new();
    folder.write("20-b.conf", "limit = 2\n");
    folder.write("10-a.conf", "limit = 1\ntracing = 1\n");
    for name in ["30.conf~", "#30.conf#", ".30.conf.swp", "30.conf.bak", "30.conf.dpkg-old"] {
        folder.write(name, "nonsense");
    }
    std::fs::create_dir(folder.path("inner")).unwrap();
    let later = Location::from(folder.path("inner/later")).optional();
    let startup = Vm::startup().file(Location::from(folder.0.path()).folder()).file(later);
    let startup = startup.arguments(NO_WORDS);
    startup.try_init().unwrap();
    assert_eq!((Limit::get(), Tracing::get()), (2, 1));

    std::fs::remove_file(folder.path("20-b.conf")).unwrap();
    folder.write("inner/later", "tracing = 3\n");
    startup.reload().unwrap();
    assert_eq!((Limit::get(), Tracing::get()), (1, 3));
}

#[test]
fn a_file_that_a_flag_names_is_read_in_its_place() {
    vm!();
    let folder = Folder::new();
    let (named, last) =
        (folder.write("named", "limit = 1\ntracing = 1"), folder.write("last", "limit = 2"));
    let startup = |path: &std::path::Path| {
        let startup = Vm::startup().file(Location::named_by::<Config>().optional()).file(&last);
        startup.arguments(["--config".as_ref(), path])
    };
    let resolved = startup(&named).resolve().unwrap();
    assert_eq!((resolved.get::<Limit>(), resolved.get::<Tracing>()), (2, 1));
    assert_eq!(startup(&folder.path("typo")).resolve().unwrap_err().kind(), ErrorKind::BadFile);

    folder.write("last", &format!("config = '{}'", named.display()));
    assert_eq!(startup(&named).arguments(NO_WORDS).resolve().unwrap().get::<Tracing>(), 1);
}

#[test]
fn a_check_gives_every_error_with_the_lines_of_a_document() {
    vm!();
    let folder = Folder::new();
    let toml = folder
        .write("a.toml", "limit = 0\n\nprot = 1\ncache = 500\npeers = [\n1]\n[more]\nx = 1\n");
    let json = folder.write("b.json", "{\n\"tracing\": \"x\",\n\"verbos\": true\n}");
    let startup = Vm::startup()
        .document(toml, |text| toml::from_str(text))
        .document(json, |text| serde_json::from_str(text))
        .file(folder.path("absent"))
        .arguments(["--port=x", "--dump", "--profile", "--inline"]);
    let errors: Vec<_> = startup.check().unwrap_err().iter().map(ToString::to_string).collect();
    let expected = [
        "a.toml, line 1) is out of range",
        "a.toml, line 3); did you mean port",
        "a.toml, line 6)",
        "a.toml, line 7)",
        "b.json, line 2)",
        "b.json, line 3)",
        "absent",
        "`x` for --port",
        "contradictory values for --inline",
        "--dump (argument 2) is diagnostic",
        "above the memory",
    ];
    for part in expected {
        assert_eq!(
            errors.iter().filter(|error| error.contains(part)).count(),
            1,
            "{part}: {errors:#?}"
        );
    }
    assert_eq!((errors.len(), Vm::current().get::<Limit>()), (expected.len(), 100));
}

#[test]
fn unknown_names_in_files_can_be_warnings() {
    vm!();
    let folder = Folder::new();
    let startup = Vm::startup()
        .file(folder.write("flags", "new-size = 4 GiB\nnew-switch\nlimit = 5\n"))
        .document(folder.write("toml", "tracing = 2\n[new]\nx = 1\n"), |text| toml::from_str(text))
        .warn_of_unknown_in_files()
        .arguments(NO_WORDS);
    let resolved = startup.resolve().unwrap();
    assert_eq!((resolved.get::<Limit>(), resolved.get::<Tracing>()), (5, 2));
    assert!(resolved.warnings().map(|warning| warning.kind()).eq([WarningKind::UnknownFlag; 3]));
    assert!(
        resolved
            .warnings()
            .next()
            .unwrap()
            .to_string()
            .starts_with("ignoring unknown flag `new-size`")
    );
    assert_eq!(
        startup.arguments(["--new-switch"]).resolve().unwrap_err().kind(),
        ErrorKind::UnknownFlag
    );
}

#[test]
fn a_program_takes_what_start_up_would_print() {
    vm!();
    let run = |line: &str| {
        let mut notices = Vec::new();
        let startup = Vm::startup().arguments(line.split(' '));
        let result = startup.init_with(|notice| notices.push((notice.kind(), notice.to_string())));
        (result.err(), notices)
    };
    let (status, notices) = run("--limit=0 --port=x");
    assert_eq!(
        (status, notices.len(), notices[1].0),
        (Some(ExitCode::from(2)), 2, NoticeKind::Error)
    );
    let (status, notices) = run("--quota=5 --why=limit");
    assert_eq!((status, notices[0].0), (None, NoticeKind::Warning));
    assert_eq!(notices[1], (NoticeKind::Output, "--limit=5 (argument 1)\n".into()));
}

#[test]
fn uncommenting_any_line_of_the_sample_changes_no_value() {
    vm!();
    let sample = Vm::startup().sample_file().unwrap();
    let resolve = |text: &str| {
        let mut settings = Settings::<Vm>::new();
        settings.parser().file_text("sample", text).unwrap();
        settings.resolve().unwrap()
    };
    let lines: Vec<_> = sample.lines().filter_map(|line| line.strip_prefix('#')).collect();
    for text in lines.iter().copied().chain([&*lines.join("\n"), &sample]) {
        assert_eq!(resolve("").differences(&resolve(text)).count(), 0, "{text}");
    }
    for line in ["--limit=100", "--log=-", "--peers= --peers=a --peers=b", "--no-verbose"] {
        assert!(lines.contains(&line), "{line}: {sample}");
    }
    assert!(sample.contains("twice the limit") && !sample.contains("\n#--burst"));
}
