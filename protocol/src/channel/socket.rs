//! The TCP socket under TLS, at either end.

use std::{
    io::{self, ErrorKind},
    pin::Pin,
    task::{Context, Poll},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};

/// It has no vectored write on purpose: `send` costs less than the `writev` that TLS would use.
pub struct Socket {
    stream: TcpStream,
    /// Whether what is written after the other end has closed is dropped without an error.
    reads_to_the_end: bool,
}

impl Socket {
    pub fn for_server(stream: TcpStream) -> Self {
        Self { stream, reads_to_the_end: false }
    }

    /// A client that wakes from a freeze answers old events before it reads that its seat was taken
    /// back. If that write ended the link, it would reconnect and take the seat from the new client.
    pub fn for_client(stream: TcpStream) -> Self {
        Self { stream, reads_to_the_end: true }
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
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
        // The next write will acknowledge the next read. After one slow answer Linux would stop
        // waiting for that, and a busy server would spend a tenth of its time on bare ACKs.
        #[cfg(target_os = "linux")]
        let _ = self.stream.set_quickack(false);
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
