// flag `Turbo` has a name of more than 255 bytes; shorten it

const LONG: &str = match str::from_utf8(&[b'x'; 255]) {
    Ok(name) => name,
    Err(_) => unreachable!(),
};

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, name(LONG);
}
flagstone::registry!(pub Vm: (Jit as "jit"));

fn main() {}
