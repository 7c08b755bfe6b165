//! The parts of an error, for a host that words errors in its own way.

use super::{Error, ErrorKind, expected, range};
use crate::base::display;
use core::fmt::Display;
use std::{boxed::Box, string::String};

#[derive(Clone)]
pub(super) struct ErrorParts {
    /// Where the program's own words start in the message.
    pub(super) reason: Option<u32>,
    /// The name and the value that a request gave.
    request: Option<Box<(String, Option<String>)>>,
}

impl ErrorParts {
    pub(super) const NONE: Self = Self { reason: None, request: None };
}

impl Error {
    pub(crate) fn about(mut self, name: &str, value: Option<&str>) -> Self {
        self.0.parts.request = Some(Box::new((name.into(), value.map(String::from))));
        self
    }

    /// The name that a request by name gave for the faulty flag, even if no flag has it. It is
    /// not escaped. [`Batch`](crate::operating::Batch) has an example.
    pub fn name(&self) -> Option<&str> {
        Some(&self.0.parts.request.as_ref()?.0)
    }

    /// The text that a batch gave for the faulty flag, unless that is a secret. It is not escaped.
    pub fn value(&self) -> Option<&str> {
        self.0.parts.request.as_ref()?.1.as_deref()
    }

    /// What the flag takes, if its value was bad, missing or out of range: `1 to 64`.
    pub fn expected(&self) -> Option<impl Display + use<>> {
        let (flag, is_range) = (self.flag()?, self.kind() == ErrorKind::OutOfRange);
        let is_value = matches!(self.kind(), ErrorKind::BadValue | ErrorKind::MissingValue);
        (is_range || is_value).then_some(display(move |f| match is_range {
            true => range(flag, flag.kind().limits).fmt(f),
            false => expected(flag).fmt(f),
        }))
    }

    /// The words in which the flag's own `check` or `constraint` has refused.
    pub fn reason(&self) -> Option<&str> {
        self.message().get(self.0.parts.reason? as usize..)?.lines().next()
    }
}
