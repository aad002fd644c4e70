//! The state of a match, and the one function that moves it on.
//!
//! [`Match::apply`] works out for itself what each event must say and refuses any other, so the
//! server, its recovery, clients, watchers, replay and verify cannot disagree about the rules.

use std::sync::Arc;

use crate::{
    Commitment, EarlyEnd, Event, Fact, MatchEnded, MatchId, MatchStarted, Misfit, Name, Outcome,
    PerParty, PerSeat, Point, Rolled, Rules, Seat, Step, event_mismatch::same, limits,
};

/// A match as far as its events have taken it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub(super) start: Arc<MatchStarted>,
    pub(super) hands: [Hand; 2],
    /// Nobody until the opening roll has picked.
    shooter: Option<Seat>,
    events: u64,
    pub(super) rolls: u64,
    pub(super) commitments: PerParty<Commitment>,
    result: Option<MatchEnded>,
}

/// How one seat stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hand {
    /// Chips in hand, without the stake.
    pub chips: u64,
    /// The wager on the game in progress.
    pub stake: Option<u64>,
    /// The point of the game in progress.
    pub point: Option<Point>,
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
}

impl Hand {
    /// The most this seat may stake.
    pub fn most_wager(&self) -> u64 {
        self.chips.min(limits::STAKE)
    }

    pub(super) fn after_roll(mut self, outcome: Outcome, point: Option<Point>) -> Self {
        self.point = point;
        let stake = self.stake.take_if(|_| outcome.decides()).unwrap_or(0);
        match outcome {
            Outcome::Win => {
                self.wins += 1;
                self.chips = self.chips.saturating_add(2 * stake);
            }
            Outcome::Lose => self.losses += 1,
            Outcome::Point | Outcome::None => {}
        }
        self
    }
}

/// What a match waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The opening roll.
    Opening,
    /// This seat's wager.
    Wager(Seat),
    /// This seat's roll. The stake that rides on it is final.
    Roll(Seat),
    /// The event that states the result, which the last roll has settled.
    Decided,
    /// Nothing: the match has ended.
    Over,
}

impl Phase {
    /// Who has the dice.
    pub fn shooter(self) -> Option<Seat> {
        match self {
            Self::Wager(seat) | Self::Roll(seat) => Some(seat),
            Self::Opening | Self::Decided | Self::Over => None,
        }
    }
}

impl Match {
    /// Begins a match from its first event.
    pub fn begin(event: &Event) -> Result<Self, Misfit> {
        let Fact::MatchStarted(start) = &event.fact else {
            return Err(Misfit::new("a match must begin with match_started"));
        };
        same("seq", &event.seq, &0)?;
        same("format", &start.format, &super::FORMAT)?;
        start.rules.check().map_err(|why| Misfit::new(why.to_string()))?;
        let seats = start.players.len();
        if seats == 0 || start.chips.len() != seats || start.chips.contains(&0) {
            return Err(Misfit::new("a match needs one or two players, each with chips"));
        }
        if seats == 2 && start.rules.games.is_some() {
            return Err(Misfit::new("only a solo match has a number of games"));
        }
        let fair = start.rules.dice.is_fair();
        let parties = if fair { seats + 1 } else { 0 };
        same("the number of commitments", &start.commitments.len(), &parties)?;

        let mut hands = [Hand::default(); 2];
        for (hand, &chips) in hands.iter_mut().zip(&start.chips) {
            hand.chips = chips;
        }
        Ok(Self {
            start: Arc::clone(start),
            hands,
            shooter: (!fair || seats == 1).then_some(Seat::ZERO),
            events: 1,
            rolls: 0,
            commitments: start.commitments.clone(),
            result: None,
        })
    }

