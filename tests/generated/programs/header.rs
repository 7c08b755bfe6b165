//! Prints the header for C.

fn main() {
    print!("{}", flagstone::manual::c_header::<documented::Jit>());
}
