//! Settings from a serde document. No heap is used.

use super::loader::Loader;
use crate::base::display;
use crate::base::escape::Escaped;
use crate::error::error;
use crate::error::message::Message;
use crate::rule::entry::{Mark, Medium};
use crate::{Attributes, Error, Rank, Registry, Settings, Store};
use serde::de::{self, Deserializer};

impl<R: Registry, S: Store> Settings<R, S> {
    /// Reads a table of flags in any self-describing serde format, at the rank of a file. Errors
    /// and explanations show `name`.
    ///
    /// A nested table is a prefix, an array is a whole list, and null is `None`. A string is read
    /// as on the command line.
    ///
    /// ```
    /// use flagstone::{Settings, Size};
    ///
    /// flagstone::flags! {
    ///     /// The collector.
    ///     pub group Gc;
    ///     /// The size of the whole heap.
    ///     pub MaxHeap: Size = Size::mib(64);
    /// }
    /// flagstone::registry!(pub Vm: (Gc as "gc"));
    ///
    /// let mut settings = Settings::<Vm>::new();
    /// settings.load("vm.toml", toml::Deserializer::parse("[gc]\nmax-heap = '1g'")?)?;
    /// assert_eq!(settings.resolve()?.get::<MaxHeap>(), Size::gib(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// On the first key or value that is wrong, or if the format fails. Nothing is added then.
    pub fn load<'de>(&mut self, name: &str, document: impl Deserializer<'de>) -> Result<(), Error> {
        self.load_at(Rank::File, name, document)
    }

    /// As [`load`](Self::load), at any rank.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn load_at<'de>(
        &mut self,
        rank: Rank,
        name: &str,
        document: impl Deserializer<'de>,
    ) -> Result<(), Error> {
        let mut log = self.log();
        let before = log.checkpoint();
        let source = log.keep_source(name.as_bytes())?;
        let mark = Mark { origin: rank.into(), medium: Medium::File, source, position: 0 };
        let mut loader = Loader::new(log.reborrow(), mark);
        let Err(failure) = document.deserialize_any(&mut loader) else { return Ok(()) };
        let error = loader.into_error();
        log.roll_back(before);
        let has_secrets = log.table.any_has(Attributes::SECRET);
        Err(error.unwrap_or_else(|| unreadable(name, &failure, has_secrets)))
    }
}

/// The error for a format's own `failure`. That may quote any of the document, so where a secret
/// could be there, only the position in it is passed on.
pub(super) fn unreadable(name: &str, failure: &dyn core::fmt::Display, has_secrets: bool) -> Error {
    let failure = Message::new(format_args!("{failure}"));
    let why = display(|f| {
        if !has_secrets {
            return write!(f, "{}", Escaped(failure.as_str().trim_end().as_bytes()));
        }
        f.write_str("its format has refused it")?;
        position(failure.as_str())
            .map_or(Ok(()), |(line, column)| write!(f, " at line {line}, column {column}"))
    });
    error!(BadFile, None, "cannot read {}: {why}", Escaped(name.as_bytes()))
}

/// The line and column that end the first line of a message, as JSON, TOML and YAML have them.
pub(super) fn position(message: &str) -> Option<(u32, u32)> {
    let (before, column) = message.lines().next()?.rsplit_once(" column ")?;
    let (_, line) = before.trim_end_matches(',').rsplit_once("line ")?;
    Some((line.parse().ok()?, column.parse().ok()?))
}

/// For a field of the program's own configuration. It reads as [`Settings::load`] does.
impl<'de, R: Registry, S: Store> de::Deserialize<'de> for Settings<R, S> {
    fn deserialize<D: Deserializer<'de>>(document: D) -> Result<Self, D::Error> {
        let mut settings = Self::new();
        settings.load("configuration", document).map_err(de::Error::custom)?;
        Ok(settings)
    }
}
