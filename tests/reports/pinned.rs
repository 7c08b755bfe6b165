//! The bytes that `docs/caches.md` describes, which are the same on every target. If one of these
//! has to change, so does the version in the format. It needs only `core`, so firmware can use it.

use flagstone::{Coverage, List};

flagstone::flags! {
    /// A value of each width and sort.
    pub group Pinned;
    /// A switch.
    pub Turbo: bool = true;
    /// As wide as a word.
    pub Bias: isize = 0;
    /// Wider than some words.
    pub Growth: f64 = 1.5;
    /// Text.
    pub Filter: &'static str = "*";
    /// Text that is taken away.
    pub Stats: Option<&'static str> = Some("out"), implicit(None);
    /// A list.
    pub Cores: List<u16> = &[], separator(',');
    /// A number that is taken away.
    pub Threads: Option<usize> = Some(4);
    /// Wider than any word.
    pub Seed: u128 = 0;

    rules {
        weak (Bias < 0) => Turbo = false;
    }
}
flagstone::registry!(pub Vectors: (Pinned));

pub const OPTIONS: &str =
    "--bias=-2 --growth=0.1 --filter=hello --stats --cores=7,0x10 --threads=none --seed=258";
pub const COVERAGE: Coverage = Coverage::ALL.build(b"1.4.2");

pub const STREAM: &str = "
    666c6731 05000000 312e342e 32000000 00000000 231fbe8d8faa6356 fa5b35c454b22d41
    00000000 08000000 00000000 00000000
    01000000 08000000 feffffff ffffffff
    02000000 08000000 9a999999 9999b93f
    03000000 05000000 68656c6c 6f000000
    04000000 ffffffff
    05000000 0b000000 01000000 37020000 00313600
    06000000 08000000 ffffffff ffffffff
    07000000 10000000 00000000 00000000 00000000 00000102
    ffffffff";
pub const FINGERPRINT: u64 = 0x884e_7e0c_e522_1176;

pub const MANIFEST: &str = "
    666c676d 01 00 00000000 c7219c18398caefe b5230a7ee71db3c5
    0000 0000000000000000
    0100 feffffffffffffff
    0200 9a9999999999b93f
    0300 05000000 68656c6c6f
    0400 ffffffff
    0500 0b000000 01000000 37 02000000 3136
    0600 ffffffffffffffff
    0700 10000000 00000000000000000000000000000102
    a706dc0c5c6b4303";
