//! A registry's arrays, sized by const generics.
//!
//! First comes a draft with room to spare, which only the compiler sees, and then a copy of what
//! was used. The copy is in two parts, so that the loader, which writes to each page that has a
//! pointer, finds those close together. The unsorted rules and the hashes of the names are only in
//! the draft.

use super::collect::Collector;
use super::conventions::{Conventions, NameCase};
use super::members;
use super::members::Member;
use super::sizes::Sizes;
use super::spelling::Labels;
use crate::base::each;
use crate::cell::Opaque;
use crate::meta::row::Row;
use crate::resolve::callbacks::Callbacks;
use crate::rule::Strength;
use crate::rule::graph::{FlatRule, Graph, Involvement, Node, RuleShape};
use crate::rule::order::Order;
use crate::table::{Alias, Bounds, ExtraRow, FlagObject, GroupRow, Objects, Parts, Summary};

/// Declares the arrays three times over: owned, borrowed, and borrowed to be filled.
macro_rules! arrays {
    ([$($SIZE:ident)*] $($field:ident: [$item:ty; $LEN:ident] = $blank:expr, $used:ident;)*) => {
        #[derive(Clone, Copy)]
        #[doc(hidden)]
        pub struct Arrays<$(const $SIZE: usize),*> {
            $($field: [$item; $LEN],)*
            summary: Summary,
            pub used: Sizes,
        }

        /// As much of each array as was used.
        #[derive(Clone, Copy)]
        #[doc(hidden)]
        pub struct Filled<'a> {
            $(pub $field: &'a [$item],)*
            summary: &'a Summary,
            used: &'a Sizes,
        }

        pub(super) struct Blanks<'a> {
            $(pub(super) $field: &'a mut [$item],)*
        }

        impl<$(const $SIZE: usize),*> Arrays<$($SIZE),*> {
            /// A draft that has only the names and the help.
            #[track_caller]
            pub const fn spelt(labels: &Labels<FLAGS, GROUPS>, case: NameCase) -> Opaque<Self> {
                $(let mut $field: [$item; $LEN] = [$blank; $LEN];)*
                let (naming, used) = labels.spell(case, Blanks { $($field: &mut $field,)* });
                Opaque::new(Self { $($field,)* summary: Summary { naming, ..Summary::BLANK }, used })
            }

            /// Adds all the rest to what was [spelt](Self::spelt).
            #[track_caller]
            pub const fn draft(
                mut spelt: Opaque<Self>,
                members: &[Member],
                conventions: Conventions,
            ) -> Opaque<Self> {
                let Self { $($field,)* summary, used } = spelt.get_mut();
                (*summary, *used) =
                    Collector::collect(members, conventions, Blanks { $($field,)* }, *summary, *used);
                spelt
            }

            /// The start of each of a draft's arrays, without its summary.
            pub const fn cut(draft: Filled<'_>) -> Opaque<Self> {
                let (summary, used) = (Summary::BLANK, *draft.used);
                Opaque::new(Self { $($field: *draft.$field.first_chunk().unwrap(),)* summary, used })
            }

            /// What was used of a draft, now that the loops in `graph` are known.
            pub const fn finished(
                draft: Filled<'_>,
                graph: Graph<'_>,
                members: &[Member],
                conventions: Conventions,
            ) -> Opaque<Self> {
                let mut arrays = Self::cut(draft);
                arrays.get_mut().summary = *draft.summary;
                tangle(&mut arrays.get_mut().objects, &graph, members, conventions);
                arrays
            }

            pub const fn filled(&self) -> Filled<'_> {
                Filled {
                    $($field: {
                        let len = if $LEN < self.used.$used { $LEN } else { self.used.$used };
                        self.$field.split_at(len).0
                    },)*
                    summary: &self.summary,
                    used: &self.used,
                }
            }
        }
    };
}

arrays! {
    [FLAGS OBJECTS GROUPS ALIASES BOUNDS EXTRAS NODES RULES TEXT HELP HASHES]
    rows: [Row; FLAGS] = Row::BLANK, flags;
    objects: [&'static dyn FlagObject; OBJECTS] = const { Objects::of::<bool>().0[0] }, flags;
    groups: [GroupRow; GROUPS] = GroupRow::BLANK, groups;
    aliases: [Alias; ALIASES] = Alias::BLANK, aliases;
    bounds: [Bounds; BOUNDS] = Bounds::BLANK, bounds;
    extras: [ExtraRow; EXTRAS] = ExtraRow::BLANK, extras;
    callbacks: [Callbacks; EXTRAS] = Callbacks::NONE, extras;
    nodes: [Node; NODES] = Node::BLANK, nodes;
    rules: [FlatRule; RULES] = FlatRule::BLANK, rules;
    text: [u8; TEXT] = 0, text;
    help: [u8; HELP] = 0, help;
    hashes: [u64; HASHES] = 0, flags;
}

/// Gives each flag that is [tangled](Involvement::Tangled) the object that can settle it.
pub(crate) const fn tangle(
    objects: &mut [&'static dyn FlagObject],
    graph: &Graph<'_>,
    members: &[Member],
    conventions: Conventions,
) {
    each!(rule in graph.rules => {
        let flag = rule.target;
        let is_tangled = match rule.strength {
            Strength::Forbid => false,
            Strength::Preset => true,
            _ if matches!(rule.shape, RuleShape::Copy) => true,
            _ => graph.steps[graph.links[flag.0 as usize].step.0 as usize].len > 1,
        };
        if is_tangled {
            let class = members::declaration(members, flag).class;
            objects[flag.get()] = class.objects[conventions.case as usize].0[Involvement::Tangled as usize];
        }
    });
}

impl<'a> Filled<'a> {
    /// These arrays, with those that have no pointers from `plain`.
    pub const fn with(self, plain: Self) -> Self {
        let Self { rows, bounds, nodes, text, help, .. } = plain;
        Self { rows, bounds, nodes, text, help, ..self }
    }

    pub const fn parts(self) -> Parts<'a> {
        let Self { rows, objects, groups, aliases, bounds, extras, text, help, summary, .. } = self;
        Parts { rows, objects, groups, aliases, bounds, extras, text, help, summary }
    }

    pub const fn graph<const LINKS: usize, const RULES: usize, const READS: usize>(
        self,
        order: &'a Order<LINKS, RULES, READS>,
    ) -> Graph<'a> {
        order.graph(self.rows, self.text, self.nodes)
    }
}
