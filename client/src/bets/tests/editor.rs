//! The calls that keys make, and what undo keeps.

use craps_protocol::casino::Spot;

use super::Table;
use crate::bets::Call;

/// The amounts that `call` leaves on `spot`, until it is refused or changes nothing.
pub(super) fn repeated(table: &mut Table, call: Call, spot: Spot) -> Vec<u64> {
    let again = || {
        let made = table.editor.make(std::slice::from_ref(&call), &table.betting).ok()?;
        made.changed.then(|| table.editor.bets().on(spot))
    };
    std::iter::from_fn(again).collect()
}

#[test]
fn steps_stop_at_amounts_that_are_paid_in_full() {
    let (mut table, six) = (Table::new().after("place 6 31"), "place-6".parse().unwrap());
    assert_eq!(repeated(&mut table, Call::StepUp(six), six), [36, 42, 48]);
    table = table.after("place 6 13");
    assert_eq!(repeated(&mut table, Call::StepDown(six), six), [12, 6, 0]);
}

#[test]
fn odds_come_off_before_their_bet() {
    let mut table = Table::on_six().after("dont come 5").rolls("1 3").after("all odds max");
    let (bet, odds) = ("dont-come-4".parse().unwrap(), "dont-come-odds-4".parse().unwrap());
    assert_eq!(repeated(&mut table, Call::TakeDown(odds), bet), [5, 0]);
}

#[test]
fn a_call_that_changes_nothing_says_why() {
    let mut table = Table::on_six().after("all odds max").after("clear");
    for (line, why) in [("same", "last roll"), ("clear", "taken down"), ("on", "no bet off")] {
        let made = table.call(line).unwrap();
        assert!(!made.changed && made.note.unwrap().contains(why), "{line}");
    }
}

#[test]
fn undo_among_other_calls_takes_back_those_before_it() {
    let table = Table::new().after("pass 10").after("field 5");
    table.makes(&["yo 1, undo"], "");
    table.makes(&["undo, undo"], "pass=0 field=0");
    table.refuses("undo, yo 11", "limit");
    assert_eq!(table.after("undo, yo 1").after("undo").bets(), "pass=10");
}

#[test]
fn undo_keeps_a_bounded_number_of_steps_and_still_reaches_the_start() {
    let mut table = (0..400).fold(Table::new(), |table, _| table.after("yo 1").after("yo 2"));
    let steps = repeated(&mut table, Call::Undo, Spot::Eleven);
    assert_eq!((steps.len(), steps.last()), (500, Some(&0)));
}
