//! An edited record of a fair match fails at the first line that no longer fits.
//!
//! The dice decide every match here. That a match was stopped, and why, is the server's word.

use craps_protocol::{
    limits,
    record::{self, Reader, RecordError},
};
use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};

use crate::plans::{plans, seeded};

fn records() -> impl Strategy<Value = Vec<Value>> {
    plans().prop_map(|plan| {
        let lines = plan.play(usize::MAX).events.into_iter().map(|event| record::to_line(&event));
        lines.map(|line| line.parse().unwrap()).collect()
    })
}

/// The index of the event on the line that the reader names. Every edit leaves well-formed events.
pub fn first_misfit(events: &[Value]) -> Option<usize> {
    let text: String = events.iter().map(|event| format!("{event}\n")).collect();
    Reader::new(text.as_bytes()).find_map(Result::err).map(|error| match error {
        RecordError::Misfit { line, .. } => line as usize - 1,
        other => panic!("{other}"),
    })
}

/// The indexes of the events that have `field`.
pub fn having(events: &[Value], field: &str) -> Vec<usize> {
    (0..events.len()).filter(|&i| events[i].get(field).is_some()).collect()
}

pub fn one_of<'a>(list: &'a mut Value, which: &Index) -> &'a mut Value {
    which.get_mut(list.as_array_mut().unwrap())
}

pub fn flip_bit(hex: &mut Value, bit: usize) {
    let mut digits: Vec<_> = hex.as_str().unwrap().chars().collect();
    let flipped = digits[bit / 4].to_digit(16).unwrap() ^ (1 << (bit % 4));
    digits[bit / 4] = char::from_digit(flipped, 16).unwrap();
    *hex = String::from_iter(digits).into();
}

/// Changes a result to another one that a record could hold.
pub fn falsify(field: &str, value: &mut Value, which: &Index) {
    let mut choices: Vec<Value> = match field {
        "first" | "seat" => vec![json!(0), json!(1)],
        "winner" => vec![json!(0), json!(1), Value::Null],
        "outcome" => ["win", "lose", "point", "none"].map(Value::from).into(),
        "point" => [4, 5, 6, 8, 9, 10].map(Value::from).into_iter().chain([Value::Null]).collect(),
        "reason" => ["wins", "bust", "resigned", "timeout", "abandoned", "left", "games", "rolls"]
            .map(Value::from)
            .into(),
        _ => {
            let count = one_of(value, which);
            *count = (count.as_u64().unwrap() ^ 1).into();
            return;
        }
    };
    choices.retain(|choice| choice != value);
    *value = which.get(&choices).clone();
}

/// What a careful forger would do, so that the gap in `seq` is not what gives the edit away.
pub fn renumber(events: &mut [Value]) {
    for (seq, event) in events.iter_mut().enumerate() {
        event["seq"] = seq.into();
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn an_untouched_record_verifies(events in records()) {
        prop_assert_eq!(first_misfit(&events), None);
    }

    #[test]
    fn a_changed_die(mut events in records(), at: Index, which: Index, turn in 1..6u64) {
        let at = *at.get(&having(&events, "dice"));
        let die = one_of(&mut events[at]["dice"], &which);
        *die = ((die.as_u64().unwrap() - 1 + turn) % 6 + 1).into();
        prop_assert_eq!(first_misfit(&events), Some(at));
    }

    #[test]
    fn a_changed_share(mut events in records(), at: Index, party: Index, bit in 0..256usize) {
        let at = *at.get(&having(&events, "shares"));
        flip_bit(one_of(&mut events[at]["shares"], &party), bit);
        prop_assert_eq!(first_misfit(&events), Some(at));
    }

    #[test]
    fn a_changed_commitment_fails_at_the_roll_it_was_for(
        mut events in records(), pair: Index, party: Index, bit in 0..256usize,
    ) {
        let promises = having(&events, "commitments");
        let pair = pair.index(promises.len() - 1);
        flip_bit(one_of(&mut events[promises[pair]]["commitments"], &party), bit);
        prop_assert_eq!(first_misfit(&events), Some(promises[pair + 1]));
    }

    #[test]
    fn a_changed_amount_fails_at_once_or_at_the_roll_it_rides_on(
        mut events in records(), at: Index, other: Index,
    ) {
        let at = *at.get(&having(&events, "amount"));
        let seat = events[at]["seat"].as_u64().unwrap() as usize;
        let chips = events[..at].iter().rev().find_map(|event| event["chips"][seat].as_u64());
        let most = chips.unwrap().min(limits::STAKE);
        let staked = events[at]["amount"].as_u64().unwrap();
        let any = other.index(most as usize) as u64 + 1;
        for amount in [0, staked - 1, staked + 1, any, most, most + 1, u64::MAX] {
            if amount != staked {
                events[at]["amount"] = amount.into();
                let due = if (1..=most).contains(&amount) { at + 1 } else { at };
                prop_assert_eq!(first_misfit(&events), Some(due), "{} for {}", amount, staked);
            }
        }
    }

    #[test]
    fn a_changed_result_of_a_roll(mut events in records(), at: Index, which: Index) {
        let at = *at.get(&having(&events, "outcome"));
        let honest = events[at].clone();
        for field in ["seat", "outcome", "point", "wins", "chips"] {
            falsify(field, &mut events[at][field], &which);
            prop_assert_eq!(first_misfit(&events), Some(at), "{}", field);
            events[at] = honest.clone();
        }
    }

    #[test]
    fn a_changed_result_of_the_opening_roll(mut events in records(), which: Index) {
        prop_assume!(events[1]["event"] == "opened");
        falsify("first", &mut events[1]["first"], &which);
        prop_assert_eq!(first_misfit(&events), Some(1));
    }

    #[test]
    fn a_changed_result_of_the_match(mut events in records(), which: Index) {
        let last = events.len() - 1;
        let honest = events[last].clone();
        for field in ["winner", "reason", "wins", "losses", "chips"] {
            falsify(field, &mut events[last][field], &which);
            prop_assert_eq!(first_misfit(&events), Some(last), "{}", field);
            events[last] = honest.clone();
        }
    }

    #[test]
    fn a_dropped_event(mut events in records(), at: Index) {
        // Without its last event, a record is that of a match still in play.
        let at = at.index(events.len() - 1);
        events.remove(at);
        prop_assert_eq!(first_misfit(&events), Some(at));
        renumber(&mut events);
        prop_assert_eq!(first_misfit(&events), Some(at));
    }

    #[test]
    fn two_swapped_events(mut events in records(), first: Index, second: Index) {
        let first = first.index(events.len() - 1);
        let second = first + 1 + second.index(events.len() - 1 - first);
        events.swap(first, second);
        prop_assert_eq!(first_misfit(&events), Some(first));
    }

    #[test]
    fn two_neighbours_swapped_and_renumbered(mut events in records(), at: Index) {
        let at = at.index(events.len() - 1);
        events.swap(at, at + 1);
        renumber(&mut events);
        prop_assert_eq!(first_misfit(&events), Some(at));
    }
}
