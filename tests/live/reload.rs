//! Reading the sources again.

use crate::support::{apply, refused, vm};
use flagstone::{Error, ErrorKind, Flag, Origin, Registry, Startup};
use tempfile::NamedTempFile;

/// A program that has started with a flag file.
struct Running<R: Registry> {
    file: NamedTempFile,
    startup: Startup<R>,
}

impl<R: Registry> Running<R> {
    fn start(text: &str, arguments: &str) -> Self {
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let startup = R::startup().file(file.path()).arguments(arguments.split_whitespace());
        startup.try_init().unwrap();
        Self { file, startup }
    }

    /// Returns the names of the flags that need a restart.
    fn reload(&self, text: &str) -> Result<Vec<&'static str>, Error> {
        std::fs::write(&self.file, text).unwrap();
        Ok(self.startup.reload()?.iter().map(|flag| flag.name()).collect())
    }
}

#[test]
fn live_flags_follow_the_file_and_a_deleted_line_reverts() {
    vm!();
    let vm = Running::<Vm>::start("limit=50\nverbose\nlog=a", "--no-inline");
    assert!(vm.reload("# changed\nlimit=60").unwrap().is_empty());
    assert_eq!((Limit::get(), Burst::get(), Tracing::get()), (60, 120, 0));
    assert!(Log::with(|log| log == Some("-")));
    assert!(Vm::current().why::<Limit>().to_string().ends_with(", line 2)"));
    assert_eq!(Vm::current().origin::<Verbose>(), Origin::Default);
}

#[test]
fn the_command_line_still_outranks_the_file() {
    vm!();
    let vm = Running::<Vm>::start("peers=a", "--limit=20 --peers=z");
    vm.reload("limit=60\npeers=b").unwrap();
    assert!(Limit::get() == 20 && Peers::with(|peers| peers.eq(["z"])));
}

#[test]
fn frozen_flags_that_would_differ_need_a_restart_each_time() {
    vm!();
    let vm = Running::<Vm>::start("port=81", "");
    for _ in 0..2 {
        assert_eq!(vm.reload("root=/\nverbose").unwrap(), ["port", "root", "inline"]);
        assert_eq!((Port::get(), Root::get(), Tracing::get()), (81, "/srv", 0xff));
    }
    assert!(vm.reload("port=81").unwrap().is_empty());
}

#[test]
fn a_reload_is_all_or_nothing() {
    vm!();
    let vm = Running::<Vm>::start("limit=50", "");
    let bad = [
        (ErrorKind::UnknownFlag, "limt=5"),
        (ErrorKind::Constraint, "reserve=99"),
        (ErrorKind::Contradiction, "profile\ninline"),
        (ErrorKind::Locked, "dump"),
    ];
    for (kind, line) in bad {
        refused::<Vm, _>(kind, || vm.reload(&format!("limit=60\n{line}")));
    }
    std::fs::remove_file(&vm.file).unwrap();
    refused::<Vm, _>(ErrorKind::BadFile, || vm.startup.reload());
}

#[test]
fn a_live_write_stays_until_the_sources_change_its_flag() {
    vm!();
    let vm = Running::<Vm>::start("limit=50\npeers=a\npeers=b", "");
    Vm::set::<Limit>(70).unwrap();
    Vm::set_by_name("peers", "mine").unwrap();
    vm.reload("reserve=5\nlimit=50\npeers=a\npeers=b").unwrap();
    assert!(Limit::get() == 70 && Peers::with(|peers| peers.eq(["mine"])));
    vm.reload("peers=a").unwrap();
    assert!(Limit::get() == 100 && Peers::with(|peers| peers.eq(["a"])));
}

#[test]
fn warnings_are_those_of_the_new_sources() {
    vm!();
    let vm = Running::<Vm>::start("quota=50", "");
    vm.reload("perm-size=1m").unwrap();
    let kinds: Vec<_> = Vm::current().warnings().map(|warning| warning.kind()).collect();
    assert_eq!(kinds, [flagstone::WarningKind::Retired]);
}

#[test]
fn without_a_freeze_nothing_needs_a_restart() {
    vm!();
    let vm = Running::<Vm>::start("port=81", "--no-freeze-flags-after-init");
    assert!(vm.reload("root=/\nprofile").unwrap().is_empty());
    assert_eq!((Port::get(), Root::get(), Inline::get()), (80, "/", false));
}

#[test]
fn an_edit_that_changes_no_effective_value_ends_no_write() {
    vm!();
    let vm = Running::<Vm>::start("limit=50\npeers=a\nverbose", "--limit=20");
    apply::<Vm>("--limit=70 --reserve=7 --tracing=1 --burst=3 --peers=mine").unwrap();
    let edits = ["limit=60", "reserve=10", "tracing=0xff", "burst=40", "peers=\npeers=a", ""];
    for edit in edits {
        vm.reload(&format!("peers=a\nverbose\n{edit} #")).unwrap();
        assert_eq!((Limit::get(), Reserve::get(), Tracing::get(), Burst::get()), (70, 7, 1, 3));
        assert!(Peers::with(|peers| peers.eq(["mine"])), "{edit}");
    }
}

#[test]
fn a_file_that_looks_half_written_is_refused_until_it_is_whole() {
    vm!();
    let vm = Running::<Vm>::start("limit=50\nreserve=20\n", "");
    for cut in ["", "limit=60\nreserve=2", ""] {
        let message = refused::<Vm, _>(ErrorKind::BadFile, || vm.reload(cut));
        assert!(message.contains("half written"), "{message}");
    }
    vm.reload("limit=60\nreserve=25\n").unwrap();
    assert_eq!((Limit::get(), Reserve::get()), (60, 25));
    vm.reload("\n").unwrap();
    assert_eq!(Limit::get(), 100);
}

#[test]
#[cfg(target_os = "linux")]
fn a_pipe_keeps_its_text_even_once_it_is_closed() {
    use std::{io::Write, os::fd::AsRawFd};
    vm!();
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"limit=50\n").unwrap();
    drop(writer);
    let argument = format!("--flagfile=/dev/fd/{}", reader.as_raw_fd());
    let startup = Vm::startup().flag_files().arguments([argument]);
    startup.try_init().unwrap();
    startup.reload().unwrap();
    drop(reader);
    startup.reload().unwrap();
    assert_eq!(Limit::get(), 50);
}

#[test]
fn a_name_that_is_ignored_is_still_warned_of_after_a_reload() {
    flagstone::registry!(Vm: (flagstone::standard::Listings));
    let vm = Running::<Vm>::start("# empty", "--ignore-unrecognized-vm-options");
    vm.reload("from-next-year=1").unwrap();
    let kinds: Vec<_> = Vm::current().warnings().map(|warning| warning.kind()).collect();
    assert_eq!(kinds, [flagstone::WarningKind::UnknownFlag]);
}
