//! The one error type, where a setting came from, and the words that messages are made of.

pub(crate) mod message;
#[cfg(feature = "operate")]
mod parts;
mod phrases;
mod source;
pub(crate) mod suggest;
mod unknown;

pub use source::Source;

pub(crate) use phrases::{
    WITHHELD, constancy, discreetly, expected, locked, no_room, range, too_small,
};
pub(crate) use suggest::suggest_variable;
pub(crate) use unknown::{UnknownName, unknown_flag};

use crate::base::{bytes, outlined};
use crate::meta::{FlagIndex, NameIndex};
use crate::table::{FlagInfo, Table};
use core::{fmt, num::NonZero};
use message::{Held, Message};

/// Whether errors have messages. Where they do not, nothing is worked out for one.
pub(crate) const EXPLAINS: bool = cfg!(feature = "messages");

const SUGGESTIONS: usize = if EXPLAINS { 3 } else { 0 };

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $words:literal,)*) => {
        /// What sort of thing went wrong. See [`Error`] for an example.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ErrorKind {
            $($(#[$doc])* $kind,)*
        }

        const KINDS: &[ErrorKind] = &[$(ErrorKind::$kind),*];
        /// One string takes less flash than an array of them.
        const WORDS: &str = concat!($($words, ","),*);
    };
}

kinds! {
    /// No flag has that name.
    UnknownFlag = "unknown flag",
    /// A word is not a flag, and the program takes no others.
    UnexpectedWord = "unexpected word",
    /// A flag that needs a value has none, or a required flag was not given.
    MissingValue = "missing value",
    /// The text is not a value of the flag's type.
    BadValue = "bad value",
    /// The value is outside the flag's range, or its type's.
    OutOfRange = "out of range",
    /// The flag is a constant in this build.
    ReadOnly = "read-only",
    /// The flag's gate is off.
    Locked = "locked",
    /// Two settings or rules disagree.
    Contradiction = "contradiction",
    /// A `check` or a `constraint` refused.
    Constraint = "constraint",
    /// A file or an option string cannot be read, or is past a limit.
    BadFile = "bad text",
    /// A store or a group has no room for the text.
    NoRoom = "no room",
    /// The flag cannot change any more.
    Frozen = "frozen",
    /// A live write came before start-up.
    NotInstalled = "not installed",
    /// The system cannot give the protection that was demanded.
    Protection = "not protected",
    /// The dialect has no way to write a value.
    Inexpressible = "inexpressible",
    /// A manifest is damaged, or is not this program's.
    BadManifest = "bad manifest",
}

/// Why something was refused. Its message names the flag, the text, where that came from and
/// what was expected; it holds no secret and no control character but line breaks of its own.
///
/// Making one never calls the global allocator. Without `std`, a message ends after 256 bytes.
/// Without the `messages` feature, an error is only its kind and its flag: `out of range: channel`.
///
/// ```
/// use flagstone::{ErrorKind, Settings};
///
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Threads that mark.
///     pub Markers: u32 = 2;
/// }
/// flagstone::registry!(pub Vm: (Gc));
///
/// let error = Settings::<Vm>::new().parse_args(["--makrers=4"]).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnknownFlag);
/// assert_eq!(error.to_string(), "unknown flag `--makrers` (argument 1); did you mean --markers?");
/// ```
#[derive(Clone)]
pub struct Error(pub(crate) Held<Facts>);

#[derive(Clone)]
pub(crate) struct Facts {
    /// That of its flag or of its suggestions. An error has at most one of the two.
    table: Option<&'static Table>,
    /// The index of that flag, above the kind. An error of two words is returned in registers.
    code: NonZero<usize>,
    /// The own names of the flags.
    suggestions: [Option<NameIndex>; SUGGESTIONS],
    pub(crate) message: Message,
    /// Whether it is about an unknown name in a file, which a start-up may forgive.
    #[cfg(feature = "files")]
    pub(crate) is_unknown_in_file: bool,
    #[cfg(feature = "operate")]
    parts: parts::ErrorParts,
}

