//! Changes while the program runs. Writes, resets, reloads and phases all take this one path.

use super::commit::{expect_differences, store};
use super::publish::Purpose;
use super::revision::Revision;
use super::running::AnyRunning;
use super::scope;
use crate::cell::{Latch, Writer};
use crate::error::{Error, error};

/// Lets `prepare` make the next set of a registry, and installs that. After an error or a panic,
/// nothing has changed.
pub(crate) fn change(
    running: &dyn AnyRunning,
    prepare: &mut dyn FnMut(&mut Revision<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let scope = scope::to_write(running.standing().table)?;
    let running = scope.as_ref().map_or(running, scope::Scoped::running);
    if !running.standing().is_installed {
        return Err(error!(
            NotInstalled,
            None, "this registry has not started; change flags through one that has"
        ));
    }
    expect_differences();
    let writer = Writer::acquire();
    let mut draft = running.draft();
    Revision::within(&mut draft, prepare)?;

    let (now, next) = draft.halves();
    let (now, next) = (now.unwrap_or(next).resolved.view(), next.resolved.view());
    let mut latch = match &scope {
        Some(scope) => {
            let latch = Latch::acquire();
            scope.publish(&next);
            latch
        }
        None => store(&next, &writer, Purpose::LiveWrite(&now))?,
    };
    draft.commit(&mut latch);
    Ok(())
}
