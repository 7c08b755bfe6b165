//! The methods of [`Resolved`] that give a report.

use super::{Difference, Export};
use crate::settings::HasTable;
use crate::{DefaultStore, Resolved, Store};

impl<R: HasTable, S: Store> Resolved<R, S> {
    /// The explicit settings, live writes included, as text that parses back. See [`Export`].
    pub fn export(&self) -> Export<'_> {
        self.export_in::<DefaultStore>()
    }

    /// As [`export`](Self::export), with a `Scratch` that holds the longest word. Without `std`,
    /// this is for words of more than 512 bytes.
    pub fn export_in<Scratch: Store>(&self) -> Export<'_> {
        Export::of::<R, Scratch>(self.view(), Self::spare)
    }

    /// The flags that have another value in `after`, in the order of declaration. Origins do not
    /// count. [`Difference`] has an example.
    pub fn differences<'a, T: Store>(
        &'a self,
        after: &'a Resolved<R, T>,
    ) -> impl Iterator<Item = Difference<'a>> + use<'a, R, S, T> {
        super::difference::between(self.view(), after.view())
    }

    /// A hash of the declarations and these values. See [`Coverage`](crate::Coverage) for an example.
    ///
    /// Origins, spelling and the order of arguments do not count. Every bit of a float does.
    #[cfg(feature = "fxhash")]
    pub fn fingerprint(&self) -> u64 {
        self.view().fingerprint_of(super::Coverage::ALL)
    }
}
