//! The time that an event carries.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// The server's time, to the millisecond: RFC 3339 in JSON, milliseconds since 1970 on the wire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(Timestamp);

impl Time {
    /// The time this many milliseconds after 1970 began, if that is in the years 1970 to 9999.
    pub fn from_millis(millis: i64) -> Option<Self> {
        Timestamp::from_millisecond(millis).ok().filter(|_| millis >= 0).map(Self)
    }

    /// Milliseconds since 1970 began.
    pub fn millis(self) -> i64 {
        self.0.as_millisecond()
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", self.0)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(self) } else { self.millis().serialize(to) }
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let millis = if from.is_human_readable() {
            let time = String::deserialize(from)?.parse::<Timestamp>();
            time.map_err(D::Error::custom)?.as_millisecond()
        } else {
            i64::deserialize(from)?
        };
        Self::from_millis(millis).ok_or_else(|| D::Error::custom("the time is out of range"))
    }
}
