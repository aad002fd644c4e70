//! A table with all the bets, and the small print of house rules.

use craps_protocol::{
    DiceKind, Game, Rules,
    casino::{Bets, House, Odds},
};
use insta::assert_snapshot;
use ratatui::style::Modifier;

use super::{layout, rules};
use crate::screen::{
    canvas::{LEAST, theme::Theme},
    tests::{
        FULL, USUAL, draw, rows,
        scene::{NAMES, Scene, usual_invite},
        shown,
        sizes::draws_at_any_size,
        text,
    },
};

const ALL: House = House { bets: Bets::All, ..House::basic(500) };
const STRICT: House = House { min: 10, odds: Odds::Times(10), field_12: 3, working: true, ..ALL };

fn house_rules(house: House, dice: &str) -> Rules {
    let mut rules = rules(30);
    rules.game = Game::casino(Some(30), house, rules.chips);
    rules.dice = DiceKind::List(dice.parse().unwrap());
    rules
}

fn begun(house: House, dice: &str) -> Scene {
    Scene::hosting(NAMES, house_rules(house, dice), usual_invite()).begin()
}

/// Both have bets of every kind, and a 4 has just been rolled. A 2 and a 3 come next.
fn crowded() -> Scene {
    begun(ALL, "4 2, 5 4, 3 2, 3 1, 1 1, 1 2")
        .throws(["pass=10 small=5 tall=5 all=10 fire=2", "dont-pass=20 small=10 all=1 fire=5"])
        .throws(["pass-odds=50 come=10 place-8=12 buy-4=25", "dont-come=15 hard-6=2 lay-10=40"])
        .throws(["come-odds-9=40 buy-10=20 hard-6=5", "place-5=25 dont-pass-odds=60 buy-4=50"])
        .throws([
            "field=5 lay-4=30 hop-1-3=2 hop-1-6=1 hop-2-5=1 hop-3-4=1",
            "field=10 lay-4=40 hop-1-3=10 hop-4-5=5",
        ])
}

fn small_won() -> Scene {
    crowded().throws(["", ""]).throws(["", ""])
}

#[test]
fn looks() {
    let plain = Theme { colour: false, unicode: false, ..FULL };
    let table = crowded().table;
    assert_snapshot!("crowded", shown(&table));
    assert_snapshot!("large", text(&draw(&table, (120, 40), FULL)));
    let ascii = [USUAL, (50, 24), LEAST].map(|size| text(&draw(&table, size, plain)));
    assert_snapshot!("ascii", ascii.join("\n\n"));
    assert_snapshot!("small_won", shown(&small_won().table));
    let solo = || Scene::solo("Ana", house_rules(STRICT, "4 2"));
    assert_snapshot!(
        "house_rules",
        [solo(), solo().typed("?")].map(|s| shown(&s.table)).join("\n\n")
    );
}

#[test]
fn it_draws_at_any_size() {
    for scene in [crowded(), small_won()] {
        draws_at_any_size(&scene.table);
    }
}

#[test]
fn a_replay_has_the_same_felt() {
    let mut replay = small_won().replay();
    replay.press(crossterm::event::KeyCode::End);
    let page = shown(&replay);
    assert!(page.contains("Ana wins 150 on SMALL! Bo wins 300 on SMALL!"), "{page}");
    assert!(page.contains("FIRE 4 5 6 8 9 10") && page.contains("▐25▌"), "{page}");
}

