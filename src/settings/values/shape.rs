//! The layout of a [`Values`], which the compiler works out only for a program that uses it.
//!
//! The groups follow each other. Within one, the switches come after the wider values.

use super::Values;
use super::slots::{HasSlots, Slots};
use crate::base::{bytes, each};
use crate::cell::Opaque;
use crate::cell::kept::Tag;
use crate::flag::declaration::Declaration;
use crate::flag::group::Body;
use crate::flag::groups::Tree;
use crate::flag::layout::Footprint;
use crate::flag::{Flag, Group, Groups};
use crate::meta::Attributes;
use crate::table::{FlagObject, Table};
use crate::value::Constant;
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;
use crate::value::packing::{Area, Packing, Place};
use core::marker::PhantomData;

/// A group or a registry, for generic code that handles the [`Values`] of either.
/// That type has an example.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a group nor a registry")]
pub trait HasValues: Groups + Sized + 'static {
    #[doc(hidden)]
    type Shape: Shape;
    /// A registry's table.
    #[doc(hidden)]
    const NAMES: Option<&'static Opaque<Table>> = None;

    #[doc(hidden)]
    fn defaults() -> Values<Self> {
        Values::declared()
    }
}

/// The const generics of the values of `G`.
pub struct Packed<G, const FLAGS: usize, const BYTES: usize, const SLOTS: usize, const SHARES: bool>(
    PhantomData<G>,
);

/// The [`Packed`] of a group or a registry.
#[doc(hidden)]
#[macro_export]
macro_rules! __shape {
    ($group:ident) => {
        $crate::__private::Packed<
            $group,
            { <$group as $crate::Groups>::TREE.footprint().flags },
            { <$group as $crate::Groups>::TREE.footprint().bytes },
            { <$group as $crate::Groups>::TREE.footprint().slots },
            { <$group as $crate::Groups>::TREE.footprint().slots > 0 },
        >
    };
}

/// [`Packed`] without the const generics. Each array but the last has one item for each flag.
pub trait Shape {
    type Bytes: AsRef<[u8]> + AsMut<[u8]> + Copy + Eq + Send + Sync;
    type Slots: Slots;

    const DECLARED: Self::Bytes;
    const PLACES: &'static [Place];
    const FIELDS: &'static [Field];
    const TAGS: &'static [Option<Tag>];
}

impl<G: Groups, const FLAGS: usize, const BYTES: usize, const SLOTS: usize, const SHARES: bool>
    Shape for Packed<G, FLAGS, BYTES, SLOTS, SHARES>
where
    Self: HasSlots,
{
    type Bytes = [u8; BYTES];
    type Slots = <Self as HasSlots>::Slots;

    const DECLARED: [u8; BYTES] = {
        let mut bytes = [0; BYTES];
        each!(index in (0, FLAGS) {
            let flag = Self::FLAGS[index].1;
            Self::PLACES[index].write(&mut bytes, flag.raw(flag.initial()));
        });
        bytes
    };
    const PLACES: &'static [Place] = &{
        let mut places = [Place::ABSENT; FLAGS];
        lay_out(&G::TREE, Footprint::ZERO, &mut places);
        places
    };
    const FIELDS: &'static [Field] = &{
        let mut fields = [Field::BLANK; FLAGS];
        each!(index in (0, FLAGS) {
            fields[index] = Field::new(Self::FLAGS[index]);
        });
        fields
    };
    const TAGS: &'static [Option<Tag>] = &{
        let mut tags = [None; SLOTS];
        each!(index in (0, FLAGS) {
            if let Place { packing: Packing { area: Area::Slots, .. }, offset, .. } = Self::PLACES[index] {
                tags[offset as usize] = Self::FLAGS[index].1.class.tag;
            }
        });
        tags
    };
}

/// A flag's group, by its ID, and its declaration.
type GroupedFlag = (u64, &'static Declaration);

impl<G: Groups, const FLAGS: usize, const BYTES: usize, const SLOTS: usize, const SHARES: bool>
    Packed<G, FLAGS, BYTES, SLOTS, SHARES>
{
    const FLAGS: &'static [GroupedFlag] = &{
        let mut flags = [(0, Declaration::BLANK); FLAGS];
        list(&G::TREE, 0, &mut flags);
        flags
    };
}

