//! The language of strategy files, on rolls that are worked by hand.

use std::sync::Arc;

use craps_protocol::casino::{Bets, Betting, House, Layout, Odds, TableState};

use super::{BUILT_IN, Strategy, StrategyPlayer};
use crate::{failure::Kind, fuzzing};

const HOUSE: House = House::basic(500);
const GOLDEN: &str = include_str!("../../../tests/fixtures/golden/v3/strategy.txt");

fn parse(text: &str) -> Strategy {
    Strategy::parse("mine", text).unwrap_or_else(|why| panic!("{text}: {why}"))
}

/// Each of `rolls` is the bets that are expected, and then the dice that are thrown on them.
#[track_caller]
fn plays_with(text: &str, house: House, chips: u64, rolls: &[(&str, [u8; 2])]) {
    let mut player = StrategyPlayer::new(Arc::new(parse(text)), chips);
    let mut betting = Betting::new(TableState::new(house), Layout::default(), chips);
    for (roll, (expected, dice)) in rolls.iter().enumerate() {
        let expected = expected.split_whitespace().map(|bet| bet.split_once('=').unwrap());
        let expected: Layout =
            expected.map(|(spot, n)| (spot.parse().unwrap(), n.parse().unwrap())).collect();
        let bets = player.bets(&betting).clone();
        assert_eq!(bets.to_string(), expected.to_string(), "before roll {roll}");
        betting.check(&bets).unwrap();
        let dice = serde_json::from_value(serde_json::json!(dice)).unwrap();
        let next = fuzzing::after(&betting, &bets, dice);
        player.rolled(&bets, betting.table(), dice, &next);
        betting = next;
    }
}

#[track_caller]
fn plays(text: &str, rolls: &[(&str, [u8; 2])]) {
    plays_with(text, HOUSE, 500, rolls);
}

#[test]
fn always_come_out_and_point_go_by_the_point() {
    plays(
        "always: field 1 # point: field 9\n\ncome-out: yo 2\npoint: aces 3",
        &[("field=1 eleven=2", [2, 2]), ("field=1 two=3", [2, 2]), ("field=1 eleven=2", [2, 2])],
    );
}

#[test]
fn a_shooter_is_new_only_at_the_start_and_after_a_seven_out() {
    // A natural and a point that is made keep the shooter.
    let rolls = [("field=5", [4, 3]), ("", [2, 2]), ("", [2, 2]), ("", [3, 3]), ("", [4, 3])];
    plays("shooter: field 5", &[&rolls[..], &[("field=5", [1, 1]), ("", [1, 1])]].concat());
}

#[test]
fn a_hit_is_a_win_of_a_place_or_buy_bet() {
    plays_with(
        "point: place 6 6, buy 10 20, hard 8 1\nhit: yo 1",
        House { bets: Bets::All, ..HOUSE },
        500,
        &[
            ("", [2, 2]),
            ("place-6=6 buy-10=20 hard-8=1", [4, 4]),
            ("place-6=6 buy-10=20 hard-8=1", [4, 2]),
            ("place-6=6 buy-10=20 hard-8=1 eleven=1", [6, 4]),
            ("place-6=6 buy-10=20 hard-8=1 eleven=1", [2, 2]),
            // They rest on a come-out, so this 6 is no hit.
            ("place-6=6 buy-10=20 hard-8=1", [4, 2]),
            ("place-6=6 buy-10=20 hard-8=1", [1, 1]),
        ],
    );
}

#[test]
fn hits_are_counted_for_each_shooter_and_a_plain_amount_undoes_no_press() {
    let six = [4, 2];
    let hand = [
        ("", [2, 2]),
        ("place-6=6", six),
        ("place-6=6", six),
        ("place-6=12", six),
        ("place-6=12", [4, 3]),
    ];
    plays("point: place 6 6\nhit 2: press", &[hand, hand].concat());
}

#[test]
fn a_bare_press_takes_each_bet_that_has_just_won() {
    plays_with(
        "point: place 4 10, buy 4 20, place 6 6, field 5\nhit: press",
        House { bets: Bets::All, ..HOUSE },
        500,
        &[
            ("", [3, 3]),
            ("place-4=10 buy-4=20 place-6=6 field=5", [3, 1]),
            ("place-4=20 buy-4=40 place-6=6 field=5", [1, 1]),
        ],
    );
}

#[test]
fn a_stop_counts_the_chips_on_the_table_and_is_for_good() {
    // The 6 wins 14. The pass bet cannot come down, and its loss does not start the betting again.
    let (line, both) = ("pass=10", "pass=10 place-6=12");
    let text = "come-out: pass 10\npoint: place 6 12\nstop: +14, -20";
    plays(text, &[(line, [2, 2]), (both, [4, 2]), (line, [4, 3]), ("", [4, 3])]);
    plays(text, &[(line, [1, 1]), (line, [1, 1]), ("", [4, 3]), ("", [4, 3])]);
    // Having 22 on the table is not being 22 behind.
    plays(text, &[(line, [2, 2]), (both, [1, 1]), (both, [1, 1])]);
}

