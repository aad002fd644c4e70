//! What may be bet under house rules, and the reason given for all else.

use craps_protocol::{
    Game, Rules,
    casino::{BetError::*, Bets, Betting, House, Odds, Spot},
    limits,
};

use super::{
    bets::{past, spot},
    table::{ALL_BETS, after, layout},
};

fn betting(house: House, dice: &str, standing: &str) -> Betting {
    Betting::new(after(house, dice), layout(standing), 1_000_000)
}

fn new_spots() -> impl Iterator<Item = Spot> {
    Spot::every().filter(|spot| !spot.is_basic())
}

#[test]
fn only_a_table_with_all_bets_has_the_33_other_spots() {
    let basic = betting(House { bets: Bets::Basic, min: 2, ..ALL_BETS }, "", "");
    assert_eq!((basic.house.spots().count(), ALL_BETS.spots().count()), (47, 80));
    for spot in new_spots() {
        assert_eq!(past(&basic, &spot.to_string(), 0), NotOffered(spot));
    }
    for name in ["hop-1-1", "hop-1-2", "hop-5-6", "hop-6-6", "hop-5-4", "buy-7", "lay-2"] {
        assert!(name.parse::<Spot>().is_err(), "{name}");
    }
}

#[test]
fn buy_takes_the_limit_lay_twice_that_and_the_long_shots_a_fifth() {
    for (max, lay, small) in [(1, 2, 1), (9, 18, 1), (10, 20, 2), (2000, 4000, 400)] {
        let betting = betting(House { max, ..ALL_BETS }, "", "");
        for spot in new_spots().chain([Spot::Pass, Spot::Hard4]) {
            let limit = match spot {
                Spot::Pass | Spot::Buy(_) => max,
                Spot::Lay(_) => lay,
                _ => small,
            };
            assert_eq!(past(&betting, &spot.to_string(), limit), OverLimit(spot, limit));
        }
    }
}

#[test]
fn the_minimum_binds_line_come_place_buy_lay_and_field_bets_and_no_others() {
    let house = House { min: 10, ..ALL_BETS };
    for (dice, standing, names) in [
        ("", "", "pass dont-pass place-6 buy-4 lay-10 field"),
        ("2 2", "", "come dont-come"),
        ("2 2", "dont-pass=20,dont-come-5=20,place-6=12", "dont-pass dont-come-5 place-6"),
    ] {
        let betting = betting(house, dice, standing);
        for spot in names.split(' ').map(spot) {
            let refusals = [0, 1, 9, 10].map(|to| betting.with(&betting.standing, spot, to).err());
            let under = Some(UnderMinimum(spot, 10));
            assert_eq!(refusals, [None, under, under, None]);
        }
    }
    let long_shots = layout("hard-4=1,any-seven=1,hop-2-5=1,small=1,tall=1,all=1,fire=1");
    assert_eq!(betting(house, "", "").check(&long_shots), Ok(()));
    assert_eq!(betting(house, "2 2", "pass=10").check(&layout("pass=10,pass-odds=1")), Ok(()));
}

#[test]
fn a_repeated_bet_is_raised_to_the_minimum_or_skipped() {
    let table = after(House { min: 10, ..ALL_BETS }, "");
    for (chips, again) in [(9, ""), (19, "pass=10"), (20, "pass=10,field=10")] {
        let betting = Betting::new(table, layout(""), chips);
        assert_eq!(betting.repeating(&layout("pass=5,field=5")), layout(again));
    }
}

