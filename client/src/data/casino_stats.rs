//! A player's results in the casino game, by kind of bet, beside what the house edge predicts.

use craps_protocol::{
    Dice, Match, Seat,
    casino::{BetKind, Edge, Fate, Layout, Side, Spot, TableState, Thrown},
};
use serde::{Serialize, Serializer};

use super::Totals;

/// Counts the casino matches you played with fair dice, each once.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct CasinoStats {
    pub matches: u64,
    pub matches_won: u64,
    pub matches_lost: u64,
    /// Matches without a winner: solo, drawn, abandoned or unfinished.
    pub matches_other: u64,
    /// Won less lost, forfeited bets included.
    pub chips: i64,
    /// Matches with practice dice, which count nowhere else.
    pub practice: u64,
    /// The kinds of which a bet has been decided, by their `rank`.
    pub bets: Vec<KindResults>,
    /// Every roll of those matches, whoever threw it.
    pub totals: Totals,
    /// The most rolls that you have thrown without a seven-out before the last of them.
    pub longest_hand: u64,
    /// The most and the fewest chips that you have won in one match.
    pub best_session: Option<i64>,
    pub worst_session: Option<i64>,
    /// Your rolls since your last seven-out in the match that is being added.
    #[serde(skip)]
    hand: u64,
}

/// The bets of one kind that the dice have decided.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct KindResults {
    #[serde(skip)]
    rank: u8,
    pub kind: &'static str,
    pub won: u64,
    pub lost: u64,
    pub staked: u64,
    /// Won less lost.
    pub chips: i64,
    /// What the house edge predicts for `chips`.
    #[serde(serialize_with = "to_a_millionth")]
    pub expected: f64,
}

/// The edges are solved in floating point, whose last digits mean nothing.
fn to_a_millionth<S: Serializer>(chips: &f64, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_f64((chips * 1e6).round() / 1e6)
}

impl CasinoStats {
    /// `table` is as it was before the roll.
    pub(super) fn add_roll(&mut self, thrown: &Thrown, table: TableState, seat: Seat) {
        let dice = thrown.dice;
        self.totals.add(dice);
        self.hand += u64::from(thrown.seat == seat);
        self.longest_hand = self.longest_hand.max(self.hand);
        if table.point.is_some() && dice.total() == 7 {
            self.hand = 0;
        }
        if let Some(bets) = thrown.bets.get(seat.index()) {
            self.add_bets(bets, table, dice);
        }
    }

    pub(crate) fn add_bets(&mut self, bets: &Layout, table: TableState, dice: Dice) {
        for (spot, amount) in bets.bets() {
            let (won, lost, gain) = match table.fate(spot, amount, dice) {
                Fate::Wins(payout) => (1, 0, payout.cast_signed()),
                Fate::Loses => (0, 1, -amount.cast_signed()),
                // The edge of a don't bet counts the 12 that returns it.
                Fate::Returned if spot.behind().is_none() => (0, 0, 0),
                _ => continue,
            };
            let results = self.results_of(spot);
            results.won += won;
            results.lost += lost;
            results.staked = results.staked.saturating_add(amount);
            results.chips = results.chips.saturating_add(gain);
            results.expected -= amount as f64 * Edge::of(spot, table.house).fraction();
        }
    }

    pub(super) fn add_match(&mut self, state: &Match, seat: Seat) {
        self.matches += 1;
        *match state.result().and_then(|result| result.winner) {
            Some(winner) if winner == seat => &mut self.matches_won,
            Some(_) => &mut self.matches_lost,
            None => &mut self.matches_other,
        } += 1;
        let gain = state.worth(seat).wrapping_sub(state.rules().chips).cast_signed();
        self.chips = self.chips.saturating_add(gain);
        self.best_session = self.best_session.max(Some(gain));
        self.worst_session = Some(self.worst_session.map_or(gain, |worst| worst.min(gain)));
        self.hand = 0;
    }

    fn results_of(&mut self, spot: Spot) -> &mut KindResults {
        use {BetKind::*, Side::*};
        let (rank, kind) = match spot.kind() {
            Line(Do) => (0, "pass"),
            Line(Dont) => (1, "dont-pass"),
            Come(Do) | Moved(Do, _) => (2, "come"),
            Come(Dont) | Moved(Dont, _) => (3, "dont-come"),
            Odds(..) => (4, "odds"),
            Place(_) => (5, "place"),
            Field => (6, "field"),
            Hard(..) => (7, "hard"),
            OneRoll(..) => (8, "one-roll"),
            Buy(_) => (9, "buy"),
            Lay(_) => (10, "lay"),
            Hop(_) => (11, "hop"),
            EachOf(..) if spot == Spot::Small => (12, "small"),
            EachOf(..) if spot == Spot::Tall => (13, "tall"),
            EachOf(..) => (14, "all"),
            Fire => (15, "fire"),
        };
        let found = self.bets.binary_search_by_key(&rank, |results| results.rank);
        let index = found.unwrap_or_else(|index| {
            self.bets.insert(index, KindResults { rank, kind, ..KindResults::default() });
            index
        });
        &mut self.bets[index]
    }
}

#[cfg(test)]
mod tests {
    use craps_protocol::{Point, casino::House};

    use super::*;

    #[test]
    fn over_all_36_rolls_the_results_are_what_the_edge_predicts() {
        let bets = [(Spot::Field, 18), (Spot::AnySeven, 6), (Spot::Place(Point::ALL[2]), 6)];
        let mut stats = CasinoStats::default();
        for dice in Dice::all() {
            let table = TableState::new(House::basic(500)).after("2 2".parse().unwrap());
            stats.add_bets(&bets.into_iter().collect(), table, dice);
        }
        let seen: Vec<_> =
            stats.bets.iter().map(|of| (of.kind, of.won, of.lost, of.staked, of.chips)).collect();
        assert_eq!(
            seen,
            [("place", 5, 6, 66, -1), ("field", 16, 20, 648, -36), ("one-roll", 6, 30, 216, -36)]
        );
        assert!(stats.bets.iter().all(|of| (of.expected - of.chips as f64).abs() < 1e-9));
    }

    #[test]
    fn each_kind_of_bet_under_house_rules_has_a_row_that_fits_a_narrow_screen() {
        let mut stats = CasinoStats { matches: 1, ..CasinoStats::default() };
        let table = TableState::new(House::basic(500)).after("2 2".parse().unwrap());
        let bets = Spot::every().filter(|spot| !spot.is_basic()).map(|spot| (spot, 120));
        stats.add_bets(&bets.collect(), table, "3 4".parse().unwrap());
        let seen: Vec<_> = stats.bets.iter().map(|of| (of.kind, of.chips)).collect();
        let wanted = [("buy", -720), ("lay", 456), ("hop", 15 * 120 - 16 * 120)];
        assert_eq!(seen[..3], wanted);
        assert_eq!(seen[3..], ["small", "tall", "all", "fire"].map(|kind| (kind, -120)));
        assert!(stats.lines(true).iter().all(|line| line.len() <= 38));
    }
}
