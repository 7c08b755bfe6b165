//! What a resolution notes for the next one: above all, which flags the program's functions read.
//!
//! Nothing declares what a constraint or ergonomics reads, so each is watched as it runs. A later
//! change runs it again only if one of those flags differs.
//!
//! The notes follow all other text in the store, sorted by topic. They take only room that is left
//! over. If there is none they are lost, and every topic is then about every flag.

use super::view::Watch;
use super::work::Work;
use super::{View, Violation};
use crate::meta::FlagIndex;
use crate::rule::Origin;
use crate::value::Raw;
use arrayvec::ArrayVec;
use core::cell::RefCell;

/// A function that reads more flags than this is taken to read them all.
const MOST_READS: usize = 64;

/// A flag's index as the store's text holds it.
type Index = [u8; 2];

/// No table is so large that a flag has this index.
const EVERY_FLAG: Index = [0xff; 2];

/// What a list of flags is noted for, in the order of noting.
#[derive(Clone, Copy)]
pub(crate) enum Topic {
    /// For each computed default: its flag, those that it has read in order, and its flag again.
    ReadByDefaults,
    ReadByErgonomics,
    /// The frozen flags to which ergonomics would now give other values.
    Outdated,
    /// What the constraint of this flag has read, apart from that flag's value.
    ReadByConstraint(FlagIndex),
}

impl Topic {
    const FIRST_CONSTRAINT: u16 = 3;

    /// Keys sort as the topics do.
    fn key(self) -> Index {
        let number = match self {
            Self::ReadByDefaults => 0,
            Self::ReadByErgonomics => 1,
            Self::Outdated => 2,
            Self::ReadByConstraint(flag) => Self::FIRST_CONSTRAINT + flag.0,
        };
        number.to_be_bytes()
    }
}

/// A topic's key, and one of its flags.
type Note = [u8; 4];

/// How many notes end the store's text.
#[derive(Clone, Copy)]
pub(crate) struct NoteCount(u16);

impl NoteCount {
    pub(super) const NONE: Self = Self(0);
    const LOST: u16 = u16::MAX;
}

/// The flags that were noted for one topic.
#[derive(Clone, Copy)]
pub(crate) struct Noted<'a>(&'a [Note]);

impl<'a> Noted<'a> {
    fn indexes(self) -> impl Iterator<Item = Index> + use<'a> {
        self.0.iter().map(|&[_, _, high, low]| [high, low])
    }

    pub(crate) fn contains(self, flag: FlagIndex) -> bool {
        self.indexes().any(|index| index == EVERY_FLAG || index == flag.0.to_be_bytes())
    }

    /// Of the notes on computed defaults, what that of `flag` has read, if that is known.
    pub(super) fn read_by_default_of(
        mut self,
        flag: FlagIndex,
    ) -> Option<impl Iterator<Item = FlagIndex> + use<'a>> {
        loop {
            let (first, rest) = self.0.split_first()?;
            let (read, rest) = rest.split_at(rest.iter().position(|note| note == first)?);
            if first[2..] == flag.0.to_be_bytes() {
                return Some(
                    Self(read).indexes().map(|index| FlagIndex(u16::from_be_bytes(index))),
                );
            }
            self.0 = &rest[1..];
        }
    }

    /// One of the flags about which two sets would tell a function something different.
    pub(super) fn differing(self, before: &View<'_>, after: &View<'_>) -> Option<FlagIndex> {
        let differs = |&flag: &FlagIndex| seen(before, flag) != seen(after, flag);
        self.indexes().find_map(|index| match index {
            EVERY_FLAG => before.touched().chain(after.touched()).find(differs),
            index => Some(FlagIndex(u16::from_be_bytes(index))).filter(differs),
        })
    }
}

/// All that a function can learn of one flag: its value and origin, and what it was given as.
pub(super) fn seen<'a>(view: &View<'a>, flag: FlagIndex) -> (Raw<'a>, Origin, Option<Raw<'a>>) {
    (view.raw(flag), view.origin_at(flag), view.given(flag))
}

/// Lists the flags that one function reads.
#[derive(Default)]
pub(super) struct Reads {
    flags: RefCell<ArrayVec<Index, MOST_READS>>,
    /// A flag that it asked for, and that the registry does not have.
    lacking: core::cell::Cell<Option<&'static str>>,
}

impl Reads {
    /// A function that has read a flag which the registry lacks got a default that means nothing.
    pub(super) fn check_all_were_there(&self) -> Result<(), Violation> {
        let Some(flag) = self.lacking.get() else { return Ok(()) };
        Err(Violation::new(format_args!(
            "its function reads flag `{flag}`, which the registry lacks; add that flag's group"
        )))
    }

