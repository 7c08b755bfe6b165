//! Without `std`, a rare stage runs only once something in the process has announced a need for
//! it. Each test has a process of its own, so that none is helped by another's registry.

use flagstone::{
    Dialect, Error, ErrorKind, Flag, List, Policy, Registry, Resolved, Settings, Size, registry,
};
use std::{env, process::Command, thread};

/// Runs `test` in a new process, which has no other test.
fn alone(test: impl FnOnce()) {
    const IS_ALONE: &str = "NEEDS_TEST_IS_ALONE";
    if env::var_os(IS_ALONE).is_some() {
        return test();
    }
    let mut child = Command::new(env::current_exe().unwrap());
    child.args(["--exact", thread::current().name().unwrap()]).env(IS_ALONE, "");
    let output = child.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("1 passed"), "{report}");
}

fn resolve<R: Registry>(line: &str) -> Result<Resolved<R>, ErrorKind> {
    let mut settings = Settings::<R>::new();
    settings.parse_str(line).and_then(|()| settings.resolve()).map_err(|error| error.kind())
}

registry! {
    Plain: ();
    /// Times to try again.
    Retries: u8 = 3;
    /// Say little.
    Quiet: bool = false;
}

#[test]
fn extras() {
    registry! {
        Node: ();
        /// How much to say.
        Level: u8 = 0, implicit(2);
        /// Twice the level.
        Twice: u8 = 0, computed("twice the level", |flags| 2 * flags.get::<Level>());
    }
    alone(|| assert_eq!(resolve::<Node>("--level").unwrap().get::<Twice>(), 4));
}

#[test]
fn aliases() {
    flagstone::flags! {
        /// The log.
        group Log, retired("verbosity");
        /// How much to say.
        Level: u8 = 0;
    }
    registry!(Node: (Log));
    alone(|| {
        let resolved = resolve::<Node>("--verbosity=3").unwrap();
        assert_eq!((resolved.get::<Level>(), resolved.warnings().count()), (0, 1));
    });
}

#[test]
fn roles() {
    registry!(Node: (Plain, flagstone::Processing));
    let line = "--flag-processing-mode=exit-on-error --retries=1 --retries=2";
    alone(|| assert_eq!(resolve::<Node>(line).err(), Some(ErrorKind::Contradiction)));
}

#[test]
fn constants() {
    registry! {
        Node: ();
        /// Room for packets.
        Buffer: Size = Size::kib(1), constant;
    }
    alone(|| assert_eq!(resolve::<Node>("--buffer=2k").err(), Some(ErrorKind::ReadOnly)));
}

#[test]
fn lists() {
    registry! {
        Node: ();
        /// The nodes to talk to.
        Peers: List<&'static str> = &[];
    }
    alone(|| {
        let resolved = resolve::<Node>("--peers=a --peers=b").unwrap();
        assert!(resolved.get::<Peers>().eq(["a", "b"]));
    });
}

#[test]
fn copies() {
    registry! {
        Node: ();
        /// The least power.
        Least: u8 = 1;
        /// The most power.
        Most: u8 = 5, max(9);

        rules { weak true => Most.at_least(Least); }
    }
    alone(|| {
        assert_eq!(resolve::<Node>("--least=7").unwrap().get::<Most>(), 7);
        assert_eq!(resolve::<Node>("--least=10").err(), Some(ErrorKind::OutOfRange));
    });
}

#[test]
fn forbids() {
    registry! {
        Node: (Plain);

        rules { forbid Quiet => Retries; }
    }
    let refusal = || resolve::<Node>("--quiet --retries=1").err();
    alone(|| assert_eq!(refusal(), Some(ErrorKind::Contradiction)));
}

#[test]
fn state() {
    registry! {
        Node: ();
        /// How much to say.
        Level: u8 = 0, live;
        /// How often to say it.
        Period: u8 = 1;
    }
    alone(|| {
        resolve::<Node>("--level=1 --period=2").unwrap().freeze().unwrap();
        Node::set::<Level>(5).unwrap();
        assert_eq!((Level::get(), Period::get()), (5, 2));
    });
}

#[test]
fn policy() {
    alone(|| {
        let mut settings = Settings::<Plain>::new();
        settings.set_policy(Policy::Strict);
        settings.parse_str("--retries 1 --retries 2").unwrap();
        assert_eq!(settings.resolve().unwrap_err().kind(), ErrorKind::Contradiction);
    });
}

#[test]
fn detached_values() {
    alone(|| assert_eq!(resolve::<Plain>("--retries").err(), Some(ErrorKind::MissingValue)));
}

#[test]
fn bare_names() {
    alone(|| {
        let mut settings = Settings::<Plain>::new();
        settings.parser().file_text("flags", "retries=1").unwrap();
        assert_eq!(settings.resolve().unwrap().get::<Retries>(), 1);
    });
}

#[test]
fn rest() {
    alone(|| {
        let (mut settings, mut words) = (Settings::<Plain>::new(), 0);
        let count = &mut |_: flagstone::Rest<'_>| words += 1;
        settings.parser().dialect(Dialect::Kernel).on_rest(count).string("single").unwrap();
        assert_eq!(words, 1);
    });
}

#[test]
fn checking() {
    alone(|| {
        let (mut settings, mut errors) = (Settings::<Plain>::new(), 0);
        let count = &mut |_: Error| errors += 1;
        settings.parser().on_error(count).string("--retries=x --quiet").unwrap();
        assert!(errors == 1 && settings.resolve().unwrap().get::<Quiet>());
    });
}

#[test]
fn a_dry_run_keeps_nothing() {
    alone(|| {
        let mut settings = Settings::<Plain>::new();
        settings.parser().dry_run().string("--quiet").unwrap();
        assert!(!settings.resolve().unwrap().get::<Quiet>());
    });
}
