//! Writes the name and the help of each flag, which is the slowest stage.
//!
//! It sees nothing of a registry but its [`Labels`]. So after a change to a default or a rule, an
//! incremental build finds those as they were, and does not run it again.

use super::arrays::Blanks;
use super::conventions::{Conventions, NameCase, bundle_size};
use super::members::{Member, Prefixes};
use super::sizes::Sizes;
use crate::base::bytes::copy_to;
use crate::base::{bytes, each, name};
use crate::cell::Opaque;
use crate::flag::declaration::Options;
use crate::table::{Naming, bundle};
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;

/// What the names and the help of a registry are made from.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Labels<const FLAGS: usize, const GROUPS: usize> {
    flags: [Label; FLAGS],
    /// The prefixes of each group, and where its flags end.
    groups: [(Prefixes, usize); GROUPS],
}

#[derive(Clone, Copy)]
struct Label {
    ident: &'static str,
    given: Option<&'static str>,
    help: &'static str,
    /// The bytes to leave after its name for a [bundle](crate::table::bundle).
    room: usize,
}

impl<const FLAGS: usize, const GROUPS: usize> Labels<FLAGS, GROUPS> {
    #[track_caller]
    pub const fn new(members: &[Member], conventions: Conventions) -> Opaque<Self> {
        let mut flags = [Label { ident: "", given: None, help: "", room: 0 }; FLAGS];
        let (mut groups, mut count) = ([(Prefixes::NONE, 0); GROUPS], 0);
        each!(group in (0, GROUPS) {
            each!(flag in members[group].body.flags => {
                let label = &mut flags[count];
                label.ident = flag.ident;
                if cfg!(feature = "help") {
                    label.help = flag.help;
                }
                if flag.has_options && let Some(Options { name, .. }) = flag.options {
                    label.given = name;
                }
                if !flag.is_ordinary && let Some(all) = conventions.bundle_of(flag) {
                    label.room = bundle::room_for(bundle_size(members, all).0);
                }
                count += 1;
            });
            groups[group] = (members[group].prefixes, count);
        });
        Opaque::new(Self { flags, groups })
    }

    pub const fn count(&self) -> usize {
        FLAGS
    }

    /// Fills in the text, the help, the hashes, and the parts of each row that point to them.
    #[track_caller]
    pub(super) const fn spell(&self, case: NameCase, out: Blanks<'_>) -> (Naming, Sizes) {
        let Blanks { rows, text, help, hashes, .. } = out;
        let (mut naming, mut text_end, mut help_end, mut first) = (Naming::Plain, 0, 0, 0);
        let is_snake_case = matches!(case, NameCase::SnakeCase);
        each!((prefixes, end) in &self.groups => {
            // In const code even a call that does nothing is slow.
            let has_prefix = !prefixes.0[0].is_empty();
            naming.note_prefixes(&prefixes.0);
            each!(index in (first, *end) {
                let label = &self.flags[index];
                let row = &mut rows[index];
                let mut at = if has_prefix { prefixes.write(text, text_end) } else { text_end };
                let mut start = text_end;
                if let Some(given) = label.given {
                    naming.note(given);
                    text_end = bytes::copy(text, at, given.as_bytes());
                } else {
                    let ident = label.ident.as_bytes();
                    if let [b'_', ..] | [b'r', b'#', ..] = ident {
                        label.refuse("makes a name that cannot be typed; add `name(\"...\")`");
                    }
                    let from = at;
                    start = copy_to!(text, from, ident);
                    row.ident_len = (start - text_end) as u8;
                    at = if has_prefix { prefixes.write(text, start) } else { start };
                    text_end = name::derive_within(text, from, start, at);
                    if is_snake_case {
                        name::replace_dashes(text, at, text_end, b'_');
                    }
                }
                let name_len = text_end - start;
                if name_len > name::MAX_LEN {
                    label.refuse("has a name of more than 255 bytes; shorten it");
                }
                if cfg!(feature = "help") {
                    help_end = copy_to!(help, help_end, label.help.as_bytes());
                }
                hashes[index] = bytes::hash_name(text, start, name_len);
                row.name = start as u32;
                row.name_len = name_len as u8;
                row.help_end = help_end as u32;
                text_end += label.room;
            });
            first = *end;
        });
        (naming, Sizes { flags: FLAGS, text: text_end, help: help_end, ..Sizes::ZERO })
    }
}

impl Label {
    #[track_caller]
    const fn refuse(&self, reason: &str) -> ! {
        refuse("flag `{}` {}", &[Text(self.ident), Text(reason)])
    }
}
