//! Random matches with fair dice, for the property tests.

use craps_protocol::{Alternate, Phase, Rules, limits};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::table::Table;

/// The same cases on every run, so a failure repeats without a file to remember it.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7711);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[derive(Clone, Debug)]
pub struct Plan {
    seats: u8,
    rules: Rules,
    seed: u64,
    /// Each wager in turn, as a percentage of the most that may be staked.
    boldness: Vec<u64>,
}

prop_compose! {
    pub fn plans()(
        seats in prop_oneof![1 => Just(1), 3 => Just(2u8)],
        alternate in prop_oneof![Just(Alternate::Roll), Just(Alternate::Game)],
        length in 1..=4u32,
        chips in prop_oneof![1..=200u64, Just(limits::STAKE)],
        seed: u64,
        boldness in prop::collection::vec(prop_oneof![4 => 0..100u64, 1 => Just(100)], 1..6),
    ) -> Plan {
        let mut rules = Rules::default();
        rules.alternate = alternate;
        rules.chips = chips;
        rules.to = length;
        rules.games = (seats == 1).then_some(length.into());
        Plan { seats, rules, seed, boldness }
    }
}

impl Plan {
    /// Plays until the dice decide the match, or for `moves` wagers and rolls if that is sooner.
    pub fn play(&self, moves: usize) -> Table {
        let mut table = Table::new(self.seats, self.rules.clone(), self.seed);
        for percent in self.boldness.iter().cycle().take(moves) {
            match table.state.phase() {
                Phase::Over => break,
                Phase::Wager(seat) => {
                    table.wager((table.state.hand(seat).most_wager() * percent / 100).max(1))
                }
                _ => table.roll(),
            };
        }
        table
    }
}
