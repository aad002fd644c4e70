//! The state of a match, and the one function that moves it on.
//!
//! [`Match::apply`] works out for itself what each event must say and refuses any other, so the
//! server, its recovery, clients, watchers, replay and verify cannot disagree about the rules.

use std::sync::Arc;

use crate::{
    Commitment, Dice, DiceKind, Event, Fact, GameKind, MatchEnded, MatchId, MatchStarted, Misfit,
    Name, PerParty, PerSeat, Point, Rules, Seat, Share, Step,
    casino::{Layout, Seal},
    event_mismatch::same,
    limits,
};

/// A match of either game, as far as its events have taken it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    start: Arc<MatchStarted>,
    pub(crate) hands: [Hand; 2],
    /// Nobody until the opening roll has picked.
    pub(crate) shooter: Option<Seat>,
    /// In the casino game, the bets that the last roll left.
    pub(crate) standing: [Layout; 2],
    /// In the casino game, the seals for the next roll, once they are all there.
    pub(crate) seals: Option<Box<PerSeat<Seal>>>,
    events: u64,
    rolls: u64,
    commitments: PerParty<Commitment>,
    pub(crate) result: Option<MatchEnded>,
}

/// How one seat stands.
///
/// In the casino game the stake is all of its standing bets, the point is the table's, and the
/// wins and losses count spots.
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
}

/// What a match waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The opening roll.
    Opening,
    /// This seat's wager. In the casino game this seat has the dice, and every seat's seal is due.
    Wager(Seat),
    /// This seat's roll. The stake or the sealed bets that ride on it are final.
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
        same("format", &start.format, &start.rules.game.record_format())?;
        start.rules.check().map_err(|why| Misfit::new(why.to_string()))?;
        let seats = start.players.len();
        if seats == 0 || start.chips.len() != seats || start.chips.contains(&0) {
            return Err(Misfit::new("a match needs one or two players, each with chips"));
        }
        if seats == 2 {
            start.rules.check_for_two().map_err(|why| Misfit::new(why.to_string()))?;
        }
        let casino = start.rules.game.is_casino();
        if casino {
            same("chips", &start.chips, &start.chips.iter().map(|_| start.rules.chips).collect())?;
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
            shooter: (!fair || seats == 1 || casino).then_some(Seat::ZERO),
            standing: Default::default(),
            seals: None,
            events: 1,
            rolls: 0,
            commitments: start.commitments.clone(),
            result: None,
        })
    }

    /// Applies the next event, or refuses it and stays as it was.
    pub fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        same("seq", &event.seq, &self.events)?;
        let casino = self.is_casino();
        match (&event.fact, self.phase()) {
            (Fact::Opened(said), Phase::Opening) => self.apply_opening_roll(said)?,
            (Fact::Wagered(said), Phase::Wager(seat)) if !casino => self.apply_wager(seat, said)?,
            (Fact::Rolled(said), Phase::Roll(seat)) if !casino => self.apply_roll(seat, said)?,
            (Fact::Sealed(said), Phase::Wager(_)) if casino => self.apply_seals(said)?,
            (Fact::Thrown(said), Phase::Roll(_)) if casino => self.apply_throw(said)?,
            (Fact::MatchEnded(said), phase) if phase != Phase::Over => self.apply_end(said)?,
            (_, phase) => return Err(out_of_place(phase, casino)),
        }
        self.events += 1;
        Ok(())
    }

    /// The dice of the next roll, if each share is the one that was promised.
    pub(crate) fn dice_from(&self, shares: &[Share], next: &[Commitment]) -> Result<Dice, Misfit> {
        same("the number of shares", &shares.len(), &self.commitments.len())?;
        same("the number of commitments", &next.len(), &self.commitments.len())?;
        let mut promised = shares.iter().zip(&self.commitments);
        if let Some(party) = promised.position(|(share, promise)| share.commitment() != *promise) {
            return Err(Misfit::broken_promise(party));
        }
        Ok(match &self.rules().dice {
            DiceKind::Fair => Dice::from_shares(self.rolls, shares),
            DiceKind::Seed(seed) => Dice::from_seed(*seed, self.rolls),
            DiceKind::List(list) => list.roll(self.rolls),
        })
    }

    pub(crate) fn count_roll(&mut self, next: &PerParty<Commitment>) {
        self.rolls += 1;
        self.commitments.clone_from(next);
    }

    /// What the match waits for.
    pub fn phase(&self) -> Phase {
        match self.shooter {
            _ if self.result.is_some() => Phase::Over,
            _ if self.decision().is_some() => Phase::Decided,
            None => Phase::Opening,
            Some(seat) if self.seals.is_some() => Phase::Roll(seat),
            Some(seat) if self.is_casino() || self.hand(seat).stake.is_none() => Phase::Wager(seat),
            Some(seat) => Phase::Roll(seat),
        }
    }

    /// Whether `seat` owes the share that a client sends by itself, without its player asking.
    /// In the casino game, what opens its seal goes with that.
    pub fn awaits_share_of(&self, seat: Seat) -> bool {
        match self.phase() {
            Phase::Opening => true,
            Phase::Roll(_) if self.is_casino() => true,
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

    #[doc(hidden)]
    pub fn kind(&self) -> GameKind {
        self.rules().game.kind()
    }

    /// Whether the game is the casino game.
    pub fn is_casino(&self) -> bool {
        self.rules().game.is_casino()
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

    pub(crate) fn each<T>(&self, value: impl Fn(Seat) -> T) -> PerSeat<T> {
        self.seats().map(value).collect()
    }
}

fn out_of_place(phase: Phase, casino: bool) -> Misfit {
    Misfit::new(match phase {
        Phase::Wager(_) if casino => "the seals must come next".to_owned(),
        Phase::Roll(_) if casino => "the bets are sealed, so the throw must come next".to_owned(),
        Phase::Opening => "the opening roll must come next".to_owned(),
        Phase::Wager(seat) => format!("a wager by seat {seat} must come next"),
        Phase::Roll(seat) => format!("a roll by seat {seat} must come next"),
        Phase::Decided => "the match is decided, so its end must come next".to_owned(),
        Phase::Over => "the match has already ended".to_owned(),
    })
}
