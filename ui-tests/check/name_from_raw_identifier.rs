// flag `r#type` makes a name that cannot be typed; add `name("...")`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    #[allow(non_camel_case_types)]
    pub r#type: u8 = 0;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
