//! The attributes and names that `choices!` takes.

use flagstone::{Scalar, Settings};

flagstone::choices! {
    /// A collector.
    #[derive(Clone, Copy, std::fmt::Debug, serde::Serialize, PartialEq,)]
    #[serde(rename_all = "UPPERCASE")]
    #[non_exhaustive]
    pub enum Collector {
        #[cfg(false)]
        Absent,
        /// One thread.
        #[serde(rename = "one")]
        Serial,
        /// Regions.
        #[cfg(true)]
        #[default]
        Regional = "garbage first",
        #[deprecated]
        Train,
    }
}

flagstone::choices! {
    #[derive(Default)]
    enum Tier {
        Low,
        #[default]
        High,
    }
}

flagstone::registry! {
    pub Vm: ();
    /// The collector.
    pub Gc: Collector = Collector::Serial;
}

#[test]
fn a_marked_variant_is_the_default_with_or_without_the_derive() {
    assert_eq!((Collector::default(), Tier::default()), (Collector::Regional, Tier::High));
}

#[test]
fn derives_and_their_attributes_reach_the_enum() {
    let json = serde_json::to_string(&[Collector::Serial, Collector::Regional]).unwrap();
    assert_eq!(json, r#"["one","REGIONAL"]"#);
}

#[test]
fn a_cfg_leaves_a_variant_out() {
    assert_eq!(Collector::KIND.choices(), ["serial", "garbage first", "train"]);
    assert_eq!(Collector::parse("serial"), Ok(Collector::Serial));
    assert!(Collector::parse("absent").is_err());
}

#[test]
fn a_name_with_a_blank_is_read_and_written_back() {
    let mut settings = Settings::<Vm>::new();
    settings.parse_str("--gc='Garbage First'").unwrap();
    let resolved = settings.resolve().unwrap();
    assert_eq!(resolved.get::<Gc>(), Collector::Regional);

    let mut again = Settings::<Vm>::new();
    again.parse_str(&resolved.export().to_options().unwrap()).unwrap();
    assert_eq!(again.resolve().unwrap().get::<Gc>(), Collector::Regional);
}
