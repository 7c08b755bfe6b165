//! The target that the crate is built for, as text. Without a build script its triple is not known,
//! so this asks each `cfg` for the values that it can have.

/// Which of the values a `cfg` has.
macro_rules! one_of {
    ($key:ident: $($value:literal)*) => {
        $(if cfg!($key = $value) { Some($value) } else)* { None }
    };
}

/// The parts of the target that native code depends on.
#[allow(unexpected_cfgs, reason = "older compilers know fewer values")]
pub(super) const TARGET: [Option<&str>; 6] = [
    one_of!(target_arch:
        "aarch64" "arm" "arm64ec" "avr" "bpf" "csky" "hexagon" "loongarch64" "m68k" "mips" "mips32r6"
        "mips64" "mips64r6" "msp430" "powerpc" "powerpc64" "riscv32" "riscv64" "s390x" "sparc"
        "sparc64" "wasm32" "wasm64" "x86" "x86_64" "xtensa"
    ),
    one_of!(target_os:
        "aix" "android" "dragonfly" "emscripten" "espidf" "freebsd" "fuchsia" "haiku" "hermit" "hurd"
        "illumos" "ios" "linux" "macos" "netbsd" "none" "nto" "openbsd" "redox" "solaris" "tvos"
        "uefi" "unknown" "visionos" "vxworks" "wasi" "watchos" "windows"
    ),
    one_of!(target_env: "gnu" "msvc" "musl" "newlib" "ohos" "p1" "p2" "sgx" "uclibc"),
    one_of!(target_abi: "eabi" "eabihf" "elfv1" "elfv2" "ilp32" "llvm" "macabi" "sim" "softfloat" "x32"),
    one_of!(target_endian: "big" "little"),
    one_of!(target_pointer_width: "16" "32" "64"),
];