#[test]
fn lines_run_from_top_to_bottom() {
    plays("always: field 5\nalways: field 7\nalways: field +1", &[("field=6", [1, 1])]);
    plays("always: field +1\nalways: field 5", &[("field=1", [1, 1])]);
}

#[test]
fn a_call_is_skipped_if_it_is_not_allowed_now_and_cut_if_it_is_too_large() {
    plays(
        "always: come 5, odds 100x, pass 900, buy 4 20",
        &[("pass=50", [2, 2]), ("pass=50 pass-odds=150 come=5", [1, 1])],
    );
    plays_with("always: pass 20, field 20, yo 1", HOUSE, 30, &[("pass=20 field=10", [1, 1])]);
    plays_with("always: pass 5", House { min: 15, ..HOUSE }, 500, &[("pass=15", [1, 1])]);
}

#[test]
fn except_point_skips_the_number_of_the_point() {
    plays("point: place 6 8 12 except point", &[("", [4, 2]), ("place-8=12", [1, 1])]);
    plays(
        "point: 22 inside except the point",
        &[("", [4, 1]), ("place-6=6 place-8=6 place-9=5", [1, 1])],
    );
}

#[test]
fn up_to_counts_the_come_bets_that_have_a_number() {
    plays(
        "point: come 10 up to 2",
        &[
            ("", [2, 2]),
            ("come=10", [4, 1]),
            ("come=10 come-5=10", [4, 2]),
            ("come-5=10 come-6=10", [4, 1]),
            ("come=10 come-6=10", [1, 1]),
        ],
    );
    plays(
        "point: don't come 5 up to 1, come 5 up to 2",
        &[("", [2, 2]), ("come=5 dont-come=5", [4, 1]), ("come=5 come-5=5 dont-come-5=5", [1, 1])],
    );
}

#[test]
fn each_built_in_strategy_makes_its_bets() {
    let expected = [
        ("pass=10", "pass=10"),
        ("dont-pass=10", "dont-pass=10"),
        ("pass=10", "pass=10 pass-odds=30"),
        ("pass=10", "pass=10 pass-odds=30 come=10"),
        ("dont-pass=10", "dont-pass=10 dont-pass-odds=60 dont-come=10"),
        ("", "place-6=12 place-8=12"),
        ("", "place-5=10 place-6=12 place-8=12 field=10"),
        ("", "place-4=10 place-5=10 place-6=12 place-8=12 place-9=10 place-10=10"),
    ];
    for ((name, text), (come_out, on_four)) in BUILT_IN.into_iter().zip(expected) {
        plays(text, &[(come_out, [2, 2]), (on_four, [1, 1])]);
        assert_eq!(Strategy::load(&name.to_uppercase()).unwrap().name, name);
    }
}

#[test]
fn the_golden_file_bets_as_it_did() {
    let point = "pass=10 pass-odds=20 place-5=10";
    plays(
        GOLDEN,
        &[
            ("pass=10 hard-8=1 field=1", [4, 2]),
            (&format!("{point} place-8=12 come=5 field=1 hard-8=1"), [5, 3]),
            (&format!("{point} place-8=24 come-8=5 field=1 eleven=1"), [4, 1]),
            (&format!("{point} place-8=24 come-8=5 field=1 eleven=1"), [4, 3]),
            // The 8 won 14 and the 5 won 14, but 75 are lost: that is past the stop.
            ("", [1, 1]),
        ],
    );
}

#[test]
fn a_mistake_is_refused_with_its_line_and_a_suggestion() {
    let mistakes = [
        ("pass 10", "as in come-out: pass 10"),
        ("point:", "as in come-out: pass 10"),
        ("comeuot: pass 10", "Did you mean come-out?"),
        ("later: pass 10", "The moments are always, come-out"),
        ("hit 0: press", "as in hit 1: press"),
        ("hit 1 2: press", "as in hit 1: press"),
        ("hit -1: press", "as in hit 1: press"),
        ("point: hello", "as in place 6 12"),
        ("point: plase 6 12", "as in place 6 12"),
        ("point: field", "as in field 10"),
        ("point: 33 across", "Try 32 across or 64 across"),
        ("come-out: 26 across", "Try 32 across"),
        ("point: undo", "say clear"),
        ("point: field 2x", "as in odds 2x"),
        ("point: pass 10", "after come-out:"),
        ("point: small 1", "after come-out:"),
        ("come-out: come 10", "after point:"),
        ("shooter: odds max", "after point:"),
        ("point: 10 on come 6", "Only the dice move a bet there"),
        ("point: field 10 except point", "Only a bet on a number"),
        ("point: off except point", "Only a bet on a number"),
        ("point: place 6 12, except point", "is not a call"),
        ("point: field 10 up to 2", "Only a come or don't come bet"),
        ("point: come 10 up to 0", "1 to 6"),
        ("stop: 200", "as in stop: +200, -300"),
        ("stop: +1,000", "as in stop: +200, -300"),
        ("stop: +2 00", "as in stop: +200, -300"),
        ("stop: +200, +300", "Keep one of each sign"),
        ("point: don\u{fffd}t come 5", "in UTF-8"),
    ];
    for (line, advice) in mistakes {
        let Err(why) = Strategy::parse("mine", &format!("# Mine\r\nalways: yo 1\r{line}")) else {
            panic!("{line} is taken");
        };
        let text = why.to_string();
        assert!(text.starts_with("mine, line 3: ") && text.contains(advice), "{line}: {text}");
        assert!(why.kind == Kind::Usage && !text.contains("help"), "{line}: {text}");
    }
}

