//! A whole match, held so that any moment of it can be shown at once.

use craps_protocol::{Event, Fact, GameKind, Match, Moment, Story};

use crate::computer::WinChance;

/// A fold is kept after this many events, so that going back never means folding from the start.
const STRIDE: usize = 8;

#[derive(Clone, Default)]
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
    /// After each event, the fewest and the most chips that any seat has had so far.
    pub extremes: Vec<(f64, f64)>,
    /// The events that have something to see.
    steps: Vec<usize>,
}

impl Timeline {
    /// Adds the next event, which has been checked.
    pub(crate) fn push(&mut self, Moment { event, after, .. }: Moment) {
        if self.events.len().is_multiple_of(STRIDE) {
            self.marks.push(self.story.clone());
        }
        if self.story.tell(event.clone()).is_ok() {
            after.seats().for_each(|seat| self.chips[seat.index()].push(after.worth(seat) as f64));
            let so_far = self.extremes.last().copied().unwrap_or((f64::MAX, 0.0));
            let held = self.chips.iter().filter_map(|chips| chips.last());
            self.extremes.push(
                held.fold(so_far, |(least, most), &chips| (least.min(chips), most.max(chips))),
            );
            self.steps
                .extend((!matches!(event.fact, Fact::Sealed(_))).then_some(self.events.len()));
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
    pub(crate) fn last(&self) -> usize {
        self.events.len().saturating_sub(1)
    }

    /// The match as it stands at the end.
    pub(crate) fn outcome(&self) -> Option<&Match> {
        self.story.state()
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn event(&self, at: usize) -> Option<&Event> {
        self.events.get(at)
    }

    /// The moments up to and including `at`: those of at least `steps` steps, if there are so many.
    pub(crate) fn up_to(&self, at: usize, steps: usize) -> Vec<Moment> {
        let first = self.steps.get(self.steps(at).saturating_sub(steps + 1));
        let mark = first.map_or(0, |first| first / STRIDE);
        let mut story = self.marks.get(mark).cloned().unwrap_or_default();
        let events = self.events.get(mark * STRIDE..=at).unwrap_or_default().iter();
        events.filter_map(|event| story.tell(event.clone()).ok()).collect()
    }

    /// The next event after `at` with something to see, or else the end.
    pub(crate) fn next_step(&self, at: usize) -> usize {
        self.steps
            .get(self.steps.partition_point(|&step| step <= at))
            .copied()
            .unwrap_or(self.last())
    }

    pub(crate) fn previous_step(&self, at: usize) -> usize {
        self.steps[..self.steps(at) - 1].last().copied().unwrap_or(0)
    }

    /// How many steps lead up to and include `at`.
    pub(crate) fn steps(&self, at: usize) -> usize {
        self.steps.partition_point(|&step| step < at) + 1
    }

    /// Where the next game after `at` is decided, or else the end.
    pub(crate) fn next_game(&self, at: usize) -> usize {
        (at + 1..self.last()).find(|&n| self.decides(n)).unwrap_or(self.last())
    }

    /// Where the last game before `at` was decided, or else the start.
    pub(crate) fn previous_game(&self, at: usize) -> usize {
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
