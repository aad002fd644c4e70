//! What moves at the table: dice that tumble, and come bets that travel to their number.

use std::time::{Duration, Instant};

use craps_protocol::{Fact, Match, Moment};

use super::Table;
use crate::{
    screen::{casino::Motion, classic::Throw, dice},
    session::{Arrival, Update},
};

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
}

impl Table {
    /// Shows an update; with `animate`, a roll tumbles first.
    pub(in crate::screen) fn take(&mut self, update: Update, animate: bool) {
        self.timers.take(&update, self.now);
        match update {
            Update::Event(roll, Arrival::Live) if animate && !self.leaving && is_roll(&roll) => {
                let faces = dice::tumbling(roll.event.seq, 0);
                self.throw = Throw::of(&roll).map(|throw| throw.in_the_air(faces));
                self.view.prompt = None;
                let until = self.now + dice::TUMBLE[0];
                self.animation.tumble = Some(Tumble { roll, step: 0, until });
            }
            update => self.show(&update),
        }
    }

    /// Moves on whatever is due to move.
    pub(in crate::screen) fn animate(&mut self) {
        let (now, animation) = (self.now, &mut self.animation);
        animation.travel.take_if(|since| *since + TRAVEL <= now);
        animation.lingers_until.take_if(|until| *until <= now);
        let Some(tumble) = animation.tumble.as_mut().filter(|tumble| tumble.until <= now) else {
            return;
        };
        // Faces whose time has passed are skipped, so a busy gateway draws less instead of lagging.
        while tumble.until <= now && tumble.step < dice::TUMBLE.len() {
            tumble.step += 1;
            tumble.until += dice::TUMBLE.get(tumble.step).copied().unwrap_or_default();
        }
        if tumble.step < dice::TUMBLE.len() {
            if let Some(throw) = &mut self.throw {
                throw.dice = dice::tumbling(tumble.roll.event.seq, tumble.step);
            }
        } else {
            self.land();
            self.animation.travel = self.is_casino().then_some(now);
            self.animation.lingers_until = self.is_past_last_call().then(|| now + LINGER);
        }
    }

    /// Skips to the end of any animation.
    pub(super) fn land(&mut self) {
        if let Some(tumble) = std::mem::take(&mut self.animation).tumble {
            self.show(&Update::Event(tumble.roll, Arrival::Live));
        }
    }

    pub(super) fn is_past_last_call(&self) -> bool {
        self.view.state.as_ref().and_then(Match::rolls_left) == Some(0)
    }
}

fn is_roll(moment: &Moment) -> bool {
    matches!(moment.event.fact, Fact::Opened(_) | Fact::Rolled(_) | Fact::Thrown(_))
}
