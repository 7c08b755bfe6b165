//! The objects of one store, which are found by their type and their text.
//!
//! So a store can cut back and move its text as it likes. An object whose text has gone is dropped
//! once enough others have been added.

use super::super::KeptSet;
use crate::base::buffer::Buffer;
use crate::cell::kept::{Kept, KeptRef};
use alloc::{sync::Arc, vec::Vec};
use core::any::TypeId;

/// How many objects a store takes beyond twice those that it last found in use.
const SLACK: usize = 8;

#[derive(Clone, Default)]
struct Set {
    /// Sorted by type and text.
    members: Vec<Member>,
    last_in_use: usize,
}

#[derive(Clone)]
struct Member {
    kept: Arc<Kept>,
    /// Where its text was last seen to end.
    end: usize,
}

impl Member {
    /// Whether `text` still has its own, which can only have moved towards the start.
    fn is_in(&mut self, text: &[u8]) -> bool {
        let own = self.kept.lend().bytes();
        let found = (0..=self.end.min(text.len())).rfind(|&end| text[..end].ends_with(own));
        found.inspect(|&end| self.end = end).is_some()
    }
}

impl Set {
    fn search(&self, kind: TypeId, text: &[u8]) -> Result<usize, usize> {
        self.members
            .binary_search_by(|it| (it.kept.kind, it.kept.lend().bytes()).cmp(&(kind, text)))
    }

    fn insert(&mut self, kept: Arc<Kept>, end: usize) {
        match self.search(kept.kind, kept.lend().bytes()) {
            Ok(index) => self.members[index] = Member { kept, end },
            Err(index) => self.members.insert(index, Member { kept, end }),
        }
    }
}

pub(super) fn find<'a>(store: KeptSet<'a>, kind: TypeId, text: &[u8]) -> Option<KeptRef<'a>> {
    let set: &Set = store.attachment()?.downcast_ref()?;
    Some(set.members[set.search(kind, text).ok()?].kept.lend())
}

/// Adds a value, and its items, whose text ends that of the store.
pub(super) fn attach(kept: &Kept, text: &mut dyn Buffer<u8>) {
    let Some(attachment) = text.attachment_mut() else { return };
    // Copies of a store share one set until either adds to it.
    let mut shared: Arc<Set> =
        attachment.take().and_then(|set| set.downcast().ok()).unwrap_or_default();
    let (set, bytes) = (Arc::make_mut(&mut shared), text.items());
    if set.members.len() > 2 * set.last_in_use + SLACK {
        set.members.retain_mut(|member| member.is_in(bytes));
        set.last_in_use = set.members.len();
    }
    for value in kept.lend().items().chain([kept.lend()]) {
        set.insert(value.share(), bytes.len());
    }
    if let Some(attachment) = text.attachment_mut() {
        *attachment = Some(shared);
    }
}
