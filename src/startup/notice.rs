//! A start-up whose words the program takes itself.

use super::plan::Host;
use super::print::{self, NoticeKind};
use super::{Started, Startup};
use crate::install::HasState;
use crate::manual::Manual;
use core::fmt;
use std::process::ExitCode;
use std::string::{String, ToString};
use std::vec::Vec;

/// Something that [`Startup::init`] would print. It displays without `warning:` or `error:` in
/// front. [`Startup::init_with`] has an example.
#[derive(Clone, Debug)]
pub struct Notice {
    kind: NoticeKind,
    text: String,
}

impl Notice {
    /// Whether it is output, a warning or an error.
    pub fn kind(&self) -> NoticeKind {
        self.kind
    }
}

impl fmt::Display for Notice {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl<R: HasState> Startup<R> {
    /// As [`init`](Self::init), but never prints or exits. Warnings, errors and the output of flags
    /// like `--help` and `--why` go to `take`, in order, once any values are installed.
    ///
    /// ```
    /// use flagstone::{NoticeKind, Registry};
    /// use std::process::ExitCode;
    ///
    /// flagstone::registry!(pub Vm: (flagstone::Standard));
    ///
    /// let mut notices = Vec::new();
    /// let result = Vm::startup().arguments(["--help"]).init_with(|notice| notices.push(notice));
    /// assert_eq!((result.err(), notices[0].kind()), (Some(ExitCode::SUCCESS), NoticeKind::Output));
    /// assert!(notices[0].to_string().contains("--why"));
    /// ```
    ///
    /// # Errors
    ///
    /// With the status that `init` would exit with: success after `--help`, and 2 after errors.
    pub fn init_with(&self, take: impl FnMut(Notice)) -> Result<Started<R>, ExitCode> {
        let (plan, mut notices) = (&self.plan, Vec::new());
        let say = &mut |kind, text: &dyn fmt::Display| {
            notices.push(Notice { kind, text: text.to_string() });
        };
        let result = plan.start(Host::of::<R>(), Some(say)).map_err(|failure| {
            ExitCode::from(print::failure(
                Manual::of::<R>().about(plan.about),
                &plan.notes,
                &failure,
                say,
            ))
        });
        // No lock is held by now, so `take` may do anything.
        notices.into_iter().for_each(take);
        result.map(Started::of)
    }
}
