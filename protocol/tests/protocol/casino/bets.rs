//! What may be bet before a roll, and the reason given for all else.

use craps_protocol::{
    Point,
    casino::{BetError, Betting, Spot},
};

use super::table::{basic, layout};

fn betting(point: Option<u8>, standing: &str) -> Betting {
    Betting::new(
        basic(500, point.map(|total| Point::try_from(total).unwrap())),
        layout(standing),
        5000,
    )
}

pub fn spot(name: &str) -> Spot {
    name.parse().unwrap()
}

/// Requires that `spot` takes `most` beside the standing bets, and returns why it takes no more.
#[track_caller]
pub fn past(betting: &Betting, name: &str, most: u64) -> BetError {
    assert_eq!(betting.with(&betting.standing, spot(name), most).err(), None, "{name}");
    betting.with(&betting.standing, spot(name), most + 1).expect_err(name)
}

#[test]
fn the_limits_are_a_tenth_and_a_fiftieth_of_the_starting_chips_and_at_least_one() {
    let ordinary =
        "pass dont-pass come dont-come field place-4 place-5 place-6 place-8 place-9 place-10";
    let small = "hard-4 hard-6 hard-8 hard-10 any-seven any-craps two three eleven twelve";
    for (chips, limits) in [(500, [50, 10]), (149, [14, 2]), (49, [4, 1]), (1, [1, 1])] {
        for (names, limit) in [ordinary, small].into_iter().zip(limits) {
            for name in names.split(' ') {
                let point = Point::try_from(6).ok().filter(|_| name.ends_with("come"));
                let betting = Betting::new(basic(chips, point), layout(""), 5000);
                assert_eq!(past(&betting, name, limit), BetError::OverLimit(spot(name), limit));
            }
        }
    }
}

#[test]
fn odds_are_three_four_or_five_times_their_bet_and_laid_odds_six() {
    for (n, taken) in [(4, 21), (5, 28), (6, 35), (8, 35), (9, 28), (10, 21)] {
        let line = betting(Some(n), "pass=7,dont-pass=7");
        let come = betting(None, &format!("come-{n}=7,dont-come-{n}=7"));
        for (betting, odds, most) in [
            (&line, "pass-odds".to_owned(), taken),
            (&line, "dont-pass-odds".to_owned(), 42),
            (&come, format!("come-odds-{n}"), taken),
            (&come, format!("dont-come-odds-{n}"), 42),
        ] {
            assert_eq!(past(betting, &odds, most), BetError::TooMuchOdds(spot(&odds), most));
        }
    }
}

#[test]
fn a_layout_that_is_not_allowed_gets_its_reason() {
    use BetError::*;
    use Spot::*;
    for (point, standing, bets, why) in [
        (Some(6), "", "pass=1", NeedsComeOut(Pass)),
        (Some(6), "", "dont-pass=1", NeedsComeOut(DontPass)),
        (None, "", "come=1", NeedsPoint(Come)),
        (None, "", "dont-come=1", NeedsPoint(DontCome)),
        (None, "", "pass=5,pass-odds=5", NeedsPoint(PassOdds)),
        (Some(6), "", "come-9=1", OnlyByMoving(spot("come-9"))),
        (Some(6), "", "dont-come-9=1", OnlyByMoving(spot("dont-come-9"))),
        (Some(6), "", "pass-odds=1", NeedsBet(PassOdds, Pass)),
        (Some(6), "dont-pass=5", "dont-pass-odds=1", NeedsBet(DontPassOdds, DontPass)),
        (Some(6), "dont-pass=5", "dont-pass=1,dont-pass-odds=7", TooMuchOdds(DontPassOdds, 6)),
        (Some(6), "pass=5", "", Fixed(Pass, 5)),
        (Some(6), "pass=5", "pass=6", Fixed(Pass, 5)),
        (None, "come-4=5", "come-4=4", Fixed(spot("come-4"), 5)),
        (Some(6), "dont-pass=5", "dont-pass=6", OnlyLowered(DontPass, 5)),
        (None, "dont-come-4=5", "dont-come-4=6", OnlyLowered(spot("dont-come-4"), 5)),
        (None, "", "field=18446744073709551615,pass=1", OverLimit(Field, 50)),
    ] {
        assert_eq!(betting(point, standing).check(&layout(bets)), Err(why), "{bets}");
    }
}

#[test]
fn chips_on_the_table_can_be_moved_but_no_more_can_be_bet_than_are_held() {
    let betting = Betting::new(basic(500, None), layout("place-6=12"), 3);
    assert_eq!(betting.check(&layout("field=15")), Ok(()));
    assert_eq!(betting.check(&layout("field=4,place-6=12")), Err(BetError::MoreThanHeld(15)));
}

#[test]
fn lowering_a_bet_lowers_its_odds_to_fit() {
    let betting = betting(Some(6), "dont-pass=10,dont-pass-odds=60");
    let lowered = |amount| betting.with(&betting.standing, Spot::DontPass, amount);
    assert_eq!(lowered(2), Ok(layout("dont-pass=2,dont-pass-odds=12")));
    assert_eq!(lowered(0), Ok(layout("")));
}
