//! What a dialect and a declaration add to the syntax of a type.

use super::{Form, Raw, Size, Value};
use crate::base::buffer::{Buffer, Full};
use core::{fmt, time::Duration};

/// How users write the values of one flag, in one dialect.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Syntax {
    /// HotSpot's numbers: `k`, `m`, `g` and `t` on any integer, and no subnormal floats.
    pub(crate) hotspot: bool,
    /// The kernel's numbers: a leading zero means octal.
    pub(crate) octal: bool,
    /// Whether a path's leading `~` is the home directory.
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only `std` has paths"))]
    pub(crate) tilde: bool,
    /// What splits one word into several items of a list.
    pub(crate) separator: Option<u8>,
    pub(crate) notation: Option<&'static Notation>,
}

impl Syntax {
    pub(crate) const PLAIN: Self =
        Self { hotspot: false, octal: false, tilde: false, separator: None, notation: None };

    /// The bytes or nanoseconds that a bare number counts, if the flag says.
    pub(crate) fn unit(self) -> Option<u64> {
        Some(self.notation?.unit?.bits)
    }

    /// The items that one word gives a list. Empty ones do not count.
    ///
    /// Double quotes are quotes only in a word that needs them, for an item with a separator in it.
    pub(crate) fn items(self, word: &[u8]) -> impl Iterator<Item = &[u8]> {
        let fields = Fields { rest: Some(word), separator: self.separator, takes_quotes: true };
        let needs_quotes = |separator| {
            word.contains(&b'"') && fields.clone().any(|item| item.contains(&separator))
        };
        Fields { takes_quotes: self.separator.is_some_and(needs_quotes), ..fields }
    }

    /// Writes a word for [`items`](Self::items) to split. Not every list comes back the same.
    pub(crate) fn write_items<'a>(
        self,
        items: impl IntoIterator<Item = &'a [u8]>,
        out: &mut dyn Buffer<u8>,
    ) -> Result<(), Full> {
        items.into_iter().enumerate().try_for_each(|(index, item)| {
            let separator = self.separator.filter(|_| index > 0);
            let quote = self.separator.is_some_and(|it| item.contains(&it)).then_some(b'"');
            let parts = [separator.as_slice(), quote.as_slice(), item, quote.as_slice()];
            parts.iter().try_for_each(|part| out.append(part))
        })
    }
}

#[derive(Clone)]
struct Fields<'a> {
    rest: Option<&'a [u8]>,
    separator: Option<u8>,
    takes_quotes: bool,
}

impl<'a> Fields<'a> {
    fn take(&mut self) -> Option<&'a [u8]> {
        let text = self.rest.take()?;
        let Some(separator) = self.separator else { return Some(text) };
        let text = text.trim_ascii_start();
        if let ([b'"', inner @ ..], true) = (text, self.takes_quotes) {
            let ends_field = |after: &[u8]| {
                let next = after.iter().find(|&&it| it == separator || !it.is_ascii_whitespace());
                next.is_none_or(|&next| next == separator)
            };
            match (0..inner.len()).find(|&end| inner[end] == b'"' && ends_field(&inner[end + 1..]))
            {
                Some(end) => {
                    self.rest = inner.get(end + 1..);
                    return inner.get(..end);
                }
                // No later quote closes either.
                None => self.takes_quotes = false,
            }
        }
        let mut parts = text.splitn(2, |&byte| byte == separator);
        let item = parts.next();
        self.rest = parts.next();
        item.map(<[u8]>::trim_ascii_end)
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a [u8];

    #[inline(never)]
    fn next(&mut self) -> Option<&'a [u8]> {
        core::iter::from_fn(|| self.take()).find(|item| !item.is_empty())
    }
}

/// The options that give users other ways to write a value.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    pub(crate) unit: Option<Unit>,
    pub(crate) total: Option<Total>,
    /// Other words for `None`.
    pub(crate) none: Option<&'static [&'static str]>,
}

impl Notation {
    pub(crate) const PLAIN: Self = Self { unit: None, total: None, none: None };
}

/// What a size may be a percentage of.
#[derive(Clone, Copy)]
pub(crate) struct Total {
    pub(crate) description: &'static str,
    pub(crate) size: fn() -> Size,
}

/// What a bare number counts.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Unit {
    pub(crate) form: Form,
    pub(crate) bits: u64,
    /// A pointer, so that help links the code for only the units that are declared.
    pub(crate) show: fn(Raw<'_>, &mut fmt::Formatter<'_>) -> fmt::Result,
}

/// Lets const code take a unit of either type.
#[doc(hidden)]
pub struct Measure<T>(pub T);

impl Measure<Size> {
    pub const fn size_or_duration(self) -> Unit {
        Unit { form: Form::Size, bits: self.0.get(), show: Size::show }
    }
}

impl Measure<Duration> {
    pub const fn size_or_duration(self) -> Unit {
        Unit {
            form: Form::Duration,
            bits: super::duration::nanoseconds(self.0),
            show: Duration::show,
        }
    }
}
