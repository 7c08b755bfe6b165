//! Declarations in odd places and with little visibility.

#![deny(warnings, unreachable_pub)]

use renamed::{Flag, Registry};

mod private {
    renamed::flags! {
        /// Only this crate sees it.
        pub(crate) group Shared;
        /// The parent module sees it.
        pub(super) Seen: bool = true;
        /// Only this module sees it, and nothing reads it.
        Unseen: u8 = 0;
    }
}

pub fn in_a_function() -> bool {
    renamed::choices!(enum Speed { Slow, Fast });
    renamed::flags! {
        /// Only this function sees it.
        group Local;
        /// A choice.
        Pace: Speed = Speed::Slow;
        rules {
            weak private::Seen => Pace = Speed::Fast;
        }
    }
    renamed::registry!(Vm: (Local, private::Shared));
    Vm::find("unseen").is_some() && Pace::get() == Speed::Slow
}

macro_rules! forward {
    ($(#$attribute:tt)* $vis:vis $name:ident: $type:ty = $default:expr) => {
        renamed::flags! {
            /// Another macro declares it.
            pub group Forwarded;
            $(#$attribute)*
            $vis $name: $type = $default;
        }
    };
}

forward! {
    /// Its parts have been through another macro's fragments.
    pub Relayed: u32 = 1 + 1
}
