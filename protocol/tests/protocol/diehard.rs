//! Marsaglia's Diehard craps test, on fair dice from fixed secrets.

use craps_protocol::{Dice, Outcome, judge};

use crate::table::secret;

const GAMES: u32 = 200_000;
/// Games of this many rolls or more are counted together.
const LONGEST: usize = 21;

#[test]
fn fair_dice_win_as_often_and_last_as_long_as_true_ones() {
    let (wins, lengths) = play();
    let games = f64::from(GAMES);

    // True dice would break each of the three bounds once in a thousand seeds.
    let p = 244.0 / 495.0;
    let z = (f64::from(wins) - games * p) / (games * p * (1.0 - p)).sqrt();
    assert!(z.abs() < 3.291, "{wins} wins are {z} standard deviations out");

    let chi_square: f64 = (1..=LONGEST)
        .map(|rolls| (f64::from(lengths[rolls - 1]), games * chance_of_length(rolls)))
        .map(|(seen, due)| (seen - due).powi(2) / due)
        .sum();
    // 20 degrees of freedom. Too good a fit is as suspect as too bad a one.
    assert!((5.921..45.315).contains(&chi_square), "chi-square {chi_square} for {lengths:?}");
}

/// The games won, and how many games lasted 1, 2, 3 … rolls.
fn play() -> (u32, [u32; LONGEST]) {
    let secrets = [0, 1, 2].map(|party| secret(1995, party));
    let mut rolls = (0..).map(|n| Dice::from_shares(n, &secrets.each_ref().map(|s| s.share(n))));
    let (mut wins, mut lengths) = (0, [0; LONGEST]);
    for _ in 0..GAMES {
        let (mut outcome, mut point, mut length) = (Outcome::None, None, 0);
        while !outcome.decides() {
            (outcome, point) = judge(point, rolls.next().unwrap());
            length += 1;
        }
        wins += u32::from(outcome == Outcome::Win);
        lengths[length.min(LONGEST) - 1] += 1;
    }
    (wins, lengths)
}

fn chance_of_length(rolls: usize) -> f64 {
    match rolls {
        1 => 1.0 / 3.0,
        LONGEST => 1.0 - (1..LONGEST).map(chance_of_length).sum::<f64>(),
        _ => {
            let stays = |chance: f64| chance.powi(rolls as i32 - 2);
            (27.0 * stays(0.75) + 40.0 * stays(13.0 / 18.0) + 55.0 * stays(25.0 / 36.0)) / 648.0
        }
    }
}
