//! Who can be paired now, and who is probably on the way, since each move takes a new connection.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    time::Duration,
};

use craps_protocol::{Name, limits::TOURNAMENT_RETURN};

/// Names are kept by their keys.
#[derive(Default)]
pub(super) struct Presence {
    present: HashSet<String>,
    expected_until: HashMap<String, Duration>,
    /// Every expectation in the order in which it lapses, so that it can be forgotten.
    lapses: VecDeque<(Duration, String)>,
}

impl Presence {
    /// Returns whether that is news.
    pub(super) fn set(&mut self, name: &Name, present: bool, now: Duration) -> bool {
        if present {
            return self.present.insert(name.key());
        }
        let has_left = self.present.remove(&name.key());
        if has_left {
            self.expect(name, now);
        }
        has_left
    }

    /// Notes that `name` was here, or at a tournament's table, until `now`.
    pub(super) fn expect(&mut self, name: &Name, now: Duration) {
        let lapsed = self.lapses.partition_point(|(until, _)| *until <= now);
        for (until, key) in self.lapses.drain(..lapsed) {
            if self.expected_until.get(&key) == Some(&until) {
                self.expected_until.remove(&key);
            }
        }
        self.expected_until.insert(name.key(), now + TOURNAMENT_RETURN);
        self.lapses.push_back((now + TOURNAMENT_RETURN, name.key()));
    }

    pub(super) fn has(&self, name: &Name) -> bool {
        self.present.contains(&name.key())
    }

    /// Until when `name` is worth waiting for, if they are absent. It may have passed.
    pub(super) fn expected_until(&self, name: &Name) -> Option<Duration> {
        let key = name.key();
        self.expected_until.get(&key).copied().filter(|_| !self.present.contains(&key))
    }
}
