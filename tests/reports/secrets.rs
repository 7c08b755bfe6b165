//! A secret is in no output.

use crate::support::{DIALECTS, resolved, settings};
use flagstone::{Coverage, Error, ErrorKind, List, Policy, Registry, Resolved, Settings};

/// In every secret below, be it typed, declared or given by a rule.
const MARK: &str = "31337";

flagstone::flags! {
    /// The server.
    pub group Server, per_instance;
    /// Lets clients in.
    pub Token: &'static str = "d31337", secret, deprecated_alias("password"),
        check(|token| if token.ends_with('!') { Err("it is too loud".into()) } else { Ok(()) });
    /// Unlocks the console.
    pub Pin: u32 = 313_370, secret, max(9_999_999);
    /// Sign the cookies.
    pub Keys: List<&'static str> = &["k31337"], secret, separator(',');
    /// Is burnt in.
    pub Serial: u32 = 313_371, secret, constant;
    /// Use the demonstration account.
    pub Demo: bool = false;
    /// Ask for the PIN.
    pub Locks: bool = false;

    rules {
        strong Demo => Token = "r31337";
        weak (Pin > 1_000_000) => Locks = true;
    }
}
flagstone::registry!(pub Service: (Server));

const TYPED: &str = "--password=a31337 --token=b31337 --pin=3133700 --keys=c31337,e31337";

#[track_caller]
fn assert_hidden(output: &str) {
    assert!(!output.is_empty() && !output.contains(MARK), "{output}");
}

fn attempt(options: &str, policy: Policy) -> Result<Resolved<Service>, Error> {
    let mut settings = Settings::new();
    settings.set_policy(policy);
    settings.parse_str(options)?;
    settings.resolve()
}

#[test]
fn errors_hide_it() {
    for options in [
        "--token=31337!",
        "--pin=x31337",
        "--pin=31337000",
        "--pin=3133700000000",
        "--token=a31337 --token=b31337",
        "--token=a31337 --demo",
        "--token=a 31337",
        "--token='31337",
        "--tokne=31337",
        "--no-token=31337",
        "--serial=31337",
    ] {
        let error = attempt(options, Policy::Strict).unwrap_err();
        assert_hidden(&format!("{error} {error:?}"));
    }
}

#[test]
fn warnings_hide_it() {
    let resolved = attempt("--password=a31337 --demo --serial=31337", Policy::Lenient).unwrap();
    assert_eq!(resolved.warnings().count(), 3);
    resolved.warnings().for_each(|warning| assert_hidden(&format!("{warning} {warning:?}")));
}

#[test]
fn listings_explanations_and_debug_hide_it() {
    let (typed, demo) = (resolved::<Service>(TYPED), resolved::<Service>("--demo"));
    assert_eq!(typed.get::<Token>(), "b31337");
    for resolved in [&typed, &demo] {
        let view = resolved.view();
        assert_hidden(&format!("{} {}", view.summary(), view.listing()));
        assert_hidden(&format!("{} {}", view.hotspot_final(), view.hotspot_initial()));
        assert_hidden(&view.hotspot_ranges().to_string());
        assert_hidden(&format!("{resolved:?} {view:#?} {:?}", resolved.export().reveal_secrets()));
        for flag in Service::flags() {
            let why = view.why(flag);
            assert_hidden(&format!("{why:#} {why:?} {:?} {}", why.value(), flag.default()));
        }
    }
    assert_hidden(&format!("{:?}", settings::<Service>(TYPED)));
    assert_eq!(typed.differences(&demo).count(), 5);
    typed.differences(&demo).for_each(|it| assert_hidden(&format!("{it} {it:?}")));
}

#[test]
fn a_listing_does_not_count_the_items_of_a_secret() {
    let table = |options| resolved::<Service>(options).view().hotspot_final().to_string();
    assert_eq!(table("--keys=a"), table("--keys=a,b,c"));
}

#[test]
fn an_export_refuses_it_unless_told_what_to_do() {
    let parent = resolved::<Service>("--locks --token=a31337");
    for export in DIALECTS.map(|dialect| parent.export().dialect(dialect)) {
        for error in
            [export.to_arguments().err(), export.to_options().err(), export.to_file().err()]
        {
            let error = error.unwrap();
            assert_eq!(error.kind(), ErrorKind::Inexpressible);
            assert_hidden(error.message());
        }
    }
    assert_eq!(parent.export().without_secrets().to_options().unwrap(), "--locks");
    assert_eq!(parent.export().reveal_secrets().to_options().unwrap(), "--token=a31337 --locks");
    assert_eq!(resolved::<Service>("--demo").export().to_options().unwrap(), "--demo");
}

#[test]
fn cache_keys_do_not_depend_on_it() {
    let (typed, plain) = (resolved::<Service>(TYPED), resolved::<Service>("--locks"));
    assert_eq!(typed.fingerprint(), plain.fingerprint());
    let [typed, plain] = [typed, plain].map(|it| it.view().manifest(Coverage::ALL));
    assert_eq!(typed.as_bytes(), plain.as_bytes());
    assert_eq!(format!("{typed:?}"), "{locks: true}");
}

#[test]
fn start_up_prints_everything_but_it() {
    let (status, out, errors) = crate::printing::run(
        "--token=31337 --why=token --print-flag-values --print-flags-final --print-command-line-flags",
    );
    assert_eq!((status, out.matches("<redacted>").count()), (0, 3));
    assert!(errors.contains("--token is a secret"), "{errors}");
    assert_hidden(&(out + &errors));
}
