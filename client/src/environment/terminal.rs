//! What a frontend needs from a terminal, wherever that terminal is.

use std::io::{self, BufRead, Write};

use crossterm::event::Event;
use futures_util::future::BoxFuture;
use ratatui::layout::Size;
use tokio_util::sync::CancellationToken;

// Every full screen needs these escape sequences, and crossterm has no command for them.
/// Makes the keypad send digits, whatever mode an earlier program left it in.
pub(crate) const NUMERIC_KEYPAD: &str = "\x1b>";
/// Puts the window's title on the terminal's own stack.
pub(crate) const SAVE_TITLE: &str = "\x1b[22;0t";
/// A terminal without such a stack is left with no title, which gives it its default.
pub(crate) const RESTORE_TITLE: &str = "\x1b]0;\x07\x1b[23;0t";

/// One person's input and output. Either may also be a pipe or a file.
pub(crate) trait Terminal: Send + Sync {
    fn input_is_interactive(&self) -> bool;

    fn output_is_interactive(&self) -> bool;

    fn error_is_interactive(&self) -> bool {
        false
    }

    /// The bytes that are typed or piped in. Reading them blocks.
    fn input(&self) -> Box<dyn BufRead + Send>;

    fn write_output(&self, text: &str) -> io::Result<()>;

    fn write_error(&self, text: &str) -> io::Result<()>;

    /// Stops showing what is typed, until the result is dropped.
    fn hide_input(&self) -> io::Result<Box<dyn Send>>;

    /// A token that is cancelled when the command is asked to stop.
    fn catch_interrupts(&self) -> io::Result<CancellationToken>;

    /// Whether the command was asked to stop by something other than its user, such as a lost link.
    fn was_cut_off(&self) -> bool {
        false
    }

    /// Takes the whole terminal over, until the result is dropped.
    fn full_screen(&self) -> io::Result<Box<dyn FullScreen>>;
}

/// A terminal in raw mode, on its alternate screen. It takes ANSI sequences.
pub(crate) trait FullScreen: Write + Send {
    fn size(&self) -> io::Result<Size>;

    /// The next events that arrived together; nothing if the terminal is gone. Cancelling loses nothing.
    fn next_events(&mut self) -> BoxFuture<'_, Option<Vec<Event>>>;

    /// Whether a paste comes as one event, rather than as keys.
    fn marks_pastes(&self) -> bool {
        true
    }

    /// Says whether clicks should come as events, rather than select text. Called for every page.
    fn capture_mouse(&mut self, _wanted: bool) -> io::Result<()> {
        Ok(())
    }

    /// Hands the terminal to the shell, if there is one, until the user brings us back.
    fn suspend(&mut self) {}
}