    pub(super) fn contains(&self, flag: FlagIndex) -> bool {
        let read = self.flags.borrow();
        read.contains(&EVERY_FLAG) || read.contains(&flag.0.to_be_bytes())
    }
}

/// What the computed defaults of one resolution have read, until its values are final.
#[derive(Default)]
pub(super) struct DefaultsReads(
    RefCell<ArrayVec<Index, { if cfg!(feature = "std") { 1024 } else { 32 } }>>,
);

impl DefaultsReads {
    /// A default that has no room here, or reads its own flag or all, is computed for every change.
    pub(super) fn add(&self, flag: FlagIndex, reads: &Reads) {
        let (mut all, read, own) =
            (self.0.borrow_mut(), reads.flags.borrow(), flag.0.to_be_bytes());
        if !reads.contains(flag) && read.len() + 2 <= all.remaining_capacity() {
            all.extend([own].iter().chain(&*read).chain([&own]).copied());
        }
    }
}

impl Watch for Reads {
    fn notice_lacking(&self, flag: &'static str) {
        self.lacking.set(Some(flag));
    }

    fn notice(&self, flag: Option<FlagIndex>) {
        let index = flag.map_or(EVERY_FLAG, |flag| flag.0.to_be_bytes());
        let mut read = self.flags.borrow_mut();
        if !read.contains(&index) && read.try_push(index).is_err() {
            read[0] = EVERY_FLAG;
        }
    }
}

impl<'a> View<'a> {
    /// `None` if they were lost.
    fn notes(&self) -> Option<&'a [Note]> {
        let count = Some(self.outcome.notes.0).filter(|&count| count != NoteCount::LOST)?;
        Some(self.text[self.text.len() - usize::from(count) * size_of::<Note>()..].as_chunks().0)
    }

    /// The flags whose constraints have read others, if that is known.
    pub(super) fn constraints_with_reads(
        &self,
    ) -> Option<impl Iterator<Item = FlagIndex> + use<'a>> {
        let keys = self.notes()?.iter().map(|&[high, low, ..]| u16::from_be_bytes([high, low]));
        Some(keys.filter_map(|key| key.checked_sub(Topic::FIRST_CONSTRAINT).map(FlagIndex)))
    }

    pub(crate) fn noted(&self, topic: Topic) -> Noted<'a> {
        let Some(notes) = self.notes() else { return Noted(&[[0xff; 4]]) };
        let key = topic.key();
        let notes = &notes[notes.partition_point(|note| [note[0], note[1]] < key)..];
        Noted(&notes[..notes.iter().take_while(|note| [note[0], note[1]] == key).count()])
    }
}

/// These add to a set whose values are final, one topic after the other.
impl Work<'_> {
    pub(super) fn note_flag(&mut self, topic: Topic, flag: FlagIndex) {
        self.note(topic, flag.0.to_be_bytes());
    }

    pub(super) fn note_reads(&mut self, topic: Topic, reads: Reads) {
        reads.flags.into_inner().into_iter().for_each(|index| self.note(topic, index));
    }

    pub(super) fn note_defaults(&mut self, reads: &DefaultsReads) {
        reads.0.borrow().iter().for_each(|&index| self.note(Topic::ReadByDefaults, index));
    }

    /// Takes over what another set has noted.
    pub(super) fn note_again(&mut self, topic: Topic, noted: Noted<'_>) {
        noted.indexes().for_each(|index| self.note(topic, index));
    }

    /// Makes the notes end the text again, after more has been added to the first `text_len` bytes.
    #[cfg(feature = "files")]
    pub(super) fn repeat_notes(&mut self, text_len: usize) {
        let NoteCount(count) = &mut self.outcome.notes;
        if *count != NoteCount::LOST && self.log.text.items().len() > text_len {
            let notes = text_len - usize::from(*count) * size_of::<Note>()..text_len;
            let notes = self.log.text.items()[notes].to_vec();
            if self.log.text.append(&notes).is_err() {
                *count = NoteCount::LOST;
            }
        }
    }

    fn note(&mut self, topic: Topic, flag: Index) {
        let NoteCount(count) = &mut self.outcome.notes;
        if *count != NoteCount::LOST {
            let has_room = self.log.text.append([topic.key(), flag].as_flattened()).is_ok();
            *count = if has_room { *count + 1 } else { NoteCount::LOST };
        }
    }
}
