use crate::{settings, values};
use flagstone::{Dialect, Inline, List, Preset, Rank, Registry, Settings, Values, preset};

flagstone::choices!(
    pub enum Goal {
        Nothing,
        SpeedAndSize,
        Odd = "x-1",
    }
);

flagstone::flags! {
    /// An instruction set.
    pub group Isa, per_instance;
    /// A feature.
    pub HasMul: bool = false;
    /// A feature.
    pub HasFloat: bool = false;
    /// A choice.
    pub OptGoal: Goal = Goal::Nothing;
    /// A list of choices.
    pub LaterGoals: List<Goal> = &[];
    /// Text.
    pub Tune: &'static str = "any";
    /// The inner preset.
    pub Basic: Preset = preset![HasMul = true, Tune = "basic"];
    /// The outer preset.
    pub Full: Preset = preset![Tune = "full", Basic = true, HasFloat = true], name("full-v2"), alias("max");
}

flagstone::registry!(pub Eager: (Isa), names(SnakeCase), presets(WhenGiven));
flagstone::registry!(pub Usual: (Isa));

#[test]
fn a_preset_acts_when_it_is_given() {
    assert!(values::<Eager>("--no-has_mul --full-v2").get::<HasMul>());
    assert!(!values::<Eager>("--max --no-has_mul").get::<HasMul>());
    assert!(!values::<Usual>("--no-has-mul --full-v2").get::<HasMul>());
    assert_eq!(values::<Eager>("--full-v2").get::<Tune>(), "full");
    assert_eq!(values::<Eager>("--full-v2 --basic").get::<Tune>(), "basic");
    assert!(Settings::<Eager>::new().parse_str("--no-basic").is_err());

    let [preset, named] =
        ["--basic", "--has_mul --tune=basic"].map(|it| settings::<Eager>(it).resolve().unwrap());
    assert_eq!(preset.fingerprint(), named.fingerprint());
}

#[test]
fn repeating_a_preset_takes_no_room() {
    let mut set = Settings::<Eager, Inline<16, 8>>::new();
    for _ in 0..100 {
        set.parser().option("full-v2", None).unwrap();
        set.set::<Basic>(true).unwrap();
        set.set::<HasFloat>(false).unwrap();
    }
    assert_eq!(set.values().unwrap(), values("--basic"));
}

#[test]
fn a_flag_can_be_unset() {
    let mut set = settings::<Eager>("--tune=old --later_goals=nothing --opt_goal=x-1 --basic");
    set.set_at::<OptGoal>(Rank::Host, Goal::SpeedAndSize).unwrap();
    set.unset::<Basic>();
    set.unset_flag(Eager::find("opt_goal").unwrap());
    assert_eq!(set.values().unwrap(), values("--later_goals=nothing"));
    set.unset::<LaterGoals>();
    assert_eq!(set.values().unwrap(), Values::default());
}

#[test]
fn a_registry_spells_names_and_choices_in_snake_case() {
    let options = "--opt-goal=speed-and-size --later-goals=SpeedAndSize";
    assert_eq!(
        format!("{:?}", values::<Eager>(options)),
        "{has_mul: false, has_float: false, opt_goal: speed_and_size, later_goals: [speed_and_size], tune: any}"
    );
    assert!(format!("{:?}", values::<Usual>(options)).contains("opt-goal: speed-and-size"));
    assert_eq!(Eager::info::<OptGoal>().kind().choices(), ["nothing", "speed_and_size", "x-1"]);
    assert_eq!(Eager::info::<Full>().name(), "full-v2");
    let error = Settings::<Eager>::new().parse_str("--opt_goal=x").unwrap_err().to_string();
    assert!(error.contains("--opt_goal") && error.contains("speed_and_size"), "{error}");
}

#[test]
fn items_in_hotspots_dialect_gather_all_ranks() {
    let mut set = Settings::<Usual>::new();
    for (rank, item) in [(Rank::File, "nothing"), (Rank::CommandLine, "x-1")] {
        let option = format!("-XX:LaterGoals={item}");
        set.parser().dialect(Dialect::HotSpot).rank(rank).string(option).unwrap();
    }
    let resolved = set.resolve().unwrap();
    assert!(resolved.get::<LaterGoals>().eq([Goal::Nothing, Goal::Odd]));
    assert_eq!(resolved.values(), values(&resolved.export().to_options().unwrap()));
}
