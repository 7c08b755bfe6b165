//! Changes that the next start finds.

use crate::support::{Folder, texts, vm};
use flagstone::operating::listen;
use flagstone::{ErrorKind, Flag, Location, Registry};
use std::sync::Arc;

#[test]
fn a_persisted_value_ends_the_live_write_and_applies_no_other_edit() {
    vm!();
    let folder = Folder::new();
    let startup = folder.start::<Vm>("limit = 50\npeers = c\n", "");
    Vm::set::<Limit>(70).unwrap();
    folder.write("main", "limit = 50\npeers = c\nverbose\n");

    let batch = Vm::batch().set("limit", "50").set("peers", "x,y z").set("log", "it's # \"so\"");
    assert_eq!(texts(startup.persist(&batch).unwrap().displaced()), ["limit: 70 -> 50"]);
    assert!(!Verbose::get() && Peers::with(|peers| peers.eq(["x", "y z"])));
    let next = startup.resolve().unwrap();
    assert!(next.get::<Peers>().eq(["x", "y z"]) && next.get::<Log>() == Some("it's # \"so\""));

    startup.persist(&Vm::batch().reset("peers")).unwrap();
    assert!(Peers::with(|peers| peers.eq(["c"])) && !folder.read("auto").contains("peers"));
}

#[test]
fn what_the_next_start_would_refuse_or_pass_over_changes_nothing() {
    vm!();
    let folder = Folder::new();
    let startup = folder.start::<Vm>("cache = 50\n", "--limit=9 --key=right");
    startup.persist(&Vm::batch().set("tracing", "1")).unwrap();
    let before = (folder.read("auto"), Vm::fingerprint());
    let refusal = |name, value| startup.persist(&Vm::batch().set(name, value)).unwrap_err();

    assert_eq!(refusal("memory", "40").kind(), ErrorKind::Constraint);
    assert_eq!(refusal("log", "a\nport = 1").kind(), ErrorKind::Inexpressible);
    assert_eq!(refusal("dump", "on").kind(), ErrorKind::Locked);
    assert_eq!(
        refusal("limit", "10").to_string(),
        "--limit cannot be persisted, since --limit=9 (argument 1) would win"
    );
    assert_eq!(refusal("key", "right").to_string(), refusal("key", "wrong").to_string());
    // The new file cannot be made.
    std::fs::create_dir(folder.path(".auto.new")).unwrap();
    assert_eq!(refusal("tracing", "2").kind(), ErrorKind::BadFile);
    assert_eq!((folder.read("auto"), Vm::fingerprint()), before);
}

#[test]
fn it_holds_values_that_wait_for_a_restart() {
    vm!();
    let folder = Folder::new();
    let startup = folder.start::<Vm>("#\n", "");
    startup.persist(&Vm::batch().set("memory", "500")).unwrap();
    startup.persist(&Vm::batch().set("cache", "400")).unwrap();
    let report = startup.persist(&Vm::batch().set("tracing", "1")).unwrap();
    assert_eq!(texts(report.waiting()), ["memory: 100 -> 500", "cache: 10 -> 400"]);
    assert_eq!((Cache::get(), startup.resolve().unwrap().get::<Cache>()), (10, 400));
}

#[test]
fn other_lines_of_the_file_stay_and_the_file_is_private() {
    vm!();
    let folder = Folder::new();
    let path =
        folder.write("auto", "# Mine.\nlimit = 5 # old\nfrom-the-future = 1\nverbose --tracing=2");
    let startup = Vm::startup().persist_in(&path).warn_of_unknown_in_files().arguments([""; 0]);
    startup.try_init().unwrap();
    startup.persist(&Vm::batch().set("limit", "6")).unwrap();
    assert_eq!(
        folder.read("auto"),
        "# Mine.\nfrom-the-future = 1\nverbose --tracing=2\n--limit=6\n"
    );
    let error = startup.persist(&Vm::batch().set("tracing", "3")).unwrap_err();
    assert!(error.to_string().contains("line 3) shares its line"), "{error}");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
}

#[test]
fn a_flag_names_the_file_and_cannot_be_persisted_in_it() {
    vm!();
    let folder = Folder::new();
    let named = || Vm::startup().persist_in(Location::named_by::<Config>());
    let startup = named().arguments(["--config".into(), folder.path("auto")]);
    startup.try_init().unwrap();
    startup.persist(&Vm::batch().set("limit", "6")).unwrap();
    assert!(startup.persist(&Vm::batch().set("config", "other")).is_err());
    assert!(named().arguments([""; 0]).persist(&Vm::batch().set("limit", "7")).is_err());
    assert_eq!(startup.resolve().unwrap().get::<Limit>(), 6);
}

#[test]
fn a_listener_may_persist_and_reload() {
    vm!();
    let folder = Folder::new();
    let startup = Arc::new(folder.start::<Vm>("#\n", ""));
    let own = Arc::clone(&startup);
    let _listener = listen::<Limit>(move |_, limit| {
        own.persist(&Vm::batch().set("tracing", &limit.to_string())).unwrap();
        own.reload().unwrap();
    });
    startup.persist(&Vm::batch().set("limit", "6")).unwrap();
    assert_eq!(startup.resolve().unwrap().get::<Tracing>(), 6);
}
