//! Two bots that play match after match at one table, and time each roll.

use std::{convert::Infallible, pin::pin, time::Duration};

use anyhow::Result;
use craps::internal::{Ask, Prompt, Remote, Update};
use craps_protocol::{Fact, Game, Name, Place, RuleChoices, Seat, TableId};
use tokio::time::{Instant, sleep_until};

use crate::bot::Bot;

pub struct Table {
    pub id: TableId,
    bots: [Bot; 2],
}

/// When a table rolls.
#[derive(Clone, Copy)]
pub struct Pace {
    pub first: Instant,
    /// From one roll to the next; zero is as fast as the server answers.
    pub every: Duration,
}

/// What a table has just been through.
pub enum Seen {
    /// Any event, as seat 0 saw it.
    Event,
    /// A roll took this long from its request until the other player saw it. In the casino game,
    /// that is from the seal of seat 0, through both `Unseal`s, until seat 0 saw it.
    Roll(Duration),
}

impl Table {
    /// Opens a table for `game` under the server's default rules, and fills both seats.
    pub async fn open(server: &Remote, game: Game) -> Result<Self> {
        let new = Place::New { rules: RuleChoices::default(), private: false };
        let mut owner = Bot::sit(server, Name::player(1), new, game).await?;
        let id = owner.arrive().await?;
        let mut guest = Bot::sit(server, Name::player(2), Place::Table(id), game).await?;
        guest.arrive().await?;
        Ok(Self { id, bots: [owner, guest] })
    }

    /// Plays until it is dropped. Nobody rolls before `pace` is ready.
    pub async fn play(
        mut self,
        pace: impl Future<Output = Pace>,
        mut report: impl FnMut(Seen),
    ) -> Result<Infallible> {
        let mut pace = pin!(pace);
        let (mut due, mut every) = (pin!(sleep_until(Instant::now())), None);
        let mut to_roll: Option<Prompt> = None;
        let mut asked_at = [Instant::now(); 2];
        loop {
            if let Some(every) = every
                && let Some(prompt) = to_roll.take_if(|_| due.deadline() <= Instant::now())
            {
                asked_at[prompt.seat.index()] = Instant::now();
                self.bots[prompt.seat.index()].answer(prompt);
                if every > Duration::ZERO {
                    let next = due.deadline() + every;
                    due.as_mut().reset(next);
                }
            }
            let [owner, guest] = &mut self.bots;
            let (seat, update) = tokio::select! {
                update = owner.next() => (Seat::ZERO, update?),
                update = guest.next() => (Seat::ONE, update?),
                pace = &mut pace, if every.is_none() => {
                    every = Some(pace.every);
                    due.as_mut().reset(pace.first);
                    continue;
                }
                () = &mut due, if every.is_some() && to_roll.is_some() => continue,
            };
            match update {
                Update::Prompt(prompt) if prompt.ask == Ask::Roll => to_roll = Some(prompt),
                // Seat 1 seals at once, so the seal of seat 0 sets the roll off.
                Update::Prompt(prompt) if prompt.ask == Ask::Bets && seat == Seat::ZERO => {
                    to_roll = Some(prompt)
                }
                Update::Prompt(prompt) => self.bots[seat.index()].answer(prompt),
                Update::Event(moment, _) => {
                    if seat == Seat::ZERO {
                        report(Seen::Event);
                    }
                    if matches!(&moment.event.fact, Fact::Rolled(roll) if roll.seat != seat) {
                        report(Seen::Roll(asked_at[seat.other().index()].elapsed()));
                    }
                    if seat == Seat::ZERO && matches!(moment.event.fact, Fact::Thrown(_)) {
                        report(Seen::Roll(asked_at[0].elapsed()));
                        // After the last call, each roll follows the one before without being asked for.
                        // It still uses up a turn, so that the rate holds.
                        asked_at[0] = Instant::now();
                        if moment.before.rolls_left() == Some(0) {
                            let next = due.deadline() + every.unwrap_or_default();
                            due.as_mut().reset(next);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}
