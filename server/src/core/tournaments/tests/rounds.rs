//! When rounds start, and how a champion is found.

use craps_protocol::tournament::{Command::*, State, Wait};

use super::*;

const FOUR: [&str; 4] = ["Ana", "Bo", "Cy", "Di"];

#[test]
fn leaders_meet_leaders_and_the_first_two_play_the_final() {
    let mut night = Night::started(2, 10, &["Ana", "Bo", "Cy", "Di", "Ed"]);
    assert_eq!(night.round(), "Ana-Bo Cy-Di Ed");
    night.play_round(SECOND_WINS);
    night.wait(9);
    let told = night.machine.whole(night.heading().id, night.now).remove(0).heading;
    assert_eq!((told.round, told.wait), (1, Some(Wait::Pause(1000))));
    night.wait(1);
    assert_eq!(night.round(), "Bo-Di Ed-Ana Cy");
    night.play_round(FIRST_WINS);
    assert_eq!((night.heading().state, night.heading().round), (State::Final, 2));
    night.wait(10);
    assert_eq!((night.round().as_str(), night.heading().round), ("Bo-Ed", 3));
    night.play_round(SECOND_WINS);
    assert_eq!((night.heading().state, night.champion()), (State::Finished, Some("Ed")));
    assert_eq!(night.machine.next_deadline(), None);
}

#[test]
fn a_round_waits_a_little_for_those_on_their_way_and_for_ever_for_two() {
    let mut night = Night::started(4, 0, &FOUR);
    FOUR.iter().for_each(|player| night.set_present(player, false));
    night.wait(100);
    night.play_round(FIRST_WINS);
    for player in FOUR {
        assert_eq!((night.heading().round, night.heading().wait), (1, Some(Wait::Players)));
        night.wait(2);
        night.set_present(player, true);
    }
    assert_eq!(night.round(), "Ana-Cy Bo-Di");

    night.set_present("Di", false);
    night.play_round(FIRST_WINS);
    night.wait(8);
    night.set_present("Ana", false);
    night.wait(1);
    assert_eq!(night.heading().round, 2);
    night.wait(1);
    assert_eq!(night.round(), "Bo-Cy");

    night.set_present("Bo", false);
    night.play_round(FIRST_WINS);
    night.wait(1000);
    assert_eq!((night.heading().round, night.heading().wait), (3, Some(Wait::Players)));
    night.set_present("Di", true);
    assert_eq!(night.round(), "Cy-Di");
}

#[test]
fn a_pause_or_a_full_store_holds_back_the_next_round() {
    let mut night = Night::started(3, 10, &FOUR);
    night.obey("Org", Pause);
    night.play_round(FIRST_WINS);
    night.wait(600);
    assert_eq!(night.heading().round, 1);
    night.obey("Org", Resume);
    assert_eq!(night.heading().round, 2);
    night.can_start_matches = false;
    night.play_round(FIRST_WINS);
    night.wait(600);
    assert_eq!(night.heading().round, 2);
    night.can_start_matches = true;
    night.wait(1);
    assert_eq!(night.heading().round, 3);
}

#[test]
fn a_restart_starts_the_pause_afresh_and_waits_for_everyone() {
    let mut night = Night::started(3, 5, &FOUR);
    night.play_round(FIRST_WINS);
    night.wait(4);
    night.restart();
    FOUR[..3].iter().for_each(|player| night.set_present(player, true));
    night.wait(4);
    assert_eq!(night.heading().wait, Some(Wait::Pause(5000)));
    night.wait(5);
    night.set_present("Di", true);
    assert_eq!(night.round(), "Ana-Cy Bo-Di");
}

#[test]
fn a_drawn_final_is_played_once_more_and_then_order_decides() {
    use Outcome::{Abandoned, Drawn};
    for (finals, champion) in [
        (&[Drawn, SECOND_WINS][..], "Di"),
        (&[Drawn, Drawn], "Bo"),
        (&[Drawn, Abandoned], "Bo"),
        (&[Abandoned], "Bo"),
    ] {
        let mut night = Night::started(1, 0, &FOUR);
        night.play_round(SECOND_WINS);
        for &outcome in finals {
            assert!(night.round().ends_with("Bo-Di") && night.champion().is_none());
            night.restart();
            night.play_round(outcome);
            night.wait(10);
        }
        assert_eq!((night.champion(), night.heading().round), (Some(champion), 2));
    }
}

#[test]
fn a_finalist_who_leaves_before_the_replay_loses() {
    let mut night = Night::started(1, 10, &FOUR);
    night.play_round(FIRST_WINS);
    night.wait(10);
    night.play_round(Outcome::Drawn);
    night.obey("Ana", Leave);
    night.wait(10);
    assert_eq!(night.champion(), Some("Cy"));
}

#[test]
fn the_final_takes_those_who_are_present_or_else_the_first_in_order_wins() {
    let without = |absent: &[&str]| {
        let mut night = Night::started(1, 10, &FOUR);
        absent.iter().for_each(|player| night.set_present(player, false));
        night.play_round(FIRST_WINS);
        night.wait(10 + 44);
        night
    };
    assert_eq!(without(&["Ana"]).round(), "Cy-Bo");
    for (removed, champion) in [("Bo", "Ana"), ("Ana", "Cy")] {
        let mut night = without(&FOUR[..3]);
        night.obey("Org", |id| Remove(id, name(removed)));
        assert_eq!(night.champion(), None);
        night.wait(1);
        assert_eq!(night.champion(), Some(champion));
    }
}

#[test]
fn an_idle_hour_cancels_but_a_long_match_does_not() {
    let mut night = Night::started(2, 10, &FOUR);
    night.obey("Org", Pause);
    night.wait(3 * 3600);
    night.play_round(FIRST_WINS);
    night.wait(3599);
    night.restart();
    night.wait(3599);
    night.set_present("Ana", true);
    assert_eq!(night.heading().state, State::Playing);
    night.wait(1);
    assert_eq!(night.heading().state, State::Cancelled);
}
