//! A record of format 3 fails where an edit of its house rules first shows.

use craps_protocol::{
    casino::{House, Odds},
    record::{self, Reader},
};
use serde_json::{Value, json};

use super::table::{ALL_BETS, casino, layout, under};
use crate::{table::Table, tampering::first_misfit};

const HOUSE: House =
    House { max: 60, min: 5, odds: Odds::Times(10), field_12: 3, working: true, ..ALL_BETS };

fn lines(table: &Table) -> Vec<Value> {
    table.events.iter().map(|event| record::to_line(event).parse().unwrap()).collect()
}

/// Each roll leans on other house rules.
fn record() -> Vec<Value> {
    let mut table = Table::solo(under(HOUSE, "6 6, 2 2, 5 6, 2 2", 4));
    table.bet(["field=5"]).bet(["pass=5,place-4=5"]);
    table.bet(["pass=5,pass-odds=50,place-6=60"]).bet(["pass=5,hop-2-2=1"]);
    lines(&table)
}

#[test]
fn the_first_line_has_every_house_rule() {
    let (record, odds) = (record(), json!(ALL_BETS)["odds"].clone());
    let house =
        json!({"bets": "all", "max": 60, "min": 5, "odds": 10, "field_12": 3, "working": true});
    assert_eq!((&record[0]["format"], &record[0]["rules"]["house"]), (&json!(3), &house));
    assert_eq!((first_misfit(&record), odds), (None, json!("345")));
}

#[test]
fn a_changed_house_rule_fails_at_the_first_roll_that_it_bears_on() {
    for (rule, value, at) in [
        ("min", json!(61), 0),
        ("odds", json!(101), 0),
        ("field_12", json!(4), 0),
        ("min", json!(6), 2),
        ("field_12", json!(2), 2),
        ("working", json!(false), 4),
        ("odds", json!(9), 6),
        ("odds", json!("345"), 6),
        ("max", json!(59), 6),
        ("bets", json!("basic"), 8),
    ] {
        let mut events = record();
        events[0]["rules"]["house"][rule] = value;
        assert_eq!(first_misfit(&events), Some(at), "{rule}");
    }
}

#[test]
fn a_house_rule_that_is_missing_or_unknown_is_refused() {
    for rule in ["bets", "max", "min", "odds", "field_12", "working"] {
        let (mut missing, mut unknown) = (record().remove(0), record().remove(0));
        missing["rules"]["house"].as_object_mut().unwrap().remove(rule);
        unknown["rules"]["house"][rule] = json!("some");
        for line in [missing, unknown] {
            assert!(Reader::new(line.to_string().as_bytes()).next().unwrap().is_err(), "{line}");
        }
    }
}

#[test]
fn the_format_must_match_the_rules() {
    let basic = lines(&Table::solo(casino("1 1", 1))).remove(0);
    let classic = lines(&Table::solo(crate::table::listed("1 1"))).remove(0);
    for (first, format, house) in [
        (&basic, 1, json!(HOUSE)),
        (&basic, 2, json!(HOUSE)),
        (&basic, 3, Value::Null),
        (&basic, 3, json!(House::basic(500))),
        (&classic, 3, json!(HOUSE)),
    ] {
        let mut first = first.clone();
        (first["format"], first["rules"]["house"]) = (json!(format), house);
        assert_eq!(first_misfit(std::slice::from_ref(&first)), Some(0), "{first}");
    }
}

#[test]
fn an_honest_seal_does_not_excuse_a_bet_that_the_house_forbids() {
    for (rules, bets, why) in [
        (casino("1 1", 9), "buy-4=20", "only the basic bets"),
        (under(HOUSE, "1 1", 9), "field=4", "the minimum on field is 5"),
        (under(HOUSE, "1 1", 9), "lay-4=121", "the limit on lay-4 is 120"),
        (under(HOUSE, "1 1", 9), "hop-3-4=13", "the limit on hop-3-4 is 12"),
        (under(HOUSE, "1 1", 9), "tall=1", "just after a 7"),
        (under(HOUSE, "3 4", 9), "fire=1", "before a shooter's first roll"),
    ] {
        let mut table = Table::solo(rules);
        let all_salted = table.bet([""]).seal([layout(bets)]);
        let said = table.throw(all_salted).err().unwrap().to_string();
        assert!(said.contains(why), "{said}");
    }
}
