//! Short matches of both games, with every kind of end, as the changes that store them.

use std::sync::Arc;

use craps_protocol::{
    DiceKind, EarlyEnd, Event, Fact, Game, Match, MatchId, MatchStarted, PerParty, PerSeat, Phase,
    Rules, Seat, Secret, TableId, Time,
    casino::{Salt, SaltedBets, Seal, Sealed},
};
use craps_server::internal::Change;
use craps_tests::stock::{next_fact, reveals};
use rand::{RngExt, rngs::StdRng};

/// How a match is meant to go.
#[derive(Clone)]
pub struct MadeUp {
    pub id: MatchId,
    pub players: [String; 2],
    pub at: Time,
    pub private: bool,
    pub fair: bool,
    pub casino: bool,
    /// An end after the opening roll, instead of the one that the dice bring.
    pub stop: Option<EarlyEnd>,
}

impl MadeUp {
    /// A public classic match that the first player wins, as the second resigns.
    pub fn won(players: [&str; 2], at: Time, rng: &mut StdRng) -> Self {
        let (id, players) = (MatchId::random(rng), players.map(String::from));
        let stop = Some(EarlyEnd::Resign(Seat::ONE));
        Self { id, players, at, private: false, fair: true, casino: false, stop }
    }

    pub fn play(&self, rng: &mut StdRng) -> Vec<Change> {
        let table = TableId::random(rng, self.private);
        let dice = if self.fair { DiceKind::Fair } else { DiceKind::Seed(rng.random()) };
        let mut rules = Rules::default();
        (rules.to, rules.dice) = (1, dice);
        if self.casino {
            rules = rules.for_game(Game::Casino { rolls: Some(1) });
        }
        let secrets: PerParty<_> =
            (0..3).filter(|_| self.fair).map(|_| Secret::random(rng)).collect();
        let commitments = secrets.iter().map(|secret| secret.commitment(0)).collect();
        let players = self.players.iter().map(|name| name.parse().unwrap()).collect();
        let start = Arc::new(MatchStarted::new(self.id, players, rules, commitments));
        // Equal bets make a draw.
        let mut salted = |_| SaltedBets {
            bets: [("field".parse().unwrap(), rng.random_range(5..=6))].into_iter().collect(),
            salt: Salt::random(rng),
        };
        let all_salted: PerSeat<_> = Seat::BOTH.map(&mut salted).into();

        let mut events =
            vec![Event { seq: 0, at: self.at, fact: Fact::MatchStarted(Arc::clone(&start)) }];
        let mut state = Match::begin(&events[0]).unwrap();
        while state.result().is_none() {
            let fact = match (state.phase(), self.stop) {
                (Phase::Wager(_), Some(stop)) => Fact::MatchEnded(state.result_of(stop)),
                (Phase::Wager(_), None) if self.casino => {
                    let seal = |(seat, salted): (Seat, &SaltedBets)| {
                        Seal::of(state.roll_number(), seat, &salted.salt, &salted.bets)
                    };
                    Fact::Sealed(Sealed::new(state.seats().zip(&all_salted).map(seal).collect()))
                }
                (Phase::Roll(_), _) if self.casino => {
                    let (shares, next) = reveals(&state, &secrets);
                    Fact::Thrown(Box::new(state.throw(all_salted.clone(), shares, next).unwrap()))
                }
                _ => next_fact(&state, &secrets).unwrap(),
            };
            let event = Event { seq: state.step().seq, at: self.at, fact };
            state.apply(&event).unwrap();
            events.push(event);
        }
        let change = |event| Change::Event { table, start: Arc::clone(&start), event };
        events.into_iter().map(change).collect()
    }
}
