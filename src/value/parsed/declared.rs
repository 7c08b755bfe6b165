//! The objects for what declarations write. Each is made when it is first needed, and then stays.

use crate::base::bytes::mix_bytes;
use crate::cell::kept::{Kept, KeptRef};
use alloc::{boxed::Box, sync::Arc};
use core::any::TypeId;
use spin::Once;

struct ChainLink {
    kind: TypeId,
    key: Box<[u8]>,
    kept: Arc<Kept>,
    next: Once<Box<ChainLink>>,
}

static CHAINS: [Once<Box<ChainLink>>; 16] = [const { Once::new() }; 16];

/// The value of that `kind` for `key`. If there is none yet, it is what `make` gives.
#[inline]
pub(super) fn find(
    kind: TypeId,
    key: &[u8],
    make: &dyn Fn() -> Option<Arc<Kept>>,
) -> Option<KeptRef<'static>> {
    let (mut link, mut made) = (&CHAINS[mix_bytes(0, key) as usize % CHAINS.len()], None);
    loop {
        match (link.get(), &made) {
            (Some(node), _) if node.kind == kind && *node.key == *key => {
                return Some(node.kept.lend());
            }
            (Some(node), _) => link = &node.next,
            // The program's own code runs outside `call_once`, since it may read other flags.
            (None, None) => {
                made = Some(Box::new(ChainLink {
                    kind,
                    key: key.into(),
                    kept: make()?,
                    next: Once::new(),
                }));
            }
            (None, Some(_)) => _ = link.call_once(|| made.take().expect("it was just matched")),
        }
    }
}
