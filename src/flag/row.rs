//! A flag as run-time code sees it: small, and free of pointers that a loader would relocate.

use super::Attributes;
use super::storage::Home;
use crate::base::bytes;
use crate::value::Repr;
use static_assertions::const_assert;

#[derive(Clone, Copy)]
pub struct Row {
    pub(crate) default: u64,
    /// Where its name starts in the table's text. Its HotSpot spelling follows at once.
    pub(crate) name: u32,
    /// Where its help ends. It starts where the last flag's ends.
    pub(crate) help_end: u32,
    pub(crate) attributes: Attributes,
    pub(crate) slot: u16,
    /// One more than its index among the table's bounds, or zero.
    pub(crate) bounds: u16,
    /// One more than its index among the table's extras, or zero.
    pub(crate) extra: u16,
    pub(crate) name_len: u8,
    pub(crate) ident_len: u8,
    pub(crate) home: Home,
    pub(crate) repr: Repr,
    pub(crate) is_optional: bool,
    pub(crate) is_switch: bool,
}

const_assert!(size_of::<Row>() <= 32);

impl Row {
    pub(crate) const BLANK: Self = Self {
        default: 0,
        name: 0,
        help_end: 0,
        attributes: Attributes::NONE,
        slot: 0,
        bounds: 0,
        extra: 0,
        name_len: 0,
        ident_len: 0,
        home: Home::Nowhere,
        repr: Repr::Unsigned,
        is_optional: false,
        is_switch: false,
    };

    #[inline(always)]
    pub(crate) const fn has(&self, attributes: Attributes) -> bool {
        self.attributes.0 & attributes.0 != 0
    }
}

/// The bytes that wide values refer to: the table's own, and those of a set of settings.
///
/// The 64 bits of a wide value are a span: a length above a 31-bit offset, and between them a
/// bit that is set for the table's text.
#[derive(Clone, Copy)]
pub(crate) struct Texts<'a> {
    pub(crate) table: &'a [u8],
    pub(crate) store: &'a [u8],
}

const IN_TABLE: u64 = 1 << 31;

pub(crate) const fn store_span(start: usize, end: usize) -> u64 {
    ((end - start) as u64) << 32 | start as u64
}

pub(crate) const fn table_span(start: usize, end: usize) -> u64 {
    store_span(start, end) | IN_TABLE
}

/// Where a span lies in the store's text, unless it is unset or in the table's.
pub(crate) const fn store_range(span: u64) -> Option<core::ops::Range<usize>> {
    let start = (span & (IN_TABLE - 1)) as usize;
    if span & IN_TABLE == 0 { Some(start..start + (span >> 32) as usize) } else { None }
}

impl<'a> Texts<'a> {
    #[inline]
    pub(crate) const fn raw(&self, repr: Repr, bits: u64) -> crate::value::Raw<'a> {
        use crate::value::Raw;
        match repr {
            Repr::Span if bits == Repr::Span.unset() => Raw::Unset,
            Repr::Span => {
                let text = if bits & IN_TABLE == 0 { self.store } else { self.table };
                Raw::Bytes(bytes::part(
                    text,
                    (bits & (IN_TABLE - 1)) as usize,
                    (bits >> 32) as usize,
                ))
            }
            _ => Raw::Bits(bits),
        }
    }
}
