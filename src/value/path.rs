//! The `~` at the start of a path. A shell leaves it alone after `--dir=`, and no shell sees a file.

use super::Invalid;
use std::borrow::Cow;

/// The path with the home directory in place of a `~` that is alone or before a separator.
pub(crate) fn expand_tilde(path: &[u8]) -> Result<Cow<'_, [u8]>, Invalid> {
    let is_separator = |&byte: &u8| std::path::is_separator(byte.into());
    let Some(rest) = path.strip_prefix(b"~").filter(|rest| rest.first().is_none_or(is_separator))
    else {
        return Ok(path.into());
    };
    // The home directory comes from a variable, which a privileged program must not trust.
    let home = std::env::home_dir()
        .filter(|home| home.is_absolute() && !crate::cell::is_privileged())
        .ok_or(Invalid::Because("no home directory is known for `~`; write the whole path"))?;
    let mut expanded = home.into_os_string().into_encoded_bytes();
    if !rest.is_empty() {
        expanded.pop_if(|last| is_separator(last));
    }
    expanded.extend_from_slice(rest);
    Ok(expanded.into())
}
