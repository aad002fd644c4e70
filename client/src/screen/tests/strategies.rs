//! The menu's page of strategies.

use std::sync::Arc;

use insta::assert_snapshot;

use super::{FULL, draw, inputs, shown, sizes::draws_at_any_size, text};
use crate::{screen::strategies::Strategies, simulate::Trial, strategy::Strategy};

fn page(sessions: u64, keys: &str) -> Strategies {
    let molly = Arc::new(Strategy::built_in("molly").unwrap());
    let trial = Trial { sessions, rolls: 30, seed: 1, ..Trial::new(vec![molly]) };
    let mut page = Strategies::new(trial).unwrap();
    inputs(keys).for_each(|input| page.press(&input).unwrap());
    page
}

fn grown(keys: &str) -> Strategies {
    let page = page(200, keys);
    while page.is_growing() {
        std::thread::yield_now();
    }
    page
}

#[test]
fn a_fourth_pick_takes_the_place_of_the_oldest() {
    let page = grown(" ↑ ↑ ");
    let wide = shown(&page);
    assert!(wide.contains("[ ] molly") && wide.matches("[x]").count() == 3, "{wide}");
    assert_snapshot!("three_picked", wide + "\n\n" + &text(&draw(&page, (40, 15), FULL)));
    draws_at_any_size(&page);
}

#[test]
fn keys_are_taken_while_it_grows_and_dropping_the_last_pick_stops_the_work() {
    assert!(page(1_000_000_000, "↓ ").is_growing());
    let page = page(1_000_000_000, "↓↓↓ ");
    assert!(!page.is_growing() && shown(&page).contains("Pick up to three"));
    draws_at_any_size(&page);
}
