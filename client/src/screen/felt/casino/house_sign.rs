//! A table's limits and house rules, in the few words of the sign on its rail.

use craps_protocol::casino::{House, Odds};

use super::chips::short;

/// As in `Bets 5 to 50`.
pub(crate) fn limits(house: House) -> String {
    match house.min {
        1 => format!("Bets up to {}", short(house.max)),
        min => format!("Bets {} to {}", short(min), short(house.max)),
    }
}

/// As in `Odds 10 times`.
pub(super) fn odds(house: House) -> String {
    match house.odds {
        Odds::Times(0) => "No odds".to_owned(),
        Odds::Times(1) => "Single odds".to_owned(),
        Odds::Times(times) => format!("Odds {times} times"),
        _ => "Odds 3, 4, 5 times".to_owned(),
    }
}

/// As in `Odds 3-4-5x`.
pub(crate) fn brief_odds(house: House) -> String {
    match house.odds {
        Odds::Times(0) => odds(house),
        Odds::Times(times) => format!("Odds {times}x"),
        _ => "Odds 3-4-5x".to_owned(),
    }
}

pub(crate) fn working(house: House) -> Option<&'static str> {
    house.working.then_some("Bets always work")
}
