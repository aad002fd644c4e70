//! Folds a match event by event, and gives its state before and after each.

use crate::{Event, Match, Misfit};

/// An event that fits, with the match on either side of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// The event.
    pub event: Event,
    /// The match before it; for the first event, the same as after it.
    pub before: Match,
    /// The match after it.
    pub after: Match,
}

/// Folds the events of one match, from its first.
#[derive(Clone, Debug, Default)]
pub struct Story(Option<Match>);

impl Story {
    /// Checks and applies the next event.
    pub fn tell(&mut self, event: Event) -> Result<Moment, Misfit> {
        let Some(state) = &mut self.0 else {
            let state = self.0.insert(Match::begin(&event)?);
            return Ok(Moment { event, before: state.clone(), after: state.clone() });
        };
        let before = state.clone();
        state.apply(&event)?;
        Ok(Moment { event, before, after: state.clone() })
    }

    /// The match so far, once it has begun.
    pub fn state(&self) -> Option<&Match> {
        self.0.as_ref()
    }
}
