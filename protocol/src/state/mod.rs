//! The state of a match, and the one function that moves it on.
//!
//! [`Match::apply`] works out for itself what each event must say and refuses any other, so the
//! server, its recovery, clients, watchers, replay and verify cannot disagree about the rules.

mod end;
pub(crate) mod story;

use std::sync::Arc;

use crate::{
    Commitment, Dice, DiceKind, Event, Fact, GameKind, MatchEnded, MatchId, MatchStarted, Misfit,
    Name, PerParty, PerSeat, Point, Rules, Seat, Share, Step, casino::Casino, classic::Classic,
    event::misfit::same, limits,
};

/// A match of either game, as far as its events have taken it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    start: Arc<MatchStarted>,
    play: Play,
    events: u64,
    rolls: u64,
    commitments: PerParty<Commitment>,
    result: Option<MatchEnded>,
}

/// The part of a match that its game owns.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Play {
    Classic(Classic),
    Casino(Casino),
}

impl Play {
    /// A table with nothing on it.
    fn new(start: &MatchStarted, hands: [Hand; 2]) -> Self {
        let fair_for_two = start.rules.dice.is_fair() && start.players.len() == 2;
        match start.rules.game.kind() {
            GameKind::Classic => Self::Classic(Classic::new(hands, fair_for_two)),
            GameKind::Casino => Self::Casino(Casino::new(hands)),
        }
    }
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
        start.rules.check().map_err(Misfit::new)?;
        let seats = start.players.len();
        if seats == 0 || start.chips.len() != seats || start.chips.contains(&0) {
            return Err(Misfit::new("a match needs one or two players, each with chips"));
        }
        if seats == 2 {
            start.rules.check_for_two().map_err(Misfit::new)?;
        }
        if !start.rules.game.carries_chips() {
            same("chips", &start.chips, &start.chips.iter().map(|_| start.rules.chips).collect())?;
        }
        let parties = if start.rules.dice.is_fair() { seats + 1 } else { 0 };
        same("the number of commitments", &start.commitments.len(), &parties)?;

        let mut hands = [Hand::default(); 2];
        for (hand, &chips) in hands.iter_mut().zip(&start.chips) {
            hand.chips = chips;
        }
        Ok(Self {
            start: Arc::clone(start),
            play: Play::new(start, hands),
            events: 1,
            rolls: 0,
            commitments: start.commitments.clone(),
            result: None,
        })
    }

    /// Applies the next event, or refuses it and stays as it was.
    pub fn apply(&mut self, event: &Event) -> Result<(), Misfit> {
        same("seq", &event.seq, &self.events)?;
        self.play = match (&event.fact, self.phase(), &self.play) {
            (_, Phase::Over, _) => return Err(Misfit::new("the match has already ended")),
            (Fact::MatchEnded(said), ..) => {
                let hands = self.hands_after(said)?;
                self.result = Some(said.clone());
                Play::new(&self.start, hands)
            }
            (_, Phase::Decided, _) => {
                return Err(Misfit::new("the match is decided, so its end must come next"));
            }
            (fact, _, Play::Classic(game)) => Play::Classic(game.after(self, fact)?),
            (fact, _, Play::Casino(game)) => Play::Casino(game.after(self, fact)?),
        };
        if let Some(next) = event.fact.next_commitments() {
            self.rolls += 1;
            self.commitments.clone_from(next);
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

    /// What the match waits for.
    pub fn phase(&self) -> Phase {
        match &self.play {
            _ if self.result.is_some() => Phase::Over,
            _ if self.decision().is_some() => Phase::Decided,
            Play::Classic(game) => game.phase(),
            Play::Casino(game) => game.phase(),
        }
    }

    /// Whether `seat` owes the share that a client sends by itself, without its player asking.
    /// In the casino game, what opens its seal goes with that.
    pub fn awaits_share_of(&self, seat: Seat) -> bool {
        match (self.phase(), &self.play) {
            (Phase::Opening, _) | (Phase::Roll(_), Play::Casino(_)) => true,
            (Phase::Roll(shooter), Play::Classic(_)) => {
                shooter != seat && self.rules().dice.is_fair()
            }
            (Phase::Wager(_) | Phase::Decided | Phase::Over, _) => false,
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
        match &self.play {
            Play::Classic(game) => game.hand(seat),
            Play::Casino(game) => game.hand(seat),
        }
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

    pub(crate) fn casino(&self) -> Option<&Casino> {
        if let Play::Casino(game) = &self.play { Some(game) } else { None }
    }

    pub(crate) fn each<T>(&self, value: impl Fn(Seat) -> T) -> PerSeat<T> {
        self.seats().map(value).collect()
    }
}
