//! Messages over a byte stream, with heartbeats. Both ends use it.

mod socket;
#[cfg(test)]
mod tests;
mod tls;

use std::{io, marker::PhantomData, time::Duration};

use bytes::BytesMut;
use futures_util::StreamExt;
pub use socket::Socket;
pub use tls::{client_crypto, crypto};
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt},
    time::{Instant, Interval, MissedTickBehavior, interval_at, timeout},
};
use tokio_util::codec::{FramedRead, LengthDelimitedCodec, LengthDelimitedCodecError};

use crate::{
    limits::{HEARTBEAT, PINGS, SILENCE},
    wire::{Greeting, Malformed, Message, Version},
};

/// Holds a request. The codec's default of 8 KiB would double what a connection costs.
const BUFFER: usize = 192;
/// How long a closing end waits for the other to have read its last messages.
const LINGER: Duration = Duration::from_secs(1);

/// A socket, with or without TLS, or a pipe in memory.
pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

/// Why a channel has ended.
#[derive(Debug, thiserror::Error)]
#[doc(hidden)]
pub enum ChannelError {
    #[error("the connection was closed")]
    Closed,
    #[error("the other end has been silent for {} seconds", SILENCE.as_secs())]
    Silent,
    #[error("the two ends have no protocol version in common")]
    NoCommonVersion(Greeting),
    #[error("a frame is over the limit of {} KiB", .0 / 1024)]
    Oversized(usize),
    #[error("pings are over the limit of {PINGS} in {} seconds", HEARTBEAT.as_secs_f32())]
    Flooded,
    #[error(transparent)]
    Malformed(#[from] Malformed),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Receives `In` and sends `Out`.
pub struct Channel<In, Out> {
    frames: FramedRead<Box<dyn Stream>, LengthDelimitedCodec>,
    outgoing: BytesMut,
    /// Whether bytes wait there or, already encrypted, in the stream.
    unsent: bool,
    /// None within one process, where an end cannot vanish but may block on a slow terminal.
    heartbeat: Option<Heartbeat>,
    /// The version agreed in the greeting, and until then the oldest.
    version: Version,
    messages: PhantomData<fn(Out) -> In>,
}

/// Silence is counted in ticks, not by the clock, so that a machine that wakes from sleep does not
/// drop every peer.
struct Heartbeat {
    beats: Interval,
    silent: Duration,
    spoke: bool,
    /// Pings since the last tick. They are limited here, since the limit on requests never sees them.
    pings: u32,
}

enum Wakeup<T> {
    Frame(T),
    TimeToPing,
}

impl Heartbeat {
    /// Waits for `frame`, unless the other end has been silent for too long, or we have.
    async fn listen<T>(
        &mut self,
        mut frame: impl Future<Output = T> + Unpin,
    ) -> Result<Wakeup<T>, ChannelError> {
        loop {
            tokio::select! {
                // Beats first, or an end that only listens to a busy table would never ping.
                biased;
                _ = self.beats.tick() => self.pings = 0,
                frame = &mut frame => {
                    self.silent = Duration::ZERO;
                    return Ok(Wakeup::Frame(frame));
                }
            }
            if self.silent >= SILENCE {
                return Err(ChannelError::Silent);
            }
            self.silent += HEARTBEAT;
            if !std::mem::take(&mut self.spoke) {
                return Ok(Wakeup::TimeToPing);
            }
        }
    }
}

impl<In: Message + PartialEq, Out: Message> Channel<In, Out> {
    /// A channel to another part of this process.
    pub fn in_memory(stream: impl Stream) -> Self {
        let frames = FramedRead::with_capacity(Box::new(stream) as _, In::codec(), BUFFER);
        Self {
            frames,
            outgoing: BytesMut::new(),
            unsent: false,
            heartbeat: None,
            version: Version::V1,
            messages: PhantomData,
        }
    }

    /// A channel over a network, where the other end may fall silent.
    pub fn remote(stream: impl Stream) -> Self {
        let mut beats = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let heartbeat = Some(Heartbeat { beats, silent: Duration::ZERO, spoke: false, pings: 0 });
        Self { heartbeat, ..Self::in_memory(stream) }
    }

    /// Exchanges greetings, and returns the version that both ends go on in.
    pub async fn greet(&mut self) -> Result<Version, ChannelError> {
        self.queue(&Version::GREETING.frame());
        self.flush().await?;
        let theirs = Greeting::decode(&frame::<In>(self.frames.next().await)?)?;
        self.version = Version::agreed_with(theirs).ok_or(ChannelError::NoCommonVersion(theirs))?;
        Ok(self.version)
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// The next message that is no ping. Cancelling this loses nothing.
    pub async fn receive(&mut self) -> Result<In, ChannelError> {
        loop {
            self.flush().await?;
            if let Some(message) = self.listen().await? {
                return Ok(message);
            }
        }
    }

    /// One step of [`Self::receive`], which only reads. It returns nothing when a ping has come, or
    /// ours has been queued, so flush after it.
    pub async fn listen(&mut self) -> Result<Option<In>, ChannelError> {
        let next = match &mut self.heartbeat {
            None => self.frames.next().await,
            Some(heart) => match heart.listen(self.frames.next()).await? {
                Wakeup::Frame(next) => next,
                Wakeup::TimeToPing => {
                    self.outgoing.extend_from_slice(&Out::PING.frame());
                    self.unsent = true;
                    return Ok(None);
                }
            },
        };
        let message = In::decode(&frame::<In>(next)?)?;
        if message.since() > self.version {
            return Err(Malformed::too_new().into());
        }
        if message != In::PING {
            return Ok(Some(message));
        }
        if let Some(heart) = &mut self.heartbeat {
            heart.pings += 1;
            if heart.pings > PINGS {
                return Err(ChannelError::Flooded);
            }
        }
        Ok(None)
    }

    /// Adds a frame to the next write.
    pub fn queue(&mut self, frame: &[u8]) {
        self.outgoing.extend_from_slice(frame);
        self.unsent = true;
        if let Some(heart) = &mut self.heartbeat {
            heart.spoke = true;
        }
    }

    /// Sends a message, after any that are queued.
    pub async fn send(&mut self, message: &Out) -> Result<(), ChannelError> {
        self.queue(&message.frame());
        self.flush().await
    }

    /// Writes what is queued. Cancelling this loses nothing.
    pub async fn flush(&mut self) -> Result<(), ChannelError> {
        if !self.unsent {
            return Ok(());
        }

        // Time for which the peer has already been silent counts against the write timeout.
        let left = |heart: &Heartbeat| SILENCE.saturating_sub(heart.silent).max(HEARTBEAT);
        let patience = self.heartbeat.as_ref().map_or(Duration::MAX, left);
        let stream = self.frames.get_mut();
        while self.unsent {
            let write = async {
                if !self.outgoing.is_empty() && stream.write_buf(&mut self.outgoing).await? == 0 {
                    return Err(ChannelError::Closed);
                }
                if self.outgoing.is_empty() {
                    stream.flush().await?;
                    self.unsent = false;
                }
                Ok(())
            };
            timeout(patience, write).await.map_err(|_| ChannelError::Silent)??;
        }
        // Freed, since most connections are idle at any moment.
        self.outgoing = BytesMut::new();
        Ok(())
    }

    /// Writes what is queued and ends the connection.
    pub async fn close(mut self) {
        if self.flush().await.is_ok() {
            let stream = self.frames.get_mut();
            // Closing with unread input resets the connection, which can destroy what was just sent.
            let drain = async {
                stream.shutdown().await?;
                tokio::io::copy(stream, &mut tokio::io::sink()).await
            };
            let _ = timeout(LINGER, drain).await;
        }
    }
}

fn frame<In: Message>(next: Option<io::Result<BytesMut>>) -> Result<BytesMut, ChannelError> {
    use io::ErrorKind::{Other, UnexpectedEof};
    next.ok_or(ChannelError::Closed)?.map_err(|error| match error.get_ref() {
        Some(cause) if cause.is::<LengthDelimitedCodecError>() => ChannelError::Oversized(In::MOST),
        // TLS reports a cut link as `UnexpectedEof`, and the codec half a frame as `Other`.
        _ if matches!(error.kind(), UnexpectedEof | Other) => ChannelError::Closed,
        _ => error.into(),
    })
}
