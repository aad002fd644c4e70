//! The escape sequences that every full screen needs, and crossterm has no command for.

/// Makes the keypad send digits, whatever mode an earlier program left it in.
pub(crate) const NUMERIC_KEYPAD: &str = "\x1b>";
/// Puts the window's title on the terminal's own stack.
pub(crate) const SAVE_TITLE: &str = "\x1b[22;0t";
/// A terminal without such a stack is left with no title, which gives it its default.
pub(crate) const RESTORE_TITLE: &str = "\x1b]0;\x07\x1b[23;0t";
