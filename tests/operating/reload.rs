//! What a reload reports, and the values that wait for a restart.

use crate::support::{Folder, texts, vm};
use flagstone::{ErrorKind, Flag, Registry};

#[test]
fn a_reload_reports_what_it_has_done() {
    vm!();
    let folder = Folder::new();
    let startup = folder.start::<Vm>("limit = 50\n", "");
    Vm::batch().set("limit", "70").set("tracing", "3").apply().unwrap();
    folder.write("main", "quota = 60\nport = 81\n");

    let report = startup.reload_and_report().unwrap();
    assert_eq!(texts(report.applied()), ["limit: 70 -> 60", "burst: 140 -> 120"]);
    assert_eq!(texts(report.waiting()), ["port: 80 -> 81"]);
    assert_eq!(texts(report.displaced()), ["limit: 70 -> 60"]);
    assert!(report.warnings()[0].contains("is deprecated") && Tracing::get() == 3);
    assert_eq!(
        startup.reload_and_report().unwrap().to_string(),
        "waits for a restart: port: 80 -> 81\n"
    );
}

#[test]
fn a_waiting_value_is_shown_and_exported_until_the_edit_is_taken_back() {
    vm!();
    let folder = Folder::new();
    let startup = folder.start::<Vm>("port = 79\n", "");
    folder.write("main", "root = /new\ncache = 20\n");
    startup.reload().unwrap();
    Vm::set::<Log>(Some("later")).unwrap();

    let now = Vm::current();
    let why = format!("{:#}", now.why::<Root>());
    assert!(
        why.starts_with("--root=/srv (default)\n  --root=/new (")
            && why.ends_with("line 1) waits for a restart")
    );
    assert!(now.view().listing().to_string().contains("(file), --port=80 waits for a restart\n"));
    assert_eq!(now.export().to_options().unwrap(), "--port=79 --cache=20 --log=later");
    assert_eq!(
        now.export().with_waiting().to_options().unwrap(),
        "--root=/new --cache=20 --log=later"
    );
    assert_eq!(Vm::set::<Cache>(101).unwrap_err().kind(), ErrorKind::Constraint);

    folder.write("main", "port = 79\n");
    assert_eq!(startup.reload().unwrap(), []);
    assert!(Vm::current().view().waiting(Vm::info::<Root>()).is_none());
}

#[test]
fn a_live_value_that_needs_a_waiting_one_waits_and_the_rest_applies() {
    vm!();
    let folder = Folder::new();
    let startup = folder.start::<Vm>("cache = 20\n", "");
    let text =
        "memory = 500\ncache = 400\nlimit = 5\nprofile\nverbose\nunlock-diagnostic-flags\ndump\n";
    folder.write("main", text);

    let waiting: Vec<_> = startup.reload().unwrap().iter().map(|flag| flag.name()).collect();
    assert_eq!(
        waiting,
        ["memory", "inline", "cache", "profile", "dump", "unlock-diagnostic-flags"]
    );
    assert_eq!((Cache::get(), Profile::get(), Limit::get(), Tracing::get()), (20, false, 5, 7));

    folder.write("main", "cache = 400\nlimit = 6\n");
    assert_eq!((startup.reload().unwrap_err().kind(), Limit::get()), (ErrorKind::Constraint, 5));
}

#[test]
fn values_that_must_move_together_do_so_beside_one_that_waits() {
    flagstone::registry! {
        Vm: ();
        /// Equals `Right`.
        Left: u32 = 1, live, constraint(|left, flags| match left == flags.get::<Right>() {
            true => Ok(()),
            false => Err("it differs".into()),
        });
        /// Equals `Left`.
        Right: u32 = 1, live;
        /// Needs the next.
        Profile: bool = false, live;
        /// Frozen.
        Inline: bool = true;
        rules { strong Profile => Inline = false; }
    }
    let folder = Folder::new();
    let startup = folder.start::<Vm>("#\n", "");
    folder.write("main", "left = 2\nright = 2\nprofile\n");
    assert_eq!(
        texts(startup.reload_and_report().unwrap().applied()),
        ["left: 1 -> 2", "right: 1 -> 2"]
    );
}
