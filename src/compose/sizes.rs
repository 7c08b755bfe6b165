//! How long a registry's arrays are, or may have to be.

use super::conventions::{Conventions, bundle_size};
use super::members::Member;
use crate::base::{FAST, each, name};
use crate::flag::declaration::{Declaration, Options};
use crate::meta::Attributes;
use crate::table::OldName;
use crate::table::bundle;
use crate::value::list::LENGTH_BYTES;
use crate::value::{Constant, OPAQUE};

/// Indexes are 16 bits wide, with one value kept for "none".
const MAX_COUNT: usize = u16::MAX as usize - 1;

/// The length of each array.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Sizes {
    pub flags: usize,
    pub groups: usize,
    pub aliases: usize,
    pub bounds: usize,
    pub extras: usize,
    pub nodes: usize,
    pub rules: usize,
    pub text: usize,
    pub help: usize,
    /// Whether any rule gives one flag the value of another.
    pub(super) copies: bool,
}

impl Sizes {
    pub(super) const ZERO: Self = Self {
        flags: 0,
        groups: 0,
        aliases: 0,
        bounds: 0,
        extras: 0,
        nodes: 0,
        rules: 0,
        text: 0,
        help: 0,
        copies: false,
    };

    /// Sizes that are sure to be enough.
    #[track_caller]
    pub const fn at_most(members: &[Member], conventions: Conventions) -> Self {
        let mut sizes = Self::ZERO;
        each!(member in members => {
            let mut prefix = 0;
            each!(part in &member.prefixes.0 => {
                prefix += part.len() + 1;
            });
            sizes.groups += 1;
            sizes.add_aliases(Some(member.body.header.retired), prefix);
            sizes.add_old_names(member.body.header.formerly, prefix);
            each!(flag in member.body.flags => {
                if cfg!(feature = "help") {
                    sizes.help += size_of_val(flag.help);
                }
                if flag.has_options && let Some(Options { name: Some(given), .. }) = flag.options {
                    sizes.text += given.len();
                }
                if !flag.is_ordinary {
                    sizes.add_details(flag, prefix);
                    if let Some(all) = conventions.bundle_of(flag) {
                        let (count, text) = bundle_size(members, all);
                        sizes.text += bundle::room_for(count) + text;
                        sizes.extras += 1;
                    }
                }
            });
            // A derived name is at most twice as long as its identifier, and both are kept.
            sizes.text += 2 * prefix * member.body.flags.len() + 3 * member.body.header.source_len;
            sizes.flags += member.body.flags.len();
            sizes.add_rules(member.body.rules);
        });
        assert!(
            sizes.flags + sizes.aliases <= MAX_COUNT && sizes.rules <= MAX_COUNT,
            "a registry holds at most 65,534 names and as many rules"
        );
        // Rounding keeps the type of the draft through most changes, and with it the spelling.
        Self {
            text: (sizes.text + name::SLACK).next_power_of_two(),
            nodes: sizes.nodes.next_power_of_two(),
            rules: sizes.rules.next_power_of_two(),
            ..sizes
        }
    }

    const fn add_details(&mut self, flag: &Declaration, prefix: usize) {
        let mut implied =
            if flag.has(Attributes::DEVELOPER.union(Attributes::UNSAFE)) { 3 } else { 0 };
        match flag.default {
            Constant::Feature(launch) => implied += 1 + launch.umbrellas.len(),
            Constant::Preset(assignments) => {
                implied += assignments.len();
                each!(assignment in assignments => {
                    self.text += text_len(&assignment.1);
                });
            }
            _ => {}
        }
        // Up to four copies of the default, and four integers of 128 bits.
        self.text += 4 * text_len(&flag.default) + 64;
        if let Some(options) = &flag.options {
            self.add_aliases(options.aliases, prefix);
            self.add_aliases(options.old_names, prefix);
            if let Some(names) = options.formerly {
                self.add_old_names(names, prefix);
            }
            self.text +=
                if let Some(implicit) = &options.implicit { text_len(implicit) } else { 0 };
            self.text +=
                if let Some((_, limit)) = &options.unsafe_when { text_len(limit) } else { 0 };
            implied += options.role.is_some() as usize;
        }
        self.bounds += flag.has_bounds() as usize;
        self.extras += flag.has_extras() as usize;
        (self.rules, self.nodes) = (self.rules + implied, self.nodes + implied);
    }

    const fn add_old_names(&mut self, names: &[OldName], prefix: usize) {
        each!(old in names => {
            self.add_aliases(Some(&[old.name]), prefix);
        });
    }

    const fn add_aliases(&mut self, names: Option<&[&str]>, prefix: usize) {
        if let Some(names) = names {
            each!(name in names => {
                (self.aliases, self.text) = (self.aliases + 1, self.text + prefix + name.len());
            });
        }
    }

    /// The length of a graph's links.
    pub const fn links(&self) -> usize {
        if self.rules == 0 { 0 } else { self.flags + 1 }
    }

    /// The length of a state's copies.
    pub const fn copies(&self) -> usize {
        if self.copies { self.rules } else { 0 }
    }

    /// The length of an index of names, which is kept at most half full.
    pub const fn buckets(&self) -> usize {
        (2 * (self.flags + self.aliases)).next_power_of_two()
    }

    /// The length of the hints, which only the short cut needs.
    pub const fn hints(&self) -> usize {
        if FAST { self.buckets() } else { 0 }
    }
}

pub(super) const fn text_len(value: &Constant) -> usize {
    match value {
        Constant::Text(text) => text.len(),
        Constant::Value(_) => OPAQUE.len(),
        Constant::Wide(bytes) => bytes.len(),
        Constant::Items(items) => {
            let mut len = 0;
            each!(item in items => {
                len += LENGTH_BYTES + item.len();
            });
            len
        }
        _ => 0,
    }
}
