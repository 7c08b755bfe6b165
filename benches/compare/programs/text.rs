// Prints the nanoseconds of one read of a string flag. A generated `main` follows.

use std::{hint::black_box, time::Instant};

fn measure(rounds: u32, len: impl Fn() -> usize) {
    let start = Instant::now();
    for _ in 0..rounds {
        black_box(len());
    }
    println!("{}", start.elapsed().as_secs_f64() * 1e9 / f64::from(rounds));
}
