//! What line mode says beyond the match itself: the lesson, hints, the last rolls and the review.

use craps_protocol::{EndReason, Match, Seat, casino::Layout};
use serde_json::json;

use crate::{
    coach::{
        Chase, Coach,
        lesson::{self, Step},
    },
    environment::Environment,
    failure::Failure,
    line::json,
    plan::Plan,
    session::Update,
    text::summary::Summary,
};

pub(super) struct Coaching<'a> {
    env: &'a Environment,
    coach: Coach,
    summary: Summary,
    /// The roll whose step of the lesson has been told.
    told: Option<u64>,
}

impl<'a> Coaching<'a> {
    pub(super) fn new(plan: &Plan, env: &'a Environment) -> Self {
        Self { env, coach: Coach::at(plan), summary: Summary::default(), told: None }
    }

    pub(super) fn step(&self, state: &Match) -> Option<&'static Step> {
        self.coach.step(state)
    }

    /// Takes an update that has been printed, and says what follows the end of a match.
    pub(super) fn take(&mut self, update: &Update) -> Result<(), Failure> {
        let Update::Event(moment, _) = update else { return Ok(()) };
        self.coach.follow(moment);
        if self.env.is_watched() {
            self.summary.push(*moment.clone());
        }
        let Some(end) = moment.after.result() else { return Ok(()) };
        self.told = None;
        let review = std::mem::take(&mut self.summary).review(false);
        match (&self.coach, end.reason) {
            (Coach::Lesson, EndReason::Rolls) => {
                let play = self.env.command("play --game casino --opponent steady");
                self.say(&format!("{} To play one, answer no and run: {play}", lesson::ENDING))
            }
            _ => self.env.print_all(review),
        }
    }

    /// Tells the lesson's step, once, and what is still to be done in it. Outside the lesson, tells
    /// a person what the last rolls need.
    pub(super) fn advise(
        &mut self,
        state: &Match,
        seat: Seat,
        bets: &Layout,
    ) -> Result<(), Failure> {
        let Some(step) = self.step(state) else {
            let chase = Chase::of(state, seat, bets).filter(|_| self.env.is_watched());
            return self.env.print_all(chase.map(|chase| chase.sentence(&chase.totals_in_words())));
        };
        if self.told.replace(state.roll_number()) != Some(state.roll_number()) {
            self.say(step.text)?;
        }
        self.say(&step.call(bets).map_or("Now press Enter to roll.".to_owned(), |call| {
            format!("Type this, and press Enter: {call}")
        }))
    }

    pub(super) fn hint(&self, state: &Match, bets: &Layout) -> Result<String, Failure> {
        let hint = self.coach.hint(state, bets)?;
        let call = hint.call.unwrap_or_else(|| "roll".to_owned());
        Ok(match self.env.flags.json {
            true => json::object(
                "hint",
                json!({"bets": hint.bets, "call": call, "reason": hint.reason}),
            ),
            false => format!("{} Type: {call}", hint.reason),
        })
    }

    fn say(&self, words: &str) -> Result<(), Failure> {
        match self.env.flags.json {
            true => self.env.print(json::object("notice", json!({"message": words}))),
            false => self.env.print(words),
        }
    }
}
