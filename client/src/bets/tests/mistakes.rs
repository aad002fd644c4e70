//! Lines that are refused, and lines that are no calls.

use super::Table;
use crate::bets::{parse, parse_layout};

#[test]
fn no_slip_is_read_as_another_bet() {
    for (line, reason) in [
        ("pass 1.5", "whole"),
        ("pass 1 0", "not a spot"),
        ("place 1 0 5", "not a spot"),
        ("place 7 10", "not a spot"),
        ("pass 10 field 5", "not a spot"),
        ("pass tne", "not a number"),
        ("feild 5", "not a spot"),
        ("pass10", "not a spot"),
        ("place 6", "as in place 6 12"),
        ("odds", "odds max"),
        ("all odds", "all odds max"),
        ("lay odds", "lay odds max"),
        ("press 6 12", "press 6 to 12 or press 6 by 12"),
        ("12", "which bet"),
        ("5 12", "12 on place 5 or 5 on twelve"),
        ("1 2", "1 on two"),
    ] {
        Table::new().refuses(line, reason);
    }
}

#[test]
fn a_whole_layout_is_refused_in_our_own_words() {
    for (object, reason) in [
        ("", "what follows bets is not one JSON object"),
        ("{pass:10}", "what follows bets is not one JSON object"),
        (r#"{"pass":10} x"#, "what follows bets is not one JSON object"),
        (r#"{"pass":0,"PASS":2}"#, "pass is there twice"),
        (r#"{"pass":1.5}"#, "pass cannot hold 1.5"),
        (r#"{"horn":4}"#, "there is no spot \"horn\""),
    ] {
        let advice = r#"Give spots and whole numbers of chips, as in bets {"pass":10}."#;
        let why = parse_layout(object).unwrap_err().to_string();
        assert_eq!(why, format!("No bet: {reason}. {advice}"));
    }
}

#[test]
fn every_call_that_a_refusal_offers_is_made_and_paid_in_full() {
    let lines = [
        "place 6",
        "place 6 and 8",
        "place 5 6 and 8",
        "the nine",
        "yo",
        "hardways",
        "horn",
        "horn 99",
        "fire",
        "12",
        "c&e 3",
        "horn high yo 4",
        "across",
        "31 across",
        "900 inside",
        "outside max",
        "place 8 51",
        "yo 11",
        "press 6",
        "come 10",
        "odds 21x",
        "buy 4 20",
        "big 6",
        "hop 5 4",
        "iron cross",
        "buffalo",
        "all tall small",
        "two way yo",
        "place 7 10",
        "field -5",
        "buy",
        "buy 4",
        "lay 40",
        "lay the 5",
        "hop",
        "hopping sevens",
        "hopping sevens 4",
        "small tall all",
        "fire 11",
    ];
    let point_on = Table::with_all_bets().after("pass 10").rolls("4 2");
    let tables = [Table::with_all_bets(), point_on];
    for (start, line) in tables.iter().flat_map(|t| lines.map(|l| (t, l))) {
        let Err(why) = start.clone().call(line) else { continue };
        let why = why.to_string();
        let (_, offered) = why.split_once("Try ").or(why.split_once("as in ")).expect(&why);
        for call in offered.split('.').next().unwrap().split(" or ") {
            // The grammar does not know that it is too late for a bonus bet.
            let is_bonus = call.contains("fire") || call.contains("tall");
            let start = if is_bonus { &tables[0] } else { start };
            let made = start.clone().call(call).unwrap_or_else(|not| panic!("{why} But: {not}"));
            assert!(made.changed && made.note.is_none(), "{line}: {why}");
        }
    }
}

#[test]
fn chat_is_no_call() {
    for line in [
        "",
        "good luck",
        "that was close",
        "come on seven!",
        "come on, dice",
        "any luck?",
        "yo whats up",
        "nice one",
        "two more",
        "brb 5 min",
        "I need a 6",
        "you're on fire",
        "what are the odds",
        "this is hard work",
        "I'm off, see you",
        "same here",
        "take it easy",
        "ok, one more match",
        "roll",
        "fire away",
        "all right",
        "all in",
        "take it all",
        "all 3 of us",
        "tall order",
        "small talk",
        "no way",
        "no more",
        "no six today",
        "I'll buy you a drink",
        "hop in",
    ] {
        assert_eq!(parse(line), None, "{line}");
    }
}
