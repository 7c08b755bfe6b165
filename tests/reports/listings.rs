//! The summary, the listing of all values, and comparing two results.

use crate::support::*;
use flagstone::{Origin, Rank, Registry, Settings};

#[test]
fn a_summary_has_the_changed_values_and_their_origins() {
    let mut settings = settings::<Vm>("--jitless --gc.growth=1.5 --gc.topics=a,b");
    settings.parser().rank(Rank::Environment).string("--eager").unwrap();
    assert_eq!(
        settings.resolve().unwrap().view().summary().to_string(),
        "--jitless (command line), --no-turbo (strong rule), --calls=1 (preset), --eager (environment), --gc.topics=[a, b] (command line)"
    );
    assert_eq!(resolved::<Vm>("").view().summary().to_string(), "every flag has its default");
}

#[test]
fn a_value_cannot_break_a_line_or_drive_the_terminal() {
    let resolved = resolved::<Vm>("--filter='a\nb\x1b[2J' --passes='c\nd'");
    let view = resolved.view();
    assert!(view.summary().to_string().starts_with("--filter='a\\nb\\u{1b}[2J' (command line)"));
    assert_eq!(view.listing().to_string().lines().count(), Vm::flags().len());
    let table = view.hotspot_final().to_string();
    assert!(table.contains("= a\\nb\\u{1b}[2J ") && table.contains("= c\\nd "), "{table}");
}

#[test]
fn a_listing_has_every_flag() {
    flagstone::flags! {
        /// The parser.
        group Syntax, per_instance;
        /// Compile functions when they are first called.
        Lazy: bool = true;
        /// The deepest nesting.
        Depth: u8 = 9, hidden;
        /// The edition.
        Edition: u16 = 2024, constant;
        /// In no build.
        Gone: bool = false, not_product(any());
    }
    flagstone::registry!(Front: (Syntax));
    assert_eq!(
        resolved::<Front>("--nolazy").view().listing().to_string(),
        format!(
            "{:56}(command line)\n{:56}(default)\n{:56}(constant)\n",
            "--no-lazy", "--depth=9", "--edition=2024"
        )
    );
}

#[test]
fn two_results_differ_by_value_and_say_why() {
    let before = resolved::<Vm>("--calls=3000 --gc.growth=0.0");
    let mut after = Settings::<Vm>::new();
    after.parse_args(["--jitless", "--gc.growth=-0.0"]).unwrap();
    let after = after.resolve().unwrap();
    let differences: Vec<_> = before.differences(&after).collect();
    assert_eq!(
        differences.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "--no-jitless (default) -> --jitless (argument 1)",
            "--turbo (default) -> --no-turbo, implied by --jitless (argument 1)",
            "--gc.growth=0.0 (option string) -> --gc.growth=-0.0 (argument 2)",
        ]
    );
    let turbo = differences[1];
    assert_eq!(turbo.flag(), Vm::info::<Turbo>());
    assert_eq!(
        (turbo.before().origin(), turbo.after().origin()),
        (Origin::Default, Origin::Strong)
    );
    assert_eq!(after.differences(&after).count(), 0);
}
