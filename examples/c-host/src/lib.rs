//! The Rust half of a JIT inside a C interpreter. `jit.h` describes these functions, and C reads
//! the flags themselves through `jit_flags.h`.

use flagstone::{Error, Registry, Settings, Size};
use std::ffi::{CStr, c_char};
use std::sync::{Mutex, MutexGuard, PoisonError};

flagstone::flags! {
    /// The just-in-time compiler.
    pub group Jit, export("jit");

    /// Calls before a method is compiled.
    pub CallThreshold: u32 = 30, min(1);
    /// Compile each method at its first call.
    pub Eager: bool = false;
    /// Memory for generated code.
    pub CodeSize: Size = Size::mib(48), min(Size::mib(1));
    /// Mark each call in the output.
    pub Trace: bool = false, live;

    rules {
        strong Eager => CallThreshold = 1;
    }
}
flagstone::registry!(pub Options: (Jit));

/// `jit_text`.
#[repr(C)]
pub struct Text<'a>(*const u8, usize, std::marker::PhantomData<&'a str>);

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_ptr(), text.len(), std::marker::PhantomData)
    }
}

/// `jit_option`.
#[repr(C)]
pub struct Description<'a> {
    name: Text<'a>,
    kind: Text<'a>,
    default: Text<'a>,
    help: Text<'a>,
}

type OnError = extern "C" fn(Text<'_>);

/// The options that have been handed over before the start.
fn pending() -> MutexGuard<'static, Settings<Options>> {
    static PENDING: Mutex<Settings<Options>> = Mutex::new(Settings::new());
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn report<T>(result: Result<T, Error>, on_error: OnError) -> bool {
    result.inspect_err(|error| on_error(error.message().into())).is_ok()
}

#[unsafe(no_mangle)]
pub extern "C" fn jit_each_option(visit: extern "C" fn(&Description<'_>)) {
    for flag in Options::flags() {
        visit(&Description {
            name: flag.name().into(),
            kind: flag.kind().name().into(),
            default: flag.default().to_string().as_str().into(),
            help: flag.help().into(),
        });
    }
}

/// # Safety
///
/// `option` is a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jit_set_option(option: *const c_char, on_error: OnError) -> bool {
    // SAFETY: the caller's promise.
    let mut parts = unsafe { CStr::from_ptr(option) }.to_bytes().splitn(2, |&byte| byte == b'=');
    let (name, value) = (parts.next().unwrap_or_default(), parts.next());
    let result = if Options::frozen().is_some() {
        let mut change = Settings::<Options>::new();
        change.parser().option_bytes(name, value).and_then(|()| Options::apply(&change))
    } else {
        pending().parser().option_bytes(name, value)
    };
    report(result, on_error)
}

#[unsafe(no_mangle)]
pub extern "C" fn jit_start(on_error: OnError) -> bool {
    let resolved = pending().resolve();
    report(resolved.and_then(|resolved| resolved.freeze()), on_error)
}

/// `UPDATE_HEADER=1 cargo test` writes the header anew.
#[test]
fn the_header_is_up_to_date() {
    let header = flagstone::manual::c_header::<Jit>().to_string();
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write("jit_flags.h", &header).unwrap();
    }
    assert_eq!(std::fs::read_to_string("jit_flags.h").unwrap(), header);
}
