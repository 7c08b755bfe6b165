//! Lists of groups, which nest, and their flattening into one sequence.

use crate::base::each;
use crate::cell::Opaque;
use crate::flag::mistake::{Part::Text, refuse};
use crate::flag::{Flag, FlagId, declaration::Declaration, group::Body, name};

/// Generic code to apply to every flag type. See [`Groups`] for an example.
pub trait Visitor {
    /// Is called once for each flag, in the order of declaration.
    fn visit<F: Flag>(&mut self);
}

/// A group, a registry, or a tuple of up to 16 of these.
///
/// ```
/// use flagstone::{Flag, Groups, Visitor};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Use the top tier.
///     pub Turbo: bool = true;
/// }
///
/// struct Names(Vec<&'static str>);
///
/// impl Visitor for Names {
///     fn visit<F: Flag>(&mut self) {
///         self.0.push(F::IDENT);
///     }
/// }
///
/// let mut names = Names(Vec::new());
/// <(Jit, flagstone::Listings)>::visit(&mut names);
/// assert_eq!(names.0[0], "Turbo");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a group of flags",
    note = "a registry lists groups, other registries, and tuples of them"
)]
pub trait Groups {
    #[doc(hidden)]
    const TREE: Tree;

    /// Applies `visitor` to each flag.
    fn visit<V: Visitor>(visitor: &mut V);
}

seq_macro::seq!(LEN in 1..=16 {#(
    seq_macro::seq!(I in 0..LEN {
        impl<#(G~I: Groups,)*> Groups for (#(G~I,)*) {
            const TREE: Tree = Tree::Branch(&[#(G~I::TREE,)*]);

            fn visit<V: Visitor>(visitor: &mut V) {
                #(G~I::visit(visitor);)*
            }
        }
    });
)*});

#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Tree {
    Leaf(&'static Opaque<Body>),
    Branch(&'static [Tree]),
    /// Gives a prefix to the tree before it in its branch.
    PrefixLast(&'static str),
}

/// How many prefixes may stand in front of one name.
const MAX_PREFIXES: usize = 4;

/// A group in its registry.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Member {
    pub(crate) body: &'static Body,
    /// The index of its first flag.
    pub(crate) start: usize,
    /// The outermost first. Those that are not used are empty.
    pub(crate) prefixes: [&'static str; MAX_PREFIXES],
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
        let mut members = [Member { body: own, start: 0, prefixes: [""; MAX_PREFIXES] }; COUNT];
        self.gather(&mut members, 0, [""; MAX_PREFIXES], 0);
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
        prefixes: [&'static str; MAX_PREFIXES],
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
                        name::check(prefix, registry(out));
                        if depth == MAX_PREFIXES {
                            refuse(
                                "registry `{}` puts five prefixes on a name; join \"{}\" to the one before it",
                                &[Text(registry(out)), Text(prefix)],
                            );
                        }
                        (prefixes[depth], depth) = (prefix, depth + 1);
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
pub(super) const fn locate(members: &[Member], flag: &FlagId) -> (usize, &'static Declaration) {
    each!(member in members => {
        if member.body.header.id == flag.group {
            return (member.start + flag.index, &member.body.flags[flag.index]);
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

/// The group of the flag at `index`.
pub(super) const fn member(members: &[Member], index: usize) -> &Member {
    each!(member in members => {
        if index < member.start + member.body.flags.len() {
            return member;
        }
    });
    unreachable!()
}

/// The declaration of the flag at `index`.
pub(super) const fn declaration(members: &[Member], index: usize) -> &'static Declaration {
    let member = member(members, index);
    &member.body.flags[index - member.start]
}
