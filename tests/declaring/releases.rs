//! Names that are deprecated, retired and deleted by the number of a release.

use flagstone::{ErrorKind, OldName, Registry, Settings, WarningKind};

macro_rules! in_release {
    ($module:ident $release:literal) => {
        mod $module {
            use flagstone::{OldName, Size};
            flagstone::flags! {
                /// The collector.
                pub group Gc, per_instance, release($release),
                    formerly(OldName::new("perm").unknown_in("4").advice("use --gc.heap"));
                /// The heap.
                pub Heap: Size = Size::mib(64), max(Size::gib(1)), formerly(
                    OldName::new("heap-mb").measuring(Size::mib(1)).without_prefix()
                        .deprecated_in("1.10").retired_in("2"),
                );
                /// On its way out.
                pub Eager: bool = false, deprecated_in("1.10", "it is always on"), retired_in("3");
            }
            flagstone::registry!(pub Vm: (Gc as "gc"));
        }
    };
}
in_release!(early "1.9.3");
in_release!(middle "1.10.0-dev");
in_release!(late "2.0");

fn outcome<R: Registry>(line: &str) -> (String, Vec<String>) {
    let mut settings = Settings::<R>::new();
    settings.parse_args(line.split(' ')).unwrap();
    let resolved = settings.resolve().unwrap();
    let heap = resolved.view().value(R::find("gc.heap").unwrap()).to_string();
    (heap, resolved.warnings().map(|warning| warning.to_string()).collect())
}

#[test]
fn an_old_name_is_silent_and_then_warns_and_then_does_nothing() {
    assert_eq!(outcome::<early::Vm>("--heap-mb=1.5 --gc.eager"), ("1536KiB".into(), vec![]));
    let (heap, warnings) = outcome::<middle::Vm>("--heap-mb 8 --gc.eager");
    assert_eq!(heap, "8MiB");
    assert_eq!(
        warnings,
        [
            "--heap-mb (argument 2) is deprecated, and will be retired in 2; use --gc.heap",
            "--gc.eager (argument 3) is deprecated, and will be retired in 3; it is always on",
        ]
    );
    let (heap, warnings) = outcome::<late::Vm>("--heap-mb=8 --gc.perm=1m");
    assert_eq!(heap, "64MiB");
    assert_eq!(
        warnings,
        [
            "--heap-mb (argument 1) is retired and does nothing",
            "--gc.perm (argument 2) is retired and does nothing; use --gc.heap",
        ]
    );
}

#[test]
fn a_converted_value_is_checked_and_never_wraps() {
    flagstone::registry! {
        Clock: ();
        /// In milliseconds.
        Skew: i16 = 0, formerly(OldName::new("skew-s").times(1000));
    }
    let refusal = |word| Settings::<middle::Vm>::new().parse_args([word]).unwrap_err().kind();
    assert_eq!(refusal("--heap-mb=2048"), ErrorKind::OutOfRange);
    assert_eq!(refusal("--heap-mb=-1"), ErrorKind::OutOfRange);
    assert_eq!(refusal("--heap-mb=1g"), ErrorKind::BadValue);

    let mut settings = Settings::<Clock>::new();
    assert_eq!(settings.parse_str("--skew-s=33").unwrap_err().kind(), ErrorKind::OutOfRange);
    settings.parse_str("--skew-s=-32.5").unwrap();
    let resolved = settings.resolve().unwrap();
    assert_eq!(resolved.get::<Skew>(), -32_500);
    assert_eq!(resolved.warnings().next().unwrap().kind(), WarningKind::Deprecated);
}
