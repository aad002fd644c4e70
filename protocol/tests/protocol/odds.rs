//! The game's exact figures, solved from the rule code itself.

use craps_protocol::{Dice, Outcome, Point, judge};

#[test]
fn a_game_is_won_244_times_in_495() {
    assert_eq!(mean_sum(None, |outcome| (outcome == Outcome::Win).into()), Fraction(244, 495));
}

#[test]
fn a_game_lasts_557_rolls_in_165() {
    assert_eq!(mean_sum(None, |_| 1), Fraction(557, 165));
}

/// The mean of `worth`, summed over the rolls that are left in a game.
///
/// The rolls that lead back here make it `x = (sum + repeats * x) / 36`, which is solved for `x`.
fn mean_sum(point: Option<Point>, worth: fn(Outcome) -> u64) -> Fraction {
    let (mut sum, mut repeats) = (Fraction(0, 1), 0);
    for (outcome, after) in Dice::all().map(|dice| judge(point, dice)) {
        sum = sum.plus(Fraction(worth(outcome), 1));
        match outcome {
            Outcome::Win | Outcome::Lose => {}
            _ if after == point => repeats += 1,
            _ => sum = sum.plus(mean_sum(after, worth)),
        }
    }
    Fraction::reduced(sum.0, sum.1 * (36 - repeats))
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Fraction(u64, u64);

impl Fraction {
    fn reduced(above: u64, below: u64) -> Self {
        let (mut divisor, mut rest) = (above, below);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self(above / divisor, below / divisor)
    }

    fn plus(self, other: Self) -> Self {
        Self::reduced(self.0 * other.1 + other.0 * self.1, self.1 * other.1)
    }
}
