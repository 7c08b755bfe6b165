//! Values that are kept as the text that users type: strings and paths.

use super::{Common, Constant, Encoded, Form, Invalid, Raw, Syntax, Type, Value, utf8};
use crate::base::buffer::Buffer;
use crate::base::escape::Escaped;
use core::fmt::{self, Display};

crate::__literal!(&'static str, |text| Constant::Text(text));

/// The parts of [`Value`] that all text shares.
macro_rules! written_as_text {
    ($form:ident, $name:literal, $expected:literal) => {
        type Default = &'static str;
        type Literal = &'static str;
        type Bound = &'static str;
        type Borrowed = typenum::B1;

        super::made_as_read!();

        const TYPE: Type = Type::of(Form::$form, $name, $expected);
        const IS_PRIMITIVE: bool = true;

        fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            Escaped(raw.bytes().unwrap_or_default()).fmt(f)
        }
    };
}

fn keep(bytes: &[u8], out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
    out.append(bytes)?;
    Ok(Encoded::Appended)
}

impl Value for &'static str {
    type Ref<'a> = &'a str;

    written_as_text!(Text, "string", "text");

    const COMMON: Option<Common> = Some(Common::Str);

    #[inline]
    fn decode(raw: Raw<'_>) -> &str {
        raw.text()
    }

    fn encode(value: &str, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        keep(value.as_bytes(), out)
    }

    fn read(text: &[u8], _: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        Self::encode(utf8(text)?, out)
    }
}

/// On Unix a path is any bytes. Elsewhere it must be Unicode.
#[cfg(feature = "std")]
impl Value for &'static std::path::Path {
    type Ref<'a> = &'a std::path::Path;

    written_as_text!(Path, "path", "a path");

    #[inline]
    fn decode(raw: Raw<'_>) -> &std::path::Path {
        #[cfg(unix)]
        let path: &std::ffi::OsStr =
            std::os::unix::ffi::OsStrExt::from_bytes(raw.bytes().unwrap_or_default());
        #[cfg(not(unix))]
        let path = raw.text();
        path.as_ref()
    }

    fn encode(value: &std::path::Path, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        Self::read(value.as_os_str().as_encoded_bytes(), Syntax::PLAIN, out)
    }

    fn read(text: &[u8], syntax: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        let text = if syntax.tilde { super::path::expand_tilde(text)? } else { text.into() };
        keep(if cfg!(unix) { &text } else { utf8(&text)?.as_bytes() }, out)
    }
}
