// this registry lacks flag `Compact`; add its group, `Gc`

include!("../unlisted.rs");

fn main() {
    flagstone::Settings::<Vm>::new().resolve().unwrap().get::<Compact>();
}
