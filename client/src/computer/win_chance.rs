//! How likely each seat is to win from here, worked out exactly but for busts.
//!
//! The two players' games do not touch each other, so a match is a race: whoever needs fewer
//! turns to collect their remaining wins takes it, and a tie goes to the one who has the dice.

use craps_protocol::{Alternate, Dice, Match, Outcome, Phase, Point, Rules, Seat, judge};

/// The states of a player's game: the come-out, and each point.
const STATES: usize = 7;
/// A chance too small to change a double's sum.
const NEGLIGIBLE: f64 = 1e-16;

/// What one turn does from a state: wins a game, or else leads to these states.
#[derive(Clone, Copy, Default)]
struct Transition {
    wins: f64,
    leads_to: [f64; STATES],
}

#[derive(Clone)]
pub(crate) struct WinChance {
    /// `[turns][wins needed][state]`: the chance of still being short after that many turns.
    short: Vec<Vec<[f64; STATES]>>,
}

impl WinChance {
    pub(crate) fn new(rules: &Rules) -> Self {
        let turns = if rules.alternate == Alternate::Roll { rolls() } else { games() };
        let most = rules.to as usize;
        let mut last = vec![[1.0; STATES]; most + 1];
        last[0] = [0.0; STATES];
        let mut short = Vec::new();
        while last[most].iter().any(|&chance| chance > NEGLIGIBLE) {
            let mut next = last.clone();
            for needed in 1..=most {
                next[needed] = turns
                    .map(|turn| turn.wins * last[needed - 1][0] + dot(turn.leads_to, last[needed]));
            }
            short.push(std::mem::replace(&mut last, next));
        }
        Self { short }
    }

    /// The chance that seat 0 takes the match. Nothing if nobody can.
    pub(crate) fn of(&self, state: &Match) -> Option<f64> {
        let for_seat_0 = |seat, chance| if seat == Seat::ZERO { chance } else { 1.0 - chance };
        match state.phase() {
            _ if state.is_solo() => None,
            Phase::Opening => Some(0.5),
            Phase::Wager(shooter) | Phase::Roll(shooter) => {
                let [first, second] = [shooter, shooter.other()].map(|seat| {
                    let hand = state.hand(seat);
                    (state.rules().to as usize - hand.wins as usize, state_of(hand.point))
                });
                Some(for_seat_0(shooter, self.race(first, second)))
            }
            Phase::Decided | Phase::Over => {
                let result = state.result().cloned().or_else(|| state.result_by_dice())?;
                Some(for_seat_0(result.winner?, 1.0))
            }
        }
    }

    /// The chance that `first`, who moves first, gets there first. Each is (wins needed, state).
    fn race(&self, first: (usize, usize), second: (usize, usize)) -> f64 {
        let turns = self.short.iter().zip(&self.short[1..]);
        let arrives_in_time = turns.map(|(before, after)| {
            (before[first.0][first.1] - after[first.0][first.1]) * before[second.0][second.1]
        });
        arrives_in_time.sum()
    }
}

fn state_of(point: Option<Point>) -> usize {
    Point::ALL.iter().position(|&each| Some(each) == point).map_or(0, |place| place + 1)
}

fn dot(chances: [f64; STATES], values: [f64; STATES]) -> f64 {
    chances.iter().zip(values).map(|(chance, value)| chance * value).sum()
}

/// Turns of one roll.
fn rolls() -> [Transition; STATES] {
    let mut turns = [Transition::default(); STATES];
    for point in [None].into_iter().chain(Point::ALL.map(Some)) {
        let turn = &mut turns[state_of(point)];
        for dice in Dice::all() {
            match judge(point, dice) {
                (Outcome::Win, _) => turn.wins += 1.0 / 36.0,
                (_, next) => turn.leads_to[state_of(next)] += 1.0 / 36.0,
            }
        }
    }
    turns
}

/// Turns of a whole game.
fn games() -> [Transition; STATES] {
    let rolls = rolls();
    let mut won = [0.0; STATES];
    for point in 1..STATES {
        won[point] = rolls[point].wins / (1.0 - rolls[point].leads_to[point]);
    }
    won[0] = rolls[0].wins + dot(rolls[0].leads_to, won);
    won.map(|wins| Transition {
        wins,
        leads_to: std::array::from_fn(|next| if next == 0 { 1.0 - wins } else { 0.0 }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn win_chance(to: u32, alternate: Alternate) -> WinChance {
        let mut rules = Rules::default();
        (rules.to, rules.alternate) = (to, alternate);
        WinChance::new(&rules)
    }

    #[test]
    fn the_starter_has_the_known_edge() {
        for (alternate, edge, rolls_a_turn, mean_rolls) in [
            (Alternate::Roll, 0.513744, 1.0, 27.6215),
            (Alternate::Game, 0.566403, 557.0 / 165.0, 30.1478),
        ] {
            let win_chance = win_chance(3, alternate);
            assert!((win_chance.race((3, 0), (3, 0)) - edge).abs() < 5e-7, "{alternate:?}");
            // A turn is taken if nobody has arrived before it.
            let pairs = win_chance.short.iter().zip(&win_chance.short[1..]);
            let turns: f64 = pairs.map(|(now, next)| now[3][0] * (now[3][0] + next[3][0])).sum();
            assert!((turns * rolls_a_turn - mean_rolls).abs() < 5e-5, "{alternate:?}");
        }
    }

    #[test]
    fn a_match_to_one_by_games_has_a_closed_form() {
        let game = 244.0 / 495.0;
        assert!((games()[0].wins - game).abs() < 1e-15);
        assert!(
            (win_chance(1, Alternate::Game).race((1, 0), (1, 0)) - 1.0 / (2.0 - game)).abs()
                < 1e-12
        );
    }

    #[test]
    fn a_long_match_is_nearly_even_and_a_lead_counts() {
        let win_chance = win_chance(99, Alternate::Roll);
        assert!((0.5..0.505).contains(&win_chance.race((99, 0), (99, 0))));
        assert!(win_chance.race((1, 0), (99, 0)) > 0.999_999);
    }
}
