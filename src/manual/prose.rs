//! Doc comments without the line breaks that only fit them to a source file.

use crate::base::bytes;
use core::fmt;

/// Displays a doc comment with each paragraph, list item and line of a code block as one line.
/// An empty line stands between paragraphs.
#[derive(Clone, Copy)]
pub(crate) struct Prose<'a>(pub(crate) &'a str);

impl fmt::Display for Prose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut joint, mut is_code) = ("", false);
        for line in self.0.as_bytes().split(|&byte| byte == b'\n') {
            let line = line.trim_ascii_end();
            let text = line.trim_ascii_start();
            let is_fence =
                text.strip_prefix(b"```").is_some_and(|rest| rest.iter().all(|&it| it != b'`'));
            is_code ^= is_fence;
            if text.is_empty() || is_fence {
                joint = if joint.is_empty() { "" } else { "\n\n" };
                continue;
            }
            if !joint.is_empty() {
                f.write_str(if joint == " " && (is_code || is_item(text)) { "\n" } else { joint })?;
            }
            f.write_str(bytes::text(if is_code { line } else { text }))?;
            joint = " ";
        }
        Ok(())
    }
}

/// Whether a line starts an item of a list or a row of a table.
fn is_item(line: &[u8]) -> bool {
    matches!(
        line,
        [b'-' | b'*' | b'|', b' ', ..]
            | [b'|', b'-', ..]
            | [b'0'..=b'9', b'.', b' ', ..]
            | [b'1'..=b'9', b'0'..=b'9', b'.', b' ', ..]
    )
}
