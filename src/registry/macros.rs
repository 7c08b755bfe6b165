//! `registry!`. Each stage of building the table is a static of its own, so that each has the
//! compiler's whole budget of const evaluation and each can size the next.

/// Declares a [`Registry`](crate::Registry): an explicit list of groups.
///
/// - `Group as "db"` puts `db.` in front of that group's names.
/// - A member may be another registry, or a tuple of groups, and may have a `#[cfg]`.
/// - `dialect(HotSpot)` or `dialect(Kernel)` changes how it parses and prints by default.
/// - `store(Inline<256, 16>)` names its default [`Store`](crate::Store).
/// - `names(SnakeCase)` spells derived names and choices as `opt_level` and `speed_and_size`.
/// - `presets(WhenGiven)` lets each [`Preset`](crate::Preset) act when it is given.
/// - Those four come in that order.
/// - After a `;` it may declare flags, presets and rules of its own, as a group does.
///
/// Two names that are the same, a rule on a flag that is not listed, and defaults that contradict
/// each other are compile errors.
///
/// ```
/// mod db {
///     flagstone::flags! {
///         /// The database.
///         pub group Flags;
///         /// Log each query.
///         pub Verbose: bool = false;
///     }
/// }
///
/// flagstone::registry! {
///     /// All flags of the server.
///     pub Server: (db::Flags as "db", flagstone::Standard);
///
///     /// Log everything.
///     pub Verbose: bool = false;
///
///     rules {
///         weak Verbose => db::Verbose = true;
///     }
/// }
///
/// let mut settings = flagstone::Settings::<Server>::new();
/// settings.parse_str("--verbose --no-db.verbose")?;
/// assert!(!settings.resolve()?.get::<db::Verbose>());
/// # Ok::<(), flagstone::Error>(())
/// ```
#[macro_export]
macro_rules! registry {
    (
        $(#$attribute:tt)*
        $vis:vis $registry:ident: ($($(#[cfg $cfg:tt])* $member:ty $(as $prefix:literal)?),* $(,)?)
        $(, dialect($dialect:ident))? $(, store($store:ty))?
        $(, names($case:ident))? $(, presets($presets:ident))?
        $(; $($body:tt)*)?
    ) => {
        $crate::__group! {
            [$(#$attribute)* #[doc = ""]] $vis $registry []
            [$($(#[cfg $cfg])* $member $(as $prefix)?),*]
            { const _: () = {
                use $crate::__private as __p;

                $crate::__table!(
                    __COMPOSED, $registry, [$($crate::Dialect::$dialect,)? $crate::Dialect::Gnu][0],
                    __p::Conventions {
                        case: [$(__p::NameCase::$case,)? __p::NameCase::Dashed][0],
                        presets: [$(__p::Presets::$presets,)? __p::Presets::AsDefaults][0],
                    }
                );

                impl $crate::Registry for $registry {
                    const NATIVE_CODE: $crate::Coverage<'static> = $crate::Coverage::ALL.configured(
                        __p::option_env!("CARGO_PKG_VERSION"),
                        __p::cfg!(debug_assertions),
                    );
                }

                impl __p::HasValues for $registry {
                    type Shape = $crate::__shape!($registry);

                    const NAMES: __p::core::option::Option<&'static __p::Opaque<__p::Table>> =
                        __p::Some(&__COMPOSED.table);

                    #[inline]
                    fn defaults() -> $crate::Values<Self> {
                        __p::resolved_defaults()
                    }
                }

                impl __p::HasTable for $registry {
                    type Store = $crate::__first!($($store,)? $crate::DefaultStore);
                    type Slots = __p::SlotArray<
                        { __p::slots_for(__COMPOSED.table.get()) },
                        { __p::words_for(__p::len(__COMPOSED.table.get())) },
                        { __COMPOSED.table.get().baseline_copies.len() },
                    >;

                    const TABLE: &'static __p::Opaque<__p::Table> = &__COMPOSED.table;
                    const CALLBACKS: &'static [__p::Callbacks] = __COMPOSED.callbacks;
                }

                impl __p::HasState for $registry {
                    fn running() -> &'static __p::Running<Self> {
                        static RUNNING: __p::Running<$registry> = __p::Running::new();
                        &RUNNING
                    }
                }
            }; }
            { $($($body)*)? }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __first {
    ($first:ty $(, $other:ty)?) => {
        $first
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __table {
    ($table:ident, $registry:ident, $dialect:expr, $conventions:expr) => {
        type __Registry = $registry;

        static $table: $crate::__private::Composed = {
            use $crate::__private::{self as __p, Arrays, Baseline, Names, Opaque, Order, Sizes};

            const MEMBERS: &Opaque<[__p::Member; <__Registry as $crate::Groups>::TREE.count()]> =
                &<__Registry as $crate::Groups>::TREE.flatten(<__Registry as $crate::Group>::BODY);
            // Each use of a failed `const` adds a note to its error. A `static` adds none.
            static MOST: Sizes = Sizes::at_most(MEMBERS.get(), $conventions);
            const LABELS: &Opaque<__p::Labels<{ MOST.flags }, { MOST.groups }>> =
                &__p::Labels::new(MEMBERS.get(), $conventions);
            // An incremental build keeps a stage only if it has already found the inputs unchanged.
            // So the types of `SPELT` and `ORDER` name their inputs, which are then evaluated first.
            type Draft = Arrays<
                { LABELS.get().count() },
                { MOST.flags },
                { MOST.groups },
                { MOST.aliases },
                { MOST.bounds },
                { MOST.extras },
                { MOST.nodes },
                { MOST.rules },
                { MOST.text },
                { MOST.help },
                { MOST.flags },
            >;
            const SPELT: Opaque<Draft> = Arrays::spelt(LABELS.get(), $conventions.case);
            const DRAFT: &Opaque<Draft> = &Arrays::draft(SPELT, MEMBERS.get(), $conventions);
            static USED: Sizes = DRAFT.get().used;

            // The views go by value. Borrowed, each would be a constant for the compiler to validate.
            static PLAIN: Opaque<
                Arrays<
                    { USED.flags },
                    0,
                    0,
                    0,
                    { USED.bounds },
                    0,
                    { USED.nodes },
                    0,
                    { USED.text },
                    { USED.help },
                    0,
                >,
            > = Arrays::cut(DRAFT.get().filled());
            static POINTING: Opaque<
                Arrays<
                    0,
                    { USED.flags },
                    { USED.groups },
                    { USED.aliases },
                    0,
                    { USED.extras },
                    0,
                    0,
                    0,
                    0,
                    0,
                >,
            > = Arrays::finished(
                DRAFT.get().filled(),
                DRAFT.get().filled().graph(ORDER.get()),
                MEMBERS.get(),
                $conventions,
            );
            static NAMES: Names<{ USED.buckets() }> = Names::new(
                DRAFT.get().filled().parts(),
                DRAFT.get().filled().hashes,
                MEMBERS.get(),
            );
            static HINTS: __p::Hints<{ USED.hints() }> =
                __p::Hints::new(SPELT.get().filled().parts(), $dialect);
            // With a copy of the rules alone, an incremental build sorts them only if they changed.
            const RULES: &Opaque<
                Arrays<0, 0, 0, 0, 0, 0, { USED.nodes }, { USED.rules }, 0, 0, 0>,
            > = &Arrays::cut(DRAFT.get().filled());
            static ORDER: Opaque<
                Order<{ USED.links() }, { RULES.get().used.rules }, { USED.nodes }>,
            > = Order::new(RULES.get().filled().rules, RULES.get().filled().nodes);
            static BASELINE: Baseline<
                { USED.links() },
                { __p::words_for(USED.flags) },
                { USED.copies() },
            > = Baseline::new(PLAIN.get().filled().graph(ORDER.get()), MEMBERS.get());

            let arrays = POINTING.get().filled().with(PLAIN.get().filled());
            let table = __p::Table {
                dialect: $dialect,
                parts: arrays.parts(),
                graph: arrays.graph(ORDER.get()),
                buckets: &NAMES.0,
                hints: &HINTS.0,
                baseline_rules: &BASELINE.rules,
                baseline: &BASELINE.ruled,
                baseline_copies: &BASELINE.copies,
                wide: &BASELINE.wide,
            };
            __p::Composed { table: Opaque::new(table), callbacks: arrays.callbacks }
        };
    };
}
