//! Generators with different settings, side by side.

use codegen::Generator;

fn times_five(cpu: &str, pairs: &str) -> String {
    let mut code = String::new();
    Generator::new(cpu, pairs).unwrap().scale(5, &mut code).unwrap();
    code
}

#[test]
fn each_generator_follows_its_own_settings() {
    let quick = times_five("application", "opt_level=speed");
    assert_eq!(quick, ".option rvc\n.balign 16\nsh2add a0, a0, a0\nret\n");
    assert!(times_five("embedded", "opt_level=speed").contains("mul a0"));
    assert!(times_five("embedded", "has_mul=false").contains("call"));
}

#[test]
fn generators_with_the_same_values_are_equal() {
    let narrowed = Generator::new("application", "has_shift_add=false").unwrap();
    assert_eq!(narrowed, Generator::new("embedded", "").unwrap());
    assert_eq!(size_of::<Generator>(), 3);
}
