//! Counts of instructions, calls and system calls, from Valgrind's callgrind.

use anyhow::{Context, Result, ensure};

use crate::{files, program::Run};

const ALLOCATORS: [&str; 6] =
    ["malloc", "calloc", "realloc", "posix_memalign", "aligned_alloc", "memalign"];

pub struct Profile {
    pub instructions: f64,
    pub system_calls: f64,
    calls: Vec<Calls>,
}

/// The calls from one place to one function.
struct Calls {
    caller: String,
    callee: String,
    count: f64,
    /// Spent in the callee and below it.
    instructions: f64,
}

impl Profile {
    pub fn take(run: &Run) -> Result<Self> {
        let path = files::output("callgrind.out")?;
        let out_file = format!("--callgrind-out-file={}", path.display());
        // Calls are counted even while collection is off, so a program with a scope also
        // starts the instrumentation itself.
        let scope = run.scope.map(|function| {
            [format!("--toggle-collect={function}"), "--instr-atstart=no".to_owned()]
        });
        let mut valgrind =
            vec!["valgrind", "--tool=callgrind", "--quiet", "--compress-strings=no", &out_file];
        valgrind.push("--collect-systime=yes");
        valgrind.extend(scope.iter().flatten().map(String::as_str));
        run.under(&valgrind)?;
        Self::parse(&files::read(&path)?).context("cannot understand callgrind's output")
    }

    fn parse(text: &str) -> Option<Self> {
        let field = |line: &str, index| line.split(' ').nth(index).map(str::parse::<f64>);
        let (mut caller, mut callee, mut total) = ("", "", None);
        let mut calls = Vec::new();
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            match line.split_once('=') {
                Some(("fn", name)) => caller = name,
                Some(("cfn", name)) => callee = name,
                Some(("calls", rest)) => calls.push(Calls {
                    caller: caller.to_owned(),
                    callee: callee.to_owned(),
                    count: field(rest, 0)?.ok()?,
                    // The next line is a position and, unless it is zero, a cost.
                    instructions: field(lines.next()?, 1).unwrap_or(Ok(0.0)).ok()?,
                }),
                _ if line.starts_with("totals:") => {
                    // Figures that are zero are left off the end.
                    total = field(line, 1)?.ok().zip(field(line, 2).unwrap_or(Ok(0.0)).ok());
                }
                _ => {}
            }
        }
        total.map(|(instructions, system_calls)| Self { instructions, system_calls, calls })
    }

    /// The inclusive cost of one call of the function whose name ends so.
    pub fn cost_of(&self, suffix: &str) -> Result<f64> {
        let calls = || self.calls.iter().filter(|calls| calls.callee.ends_with(suffix));
        let count: f64 = calls().map(|calls| calls.count).sum();
        ensure!(count > 0.0, "no call of `{suffix}` was seen: is it renamed, or inlined?");
        Ok(calls().map(|calls| calls.instructions).sum::<f64>() / count)
    }

    /// What `std` spends before `main` on reading `/proc/self/maps`. It moves in steps of 2,400
    /// with the number of mappings, which depends even on the path of the build.
    pub fn finding_the_stack(&self) -> f64 {
        let finds = |name: &String| name.starts_with("pthread_getattr_np");
        let calls = self.calls.iter().filter(|calls| finds(&calls.callee) && !finds(&calls.caller));
        calls.map(|calls| calls.instructions).sum()
    }

    /// How often memory was asked for. One allocator calling another is one request.
    pub fn heap_calls(&self) -> f64 {
        let allocates = |name: &String| ALLOCATORS.contains(&name.as_str());
        let requests =
            self.calls.iter().filter(|calls| allocates(&calls.callee) && !allocates(&calls.caller));
        requests.map(|calls| calls.count).sum()
    }
}
