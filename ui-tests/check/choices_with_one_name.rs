// two variants of `Tier` are both typed as `top`; rename one

flagstone::choices!(pub enum Tier { Top, Best = "top" });

fn main() {}
