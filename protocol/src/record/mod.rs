//! The record of a match: its events as JSON, one on each line.

mod reader;

pub use reader::{Reader, RecordError};
use serde::{Deserialize, Serialize};

use crate::{Event, Fact, Game, Invalid, Time, casino::House};

/// The format of a classic match's record. See also [`Game::record_format`].
pub const FORMAT: u32 = Game::Classic.record_format();
const NEWEST: u32 = Game::House { rolls: None, house: House::basic(1) }.record_format();

/// The line for an event, without a line end.
pub fn to_line(event: &Event) -> String {
    fn line(name: &'static str, event: &Event, fact: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Line<T> {
            event: &'static str,
            seq: u64,
            at: Time,
            #[serde(flatten)]
            fact: T,
        }
        // Only a map with keys that are no strings can fail, and events have none.
        serde_json::to_string(&Line { event: name, seq: event.seq, at: event.at, fact })
            .unwrap_or_default()
    }
    match &event.fact {
        Fact::MatchStarted(fact) => line("match_started", event, fact),
        Fact::Opened(fact) => line("opened", event, fact),
        Fact::Wagered(fact) => line("wagered", event, fact),
        Fact::Rolled(fact) => line("rolled", event, fact),
        Fact::MatchEnded(fact) => line("match_ended", event, fact),
        Fact::Sealed(fact) => line("sealed", event, fact),
        Fact::Thrown(fact) => line("thrown", event, fact),
    }
}

/// The event on a line. Key order, spacing and unknown fields make no difference.
pub fn from_line(line: &str) -> Result<Event, Invalid> {
    parse_line(line).map_err(|why| Invalid::new(why.to_string()))
}

fn parse_line(line: &str) -> Result<Event, serde_json::Error> {
    #[derive(Deserialize)]
    struct Head {
        event: Kind,
        seq: u64,
        at: Time,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Kind {
        MatchStarted,
        Opened,
        Wagered,
        Rolled,
        MatchEnded,
        Sealed,
        Thrown,
    }
    // Two passes over the text are quicker than serde's buffering for a tag, and keep the columns.
    let Head { event, seq, at } = serde_json::from_str(line)?;
    let fact = match event {
        Kind::MatchStarted => Fact::MatchStarted(serde_json::from_str(line)?),
        Kind::Opened => Fact::Opened(serde_json::from_str(line)?),
        Kind::Wagered => Fact::Wagered(serde_json::from_str(line)?),
        Kind::Rolled => Fact::Rolled(serde_json::from_str(line)?),
        Kind::MatchEnded => Fact::MatchEnded(serde_json::from_str(line)?),
        Kind::Sealed => Fact::Sealed(serde_json::from_str(line)?),
        Kind::Thrown => Fact::Thrown(serde_json::from_str(line)?),
    };
    Ok(Event { seq, at, fact })
}
