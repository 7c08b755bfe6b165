// One use of every macro and option. Each case in `pass` includes it, so it relies on no name
// from the prelude.

::renamed::choices! {
    /// A collector.
    #[derive(Clone, Debug)]
    pub enum Collector {
        /// One thread.
        #[default]
        Serial,
        #[cfg(false)]
        Absent,
        Regional = "g1",
    }
}

::renamed::port!(pub Port { Alignment = 16 });

const FAMILY: ::renamed::Family = ::renamed::Family::new("language")
    .umbrellas(::renamed::Stage::Staged, &[<Staging as ::renamed::Flag>::ID]);

::renamed::flags! {
    /// A group with every option.
    pub group Engine, optional, retired("ancient"), text(256), export("engine"), align(4096);

    /// A switch.
    pub Turbo: bool = true, name("top-tier"), alias("opt"), deprecated_alias("crankshaft");
    /// A number.
    pub Calls: u32 = 10, range(1..=100), implicit(50), unsafe(> 90), no_fingerprint;
    /// A float.
    pub Ratio: f64 = 0.5, min(0.0), max(1.0), live, diagnostic, hidden;
    /// A size.
    pub Heap: ::renamed::Size = ::renamed::Size::mib(1), unit(::renamed::Size::kib(1)), required;
    /// A choice.
    pub Gc: Collector = Collector::Serial, experimental, deprecated("leave it alone");
    /// Text.
    pub Token: &'static ::core::primitive::str = "", secret, manageable;
    /// A list.
    pub Ports: ::renamed::List<u16> = &["80"], separator(',');
    /// An option.
    pub Seed: ::core::option::Option<i32> = ::core::option::Option::None, developer;
    /// Functions of the program's own.
    pub Threads: u32 = 1,
        check(|_| ::core::result::Result::Ok(())),
        constraint(|_, _| ::core::result::Result::Ok(())),
        computed("twice the calls", |flags| 2 * flags.get::<Calls>());
    /// The port's.
    pub Alignment: u32 = ::renamed::platform_default::<Port, Self>(), platform, constant;
    /// For debug builds.
    #[cfg(not(false))]
    pub Verify: bool = false, develop;
    /// For tracing builds.
    #[doc(hidden)]
    pub Trace: bool = false, slow_tracing;
    /// Not in a product.
    pub Crash: bool = false, not_product;
    /// An umbrella.
    pub Staging: bool = false;
    /// A feature.
    pub Decorators: ::renamed::Feature = FAMILY.staged();
    /// A preset.
    pub Quick: ::renamed::Preset = ::renamed::preset![Calls = 1, Turbo = true];

    rules {
        /// A rule with a comment.
        strong !Turbo => Calls = 100;
        weak (Verify && (Gc == Collector::Regional || !given(Heap))) => Calls.at_most(5);
        always (Calls < 2) => Threads.at_least(1);
        forbid Trace => Seed;
        weak true => Staging = false;
    }
}

::renamed::flags! {
    /// A group without flags.
    pub group Empty, per_instance;
}

::renamed::registry!(pub Inner: (Engine as "engine", ::renamed::Safety));

::renamed::registry! {
    /// A registry with every option.
    pub Outer: (Inner, (Empty,)), dialect(Kernel), store(::renamed::Inline<64, 8>);

    /// A gate.
    pub Freeze: bool = true, role(Freeze);
}
