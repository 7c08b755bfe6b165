//! The variables that Kubernetes sets for a service with the program's name.

use crate::support::*;
use flagstone::{Settings, WarningKind};

flagstone::registry! {
    pub Server: ();
    /// Where to listen.
    pub Port: u16 = 7000;
    /// Where to announce itself.
    pub ServicePort: u16 = 7001;
    /// The database, as an address.
    pub DbPort: &'static str = "";
}

fn service(name: &str) -> Vec<(String, String)> {
    let variables = [
        ("SERVICE_PORT", "80"),
        ("SERVICE_PORT_HTTP", "80"),
        ("PORT", "tcp://[fd00::1]:80"),
        ("PORT_80_TCP", "tcp://[fd00::1]:80"),
        ("PORT_80_TCP_PROTO", "tcp"),
        ("PORT_80_TCP_PORT", "80"),
        ("PORT_80_TCP_ADDR", "fd00::1"),
        ("SERVICE_HOST", "fd00::1"),
    ];
    variables.map(|(variable, value)| (format!("{name}_{variable}"), value.into())).into()
}

fn environment(pairs: Vec<(String, String)>) -> Settings<Server> {
    read(|mut parser| parser.variable_pairs("VM_", pairs)).unwrap()
}

#[test]
fn they_set_nothing_and_only_those_with_a_flags_name_draw_a_warning() {
    let settings = environment([service("VM"), service("VM_DB")].concat());
    assert_eq!(changes(&settings), "");
    let warned = warnings(&settings);
    let warned: Vec<_> = warned.iter().filter_map(|warning| warning.split(' ').nth(1)).collect();
    assert_eq!(warned, ["VM_SERVICE_PORT", "VM_PORT", "VM_DB_PORT"]);
    let resolved = settings.resolve().unwrap();
    assert!(resolved.warnings().all(|warning| warning.kind() == WarningKind::IgnoredVariable));
}

#[test]
fn what_a_user_sets_in_their_place_counts() {
    let mut pairs = service("VM");
    (pairs[0].1, pairs[2].1) = ("81".into(), "82".into());
    assert_eq!(changes(&environment(pairs)), "port=82; service-port=81");
}

#[test]
fn without_a_service_the_same_names_are_ordinary() {
    let pairs = [("VM_SERVICE_PORT", "80"), ("VM_DB_PORT", "tcp://db:1")];
    let settings = environment(pairs.map(|(name, value)| (name.into(), value.into())).into());
    assert_eq!(changes(&settings), "service-port=80; db-port=tcp://db:1");

    let settings = environment(vec![("VM_SERVICE_HOST".into(), "a".into())]);
    assert!(warnings(&settings)[0].contains("names no flag"));
}

#[test]
fn a_link_that_its_flag_cannot_take_needs_no_siblings() {
    let settings = environment(vec![("VM_PORT".into(), "tcp://10.0.0.1:80".into())]);
    assert_eq!((&*changes(&settings), warnings(&settings).len()), ("", 1));
}
