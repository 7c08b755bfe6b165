//! Checks that each of the build's pins has fixed the flag that was meant, and no other.

use super::members;
use super::members::Member;
use crate::base::{bytes, each};
use crate::flag::declaration::Options;
use crate::flag::pin;
use crate::flag::pin::{PINS, Pin};
use crate::meta::{Attributes, FlagIndex, NameIndex};
use crate::table::Parts;
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;

/// `buckets` is the registry's index of dashed names.
#[track_caller]
pub(super) const fn check(parts: &Parts<'_>, buckets: &[Option<NameIndex>], members: &[Member]) {
    let (mut pins, registry) = (PINS, members::registry(members));
    while let Some(pin) = pins.next() {
        let typed = match parts.probe(buckets, pin.name) {
            Some(key) => parts.flag_of(key),
            None => None,
        };
        let (advice, flag) = match (fixed_by(&pin, members), typed, pin.is_for(registry)) {
            ([None, _], _, false) => continue,
            ([Some(flag), _], _, false) => (
                "FLAGSTONE_PIN has `{}` for another registry, yet it also fixes a flag of `{}`, `{}`; list both registries, as in `A:B:name=value`, or give the other flag's path",
                flag,
            ),
            ([Some(flag), Some(_)], ..) => (
                "FLAGSTONE_PIN names `{}`, which is two flags of `{}`; give the path of one, such as `{}`",
                flag,
            ),
            ([Some(_), None], None, _) => continue,
            ([Some(fixed), None], Some(flag), _) if fixed.is(flag) => continue,
            (_, Some(flag), _) => (
                "FLAGSTONE_PIN names `{}` by its prefix in `{}`, which its group cannot know; write `{}`",
                flag,
            ),
            ([None, _], None, _) => refuse(
                "FLAGSTONE_PIN names `{}`, which is not a flag of `{}`; correct it, or write `OtherRegistry:name=value`",
                &[Text(bytes::text(pin.name)), Text(registry)],
            ),
        };
        let mut path = [0; 1024];
        let path = write_path(members, flag, &mut path);
        refuse(advice, &[Text(bytes::text(pin.name)), Text(registry), Text(path)]);
    }
}

/// The first and the last of the flags that `pin` has fixed, the last only if there are several.
const fn fixed_by(pin: &Pin, members: &[Member]) -> [Option<FlagIndex>; 2] {
    let mut found = [None; 2];
    each!(member in members => {
        let wanted = pin.name_in(&member.body.header);
        each!(index in (0, member.body.flags.len()) {
            let flag = &member.body.flags[index];
            if flag.attributes.0 & Attributes::PINNED.0 != 0 && pin::is_named(flag, wanted) {
                found[found[0].is_some() as usize] = Some(FlagIndex::new(member.start + index));
            }
        });
    });
    found
}

/// Writes `module.Group.Name`, which a pin takes for the flag at `index`.
const fn write_path<'a>(members: &[Member], index: FlagIndex, out: &'a mut [u8]) -> &'a str {
    let (group, flag) =
        (&members::member(members, index).body.header, members::declaration(members, index));
    let name = match flag.options {
        Some(Options { name: Some(given), .. }) => given,
        _ => flag.ident,
    };
    let mut at = 0;
    let mut module = group.module.as_bytes();
    while let (outer, Some([_, inner @ ..])) = bytes::split_once(module, b':') {
        at = bytes::copy(out, at, outer);
        (at, module) = (bytes::copy(out, at, b"."), inner);
    }
    each!(part in &[module, b".", group.ident.as_bytes(), b".", name.as_bytes()] => {
        at = bytes::copy(out, at, part);
    });
    bytes::text(out.split_at(at).0)
}
