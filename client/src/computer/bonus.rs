//! The chances of the bonus bets, which the dice decide even after the last call.

use craps_protocol::{
    Dice, Point,
    casino::{BetKind, FIRE_PAYS, Spot, TableState},
};

/// What one chip gains on small, tall and all in each way that they can end, and how likely that is.
/// `next` is rolled first, and `decider` later ends the point that it leaves on.
pub(super) fn totals_endings(
    table: TableState,
    next: Dice,
    decider: Option<Dice>,
) -> [(f64, [f64; 3]); 4] {
    let after = table.after(next);
    let [(small, small_pays), (tall, tall_pays), (all, all_pays)] =
        [Spot::Small, Spot::Tall, Spot::All].map(|spot| {
            let BetKind::EachOf(totals, paid) = spot.kind() else { return (0.0, 0.0) };
            let is_missing = |total: &u8| !after.run.totals_rolled().any(|rolled| rolled == *total);
            let missing: Vec<_> = totals.iter().copied().filter(is_missing).collect();
            let wins = match next.total() {
                7 => 0.0,
                _ => all_come(&missing, after.point.zip(decider)),
            };
            (wins, paid as f64)
        });
    [
        (all, [small_pays, tall_pays, all_pays]),
        (small - all, [small_pays, -1.0, -1.0]),
        (tall - all, [-1.0, tall_pays, -1.0]),
        (1.0 - small - tall + all, [-1.0; 3]),
    ]
}

/// The chance that each of `missing` comes before a 7, given the roll that ends the point.
fn all_come(missing: &[u8], ending: Option<(Point, Dice)>) -> f64 {
    let at_all = before_seven(missing, ways(7));
    let Some((point, decider)) = ending else { return at_all };
    let number = point.total();
    let with_seven_out = match missing.contains(&number) {
        true => 0.0,
        false => before_seven(missing, ways(7) + ways(number)),
    };
    match decider.total() {
        7 => with_seven_out / (1.0 - is_made(point)),
        _ => (at_all - with_seven_out) / is_made(point),
    }
}

/// The chance that each of `missing` comes and then a 7, before any other of the rolls that end the
/// wait. Those have `enders` ways to come, with the 7's own.
fn before_seven(missing: &[u8], enders: f64) -> f64 {
    match missing {
        [] => ways(7) / enders,
        // Whether or not this total comes, less the cases in which it does not.
        [total, rest @ ..] => {
            before_seven(rest, enders) - before_seven(rest, enders + ways(*total))
        }
    }
}

/// Like [`totals_endings`], for fire.
pub(super) fn fire_endings(
    table: TableState,
    next: Dice,
    decider: Option<Dice>,
) -> Vec<(f64, f64)> {
    let (mut table, mut is_over) = (table, false);
    for dice in [Some(next), decider].into_iter().flatten() {
        is_over = table.point.is_some() && dice.total() == 7;
        table = if is_over { table } else { table.after(dice) };
    }
    let bit = |point: Point| 1 << Point::ALL.iter().take_while(|&&other| other != point).count();
    // The chance of coming to each set of points made, and of ending with each number of them.
    let (mut reached, mut ends) = ([0.0; 64], [0.0; 7]);
    reached[table.run.points_made().map(bit).sum::<usize>()] = 1.0;
    for made in 0..reached.len() {
        // 24 rolls set a point.
        let chance = |point: Point| ways(point.total()) / 24.0 * is_made(point);
        let (old, new): (Vec<_>, Vec<_>) = Point::ALL.iter().partition(|&&n| made & bit(n) != 0);
        // A point that is made again changes nothing.
        let changes = 1.0 - old.iter().copied().map(chance).sum::<f64>();
        let mut left = reached[made];
        for point in new.into_iter().filter(|_| !is_over) {
            let onward = reached[made] * chance(point) / changes;
            reached[made | bit(point)] += onward;
            left -= onward;
        }
        ends[old.len()] += left;
    }
    let wins = FIRE_PAYS.map(|(points, paid)| (ends[points], paid as f64));
    let loses = 1.0 - wins.iter().map(|(chance, _)| chance).sum::<f64>();
    wins.into_iter().chain([(loses, -1.0)]).collect()
}

/// How many of the 36 rolls make `total`.
pub(super) fn ways(total: u8) -> f64 {
    f64::from(6 - total.abs_diff(7))
}

fn is_made(point: Point) -> f64 {
    ways(point.total()) / (ways(point.total()) + ways(7))
}
