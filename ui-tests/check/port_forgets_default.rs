// port `Port` has no default for flag `Align`

flagstone::port!(pub Port {});
flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Align: u32 = flagstone::platform_default::<Port, Self>(), platform, max(64);
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
