//! Counts the instructions of single calls. The program runs itself again under callgrind, which
//! writes one part of its output after each sample.

use std::hint::black_box;
use std::{env, fs, process::Command};

const INNER: &str = "--under-callgrind";

pub struct Counter {
    /// What each sample takes, in order. The run under callgrind has none.
    counts: std::vec::IntoIter<u64>,
}

impl Counter {
    pub fn new() -> Self {
        let counts = if env::args().any(|word| word == INNER) { Vec::new() } else { profile() };
        Self { counts: counts.into_iter() }
    }

    /// The instructions of one call of `function`, its `ret` included.
    pub fn count<A, T>(&mut self, argument: &A, function: fn(&A) -> T) -> u64 {
        // The first call pays for lazy binding and a cold allocator.
        black_box(function(argument));
        sample(&mut || drop(counted(function, argument)));
        self.counts.next().unwrap_or(0)
    }
}

#[inline(never)]
fn sample(run: &mut dyn FnMut()) {
    black_box(run)();
    black_box(());
}

#[inline(never)]
fn counted<A, T>(function: fn(&A) -> T, argument: &A) -> T {
    let result = black_box(function)(argument);
    black_box(&result);
    result
}

fn profile() -> Vec<u64> {
    let program = env::current_exe().unwrap();
    let path = program.with_extension("callgrind");
    let run = Command::new("valgrind")
        .args(["--tool=callgrind", "--quiet", "--compress-strings=no", "--combine-dumps=yes"])
        .arg("--dump-after=instances::count::sample")
        .arg(format!("--callgrind-out-file={}", path.display()))
        .args([program.as_os_str(), INNER.as_ref()])
        .output()
        .expect("valgrind is installed");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    fs::read_to_string(path).unwrap().split("\npart:").filter_map(cost_of_counted_call).collect()
}

fn cost_of_counted_call(part: &str) -> Option<u64> {
    let (mut lines, mut caller, mut callee) = (part.lines(), "", "");
    while let Some(line) = lines.next() {
        match line.split_once('=') {
            Some(("fn", name)) => caller = name,
            Some(("cfn", name)) => callee = name,
            // A large result is copied out by a call of its own.
            Some(("calls", _)) if caller.contains("count::counted") && !callee.contains("mem") => {
                return lines.next()?.split(' ').nth(1)?.parse().ok();
            }
            _ => {}
        }
    }
    None
}
