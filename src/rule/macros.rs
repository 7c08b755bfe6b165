//! The macros that collect `rules { ... }`. Only a compound condition is taken term by term.

/// The rules of any number of blocks, as one array. Each block ends with `Rule::END`.
///
/// Attributes are matched after the rule before it, so that each repetition starts with a word.
#[doc(hidden)]
#[macro_export]
macro_rules! __rules {
    ($({
        $(#[$(cfg $first_cfg:tt)? $(doc = $first_doc:expr)?])*
        $(
            $strength:ident $head:tt $(($($negated:tt)*))? $($(::)? $segment:ident)*
                => $($target:ident)::+ $(.$clamp:ident($limit:expr))? $(= $value:expr)?;
            $(#[$(cfg $cfg:tt)? $(doc = $doc:expr)?])*
        )*
    })*) => {
        [
            $(
                $($(#[cfg $first_cfg])?)*
                $(
                    $crate::__rule!(
                        $strength [$head $(($($negated)*))? $($segment)*]
                        [$($target)::+] $($clamp $limit)? $(= $value)?
                    ),
                    $($(#[cfg $cfg])?)*
                )*
                $crate::__private::Rule::END,
            )*
        ]
    };
}

/// One rule. The commonest shape takes a single step, since each costs the compiler time.
#[doc(hidden)]
#[macro_export]
macro_rules! __rule {
    ($strength:ident [true] $($rest:tt)*) => { $crate::__rule!($strength [(true)] $($rest)*) };
    ($strength:ident [given $flag:tt] $($rest:tt)*) => {
        $crate::__rule!($strength [(given $flag)] $($rest)*)
    };
    (strong [$when:path] [$target:ty] = $value:literal) => {
        __p::Rule::strong(
            <$when as __p::Flag>::ID,
            <$target as __p::Flag>::ID,
            __p::OperandEncoder::<$target>::encode($value).constant,
        )
    };
    ($strength:ident [$($when:tt)+] [$target:ty] $($effect:tt)*) => {
        __p::Rule {
            strength: $crate::__rule_part!($strength),
            when: $crate::__rule_part!(when $($when)+),
            target: <$target as __p::Flag>::ID,
            effect: $crate::__rule_part!($strength [$target, $strength] $($effect)*),
        }
    };
}

/// The parts of one rule.
#[doc(hidden)]
#[macro_export]
macro_rules! __rule_part {
    (strong) => { $crate::Strength::Strong };
    (weak) => { $crate::Strength::Weak };
    (always) => { $crate::Strength::Always };
    (forbid) => { $crate::Strength::Forbid };
    ($other:ident) => {
        $crate::__mistake!($other, Strength, ())
    };

    (when true) => { $crate::__private::Condition::All(&[]) };
    (when ! true) => { $crate::__private::Condition::Not(&$crate::__rule_part!(when true)) };
    (when given $flag:tt) => { $crate::__condition!(term given $flag) };
    // Only as a `path` does a name keep its place in the user's source for an error.
    (when $flag:path) => { $crate::__private::Condition::On(<$flag as $crate::Flag>::ID) };
    (when $($path:ident)+) => {
        $crate::__private::Condition::On(<$($path)::+ as $crate::Flag>::ID)
    };
    (when ! $($path:ident)+) => {
        $crate::__private::Condition::Off(<$($path)::+ as $crate::Flag>::ID)
    };
    (when $($compound:tt)+) => { $crate::__condition!(term $($compound)+) };

    (forbid [$target:ty, $at:ident]) => { $crate::__private::Effect::Forbid };
    (forbid [$target:ty, $at:ident] $($value:tt)+) => {
        $crate::__mistake!($at, NeedlessValue, $target)
    };
    // This spares the `const` block of `__either!`, which the compiler checks as it would a function.
    ($strength:ident [$target:ty, $at:ident] = $value:literal) => {
        $crate::__private::Effect::Set($crate::__operand!($target, $value))
    };
    ($strength:ident [$target:ty, $at:ident] = $value:expr) => {
        $crate::__either!($target, $value,
            |__value| $crate::__private::Effect::Set(__value),
            |__other| $crate::__private::Effect::Copy($crate::__private::None, __other))
    };
    ($strength:ident [$target:ty, $at:ident] at_least $limit:expr) => {
        $crate::__rule_part!(@clamp [$target] Less $limit)
    };
    ($strength:ident [$target:ty, $at:ident] at_most $limit:expr) => {
        $crate::__rule_part!(@clamp [$target] Greater $limit)
    };
    (@clamp [$target:ty] $beyond:ident $limit:expr) => {
        $crate::__either!($target, $limit,
            |__value| $crate::__private::Effect::Clamp($crate::Comparison::$beyond, __value),
            |__other| $crate::__private::Effect::Copy(
                $crate::__private::Some($crate::Comparison::$beyond), __other
            ))
    };
    ($strength:ident [$target:ty, $at:ident] $($other:tt)*) => {
        $crate::__mistake!($at, NoValue, $target)
    };
}

/// A compound condition. `split` puts each of its terms in brackets; its own two hold the finished
/// terms and the start of the next. It takes most terms in one step, to spare the recursion limit.
#[doc(hidden)]
#[macro_export]
macro_rules! __condition {
    (term true) => { $crate::__private::Condition::All(&[]) };
    (term ($($inner:tt)+)) => { $crate::__condition!(split [] [] $($inner)+ ||) };
    (term given($flag:ty)) => { $crate::__private::Condition::Given(<$flag as $crate::Flag>::ID) };
    (term $($path:ident)::+) => { $crate::__rule_part!(when $($path)+) };
    (term ! $($path:ident)::+) => { $crate::__rule_part!(when ! $($path)+) };
    (term ! $($term:tt)+) => {
        $crate::__private::Condition::Not(&$crate::__condition!(term $($term)+))
    };
    (term $($comparison:tt)+) => { $crate::__condition!(compare [] $($comparison)+) };

    (compare [$($path:ident)*] $segment:ident :: $($rest:tt)+) => {
        $crate::__condition!(compare [$($path)* $segment] $($rest)+)
    };
    (compare $path:tt $flag:ident = $value:expr) => {
        $crate::__mistake!($flag, Assignment, ())
    };
    (compare [$($path:ident)*] $flag:ident $comparison:tt $value:expr) => {
        $crate::__either!($($path::)* $flag, $value,
            |__value| $crate::__private::Condition::Compare(
                <$($path::)* $flag as $crate::Flag>::ID, $crate::__comparison!($comparison), __value
            ),
            |__other| $crate::__private::Condition::CompareFlags(
                <$($path::)* $flag as $crate::Flag>::ID, $crate::__comparison!($comparison), __other
            ))
    };

    (split [$($($term:tt)&&+ ||)+] []) => { $crate::__condition!(any $([$($term)+])+) };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt && $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a] &&] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt || $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a] ||] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt $b:tt && $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a $b] &&] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt $b:tt || $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a $b] ||] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt $b:tt $c:tt && $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a $b $c] &&] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt $b:tt $c:tt || $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a $b $c] ||] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt $b:tt $c:tt $d:tt && $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a $b $c $d] &&] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt $b:tt $c:tt $d:tt || $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a $b $c $d] ||] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt $b:tt $c:tt $d:tt $e:tt && $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a $b $c $d $e] &&] [] $($rest)*)
    };
    (split [$($done:tt)*] [$($start:tt)*] $a:tt $b:tt $c:tt $d:tt $e:tt || $($rest:tt)*) => {
        $crate::__condition!(split [$($done)* [$($start)* $a $b $c $d $e] ||] [] $($rest)*)
    };
    (split $done:tt [$($start:tt)*] $a:tt $b:tt $c:tt $d:tt $e:tt $($rest:tt)+) => {
        $crate::__condition!(split $done [$($start)* $a $b $c $d $e] $($rest)+)
    };

    (any [$($all:tt)+]) => { $crate::__condition!(all $($all)+) };
    (any $([$($all:tt)+])+) => {
        $crate::__private::Condition::Any(&[$($crate::__condition!(all $($all)+)),+])
    };
    (all [$($term:tt)+]) => { $crate::__condition!(term $($term)+) };
    (all $([$($term:tt)+])+) => {
        $crate::__private::Condition::All(&[$($crate::__condition!(term $($term)+)),+])
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __comparison {
    (==) => {
        $crate::Comparison::Equal
    };
    (!=) => {
        $crate::Comparison::NotEqual
    };
    (<) => {
        $crate::Comparison::Less
    };
    (<=) => {
        $crate::Comparison::AtMost
    };
    (>) => {
        $crate::Comparison::Greater
    };
    (>=) => {
        $crate::Comparison::AtLeast
    };
    ($other:tt) => {
        $crate::__private::compile_error!($crate::__private::concat!(
            "a flag is compared with `==`, `!=`, `<`, `<=`, `>` or `>=`, not `",
            $crate::__private::stringify!($other),
            "`"
        ))
    };
}

/// A value of some flag's type, as a `Constant`.
#[doc(hidden)]
#[macro_export]
macro_rules! __operand {
    ($flag:ty, $value:expr) => {
        $crate::__private::OperandEncoder::<$flag>::encode($value).constant
    };
}

/// Makes one thing of an operand of `$flag` that is a value, and another of one that is a flag.
#[doc(hidden)]
#[macro_export]
macro_rules! __either {
    ($flag:ty, $literal:literal, |$value:ident| $of_value:expr, $($_:tt)*) => {
        const {
            let $value = $crate::__operand!($flag, $literal);
            $of_value
        }
    };
    ($flag:ty, $operand:expr, |$value:ident| $of_value:expr, |$other:ident| $of_flag:expr) => {
        const {
            match $crate::__private::sorter::<$flag, _, _>($operand).sort($operand) {
                $crate::__private::Ok(__literal) => {
                    let $value = $crate::__operand!($flag, __literal);
                    $of_value
                }
                $crate::__private::Err($other) => $of_flag,
            }
        }
    };
}
