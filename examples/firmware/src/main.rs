//! Reads a kernel-style command line, freezes the result with the MPU, and shows a write fault.
//!
//! ```text
//! cargo run --release -- -append "name=attic low_power channel=20"
//! ```

#![no_std]
#![no_main]

mod flags;

use cortex_m_semihosting::{debug::EXIT_FAILURE, hprintln};
use firmware::{command_line, exit, mpu, stack};
use flags::{Channel, ClockMhz, Firmware, Name, TxPower};
use flagstone::{Error, Flag, Freeze, Settings};

#[cfg_attr(feature = "messages", expect(clippy::result_large_err, reason = "there is no heap"))]
fn configure(line: &[u8]) -> Result<(), Error> {
    let mut settings = Settings::<Firmware>::new();
    settings.parser().string(line)?;
    settings.resolve()?.freeze_with(Freeze::new().hook(mpu::protect))?;
    Ok(())
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut buffer = [0; 256];
    let line = command_line(&mut buffer);
    #[cfg(feature = "help")]
    if line == b"help" {
        for flag in <Firmware as flagstone::Registry>::flags() {
            hprintln!("{}={}: {}", flag, flag.default(), flag.help());
        }
        exit(cortex_m_semihosting::debug::EXIT_SUCCESS);
    }

    let configured = configure(line);
    hprintln!("stack: {} bytes", stack::peak());
    if let Err(error) = configured {
        hprintln!("error: {}", error);
        exit(EXIT_FAILURE);
    }

    let (name, clock, channel, power) =
        (Name::get(), ClockMhz::get(), Channel::get(), TxPower::get());
    hprintln!("{}: {} MHz, channel {}, {} dBm", name, clock, channel, power);
    let Some(channel) = Channel::address() else { exit(EXIT_FAILURE) };
    // SAFETY: this is the word of an integer flag.
    unsafe { mpu::write_and_expect_a_fault(channel) }
}
