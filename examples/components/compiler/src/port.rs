//! What differs between architectures. A port that forgets a flag does not compile.

use crate::{CodeEntryAlignment, FreqInlineSize};

#[cfg(target_arch = "x86_64")]
flagstone::port!(pub Port { CodeEntryAlignment = 32, FreqInlineSize = 325 });
#[cfg(target_arch = "aarch64")]
flagstone::port!(pub Port { CodeEntryAlignment = 64, FreqInlineSize = 325 });
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
flagstone::port!(pub Port { CodeEntryAlignment = 16, FreqInlineSize = 175 });
