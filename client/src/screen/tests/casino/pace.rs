//! The pace of the keys changes nothing. They go through the keyboard's timing, on a fake clock.

use std::time::Duration;

use craps_protocol::{DiceKind, Event, Fact, Seat, casino::Spot};
use crossterm::event::{self, KeyCode};

use super::rules;
use crate::{
    screen::{
        display::keyboard::Keyboard,
        table::Move,
        tests::{
            scene::{NAMES, Scene, usual_invite},
            shown,
        },
    },
    session::{Action, Answer},
};

const ROLLS: usize = 60;

/// The record of pass on each come-out, and full odds and a come bet on every other roll.
fn molly(mut scene: Scene, gap: Duration) -> Vec<Event> {
    let mut keyboard = Keyboard::new(true);
    for _ in 0..ROLLS {
        let mut sent = Vec::new();
        for key in if scene.state().point().is_none() { "p " } else { "oc " }.chars() {
            scene.table.now += gap;
            scene.table.animate();
            keyboard.push(vec![event::Event::Key(KeyCode::Char(key).into())], scene.table.now);
            // No key is held back.
            sent.extend(scene.table.press(&keyboard.next(scene.table.now).unwrap(), true));
        }
        let [Move::Act(_, Action::Answer(_, Answer::Bets(bets)))] = &sent[..] else {
            panic!("{sent:?} is no roll");
        };
        let others = scene.state().standing(Seat::ONE).clone();
        scene = scene.rolling_with([bets.clone(), others], true);
        while shown(&scene.table).contains("any key skip") {
            scene.table.now += gap.max(Duration::from_millis(300));
            scene.table.animate();
        }
        scene = scene.ask();
    }
    scene.events
}

#[test]
fn keys_5_ms_apart_and_2_s_apart_make_the_same_record() {
    let mut rules = rules(100);
    (rules.dice, rules.chips) = (DiceKind::Seed(7), 5000);
    let solo = || Scene::solo("Ana", rules.clone());
    let hosted = || Scene::hosting(NAMES, rules.clone(), usual_invite()).begin();
    for scene in [&solo as &dyn Fn() -> Scene, &hosted] {
        let [quick, slow] = [5, 2000].map(|gap| molly(scene(), Duration::from_millis(gap)));
        assert_eq!(quick, slow);
        let has_pass_bet = |event: &&Event| match &event.fact {
            Fact::Thrown(thrown) => thrown.bets[0].on(Spot::Pass) > 0,
            _ => false,
        };
        assert_eq!(quick.iter().filter(has_pass_bet).count(), ROLLS);
    }
}
