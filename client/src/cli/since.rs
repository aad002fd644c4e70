//! The value of `--since` or `--until`: a date, or a span back from now.

use std::str::FromStr;

use craps_protocol::{Time, trimmed};
use jiff::{
    Span, Timestamp, ZonedDateTime,
    civil::{Date, DateTime},
};

#[derive(Clone, Copy)]
pub(crate) enum Since {
    Ago(Span),
    /// In the user's time zone.
    Local(DateTime),
    /// A whole day there.
    Day(Date),
    Exact(Timestamp),
}

impl FromStr for Since {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = trimmed(text).to_ascii_lowercase();
        let since = text.parse().map(Self::Exact);
        since
            .or_else(|_| Date::strptime("%F", &text).map(Self::Day))
            .or_else(|_| text.parse().map(Self::Local))
            .or_else(|_| text.parse().map(|span: Span| Self::Ago(span.abs())))
            .map_err(|_| "it must be a date of the calendar, as in 2026-03-31, or a span such as 12h, 7d, 2w or 3mo")
    }
}

impl Since {
    /// The first moment after it, so that a day counts whole.
    pub(super) fn end(self, now: &ZonedDateTime) -> Time {
        match self {
            Self::Day(day) => Self::Day(day.tomorrow().unwrap_or(day)).start(now),
            _ => self.start(now),
        }
    }

    /// When it begins for someone whose clock shows `now`.
    pub(super) fn start(self, now: &ZonedDateTime) -> Time {
        let time = match self {
            Self::Day(day) => return Self::Local(day.into()).start(now),
            Self::Ago(span) => {
                now.checked_sub(span).map_or(Timestamp::MIN, |then| then.timestamp())
            }
            Self::Local(local) => {
                let end = if local.year() < 0 { Timestamp::MIN } else { Timestamp::MAX };
                now.time_zone().to_timestamp(local).unwrap_or(end)
            }
            Self::Exact(time) => time,
        };
        // No match is older than 1970.
        Time::from_millis(time.as_second().max(0) * 1000).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::{TimeZone, offset};

    use super::*;

    #[test]
    fn dates_are_local_and_spans_count_back_from_now() {
        let now = "2026-03-31T12:00:00Z"
            .parse::<Timestamp>()
            .unwrap()
            .to_zoned_datetime(TimeZone::fixed(offset(2)));
        for (text, meant) in [
            ("2026-03-01", "2026-02-28T22:00"),
            (" 2026-03-01 19:30\r\n", "2026-03-01T17:30"),
            ("2026-03-01T19:30:00Z", "2026-03-01T19:30"),
            ("7d", "2026-03-24T12:00"),
            ("7D", "2026-03-24T12:00"),
            ("2 weeks ago", "2026-03-17T12:00"),
            ("12h", "2026-03-31T00:00"),
            ("1mo", "2026-02-28T12:00"),
            ("1900-01-01", "1970-01-01T00:00"),
            ("19000y", "1970-01-01T00:00"),
            ("9999-12-31", "9999-12-30T22:00"),
            ("9999-12-31 23:59", "9999-12-30T22:00"),
        ] {
            let time = text.parse::<Since>().unwrap().start(&now);
            assert_eq!(time.to_string(), format!("{meant}:00.000Z"), "{text}");
        }
        for text in ["", "7", "2026-02-30", "31/3/2026", "soon"] {
            assert!(text.parse::<Since>().is_err(), "{text}");
        }
    }
}
