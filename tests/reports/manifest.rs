//! A stored manifest says which flags differ, or is refused.

use crate::support::*;
use flagstone::{Attributes, Coverage, ErrorKind, Manifest, Registry};

const MANY: &str = "--jitless --filter=main --stats --passes=a --gc.seed=9 --gc.growth=-0.0";

fn manifest(options: &str) -> Manifest<Vec<u8>> {
    resolved::<Vm>(options).view().manifest(Coverage::ALL)
}

fn changes(then: &str, now: &str) -> String {
    manifest(now).changes_since(manifest(then).as_bytes()).unwrap().to_string()
}

fn refusal(stored: &[u8]) -> String {
    let error = manifest("").changes_since(stored).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadManifest);
    error.to_string()
}

#[test]
fn the_same_values_match() {
    let (stored, now) = (manifest(MANY), manifest(&format!("--no-turbo {MANY} --why=turbo")));
    assert!(now.changes_since(stored.as_bytes()).unwrap().is_empty());
    assert_eq!(changes("", "--turbo"), "no flag differs");
}

#[test]
fn changes_are_named_in_both_directions() {
    assert_eq!(changes("--no-turbo", ""), "built with --no-turbo, now --turbo");
    assert_eq!(
        changes("--calls=1 --filter=a --stats --gc.nice=-1", "--eager --filter=b --gc.topics=x,y"),
        "built with --no-eager, now --eager; built with --filter=a, now --filter=b; built with --stats=none, now --stats=stats.txt; built with --gc.nice=-1, now --gc.nice=0; built with --gc.topics=[pauses], now --gc.topics=[x, y]"
    );
}

#[test]
fn changes_are_data_too() {
    let (stored, now) = (manifest("--gc.heap=1"), manifest("--gc.heap=2g"));
    let changes: Vec<_> = now.changes_since(stored.as_bytes()).unwrap().collect();
    let [change] = changes[..] else { panic!("{changes:?}") };
    assert_eq!(change.flag(), Vm::info::<Heap>());
    assert_eq!([change.stored(), change.now()].map(|it| it.to_string()), ["1MiB", "2GiB"]);
}

#[test]
fn one_that_is_cut_short_or_added_to_is_refused() {
    let stored = manifest(MANY).as_bytes().to_vec();
    for len in 0..stored.len() {
        assert!(refusal(&stored[..len]).ends_with("cut short or damaged"));
    }
    refusal(&[&stored[..], &[0]].concat());
    refusal(&stored.repeat(2));
}

#[test]
fn one_with_any_bit_flipped_is_refused() {
    let stored = manifest(MANY).as_bytes().to_vec();
    for bit in 0..stored.len() * 8 {
        let mut damaged = stored.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        refusal(&damaged);
    }
}

#[test]
fn a_foreign_one_is_refused_with_the_reason() {
    flagstone::registry!(Other: (Jit, Gc, flagstone::Standard));
    let covering = |coverage| refusal(resolved::<Vm>("").view().manifest(coverage).as_bytes());
    assert!(covering(Coverage::ALL.group::<Jit>()).ends_with("covers other flags"));
    assert!(covering(Coverage::ALL.attributes(Attributes::LIVE)).ends_with("covers other flags"));
    assert!(covering(Coverage::ALL.build(b"2")).ends_with("another build identifier"));
    let other = resolved::<Other>("").view().manifest(Coverage::ALL);
    assert!(refusal(other.as_bytes()).ends_with("other flags or rules"));
    assert!(refusal(b"flgm\x02").ends_with("another version of the format"));
    assert!(refusal(b"\x7fELF").ends_with("does not start as a manifest does"));
}

#[test]
fn one_for_a_group_outlives_changes_to_other_groups() {
    flagstone::registry!(Earlier: (Gc as "gc"));
    let gc = Coverage::ALL.group::<Gc>();
    let stored = resolved::<Earlier>("--gc.nice=1").view().manifest(gc);
    let now = resolved::<Vm>("--jitless").view().manifest(gc);
    let changes = now.changes_since(stored.as_bytes()).unwrap();
    assert_eq!(changes.to_string(), "built with --gc.nice=1, now --gc.nice=0");
}

#[test]
fn a_buffer_gets_the_same_bytes_or_is_told_its_size() {
    let (resolved, expected) = (resolved::<Vm>(MANY), manifest(MANY));
    let (view, len, mut buffer) = (resolved.view(), expected.as_bytes().len(), [0; 256]);
    let written = view.manifest_in(Coverage::ALL, &mut buffer).unwrap();
    assert_eq!(written.as_bytes(), expected.as_bytes());
    for short in 0..len {
        let error = view.manifest_in(Coverage::ALL, &mut buffer[..short]).unwrap_err();
        assert_eq!(error.to_string(), format!("the manifest needs a buffer of {len} bytes"));
    }
}

/// The checksum as `docs/caches.md` defines it.
fn checksum(body: &[u8]) -> [u8; 8] {
    let mix = |state: u64, word: u64| {
        let product = u128::from(state ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
    let words = body.chunks_exact(8);
    let left = word(words.remainder());
    mix(words.map(word).fold(mix(0, body.len() as u64), mix), left).to_le_bytes()
}

#[test]
fn a_right_checksum_does_not_excuse_wrong_records() {
    let with = |records: &[&[u8]]| {
        let body = [&manifest("").as_bytes()[..26], &records.concat()].concat();
        [&body[..], &checksum(&body)].concat()
    };
    let index = |name| (Vm::find(name).unwrap().index() as u16).to_le_bytes();
    let (calls, one) = (index("calls"), 1_u64.to_le_bytes());
    assert_eq!(with(&[&calls, &one]), manifest("--calls=1").as_bytes());

    refusal(&with(&[&calls]));
    refusal(&with(&[&calls, &3000_u64.to_le_bytes()]));
    refusal(&with(&[&calls, &one, &calls, &one]));
    refusal(&with(&[&calls, &one, &index("jitless"), &one]));
    refusal(&with(&[&[0xff; 2], &one]));
    refusal(&with(&[&index("print-flag-values"), &one]));
    refusal(&with(&[&index("filter"), &9_u32.to_le_bytes(), b"short"]));
}
