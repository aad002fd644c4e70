//! The bell and the title.

use std::time::Duration;

use super::{
    FULL,
    scene::{NAMES, Scene, rules, usual_invite},
};
use crate::screen::{canvas::theme::Theme, display::alert::Alert};

fn written(alert: &mut Alert, theme: Theme) -> String {
    let mut bytes = Vec::new();
    alert.write_changes(&mut bytes, theme).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn news_rings_once_and_stays_in_the_title_until_a_key() {
    let mut alert = Alert::new(true);
    alert.raise("Zoë sits down".to_owned());
    assert_eq!(written(&mut alert, FULL), "\x1b]0;* Zoë sits down - Craps\x07\x07");
    assert_eq!(written(&mut alert, FULL), "");
    alert.dismiss();
    assert_eq!(written(&mut alert, FULL), "\x1b]0;Craps\x07");
}

#[test]
fn without_the_bell_only_the_title_changes_and_it_holds_only_text() {
    let mut alert = Alert::new(false);
    alert.raise("Zoë\x07\x1b[2J\u{9c}".to_owned());
    let bytes = written(&mut alert, Theme { unicode: false, ..FULL });
    let title = bytes.strip_prefix("\x1b]0;* Zoe").unwrap().strip_suffix('\x07').unwrap();
    assert!(title.chars().all(|c| c.is_ascii() && !c.is_control()), "{title:?}");
}

#[test]
fn an_opponent_who_arrives_is_news_once() {
    let mut scene = Scene::hosting(NAMES, rules(), usual_invite());
    assert_eq!(scene.table.alert(), None);
    let mut scene = scene.begin();
    assert_eq!(scene.table.alert().as_deref(), Some("Bo sits down"));
    assert_eq!(scene.table.alert(), None);
}

#[test]
fn a_turn_is_news_only_after_a_long_wait() {
    for (millis, news) in [(2_000, None), (15_000, Some("Your turn"))] {
        let mut scene = Scene::usual().turns(3);
        assert_eq!(scene.table.alert(), None);
        scene.table.now += Duration::from_millis(millis);
        assert_eq!(scene.turns(1).table.alert().as_deref(), news);
    }
}

#[test]
fn only_your_own_clock_rings_and_only_once() {
    let mut ours = Scene::usual();
    let heard = [40_000, 11_000, 1_000].map(|millis| {
        ours.table.now += Duration::from_millis(millis);
        ours.table.alert()
    });
    assert_eq!(heard, [None, Some("Your clock is nearly out".to_owned()), None]);
    let mut theirs = Scene::usual().turns(3);
    theirs.table.now += Duration::from_millis(55_000);
    assert_eq!(theirs.table.alert(), None);
}
