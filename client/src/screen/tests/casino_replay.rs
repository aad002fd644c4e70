//! What the replay of a casino match shows.

use craps_protocol::record::Reader;
use crossterm::event::KeyCode::{self, Char, End, Left, Right};
use insta::assert_snapshot;

use super::{FULL, draw, shown};
use crate::{screen::replay::Replay, timeline::Timeline};

const RECORD: &[u8] = include_bytes!("../../../../protocol/tests/cases/casino-record.jsonl");

fn pressed(keys: &[KeyCode]) -> Replay {
    let mut timeline = Timeline::default();
    Reader::new(RECORD).for_each(|moment| timeline.push(moment.unwrap()));
    let mut replay = Replay::new(timeline, String::new(), 1.0);
    keys.iter().for_each(|&key| replay.press(key));
    replay
}

#[test]
fn the_bets_are_shown_and_at_the_end_both_players_chips() {
    assert_snapshot!("bets", shown(&pressed(&[Right; 4])));
    assert_snapshot!("end", shown(&pressed(&[End])));
    assert!(shown(&pressed(&[Right, Char('c')])).contains("'s chips"));
}

#[test]
fn a_step_is_one_roll() {
    assert!(shown(&pressed(&[Right; 3])).contains("step 4 of 15"));
    assert_eq!(shown(&pressed(&[Right, Right, Left])), shown(&pressed(&[Right])));
}

#[test]
fn it_draws_at_any_size() {
    for replay in [pressed(&[]), pressed(&[Right; 4]), pressed(&[End])] {
        for size in [(40, 15), (40, 60), (79, 21), (80, 22), (132, 15), (200, 60)] {
            assert!(super::text(&draw(&replay, size, FULL)).contains("leave"), "{size:?}");
        }
    }
}
