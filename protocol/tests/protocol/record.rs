//! A whole fair match, as a second implementation recorded it.

use craps_protocol::{
    EndReason, Moment, Seat,
    record::{self, Reader},
};

const RECORD: &str = include_str!("../cases/record.jsonl");

fn moments() -> Vec<Moment> {
    Reader::new(RECORD.as_bytes()).collect::<Result<_, _>>().unwrap()
}

#[test]
fn it_verifies_to_its_result() {
    let end = moments().pop().unwrap().after;
    let result = end.result().unwrap();
    assert_eq!((result.winner, result.reason), (Some(Seat::ZERO), EndReason::Wins));
    let hands = Seat::BOTH.map(|seat| end.hand(seat));
    assert_eq!(hands.map(|hand| (hand.wins, hand.losses, hand.chips)), [(3, 10, 30), (2, 7, 75)]);
}

#[test]
fn it_is_written_back_line_for_line() {
    let written: Vec<_> = moments().iter().map(|moment| record::to_line(&moment.event)).collect();
    assert_eq!(written, RECORD.lines().collect::<Vec<_>>());
}
