// flag `Turbo` has an attribute that a macro has made opaque; forward it as `tt`, not `meta`

macro_rules! switch {
    (#[$doc:meta] $name:ident) => {
        flagstone::flags! {
            /// A component.
            pub group Jit;
            #[$doc]
            pub $name: bool = true;
        }
    };
}

switch! {
    /// A flag.
    Turbo
}

fn main() {}
