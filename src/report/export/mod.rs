//! The explicit settings as text that parses back: which words are written, and in what order.

#[cfg(feature = "std")]
mod owned;
mod pinned;
mod speller;

use super::{SORTED_AT_ONCE, by_name};
use crate::base::{bitset, bytes};
use crate::error::error;
use crate::meta::FlagIndex;
use crate::resolve::work::Spare;
use crate::rule::entry::{Action, Entry};
use crate::settings::HasTable;
use crate::value::Raw;
use crate::value::list::ItemTexts;
use crate::{Attributes, Dialect, Error, FlagInfo, Origin, Policy, Rank, Role, Store, View};
use core::fmt;
use speller::{Destination, LendSpeller, Speller, Statement};

/// Takes each word.
type WordSink<'s> = &'s mut dyn FnMut(&[u8]);

/// The explicit settings of a [`Resolved`](crate::Resolved), to pass to a child process or to save.
///
/// The same program resolves them to the same values. What rules, presets, the host's defaults and
/// ergonomics gave is not written: the reader works that out again. The exception is a frozen value
/// that it would work out differently after a live write. Each word is parsed back before
/// any is put out, and one that would come back as something else is an error.
///
/// ```
/// use flagstone::{Dialect, Settings};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Use the top tier.
///     pub Turbo: bool = true;
///     /// Log only this function.
///     pub Filter: &'static str = "";
/// }
/// flagstone::registry!(pub Vm: (Jit));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_args(["--filter", "a b", "--noturbo"])?;
/// let resolved = settings.resolve()?;
/// let export = resolved.export();
///
/// assert_eq!(export.to_arguments()?, ["--no-turbo", "--filter=a b"]);
/// assert_eq!(export.to_options()?, "--no-turbo --filter='a b'");
/// assert_eq!(export.dialect(Dialect::HotSpot).to_file()?, "-Turbo\nFilter='a b'\n");
/// # Ok::<(), flagstone::Error>(())
/// ```
///
/// # What is written
///
/// | Case | Export |
/// |---|---|
/// | An explicit value or a live write | The one that won, even if it equals the default |
/// | An explicit value that a rule or ergonomics replaced | What the user gave |
/// | An alias or a deprecated name | The flag's own name |
/// | A retired name, an ignored unknown name, a constant | Nothing |
/// | A list | A word that clears it, and then a word for each item |
/// | A gate that was on for its flags and is off in the end | On before them, and off after them |
/// | A policy that the program has set | Nothing |
///
/// All values arrive at one rank, that of the source which reads them.
///
/// # What is refused
///
/// | Value | Cannot be written |
/// |---|---|
/// | Text with a line break | in a flag file |
/// | Text with a NUL | as an argument, or in a flag file |
/// | Text that goes on with a flag, such as `x --auth` | as an argument, except as two GNU words |
/// | A path that starts with a literal `~/` | as an argument |
/// | A path that is not UTF-8 | in a flag file, or by `to_options` |
/// | `None` of optional text, unless it is the `implicit` value | in the GNU and kernel dialects |
/// | `Some("")`, and a subnormal float | in HotSpot's dialect |
/// | `None` of an `Option<bool>`, or of an enum with a variant `none` | anywhere |
/// | A gate that one rank opened and a higher one closed | under the strict policy |
///
/// Nor can a list item be written that is empty, or that the list's separator would trim, or would
/// split even in quotes; nor a frozen value that a live write has left behind, if giving it is
/// locked, forbidden or sets off a rule.
#[derive(Clone, Copy)]
#[must_use]
pub struct Export<'a> {
    view: View<'a>,
    dialect: Dialect,
    secrets: Secrets,
    lend: LendSpeller,
    /// Whether everything is tried before anything is put out, so that a sink gets all or nothing.
    rehearses: bool,
    /// Is present if live writes may have left frozen values that the settings no longer give.
    spare: Option<Spare>,
    #[cfg(feature = "files")]
    keeps_waiting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Secrets {
    Refused,
    LeftOut,
    Revealed,
}

