//! What each roll does to a game.

use craps_protocol::{Dice, Outcome, Point, judge};

/// For the come-out and each point: Win, Lose, set the Point or nothing, by total.
#[rustfmt::skip]
const VERDICTS: [(Option<u8>, &str); 7] = [
    //          2 3 4 5 6 7 8 9 10 11 12
    (None,     "L L P P P W P P P  W  L"),
    (Some(4),  ". . W . . L . . .  .  ."),
    (Some(5),  ". . . W . L . . .  .  ."),
    (Some(6),  ". . . . W L . . .  .  ."),
    (Some(8),  ". . . . . L W . .  .  ."),
    (Some(9),  ". . . . . L . W .  .  ."),
    (Some(10), ". . . . . L . . W  .  ."),
];

#[test]
fn all_36_rolls_in_each_of_the_7_states() {
    for (point, row) in VERDICTS {
        let verdicts: Vec<_> = row.split_whitespace().collect();
        for (first, second) in (1..=6u8).flat_map(|first| (1..=6).map(move |die| (first, die))) {
            let total = first + second;
            let due = match verdicts[usize::from(total) - 2] {
                "W" => (Outcome::Win, None),
                "L" => (Outcome::Lose, None),
                "P" => (Outcome::Point, Some(total)),
                _ => (Outcome::None, point),
            };
            let dice = Dice(first.try_into().unwrap(), second.try_into().unwrap());
            let (outcome, after) = judge(point.map(|total| total.try_into().unwrap()), dice);
            assert_eq!((outcome, after.map(Point::total)), due, "{dice} on {point:?}");
        }
    }
}

#[test]
fn the_game_tree_has_the_known_counts() {
    assert_eq!(won_lost_open(None, 1), [8, 4, 24]);
    assert_eq!(won_lost_open(None, 2), [388, 288, 620]);
    assert_eq!(won_lost_open(None, 3), [16_536, 14_088, 16_032]);
    assert_eq!(won_lost_open(None, 4), [661_300, 603_360, 414_956]);
}

/// How the game stands after each sequence of this many rolls.
fn won_lost_open(point: Option<Point>, rolls: u32) -> [u32; 3] {
    let Some(later) = rolls.checked_sub(1) else { return [0, 0, 1] };
    Dice::all()
        .map(|dice| match judge(point, dice) {
            (Outcome::Win, _) => [36u32.pow(later), 0, 0],
            (Outcome::Lose, _) => [0, 36u32.pow(later), 0],
            (_, point) => won_lost_open(point, later),
        })
        .fold([0; 3], |sum, counts| [0, 1, 2].map(|i| sum[i] + counts[i]))
}
