//! Compile errors for mistakes in declarations. Nothing is formatted unless there is one.

use super::{Form, Raw, Repr, Type};
use crate::base::{bytes, each, name};
use const_format::{StrWriter, StrWriterMut};

/// What fills one `{}` in a message.
pub(crate) enum Part<'a> {
    Text(&'a str),
    Value(&'a Type, Raw<'a>),
}

/// Fails the build with `template`, each `{}` replaced by the next part.
#[track_caller]
pub(crate) const fn refuse(template: &str, mut parts: &[Part<'_>]) -> ! {
    let writer: &mut StrWriter = &mut StrWriter::new([0; 2048]);
    let (mut out, mut rest) = (writer.as_mut(), template);
    // A message that fills the buffer is only cut short, so the writer's errors are dropped.
    while let (before, Some(_)) = bytes::split_once(rest.as_bytes(), b'{')
        && let [part, others @ ..] = parts
    {
        let _ = out.write_str(rest.split_at(before.len()).0);
        let _ = match part {
            Part::Text(text) => out.write_str(text),
            Part::Value(kind, raw) => write_value(&mut out, kind, *raw),
        };
        (rest, parts) = (rest.split_at(before.len() + "{}".len()).1, others);
    }
    let _ = out.write_str(rest);
    panic!("{}", writer.as_str())
}

const fn write_value(
    out: &mut StrWriterMut<'_>,
    kind: &Type,
    raw: Raw<'_>,
) -> const_format::Result {
    let bits = match (raw, raw.bytes()) {
        (Raw::Bits(bits), _) if !kind.optional || bits != kind.repr.unset() => bits,
        (Raw::Items(_), _) => return out.write_str("a list"),
        (_, Some(bytes)) if kind.is_text() => {
            return out.write_str_debug(bytes::text(bytes));
        }
        (_, Some(bytes)) => {
            let Some(wide) = bytes.first_chunk() else { return Ok(()) };
            return match kind.name.as_bytes() {
                [b'i', ..] => out.write_i128_display(i128::from_be_bytes(*wide) ^ i128::MIN),
                _ => out.write_u128_display(u128::from_be_bytes(*wide)),
            };
        }
        _ => return out.write_str("None"),
    };
    let _ = match (kind.form, kind.repr) {
        (Form::Switch, _) => out.write_str(if bits == 0 { "false" } else { "true" }),
        (Form::Choice, _) => out.write_str(kind.choices[bits as usize]),
        (_, Repr::Float) => write_float(out, f64::from_bits(bits)),
        (_, Repr::Signed) => out.write_i64_display(bits as i64),
        _ => out.write_u64_display(bits),
    };
    out.write_str(match kind.form {
        Form::Size => " bytes",
        Form::Duration => " ns",
        _ => "",
    })
}

/// Writes up to nine decimals, with an exponent for very large and very small numbers.
const fn write_float(out: &mut StrWriterMut<'_>, value: f64) -> const_format::Result {
    const SCALE: u64 = 1_000_000_000;
    if !value.is_finite() {
        return out.write_str(if value.is_nan() { "NaN" } else { "infinity" });
    }
    let (mut size, mut exponent) = (value.abs(), 0);
    if size >= 1e9 || (size < 1e-4 && size > 0.0) {
        while size >= 10.0 {
            (size, exponent) = (size / 10.0, exponent + 1);
        }
        while size < 1.0 {
            (size, exponent) = (size * 10.0, exponent - 1);
        }
    }
    let scaled = (size * SCALE as f64 + 0.5) as u64;
    let _ = out.write_str(if value < 0.0 { "-" } else { "" });
    let _ = out.write_u64_display(scaled / SCALE);
    let _ = out.write_char('.');
    let mut fraction = scaled % SCALE;
    each!(place in (0, 9) {
        if place == 0 || fraction != 0 {
            let _ = out.write_u64_display(fraction * 10 / SCALE);
        }
        fraction = fraction * 10 % SCALE;
    });
    if exponent == 0 {
        return Ok(());
    }
    let _ = out.write_char('e');
    out.write_i32_display(exponent)
}

/// Refuses a given name, alias or prefix that some dialect could not read.
#[track_caller]
pub(crate) const fn check_name(name: &str, owner: &str) {
    let mut rest = name.as_bytes();
    let starts_well = !matches!(rest, [] | [b'-' | b'_' | b'.', ..]);
    if bytes::is_plain_name(rest) {
        rest = &[];
    }
    while let [b'a'..=b'z' | b'-' | b'_' | b'.' | b'A'..=b'Z' | b'0'..=b'9' | 0x80.., more @ ..] =
        rest
    {
        rest = more;
    }
    if !starts_well || !rest.is_empty() || name.len() > name::MAX_LEN {
        refuse(
            "`{}` cannot use the name \"{}\"; start it with a letter or digit, and add up to 254 of those, `-`, `_` or `.`",
            &[Part::Text(owner), Part::Text(name)],
        );
    }
}
