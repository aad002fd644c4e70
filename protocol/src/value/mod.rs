//! Values that are checked when they are made, such as ids, invites, names and chat.

pub(crate) mod claim_code;
pub(crate) mod encoding;
pub(crate) mod ids;
pub(crate) mod invalid;
pub(crate) mod invite;
pub(crate) mod printable;
pub(crate) mod seat;
pub(crate) mod text;
pub(crate) mod time;

/// Implements `Debug` without the value, so that no diagnostic can leak a secret.
macro_rules! secret_debug {
    ($($secret:ty),+) => {$(
        impl std::fmt::Debug for $secret {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(concat!(stringify!($secret), "(..)"))
            }
        }
    )+};
}
pub(crate) use secret_debug;

/// Implements `Display` as that of the one field.
macro_rules! display_inner {
    ($($wrapper:ty),+) => {$(
        impl std::fmt::Display for $wrapper {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, f)
            }
        }
    )+};
}
pub(crate) use display_inner;
