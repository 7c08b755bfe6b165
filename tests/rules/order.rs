//! One program, declared in several orders, gives the same results.

use crate::support::{POLICIES, changes, under};
use flagstone::Registry;

/// Declares the flags in two groups, and the rules in the order of the given words.
macro_rules! program {
    ($module:ident: $groups:tt, [$($first:ident)*] [$($second:ident)*], $($rule:tt)*) => {
        mod $module {
            flagstone::flags! {
                /// Some of the flags.
                pub group A, per_instance;
                $(
                    /// A switch.
                    pub $first: bool = false;
                )*
            }
            flagstone::flags! {
                /// The others.
                pub group B, per_instance;
                /// A number.
                pub Budget: u32 = 5;
                $(
                    /// A switch.
                    pub $second: bool = false;
                )*
            }
            flagstone::registry!(pub Vm: $groups; rules { $($rule)* });
        }
    };
}

program!(forward: (A, B), [Lite Jitless] [Opt Stress],
    weak Lite => Jitless = true;
    strong Jitless => Opt = false;
    weak !Lite => Opt = true;
    strong (Opt && Stress) => Jitless = false;
    strong Stress => Budget.at_most(2);
    weak (Budget < 3 || given(Opt)) => Lite = true;
);

program!(backward: (B, A), [Stress Opt] [Jitless Lite],
    weak (given(Opt) || Budget < 3) => Lite = true;
    strong Stress => Budget.at_most(2);
    strong (Stress && Opt) => Jitless = false;
    weak !Lite => Opt = true;
    strong Jitless => Opt = false;
    weak Lite => Jitless = true;
);

program!(mixed: ((B,), (A,)), [Opt Lite Stress Jitless] [],
    strong Jitless => Opt = false;
    weak (Budget < 3 || given(Opt)) => Lite = true;
    weak !Lite => Opt = true;
    strong Stress => Budget.at_most(2);
    weak Lite => Jitless = true;
    strong (Opt && Stress) => Jitless = false;
);

fn outcomes<R: Registry>(words: &[&str]) -> [Option<(String, usize)>; 3] {
    POLICIES.map(|policy| {
        let resolved = under::<R>(policy, &words.join(" ")).ok()?;
        Some((changes(&resolved), resolved.warnings().count()))
    })
}

#[test]
fn no_order_of_flags_rules_groups_or_arguments_matters() {
    let choices = [
        ["", "--lite", "--no-lite"],
        ["", "--jitless", "--no-jitless"],
        ["", "--opt", "--no-opt"],
        ["", "--stress", "--no-stress"],
        ["", "--budget=1", "--budget=9"],
    ];
    let mut distinct = std::collections::HashSet::new();
    for case in 0..3_usize.pow(5) {
        let mut words: Vec<_> =
            choices.iter().zip(0..).map(|(words, at)| words[case / 3_usize.pow(at) % 3]).collect();
        let expected = outcomes::<forward::Vm>(&words);
        assert_eq!(outcomes::<mixed::Vm>(&words), expected, "{words:?}");
        words.reverse();
        assert_eq!(outcomes::<backward::Vm>(&words), expected, "{words:?}");
        distinct.insert(expected);
    }
    assert!(distinct.len() > 20 && distinct.contains(&[None, None, None]));
}
