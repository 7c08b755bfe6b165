//! The board: a Cortex-M3 with an MPU, and a debugger for a console. Nothing here knows of flags.

#![no_std]

pub mod mpu;
pub mod stack;

use cortex_m_semihosting::{debug, hprintln, nr, syscall1};

/// The line that the boot loader passes, without the image's name in front.
pub fn command_line(buffer: &mut [u8]) -> &[u8] {
    let mut request = [buffer.as_mut_ptr() as usize, buffer.len()];
    // SAFETY: the debugger writes within `buffer`, and the length of the line to `request`.
    let failed = unsafe { syscall1(nr::GET_CMDLINE, request.as_mut_ptr() as usize) } != 0;
    if failed {
        hprintln!("error: the command line is longer than {} bytes", buffer.len() - 1);
        exit(debug::EXIT_FAILURE);
    }
    buffer[..request[1]].splitn(2, |&byte| byte == b' ').nth(1).unwrap_or_default()
}

/// Ends the emulation.
pub fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    hprintln!("panic");
    exit(debug::EXIT_FAILURE)
}
