//! Reads of another crate's flags, each in a function that can be found in the assembly.

use engine::*;
use flagstone::{Flag, Frozen, Ref};

flagstone::registry!(Vm: (Jit));

macro_rules! reads {
    ($($flag:ident)*) => {
        const _: () = {$(
            let _: fn() -> _ = {
                #[unsafe(export_name = concat!("read_", stringify!($flag)))]
                fn read() -> Ref<'static, $flag> {
                    $flag::get()
                }
                read
            };
        )*};
    };
}

reads!(Turbo TierUpCalls Bias Seed Growth Heap Gc TraceJit LogLevel Sampling SoftHeap NextGc);
reads!(Log Paranoid);

/// A loop that touches no memory, unless `factor` does.
#[inline(always)]
fn stir(rounds: u32, factor: impl Fn() -> u32) -> u32 {
    (0..rounds).fold(1, |state: u32, _| state.rotate_left(5).wrapping_mul(factor()))
}

#[unsafe(no_mangle)]
fn loop_with_get(rounds: u32) -> u32 {
    stir(rounds, TierUpCalls::get)
}

#[unsafe(no_mangle)]
fn loop_with_token(rounds: u32, frozen: Frozen<Vm>) -> u32 {
    stir(rounds, || frozen.get::<TierUpCalls>())
}

fn main() {}
