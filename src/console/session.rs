//! One client's lines and their replies.

use super::MAX_LINE;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::{string::String, vec::Vec};

/// Answers a line, given whether that has ended with a line break.
pub(super) type Reply<'a> = dyn Fn(&[u8], bool) -> String + Send + Sync + 'a;

pub(super) fn run(
    input: &mut dyn Read,
    output: &mut dyn Write,
    reply: &Reply<'_>,
) -> io::Result<()> {
    let (mut input, mut line) = (BufReader::new(input), Vec::new());
    loop {
        line.clear();
        if input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let is_whole = line.pop_if(|last| *last == b'\n').is_some();
        output.write_all(reply(&line, is_whole).as_bytes())?;
        output.flush()?;
        if !is_whole {
            // The rest of a line that is too long is no command.
            input.skip_until(b'\n')?;
        }
    }
}
