//! Both formats give the pinned bytes. No file or process is used, so any target can run this.

use crate::pinned::*;
use flagstone::{Manifest, Registry, Resolved, Settings};
use std::hash::Hasher;

/// Keeps what it is fed.
#[derive(Default)]
struct Recorder(Vec<u8>);

impl Hasher for Recorder {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the caller of `hash_into` finishes the hasher")
    }
}

#[track_caller]
fn assert_bytes(bytes: &[u8], expected: &str) {
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hex, expected.split_whitespace().collect::<String>());
}

fn example() -> Resolved<Vectors> {
    let mut settings = Settings::new();
    settings.parse_str(OPTIONS).unwrap();
    settings.resolve().unwrap()
}

#[test]
fn the_fingerprint_has_fixed_bytes() {
    let (resolved, mut recorder) = (example(), Recorder::default());
    resolved.view().hash_into(COVERAGE, &mut recorder);
    assert_bytes(&recorder.0, STREAM);
    assert_eq!(resolved.view().fingerprint_of(COVERAGE), FINGERPRINT);
}

#[test]
fn the_manifest_has_fixed_bytes() {
    assert_bytes(example().view().manifest(COVERAGE).as_bytes(), MANIFEST);
}

#[test]
fn installed_values_give_the_same_bytes() {
    example().install().unwrap();
    let (mut recorder, mut buffer) = (Recorder::default(), [0; 256]);
    Vectors::hash_into(COVERAGE, &mut recorder);
    assert_bytes(&recorder.0, STREAM);
    assert_eq!(Vectors::fingerprint_of(COVERAGE), FINGERPRINT);
    let manifest = Manifest::installed_in::<Vectors>(COVERAGE, &mut buffer).unwrap();
    assert_bytes(manifest.as_bytes(), MANIFEST);
}
