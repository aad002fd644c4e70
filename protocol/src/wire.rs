//! Frames, the greeting that opens a connection, and the encoding of messages.
//!
//! A frame is the length of its body, in four big-endian bytes, and then the body.
//!
//! This is the only module that names bincode. Golden tests pin its bytes, and nothing is stored
//! in it.

use bincode::config::{self, Config};
use serde::{Serialize, de::DeserializeOwned};
use tokio_util::codec::LengthDelimitedCodec;

use crate::{Reply, Request, limits, printable};

const MAGIC: &[u8; 5] = b"CRAPS";
const PREFIX: usize = size_of::<u32>();

/// Why bytes are not a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(String);

/// The first frame each way: the protocol versions its sender speaks. Its layout never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Greeting {
    /// The oldest version.
    pub oldest: u16,
    /// The newest version.
    pub newest: u16,
}

impl Greeting {
    /// The versions that this release speaks.
    pub const OURS: Self = Self { oldest: 1, newest: 1 };

    /// The version both ends go on in: the newest they share.
    pub fn agree(self, other: Self) -> Option<u16> {
        Some(self.newest.min(other.newest)).filter(|&best| best >= self.oldest.max(other.oldest))
    }

    /// The whole frame, length prefix included.
    pub fn frame(self) -> Vec<u8> {
        let versions = [self.oldest.to_be_bytes(), self.newest.to_be_bytes()];
        with_length([&[0; PREFIX][..], MAGIC, versions.as_flattened()].concat())
    }

    /// Reads a frame's body.
    pub fn decode(body: &[u8]) -> Result<Self, Malformed> {
        match body.strip_prefix(MAGIC) {
            Some(&[a, b, c, d]) => {
                Ok(Self { oldest: u16::from_be_bytes([a, b]), newest: u16::from_be_bytes([c, d]) })
            }
            _ => Err(Malformed("the first frame is not a Craps greeting".into())),
        }
    }
}

mod sealed {
    /// Keeps other crates from implementing `Message`, so that it can grow.
    pub trait Sealed {}
    impl Sealed for crate::Request {}
    impl Sealed for crate::Reply {}
}

/// A [`Request`] or a [`Reply`].
pub trait Message: sealed::Sealed + Serialize + DeserializeOwned {
    /// The most bytes in a frame's body.
    const MOST: usize;
    /// The message that only says "still here".
    const PING: Self;

    /// Reads a frame's body, all of it.
    fn decode(body: &[u8]) -> Result<Self, Malformed>;

    /// The whole frame, length prefix included, ready to be sent to any number of peers.
    fn frame(&self) -> Vec<u8> {
        // Room for a roll, the largest common message.
        let mut frame = Vec::with_capacity(320);
        frame.extend([0; PREFIX]);
        // Only a writer or a sequence of unknown length can fail, and here there is neither.
        let _ = bincode::serde::encode_into_std_write(self, &mut frame, layout::<0>());
        with_length(frame)
    }

    /// Splits a stream of these messages into frames, refusing an oversized one by its prefix.
    #[doc(hidden)]
    fn codec() -> LengthDelimitedCodec {
        LengthDelimitedCodec::builder().max_frame_length(Self::MOST).new_codec()
    }
}

impl Message for Request {
    const MOST: usize = limits::REQUEST_FRAME;
    const PING: Self = Self::Ping;

    fn decode(body: &[u8]) -> Result<Self, Malformed> {
        decode::<_, { limits::REQUEST_FRAME }>(body)
    }
}

impl Message for Reply {
    const MOST: usize = limits::REPLY_FRAME;
    const PING: Self = Self::Ping;

    fn decode(body: &[u8]) -> Result<Self, Malformed> {
        decode::<_, { limits::REPLY_FRAME }>(body)
    }
}

/// The limit binds decoding only: it keeps a claimed string length from reserving memory.
fn layout<const LIMIT: usize>() -> impl Config {
    config::standard().with_big_endian().with_fixed_int_encoding().with_limit::<LIMIT>()
}

fn decode<T: DeserializeOwned, const LIMIT: usize>(body: &[u8]) -> Result<T, Malformed> {
    match bincode::serde::decode_from_slice(body, layout::<LIMIT>()) {
        Ok((message, used)) if used == body.len() => Ok(message),
        Ok(_) => Err(Malformed("a message has bytes after its end".into())),
        Err(bincode::error::DecodeError::OtherString(why)) => Err(Malformed(printable(&why))),
        Err(_) => Err(Malformed("a frame holds no whole message".into())),
    }
}

fn with_length(mut frame: Vec<u8>) -> Vec<u8> {
    let length = (frame.len() - PREFIX) as u32;
    frame[..PREFIX].copy_from_slice(&length.to_be_bytes());
    frame
}
