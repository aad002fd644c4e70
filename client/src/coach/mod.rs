//! What teaches the casino game at the table, in either frontend: the lesson, hints, what the last
//! rolls need, and how the dice have been running.

mod chase;
mod hint;
pub(crate) mod lesson;
mod run;

pub(crate) use chase::Chase;
use craps_protocol::{Code, Match, Moment, Seat, casino::Layout};
pub(crate) use hint::Hint;
use lesson::Step;
pub(crate) use run::{Run, Verdict};

use crate::{
    computer::{Bettor, Opponent, Rival},
    failure::Failure,
    plan::Plan,
    strategy::Follower,
};

/// What help the first seat may have at this table.
#[derive(Clone)]
pub(crate) enum Coach {
    Lesson,
    /// Hints from the bold opponent, who follows the match from that seat.
    Hints(Bettor),
    /// Hints against a strategy, whose next bets are known.
    HintsAgainst(Follower),
    /// Why there are none.
    Nobody(&'static str),
}

impl Coach {
    pub(crate) fn at(plan: &Plan) -> Self {
        match plan {
            Plan::Lesson => Self::Lesson,
            Plan::Computer { opponent, .. } => match opponent {
                Rival::Computer(opponent) => Self::Hints(Bettor::facing(*opponent)),
                Rival::Strategy(strategy) => Self::HintsAgainst(Follower::new(strategy)),
            },
            Plan::Solo(_) => {
                Self::Nobody("A hint is about getting ahead, and you have no opponent.")
            }
            Plan::Hotseat { .. } | Plan::Host(_) | Plan::Join { .. } | Plan::Watch(_) => {
                Self::Nobody("There are no hints in a match against a person. Its replay has them.")
            }
        }
    }

    pub(crate) fn follow(&mut self, moment: &Moment) {
        match self {
            Self::Hints(bold) => bold.follow(&moment.after, Seat::ZERO),
            Self::HintsAgainst(rival) => rival.follow(moment),
            Self::Lesson | Self::Nobody(_) => {}
        }
    }

    /// What to make of `bets`, the first seat's so far.
    pub(crate) fn hint(&self, state: &Match, bets: &Layout) -> Result<Hint, Failure> {
        let refuse = |why| Failure::refused(Code::BadRequest, why);
        let hint = match self {
            Self::Nobody(why) => return Err(refuse(*why)),
            Self::Hints(bold) => Hint::of(bold, state, Seat::ZERO, bets),
            Self::HintsAgainst(rival) => {
                let foreseen = rival.bets(Seat::ONE).cloned();
                Hint::knowing(&Bettor::new(Opponent::Bold), foreseen, state, Seat::ZERO, bets)
            }
            Self::Lesson => self.step(state).map(|step| step.hint(bets)),
        };
        hint.ok_or_else(|| refuse("Bets are not open now."))
    }

    /// The lesson's step for the next roll.
    pub(crate) fn step(&self, state: &Match) -> Option<&'static Step> {
        lesson::step(state).filter(|_| matches!(self, Self::Lesson))
    }
}
