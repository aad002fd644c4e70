//! Calls under house rules.

use craps_protocol::casino::{House, Odds, Spot};

use super::{Table, editor::repeated};
use crate::bets::{Call, parse_layout};

fn minimum(min: u64, chips: u64) -> Table {
    Table::under(House { min, ..House::basic(500) }, chips)
}

#[test]
fn numbers_are_bought_and_laid() {
    let table = Table::with_all_bets();
    table.makes(
        &["buy the 4 for 25", "buy 4 25", "25 buy 4", "buy a quarter on the four"],
        "buy-4=25",
    );
    table.makes(&["10 buy 4", "buy 10 on 4", "buy 4 10"], "buy-4=10");
    table.makes(
        &["lay 4 40", "lay the 4 for 40", "no 4 40", "$40 no four", "lay 40 against the 4"],
        "lay-4=40",
    );
    table.makes(&["lay the 4 and 10 for 40", "no 4 10 40"], "lay-4=40 lay-10=40");
    table.refuses("lay 10 101", "The limit on lay 10 is 100.");
    table.refuses("buy 7 20", "as in buy 4 20");
    let note = table.clone().call("lay 4 10").unwrap().note.unwrap();
    assert_eq!(note, "Commission is at least 1, which is over 5% below 40 on lay 4.");
}

#[test]
fn dice_are_hopped_in_either_order() {
    let table = Table::with_all_bets();
    let calls =
        ["hop 5-4 2", "hop 4 5 2", "hop 54 2", "hop 5/4 for 2", "2 hop 5-4", "hop 2 on 5-4"];
    table.makes(&calls, "hop-4-5=2");
    table.makes(&["five-four hopping for $2", "5-4 on the hop 2", "$2 on hop-4-5"], "hop-4-5=2");
    table.makes(
        &["hopping sevens 3", "hop the 7s for 3", "hop 7 1 each"],
        "hop-1-6=1 hop-2-5=1 hop-3-4=1",
    );
    table.makes(&["hop hard eight 1"], "hop-4-4=1");
    table.makes(&["hop the easy sixes for 2"], "hop-1-5=1 hop-2-4=1");
    table.refuses("hop 5-4", "say how many chips, as in hop 4-5 1");
    table.refuses("hopping sevens 4", "a multiple of 3");
    for line in ["hop 5-7 1", "hop 11 1", "hop 0-4 1", "hop 2 5-4"] {
        table.refuses(line, "the dice and the chips");
    }
    let four = "hop 1-1 1, hop 2-1 2, hop 6-5 3, hop 6-6 4";
    Table::new().makes(&[four], "two=1 three=2 eleven=3 twelve=4");
    let layout = parse_layout(r#"{"hop-5-4":1,"buy-4":20,"all":2}"#).unwrap();
    assert_eq!(layout.to_string(), "all=2,buy-4=20,hop-4-5=1");
}

#[test]
fn bonus_bets_are_made_only_in_time() {
    let table = Table::with_all_bets();
    let calls = ["all tall small 1", "ats 1", "small tall and all for a dollar each"];
    table.makes(&calls, "small=1 tall=1 all=1");
    table.makes(&["all 1", "1 all", "make 'em all 1", "a dollar on the all"], "all=1");
    table.makes(&["small 1", "all small 1"], "small=1");
    table.makes(&["fire 1", "$1 fire bet"], "fire=1");
    for line in ["small, tall", "small tall all", "all tall small"] {
        table.refuses(line, "say how many chips");
    }
    let later = table.rolls("1 2");
    later.refuses("tall 1", "just after a 7. Try field 5.");
    later.clone().rolls("3 4").makes(&["tall 1"], "tall=1");
    later.rolls("3 4").refuses("fire 1", "before a shooter's first roll. Try field 5.");
}

#[test]
fn all_and_lay_keep_their_other_meanings() {
    let table =
        Table::with_all_bets().after("all 1, dont pass 10").rolls("2 2").after("place 6 12");
    table.makes(&["all off", "all bet off", "all bets off"], "place-6=0");
    table.makes(&["all down", "take down all"], "place-6=0 dont-pass=0");
    table.makes(&["5 all", "all on 5", "place 5 all"], "place-5=50");
    table.makes(&["lay odds 10", "lay 10 odds"], "dont-pass-odds=10");
    table.makes(&["all odds max"], "dont-pass-odds=60");
}

#[test]
fn press_and_off_cover_buy_and_lay() {
    let table = Table::with_all_bets().rolls("3 3").after("buy 4 20, lay 9 30, lay 10 40");
    table.clone().rolls("2 2").makes(&["press", "press the 4", "press buy 4 one unit"], "buy-4=40");
    table.clone().rolls("3 4").refuses("press", "lay 9 or lay 10");
    table.after("off").makes(&["on"], "buy-4=20 lay-9=30 lay-10=40");
}

#[test]
fn a_table_says_what_it_lacks_and_what_comes_nearest() {
    let table = Table::new();
    table.refuses("buy 4 20", "no buy bets; one with --bets all has them. Try place 4 5.");
    table.refuses("no 4 40", "no lay bets; one with --bets all has them. Try don't pass 5.");
    table.refuses("press buy 4", "no buy bets");
    let table = Table::under(House { odds: Odds::Times(0), ..House::basic(500) }, 500);
    let table = table.after("pass 10").rolls("3 3");
    for line in ["odds 10", "all odds max", "odds max"] {
        table.refuses(line, "This table takes no odds. Try come 5.");
    }
}

#[test]
fn steps_start_and_end_at_the_minimum() {
    let (mut table, six) = (minimum(32, 500), "place-6".parse().unwrap());
    assert_eq!(repeated(&mut table, Call::StepUp(Spot::Field), Spot::Field), [32, 35, 40, 45, 50]);
    assert_eq!(repeated(&mut table, Call::StepDown(Spot::Field), Spot::Field), [45, 40, 35, 32, 0]);
    assert_eq!(repeated(&mut table, Call::StepUp(six), six), [36, 42, 48]);
    assert_eq!(repeated(&mut table, Call::StepDown(six), six), [42, 36, 0]);
    assert_eq!(repeated(&mut minimum(50, 500), Call::StepUp(six), six), [50]);
    assert_eq!(repeated(&mut minimum(10, 9), Call::StepUp(six), six), [0_u64; 0]);
}

#[test]
fn a_typed_amount_must_meet_the_minimum() {
    let table = minimum(10, 500);
    table.refuses("place 6 6", "The minimum on place 6 is 10. Try place 6 12.");
    table.clone().after("field 10").refuses("field -1", "Try field off.");
    table.makes(&["yo 1"], "eleven=1");
    for line in ["pass 5", "pass 10", "pass max", "22 inside"] {
        minimum(10, 7).refuses(line, "is 10. You have only 7 for it. Try any seven 1.");
    }
}

#[test]
fn a_spread_and_the_same_bets_meet_the_minimum_as_far_as_the_chips_go() {
    let mut table = minimum(10, 40);
    assert!(table.call("22 inside").unwrap().note.unwrap().contains("minimum of 10"));
    assert_eq!(table.bets(), "place-5=10,place-6=12,place-8=12");
    minimum(10, 500).refuses("23 inside", "Try 44 inside or 66 inside.");
    minimum(10, 25).after("field 15").rolls("4 4").makes(&["same"], "field=10");
    minimum(10, 24).after("field 15").rolls("4 4").makes(&["same"], "");
}
