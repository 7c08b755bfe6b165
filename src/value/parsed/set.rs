//! The objects of one store, which are found by their type and their text.
//!
//! So a store can cut back and move its text as it likes. An object whose text has gone is dropped
//! once enough others have been added.

use super::super::KeptSet;
use crate::base::{buffer::Buffer, bytes};
use crate::cell::kept::{Kept, KeptRef};
use alloc::{sync::Arc, vec, vec::Vec};
use core::{any::TypeId, mem};

/// How many objects a store takes beyond twice those that it last found in use.
const SLACK: usize = 8;

/// About how many members a bucket has, so that adding one moves few others.
const BUCKET_LEN: usize = 16;

#[derive(Clone, Default)]
struct Set {
    /// By the hash of their text. Each is sorted by hash, type and text.
    buckets: Vec<Vec<SetItem>>,
    len: usize,
    last_in_use: usize,
}

#[derive(Clone)]
struct SetItem {
    kept: Arc<Kept>,
    hash: u64,
    /// Where its text was last seen to end. It is `None` for one that is only an item of a list.
    end: Option<usize>,
}

impl SetItem {
    #[inline]
    fn new(kept: KeptRef<'_>, end: Option<usize>) -> Self {
        Self { kept: kept.share(), hash: bytes::mix_bytes(0, kept.bytes()), end }
    }

    /// Where its text ends in the store's, which can only have moved it towards the start.
    #[inline]
    fn end_in(&self, text: &[u8]) -> Option<usize> {
        let own = self.kept.lend().bytes();
        (0..=self.end?.min(text.len())).rfind(|&end| text[..end].ends_with(own))
    }
}

impl Set {
    /// The bucket for an object, and its place or the place for it in that.
    #[inline]
    fn search(&self, hash: u64, kind: TypeId, text: &[u8]) -> (usize, Result<usize, usize>) {
        let bucket = hash as usize % self.buckets.len();
        let place = self.buckets[bucket].binary_search_by(|it| {
            let by_content = || (it.kept.kind, it.kept.lend().bytes()).cmp(&(kind, text));
            it.hash.cmp(&hash).then_with(by_content)
        });
        (bucket, place)
    }

    /// Adds a value whose text ends at `end`, and its items.
    #[inline]
    fn add(&mut self, value: KeptRef<'_>, end: usize) {
        let needed = (self.len + value.items().count()) / BUCKET_LEN + 1;
        if self.buckets.len() < needed {
            let members = mem::replace(&mut self.buckets, vec![Vec::new(); 2 * needed - 1]);
            self.len = 0;
            members.into_iter().flatten().for_each(|member| self.insert(member));
        }
        value.items().for_each(|item| self.insert(SetItem::new(item, None)));
        self.insert(SetItem::new(value, Some(end)));
    }

    #[inline]
    fn insert(&mut self, mut member: SetItem) {
        match self.search(member.hash, member.kept.kind, member.kept.lend().bytes()) {
            (bucket, Ok(index)) => {
                let held = &mut self.buckets[bucket][index];
                member.end = member.end.or(held.end);
                *held = member;
            }
            (bucket, Err(index)) => {
                self.buckets[bucket].insert(index, member);
                self.len += 1;
            }
        }
    }

    /// Keeps only the values that `text` still has, and their items.
    #[inline]
    fn sweep(&mut self, text: &[u8]) {
        for member in mem::take(self).buckets.iter().flatten() {
            if let Some(end) = member.end_in(text) {
                self.add(member.kept.lend(), end);
            }
        }
        self.last_in_use = self.len;
    }
}

#[inline]
pub(super) fn find<'a>(store: KeptSet<'a>, kind: TypeId, text: &[u8]) -> Option<KeptRef<'a>> {
    let set: &Set = store.attachment()?.downcast_ref()?;
    let (bucket, index) = set.search(bytes::mix_bytes(0, text), kind, text);
    Some(set.buckets[bucket][index.ok()?].kept.lend())
}

/// Adds a value, and its items, whose text ends that of the store.
#[inline]
pub(super) fn attach(kept: &Kept, text: &mut dyn Buffer<u8>) {
    let Some(attachment) = text.attachment_mut() else { return };
    // Copies of a store share one set until either adds to it.
    let mut shared: Arc<Set> =
        attachment.take().and_then(|set| set.downcast().ok()).unwrap_or_default();
    let (set, bytes) = (Arc::make_mut(&mut shared), text.items());
    if set.len > 2 * set.last_in_use + SLACK {
        set.sweep(bytes);
    }
    set.add(kept.lend(), bytes.len());
    if let Some(attachment) = text.attachment_mut() {
        *attachment = Some(shared);
    }
}
