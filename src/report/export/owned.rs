//! Exports as owned strings.

use super::speller::Destination;
use super::{Export, spaced};
use crate::Error;
use crate::base::bytes;
use crate::value::{Raw, Value};
use std::{ffi::OsString, path::Path, string::String, vec::Vec};

impl Export<'_> {
    /// For a sink whose text is dropped if there is an error.
    fn at_once(&self) -> Self {
        Self { rehearses: false, ..*self }
    }

    /// The arguments for [`Command::args`](std::process::Command::args).
    ///
    /// # Errors
    ///
    /// As [`write_arguments`](Self::write_arguments).
    #[inline]
    pub fn to_arguments(&self) -> Result<Vec<OsString>, Error> {
        let mut arguments = Vec::new();
        self.at_once()
            .write_arguments(|word| arguments.push(<&Path>::decode(Raw::Bytes(word)).into()))?;
        Ok(arguments)
    }

    /// One option string, for a variable or [`Settings::parse_str`](crate::Settings::parse_str).
    /// A POSIX shell splits it into the same words.
    ///
    /// # Errors
    ///
    /// As [`write_arguments`](Self::write_arguments). A path that is not UTF-8 needs
    /// [`write_options`](Self::write_options).
    #[inline]
    pub fn to_options(&self) -> Result<String, Error> {
        let mut options = String::new();
        self.at_once().write(
            Destination::Utf8Options,
            &mut spaced(|piece| options.push_str(bytes::text(piece))),
        )?;
        Ok(options)
    }

    /// The text of a flag file.
    ///
    /// # Errors
    ///
    /// As [`write_arguments`](Self::write_arguments).
    #[inline]
    pub fn to_file(&self) -> Result<String, Error> {
        let mut text = String::new();
        self.at_once().write_file(|piece| text.push_str(piece))?;
        Ok(text)
    }
}
