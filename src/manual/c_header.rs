//! A header through which C and C++ read the flags of a group that has the option `export`.

use crate::base::{bytes, display, name};
use crate::cell::HEADER_BYTES;
use crate::flag::Group;
use crate::flag::declaration::Declaration;
use crate::flag::group::Body;
use crate::flag::layout::layout_digest;
use crate::meta::Attributes;
use crate::meta::storage::Home;
use crate::value::{Form, Repr, Type};
use core::fmt::{self, Display, Write};

/// The header for a group that is declared with `export("prefix")`.
///
/// Each switch, number, size, duration and choice has a function, which compiles to one load from the
/// memory that `get()` reads. Sizes are in bytes and durations in nanoseconds. Text, lists, options,
/// secrets and values wider than a word have none.
///
/// The header is right for the build that wrote it, since a `cfg`, a pin or `develop` moves the
/// flags. Its `prefix_header_matches()` says whether it is right for the library that was linked.
///
/// ```
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit, export("jit");
///     /// Calls before a method is compiled.
///     pub CallThreshold: u32 = 30;
/// }
///
/// let header = flagstone::manual::c_header::<Jit>().to_string();
/// assert!(header.contains("static inline uint32_t jit_call_threshold(void)"));
/// ```
pub fn c_header<G: Group>() -> impl Display {
    let prefix = const { G::HEADER.export.expect("a header needs a group that has `export`") };
    display(move |f| write_header(G::BODY.get(), prefix, f))
}

#[inline]
fn write_header(group: &Body, prefix: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (ident, digest) = (group.header.ident, layout_digest(group.flags));
    write!(
        f,
        r#"/* The flags of {ident}. Written by flagstone::manual::c_header; do not edit. */
#ifndef FLAGSTONE_{prefix}_H
#define FLAGSTONE_{prefix}_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef FLAGSTONE_LOAD
#if defined(__GNUC__) || defined(__clang__)
#define FLAGSTONE_LOAD(word) __atomic_load_n(&(word), __ATOMIC_RELAXED)
#else
#define FLAGSTONE_LOAD(word) (*(const volatile uintptr_t *)&(word))
#endif
#endif

#ifdef __cplusplus
extern "C" {{
#endif
extern uintptr_t flagstone_{prefix}_frozen[], flagstone_{prefix}_live[];
extern const uint64_t flagstone_{prefix}_layout;
#ifdef __cplusplus
}}
#endif

/* Whether the library was built with the same flags as this header. */
static inline bool {prefix}_header_matches(void) {{
    return flagstone_{prefix}_layout == UINT64_C({digest:#018x});
}}
"#
    )?;
    for ((flag, &home), &slot) in group.flags.iter().zip(group.homes).zip(group.slots) {
        write_flag(flag, home, slot.into(), prefix, f)?;
    }
    writeln!(f, "\n#endif")
}

#[inline]
fn write_flag(
    flag: &Declaration,
    home: Home,
    slot: usize,
    prefix: &str,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let kind = &flag.class.kind;
    let is_left_out = kind.optional || flag.has(Attributes::SECRET.union(Attributes::ABSENT));
    if is_left_out || !flag.class.fits_a_word {
        return Ok(());
    }
    let mut dashed = [0; 2 * name::MAX_LEN];
    let len = name::derive(flag.ident.trim_start_matches("r#").as_bytes(), &mut dashed, 0);
    let function = display(|f| write!(f, "{prefix}_{}", identifier(bytes::text(&dashed[..len]))));
    let bits = display(|f| match home {
        Home::Word => {
            let word = HEADER_BYTES / size_of::<usize>() + slot;
            write!(f, "FLAGSTONE_LOAD(flagstone_{prefix}_frozen[{word}])")
        }
        Home::LiveWord => write!(f, "FLAGSTONE_LOAD(flagstone_{prefix}_live[{slot}])"),
        _ => write!(f, "UINT64_C({})", flag.raw(flag.initial()).bits()),
    });

    writeln!(f, "\n/* {} */", comment(flag.help))?;
    let c_type = c_type(kind);
    writeln!(f, "static inline {c_type} {function}(void) {{")?;
    if kind.repr == Repr::Float {
        writeln!(f, "    uint64_t bits = {bits};\n    double value;")?;
        writeln!(f, "    memcpy(&value, &bits, sizeof value);\n    return value;\n}}")?;
    } else {
        writeln!(f, "    return ({c_type}){bits};\n}}")?;
    }
    for (value, choice) in kind.choices.iter().enumerate() {
        writeln!(f, "enum {{ {function}_is_{} = {value} }};", identifier(choice))?;
    }
    Ok(())
}

fn c_type(kind: &Type) -> impl Display {
    display(move |f| match (kind.form, kind.repr) {
        (Form::Switch, _) => f.write_str("bool"),
        (Form::Choice, _) => f.write_str("int"),
        (_, Repr::Float) => f.write_str("double"),
        (_, Repr::Signed) => write!(f, "int{}_t", 8 * kind.width),
        _ => write!(f, "uint{}_t", 8 * kind.width.min(size_of::<u64>())),
    })
}

fn identifier(name: &str) -> impl Display {
    let spell = |letter: char| if letter.is_alphanumeric() { letter } else { '_' };
    display(move |f| name.chars().try_for_each(|letter| f.write_char(spell(letter))))
}

/// `help` on one line, with nothing that would open or close a comment.
fn comment(help: &str) -> impl Display {
    display(move |f| {
        let mut last = ' ';
        for letter in help.trim().chars() {
            let letter = if letter.is_whitespace() { ' ' } else { letter };
            match (last, letter) {
                (' ', ' ') => {}
                ('*', '/') | ('/', '*') => write!(f, " {letter}")?,
                _ => f.write_char(letter)?,
            }
            last = letter;
        }
        Ok(())
    })
}
