//! Each kind of call.

use craps_protocol::casino::Spot;

use super::Table;
use crate::{
    bets::{Call, parse, parse_layout},
    text::{casino::spots::label, typed::Amount},
};

#[test]
fn every_spot_is_read_as_a_record_and_as_a_sentence_name_it() {
    for spot in Spot::every() {
        let label = label(spot);
        for line in [format!("{spot} 4"), format!("{label} 4"), format!("4 on {label}")] {
            assert_eq!(parse(&line), Some(Ok(vec![Call::Set(spot, Amount::Chips(4))])), "{line}");
        }
    }
}

#[test]
fn case_width_and_punctuation_do_not_matter() {
    let table = Table::new();
    table.makes(&["DON’T  Pass\t10", "do not pass 10 chips", "dontpass 10"], "dont-pass=10");
    table.makes(&["ｐａｓｓ　１０", "pass=10", "\u{feff} Pass 10.\r", "pass 10,"], "pass=10");
    table.makes(&["hard8 5", "hard-eight: 5"], "hard-8=5");
    let layout = parse_layout(r#" { "Don't pass": 10, "yo": 1, "field": 0 }"#).unwrap();
    assert_eq!(layout.to_string(), "dont-pass=10,eleven=1");
}

#[test]
fn the_amount_comes_first_or_last() {
    let table = Table::new();
    table.makes(&["pass $10", "10 pass", "ten on the pass line", "bet 10 on the line"], "pass=10");
    table.makes(&["place 10 on 5", "10 place 5", "10 on the five", "place 5 10"], "place-5=10");
    table.makes(&["10 hard 4"], "hard-4=10");
}

#[test]
fn a_spot_and_then_digits_are_read_in_that_order() {
    let table = Table::new();
    table.makes(&["place 6 8", "6 place 8 chips"], "place-6=8");
    table.makes(&["6 place 12", "place 6 on 12", "place six 12"], "place-6=12");
    table.makes(&["10 on 2", "2 10"], "two=10");
    table.makes(&["twelve on the 6"], "twelve=6");
    table.makes(&["pass all"], "pass=50");
    table
        .after("dont pass 10")
        .rolls("1 3")
        .makes(&["lay odds 20", "lay 20 odds"], "dont-pass-odds=20");
}

#[test]
fn several_numbers_get_the_amount_each() {
    Table::new().makes(&["place 6 8 12", "$12 six and eight"], "place-6=12 place-8=12");
    Table::new().refuses("place 6 and 8", "say how many chips, as in place 6 and 8 for 12");
}

#[test]
fn a_sign_raises_or_lowers() {
    let table = Table::new().after("place 6 12, field 15");
    table.makes(&["place 6 +6", "+6 on the six"], "place-6=18");
    table.makes(&["field -5", "field −5"], "field=10");
    table.refuses("field -16", "only 15 on field. Try field off.");
    table.refuses("pass -5", "no bet on pass");
}

#[test]
fn press_doubles_a_bet_up_to_its_limit() {
    let table = Table::on_six().after("place 8 12, place 9 30");
    table.makes(&["press 8"], "place-8=24");
    table.makes(&["press 9"], "place-9=50");
    table.refuses("press 5", "no bet on place 5. Try place 5 5.");
    table.refuses("press", "No bet has just won");
    let made = table.after("press 9").call("press 9").unwrap();
    assert_eq!(
        (made.changed, made.note.unwrap()),
        (false, "Place 9 can go no higher than 50.".into())
    );
}

#[test]
fn press_alone_takes_the_bet_that_has_just_won() {
    let table = Table::on_six().after("place 8 12, place 9 10, field 5, yo 1");
    table.clone().rolls("5 3").makes(&["press", "press it"], "place-8=24");
    table.clone().rolls("5 4").makes(&["press"], "place-9=20");
    table.clone().rolls("2 1").makes(&["press", "press the field"], "field=10");
    table.rolls("5 6").refuses("press", "field or eleven");
}

#[test]
fn a_total_is_spread_over_the_numbers() {
    let table = Table::on_six();
    let outside = "place-4=5 place-5=5 place-9=5 place-10=5";
    table.makes(&["32 across", "across 32"], &format!("{outside} place-6=6 place-8=6"));
    table.makes(&["26 across"], &format!("{outside} place-8=6"));
    table.makes(&["20 outside"], outside);
    table.makes(&["44 inside"], "place-5=10 place-6=12 place-8=12 place-9=10");
    table.makes(&["16 inside"], "place-5=5 place-8=6 place-9=5");
    table.refuses("30 across", "Try 26 across or 32 across.");
    table.refuses("320 across", "is 50. Try 224 across or 256 across.");
    Table::new().refuses("26 across", "Try 32 across or 64 across.");
}

#[test]
fn hardways_get_the_amount_each() {
    Table::new().makes(&["hardways 2"], "hard-4=2 hard-6=2 hard-8=2 hard-10=2");
}

#[test]
fn a_total_is_divided_among_one_roll_bets() {
    let table = Table::new();
    table.makes(&["horn 4", "horn 1 each"], "two=1 three=1 eleven=1 twelve=1");
    table.makes(&["horn high yo 5"], "two=1 three=1 eleven=2 twelve=1");
    table.makes(&["world 5"], "two=1 three=1 eleven=1 twelve=1 any-seven=1");
    table.makes(&["c&e 2"], "any-craps=1 eleven=1");
    table.refuses("horn 5", "a multiple of 4, as in horn 4.");
}

#[test]
fn odds_are_a_multiple_of_their_bet() {
    let table = Table::on_six().after("come 5").rolls("5 4").after("dont come 5").rolls("1 3");
    table.makes(&["odds 2x", "odds 20"], "pass-odds=20");
    table.makes(&["max odds", "Odds MAX"], "pass-odds=50");
    table.makes(&["all odds max"], "pass-odds=50 come-odds-9=20 dont-come-odds-4=30");
    table.makes(&["all odds 2x"], "pass-odds=20 come-odds-9=10 dont-come-odds-4=10");
    table.makes(&["come odds max", "come 9 odds 20"], "come-odds-9=20");
    table.refuses("odds 6x", "Try pass odds 50.");
    table.refuses("field 2x", "a multiple is for odds");
}

#[test]
fn bets_that_are_off_come_back_after_any_number_of_rolls() {
    let table = Table::on_six().after("place 8 12, hard 4 2, field 5");
    table.makes(&["off", "bets off"], "place-8=0 hard-4=0");
    let later = table.after("off").rolls("3 4").after("place 5 10, off").rolls("2 2");
    later.makes(&["on", "bets on"], "place-8=12 hard-4=2 place-5=10");
    later.clone().after("place 8 6").makes(&["on"], "hard-4=2 place-5=10");
    later.after("on, clear").makes(&["on"], "");
}

#[test]
fn undo_goes_back_as_far_as_the_last_roll() {
    let mut table = Table::on_six().after("field 5").after("field 5").after("22 inside, yo 1");
    for bets in ["field=5,pass=10", "pass=10"] {
        assert!(table.call("undo").unwrap().changed);
        assert_eq!(table.bets(), bets);
    }
    assert!(!table.call("undo").unwrap().changed);
}

#[test]
fn calls_with_commas_are_all_made_or_none() {
    let table = Table::new();
    table.makes(&["pass 10, field 5", "pass 10,field 5"], "pass=10 field=5");
    table.refuses("pass 10, field 51", "The limit on field is 50.");
    table.refuses("pass 10, good luck", "\"good luck\" is not");
    table.refuses("pass 1,000", "whole");
    table.refuses("pass 10,5 field", "not a spot");
}

#[test]
fn a_bet_that_is_paid_short_is_made_with_a_note() {
    let mut table = Table::new();
    let mut note = |line| table.call(line).unwrap().note;
    assert_eq!(note("place 6 5").unwrap(), "5 on place 6 is paid short; 6 pays in full.");
    assert_eq!(note("place 8 max").unwrap(), "50 on place 8 is paid short; 48 pays in full.");
    assert_eq!(note("place 5 10"), None);
    assert_eq!(table.bets(), "place-5=10,place-6=5,place-8=50");
}
