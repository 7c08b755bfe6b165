//! Ten thousand flags and two thousand rules, in ten groups.

use flagstone::{Flag, Registry};

macro_rules! program {
    ($($part:ident $prefix:literal)*) => {
        $(mod $part {
            seq_macro::seq!(N in 0..200 {
                flagstone::flags! {
                    /// One of the groups.
                    pub group Part;
                    #(
                        /// A switch that a rule reads.
                        pub UseFeature~N: bool = false;
                        /// A switch.
                        pub TraceFeature~N: bool = false, live;
                        /// Another switch.
                        pub VerifyFeature~N: bool = true;
                        /// A number that a rule sets.
                        pub FeatureLimit~N: u32 = N, max(1000);
                        /// Text.
                        pub FeatureFilter~N: &'static str = "*";
                    )*
                    rules {
                        #(weak UseFeature~N => FeatureLimit~N = 1000 - N;)*
                    }
                }
            });
        })*

        flagstone::registry!(Large: ($($part::Part as $prefix),*));
    };
}

program!(a "a" b "b" c "c" d "d" e "e" f "f" g "g" h "h" i "i" j "j");

fn main() {
    Large::init();
    let limits = [a::FeatureLimit199::get(), j::FeatureLimit199::get()];
    println!("{} flags, {limits:?}, {}", Large::flags().len(), e::FeatureFilter7::get());
}
