//! The memory protection unit of ARMv7-M.

use cortex_m::peripheral::{MPU, SCB};
use cortex_m_rt::exception;
use cortex_m_semihosting::{debug, hprintln};

const ENABLE: u32 = 1;
const DEFAULT_MAP_ELSEWHERE: u32 = 1 << 2;
const NORMAL_MEMORY: u32 = 1 << 17;
const READ_ONLY: u32 = 0b110 << 24;
const NEVER_EXECUTE: u32 = 1 << 28;
const REPORT_MEMORY_FAULTS: u32 = 1 << 16;

/// Makes a range read-only, if a region is free and can cover exactly that range.
pub fn protect(start: *const u8, len: usize) -> bool {
    if len < 32 || !len.is_power_of_two() || !start.addr().is_multiple_of(len) {
        return false;
    }
    // SAFETY: these are the core's own registers, and no interrupt handler uses them. The region
    // covers the given range alone, and all other memory keeps its default access.
    unsafe {
        let mpu = &*MPU::PTR;
        let regions = mpu._type.read() >> 8 & 0xff;
        let has_selected_a_free_region = (0..regions).any(|region| {
            mpu.rnr.write(region);
            mpu.rasr.read() & ENABLE == 0
        });
        if !has_selected_a_free_region {
            return false;
        }
        mpu.rbar.write(start.addr() as u32);
        mpu.rasr.write(NEVER_EXECUTE | READ_ONLY | NORMAL_MEMORY | (len.ilog2() - 1) << 1 | ENABLE);
        mpu.ctrl.write(DEFAULT_MAP_ELSEWHERE | ENABLE);
        (*SCB::PTR).shcsr.modify(|handlers| handlers | REPORT_MEMORY_FAULTS);
    }
    cortex_m::asm::dsb();
    cortex_m::asm::isb();
    true
}

/// Plays a stray pointer. The firmware ends well only if the MPU stops the write.
///
/// # Safety
///
/// `word` is an aligned word of RAM, for which zero is a valid value.
pub unsafe fn write_and_expect_a_fault(word: *const usize) -> ! {
    hprintln!("writing to {}", word.addr());
    // SAFETY: the caller's promise.
    unsafe { word.cast_mut().write_volatile(0) };
    hprintln!("the write went through");
    crate::exit(debug::EXIT_FAILURE)
}

#[exception]
fn MemoryManagement() -> ! {
    // SAFETY: reading the address of the fault has no effect.
    hprintln!("the MPU stopped a write to {}", unsafe { (*SCB::PTR).mmfar.read() });
    crate::exit(debug::EXIT_SUCCESS)
}
