//! The bounded queue from a guest's command to their connection.

use std::{
    collections::VecDeque,
    io,
    sync::{Condvar, Mutex, PoisonError},
};

use tokio::sync::Notify;

use super::{limits, lock};

/// The most bytes that are handed to the connection at once.
const CHUNK: usize = 8 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stream {
    Output,
    Error,
}

#[derive(Default)]
pub(super) struct OutputQueue {
    state: Mutex<State>,
    has_room: Condvar,
    has_more: Notify,
}

#[derive(Default)]
struct State {
    chunks: VecDeque<(Stream, Vec<u8>)>,
    bytes: usize,
    closed: bool,
}

impl OutputQueue {
    /// Blocks while the queue is full.
    pub(super) fn write(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        for chunk in bytes.chunks(CHUNK) {
            let is_full =
                |state: &mut State| state.bytes + chunk.len() > limits::OUTPUT && !state.closed;
            let state = self.has_room.wait_while(lock(&self.state), is_full);
            self.push(&mut state.unwrap_or_else(PoisonError::into_inner), stream, chunk)?;
        }
        Ok(())
    }

    /// Drops `bytes` if the queue is full.
    pub(super) fn offer(&self, stream: Stream, bytes: &[u8]) {
        let mut state = lock(&self.state);
        if !bytes.is_empty() && state.bytes + bytes.len() <= limits::OUTPUT {
            let _ = self.push(&mut state, stream, bytes);
        }
    }

    /// Nothing once the queue is closed and empty.
    pub(super) async fn next(&self) -> Option<(Stream, Vec<u8>)> {
        loop {
            {
                let mut state = lock(&self.state);
                if let Some(chunk) = state.chunks.pop_front() {
                    state.bytes -= chunk.1.len();
                    self.has_room.notify_all();
                    return Some(chunk);
                } else if state.closed {
                    return None;
                }
            }
            self.has_more.notified().await;
        }
    }

    /// Makes every further write fail, and any that is blocked.
    pub(super) fn close(&self) {
        lock(&self.state).closed = true;
        self.has_room.notify_all();
        self.has_more.notify_one();
    }

    pub(super) fn is_closed(&self) -> bool {
        lock(&self.state).closed
    }

    fn push(&self, state: &mut State, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        if state.closed {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        state.bytes += bytes.len();
        match state.chunks.back_mut() {
            Some((last, chunk)) if *last == stream && chunk.len() + bytes.len() <= CHUNK => {
                chunk.extend(bytes);
            }
            _ => state.chunks.push_back((stream, bytes.to_vec())),
        }
        self.has_more.notify_one();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[tokio::test]
    async fn a_writer_waits_for_its_reader_and_fails_once_that_is_gone() {
        let output = Arc::new(OutputQueue::default());
        let writer = Arc::clone(&output);
        let writing = std::thread::spawn(move || writer.write(Stream::Output, &vec![7; 1 << 20]));
        assert_eq!(output.next().await, Some((Stream::Output, vec![7; CHUNK])));
        while lock(&output.state).bytes < limits::OUTPUT {
            std::thread::yield_now();
        }
        output.offer(Stream::Error, b"echo");
        output.close();
        assert_eq!(writing.join().unwrap().unwrap_err().kind(), io::ErrorKind::BrokenPipe);
        assert_eq!(lock(&output.state).bytes, limits::OUTPUT);
    }
}
