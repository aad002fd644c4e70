//! Rolls and a whole match, as a second implementation worked them out.

use std::collections::BTreeSet;

use craps_protocol::{
    Dice, EndReason, Point, Seat,
    casino::{Layout, Spot, point_after},
    record::{self, Reader},
};
use serde::Deserialize;

const ROLLS: &str = include_str!("../../cases/casino-rolls.jsonl");
const RECORD: &str = include_str!("../../cases/casino-record.jsonl");

#[derive(Deserialize)]
struct Case {
    point: Option<Point>,
    bets: Layout,
    dice: Dice,
    point_after: Option<Point>,
    standing: Layout,
    to_hand: u64,
}

#[test]
fn every_spot_is_settled_as_the_cases_say() {
    let mut seen = BTreeSet::new();
    for line in ROLLS.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let after = super::table::basic(500, case.point).settle(&case.bets, case.dice);
        assert_eq!((after.standing, after.to_hand), (case.standing, case.to_hand), "{line}");
        assert_eq!(point_after(case.point, case.dice), case.point_after, "{line}");
        seen.extend(case.bets.bets().map(|(spot, _)| spot));
    }
    assert_eq!(seen.len(), 47);
    assert!(seen.into_iter().eq(Spot::all()));
}

#[test]
fn a_record_verifies_and_is_written_back_line_for_line() {
    let moments: Vec<_> = Reader::new(RECORD.as_bytes()).collect::<Result<_, _>>().unwrap();
    let written: Vec<_> = moments.iter().map(|moment| record::to_line(&moment.event)).collect();
    assert_eq!(written, RECORD.lines().collect::<Vec<_>>());
    let result = moments.last().unwrap().after.result().unwrap();
    assert_eq!((result.winner, result.reason), (Some(Seat::ZERO), EndReason::Rolls));
}
