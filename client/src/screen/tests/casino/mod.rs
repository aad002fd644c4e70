//! The casino table, on top of the scene that the classic tests use.

mod coach;
mod house_coach;
mod keys;
mod looks;
mod pace;
mod whole_table;

use craps_protocol::{
    DiceKind, Fact, Game, PerSeat, Rules, Seat,
    casino::{Layout, Salt, SaltedBets, Seal, Sealed},
};
use rand::{SeedableRng, rngs::StdRng};

use super::scene::{NAMES, Scene, usual_invite};
use crate::{
    plan::Plan,
    session::{Answer, Ask, Prompt, Update},
};

/// The point is 6, then 9, 5, the point, 4 and a seven-out.
fn rules(rolls: u32) -> Rules {
    let mut rules = Rules::default();
    (rules.game, rules.chips, rules.clock) = (Game::Casino { rolls: Some(rolls) }, 500, 60);
    rules.dice = DiceKind::List("4 2, 5 4, 3 2, 3 3, 3 1, 6 1".parse().unwrap());
    rules
}

/// Reads `pass=10 field=5`.
fn layout(text: &str) -> Layout {
    let bets = text.split_whitespace().map(|bet| bet.split_once('=').unwrap());
    bets.map(|(spot, amount)| (spot.parse().unwrap(), amount.parse().unwrap())).collect()
}

/// Ana is asked for her first bets against Bo.
fn begun() -> Scene {
    Scene::hosting(NAMES, rules(30), usual_invite()).begin()
}

/// Ana has 10 on pass, and the point is 6.
fn point_on() -> Scene {
    begun().throws(["pass=10", "dont-pass=20"])
}

/// Both have chips all over the felt, and a 5 has just been rolled.
fn midway() -> Scene {
    point_on()
        .throws(["pass-odds=50 come=10 place-8=12", "dont-come=15 hard-6=2"])
        .throws(["come-odds-9=40 come=5 field=5", "place-5=25 dont-pass-odds=60 eleven=1 field=10"])
}

/// The dice are in the air over such a felt.
pub(super) fn tumbling() -> Scene {
    midway().rolling(["field=5", ""], true)
}

fn hotseat() -> Scene {
    let plan = Plan::Hotseat { rules: rules(30), second: NAMES[1].parse().unwrap() };
    Scene::new(plan, &NAMES, rules(30), None).begin()
}

impl Scene {
    /// Plays a roll on which each seat adds these bets to its standing ones.
    fn throws(self, added: [&str; 2]) -> Self {
        let scene = self.rolling(added, false);
        match scene.state().result_by_dice() {
            Some(end) => scene.happen(Fact::MatchEnded(end), false).ask(),
            None => scene.ask(),
        }
    }

    fn rolling(self, added: [&str; 2], animate: bool) -> Self {
        let whole = |seat: Seat| {
            self.state().standing(seat).bets().chain(layout(added[seat.index()]).bets()).collect()
        };
        let bets = Seat::BOTH.map(whole);
        self.rolling_with(bets, animate)
    }

    fn rolling_with(self, bets: [Layout; 2], animate: bool) -> Self {
        let (state, mut rng) = (self.state(), StdRng::seed_from_u64(1));
        let salted = |seat: Seat| SaltedBets {
            bets: bets[seat.index()].clone(),
            salt: Salt::random(&mut rng),
        };
        let all_salted: PerSeat<_> = state.seats().map(salted).collect();
        let seals = state.seats().zip(&all_salted);
        let seals = seals.map(|(seat, o)| Seal::of(state.roll_number(), seat, &o.salt, &o.bets));
        let sealed = Fact::Sealed(Sealed::new(seals.collect()));
        let scene = self.happen(sealed, false);
        let thrown = scene.state().throw(all_salted, Default::default(), Default::default());
        scene.happen(Fact::Thrown(Box::new(thrown.unwrap())), animate)
    }

    /// The bets that `keys` seal.
    #[track_caller]
    fn seals(&mut self, keys: &str) -> Layout {
        match self.answers(keys) {
            Answer::Bets(bets) => bets,
            other => panic!("{other:?} seals nothing"),
        }
    }

    fn has_sealed(self, seat: Seat) -> Self {
        let mut status = self.status();
        status.seats[seat.index()].awaited = None;
        self.told(Update::Status(status))
    }

    fn asks_second(self) -> Self {
        let prompt = Prompt { seat: Seat::ONE, ask: Ask::Bets, step: self.state().step() };
        self.has_sealed(Seat::ZERO).told(Update::Prompt(prompt))
    }
}
