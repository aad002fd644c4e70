//! The bounded queue from a guest's connection to their command.

use std::{
    collections::VecDeque,
    io::{self, Read},
    sync::{Arc, Condvar, Mutex, PoisonError},
};

use tokio::sync::Notify;

use super::{limits, lock};

#[derive(Default)]
pub(super) struct InputQueue {
    state: Mutex<State>,
    /// Readers of lines block, while the full screen awaits.
    unblock: Condvar,
    has_more: Notify,
    has_room: Notify,
}

#[derive(Default)]
struct State {
    bytes: VecDeque<u8>,
    ended: bool,
}

impl InputQueue {
    /// Drops what there is no room for, as a terminal does.
    pub(super) fn offer(&self, bytes: &[u8]) -> usize {
        let mut state = lock(&self.state);
        let fitting = bytes.len().min(limits::INPUT - state.bytes.len());
        state.bytes.extend(&bytes[..fitting]);
        self.wake_readers();
        fitting
    }

    /// Waits for room, as a pipe does.
    pub(super) async fn write(&self, mut bytes: &[u8]) {
        loop {
            bytes = &bytes[self.offer(bytes)..];
            if bytes.is_empty() {
                return;
            }
            self.has_room.notified().await;
        }
    }

    pub(super) fn end(&self) {
        lock(&self.state).ended = true;
        self.wake_readers();
    }

    /// All that waits, or nothing at the end. Cancelling this loses nothing.
    pub(super) async fn next(&self) -> Option<Vec<u8>> {
        loop {
            {
                let mut state = lock(&self.state);
                if !state.bytes.is_empty() {
                    return Some(std::mem::take(&mut state.bytes).into());
                } else if state.ended {
                    return None;
                }
            }
            self.has_more.notified().await;
        }
    }

    fn wake_readers(&self) {
        self.unblock.notify_all();
        self.has_more.notify_one();
    }
}

/// Reads at most a line at a time, so that the rest is there for the next reader.
pub(super) struct LineReader(pub Arc<InputQueue>);

impl Read for LineReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_empty = |state: &mut State| state.bytes.is_empty() && !state.ended;
        let state = self.0.unblock.wait_while(lock(&self.0.state), is_empty);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let line =
            state.bytes.iter().position(|&byte| byte == b'\n').map_or(u64::MAX, |at| at as u64 + 1);
        self.0.has_room.notify_one();
        (&mut state.bytes).take(line).read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn piped_input_waits_for_room_and_typed_input_is_dropped() {
        let input = Arc::new(InputQueue::default());
        let mut reader = LineReader(Arc::clone(&input));
        assert_eq!(input.offer(&vec![b'x'; 2 * limits::INPUT]), limits::INPUT);
        let reading = std::thread::spawn(move || io::read_to_string(&mut reader).unwrap());
        let lines = "roll\n".repeat(limits::INPUT);
        input.write(lines.as_bytes()).await;
        input.end();
        assert_eq!(reading.join().unwrap(), "x".repeat(limits::INPUT) + &lines);
    }
}