impl<'a> Export<'a> {
    /// A set that was revised needs a `spare` one, to try what a restart would make of its words.
    pub(super) fn of<R: HasTable, Scratch: Store>(view: View<'a>, spare: Spare) -> Self {
        let is_revised = view.outcome.is_frozen;
        #[cfg(feature = "files")]
        let is_revised = is_revised || !view.waiting_entries().is_empty();
        Self { spare: is_revised.then_some(spare), ..Self::new::<R, Scratch>(view) }
    }

    pub(crate) fn new<R: HasTable, Scratch: Store>(view: View<'a>) -> Self {
        let lend = speller::lend::<R, Scratch>;
        Self {
            view,
            dialect: R::TABLE.dialect,
            secrets: Secrets::Refused,
            lend,
            rehearses: true,
            spare: None,
            #[cfg(feature = "files")]
            keeps_waiting: false,
        }
    }

    /// Writes in another dialect than the registry's.
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Writes the values that wait for a restart in the place of those that are running, so that
    /// saving the settings loses no edit.
    #[cfg(feature = "files")]
    pub fn with_waiting(self) -> Self {
        Self { keeps_waiting: true, ..self }
    }

    /// Leaves secrets out. Without this or [`reveal_secrets`](Self::reveal_secrets), a secret that
    /// was given is an error.
    pub fn without_secrets(self) -> Self {
        Self { secrets: Secrets::LeftOut, ..self }
    }

    /// Writes secrets as they are. Other users of a machine can often read a process's arguments.
    pub fn reveal_secrets(self) -> Self {
        Self { secrets: Secrets::Revealed, ..self }
    }

    /// Hands each argument to `sink`.
    ///
    /// # Errors
    ///
    /// [`Inexpressible`](crate::ErrorKind::Inexpressible), if a value cannot be written so that it
    /// parses back, or is a secret; [`NoRoom`](crate::ErrorKind::NoRoom), if a word does not fit in
    /// the scratch store. `sink` has not been called then.
    pub fn write_arguments(&self, mut sink: impl FnMut(&[u8])) -> Result<(), Error> {
        self.write(Destination::Arguments, &mut |words| {
            words.split(|&byte| byte == speller::ARGUMENT_BREAK).for_each(&mut sink);
        })
    }

    /// Hands one option string to `sink`, in pieces. It is UTF-8 unless a path is not.
    ///
    /// # Errors
    ///
    /// As [`write_arguments`](Self::write_arguments).
    pub fn write_options(&self, sink: impl FnMut(&[u8])) -> Result<(), Error> {
        self.write(Destination::Options, &mut spaced(sink))
    }

    /// Hands the text of a flag file to `sink`, in pieces.
    ///
    /// # Errors
    ///
    /// As [`write_arguments`](Self::write_arguments).
    pub fn write_file(&self, mut sink: impl FnMut(&str)) -> Result<(), Error> {
        self.write(Destination::File, &mut |word| {
            [bytes::text(word), "\n"].into_iter().for_each(&mut sink)
        })
    }

    /// The JVM's `PrintCommandLineFlags`: an option string for a terminal, sorted by name.
    ///
    /// A flag that cannot be written, is a secret or holds a control character is left out of the
    /// line, and `left_out` is told why.
    pub fn write_line(&self, mut sink: impl FnMut(&str), mut left_out: impl FnMut(Error)) {
        let mut sink = spaced(|piece| sink(bytes::text(piece)));
        let result = self.with_pins(&mut |export| {
            export.write_sorted(&mut sink, &mut left_out);
            Ok(())
        });
        if let Err(error) = result {
            left_out(error);
            self.write_sorted(&mut sink, &mut left_out);
        }
    }