#[test]
fn odds_are_a_multiple_of_the_bet_and_laid_odds_as_much_as_wins_that() {
    for (times, taken, laid) in
        [(1, 7, [14, 10, 8]), (2, 14, [28, 21, 16]), (100, 700, [1400, 1050, 840])]
    {
        let house = House { odds: Odds::Times(times), ..ALL_BETS };
        for (n, laid) in
            [4, 5, 6].into_iter().zip(laid).flat_map(|(n, laid)| [(n, laid), (14 - n, laid)])
        {
            let line = betting(house, &format!("{} {}", n / 2, n - n / 2), "pass=7,dont-pass=7");
            let come = betting(house, "", &format!("come-{n}=7,dont-come-{n}=7"));
            for (betting, odds, most) in [
                (&line, "pass-odds".to_owned(), taken),
                (&line, "dont-pass-odds".to_owned(), laid),
                (&come, format!("come-odds-{n}"), taken),
                (&come, format!("dont-come-odds-{n}"), laid),
            ] {
                assert_eq!(past(betting, &odds, most), TooMuchOdds(spot(&odds), most));
            }
        }
    }
    let none = betting(House { odds: Odds::Times(0), ..ALL_BETS }, "2 2", "pass=7,dont-come-5=7");
    assert_eq!(["pass-odds", "dont-come-odds-5"].map(|odds| past(&none, odds, 0)), [NoOdds; 2]);
}

#[test]
fn small_tall_and_all_follow_any_seven_and_fire_only_a_seven_out() {
    for (dice, after_seven, new_shooter) in [
        ("", true, true),
        ("3 4", true, false),
        ("1 1", false, false),
        ("2 2, 2 2", false, false),
        ("2 2, 2 2, 3 4", true, false),
        ("2 2, 3 4", true, true),
    ] {
        let betting = betting(ALL_BETS, dice, "");
        let refusal = |spot| betting.with(&layout(""), spot, 1).err();
        for spot in [Spot::Small, Spot::Tall, Spot::All] {
            assert_eq!(refusal(spot), (!after_seven).then_some(NeedsSeven(spot)), "{dice}");
        }
        assert_eq!(refusal(Spot::Fire), (!new_shooter).then_some(NeedsNewShooter), "{dice}");
    }
}

#[test]
fn a_bonus_bet_is_fixed_once_the_dice_have_rolled() {
    let betting = betting(ALL_BETS, "1 1", "small=5,tall=5,all=5,fire=5");
    for (spot, _) in betting.standing.bets() {
        for amount in [0, 4, 6] {
            assert_eq!(betting.with(&betting.standing, spot, amount), Err(Fixed(spot, 5)));
        }
    }
}

#[test]
fn house_rules_past_a_limit_get_their_reason() {
    let check = |house| Rules::default().for_game(Game::House { rolls: None, house }).check();
    let most = limits::STAKE;
    assert_eq!(check(House { min: most, max: most, odds: Odds::Times(100), ..ALL_BETS }), Ok(()));
    for (house, why) in [
        (House { max: 0, ..ALL_BETS }, "maximum must be"),
        (House { max: most + 1, ..ALL_BETS }, "maximum must be"),
        (House { min: 0, ..ALL_BETS }, "minimum must be"),
        (House { min: 51, ..ALL_BETS }, "its maximum of 50, not 51"),
        (House { odds: Odds::Times(101), ..ALL_BETS }, "from 0 to 100"),
        (House { field_12: 1, ..ALL_BETS }, "2 or 3"),
        (House { field_12: 4, ..ALL_BETS }, "2 or 3"),
        (House::basic(500), "must differ"),
    ] {
        assert!(check(house).unwrap_err().to_string().contains(why), "{house:?}");
    }
}

#[test]
fn rules_that_repeat_the_defaults_are_the_basic_table() {
    let format = |chips| Game::casino(None, House::basic(500), chips).record_format();
    assert_eq!([499, 500, 509, 510].map(format), [3, 2, 2, 3]);
}

#[test]
fn odds_are_read_as_a_sign_has_them() {
    let read = ["345", " 3-4-5X", "0", "10 x", "101", "-1", ""].map(|text| text.parse().ok());
    let (usual, times) = (Some(Odds::ThreeFourFive), |n| Some(Odds::Times(n)));
    assert_eq!(read, [usual, usual, times(0), times(10), None, None, None]);
}
