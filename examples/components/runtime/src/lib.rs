//! Threads and stacks.

use flagstone::{Flag, Size, platform_default};

#[cfg(target_pointer_width = "64")]
flagstone::port!(pub Port { ThreadStackSize = Size::mib(1) });
#[cfg(not(target_pointer_width = "64"))]
flagstone::port!(pub Port { ThreadStackSize = Size::kib(320) });

flagstone::flags! {
    /// The runtime.
    pub group Runtime;

    /// Allow diagnostic options.
    pub UnlockDiagnosticVMOptions: bool = false, role(UnlockDiagnostic);
    /// The size of each thread's stack.
    pub ThreadStackSize: Size = platform_default::<Port, Self>(), platform, min(Size::kib(128));
}

/// What the runtime makes of its flags.
pub fn describe() -> String {
    format!("stacks of {}", ThreadStackSize::get())
}
