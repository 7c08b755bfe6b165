//! A run that only checks, and finds as many errors as it can.

use super::Startup;
use super::plan::Plan;
use super::sources::{Failure, Reading};
use crate::install::HasState;
use crate::resolve::log::Checkpoint;
use crate::resolve::work::Work;
use crate::{Error, ErrorKind, Resolved};
use std::vec::Vec;

/// A check stops collecting at this many errors.
const MAX_ERRORS: usize = 1000;

impl<R: HasState> Startup<R> {
    /// Reads and resolves as a start-up would, and installs nothing: what `nginx -t` does.
    ///
    /// ```
    /// use flagstone::Registry;
    ///
    /// flagstone::registry! {
    ///     pub Server: ();
    ///     /// Connections at once.
    ///     pub Limit: u32 = 100, range(1..=1000);
    ///     /// Where the data is.
    ///     pub Root: &'static str = "", required;
    /// }
    ///
    /// let errors = Server::startup().arguments(["--limit=0", "--verbose"]).check().unwrap_err();
    /// assert_eq!(errors.len(), 3);
    /// ```
    ///
    /// # Errors
    ///
    /// With every word that is wrong, up to 1,000, and then all that is wrong with the other words
    /// taken together: gates, rules, required flags and constraints.
    pub fn check(&self) -> Result<Resolved<R>, Vec<Error>> {
        let mut resolved = Resolved::blank();
        let errors = self.plan.check(&mut resolved.work());
        resolved.ergonomics = self.plan.ergonomics.clone();
        if errors.is_empty() { Ok(resolved) } else { Err(errors) }
    }
}

impl Plan {
    // Like all that is inline here, it is compiled only for a program that calls it.
    #[inline]
    fn check(&self, work: &mut Work<'_>) -> Vec<Error> {
        let mut failure = Failure { most_errors: MAX_ERRORS, ..Failure::default() };
        self.read_defaults(work).unwrap_or_else(|error| failure.add(error));
        let reading = Reading::new(&self.sources, work.spare);
        let read = self.sources.with_files(|| reading.read(work, &|_| true, &mut failure, false));
        let mut errors = failure.errors;
        errors.extend(read.err());
        let mut add = |error: Error| {
            // A flag whose value was refused is not missing as well.
            let is_echo = |other: &Error| {
                other.message() == error.message()
                    || (error.kind() == ErrorKind::MissingValue && other.flag() == error.flag())
            };
            if !errors.iter().any(is_echo) {
                errors.push(error);
            }
        };
        Work::with_spare(work.spare, |said| {
            said.log.copy_all(&work.log.written())?;
            self.resolve_around_errors(work, said, &reading, &mut add)
        })
        .unwrap_or_else(add);
        errors
    }

    /// A resolution ends at its first error. So what was `said` of that flag is left out of the next.
    #[inline]
    fn resolve_around_errors(
        &self,
        work: &mut Work<'_>,
        said: &Work<'_>,
        reading: &Reading<'_>,
        add: &mut dyn FnMut(Error),
    ) -> Result<(), Error> {
        let mut left_out = Vec::new();
        while let Err(error) = reading.resolve(work, &self.ergonomics) {
            let is_final = matches!(error.kind(), ErrorKind::Constraint | ErrorKind::MissingValue);
            let flag = error.flag().map(|flag| flag.index);
            add(error);
            match flag.filter(|flag| !is_final && !left_out.contains(flag)) {
                Some(flag) if left_out.len() < MAX_ERRORS => left_out.push(flag),
                _ => {
                    return work.check_with(|error| {
                        add(error);
                        Ok(())
                    });
                }
            }
            work.log.roll_back(Checkpoint::START);
            work.log.copy_if(&said.log.written(), |entry| {
                !entry.is_value() || !left_out.contains(&entry.flag)
            })?;
        }
        Ok(())
    }
}
