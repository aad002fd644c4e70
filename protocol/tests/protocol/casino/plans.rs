//! Random casino matches with fair dice, for the property tests.

use craps_protocol::{
    Game, Phase, Rules,
    casino::{Bets, Betting, House, Layout, Odds},
    limits,
};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::table::Table;

#[derive(Clone, Debug)]
pub struct Plan {
    seats: u8,
    rules: Rules,
    seed: u64,
    /// The chance that a seat changes a spot before a roll.
    restlessness: f64,
}

prop_compose! {
    pub fn plans()(
        seats in prop_oneof![1 => Just(1), 3 => Just(2u8)],
        rolls in 1..=8u32,
        chips in prop_oneof![1..=20u64, Just(500), Just(limits::STAKE)],
        house in proptest::option::of(houses()),
        seed: u64,
        restlessness in prop_oneof![Just(0.1), Just(0.4)],
    ) -> Plan {
        let game = Game::casino(Some(rolls), house.unwrap_or(House::basic(chips)), chips);
        let mut rules = Rules::default().for_game(game);
        rules.chips = chips;
        Plan { seats, rules, seed, restlessness }
    }
}

prop_compose! {
    fn houses()(
        bets in prop_oneof![1 => Just(Bets::Basic), 3 => Just(Bets::All)],
        max in prop_oneof![1..=100u64, Just(limits::STAKE)],
        min in prop_oneof![Just(1), 1..=25u64],
        odds in prop_oneof![Just(Odds::ThreeFourFive), (0..=limits::ODDS).prop_map(Odds::Times)],
        field_12 in 2..=3u8,
        working: bool,
    ) -> House {
        House { bets, max, min: min.min(max), odds, field_12, working }
    }
}

impl Plan {
    /// Plays until the dice decide the match, or for `rolls` if that is sooner.
    pub fn play(&self, rolls: usize) -> Table {
        let mut table = Table::new(self.seats, self.rules.clone(), self.seed);
        let rng = &mut StdRng::seed_from_u64(self.seed);
        for _ in 0..rolls {
            if table.state.phase() == Phase::Over {
                break;
            }
            let choose = |seat| self.choose(&table.state.betting(seat), rng);
            let layouts: Vec<_> = table.state.seats().map(choose).collect();
            let all_salted = table.seal(layouts);
            table.throw(all_salted).unwrap();
        }
        table
    }

    fn choose(&self, betting: &Betting, rng: &mut StdRng) -> Layout {
        betting.house.spots().fold(betting.repeating(&Layout::default()), |layout, spot| {
            if !rng.random_bool(self.restlessness) {
                return layout;
            }
            let amounts = *betting.allowed(spot, &layout).start()..=betting.most(spot, &layout);
            let amount = Some(rng.random_range(amounts)).filter(|&it| it >= betting.minimum(spot));
            betting.with(&layout, spot, amount.unwrap_or(0)).unwrap()
        })
    }
}