impl Error {
    #[cfg_attr(feature = "messages", cold)]
    #[cfg_attr(not(feature = "messages"), inline(always))]
    pub(crate) fn new(kind: ErrorKind, flag: Option<FlagInfo>, message: Message) -> Self {
        let (table, index) = flag.map_or((None, 0), |flag| (Some(flag.table), flag.index.get()));
        let code = NonZero::<usize>::MIN | (index * KINDS.len() + kind as usize) << 1;
        Self(Held::new(Facts {
            table,
            code,
            suggestions: [None; SUGGESTIONS],
            message,
            #[cfg(feature = "files")]
            is_unknown_in_file: false,
            #[cfg(feature = "operate")]
            parts: parts::ErrorParts::NONE,
        }))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn saying(
        kind: ErrorKind,
        flag: Option<FlagInfo>,
        text: fmt::Arguments<'_>,
    ) -> Self {
        Self::new(kind, flag, Message::new(text))
    }

    /// Makes the message longer.
    #[cfg_attr(feature = "messages", inline(never))]
    pub(crate) fn add(&mut self, text: fmt::Arguments<'_>) {
        self.0.message.add(text);
    }

    /// Ends the message with the words in which one of the program's own functions has refused.
    #[inline]
    pub(crate) fn because(mut self, reason: &dyn fmt::Display) -> Self {
        #[cfg(feature = "operate")]
        {
            self.0.parts.reason = self.message().len().try_into().ok();
        }
        if EXPLAINS {
            self.add(format_args!("{reason}"));
        }
        self
    }

    /// The indexes of its flag and its kind.
    fn parts(&self) -> (usize, usize) {
        let code = self.0.code.get() >> 1;
        (code / KINDS.len(), code % KINDS.len())
    }

    /// Gives suggestions to an error that is about no flag.
    fn suggest(&mut self, table: &'static Table, nearest: &[FlagIndex]) {
        let facts = &mut *self.0;
        for (place, flag) in facts.suggestions.iter_mut().zip(nearest) {
            (facts.table, *place) = (Some(table), Some(NameIndex::new(flag.get())));
        }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        KINDS[self.parts().1]
    }

    /// The flag that it is about. An alias is reported as its flag.
    pub fn flag(&self) -> Option<FlagInfo> {
        let table = self.0.table.filter(|_| self.0.suggestions.iter().all(Option::is_none))?;
        Some(table.flag(FlagIndex::new(self.parts().0)))
    }

    /// Up to three flags whose names are near an unknown one, the nearest first.
    pub fn suggestions(&self) -> impl Iterator<Item = FlagInfo> + use<> {
        let (table, names) = (self.0.table, self.0.suggestions.into_iter().flatten());
        outlined(names.filter_map(move |name| Some(table?.flag(FlagIndex::new(name.get())))))
    }

    /// The text that `Display` shows, or without the `messages` feature the kind in words.
    pub fn message(&self) -> &str {
        if EXPLAINS {
            return self.0.message.as_str();
        }
        let (mut words, mut rest) = (&[][..], WORDS.as_bytes());
        for _ in 0..self.parts().1 + 1 {
            let (first, others) = bytes::split_once(rest, b',');
            (words, rest) = (first, others.unwrap_or_default());
        }
        bytes::text(words)
    }
}

/// Makes an [`Error`] from a kind, perhaps a flag, and a format string.
macro_rules! error {
    ($kind:ident, $flag:expr, $($message:tt)+) => {
        match ($crate::ErrorKind::$kind, $flag.into()) {
            (kind, flag) if $crate::error::EXPLAINS => {
                $crate::Error::saying(kind, flag, format_args!($($message)+))
            }
            (kind, flag) => $crate::Error::new(kind, flag, $crate::error::message::Message::empty()),
        }
    };
}
pub(crate) use error;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        match self.flag().filter(|_| !EXPLAINS) {
            Some(flag) => f.write_str(": ").and_then(|()| f.write_str(flag.name())),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())
    }
}

impl core::error::Error for Error {}

static_assertions::assert_impl_all!(Error: Send, Sync);
