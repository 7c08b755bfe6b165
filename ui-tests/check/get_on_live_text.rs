// flag `Log` is live text, which can be replaced, so it is lent and not returned

use flagstone::Flag;

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Log: &'static str = "", live;
}

fn main() {
    Log::get();
}