    #[inline]
    fn write_sorted(&self, sink: WordSink<'_>, left_out: &mut dyn FnMut(Error)) {
        (self.lend)(self.dialect, Destination::Line, &mut |speller| {
            let flags = by_name::<SORTED_AT_ONCE>(self.view.table, self.candidates(), self.dialect);
            for step in self.steps(flags) {
                let taken =
                    speller.all_or_nothing(sink, &|speller, sink| self.take(step, speller, sink));
                taken.unwrap_or_else(&mut *left_out);
            }
        });
    }

    #[inline]
    fn write(&self, medium: Destination, sink: WordSink<'_>) -> Result<(), Error> {
        self.with_pins(&mut |export| export.write_whole(medium, sink))
    }

    fn write_whole(&self, medium: Destination, sink: WordSink<'_>) -> Result<(), Error> {
        let mut result = Ok(());
        (self.lend)(self.dialect, medium, &mut |speller| {
            let write = |speller: &mut Speller<'_>, sink: WordSink<'_>| {
                // `try_for_each` would copy `take` into each part of the chain.
                for step in self.steps(self.candidates()) {
                    self.take(step, speller, sink)?;
                }
                Ok(())
            };
            result = if self.rehearses {
                speller.all_or_nothing(sink, &write)
            } else {
                write(speller, sink)
            };
        });
        result
    }

    /// The flags that may have been given. A constant can be, and yet is never touched.
    fn candidates(&self) -> impl Iterator<Item = FlagInfo> + Clone + use<'a> {
        let View { table, entries, touched, .. } = self.view;
        let is_missed =
            |entry: &Entry| entry.is_value() && !bitset::contains(touched, entry.flag.get());
        let others = if entries.iter().any(is_missed) { usize::MAX } else { 0 };
        bitset::members_by(move |word| touched[word] | others, 0..table.len())
            .map(|flag| table.flag(FlagIndex::new(flag)))
    }

    /// The entry that gives `flag` its explicit value, if that is to be written.
    fn given(&self, flag: FlagInfo) -> Option<&'a Entry> {
        let is_wanted = self.secrets != Secrets::LeftOut || !flag.has(Attributes::SECRET);
        let entry = self.view.state().explicit_entry(flag.index).filter(|_| is_wanted)?;
        Some(&self.view.entries[entry])
    }

    /// The `flags` that were given. A gate that is off in the end is opened before them all and
    /// closed after them.
    fn steps(&self, flags: impl Iterator<Item = FlagInfo>) -> impl Iterator<Item = ExportStep> {
        let gates = [Role::UnlockDiagnostic, Role::UnlockExperimental].map(|role| {
            let gate = self.view.table.flag(self.view.table.role(role)?);
            let needs_it = |flag: FlagInfo| {
                self.given(flag).is_some() && flag.gates().any(|other| other == gate)
            };
            (self.view.switch(role) == Some(false) && self.candidates().any(needs_it))
                .then_some(gate)
        });
        let given_as = move |bits| {
            move |gate: &FlagInfo| self.given(*gate).is_some_and(|entry| entry.bits == bits)
        };
        let opening =
            gates.into_iter().flatten().filter_map(move |gate| match given_as(1)(&gate) {
                true => Some(ExportStep::Give(gate)),
                false => (given_as(0)(&gate) && !self.starts_open(gate))
                    .then_some(ExportStep::Open(gate)),
            });
        let others = flags.filter(move |&flag| !gates.contains(&Some(flag)));
        let closing = gates.into_iter().rev().flatten().filter(given_as(0));
        opening.chain(others.chain(closing).map(ExportStep::Give))
    }

    /// Whether `gate` is on before any explicit setting.
    #[inline]
    fn starts_open(&self, gate: FlagInfo) -> bool {
        let defaults = self.entries_of(gate).filter(|entry| entry.mark.origin < Origin::File);
        let last = defaults.max_by_key(|entry| entry.mark.origin);
        last.map_or(gate.default().raw.bits(), |entry| entry.bits) != 0
    }

    fn entries_of(&self, flag: FlagInfo) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let entries = self.view.written().entries.iter();
        entries.filter(move |entry| entry.is_value() && entry.flag == flag.index)
    }

    #[inline]
    fn take(
        &self,
        step: ExportStep,
        speller: &mut Speller<'_>,
        sink: WordSink<'_>,
    ) -> Result<(), Error> {
        match step {
            ExportStep::Open(gate) if self.view.policy() == Policy::Strict => Err(error!(
                Inexpressible,
                gate,
                "{gate} would have to be turned on for the flags behind it and then off, which the strict policy refuses in one source"
            )),
            ExportStep::Open(gate) => speller.spell(gate, Statement::Set(Raw::Bits(1))).map(sink),
            ExportStep::Give(flag) => match self.given(flag) {
                None => Ok(()),
                Some(_) if flag.has(Attributes::SECRET) && self.secrets == Secrets::Refused => {
                    Err(error!(
                        Inexpressible,
                        flag,
                        "{flag} is a secret; an export needs `without_secrets` or `reveal_secrets`"
                    ))
                }
                Some(entry) if flag.kind().list => self.give_list(flag, entry, speller, sink),
                Some(entry) => speller.spell(flag, Statement::Set(self.raw(entry))).map(sink),
            },
        }
    }

    #[inline]
    fn give_list(
        &self,
        flag: FlagInfo,
        given: &Entry,
        speller: &mut Speller<'_>,
        sink: WordSink<'_>,
    ) -> Result<(), Error> {
        let state = self.view.state();
        if state.origin_of(state.unruled(flag.index)) != Origin::Forced {
            return write_list(flag, self.raw(given), true, speller, sink);
        }
        // Under a forced value the user's items were never joined.
        let ranks = [Rank::File, Rank::Environment, Rank::CommandLine, Rank::Override];
        let parts = || {
            let at = |rank: Rank| move |entry: &&Entry| entry.mark.origin == rank.into();
            ranks.into_iter().flat_map(move |rank| self.entries_of(flag).filter(at(rank)))
        };
        let replaced = parts().enumerate().filter(|(_, part)| part.action == Action::Set).last();
        let kept = parts().skip(replaced.map_or(0, |(index, _)| index));
        kept.enumerate().try_for_each(|(index, part)| {
            write_list(flag, self.raw(part), index == 0, speller, sink)
        })
    }

    fn raw(&self, entry: &Entry) -> Raw<'a> {
        self.view.written().show(entry).raw
    }
}

