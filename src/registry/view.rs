//! The methods of [`View`] and [`Ergonomics`] that take a flag's type.

use crate::error::{Error, error};
use crate::flag::read::Access;
use crate::flag::{Flag, Ref};
use crate::meta::FlagIndex;
use crate::resolve::{Ergonomics, View};
use crate::rule::Origin;
use crate::rule::entry::{Action, Mark};
use crate::value::Value;

impl<'a> View<'a> {
    /// The value of `F`. If the registry lacks it, that is its declared default, and in a
    /// constraint, a computed default or ergonomics the resolution fails.
    pub fn get<F: Flag>(&self) -> Ref<'a, F> {
        F::Value::decode(
            self.locate::<F>().map_or_else(|| Access::<F>::initial(), |flag| self.read(flag).0),
        )
    }

    /// Where the value of `F` came from.
    pub fn origin<F: Flag>(&self) -> Origin {
        self.locate::<F>().map_or(Origin::Default, |flag| self.read(flag).1)
    }

    /// Whether `F` was given explicitly, whatever its value is in the end.
    pub fn is_given<F: Flag>(&self) -> bool {
        self.locate::<F>().is_some_and(|flag| self.state().is_given(flag))
    }

    fn locate<F: Flag>(&self) -> Option<FlagIndex> {
        let flag = self.table.position(const { &F::ID });
        match (flag, self.watch) {
            (Some(_), _) => self.notice(flag),
            (None, Some(watch)) => watch.notice_lacking(F::IDENT),
            (None, None) => {}
        }
        flag
    }
}

impl Ergonomics<'_> {
    /// Proposes a value. It yields to an explicit value, a preset and a strong rule.
    ///
    /// # Errors
    ///
    /// If the value is out of range or fails the flag's check, or the registry lacks the flag.
    pub fn propose<F: Flag>(&mut self, value: Ref<'_, F>) -> Result<(), Error> {
        self.add::<F>(Origin::Ergonomic, value)
    }

    /// Sets a value even over the user's, who is then warned.
    ///
    /// # Errors
    ///
    /// As [`propose`](Self::propose).
    pub fn force<F: Flag>(&mut self, value: Ref<'_, F>) -> Result<(), Error> {
        self.add::<F>(Origin::Forced, value)
    }

    fn add<F: Flag>(&mut self, origin: Origin, value: Ref<'_, F>) -> Result<(), Error> {
        let Some(flag) = self.first.table.position(const { &F::ID }) else {
            return Err(error!(
                UnknownFlag,
                None,
                "ergonomics sets `{}`, which the registry lacks",
                F::IDENT
            ));
        };
        self.proposals
            .set(flag, Action::Set, Mark::program(origin), |out| F::Value::encode(value, out))
    }
}
