//! Pairs, in a heap that is collected by copying and never outgrows `--max-heap`.

use crate::Result;
use crate::flags::{MaxHeap, TraceGc, Vm};
use flagstone::{Flag, Registry};

#[derive(Clone, Copy)]
pub enum Value {
    Number(i64),
    Pair(usize),
}

pub type Pair = [Value; 2];

/// The fewest pairs that there is room for between collections, unless the limit is lower.
const LEAST_ROOM: usize = 1024;

#[derive(Default)]
pub struct Heap {
    pub pairs: Vec<Pair>,
    survivors: usize,
}

impl Heap {
    /// Makes room for one more pair. What `roots` cannot reach may be freed.
    pub fn reserve(&mut self, roots: &mut [Value]) -> Result<()> {
        let limit = (MaxHeap::get().get() / size_of::<Pair>() as u64) as usize;
        if self.pairs.len() >= (2 * self.survivors).max(LEAST_ROOM).min(limit) {
            self.collect(roots);
        }
        if self.pairs.len() >= limit {
            return Err(format!("out of memory: {}", Vm::current().why::<MaxHeap>()).into());
        }
        Ok(())
    }

    fn collect(&mut self, roots: &mut [Value]) {
        let old = std::mem::take(&mut self.pairs);
        let mut moved = vec![None; old.len()];
        let mut evacuate = |value, new: &mut Vec<Pair>| match value {
            Value::Pair(at) => Value::Pair(*moved[at].get_or_insert_with(|| {
                new.push(old[at]);
                new.len() - 1
            })),
            number => number,
        };
        roots.iter_mut().for_each(|root| *root = evacuate(*root, &mut self.pairs));
        self.survivors = 0;
        while let Some(&pair) = self.pairs.get(self.survivors) {
            self.pairs[self.survivors] = pair.map(|half| evacuate(half, &mut self.pairs));
            self.survivors += 1;
        }
        if TraceGc::get() {
            eprintln!("gc: {} of {} pairs survive", self.survivors, old.len());
        }
    }
}