#[derive(Clone, Copy)]
enum ExportStep {
    /// Writes the flag's explicit value, if it has one.
    Give(FlagInfo),
    /// Turns on a gate that a later step turns off.
    Open(FlagInfo),
}

/// Writes a word for each item. A list is cleared first, because a child inherits the variables
/// and files that some of the items came from.
#[inline]
fn write_list(
    flag: FlagInfo,
    list: Raw<'_>,
    replaces: bool,
    speller: &mut Speller<'_>,
    sink: WordSink<'_>,
) -> Result<(), Error> {
    // The flag's `check` sees each word alone, and may refuse an empty list or a single item.
    if replaces {
        match speller.spell(flag, Statement::Clear) {
            Ok(word) => sink(word),
            Err(error) if ItemTexts(list).next().is_none() => return Err(error),
            Err(_) => {}
        }
    }
    let one_by_one = speller.all_or_nothing(sink, &|speller, sink| {
        ItemTexts(list)
            .try_for_each(|item| speller.spell(flag, Statement::Add(item)).map(&mut *sink))
    });
    one_by_one
        .or_else(|error| speller.spell(flag, Statement::AddAll(list)).map(sink).map_err(|_| error))
}

/// Puts a blank between the words.
fn spaced(mut sink: impl FnMut(&[u8])) -> impl FnMut(&[u8]) {
    let mut is_first = true;
    move |word| {
        if !core::mem::take(&mut is_first) {
            sink(b" ");
        }
        sink(word);
    }
}

/// Shows the choices, and no value.
impl fmt::Debug for Export<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export")
            .field("dialect", &self.dialect)
            .field("secrets", &self.secrets)
            .finish_non_exhaustive()
    }
}