/// What run-time code knows of a flag without a table.
#[derive(Clone, Copy)]
pub struct Field {
    pub(crate) ident: &'static str,
    pub(crate) group: u64,
    /// Of its name in Rust and its type.
    pub(crate) digest: u64,
    pub(crate) attributes: Attributes,
    pub(crate) object: &'static dyn FlagObject,
    pub(crate) initial: Constant,
}

impl Field {
    const BLANK: Self = Self::new((0, Declaration::BLANK));

    const fn new((group, flag): GroupedFlag) -> Self {
        Self {
            ident: flag.ident,
            group,
            digest: bytes::mix_bytes(flag.class.digest, flag.ident.as_bytes()),
            attributes: flag.attributes,
            object: flag.class.objects[0].0[0],
            initial: *flag.initial(),
        }
    }

    pub(crate) const fn is_preset(&self) -> bool {
        matches!(self.initial, Constant::Preset(_))
    }
}

const fn list(tree: &Tree, mut at: usize, out: &mut [GroupedFlag]) -> usize {
    match tree {
        Tree::Leaf(body) => {
            each!(flag in body.get().flags => {
                (out[at], at) = ((body.get().header.id, flag), at + 1);
            });
        }
        Tree::Branch(trees) => {
            each!(tree in trees => {
                at = list(tree, at, out);
            });
        }
        Tree::PrefixLast(_) => {}
    }
    at
}

/// Places the flags of `tree` after what is taken `before` it, and returns what is taken then.
#[inline]
const fn lay_out(tree: &Tree, mut before: Footprint, out: &mut [Place]) -> Footprint {
    match tree {
        Tree::Leaf(body) => {
            let Body { flags, footprint, .. } = body.get();
            let mut next = [8 * (before.bytes + footprint.wide_bytes), before.bytes, before.slots];
            each!(index in (0, flags.len()) {
                let packing = flags[index].packing();
                let offset = &mut next[packing.area as usize];
                out[before.flags + index] = Place::new(packing, *offset);
                *offset += packing.len as usize;
            });
            before.plus(*footprint)
        }
        Tree::Branch(trees) => {
            each!(tree in trees => {
                before = lay_out(tree, before, out);
            });
            before
        }
        Tree::PrefixLast(_) => before,
    }
}

/// What stands before `group` in `tree`, or if it is not there, all of `tree`.
const fn before(tree: &Tree, group: u64) -> Result<Footprint, Footprint> {
    let Tree::Branch(trees) = tree else {
        return match tree {
            Tree::Leaf(body) if body.get().header.id == group => Ok(Footprint::ZERO),
            _ => Err(tree.footprint()),
        };
    };
    let mut passed = Footprint::ZERO;
    each!(tree in trees => {
        match before(tree, group) {
            Ok(within) => return Ok(passed.plus(within)),
            Err(whole) => passed = passed.plus(whole),
        }
    });
    Err(passed)
}

/// The index of `F` among the flags of `R`.
#[track_caller]
pub(super) const fn index_of<R: Groups, F: Flag>() -> usize {
    match before(&R::TREE, F::Group::ID) {
        Ok(before) => before.flags + F::DECLARED.index,
        Err(_) => refuse(
            "these values lack flag `{}`, which is in group `{}`",
            &[Text(F::IDENT), Text(F::Group::NAME)],
        ),
    }
}

/// What stands before the values of `part` in those of `whole`, if they are all there and in order.
#[track_caller]
pub(super) const fn start_of(part: &Tree, whole: &Tree) -> Footprint {
    let mut start = None;
    find_run(part, whole, &mut start, Footprint::ZERO);
    start.expect("each tree has a group")
}

#[track_caller]
const fn find_run(
    part: &Tree,
    whole: &Tree,
    start: &mut Option<Footprint>,
    mut passed: Footprint,
) -> Footprint {
    match part {
        Tree::Leaf(body) => {
            let Body { header, footprint, .. } = body.get();
            match (before(whole, header.id), *start) {
                (Ok(found), None) => *start = Some(found),
                (Ok(found), Some(start)) if found.flags == start.flags + passed.flags => {}
                _ => refuse("these values lack group `{}`", &[Text(header.ident)]),
            }
            passed.plus(*footprint)
        }
        Tree::Branch(trees) => {
            each!(tree in trees => {
                passed = find_run(tree, whole, start, passed);
            });
            passed
        }
        Tree::PrefixLast(_) => passed,
    }
}
