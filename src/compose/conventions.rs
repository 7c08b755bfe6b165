//! What a registry chooses for all of its flags: how they are spelt, and when presets act.

use super::collect::Collector;
use super::members::{self, Member};
use super::sizes::text_len;
use crate::base::{bytes, each};
use crate::flag::declaration::{Declaration, Options};
use crate::meta::row::Row;
use crate::meta::{Attributes, ExtraIndex, FlagIndex};
use crate::resolve::callbacks::Callbacks;
use crate::table::ExtraRow;
use crate::table::bundle::{ASSIGNMENT_BYTES, COUNT_BYTES};
use crate::value::{Assignment, Constant};

/// What `registry!` takes after `names`.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum NameCase {
    Dashed,
    SnakeCase,
}

/// What `registry!` takes after `presets`.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Presets {
    AsDefaults,
    WhenGiven,
}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Conventions {
    pub case: NameCase,
    pub presets: Presets,
}

impl Conventions {
    /// What `flag` sets, if it is a preset that acts when it is given.
    pub(super) const fn bundle_of(self, flag: &Declaration) -> Option<&'static [Assignment]> {
        match (self.presets, &flag.default) {
            (Presets::WhenGiven, Constant::Preset(assignments)) => Some(assignments),
            _ => None,
        }
    }
}

/// How many values a preset sets at most, and the bytes of those that are text.
#[track_caller]
pub(super) const fn bundle_size(members: &[Member], assignments: &[Assignment]) -> (usize, usize) {
    let (mut count, mut text) = (0, 0);
    each!(Assignment(id, value) in assignments => {
        let (more, more_text) = match members::locate(members, id).1.default {
            Constant::Preset(inner) => bundle_size(members, inner),
            _ => (1, text_len(value)),
        };
        (count, text) = (count + more, text + more_text);
    });
    (count, text)
}

impl Collector<'_> {
    /// Adds the [bundle](crate::table::bundle) of a preset, in the room after its name.
    #[track_caller]
    pub(super) const fn add_bundle(&mut self, flag: &Declaration, all: &[Assignment]) {
        let is_plain = flag.attributes.0 & !Attributes::HIDDEN.0 == 0
            && !flag.has_extras()
            && !matches!(
                flag.options,
                Some(Options { old_names: Some(_), .. } | Options { role: Some(_), .. })
            );
        flag.require(
            is_plain,
            "is a preset that acts when it is given, so it takes only `name`, `alias` and `hidden`",
        );
        let Row { name, name_len, .. } = self.out.rows[self.used.flags];
        let start = name as usize + name_len as usize;
        let count = self.add_assignments(all, start + COUNT_BYTES, 0);
        bytes::copy(self.out.text, start, &(count as u16).to_le_bytes());

        // They all share one row of extras, since each resolution looks through those.
        if self.presets_extra.is_none() {
            let (own, index) = (FlagIndex::new(self.used.flags), self.used.extras);
            self.out.extras[index] = ExtraRow { flag: own, ..ExtraRow::BLANK };
            self.out.callbacks[index] =
                Callbacks { add: Some(crate::resolve::preset::expand), ..Callbacks::NONE };
            (self.presets_extra, self.used.extras) = (Some(ExtraIndex::new(index)), index + 1);
        }
        let row = &mut self.out.rows[self.used.flags];
        row.extra = self.presets_extra;
        row.attributes.0 |= Attributes::ACTS_AT_ONCE.0;
    }

    /// Adds to the `count` assignments at `start`, and returns how many there are then. The presets
    /// within a preset come first, so that the outer one wins.
    #[track_caller]
    const fn add_assignments(
        &mut self,
        all: &[Assignment],
        start: usize,
        mut count: usize,
    ) -> usize {
        each!(Assignment(id, value) in all => {
            let flag = members::locate(self.members, id).1;
            if let Constant::Preset(inner) = flag.default {
                flag.require(
                    matches!(value, Constant::Bits(1)),
                    "is a preset that acts when it is given, so another cannot turn it off",
                );
                count = self.add_assignments(inner, start, count);
            }
        });
        each!(Assignment(id, value) in all => {
            let (index, flag) = members::locate(self.members, id);
            if let Constant::Preset(_) = flag.default {
                continue;
            }
            flag.check_value(value, "the value that a preset gives it");
            let ([low, high], bits) = (index.0.to_le_bytes(), self.intern(flag, value, true));
            self.digest = bytes::mix(self.digest, index.0 as u64);
            let (mut at, end) = (start, start + ASSIGNMENT_BYTES * count);
            while at < end && (self.out.text[at] != low || self.out.text[at + 1] != high) {
                at += ASSIGNMENT_BYTES;
            }
            count += (at == end) as usize;
            let at = bytes::copy(self.out.text, at, &[low, high]);
            bytes::copy(self.out.text, at, &bits.to_le_bytes());
        });
        count
    }

    /// Refuses a rule that could never do its job, since it reads or sets a flag that has no value
    /// for rules to see.
    #[track_caller]
    pub(super) const fn check_rules_see_values(&self) {
        each!(index in (0, self.used.rules) {
            self.refuse_if_at_once(self.out.rules[index].target);
        });
        each!(index in (0, self.used.nodes) {
            let node = &self.out.nodes[index];
            if node.reads_a_flag() {
                self.refuse_if_at_once(node.flag);
                let flag = members::declaration(self.members, node.flag);
                flag.require(
                    !matches!(flag.default, Constant::Value(_)) || matches!(node.test, crate::rule::graph::Test::Given),
                    "has a value for its default, which rules cannot read; write the default as text",
                );
            }
        });
    }

    #[track_caller]
    const fn refuse_if_at_once(&self, flag: FlagIndex) {
        if self.out.rows[flag.get()].has(Attributes::ACTS_AT_ONCE) {
            members::declaration(self.members, flag).require(
                false,
                "is a preset that acts when it is given, so no rule can name it; name the flags that it sets",
            );
        }
    }
}
