//! A registry's groups as one sequence, and the search for a flag among them.

use crate::base::{bytes, each};
use crate::cell::Opaque;
use crate::flag::declaration::Declaration;
use crate::flag::group::Body;
use crate::flag::groups::Tree;
use crate::meta::FlagIndex;
use crate::value::FlagId;
use crate::value::mistake::Part::Text;
use crate::value::mistake::{check_name, refuse};

/// How many prefixes may stand in front of one name.
const MAX_PREFIXES: usize = 4;

/// A group in its registry.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Member {
    pub(crate) body: &'static Body,
    /// The index of its first flag.
    pub(crate) start: usize,
    pub(super) prefixes: Prefixes,
}

/// What stands before a group's names, the outermost first. Those that are not used are empty.
#[derive(Clone, Copy)]
pub(super) struct Prefixes(pub(super) [&'static str; MAX_PREFIXES]);

impl Prefixes {
    pub(super) const NONE: Self = Self([""; MAX_PREFIXES]);

    /// Writes them at `out[at..]`, each with its dot, and returns where they end.
    pub(super) const fn write(&self, out: &mut [u8], mut at: usize) -> usize {
        let mut prefixes: &[&str] = &self.0;
        while let [prefix, rest @ ..] = prefixes
            && let prefix @ [_, ..] = prefix.as_bytes()
        {
            at = bytes::copy(out, at, prefix);
            out[at] = b'.';
            (at, prefixes) = (at + 1, rest);
        }
        at
    }
}

impl Tree {
    pub const fn count(&self) -> usize {
        match self {
            Self::Leaf(_) => 1,
            Self::PrefixLast(_) => 0,
            Self::Branch(trees) => {
                let mut count = 0;
                each!(tree in trees => {
                    count += tree.count();
                });
                count
            }
        }
    }

    #[track_caller]
    pub const fn flatten<const COUNT: usize>(
        &self,
        own: &'static Opaque<Body>,
    ) -> Opaque<[Member; COUNT]> {
        let own = own.get();
        let mut members = [Member { body: own, start: 0, prefixes: Prefixes::NONE }; COUNT];
        self.gather(&mut members, 0, Prefixes::NONE, 0);
        each!(index in (1, COUNT) {
            let (earlier, header) = (members.split_at(index).0, &members[index].body.header);
            if has(earlier, header.id) {
                refuse(
                    "group `{}` is in `{}` twice; list it once",
                    &[Text(header.ident), Text(own.header.ident)]
                );
            }
            members[index].start = members[index - 1].start + members[index - 1].body.flags.len();
        });
        Opaque::new(members)
    }

    #[track_caller]
    const fn gather(
        &self,
        out: &mut [Member],
        mut at: usize,
        prefixes: Prefixes,
        depth: usize,
    ) -> usize {
        match *self {
            Self::PrefixLast(_) => at,
            Self::Leaf(body) => {
                out[at] = Member { body: body.get(), start: 0, prefixes };
                at + 1
            }
            Self::Branch(mut trees) => {
                while let [tree, rest @ ..] = trees {
                    let (mut prefixes, mut depth) = (prefixes, depth);
                    if let [Self::PrefixLast(prefix), ..] = rest {
                        check_name(prefix, registry(out));
                        if depth == MAX_PREFIXES {
                            refuse(
                                "registry `{}` puts five prefixes on a name; join \"{}\" to the one before it",
                                &[Text(registry(out)), Text(prefix)],
                            );
                        }
                        (prefixes.0[depth], depth) = (prefix, depth + 1);
                    }
                    (at, trees) = (tree.gather(out, at, prefixes, depth), rest);
                }
                at
            }
        }
    }
}

const fn has(members: &[Member], group: u64) -> bool {
    each!(member in members => {
        if member.body.header.id == group {
            return true;
        }
    });
    false
}

/// The index and the declaration of a flag that a rule names.
#[track_caller]
pub(super) const fn locate(members: &[Member], flag: &FlagId) -> (FlagIndex, &'static Declaration) {
    each!(member in members => {
        if member.body.header.id == flag.group {
            return (FlagIndex((member.start + flag.index) as u16), &member.body.flags[flag.index]);
        }
    });
    refuse(
        "a rule names flag `{}`, which registry `{}` lacks; add that flag's group to the registry",
        &[Text(flag.ident), Text(registry(members))],
    )
}

/// The name of the registry, whose own group comes last.
pub(super) const fn registry(members: &[Member]) -> &'static str {
    members[members.len() - 1].body.header.ident
}

/// The group of `flag`.
pub(super) const fn member(members: &[Member], flag: FlagIndex) -> &Member {
    each!(member in members => {
        if flag.get() < member.start + member.body.flags.len() {
            return member;
        }
    });
    unreachable!()
}

/// The declaration of `flag`.
pub(super) const fn declaration(members: &[Member], flag: FlagIndex) -> &'static Declaration {
    let member = member(members, flag);
    &member.body.flags[flag.get() - member.start]
}
