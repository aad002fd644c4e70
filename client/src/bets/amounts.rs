//! The amounts that a spot pays in full, with nothing rounded off.

use craps_protocol::casino::{Betting, Layout, Spot};

/// What the first key puts on `spot`, which is at least the table's minimum.
pub(crate) fn step(betting: &Betting, spot: Spot) -> u64 {
    stride(betting, spot).max(least_in_full(betting, spot))
}

/// What each further key adds: about a tenth of the limit, in units that are paid in full.
pub(super) fn stride(betting: &Betting, spot: Spot) -> u64 {
    let limit = if spot.is_small() { betting.small_limit } else { betting.limit };
    let unit = fair_commission(spot).filter(|&fair| fair <= limit).unwrap_or(unit(betting, spot));
    (limit / 10).max(1).next_multiple_of(unit)
}

/// The least that meets the table's minimum on `spot` and is paid in full.
pub(crate) fn least_in_full(betting: &Betting, spot: Spot) -> u64 {
    betting.minimum(spot).next_multiple_of(unit(betting, spot))
}

/// The bet on `spot` whose commission is exactly one chip. A smaller one pays that chip too.
pub(super) fn fair_commission(spot: Spot) -> Option<u64> {
    let (paid, staked) = spot.pays(None);
    match spot {
        Spot::Buy(_) => Some(20),
        Spot::Lay(_) => Some(20 * staked / paid),
        _ => None,
    }
}

/// How far steps raise `spot`: to the most that is paid in full, if any amount is.
pub(crate) fn highest_step(betting: &Betting, spot: Spot, bets: &Layout) -> u64 {
    paid_in_full(betting, spot, bets, u64::MAX).unwrap_or_else(|| betting.most(spot, bets))
}

/// The most, up to `wanted` or the minimum, that `spot` may hold beside `bets` and pays in full.
pub(crate) fn paid_in_full(
    betting: &Betting,
    spot: Spot,
    bets: &Layout,
    wanted: u64,
) -> Option<u64> {
    let most = betting.most(spot, bets).min(wanted.max(least_in_full(betting, spot)));
    Some(most - most % unit(betting, spot)).filter(|&amount| amount >= betting.minimum(spot))
}

/// Multiples of this are paid in full on `spot`.
pub(super) fn unit(betting: &Betting, spot: Spot) -> u64 {
    spot.pays(betting.point).1
}
