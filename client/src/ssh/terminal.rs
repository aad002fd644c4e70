//! A guest's terminal, or their pipes: what their connection and their command share.

use std::{
    io::{self, BufRead, BufReader},
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Instant,
};

use ratatui::layout::Size;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::{
    full_screen::GuestScreen,
    input::{InputQueue, LineReader},
    keys::KeyParser,
    line_editor::{LineEditor, Typed},
    lock,
    output::{OutputQueue, Stream},
};
use crate::environment::{FullScreen, Terminal};

#[derive(Default)]
pub(super) struct GuestTerminal {
    /// The window's size. A guest who has asked for no terminal has none.
    window: Option<watch::Receiver<Size>>,
    lines: Arc<InputQueue>,
    /// Takes the input in place of `lines`, for as long as the full screen has it too.
    keys: Arc<InputQueue>,
    typing: Mutex<Typing>,
    hides_input: Arc<AtomicBool>,
    pub output: Arc<OutputQueue>,
    pub interrupted: CancellationToken,
    catches_interrupts: AtomicBool,
    /// Why the command was stopped, unless that was the guest's own doing.
    stopped_for: OnceLock<&'static str>,
}

/// What has been typed of a line.
#[derive(Default)]
struct Typing {
    keys: KeyParser,
    /// From when the rest of an unfinished key is no longer expected.
    give_up: Option<Instant>,
    editor: LineEditor,
}

impl GuestTerminal {
    pub(super) fn new(window: Option<watch::Receiver<Size>>) -> Self {
        Self { window, ..Self::default() }
    }

    /// Takes in what the guest has sent.
    pub(super) async fn receive(&self, bytes: &[u8]) {
        if self.window.is_none() {
            self.lines.write(bytes).await;
        } else if Arc::strong_count(&self.keys) > 1 {
            self.keys.offer(bytes);
        } else {
            self.edit_line(bytes, Instant::now());
        }
    }

    fn edit_line(&self, bytes: &[u8], now: Instant) {
        let Typing { keys, give_up, editor } = &mut *lock(&self.typing);
        // A stray Esc, or the start of a sequence, must not swallow the next keys.
        if give_up.is_some_and(|time| time <= now) {
            keys.give_up();
        }
        let events = keys.parse(bytes);
        *give_up = keys.patience().map(|wait| now + wait);
        for event in events {
            let mut echo = String::new();
            let typed = editor.press(&event, &mut echo);
            if !self.hides_input.load(SeqCst) {
                self.output.offer(Stream::Output, echo.as_bytes());
            }
            match typed {
                Some(Typed::Line(line)) => drop(self.lines.offer((line + "\n").as_bytes())),
                Some(Typed::Interrupt) => self.interrupt(),
                Some(Typed::End) => self.lines.end(),
                None => {}
            }
        }
    }

    /// The guest has no more to send. As with sshd, that does not close a terminal.
    pub(super) fn end_pipe(&self) {
        if self.window.is_none() {
            self.lines.end();
        }
    }

    /// Asks the command to stop, as a signal would.
    pub(super) fn interrupt(&self) {
        // In this order, since the end of the input alone would give a seat up.
        self.interrupted.cancel();
        self.lines.end();
        self.keys.end();
    }

    /// Interrupts the command for a reason that the guest is then told.
    pub(super) fn stop(&self, why: &'static str) {
        if !self.interrupted.is_cancelled() {
            let _ = self.stopped_for.set(why);
        }
        self.interrupt();
    }

    pub(super) fn stopped_for(&self) -> Option<&'static str> {
        self.stopped_for.get().copied()
    }

    /// The guest is gone.
    pub(super) fn hang_up(&self) {
        self.stop("The connection is lost.");
        self.output.close();
    }

    pub(super) fn catches_interrupts(&self) -> bool {
        self.catches_interrupts.load(SeqCst)
    }

    /// Says a last line, if there is room for it.
    pub(super) fn offer_error(&self, line: &str) {
        self.output.offer(Stream::Error, self.with_line_ends(&format!("{line}\n")).as_bytes());
    }

    /// A guest's ssh puts their terminal in raw mode, where a line feed only goes down.
    fn with_line_ends(&self, text: &str) -> String {
        if self.window.is_some() { text.replace('\n', "\r\n") } else { text.to_owned() }
    }
}

impl Terminal for GuestTerminal {
    fn input_is_interactive(&self) -> bool {
        self.output_is_interactive()
    }

    fn output_is_interactive(&self) -> bool {
        self.window.is_some() && !self.output.is_closed()
    }

    fn input(&self) -> Box<dyn BufRead + Send> {
        Box::new(BufReader::new(LineReader(Arc::clone(&self.lines))))
    }

    fn write_output(&self, text: &str) -> io::Result<()> {
        self.output.write(Stream::Output, self.with_line_ends(text).as_bytes())
    }

    fn write_error(&self, text: &str) -> io::Result<()> {
        // A terminal has one stream, and ssh keeps no order between two.
        let stream = if self.window.is_some() { Stream::Output } else { Stream::Error };
        self.output.write(stream, self.with_line_ends(text).as_bytes())
    }

    fn hide_input(&self) -> io::Result<Box<dyn Send>> {
        self.hides_input.store(true, SeqCst);
        Ok(Box::new(EchoOff(Arc::clone(&self.hides_input))))
    }

    fn catch_interrupts(&self) -> io::Result<CancellationToken> {
        self.catches_interrupts.store(true, SeqCst);
        Ok(self.interrupted.child_token())
    }

    fn was_cut_off(&self) -> bool {
        self.stopped_for().is_some()
    }

    fn full_screen(&self) -> io::Result<Box<dyn FullScreen>> {
        let window = self.window.clone().ok_or(io::ErrorKind::Unsupported)?;
        Ok(Box::new(GuestScreen::open(window, Arc::clone(&self.keys), Arc::clone(&self.output))?))
    }
}

struct EchoOff(Arc<AtomicBool>);

impl Drop for EchoOff {
    fn drop(&mut self) {
        self.0.store(false, SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_unfinished_sequence_does_not_swallow_a_later_line() {
        // Esc, Alt-], Alt-P and the start of a paste.
        for start in ["\x1b", "\x1b]", "\x1bP", "\x1b[200~"] {
            let (terminal, now) = (GuestTerminal::default(), Instant::now());
            terminal.edit_line(start.as_bytes(), now);
            terminal.edit_line(b"Pass\r", now + Duration::from_secs(1));
            terminal.interrupt();
            assert_eq!(io::read_to_string(terminal.input()).unwrap(), "Pass\n", "{start:?}");
        }
    }
}
