//! The TCP socket under TLS, at either end.

use std::{
    io::{self, ErrorKind},
    pin::Pin,
    task::{Context, Poll},
    time::{Duration, Instant},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};

/// Linux waits 40 ms for an answer that can carry the acknowledgement of what was read.
const SLOW_ANSWER: Duration = Duration::from_millis(30);

/// It has no vectored write on purpose: `send` costs less than the `writev` that TLS would use.
pub struct Socket {
    stream: TcpStream,
    /// Whether what is written after the other end has closed is dropped without an error.
    reads_to_the_end: bool,
    /// When we first read something since our last write.
    unanswered_since: Option<Instant>,
}

impl Socket {
    pub fn for_server(stream: TcpStream) -> Self {
        Self { stream, reads_to_the_end: false, unanswered_since: None }
    }

    /// A client that wakes from a freeze answers old events before it reads that its seat was taken
    /// back. If that write ended the link, it would reconnect and take the seat from the new client.
    pub fn for_client(stream: TcpStream) -> Self {
        Self { stream, reads_to_the_end: true, unanswered_since: None }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(cx, buffer);
        if read.is_ready() {
            self.unanswered_since.get_or_insert_with(Instant::now);
        }
        read
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(cx, bytes).map(|written| match written {
            Err(why) if self.reads_to_the_end && is_closed_by_peer(&why) => Ok(bytes.len()),
            written => written,
        })
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if self.unanswered_since.take().is_some_and(|since| since.elapsed() >= SLOW_ANSWER) {
            // After one slow answer Linux would stop waiting for the next, and a busy server would
            // spend a tenth of its time on bare ACKs.
            #[cfg(target_os = "linux")]
            let _ = self.stream.set_quickack(false);
        }
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

/// Each system has its own error for a write after the other end has closed. Windows has the last.
fn is_closed_by_peer(error: &io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset};
    matches!(error.kind(), BrokenPipe | ConnectionReset | ConnectionAborted)
}
