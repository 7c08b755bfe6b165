//! Whether the process has more rights than the user who started it.

/// Whether the program is set-user-ID or set-group-ID, or on Linux has gained capabilities.
#[cfg(any(target_os = "linux", target_os = "android"))]
pub(crate) fn is_privileged() -> bool {
    use core::ffi::c_ulong;
    const AT_SECURE: c_ulong = 23;
    // SAFETY: this is the C library's signature, and the function takes any number.
    unsafe extern "C" {
        safe fn getauxval(key: c_ulong) -> c_ulong;
    }
    getauxval(AT_SECURE) != 0
}

/// Whether the program is set-user-ID or set-group-ID.
#[cfg(any(
    target_vendor = "apple",
    target_os = "dragonfly",
    target_os = "freebsd",
    target_os = "illumos",
    target_os = "netbsd",
    target_os = "openbsd",
    target_os = "solaris",
))]
pub(crate) fn is_privileged() -> bool {
    // SAFETY: this is the C library's signature, and the function has no preconditions.
    unsafe extern "C" {
        safe fn issetugid() -> core::ffi::c_int;
    }
    issetugid() != 0
}

/// Other systems have no such programs, or no way to tell.
#[cfg(not(any(
    target_os = "linux",
    target_os = "android",
    target_vendor = "apple",
    target_os = "dragonfly",
    target_os = "freebsd",
    target_os = "illumos",
    target_os = "netbsd",
    target_os = "openbsd",
    target_os = "solaris",
)))]
pub(crate) fn is_privileged() -> bool {
    false
}
