//! An iterator whose code exists once, for work that is seldom done.

/// Left to itself, the compiler copies a chain of adapters into each of its users, and again for
/// each method of `Iterator` that a trait object of it has.
pub(crate) fn outlined<I: Iterator>(items: I) -> Outlined<I> {
    Outlined(items)
}

#[derive(Clone)]
pub(crate) struct Outlined<I>(I);

impl<I: Iterator> Iterator for Outlined<I> {
    type Item = I::Item;

    #[inline(never)]
    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}
