// flag `Align`: the default is 128, above the maximum of 64

flagstone::port!(pub Port { Align = 128 });
flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Align: u32 = flagstone::platform_default::<Port, Self>(), platform, max(64);
}

fn main() {}
