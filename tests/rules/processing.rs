//! `--flag-processing-mode`, and what start-up does with an error or a warning.

use crate::support::{POLICIES, under};
use flagstone::{ErrorKind, Policy, Registry, Settings};

flagstone::flags! {
    /// Two flags that can conflict.
    group Jit;
    /// Turns `Turbo` off.
    Jitless: bool = false;
    /// Is turned off.
    Turbo: bool = true;
    /// Is unsafe.
    Natives: bool = false, unsafe;

    rules {
        strong Jitless => Turbo = false;
    }
}
flagstone::registry!(Vm: (Jit, flagstone::Standard));

/// `words` with the mode in each place among them.
fn with_mode(mode: &str, words: &[&str]) -> impl Iterator<Item = String> {
    (0..=words.len()).map(move |at| {
        format!("{} --flag-processing-mode={mode} {}", words[..at].join(" "), words[at..].join(" "))
    })
}

#[test]
fn the_mode_replaces_the_policy_wherever_it_stands() {
    for policy in POLICIES {
        for line in with_mode("ignore-contradictions", &["--jitless", "--turbo"]) {
            let resolved = under::<Vm>(policy, &line).unwrap();
            assert_eq!(
                (resolved.get::<Turbo>(), resolved.view().policy()),
                (false, Policy::Lenient)
            );
        }
        for mode in ["exit-on-error", "abort-on-error"] {
            for line in with_mode(mode, &["--turbo", "--no-turbo"]) {
                assert_eq!(
                    under::<Vm>(policy, &line).unwrap_err().kind(),
                    ErrorKind::Contradiction
                );
            }
        }
    }
}

#[test]
fn without_the_group_users_cannot_weaken_the_policy_or_the_freeze() {
    flagstone::registry!(Hardened: (Jit, flagstone::Safety));
    for word in ["--flag-processing-mode=ignore-contradictions", "--no-freeze-flags-after-init"] {
        let error = Settings::<Hardened>::new().parse_str(word).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnknownFlag);
    }
}

#[cfg(unix)]
mod in_a_child {
    use super::{Registry, Vm, with_mode};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, ExitStatus};

    const SIGABRT: i32 = 6;

    /// Runs the calling test again in a child, which does nothing but start up with `line`.
    fn start(line: &str) -> (ExitStatus, String) {
        if let Ok(line) = std::env::var("CHILD_ARGUMENTS") {
            Vm::startup().arguments(line.split_whitespace()).init();
            std::process::exit(0);
        }
        // Any core dump lands in a directory that is then removed.
        let (test, directory) = (std::thread::current(), tempfile::tempdir().unwrap());
        let output = Command::new(std::env::current_exe().unwrap())
            .args([test.name().unwrap(), "--exact", "--nocapture"])
            .env("CHILD_ARGUMENTS", line)
            .current_dir(&directory)
            .output()
            .unwrap();
        (output.status, String::from_utf8(output.stderr).unwrap())
    }

    const MISTAKES: [[&str; 2]; 2] = [["--jitless", "--turbo"], ["--tubro", "--turbo=7"]];

    #[test]
    fn abort_on_error_explains_and_aborts() {
        for line in MISTAKES.iter().flat_map(|words| with_mode("abort-on-error", words)) {
            let (status, errors) = start(&line);
            assert_eq!(status.signal(), Some(SIGABRT), "{line}");
            assert!(errors.starts_with("error: ") && errors.contains("--turbo"), "{errors}");
        }
    }

    #[test]
    fn exit_on_error_explains_and_exits() {
        for line in MISTAKES.iter().flat_map(|words| with_mode("exit-on-error", words)) {
            let (status, errors) = start(&line);
            assert_eq!(status.code(), Some(2), "{line}");
            assert!(errors.starts_with("error: ") && errors.contains("--turbo"), "{errors}");
        }
    }

    #[test]
    fn ignore_contradictions_warns_and_runs() {
        let (status, errors) =
            start("--turbo --jitless --flag-processing-mode=ignore-contradictions");
        assert!(status.success());
        assert!(errors.starts_with("warning: --turbo (argument 1) is overridden"), "{errors}");
    }

    #[test]
    fn start_up_warns_of_an_unsafe_value() {
        let (status, errors) = start("--natives");
        assert!(status.success());
        assert!(errors.starts_with("warning: this configuration is unsafe"), "{errors}");
    }
}
