//! One total over several place bets, as in `32 across`.

use craps_protocol::{
    Point,
    casino::{Betting, Layout, Spot},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    Across,
    Inside,
    Outside,
}

impl Spread {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Across => "across",
            Self::Inside => "inside",
            Self::Outside => "outside",
        }
    }

    /// Each of its spots but that of `left_out`, with the chips that are one unit there.
    pub(super) fn units(self, left_out: Option<Point>) -> impl Iterator<Item = (Spot, u64)> {
        let covers = move |number: &Point| match self {
            Self::Across => true,
            Self::Inside => !matches!(number.total(), 4 | 10),
            Self::Outside => !matches!(number.total(), 6 | 8),
        };
        let numbers = Point::ALL.into_iter().filter(covers).filter(move |&n| Some(n) != left_out);
        numbers.map(Spot::Place).map(|spot| (spot, spot.pays(None).1))
    }

    /// The bets that `total` makes. The point is left out if the total fits only without it.
    pub(super) fn bets(
        self,
        total: u64,
        point: Option<Point>,
    ) -> Option<impl Iterator<Item = (Spot, u64)>> {
        let left_out =
            [None, point].into_iter().find(|&out| total.is_multiple_of(self.least(out)))?;
        let count = total / self.least(left_out);
        Some(self.units(left_out).map(move |(spot, unit)| (spot, unit * count)))
    }

    /// The two totals nearest to `total` that can be bet beside `bets`, the smaller first.
    pub(super) fn nearest(self, total: u64, betting: &Betting, bets: &Layout) -> Vec<u64> {
        let near = [None, betting.point].into_iter().flat_map(|out| {
            let least = self.least(out);
            let there: u64 = self.units(out).map(|(spot, _)| bets.on(spot)).sum();
            let affordable = betting.worth().saturating_sub(bets.total() - there) / least;
            let most = self.units(out).fold(affordable, |n, (_, unit)| n.min(betting.limit / unit));
            let fewest = self.units(out).map(|(_, unit)| betting.house.min.div_ceil(unit)).max();
            let fewest = fewest.unwrap_or(1);
            let count = (total / least).max(fewest - 1).min(most);
            (count.saturating_sub(1).max(fewest)..=most.min(count + 2))
                .map(move |count| count * least)
        });
        let mut near: Vec<_> = near.collect();
        near.sort_by_key(|&fits| (fits.abs_diff(total), fits));
        near.dedup();
        near.truncate(2);
        near.sort();
        near
    }

    /// The total of one unit on each of its spots.
    pub(super) fn least(self, left_out: Option<Point>) -> u64 {
        self.units(left_out).map(|(_, unit)| unit).sum()
    }
}
