//! Times each of flagstone's operations on 20 flags and on 10,000, and prints Markdown.
//!
//! `cargo run --release` times them all. An argument picks the rows whose names hold it.
//! Unless a row says otherwise it has ten settings at either size, so its ratio is the price of
//! the larger table alone. For a row about every flag, a ratio of 500 is linear.

mod input;
mod operations;
mod registries;
mod timer;

use registries::{Hundred, Large, Small, Thousand, long_chain, long_loop, short_chain, short_loop};
use timer::{Timer, print_table};

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let timers = || [Timer::new(&filter), Timer::new(&filter)];

    let [mut small, mut large] = timers();
    operations::all::<Small>(&mut small);
    operations::all::<Large>(&mut large);
    print_table(["20 flags", "10,000 flags"], [small, large]);

    let [mut hundred, mut thousand, mut large] = [(); 3].map(|()| Timer::new(&filter));
    operations::audit::<Hundred>(&mut hundred);
    operations::audit::<Thousand>(&mut thousand);
    operations::audit::<Large>(&mut large);
    print_table(["100 flags", "1,000 flags", "10,000 flags"], [hundred, thousand, large]);

    let [mut few, mut many] = timers();
    operations::collections(&mut few, 20);
    operations::collections(&mut many, 10_000);
    print_table(["20 items", "10,000 items"], [few, many]);

    let [mut short, mut long] = timers();
    operations::linked::<short_chain::Linked>(&mut short, "chain");
    operations::linked::<long_chain::Linked>(&mut long, "chain");
    operations::linked::<short_loop::Linked>(&mut short, "loop");
    operations::linked::<long_loop::Linked>(&mut long, "loop");
    print_table(["20 rules", "1,000 rules"], [short, long]);
}
