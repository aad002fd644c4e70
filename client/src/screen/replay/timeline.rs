//! A whole match, held so that any moment of it can be shown at once.

use craps_protocol::{Event, Fact, Match, Moment, Seat, Story};

use crate::computer::WinChance;

/// A fold is kept after this many events, so that going back never means folding from the start.
const STRIDE: usize = 256;

#[derive(Default)]
pub(in crate::screen) struct Timeline {
    events: Vec<Event>,
    /// The story before event `n * STRIDE`.
    marks: Vec<Story>,
    story: Story,
    win_chance: Option<WinChance>,
    /// After each event: seat 0's chance to win, or a solo player's chips.
    pub fortunes: Vec<f64>,
}

impl Timeline {
    /// Adds the next event, which has been checked.
    pub(in crate::screen) fn push(&mut self, Moment { event, after, .. }: Moment) {
        if self.events.len().is_multiple_of(STRIDE) {
            self.marks.push(self.story.clone());
        }
        if self.story.tell(event.clone()).is_ok() {
            let hand = after.hand(Seat::ZERO);
            let win_chance = self.win_chance.get_or_insert_with(|| WinChance::new(after.rules()));
            self.fortunes.push(match win_chance.of(&after) {
                _ if after.is_solo() => hand.chips.saturating_add(hand.stake.unwrap_or(0)) as f64,
                // An abandoned match stays as it stood.
                chance => chance.or(self.fortunes.last().copied()).unwrap_or(0.5),
            });
            self.events.push(event);
        }
    }

    /// The index of the last event.
    pub(super) fn last(&self) -> usize {
        self.events.len().saturating_sub(1)
    }

    /// The match as it stands at the end.
    pub(super) fn outcome(&self) -> Option<&Match> {
        self.story.state()
    }

    pub(super) fn event(&self, at: usize) -> Option<&Event> {
        self.events.get(at)
    }

    /// The moments up to and including `at`: at least `STRIDE` of them, if there are so many.
    pub(super) fn up_to(&self, at: usize) -> Vec<Moment> {
        let mark = (at / STRIDE).saturating_sub(1);
        let mut story = self.marks.get(mark).cloned().unwrap_or_default();
        let events = self.events.iter().take(at + 1).skip(mark * STRIDE);
        events.filter_map(|event| story.tell(event.clone()).ok()).collect()
    }

    /// Where the next game after `at` is decided, or else the end.
    pub(super) fn next_game(&self, at: usize) -> usize {
        (at + 1..self.last()).find(|&n| self.decides(n)).unwrap_or(self.last())
    }

    /// Where the last game before `at` was decided, or else the start.
    pub(super) fn previous_game(&self, at: usize) -> usize {
        (0..at).rfind(|&n| self.decides(n)).unwrap_or(0)
    }

    fn decides(&self, at: usize) -> bool {
        matches!(&self.events[at].fact, Fact::Rolled(roll) if roll.outcome.decides())
    }
}
