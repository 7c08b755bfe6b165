//! A registry's arrays, sized by const generics.
//!
//! They are made twice: a draft with room to spare, which only the compiler sees, and then a copy
//! of what was used. The unsorted rules and the hashes of the names are only in the draft.

use super::collect::Collector;
use super::table::{Alias, Bounds, ExtraRow, GroupRow};
use super::tree::Member;
use crate::base::{FAST, each};
use crate::cell::Opaque;
use crate::flag::declaration::{Declaration, Options, plain};
use crate::flag::row::Row;
use crate::flag::{Attributes, Role};
use crate::rule::graph::{FlatRule, Graph, Node};
use crate::rule::order::Order;
use crate::rule::{Condition, Effect};
use crate::value::{Codec, Constant, codec_of, list::LENGTH_BYTES};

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
    };

    /// Sizes that are sure to be enough.
    #[track_caller]
    pub const fn at_most(members: &[Member]) -> Self {
        let mut sizes = Self::ZERO;
        each!(member in members => {
            let mut prefix = 0;
            each!(part in &member.prefixes => {
                prefix += part.len() + 1;
            });
            sizes.groups += 1;
            sizes.add_aliases(Some(member.body.header.retired), prefix);
            each!(flag in member.body.flags => {
                if cfg!(feature = "help") {
                    sizes.help += flag.help.len();
                }
                sizes.text += match flag.options {
                    Some(Options { name: Some(given), .. }) => prefix + given.len(),
                    // The derived name is at most twice as long as the identifier.
                    _ => 2 * prefix + 3 * flag.ident.len(),
                };
                if !matches!(flag, plain!()) {
                    sizes.add_details(flag, prefix);
                }
            });
            sizes.flags += member.body.flags.len();
            each!(rule in member.body.rules => {
                sizes.add_condition(&rule.when);
                if let Effect::Set(value) | Effect::Clamp(_, value) = &rule.effect {
                    sizes.text += 2 * text_len(value);
                }
                (sizes.rules, sizes.nodes) = (sizes.rules + 1, sizes.nodes + 2);
            });
        });
        assert!(
            sizes.flags + sizes.aliases <= MAX_COUNT && sizes.rules <= MAX_COUNT,
            "a registry holds at most 65,534 names and as many rules"
        );
        sizes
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
            self.text +=
                if let Some(implicit) = &options.implicit { text_len(implicit) } else { 0 };
            self.text +=
                if let Some((_, limit)) = &options.unsafe_when { text_len(limit) } else { 0 };
            implied += options.role.is_some() as usize;
        }
        self.bounds += flag.has_bounds() as usize;
        self.extras += ExtraRow::is_needed(flag) as usize;
        (self.rules, self.nodes) = (self.rules + implied, self.nodes + implied);
    }

    const fn add_aliases(&mut self, names: Option<&[&str]>, prefix: usize) {
        if let Some(names) = names {
            each!(name in names => {
                (self.aliases, self.text) = (self.aliases + 1, self.text + prefix + name.len());
            });
        }
    }

    const fn add_condition(&mut self, condition: &Condition) {
        self.nodes += 1;
        match condition {
            Condition::Compare(_, _, value) => self.text += text_len(value),
            Condition::Not(operand) => self.add_condition(operand),
            Condition::All(operands) | Condition::Any(operands) => {
                each!(operand in operands => {
                    self.add_condition(operand);
                });
            }
            Condition::Off(_) | Condition::On(_) | Condition::Given(_) => {}
        }
    }

    /// The length of a graph's links.
    pub const fn links(&self) -> usize {
        if self.rules == 0 { 0 } else { self.flags + 1 }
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

const fn text_len(value: &Constant) -> usize {
    match value {
        Constant::Text(text) => text.len(),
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

/// What the collector learns beside the arrays.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Summary {
    pub used: Sizes,
    /// One more than the index of the flag in each role, or zero.
    pub(crate) roles: [u16; Role::COUNT],
    pub(crate) rules_digest: u64,
    /// The attributes that any flag has.
    pub(crate) attributes: Attributes,
    pub(crate) has_lists: bool,
}

/// Declares the arrays three times over: owned, borrowed, and borrowed to be filled.
macro_rules! arrays {
    ($($field:ident: [$item:ty; $LEN:ident] = $blank:expr, $used:ident;)*) => {
        #[derive(Clone, Copy)]
        #[doc(hidden)]
        pub struct Arrays<
            const FLAGS: usize,
            const GROUPS: usize,
            const ALIASES: usize,
            const BOUNDS: usize,
            const EXTRAS: usize,
            const NODES: usize,
            const RULES: usize,
            const TEXT: usize,
            const HELP: usize,
            const HASHES: usize,
        > {
            $($field: [$item; $LEN],)*
            pub summary: Summary,
        }

        #[derive(Clone, Copy)]
        #[doc(hidden)]
        pub struct Parts<'a> {
            $(pub $field: &'a [$item],)*
            pub summary: &'a Summary,
        }

        pub(super) struct PartsMut<'a> {
            $(pub(super) $field: &'a mut [$item],)*
        }

        impl<
            const FLAGS: usize,
            const GROUPS: usize,
            const ALIASES: usize,
            const BOUNDS: usize,
            const EXTRAS: usize,
            const NODES: usize,
            const RULES: usize,
            const TEXT: usize,
            const HELP: usize,
            const HASHES: usize,
        > Arrays<FLAGS, GROUPS, ALIASES, BOUNDS, EXTRAS, NODES, RULES, TEXT, HELP, HASHES> {
            #[track_caller]
            pub const fn draft(members: &[Member]) -> Opaque<Self> {
                $(let mut $field: [$item; $LEN] = [$blank; $LEN];)*
                let summary = Collector::collect(members, PartsMut { $($field: &mut $field,)* });
                Opaque::new(Self { $($field,)* summary })
            }

            /// The start of each of a draft's arrays.
            pub const fn trimmed(draft: Parts<'_>) -> Opaque<Self> {
                let summary = *draft.summary;
                Opaque::new(Self { $($field: *draft.$field.first_chunk().unwrap(),)* summary })
            }

            pub const fn parts(&self) -> Parts<'_> {
                let used = &self.summary.used;
                Parts {
                    $($field: {
                        let len = if $LEN < used.$used { $LEN } else { used.$used };
                        self.$field.split_at(len).0
                    },)*
                    summary: &self.summary,
                }
            }
        }
    };
}

arrays! {
    rows: [Row; FLAGS] = Row::BLANK, flags;
    codecs: [&'static dyn Codec; FLAGS] = codec_of::<bool>(), flags;
    groups: [GroupRow; GROUPS] = GroupRow::BLANK, groups;
    aliases: [Alias; ALIASES] = Alias::BLANK, aliases;
    bounds: [Bounds; BOUNDS] = Bounds::BLANK, bounds;
    extras: [ExtraRow; EXTRAS] = ExtraRow::BLANK, extras;
    nodes: [Node; NODES] = Node::BLANK, nodes;
    rules: [FlatRule; RULES] = FlatRule::BLANK, rules;
    text: [u8; TEXT] = 0, text;
    help: [u8; HELP] = 0, help;
    hashes: [u64; HASHES] = 0, flags;
}

impl<'a> Parts<'a> {
    pub const fn graph<const LINKS: usize, const RULES: usize, const READS: usize>(
        &self,
        order: &'a Order<LINKS, RULES, READS>,
    ) -> Graph<'a> {
        order.graph(self.rows, self.text, self.nodes)
    }
}
