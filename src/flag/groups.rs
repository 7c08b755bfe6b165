//! Lists of groups, which nest.

use super::Flag;
use super::group::Body;
use super::layout::Footprint;
use crate::base::each;
use crate::cell::Opaque;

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

impl Tree {
    pub const fn footprint(&self) -> Footprint {
        let mut sum = Footprint::ZERO;
        match self {
            Self::Leaf(body) => sum = body.get().footprint,
            Self::Branch(trees) => {
                each!(tree in trees => {
                    sum = sum.plus(tree.footprint());
                });
            }
            Self::PrefixLast(_) => {}
        }
        sum
    }
}

/// The call of a visitor for one flag. The compiler checks an array of these sooner than the calls.
#[doc(hidden)]
pub struct Visit<V>(fn(&mut V));

impl<V> Visit<V> {
    pub fn all(visits: &[Self], visitor: &mut V) {
        visits.iter().for_each(|visit| visit.0(visitor));
    }
}

#[doc(hidden)]
pub trait Visited<V> {
    const VISIT: Visit<V>;
}

impl<F: Flag, V: Visitor> Visited<V> for F {
    const VISIT: Visit<V> = Visit(V::visit::<F>);
}
