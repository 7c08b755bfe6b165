//! Work for the end of the process.

/// Has `work` run when the process exits normally, where there is a C library to do that.
pub(crate) fn at_exit(_work: extern "C" fn()) {
    #[cfg(any(unix, windows, target_os = "wasi"))]
    {
        unsafe extern "C" {
            // SAFETY: this is the function's type in every C library, and any function will do.
            safe fn atexit(work: extern "C" fn()) -> core::ffi::c_int;
        }
        atexit(_work);
    }
}
