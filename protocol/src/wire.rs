//! Frames, the greeting that opens a connection, and the encoding of messages.
//!
//! A frame is the length of its body, in four big-endian bytes, and then the body.
//!
//! This is the only module that names bincode. Golden tests pin its bytes, and nothing is stored
//! in it.

use bincode::{config, config::Config};
use serde::{Serialize, de::DeserializeOwned};
use tokio_util::codec::LengthDelimitedCodec;

use crate::{
    Awaited, Challenge, Code, EndReason, Fact, Game, LobbyNews, Reply, Request, casino::Layout,
    limits, printable,
};

const MAGIC: &[u8; 5] = b"CRAPS";
const PREFIX: usize = size_of::<u32>();

/// Why bytes are not a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(String);

#[cfg(feature = "io")]
impl Malformed {
    pub(crate) fn too_new() -> Self {
        Self("a message belongs to a later protocol version than the agreed one".into())
    }
}

/// A version of the protocol that this release speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Version {
    V1 = 1,
    V2 = 2,
    V3 = 3,
}

impl Version {
    /// The newest that this release speaks.
    pub const NEWEST: Self = Self::V3;
    /// What our own programs greet with. Unlike [`Greeting::OURS`], it offers every version.
    pub const GREETING: Greeting = Greeting { oldest: 1, newest: Self::NEWEST as u16 };

    /// The newest version that we share with a peer.
    pub fn agreed_with(theirs: Greeting) -> Option<Self> {
        let number = Self::GREETING.agree(theirs)?;
        [Self::V1, Self::V2, Self::V3].into_iter().find(|&version| version as u16 == number)
    }
}

/// The first frame each way: the protocol versions its sender speaks. Its layout never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Greeting {
    /// The oldest version.
    pub oldest: u16,
    /// The newest version.
    pub newest: u16,
}

impl Greeting {
    /// Offers version 1 alone, in every release, so that a program which sends it is never told
    /// what it was not written for. For the casino game and the lobby, set `newest` to 2.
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

    /// The first version whose peers can decode this message.
    #[doc(hidden)]
    fn since(&self) -> Version;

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

    fn since(&self) -> Version {
        // No wildcard, so that a new request cannot be added without its version.
        match self {
            Self::SitFor { game, .. } | Self::Challenge { game, .. } => newest([*game]),
            Self::Standings { filter, .. } => newest(filter.game),
            Self::Unseal { salted, .. } if !salted.bets.is_basic() => Version::V3,
            Self::Ping
            | Self::Hello { .. }
            | Self::Sit { .. }
            | Self::Resume { .. }
            | Self::Watch { .. }
            | Self::Ready { .. }
            | Self::Wager { .. }
            | Self::Roll { .. }
            | Self::Share { .. }
            | Self::Resign(_)
            | Self::Leave
            | Self::Say(_)
            | Self::Tables { .. }
            | Self::Matches { .. }
            | Self::Fetch(_) => Version::V1,
            Self::Return { .. }
            | Self::Seal { .. }
            | Self::Unseal { .. }
            | Self::ListTables { .. }
            | Self::ListMatches { .. }
            | Self::FindMatch(_)
            | Self::Prove(_)
            | Self::Claim { .. }
            | Self::RefreshLobby
            | Self::EnterLobby { .. }
            | Self::AnswerChallenge { .. } => Version::V2,
            Self::Guest(_)
            | Self::AnswerOffer { .. }
            | Self::CancelChallenge
            | Self::Avoid(_)
            | Self::Tournament(_)
            | Self::ListTournaments { .. }
            | Self::FetchTournament(_)
            | Self::SharedScreen
            | Self::League { .. } => Version::V3,
        }
    }

    fn decode(body: &[u8]) -> Result<Self, Malformed> {
        decode::<_, { limits::REQUEST_FRAME }>(body)
    }
}

/// The version of a message of version 2 that names these games.
fn newest(games: impl IntoIterator<Item = Game>) -> Version {
    games.into_iter().map(Game::since).fold(Version::V2, Version::max)
}

impl Game {
    /// The first version in which it can be played.
    #[doc(hidden)]
    pub fn since(self) -> Version {
        match self {
            Self::Classic => Version::V1,
            Self::Casino { .. } => Version::V2,
            Self::House { .. } => Version::V3,
        }
    }
}

impl Message for Reply {
    const MOST: usize = limits::REPLY_FRAME;
    const PING: Self = Self::Ping;

    fn since(&self) -> Version {
        // No wildcard, so that a new reply or fact cannot be added without its version.
        match self {
            Self::Event(event) => match &event.fact {
                Fact::Thrown(roll)
                    if !roll.bets.iter().chain(&roll.standing).all(Layout::is_basic) =>
                {
                    Version::V3
                }
                Fact::Sealed(_) | Fact::Thrown(_) => Version::V2,
                Fact::MatchStarted(start) => start.rules.game.since(),
                Fact::MatchEnded(end) if end.reason == EndReason::Rolls => Version::V2,
                Fact::Opened(_) | Fact::Wagered(_) | Fact::Rolled(_) | Fact::MatchEnded(_) => {
                    Version::V1
                }
            },
            Self::Tournament(_)
            | Self::Obeyed(_)
            | Self::TournamentList(_)
            | Self::AtTournament(_)
            | Self::CalledToSeat
            | Self::League(_)
            | Self::Lobby(LobbyNews::Results(_) | LobbyNews::Suggested(_)) => Version::V3,
            Self::TableList(rows) | Self::Lobby(LobbyNews::Tables(rows)) => {
                newest(rows.iter().map(|row| row.game))
            }
            Self::MatchList(rows) => newest(rows.iter().map(|row| row.game)),
            Self::Lobby(
                LobbyNews::Entered { defaults: rules, .. }
                | LobbyNews::Challenged(Challenge { rules, .. }),
            ) => newest([rules.game]),
            Self::Standings(_)
            | Self::Found(_)
            | Self::Claimed(_)
            | Self::Lobby(_)
            | Self::Notice(_)
            | Self::Watchers(_) => Version::V2,
            Self::Joined(joined) => joined.rules.game.since(),
            Self::Refused(refusal) if refusal.code as u8 > Code::Banned as u8 => Version::V3,
            Self::Refused(refusal) if refusal.code as u8 > Code::StoreFault as u8 => Version::V2,
            Self::Status(status)
                if status.seats.iter().any(|seat| seat.awaited == Some(Awaited::Seal)) =>
            {
                Version::V2
            }
            Self::Ping
            | Self::Welcome
            | Self::Refused(_)
            | Self::Status(_)
            | Self::Chat(_)
            | Self::Paused
            | Self::Resumed
            | Self::Closed(_)
            | Self::Stopping
            | Self::Tables(_)
            | Self::Matches(_)
            | Self::Fetched => Version::V1,
        }
    }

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
