//! Every way to write the condition of a rule.

use crate::resolve;
use flagstone::Size;

flagstone::choices!(
    enum Tier {
        Low,
        Middle,
        Top,
    }
);

mod inner {
    flagstone::flags! {
        /// A group in another module.
        pub group Inner;
        /// A switch.
        pub Far: bool = false;
        /// A number.
        pub Reach: i32 = 0;
    }
}

flagstone::flags! {
    /// What the conditions read.
    group Inputs;
    /// A switch.
    A: bool = false;
    /// A switch.
    B: bool = false;
    /// A switch.
    C: bool = false;
    /// A switch that may be unset.
    Maybe: Option<bool> = None;
    /// A number.
    N: i32 = 0;
    /// A float.
    Ratio: f64 = 0.0;
    /// A size.
    Heap: Size = Size::mib(1);
    /// A choice.
    Level: Tier = Tier::Low;
    /// Text.
    Name: Option<&'static str> = None;
}

/// Whether a rule with this condition fires, as a function of the command line.
macro_rules! condition {
    ($($condition:tt)+) => {{
        flagstone::registry! {
            Probe: (Inputs, inner::Inner);
            /// Is on when the condition holds.
            Holds: bool = false;
            rules {
                strong $($condition)+ => Holds = true;
            }
        }
        |words: &str| resolve::<Probe>(words).get::<Holds>()
    }};
}

/// Checks command lines on which a condition holds, and others on which it does not.
macro_rules! check {
    ([$($condition:tt)+] $($holds:literal),+; $($fails:literal),*) => {
        let holds = condition!($($condition)+);
        let text = stringify!($($condition)+);
        $(assert!(holds($holds), "`{text}` on `{}`", $holds);)+
        $(assert!(!holds($fails), "`{text}` on `{}`", $fails);)*
    };
}

#[test]
fn switches_are_named_by_any_path() {
    check!([true] ""; );
    check!([(!true || true && A)] "--a"; "");
    check!([A] "--a"; "");
    check!([!A] ""; "--a");
    check!([inner::Far] "--far"; "");
    check!([!crate::conditions::inner::Far] ""; "--far");
    check!([(self::A && !crate::conditions::inner::Far)] "--a"; "--a --far", "");
}

#[test]
fn an_unset_switch_is_not_on() {
    check!([Maybe] "--maybe"; "", "--no-maybe");
    check!([!Maybe] "", "--no-maybe"; "--maybe");
    check!([(Maybe == Some(false))] "--no-maybe"; "", "--maybe");
}

#[test]
fn given_asks_who_set_a_flag_and_not_what_to() {
    check!([given(N)] "--n=0"; "");
    check!([given(inner::Reach)] "--reach=1"; "--n=1");
    check!([(!given(A) && given(inner::Far))] "--no-far"; "--no-far --no-a", "");
}

#[test]
fn each_comparison_has_its_own_boundary() {
    check!([(N == 2)] "--n=2"; "--n=1", "--n=3");
    check!([(N != 2)] "--n=1", "--n=3"; "--n=2");
    check!([(N < -2)] "--n=-3"; "--n=-2", "");
    check!([(N <= -2)] "--n=-2"; "--n=-1");
    check!([(N > 2)] "--n=3"; "--n=2", "--n=-9");
    check!([(inner::Reach >= 2)] "--reach=2"; "--reach=1");
}

#[test]
fn an_operand_is_any_const_expression() {
    check!([(Ratio < -0.5)] "--ratio=-0.6"; "--ratio=-0.4");
    check!([(Heap >= Size::mib(2 * 4) && A)] "--heap=8m --a"; "--heap=7m --a", "--heap=8m");
    check!([(Level > self::Tier::Low || B)] "--level=middle", "--level=top", "--b"; "");
    check!([(Name == Some("a && b"))] "--name='a && b'"; "--name=a", "");
    check!([(N == 1 + 2 * 3 - (1 << 2) + <N as flagstone::Flag>::DEFAULT || A)] "--n=3", "--a"; "");
}

#[test]
fn operators_bind_as_they_do_in_rust() {
    macro_rules! as_in_rust {
        ($($condition:tt => $truth:expr;)*) => {$(
            let (holds, truth): (_, fn([bool; 3]) -> bool) = (condition!($condition), $truth);
            for bits in 0..8 {
                let [a, b, c] = [1, 2, 4].map(|bit| bits & bit != 0);
                let words = format!("--a={a} --b={b} --c={c}");
                assert_eq!(holds(&words), truth([a, b, c]), "{} {words}", stringify!($condition));
            }
        )*};
    }
    as_in_rust! {
        (A || B && C) => |[a, b, c]| a || b && c;
        (A && B || C) => |[a, b, c]| a && b || c;
        ((A || B) && C) => |[a, b, c]| (a || b) && c;
        (!A && B || !(B || C)) => |[a, b, c]| !a && b || !(b || c);
        (!!A && ((!B))) => |[a, b, _]| a && !b;
    }
    check!([!(A && B)] "", "--a"; "--a --b");
}

#[test]
fn a_condition_can_have_eighty_terms() {
    seq_macro::seq!(I in 1..40 {
        check!(
            [(#(N == I && !inner::Far ||)* A && B)]
            "--n=1", "--n=39", "--a --b"; "--n=40", "--n=9 --far"
        );
    });
}
