//! A roll in a few words, which fit one row of the smallest page whatever the names and bets.

use craps_protocol::{Dice, Fact, Moment, Name, Outcome, Point};
use unicode_width::UnicodeWidthStr;

use crate::screen::{canvas::fit, felt::casino::signed};

/// A name that is cut to fewer columns than these tells nobody apart.
const SHORTEST_NAME: u16 = 4;

pub(super) struct Brief {
    dice: Dice,
    meaning: Option<&'static str>,
    /// What the roll did for each player, as in `+35`.
    results: Vec<(Name, String)>,
}

impl Brief {
    /// None unless the event is a roll.
    pub(super) fn of(Moment { event, before, after, .. }: &Moment) -> Option<Self> {
        let name = |seat| after.name(seat).clone();
        let (dice, meaning, results) = match &event.fact {
            Fact::Opened(roll) => (roll.dice, None, vec![(name(roll.first), "starts".to_owned())]),
            Fact::Rolled(roll) => {
                let hand = before.hand(roll.seat);
                let stake = i128::from(hand.stake.unwrap_or(0));
                let result = match roll.outcome {
                    Outcome::Win => signed(stake),
                    Outcome::Lose => signed(-stake),
                    _ => format!("needs {}", hand.point.map_or(roll.dice.total(), Point::total)),
                };
                (roll.dice, meaning(hand.point, roll.dice), vec![(name(roll.seat), result)])
            }
            Fact::Thrown(thrown) => {
                let results = after.seats().map(|seat| {
                    let net = i128::from(after.worth(seat)) - i128::from(before.worth(seat));
                    (name(seat), if net == 0 { "even".to_owned() } else { signed(net) })
                });
                (thrown.dice, meaning(before.point(), thrown.dice), results.collect())
            }
            _ => return None,
        };
        Some(Self { dice, meaning, results })
    }

    /// As much as fits. The faces go first, then the ends of the names, and then the meaning.
    pub(super) fn within(&self, width: u16, rows: usize) -> String {
        let total = self.dice.total().to_string();
        let meant = self.meaning.map_or(total.clone(), |meaning| format!("{total}, {meaning}"));
        let whole = self.sentence(&format!("{} = {meant}", self.dice), u16::MAX);
        if textwrap::wrap(&whole, usize::from(width.max(1))).len() <= rows {
            return whole;
        }
        let cut = |start: &str| {
            (SHORTEST_NAME..width)
                .rev()
                .map(|columns| self.sentence(start, columns))
                .find(|sentence| sentence.width() <= width.into())
        };
        cut(&meant).or_else(|| cut(&total)).unwrap_or(whole)
    }

    fn sentence(&self, start: &str, name_width: u16) -> String {
        let results = self.results.iter();
        let results =
            results.map(|(name, result)| format!("{} {result}", fit(name.as_str(), name_width)));
        format!("{start}: {}.", results.collect::<Vec<_>>().join(", "))
    }
}

/// What `dice` mean when `point` was on before them.
fn meaning(point: Option<Point>, dice: Dice) -> Option<&'static str> {
    match (point, dice.total()) {
        (None, 7 | 11) => Some("a natural"),
        (None, 2 | 3 | 12) => Some("craps"),
        (None, _) => Some("point set"),
        (Some(_), 7) => Some("seven out"),
        (Some(point), total) => (point.total() == total).then_some("point made"),
    }
}