    /// Applies the next event, or refuses it and stays as it was.
    pub fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        same("seq", &event.seq, &self.events)?;
        match (&event.fact, self.phase()) {
            (Fact::Opened(said), Phase::Opening) => {
                let due = self.opening(said.shares.clone(), said.commitments.clone())?;
                same("dice", &said.dice, &due.dice)?;
                same("first", &said.first, &due.first)?;
                self.shooter = Some(said.first);
                self.count_roll(&said.commitments);
            }
            (Fact::Wagered(said), Phase::Wager(seat)) => {
                same("seat", &said.seat, &seat)?;
                self.check_wager(seat, said.amount).map_err(|why| Misfit::new(why.to_string()))?;
                let hand = &mut self.hands[seat.index()];
                hand.chips -= said.amount;
                hand.stake = Some(said.amount);
            }
            (Fact::Rolled(said), Phase::Roll(seat)) => self.apply_roll(seat, said)?,
            (Fact::MatchEnded(said), phase) if phase != Phase::Over => self.apply_end(said)?,
            (_, phase) => return Err(out_of_place(phase)),
        }
        self.events += 1;
        Ok(())
    }

    fn apply_roll(&mut self, seat: Seat, said: &Rolled) -> Result<(), Misfit> {
        let due = self.roll(seat, said.shares.clone(), said.commitments.clone())?;
        same("seat", &said.seat, &due.seat)?;
        same("dice", &said.dice, &due.dice)?;
        same("outcome", &said.outcome, &due.outcome)?;
        same("point", &said.point, &due.point)?;
        same("wins", &said.wins, &due.wins)?;
        same("chips", &said.chips, &due.chips)?;
        self.hands[seat.index()] = self.hand(seat).after_roll(due.outcome, due.point);
        if !self.is_solo() && self.rules().alternate.passes(due.outcome) {
            self.shooter = Some(seat.other());
        }
        self.count_roll(&said.commitments);
        Ok(())
    }

    fn apply_end(&mut self, said: &MatchEnded) -> Result<(), Misfit> {
        let due = self
            .result_by_dice()
            .or_else(|| EarlyEnd::claimed_by(said).map(|stop| self.result_of(stop)))
            .ok_or_else(|| Misfit::new("the match has not been decided that way"))?;
        same("reason", &said.reason, &due.reason)?;
        same("winner", &said.winner, &due.winner)?;
        same("wins", &said.wins, &due.wins)?;
        same("losses", &said.losses, &due.losses)?;
        same("chips", &said.chips, &due.chips)?;
        for (hand, &chips) in self.hands.iter_mut().zip(&due.chips) {
            *hand = Hand { chips, stake: None, point: None, ..*hand };
        }
        self.result = Some(due);
        Ok(())
    }

    fn count_roll(&mut self, next: &PerParty<Commitment>) {
        self.rolls += 1;
        self.commitments.clone_from(next);
    }

    /// What the match waits for.
    pub fn phase(&self) -> Phase {
        match self.shooter {
            _ if self.result.is_some() => Phase::Over,
            _ if self.decision().is_some() => Phase::Decided,
            None => Phase::Opening,
            Some(seat) if self.hand(seat).stake.is_none() => Phase::Wager(seat),
            Some(seat) => Phase::Roll(seat),
        }
    }

    /// Whether `seat` owes the share that a client sends by itself, without its player asking.
    pub fn awaits_share_of(&self, seat: Seat) -> bool {
        match self.phase() {
            Phase::Opening => true,
            Phase::Roll(shooter) => shooter != seat && self.rules().dice.is_fair(),
            _ => false,
        }
    }

    /// The match's id.
    pub fn id(&self) -> MatchId {
        self.start.id
    }

    /// What the first event said.
    pub fn start(&self) -> &Arc<MatchStarted> {
        &self.start
    }

    /// The rules it is played under.
    pub fn rules(&self) -> &Rules {
        &self.start.rules
    }

    /// The seats in play, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::BOTH.into_iter().take(self.start.players.len())
    }

    /// Whether one player plays against the house.
    pub fn is_solo(&self) -> bool {
        self.start.players.len() == 1
    }

    /// Who sits at `seat`. In a solo match, that is the one player.
    pub fn name(&self, seat: Seat) -> &Name {
        self.start.players.get(seat.index()).unwrap_or(&self.start.players[0])
    }

    /// How `seat` stands.
    pub fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat.index()]
    }

    /// The games that each seat has won.
    pub fn wins(&self) -> PerSeat<u64> {
        self.each(|seat| self.hand(seat).wins)
    }

    /// The place of the next event.
    pub fn step(&self) -> Step {
        Step { match_id: self.id(), seq: self.events }
    }

    /// The number of the next roll, the opening roll counted.
    pub fn roll_number(&self) -> u64 {
        self.rolls
    }

    /// Every commitment for the next roll.
    pub fn commitments(&self) -> &[Commitment] {
        &self.commitments
    }

    /// How the match ended, once it has.
    pub fn result(&self) -> Option<&MatchEnded> {
        self.result.as_ref()
    }

    pub(super) fn each<T>(&self, value: impl Fn(Seat) -> T) -> PerSeat<T> {
        self.seats().map(value).collect()
    }
}

fn out_of_place(phase: Phase) -> Misfit {
    Misfit::new(match phase {
        Phase::Opening => "the opening roll must come next".to_owned(),
        Phase::Wager(seat) => format!("a wager by seat {seat} must come next"),
        Phase::Roll(seat) => format!("a roll by seat {seat} must come next"),
        Phase::Decided => "the match is decided, so its end must come next".to_owned(),
        Phase::Over => "the match has already ended".to_owned(),
    })
}
