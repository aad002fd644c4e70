//! What moves at the table: dice that tumble, and come bets that travel to their number.

use std::time::{Duration, Instant};

use craps_protocol::{Fact, Moment};

use crate::screen::felt::{casino::Motion, dice};

const TRAVEL: Duration = Duration::from_millis(500);
const TRAVEL_FRAME: Duration = Duration::from_millis(35);
/// After the last call nobody is asked, so each roll stays this long before the next is shown.
const LINGER: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(super) struct Animation {
    tumble: Option<Tumble>,
    /// When the come bets set off.
    travel: Option<Instant>,
    lingers_until: Option<Instant>,
}

/// A roll that is held back, with all that follows it, until the dice lie still.
struct Tumble {
    roll: Box<Moment>,
    step: usize,
    until: Instant,
}

impl Animation {
    pub(super) fn is_roll(moment: &Moment) -> bool {
        matches!(moment.event.fact, Fact::Opened(_) | Fact::Rolled(_) | Fact::Thrown(_))
    }

    pub(super) fn throw(&mut self, roll: Box<Moment>, now: Instant) {
        self.tumble = Some(Tumble { roll, step: 0, until: now + dice::TUMBLE[0] });
    }

    /// The roll that is in the air.
    pub(super) fn roll(&self) -> Option<&Moment> {
        self.tumble.as_ref().map(|tumble| &*tumble.roll)
    }

    pub(super) fn holds_back_updates(&self) -> bool {
        self.tumble.is_some() || self.lingers_until.is_some()
    }

    pub(super) fn next_change(&self, now: Instant) -> Option<Instant> {
        let tumble = self.tumble.as_ref().map(|tumble| tumble.until);
        let frame = self.travel.map(|_| now + TRAVEL_FRAME);
        [tumble, frame, self.lingers_until].into_iter().flatten().min()
    }

    pub(super) fn motion(&self, now: Instant) -> Motion {
        match (&self.tumble, self.travel) {
            (Some(Tumble { roll, step, .. }), _) => {
                Motion::Tumbling(dice::tumbling(roll.event.seq, *step))
            }
            (_, Some(since)) if now < since + TRAVEL => {
                Motion::Travelling((now - since).div_duration_f32(TRAVEL))
            }
            _ => Motion::Still,
        }
    }

    /// Moves on whatever is due to move. Returns a roll that has landed.
    pub(super) fn advance(&mut self, now: Instant) -> Option<Box<Moment>> {
        self.travel.take_if(|since| *since + TRAVEL <= now);
        self.lingers_until.take_if(|until| *until <= now);
        let tumble = self.tumble.as_mut()?;
        // Faces whose time has passed are skipped, so a busy gateway draws less instead of lagging.
        while tumble.until <= now && tumble.step < dice::TUMBLE.len() {
            tumble.step += 1;
            tumble.until += dice::TUMBLE.get(tumble.step).copied().unwrap_or_default();
        }
        let roll = self.tumble.take_if(|tumble| tumble.step == dice::TUMBLE.len())?.roll;
        self.travel = matches!(roll.event.fact, Fact::Thrown(_)).then_some(now);
        self.lingers_until = (roll.after.rolls_left() == Some(0)).then(|| now + LINGER);
        Some(roll)
    }

    /// Skips to the end. Returns a roll that was in the air.
    pub(super) fn end(&mut self) -> Option<Box<Moment>> {
        std::mem::take(self).tumble.map(|tumble| tumble.roll)
    }
}
