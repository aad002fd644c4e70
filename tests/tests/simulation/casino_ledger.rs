//! The chips of a casino match, followed by the names of its spots and without the product's rules.

use std::collections::BTreeSet;

use craps_protocol::{EndReason, Event, Fact, Seat, casino::Layout};

#[derive(Default)]
pub struct CasinoLedger {
    /// In hand and on the table.
    chips: [i64; 2],
    /// What each seat would forfeit.
    fixed: [i64; 2],
    point: Option<u8>,
    /// The totals since the last 7, and the points that the shooter has made.
    totals: BTreeSet<u8>,
    points: BTreeSet<u8>,
    triple_12: bool,
    working: bool,
    /// The kinds of bet that have won, and what a chip on them won in whole chips.
    pub wins: BTreeSet<(String, i64)>,
}

impl CasinoLedger {
    pub fn audit(record: &[Event]) -> Self {
        let mut ledger = Self::default();
        record.iter().for_each(|event| ledger.enter(&event.fact));
        ledger
    }

    fn enter(&mut self, fact: &Fact) {
        match fact {
            Fact::MatchStarted(start) => {
                self.chips = [start.rules.chips as i64; 2];
                if let Some(house) = start.rules.game.house() {
                    (self.triple_12, self.working) = (house.field_12 == 3, house.working);
                }
            }
            Fact::Thrown(roll) => {
                let (total, pips) = (roll.dice.total(), [roll.dice.0.pips(), roll.dice.1.pips()]);
                self.totals.insert(total);
                self.points.extend(self.point.filter(|&point| point == total));
                for seat in 0..2 {
                    for (kind, number, amount) in bets(&roll.bets[seat]) {
                        let (paid, staked) = self.gain(&kind, number, pips);
                        let gross = amount * paid / staked;
                        let less_commission =
                            |on| (gross - (on as f64 / 20.0).round().max(1.0) as i64).max(0);
                        self.chips[seat] += match kind.as_str() {
                            "buy" if paid > 0 => less_commission(amount),
                            "lay" if paid > 0 => less_commission(gross),
                            _ => gross,
                        };
                        self.wins.extend((paid > 0).then_some((kind, paid / staked)));
                    }
                    let said = roll.chips[seat] + roll.standing[seat].total();
                    assert_eq!(said as i64, self.chips[seat], "the chips do not add up: {roll:?}");
                    let fixed = bets(&roll.standing[seat]).filter(|(kind, ..)| {
                        ["pass", "come", "small", "tall", "all", "fire"].contains(&kind.as_str())
                    });
                    self.fixed[seat] = fixed.map(|(.., amount)| amount).sum();
                }
                if total == 7 {
                    self.totals.clear();
                    self.points.retain(|_| self.point.is_none());
                }
                self.point = match self.point {
                    None => matches!(total, 4..=6 | 8..=10).then_some(total),
                    Some(point) => (total != 7 && total != point).then_some(point),
                };
            }
            Fact::MatchEnded(end) => {
                if matches!(end.reason, EndReason::Resigned | EndReason::Timeout) {
                    let loser = end.winner.map(Seat::other).unwrap().index();
                    self.chips[loser] -= self.fixed[loser];
                }
                assert_eq!(end.chips[..], self.chips.map(|chips| chips as u64), "{end:?}");
            }
            _ => {}
        }
    }

    /// What each chip on a spot gains from a roll, as a fraction.
    fn gain(&self, kind: &str, number: Option<u8>, [a, b]: [u8; 2]) -> (i64, i64) {
        let (total, double) = (a + b, a == b);
        let (loses, nothing) = ((-1, 1), (0, 1));
        let once = |totals: &[u8], pays| if totals.contains(&total) { (pays, 1) } else { loses };
        let seen = |totals| self.totals.range(totals).count() == 5;
        let (small, tall) = (seen(2..=6), seen(8..=12));
        let number = if kind.contains("pass") { self.point } else { number };
        let Some(number) = number else {
            return match (kind, total) {
                ("pass" | "come" | "dont-pass" | "dont-come", 4..=6 | 8..=10) => nothing,
                ("pass" | "come", _) => once(&[7, 11], 1),
                ("dont-pass" | "dont-come", 12) => nothing,
                ("dont-pass" | "dont-come", _) => once(&[2, 3], 1),
                ("small" | "tall" | "all", 7) => loses,
                ("small", _) if small => (30, 1),
                ("tall", _) if tall => (30, 1),
                ("all", _) if small && tall => (150, 1),
                ("fire", _) if self.points.len() == 6 => (999, 1),
                ("fire", 7) if self.point.is_some() => {
                    ([-1, -1, -1, -1, 24, 249][self.points.len()], 1)
                }
                ("small" | "tall" | "all" | "fire", _) => nothing,
                ("field", 12) if self.triple_12 => (3, 1),
                ("field", 2 | 12) => (2, 1),
                ("field", _) => once(&[3, 4, 9, 10, 11], 1),
                ("any-seven", _) => once(&[7], 4),
                ("any-craps", _) => once(&[2, 3, 12], 7),
                ("two", _) => once(&[2], 30),
                ("three", _) => once(&[3], 15),
                ("eleven", _) => once(&[11], 15),
                ("twelve", _) => once(&[12], 30),
                _ => panic!("a bet on {kind} without a number"),
            };
        };
        if kind.starts_with("hop") {
            let hit = format!("{kind}-{number}") == format!("hop-{}-{}", a.min(b), a.max(b));
            return if hit { (if double { 30 } else { 15 }, 1) } else { loses };
        }
        let ways = 6 - i64::from(number.abs_diff(7));
        let (on_number, on_seven) = match kind {
            "place" | "buy" | "come-odds" if self.point.is_none() && !self.working => {
                (nothing, nothing)
            }
            "pass" | "come" => ((1, 1), loses),
            "dont-pass" | "dont-come" => (loses, (1, 1)),
            "pass-odds" | "come-odds" | "buy" => ((6, ways), loses),
            "dont-pass-odds" | "dont-come-odds" | "lay" => (loses, (ways, 6)),
            "place" => ([(9, 5), (7, 5), (7, 6)][ways as usize - 3], loses),
            "hard" => (if double { (ways + 4, 1) } else { loses }, loses),
            _ => panic!("there is no {kind}"),
        };
        match total {
            7 => on_seven,
            _ if total == number => on_number,
            _ => nothing,
        }
    }
}

/// Each bet's name without its number, the number, and the amount.
fn bets(layout: &Layout) -> impl Iterator<Item = (String, Option<u8>, i64)> {
    layout.bets().map(|(spot, amount)| {
        let name = spot.to_string();
        let kind = name.trim_end_matches(|c: char| c.is_ascii_digit());
        (kind.trim_end_matches('-').to_owned(), name[kind.len()..].parse().ok(), amount as i64)
    })
}
