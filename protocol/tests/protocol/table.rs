//! A table without a server: it builds each event, folds it and keeps it.

use std::sync::Arc;

use craps_protocol::{
    Commitment, DiceKind, EarlyEnd, EndReason, Event, Fact, Match, MatchStarted, Misfit, Name,
    PerParty, Phase, Rules, Seat, Secret, Share, Time,
};

pub struct Table {
    pub state: Match,
    pub events: Vec<Event>,
    secrets: Vec<Secret>,
}

/// Spelt out, so that no new release of a random generator changes the dice.
pub fn secret(seed: u64, party: u8) -> Secret {
    serde_json::from_value(format!("{seed:062x}{party:02x}").into()).unwrap()
}

/// The default rules, with these rolls as the dice.
pub fn listed(rolls: &str) -> Rules {
    let mut rules = Rules::default();
    rules.dice = DiceKind::List(rolls.parse().unwrap());
    rules
}

impl Table {
    /// With fair dice, `seed` picks every party's secret.
    pub fn new(seats: u8, rules: Rules, seed: u64) -> Self {
        let parties = if rules.dice.is_fair() { seats + 1 } else { 0 };
        let secrets: Vec<_> = (0..parties).map(|party| secret(seed, party)).collect();
        let id = "k7f3q2mdx4b6hz5a".parse().unwrap();
        let players = (1..=seats).map(Name::player).collect();
        Self::begin(MatchStarted::new(id, players, rules, commitments(&secrets, 0)), secrets)
    }

    pub fn for_two(rules: Rules) -> Self {
        Self::new(2, rules, 0)
    }

    pub fn solo(rules: Rules) -> Self {
        Self::new(1, rules, 0)
    }

    /// The next match at a table with practice dice.
    pub fn rematch(&self) -> Self {
        let id = "rematchrematch22".parse().unwrap();
        Self::begin(self.state.rematch(id, PerParty::new()), Vec::new())
    }

    fn begin(start: MatchStarted, secrets: Vec<Secret>) -> Self {
        let event =
            Event { seq: 0, at: Time::default(), fact: Fact::MatchStarted(Arc::new(start)) };
        Self { state: Match::begin(&event).unwrap(), events: vec![event], secrets }
    }

    pub fn offer(&mut self, fact: Fact) -> Result<(), Misfit> {
        let event = Event { seq: self.events.len() as u64, at: Time::default(), fact };
        self.state.apply(&event)?;
        self.events.push(event);
        Ok(())
    }

    /// Whoever is asked for a wager stakes `amount`.
    pub fn wager(&mut self, amount: u64) -> &mut Self {
        let Phase::Wager(seat) = self.state.phase() else { panic!("no wager is due") };
        self.offer(Fact::Wagered(self.state.check_wager(seat, amount).unwrap())).unwrap();
        self
    }

    /// Throws the roll that is due, and ends the match if that decides it.
    pub fn roll(&mut self) -> &mut Self {
        let (shares, next) = self.reveals();
        let fact = match self.state.phase() {
            Phase::Opening => Fact::Opened(self.state.opening(shares, next).unwrap()),
            Phase::Roll(seat) => Fact::Rolled(self.state.roll(seat, shares, next).unwrap()),
            phase => panic!("no roll is due in {phase:?}"),
        };
        self.offer_roll(fact)
    }

    /// Every party's share for the next roll, and its commitment for the one after.
    pub fn reveals(&self) -> (PerParty<Share>, PerParty<Commitment>) {
        let n = self.state.roll_number();
        (
            self.secrets.iter().map(|secret| secret.share(n)).collect(),
            commitments(&self.secrets, n + 1),
        )
    }

    pub fn offer_roll(&mut self, fact: Fact) -> &mut Self {
        self.offer(fact).unwrap();
        if let Some(result) = self.state.result_by_dice() {
            self.offer(Fact::MatchEnded(result)).unwrap();
        }
        self
    }

    pub fn stop(&mut self, stop: EarlyEnd) -> &mut Self {
        self.offer(Fact::MatchEnded(self.state.result_of(stop))).unwrap();
        self
    }

    /// Why the match ended, who won, and the chips each seat is left with.
    pub fn ending(&self) -> (EndReason, Option<Seat>, Vec<u64>) {
        let result = self.state.result().expect("the match is still in play");
        (result.reason, result.winner, result.chips.to_vec())
    }
}

fn commitments(secrets: &[Secret], n: u64) -> PerParty<Commitment> {
    secrets.iter().map(|secret| secret.commitment(n)).collect()
}
