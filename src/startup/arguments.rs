//! The process's arguments, without the program's name.

use crate::error::{Error, error};
use std::ffi::OsStr;

/// The arguments as they are now, straight from the system.
///
/// It is `None` if even the program's name is missing. That is so in a constructor which runs
/// before the one that notes where the arguments are.
#[inline]
pub(super) fn now() -> Option<argv::Iter> {
    let mut arguments = argv::iter();
    // A WebAssembly host may well give no arguments at all.
    (arguments.next().is_some() || cfg!(target_family = "wasm")).then_some(arguments)
}

/// The arguments as they were at the first call. A server may overwrite them in place, to change
/// what `ps` shows or to hide a password, and then reload.
#[cfg(unix)]
pub(super) fn as_at_start() -> Result<impl Iterator<Item = &'static OsStr>, Error> {
    use spin::Once;
    use std::os::unix::ffi::OsStrExt;

    /// Each argument and a NUL. Only a long command line needs the heap.
    type Packed = smallvec::SmallVec<[u8; 2048]>;
    static COPY: Once<Packed> = Once::new();

    #[inline(never)]
    fn add(copy: &mut Packed, argument: &OsStr) {
        copy.extend_from_slice(argument.as_bytes());
        copy.push(0);
    }

    fn copy(arguments: impl Iterator<Item: AsRef<OsStr>>) -> Packed {
        let mut copy = Packed::new();
        for argument in arguments {
            add(&mut copy, argument.as_ref());
        }
        copy
    }

    let copy = match (COPY.get(), now()) {
        (Some(copy), _) => copy,
        (None, Some(arguments)) => COPY.call_once(|| copy(arguments)),
        (None, None) => {
            let arguments = in_a_constructor()?;
            COPY.call_once(|| copy(arguments))
        }
    };
    let arguments = copy.split_inclusive(|&byte| byte == 0);
    Ok(arguments.map(|argument| OsStr::from_bytes(argument.strip_suffix(&[0]).unwrap_or(argument))))
}

/// Here [`now`] gives copies, which nothing overwrites.
#[cfg(not(unix))]
pub(super) fn as_at_start() -> Result<impl Iterator<Item = &'static OsStr>, Error> {
    now().ok_or_else(unavailable)
}

/// Where [`now`] has none. The standard library's constructor runs before any of the program's.
#[cold]
pub(super) fn in_a_constructor() -> Result<std::env::ArgsOs, Error> {
    let mut arguments = std::env::args_os();
    arguments.next().map(|_| arguments).ok_or_else(unavailable)
}

#[cold]
fn unavailable() -> Error {
    error!(
        MissingValue,
        None,
        "the process's arguments cannot be read here; start up in `main`, or give `arguments`"
    )
}