#[test]
fn the_numbers_that_have_come_are_lit_without_colour_too() {
    let lit = |scene: Scene| {
        let page = draw(&scene.table, USUAL, Theme { colour: false, ..FULL });
        let y = rows(&page).iter().position(|row| row.contains("TALL 8")).unwrap() as u16;
        let cells = (0..USUAL.0).map(|x| &page[(x, y)]);
        let lit =
            cells.map(|c| if c.modifier.contains(Modifier::REVERSED) { c.symbol() } else { " " });
        lit.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(lit(crowded()), "4 5 6 4/10 9");
    let four_points = "2 2, 2 2, 3 2, 3 2, 4 2, 4 2, 5 5, 5 5, 4 4, 6 1";
    let fire =
        (0..9).fold(begun(ALL, four_points).throws(["fire=2", ""]), |s, _| s.throws(["", ""]));
    assert_eq!(lit(fire.shows("Ana wins 48 on FIRE!")), "FIRE 4 5 6 10");
}

#[test]
fn keys_make_the_new_bets() {
    let cases = [
        ("↓\n→\n→\n→\n ", "small=1 all=1 tall=1 fire=1"),
        ("↑↑↑20\n↑↑↑40\n ", "buy-4=20 lay-4=40"),
        ("↓↓\n→→3\n ", "hop-1-3=1 hop-1-4=3"),
        ("↓↓←↓m↑\n ", "hop-1-3=10 small=1"),
    ];
    for (keys, expected) in cases {
        assert_eq!(begun(ALL, "4 2").seals(keys), layout(expected), "{keys:?}");
    }
    let called = begun(ALL, "4 2").typed("hopping sevens 3\n").shows("1-6 ▐1▌").seals("⌦ ");
    assert_eq!(called.total(), 2, "{called}");
    assert_eq!(begun(STRICT, "4 2").seals("pf "), layout("pass=10 field=10"));
}

#[test]
fn hops_take_room_only_while_they_are_made_or_chosen() {
    let has_row = |scene: &Scene| shown(&scene.table).contains("HOPS");
    assert!(!has_row(&begun(ALL, "4 2")));
    let chosen = begun(ALL, "4 2").typed("↓↓").shows("House edge 11.11%");
    assert!(has_row(&chosen));
    assert!(!has_row(&chosen.throws(["", ""])));
}

#[test]
fn among_more_hops_than_fit_the_winner_is_shown() {
    let hops = craps_protocol::casino::Hop::all().map(|hop| format!("hop-{hop}=10 "));
    let hops: String = hops.collect();
    let scene = begun(ALL, "5 5").throws([&hops, &hops]).chat("wow");
    scene.shows("5-5 +300 +300").shows(" more").shows("Bo: wow");
}

#[test]
fn the_strip_tells_the_ways_of_a_total_apart() {
    let strip = |keys, size| {
        let page = rows(&draw(&begun(ALL, "4 2").typed(keys).table, size, FULL));
        let strip = page.iter().find_map(|row| row.strip_prefix("  your chips")).unwrap();
        strip.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    // Two of the three ways to roll 4 win hop 1-3, and two of the five to roll 6 win hop 1-5.
    assert_eq!(strip("↓↓2\n", USUAL), "-2 -2 -2/+30 -2 -2 -2 -2 -2 -2 -2 -2");
    assert_eq!(strip("↓↓m\n-", USUAL), "-9 -9 +135† -9 -9 -9 -9 -9 -9 -9 -9");
    assert_eq!(strip("↓↓→→→→9\n", USUAL), "-9 -9 -9 -9 -9† -9 -9 -9 -9 -9 -9");
    assert_eq!(strip("↓↓→→→→9\n", (120, 24)), "-9 -9 -9 -9 -9/+135 -9 -9 -9 -9 -9 -9");
}

#[test]
fn the_advice_follows_the_house_rules() {
    begun(ALL, "4 2").typed("↑↑↑20\n").shows("Your 20 would win 39.");
    crowded().typed("↓").shows("Your 5 needs 2, 3 to win 150.");
    begun(STRICT, "4 2").shows("put 10 on the pass line").shows("or type 10 to 50.");
    begun(STRICT, "4 2").typed("↑↑\n").shows("your bets are working");
    let no_odds = begun(House { odds: Odds::Times(0), ..House::basic(500) }, "4 2");
    let page = shown(&no_odds.throws(["pass=10", ""]).shows("no odds").table);
    assert!(page.contains("spot  s same") && !page.contains("Press o"), "{page}");
}
