// The loops in which a flag is read. A generated `main` follows.

use std::hint::black_box;

#[inline(never)]
fn work() {
    black_box(());
}

#[cold]
#[inline(never)]
fn rare() {
    black_box(0);
}

/// The call makes the compiler read a mutable flag again in each round.
#[inline(never)]
fn read_switch(rounds: usize, flag: impl Fn() -> bool) {
    for _ in 0..rounds {
        if flag() {
            rare();
        }
        work();
    }
}

/// The early exit keeps the loop from being unrolled or vectorised. A
/// constant factor needs no register moves, which would differ between readers.
#[inline(never)]
fn read_integer(items: &[u32], flag: impl Fn() -> u32) -> u32 {
    let mut sum = 1_u32;
    for &item in items {
        if item == 0 {
            break;
        }
        sum = (sum ^ flag()).wrapping_mul(1_000_003);
    }
    sum
}

fn measure(rounds: usize, switch: impl Fn() -> bool, integer: impl Fn() -> u32) {
    read_switch(black_box(rounds), switch);
    black_box(read_integer(black_box(&vec![3; rounds]), integer));
}
