//! A guest's terminal, taken over for the full screen and given back however that ends.

use std::{
    io::{self, Write},
    sync::Arc,
};

use crossterm::event::Event;
use futures_util::future::BoxFuture;
use ratatui::layout::Size;
use tokio::{sync::watch, time::Instant};

use super::{
    input::Input,
    keys::KeyParser,
    output::{Output, Stream},
};
use crate::{deadline::sleep_until_some, environment::FullScreen};

// Spelled out, since on Windows crossterm's commands may act on this process's own console.
/// The alternate screen, a keypad that sends digits, marked pastes, and the title saved.
const TAKE_OVER: &[u8] = b"\x1b[?1049h\x1b>\x1b[?2004h\x1b[22;0t";
const RESTORE: &[u8] = b"\x1b[?2004l\x1b]0;\x07\x1b[23;0t\x1b[?1049l\x1b[?25h";
/// Clicks and the wheel, but no moves, which would each cross the network.
const CAPTURE_MOUSE: &[u8] = b"\x1b[?1000h\x1b[?1006h";
const RELEASE_MOUSE: &[u8] = b"\x1b[?1006l\x1b[?1000l";

pub(super) struct GuestScreen {
    window: watch::Receiver<Size>,
    input: Arc<Input>,
    keys: KeyParser,
    /// When to stop waiting for the rest of a key.
    give_up: Option<Instant>,
    output: Arc<Output>,
    unsent: Vec<u8>,
    has_mouse: bool,
}

impl GuestScreen {
    pub(super) fn open(
        mut window: watch::Receiver<Size>,
        input: Arc<Input>,
        output: Arc<Output>,
    ) -> io::Result<Self> {
        window.mark_unchanged();
        output.write(Stream::Output, TAKE_OVER)?;
        let (keys, unsent) = Default::default();
        Ok(Self { window, input, keys, give_up: None, output, unsent, has_mouse: false })
    }

    async fn next_batch(&mut self) -> Option<Vec<Event>> {
        loop {
            let events = tokio::select! {
                biased;
                Ok(()) = self.window.changed() => {
                    let size = *self.window.borrow();
                    return Some(vec![Event::Resize(size.width, size.height)]);
                }
                bytes = self.input.next() => self.keys.parse(&bytes?),
                () = sleep_until_some(self.give_up) => Vec::from_iter(self.keys.give_up()),
            };
            self.give_up = self.keys.patience().map(|wait| Instant::now() + wait);
            if !events.is_empty() {
                return Some(events);
            }
        }
    }
}

impl FullScreen for GuestScreen {
    fn size(&self) -> io::Result<Size> {
        Ok(*self.window.borrow())
    }

    fn next_events(&mut self) -> BoxFuture<'_, Option<Vec<Event>>> {
        Box::pin(self.next_batch())
    }

    fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wanted), wanted) {
            (false, true) => self.write_all(CAPTURE_MOUSE),
            (true, false) => self.write_all(RELEASE_MOUSE),
            _ => Ok(()),
        }
    }
}

impl Write for GuestScreen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write(Stream::Output, &std::mem::take(&mut self.unsent))
    }
}

impl Drop for GuestScreen {
    fn drop(&mut self) {
        let _ = self.capture_mouse(false);
        self.unsent.extend(RESTORE);
        let _ = self.flush();
    }
}
