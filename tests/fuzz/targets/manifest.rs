//! The reader of stored manifests: any bytes, and any records under a right header and checksum.

#![no_main]

use flagstone::{Coverage, Settings};
use flagstone_fuzz::{assert_printable, flags::Vm};

const HEADER_LEN: usize = 26;

/// Folds the length, each whole word, and the bytes that are left.
fn checksum(body: &[u8]) -> [u8; 8] {
    let (whole, left) = body.as_chunks();
    let mut last = [0; 8];
    last[..left.len()].copy_from_slice(left);
    let words = whole.iter().chain([&last]).map(|word| u64::from_le_bytes(*word));
    let sum = [body.len() as u64].into_iter().chain(words).fold(0_u64, |sum, word| {
        let (low, high) =
            (sum ^ word ^ 0x243f_6a88_85a3_08d3).carrying_mul(0x9e37_79b9_7f4a_7c15, 0);
        low ^ high
    });
    sum.to_le_bytes()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut settings = Settings::<Vm>::new();
    settings.parse_str("--threads=2 --title=a").unwrap();
    let now = settings.resolve().unwrap().view().manifest(Coverage::ALL);
    let (own, sum) = now.as_bytes().split_last_chunk().unwrap();
    assert_eq!(checksum(own), *sum, "the format has changed, so no records would be reached");

    let body = [&own[..HEADER_LEN], bytes].concat();
    let sealed = [&body[..], &checksum(&body)].concat();
    for stored in [bytes, &sealed] {
        match now.changes_since(stored) {
            Ok(changes) => {
                assert_eq!(changes.is_empty(), stored == now.as_bytes());
                assert_printable(changes);
            }
            Err(error) => assert_printable(error),
        }
    }
});
