//! The amounts that a spot pays in full, with nothing rounded off.

use craps_protocol::casino::{Betting, Layout, Spot};

/// What one key adds to `spot`: about a tenth of its limit, in units that are paid in full.
pub(crate) fn step(betting: &Betting, spot: Spot) -> u64 {
    let limit = if spot.is_small() { betting.small_limit } else { betting.limit };
    (limit / 10).max(1).next_multiple_of(unit(betting, spot))
}

/// How far steps raise `spot`: to the most that is paid in full, if any amount is.
pub(crate) fn highest_step(betting: &Betting, spot: Spot, bets: &Layout) -> u64 {
    paid_in_full(betting, spot, bets, u64::MAX).unwrap_or_else(|| betting.most(spot, bets))
}

/// The most, up to `wanted`, that `spot` may hold beside `bets` and pays in full.
pub(crate) fn paid_in_full(
    betting: &Betting,
    spot: Spot,
    bets: &Layout,
    wanted: u64,
) -> Option<u64> {
    let most = betting.most(spot, bets).min(wanted);
    Some(most - most % unit(betting, spot)).filter(|&amount| amount > 0)
}

/// Multiples of this are paid in full on `spot`.
pub(super) fn unit(betting: &Betting, spot: Spot) -> u64 {
    spot.pays(betting.point).1
}
