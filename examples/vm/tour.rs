//! What the machine does without arguments: runs itself a few times in a fresh folder.

use crate::Result;
use std::{env, fs, process::Command};

/// A heading, and then each run's arguments and the status that it should end with.
type Stop = (&'static str, &'static [(&'static [&'static str], i32)]);

const STOPS: &[Stop] = &[
    (
        "Rules fire, and explain themselves.",
        &[(&["--lite", "--why=turbo"], 0), (&["--jitless", "--stress-turbo", "fib.lisp"], 2)],
    ),
    (
        "After start-up the flags are frozen. Only live ones can change.",
        &[(&["--stats", "--eval=(set-flag trace on) (set-flag turbo off)"], 0)],
    ),
    (
        "Cached code knows the flags that it was built with.",
        &[
            (&["--cache=code", "--trace", "fib.lisp"], 0),
            (&["--cache=code", "--trace", "fib.lisp"], 0),
            (&["--cache=code", "--trace", "--no-inline", "fib.lisp"], 0),
        ],
    ),
];

pub fn give() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("fib.lisp"), include_str!("scripts/fib.lisp"))?;
    for (heading, runs) in STOPS {
        println!("# {heading}");
        for &(arguments, expected) in *runs {
            let quote = |word: &&str| {
                if word.contains(' ') { format!("'{word}'") } else { word.to_string() }
            };
            println!("$ vm {}", arguments.iter().map(quote).collect::<Vec<_>>().join(" "));
            let status =
                Command::new(env::current_exe()?).args(arguments).current_dir(&folder).status()?;
            if status.code() != Some(expected) {
                return Err(format!("that run ended with {status}").into());
            }
        }
        println!();
    }
    println!("Try your own: cargo run --example vm -- --help");
    Ok(())
}
