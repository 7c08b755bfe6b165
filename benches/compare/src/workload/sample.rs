//! A generated table with the shape of V8's: its mix of types and constants,
//! the length of its names, and the number and kinds of its rules.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Flag, Kind, Table};

/// How many flags there are of each type, and whether they are constants.
const MIX: [(usize, Kind, bool); 10] = [
    (685, Kind::Bool, false),
    (94, Kind::Bool, true),
    (108, Kind::I32, false),
    (1, Kind::I32, true),
    (44, Kind::String, false),
    (23, Kind::Usize, false),
    (21, Kind::U32, false),
    (12, Kind::F64, false),
    (10, Kind::MaybeBool, false),
    (2, Kind::U64, false),
];

const RULES: usize = 480;

/// Names share their first word, as those of one component do.
const COMPONENTS: &str = "trace stress wasm turbo print enable max experimental log heap \
    concurrent verify baseline regexp profile";

const WORDS: &str = "allocation array barrier budget bytecode cache call check code compaction \
    compile count deopt elimination feedback frame function gc graph growth incremental inlining \
    interrupt lazy limit load loop marking memory object optimization page parallel phase range \
    register scavenge shared size snapshot space stack stats string sweeping table threads tier \
    timeout unrolling young";

pub fn table(rng: &mut Rng) -> Table {
    let mut taken = HashSet::new();
    let mut flags = Vec::new();
    for (count, kind, constant) in MIX {
        for _ in 0..count {
            let name = std::iter::repeat_with(|| name(rng))
                .find(|name| taken.insert(name.replace('_', "")))
                .expect("the iterator is endless");
            let default = default(kind, rng);
            flags.push(Flag { name, kind, default, constant, ..Flag::default() });
        }
    }
    rng.shuffle(&mut flags);
    let rules = rules(&flags, rng);
    Table { source: "generated".into(), dialect: "gnu".into(), flags, rules, ..Table::default() }
}

/// A line of about 55 characters.
pub fn help(rng: &mut Rng) -> String {
    let mut help = word(WORDS, rng).to_owned();
    while help.len() < 52 {
        help = help + " " + word(WORDS, rng);
    }
    help
}

fn word(words: &'static str, rng: &mut Rng) -> &'static str {
    rng.choice(words.split(' ').collect::<Vec<_>>()).expect("there are words")
}

fn name(rng: &mut Rng) -> String {
    let more = rng.choice([1, 1, 2, 2, 2, 2, 3, 3, 4]).expect("there are lengths");
    (0..more).fold(word(COMPONENTS, rng).to_owned(), |name, _| name + "_" + word(WORDS, rng))
}

fn default(kind: Kind, rng: &mut Rng) -> Value {
    match kind {
        Kind::Bool => json!(rng.u8(..3) == 0),
        Kind::F64 => json!(f64::from(rng.u8(1..40)) / 16.0),
        Kind::String if rng.bool() => json!(word(WORDS, rng)),
        Kind::String | Kind::MaybeBool => Value::Null,
        _ => {
            let digits = rng.u32(1..5);
            json!(rng.u32(..10_u32.pow(digits)))
        }
    }
}

/// Rules that agree with the defaults and with each other: all rules on one
/// target give it the same value.
fn rules(flags: &[Flag], rng: &mut Rng) -> Vec<Value> {
    let of_kind = |kind| flags.iter().filter(move |flag| flag.kind == kind && !flag.constant);
    let switches: Vec<&Flag> = of_kind(Kind::Bool).collect();
    let changed = |flag: &Flag| json!(flag.default == false);
    let mut rules = Vec::new();

    // Twelve weak rules fire with no arguments, on flags that nothing else reads.
    let (firing, switches) = switches.split_at(24);
    for pair in firing.chunks(2) {
        rules.push(rule(pair[0], &pair[0].default, pair[1], &changed(pair[1]), "weak"));
    }

    // Two pairs of flags imply each other.
    let (loops, switches) = switches.split_at(4);
    for pair in loops.chunks(2) {
        for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            rules.push(rule(from, &changed(from), to, &changed(to), "strong"));
        }
    }

    // The rest point forwards in one list, whose middle is both read and set.
    let mut chain: Vec<(&Flag, Value)> = switches[..420]
        .iter()
        .map(|&flag| (flag, if rng.u8(..4) == 0 { flag.default.clone() } else { changed(flag) }))
        .collect();
    chain.extend(of_kind(Kind::I32).take(30).map(|flag| (flag, json!(rng.u16(..)))));
    let mut edges = HashSet::new();
    while rules.len() < RULES {
        let (from, to) = (rng.usize(..240), rng.usize(140..chain.len()));
        if from < to && edges.insert((from, to)) {
            let (premise, (target, value)) = (chain[from].0, &chain[to]);
            let strength = if rng.u8(..10) == 0 { "weak" } else { "strong" };
            rules.push(rule(premise, &changed(premise), target, value, strength));
        }
    }
    rng.shuffle(&mut rules);
    rules
}

fn rule(premise: &Flag, is: &Value, target: &Flag, value: &Value, strength: &str) -> Value {
    json!({
        "when": { "flag": premise.name, "op": "==", "value": is },
        "set": target.name,
        "value": value,
        "strength": strength,
    })
}
