//! A flag as run-time code sees it: small, and free of pointers that a loader would relocate.

use super::storage::Home;
use super::{Attributes, BoundsIndex, ExtraIndex};
use crate::base::bytes;
use crate::value::{Raw, Repr};
use static_assertions::const_assert;

#[derive(Clone, Copy)]
pub struct Row {
    pub(crate) default: u64,
    /// Where its name starts in the table's text. Its HotSpot spelling ends there.
    pub(crate) name: u32,
    /// Where its help ends. It starts where the last flag's ends.
    pub(crate) help_end: u32,
    pub(crate) attributes: Attributes,
    pub(crate) slot: u16,
    pub(crate) bounds: Option<BoundsIndex>,
    pub(crate) extra: Option<ExtraIndex>,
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
        bounds: None,
        extra: None,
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

/// How many bytes a span has.
pub(crate) const fn span_len(span: u64) -> usize {
    (span >> 32) as usize
}

/// Where a span lies in the store's text, unless it is unset or in the table's.
pub(crate) const fn store_range(span: u64) -> Option<core::ops::Range<usize>> {
    let start = (span & (IN_TABLE - 1)) as usize;
    if span & IN_TABLE == 0 { Some(start..start + span_len(span)) } else { None }
}

impl<'a> Texts<'a> {
    /// The bytes of a span, unless it is unset.
    #[inline]
    pub(crate) const fn bytes(&self, span: u64) -> Option<&'a [u8]> {
        if span == Repr::Span.unset() {
            return None;
        }
        let text = if span & IN_TABLE == 0 { self.store } else { self.table };
        Some(bytes::part(text, (span & (IN_TABLE - 1)) as usize, (span >> 32) as usize))
    }

    #[inline]
    pub(crate) const fn raw(&self, repr: Repr, bits: u64) -> Raw<'a> {
        match repr {
            Repr::Span => match self.bytes(bits) {
                Some(bytes) => Raw::Bytes(bytes),
                None => Raw::Unset,
            },
            _ => Raw::Bits(bits),
        }
    }
}
