use crate::values;
use flagstone::{Coverage, List, Preset, Settings, Size, Values, preset};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

flagstone::choices!(
    pub enum Level {
        Low,
        Middle,
        VeryHigh,
    }
);

flagstone::flags! {
    /// Switches and bytes.
    pub group Small, per_instance;
    /// A switch.
    pub Fast: bool = false;
    /// A switch that a rule turns off.
    pub Checked: bool = true;
    /// A choice.
    pub Effort: Level = Level::Middle;
    /// A constant.
    pub Lanes: u64 = 4, constant;
    /// A preset.
    pub Reckless: Preset = preset![Fast = true, Effort = Level::Low];
    /// Left out of keys.
    pub Chatty: bool = false, no_fingerprint;
    rules { weak Fast => Checked = false; }
}

flagstone::flags! {
    /// Each width.
    pub group Numbers, per_instance;
    /// 1 byte.
    pub Tiny: i8 = -3;
    /// 2 bytes.
    pub Short: u16 = 300;
    /// 4 bytes.
    pub Single: f32 = 0.1;
    /// 8 bytes.
    pub Double: f64 = -2.5;
    /// 8 bytes.
    pub Pause: Duration = Duration::from_millis(3);
    /// 16 bytes.
    pub Huge: i128 = -1;
    /// 1 byte.
    pub Colour: Option<bool> = None;
    /// 2 bytes.
    pub MaybeByte: Option<u8> = Some(255);
    /// 8 bytes.
    pub MaybeInt: Option<i32> = None;
    /// 8 bytes.
    pub MaybeSize: Option<Size> = None;
    /// 8 bytes.
    pub MaybeSingle: Option<f32> = None;
    /// 17 bytes.
    pub MaybeHuge: Option<u128> = None;
}

flagstone::flags! {
    /// What is on the heap.
    pub group Words, per_instance;
    /// Text.
    pub Title: &'static str = "none";
    /// Optional text.
    pub Note: Option<&'static str> = None;
    /// A list.
    pub Cores: List<u16> = &["0x10"], separator(',');
    /// A secret.
    pub Token: &'static str = "", secret;
}

flagstone::registry!(pub Scalars: (Small, Numbers));
flagstone::registry!(pub All: (Words, Scalars as "s"));

#[test]
fn each_value_takes_its_natural_room() {
    fn is_plain<T: Copy + Send + Sync + Eq + Default>() {}
    is_plain::<Values<Scalars>>();
    assert_eq!((size_of::<Values<Small>>(), size_of::<Values<Numbers>>()), (2, 83));
    assert_eq!(size_of::<Values<Scalars>>(), 85);
}

#[test]
fn every_scalar_reads_as_it_was_set() {
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..500 {
        let mut settings = Settings::<Scalars>::new();
        macro_rules! check {
            ($($flag:ident: $value:expr,)*) => {
                $(if random.bool() {
                    settings.set::<$flag>($value).unwrap();
                })*
                let resolved = settings.resolve().unwrap();
                let values = resolved.values();
                $(assert_eq!(values.get::<$flag>(), resolved.get::<$flag>());)*
                assert_eq!(Ok(values), settings.values().map_err(drop));
            };
        }
        let edge = random.choice([i32::MIN, -1, 0, i32::MAX]);
        check! {
            Fast: random.bool(),
            Checked: random.bool(),
            Effort: Level::VeryHigh,
            Tiny: random.i8(..),
            Short: random.u16(..),
            Single: random.f32(),
            Double: random.f64(),
            Pause: Duration::from_nanos(random.u64(..1 << 63)),
            Huge: random.i128(..),
            Colour: random.bool().then(|| random.bool()),
            MaybeByte: random.bool().then(|| random.u8(250..)),
            MaybeInt: edge.filter(|_| random.bool()),
            MaybeSize: random.bool().then(|| Size::bytes(random.u64(..1 << 63))),
            MaybeSingle: random.bool().then(|| random.f32()),
            MaybeHuge: random.bool().then(|| random.u128(..)),
        }
    }
}

#[test]
fn sets_with_the_same_values_are_equal_and_have_one_key() {
    let by_preset = values::<All>("--s.reckless --title=none");
    let by_name = values::<All>("--s.effort=low --s.fast --no-s.checked --cores=16");
    let hasher = RandomState::new();
    assert_eq!(by_preset, by_name);
    assert_eq!(hasher.hash_one(&by_preset), hasher.hash_one(&by_name));
    assert_eq!(by_preset.fingerprint(), by_name.fingerprint());

    let others = ["", "--s.fast", "--title=", "--note=", "--cores=", "--cores=16,16", "--s.huge=0"];
    let others = others.map(values::<All>);
    for (index, left) in others.iter().enumerate() {
        for right in &others[..index] {
            assert!(left != right && left.fingerprint() != right.fingerprint(), "{left:?}");
        }
    }
}

#[test]
fn a_key_leaves_out_secrets_and_what_opts_out() {
    let (plain, other) = (values::<All>(""), values::<All>("--token=hunter2 --s.chatty"));
    assert!(plain != other && plain.fingerprint() == other.fingerprint());
    assert_ne!(plain.fingerprint(), plain.fingerprint_of(Coverage::ALL.build(b"2")));
    assert!(!format!("{other:?} {:?}", other.group::<Words>()).contains("hunter2"));
    assert_eq!(other.get::<Token>(), "hunter2");
}

#[test]
fn a_group_takes_its_own_values() {
    let all = values::<All>("--s.fast --s.short=7 --note=hi --cores=1,2");
    let (small, words) = (all.group::<Small>(), all.group::<Words>());
    assert!(small.get::<Fast>() && !small.get::<Checked>() && small.get::<Lanes>() == 4);
    assert_eq!((all.group::<Numbers>().get::<Short>(), words.get::<Note>()), (7, Some("hi")));
    assert!(words.get::<Cores>().eq([1, 2]));
    assert_eq!(all.group::<Scalars>(), values::<Scalars>("--fast --short=7"));
    assert_eq!(small.fingerprint(), all.fingerprint_of(Coverage::ALL.group::<Small>()));
    assert_eq!(
        format!("{small:?}"),
        "{Fast: true, Checked: false, Effort: middle, Lanes: 4, Chatty: false}"
    );
}

#[test]
fn the_default_is_what_no_settings_give() {
    flagstone::registry! {
        pub Ruled: (Small);
        /// Computed.
        pub Threads: u32 = 0, computed("three", |_| 3);
        /// It need not be given for this.
        pub Port: u16 = 0, required;
        rules { weak true => Fast = true; }
    }
    let ruled = Values::<Ruled>::default();
    assert!(ruled.get::<Threads>() == 3 && !ruled.get::<Checked>());
    assert_eq!(Values::<All>::default(), values(""));
    assert_eq!(Values::<Words>::default(), values::<All>("").group());
}
