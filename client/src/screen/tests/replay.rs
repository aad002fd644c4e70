//! What a replay shows, and what its keys do.

use craps_protocol::Rules;
use crossterm::event::KeyCode::{self, Char, Down, End, Home, Left, PageDown, PageUp, Right, Up};
use insta::assert_snapshot;

use super::{
    FULL, draw,
    scene::{self, NAMES, Scene, usual_invite},
    shown, text,
};
use crate::screen::replay::Replay;

const SPACE: KeyCode = Char(' ');

fn pressed(mut replay: Replay, keys: &[KeyCode]) -> Replay {
    keys.iter().for_each(|&key| replay.press(key));
    replay
}

/// A replay at each of its stages, by name.
pub(super) fn stages(names: [&str; 2], rules: &Rules) -> [(&'static str, Replay); 4] {
    let whole = Scene::hosting(names, rules.clone(), usual_invite()).begin().finish();
    let solo = Scene::solo(names[0], rules.clone()).turns(12);
    [
        ("start", whole.replay()),
        ("paused", pressed(whole.replay(), &[Char('n'), Char('n'), Right])),
        ("end", pressed(whole.replay(), &[End])),
        ("solo_unfinished", pressed(solo.replay(), &[End])),
    ]
}

/// The row above the keys, after these have been pressed.
fn status(keys: &[KeyCode]) -> String {
    let screen = shown(&pressed(Scene::usual().finish().replay(), keys));
    screen.lines().nth_back(1).unwrap().trim().to_owned()
}

#[test]
fn every_stage() {
    for (name, replay) in stages(NAMES, &scene::rules()) {
        assert_snapshot!(name, shown(&replay));
    }
}

#[test]
fn large() {
    let replay = pressed(Scene::usual().finish().replay(), &[End, Left, Left]);
    assert_snapshot!(text(&draw(&replay, (120, 40), FULL)));
}

#[test]
fn space_pauses_and_plays_and_at_the_end_starts_again() {
    assert_eq!(status(&[SPACE]), "Paused at 1x speed, step 1 of 13");
    assert_eq!(status(&[Right, SPACE]), "Playing at 1x speed, step 2 of 13");
    assert_eq!(status(&[Right, End, SPACE]), "Playing at 1x speed, step 1 of 13");
}

#[test]
fn a_step_pauses_and_stops_at_either_end() {
    assert_eq!(status(&[Right, Right, Left]), "Paused at 1x speed, step 2 of 13");
    assert_eq!(status(&[Left]), "Paused at 1x speed, step 1 of 13");
    assert_eq!(status(&[End, Right, Left]), "Paused at 1x speed, step 12 of 13");
}

#[test]
fn games_are_skipped_to_the_roll_that_decides_them() {
    for (next, previous) in [(Char('n'), Char('p')), (PageDown, PageUp)] {
        assert_eq!(status(&[next]), "Playing at 1x speed, step 3 of 13");
        assert_eq!(status(&[next, next, previous]), status(&[next]));
        assert_eq!(status(&[next, previous]), status(&[]));
        assert_eq!(status(&[next; 9]), status(&[End]));
    }
}

#[test]
fn the_start_and_the_end_are_one_key_away() {
    for (start, end) in [(Char('s'), Char('e')), (Home, End)] {
        assert_eq!(status(&[end]), "That was the end of the match.");
        assert_eq!(status(&[end, start]), status(&[]));
    }
}

#[test]
fn speed_doubles_and_halves_within_limits() {
    assert!(status(&[Char('+'), Char('='), Char('-')]).contains(" 2x"));
    assert!(status(&[Up; 20]).contains(" 256x"));
    assert!(status(&[Down; 20]).contains(" 0.25x"));
}

#[test]
fn far_into_a_long_match_the_table_is_the_one_seen_live() {
    let scene = Scene::solo("Ana", scene::rules()).turns(400);
    let felt = |screen: String| screen.lines().skip(3).take(7).collect::<Vec<_>>().join("\n");
    assert_eq!(felt(shown(&pressed(scene.replay(), &[End]))), felt(shown(&scene.table)));
}

#[test]
fn the_work_for_a_frame_does_not_grow_with_the_match() {
    let mut rules = super::scene::rules();
    (rules.chips, rules.dice) =
        (1_000_000, craps_protocol::DiceKind::List("2 2, 3 3".parse().unwrap()));
    let timeline = Scene::solo("Ana", rules).turns(600).timeline();
    for at in [100, 500, 750] {
        let folded = timeline.up_to(at, 24);
        assert!((24..40).contains(&folded.len()) && folded.last().unwrap().event.seq == at as u64);
    }
}
