//! `cargo run -- application opt_level=speed 5` prints a function that multiplies by five.

use codegen::Generator;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [cpu, pairs, factor] = &arguments[..] else {
        return Err("usage: codegen CPU NAME=VALUE,... FACTOR".into());
    };
    let (generator, mut code) = (Generator::new(cpu, pairs)?, String::new());
    generator.scale(factor.parse()?, &mut code)?;
    print!("# {generator:?}\n{code}");
    Ok(())
}
