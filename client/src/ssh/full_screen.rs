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
    input::InputQueue,
    keys::KeyParser,
    output::{OutputQueue, Stream},
};
use crate::{
    environment::{FullScreen, NUMERIC_KEYPAD, RESTORE_TITLE, SAVE_TITLE},
    future::sleep_until_some,
};

// Spelled out, since on Windows crossterm's commands may act on this process's own console.
const ENTER_ALTERNATE_SCREEN: &str = "\x1b[?1049h";
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";
const MARK_PASTES: &str = "\x1b[?2004h";
const UNMARK_PASTES: &str = "\x1b[?2004l";
const SHOW_CURSOR: &str = "\x1b[?25h";
/// Clicks and the wheel, but no moves, which would each cross the network.
const CAPTURE_MOUSE: &[u8] = b"\x1b[?1000h\x1b[?1006h";
const RELEASE_MOUSE: &[u8] = b"\x1b[?1006l\x1b[?1000l";

pub(super) struct GuestScreen {
    window: watch::Receiver<Size>,
    input: Arc<InputQueue>,
    keys: KeyParser,
    /// When to stop waiting for the rest of a key.
    give_up: Option<Instant>,
    output: Arc<OutputQueue>,
    unsent: Vec<u8>,
    has_mouse: bool,
}

impl GuestScreen {
    pub(super) fn open(
        mut window: watch::Receiver<Size>,
        input: Arc<InputQueue>,
        output: Arc<OutputQueue>,
    ) -> io::Result<Self> {
        window.mark_unchanged();
        let take_over = [ENTER_ALTERNATE_SCREEN, NUMERIC_KEYPAD, MARK_PASTES, SAVE_TITLE];
        output.write(Stream::Output, take_over.concat().as_bytes())?;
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
        let restore = [UNMARK_PASTES, RESTORE_TITLE, LEAVE_ALTERNATE_SCREEN, SHOW_CURSOR];
        self.unsent.extend(restore.concat().bytes());
        let _ = self.flush();
    }
}
