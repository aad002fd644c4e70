//! A whole match, held so that any moment of it can be shown at once.

use craps_protocol::{Event, Fact, GameKind, Match, Moment, Story};

use crate::computer::WinChance;

/// A fold is kept after this many events, so that going back never means folding from the start.
const STRIDE: usize = 256;

#[derive(Default)]
pub(crate) struct Timeline {
    events: Vec<Event>,
    /// The story before event `n * STRIDE`.
    marks: Vec<Story>,
    story: Story,
    win_chance: Option<WinChance>,
    /// After each event of a classic match for two, seat 0's chance to win.
    pub chances: Vec<f64>,
    /// For each seat, its chips after each event, with those on the table.
    pub chips: [Vec<f64>; 2],
}

impl Timeline {
    /// Adds the next event, which has been checked.
    pub(crate) fn push(&mut self, Moment { event, after, .. }: Moment) {
        if self.events.len().is_multiple_of(STRIDE) {
            self.marks.push(self.story.clone());
        }
        if self.story.tell(event.clone()).is_ok() {
            after.seats().for_each(|seat| self.chips[seat.index()].push(after.worth(seat) as f64));
            if !after.is_solo() && after.kind() == GameKind::Classic {
                let win_chance =
                    self.win_chance.get_or_insert_with(|| WinChance::new(after.rules()));
                // An abandoned match stays as it stood.
                let chance = win_chance.of(&after).or(self.chances.last().copied());
                self.chances.push(chance.unwrap_or(0.5));
            }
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

    /// The next event after `at` with something to see, or else the end.
    pub(super) fn next_step(&self, at: usize) -> usize {
        (at + 1..self.last()).find(|&n| self.shows(n)).unwrap_or(self.last())
    }

    pub(super) fn previous_step(&self, at: usize) -> usize {
        (0..at).rfind(|&n| self.shows(n)).unwrap_or(0)
    }

    /// How many steps lead up to and include `at`.
    pub(super) fn steps(&self, at: usize) -> usize {
        (0..at).filter(|&n| self.shows(n)).count() + 1
    }

    fn shows(&self, at: usize) -> bool {
        !matches!(self.events[at].fact, Fact::Sealed(_))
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
        match &self.events[at].fact {
            Fact::Rolled(roll) => roll.outcome.decides(),
            Fact::Thrown(thrown) => thrown.point.is_none(),
            _ => false,
        }
    }
}
