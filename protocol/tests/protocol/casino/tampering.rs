//! An edited casino record fails at the first line that can show the edit.

use craps_protocol::{casino::Spot, record};
use proptest::{prelude::*, sample::Index};
use serde_json::Value;

use super::plans::plans;
use crate::{
    plans::seeded,
    tampering::{falsify, first_misfit, flip_bit, having, one_of, renumber},
};

fn records() -> impl Strategy<Value = Vec<Value>> {
    plans().prop_map(|plan| {
        let lines = plan.play(usize::MAX).events.into_iter().map(|event| record::to_line(&event));
        lines.map(|line| line.parse().unwrap()).collect()
    })
}

/// The layout with a chip more or less on each spot that it has, and with a chip on one more.
fn changed(layout: &Value, extra: &Index) -> Vec<Value> {
    let extra = Spot::every().nth(extra.index(80)).unwrap().to_string();
    let change = |spot: &String| {
        let mut changed = layout.clone();
        changed[spot] = (layout[spot].as_u64().unwrap_or(0) ^ 1).into();
        changed
    };
    layout.as_object().unwrap().keys().chain([&extra]).map(change).collect()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn an_untouched_record_verifies(events in records()) {
        prop_assert_eq!(first_misfit(&events), None);
    }

    #[test]
    fn a_changed_bet_or_standing_bet(mut events in records(), at: Index, seat: Index, extra: Index) {
        let at = *at.get(&having(&events, "bets"));
        let honest = events[at].clone();
        for field in ["bets", "standing"] {
            for layout in changed(seat.get(honest[field].as_array().unwrap()), &extra) {
                *one_of(&mut events[at][field], &seat) = layout;
                prop_assert_eq!(first_misfit(&events), Some(at), "{}", field);
            }
            events[at] = honest.clone();
        }
    }

    #[test]
    fn a_changed_salt_or_share(events in records(), at: Index, whose: Index, bit in 0..256usize) {
        let at = *at.get(&having(&events, "salts"));
        for field in ["salts", "shares"] {
            let mut events = events.clone();
            flip_bit(one_of(&mut events[at][field], &whose), bit);
            prop_assert_eq!(first_misfit(&events), Some(at), "{}", field);
        }
    }

    #[test]
    fn a_changed_seal_fails_where_it_is_opened(
        mut events in records(), at: Index, seat: Index, bit in 0..256usize,
    ) {
        let at = *at.get(&having(&events, "seals"));
        flip_bit(one_of(&mut events[at]["seals"], &seat), bit);
        prop_assert_eq!(first_misfit(&events), Some(at + 1));
    }

    #[test]
    fn a_copied_seal_fails_at_once_and_a_swap_where_it_is_opened(mut events in records(), at: Index) {
        let at = *at.get(&having(&events, "seals"));
        prop_assume!(events[at]["seals"].get(1).is_some());
        for (at, field) in [(at, "seals"), (at + 1, "bets"), (at + 1, "salts")] {
            events[at][field].as_array_mut().unwrap().reverse();
        }
        prop_assert_eq!(first_misfit(&events), Some(at + 1));
        events[at]["seals"][1] = events[at]["seals"][0].clone();
        prop_assert_eq!(first_misfit(&events), Some(at));
    }

    #[test]
    fn a_changed_die(mut events in records(), at: Index, which: Index, turn in 1..6u64) {
        let at = *at.get(&having(&events, "dice"));
        let die = one_of(&mut events[at]["dice"], &which);
        *die = ((die.as_u64().unwrap() - 1 + turn) % 6 + 1).into();
        prop_assert_eq!(first_misfit(&events), Some(at));
    }

    #[test]
    fn a_changed_payout_point_shooter_or_result(events in records(), at: Index, which: Index) {
        let (roll, last) = (*at.get(&having(&events, "dice")), events.len() - 1);
        let of_roll = ["chips", "point", "seat"].map(|field| (roll, field));
        let of_match = ["winner", "reason", "wins", "losses", "chips"].map(|field| (last, field));
        for (at, field) in of_roll.into_iter().chain(of_match) {
            let mut events = events.clone();
            falsify(field, &mut events[at][field], &which);
            prop_assert_eq!(first_misfit(&events), Some(at), "{}", field);
        }
    }

    #[test]
    fn a_dropped_event(mut events in records(), at: Index) {
        let at = at.index(events.len() - 1);
        events.remove(at);
        renumber(&mut events);
        prop_assert_eq!(first_misfit(&events), Some(at));
    }
}
