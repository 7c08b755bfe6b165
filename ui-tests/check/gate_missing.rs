// flag `Turbo` is `diagnostic`, so its registry must list `flagstone::Safety` or a flag with
// `role(UnlockDiagnostic)`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, diagnostic;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
