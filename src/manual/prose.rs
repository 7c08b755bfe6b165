//! Doc comments without the line breaks that only fit them to a source file.

use core::fmt;

/// Displays a doc comment with each paragraph, list item and line of a code block as one line.
/// An empty line stands between paragraphs.
#[derive(Clone, Copy)]
pub(crate) struct Prose<'a>(pub(crate) &'a str);

impl fmt::Display for Prose<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut joint, mut is_code) = ("", false);
        for line in self.0.as_bytes().split(|&byte| byte == b'\n').map(crate::base::bytes::text) {
            let text = line.trim_ascii();
            let is_fence = text.starts_with("```") && !text.as_bytes()[3..].contains(&b'`');
            is_code ^= is_fence;
            if text.is_empty() || is_fence {
                joint = if joint.is_empty() { "" } else { "\n\n" };
                continue;
            }
            if !joint.is_empty() {
                f.write_str(if joint == " " && (is_code || is_item(text)) { "\n" } else { joint })?;
            }
            f.write_str(if is_code { line.trim_ascii_end() } else { text })?;
            joint = " ";
        }
        Ok(())
    }
}

/// Whether a line starts an item of a list or a row of a table.
fn is_item(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [b'-' | b'*' | b'|', b' ', ..]
            | [b'|', b'-', ..]
            | [b'0'..=b'9', b'.', b' ', ..]
            | [b'1'..=b'9', b'0'..=b'9', b'.', b' ', ..]
    )
}
