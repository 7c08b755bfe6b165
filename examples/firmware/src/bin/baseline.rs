//! The same firmware without flagstone, to measure against. Its values are fixed.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::sync::atomic::AtomicUsize;
use cortex_m_semihosting::hprintln;
use firmware::{command_line, mpu, stack};

#[repr(align(32))]
struct Guarded(AtomicUsize);

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut buffer = [0; 256];
    black_box(command_line(&mut buffer));
    let guarded = Guarded(AtomicUsize::new(0));
    mpu::protect(guarded.0.as_ptr().cast(), black_box(size_of::<Guarded>()));
    hprintln!("stack: {} bytes", stack::peak());

    let (name, clock, channel, power) = black_box(("node", 50_u8, 15_u8, 0_i8));
    hprintln!("{}: {} MHz, channel {}, {} dBm", name, clock, channel, power);
    // SAFETY: this is the word of an atomic integer.
    unsafe { mpu::write_and_expect_a_fault(guarded.0.as_ptr()) }
}