#[test]
fn what_is_no_strategy_is_refused_with_the_reason() {
    let refusal = |bytes: &[u8]| Strategy::decode("mine", bytes).unwrap_err().to_string();
    assert!(refusal(b"# Soon\nstop: +5").contains("makes no bet"));
    for document in [&b"{\\rtf1\\ansi always: yo 1}"[..], b"PK\x03\x04\x14\0\x06\0"] {
        assert!(refusal(document).contains("Save the file as plain text"));
    }
    assert!(refusal(&[b'#'; 64 * 1024 + 1]).contains("64 KiB"));
    assert!(Strategy::load("moly").unwrap_err().to_string().contains("Did you mean molly?"));
}

#[test]
fn a_bet_that_the_table_lacks_gets_a_warning() {
    let strategy = parse("point: buy 4 20, field 5, odds max\nhit: buy 4 +20");
    let warning = strategy.warning(House { odds: Odds::Times(0), ..HOUSE }).unwrap();
    assert!(warning.contains("lacks: buy 4, odds. A table with --bets all"), "{warning}");
    assert_eq!(strategy.warning(House { bets: Bets::All, ..HOUSE }), None);
}

#[test]
fn a_bet_that_the_table_cuts_gets_a_warning() {
    for (text, cut) in [
        ("come-out: pass 100", "pass to 50"),
        ("always: yo 11, field 50\nhit: place 6 +60", "place 6 to 50, eleven to 10"),
        ("point: 220 inside", "place 6 to 50, place 8 to 50"),
        ("come-out: pass 10\npoint: odds 4x", "pass odds to the most allowed"),
        ("come-out: pass 10\npoint: odds 31", "pass odds to the most allowed"),
    ] {
        let warning = parse(text).warning(HOUSE).unwrap();
        assert!(warning.contains(&format!("cuts: {cut}. --max")), "{warning}");
        assert_eq!(parse(text).warning(House { max: 100, odds: Odds::Times(5), ..HOUSE }), None);
    }
    let within = "come-out: pass 50\npoint: odds 3x, odds max, field max\nhit: press";
    assert_eq!(parse(within).warning(HOUSE), None);
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean = "# Mine\ncome-out: don't pass 10\npoint: don't come 5 up to 2, place 6 12 except point\n\
                 hit 2: place 6 -6\nstop: +200, -300\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\u{2028}"),
        ("\n", ".\n"),
        ("'", "’"),
        ("-", "–"),
        ("-", "—"),
        ("-", "\u{2011}"),
        (" ", "\u{a0}"),
        (" ", "\t"),
        (":", "\u{202f}:"),
        ("#", "\u{feff}#"),
    ];
    let mut files = changes.map(|(from, to)| clean.replace(from, to).into_bytes()).to_vec();
    files.extend([clean.to_uppercase().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
    let as_word_does = |byte| match byte {
        b'\'' => 0x92,
        b'-' => 0x96,
        _ => byte,
    };
    files.push(clean.bytes().map(as_word_does).collect());
    // A comment may be in any encoding.
    files.push([b"# Zo\xeb\n", clean.as_bytes()].concat());
    for file in files {
        let read = Strategy::decode("mine", &file).map_err(|why| why.to_string());
        assert_eq!(read, Ok(parse(clean)), "{}", file.escape_ascii());
    }
}

#[test]
fn the_seeds_of_the_fuzzers_make_bets_that_are_allowed() {
    let file = include_bytes!("../../../fuzz/seeds/strategy/every_moment");
    let calls = include_str!("../../../fuzz/seeds/calls/spoken");
    for rolls in [fuzzing::play_strategy_file(file), fuzzing::make_calls(calls)] {
        assert!(rolls.iter().any(|(_, bets)| !bets.is_empty()));
        rolls.iter().for_each(|(betting, bets)| betting.check(bets).unwrap());
    }
}
