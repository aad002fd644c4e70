//! Solo, hot-seat and the computer, without a terminal.

use serde_json::Value;

use crate::support::{World, text};

#[test]
fn every_sample_run_goes_as_written() {
    let runs: Vec<_> = include_str!("../../fixtures/runs.jsonl").lines().collect();
    assert!(!runs.is_empty());
    for line in runs {
        let run: Value = serde_json::from_str(line).unwrap();
        let args = run["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let ended = World::new().run("Ana", &args.chain(["--json"]).collect::<Vec<_>>()).ok();
        let outcomes = ended.events("rolled").into_iter().map(|roll| text(&roll["outcome"]));
        assert_eq!(Value::from_iter(outcomes), run["outcomes"], "{line}");
        let [end] = &ended.events("match_ended")[..] else { panic!("not one ending: {line}") };
        for (field, wanted) in run["end"].as_object().unwrap() {
            assert_eq!(end.get(field), Some(wanted), "{field} of {line}");
        }
    }
}

/// Pipes in all of `input` at once, and requires `output` in this order.
fn piped(args: &[&str], input: &[&str], output: &[&str]) {
    let world = World::new();
    let mut craps = world.craps("Ana", args);
    input.iter().for_each(|line| craps.type_line(line));
    for part in output {
        craps.line(part);
    }
    craps.line("To see it again: craps replay ");
    craps.wait().ok();
}

#[test]
fn solo_goes_on_until_the_player_stops() {
    piped(
        &["solo", "--dice", "4 3, 2 2, 6 1"],
        &["10", "", "yes", "20", "", "", "no"],
        &["Ana wins 10 chips", "Play again?", "Ana loses 20 chips", "Ana: 1 win, 1 loss, 90 chips"],
    );
}

#[test]
fn solo_ends_with_the_last_chip() {
    piped(
        &["solo", "--dice", "6 6"],
        &["100", ""],
        &["Ana is out of chips", "Ana: 0 wins, 1 loss, 0 chips"],
    );
}

#[test]
fn two_at_one_keyboard_take_turns() {
    piped(
        &["play", "--hotseat", "--name", "Ana", "--name", "Bo", "--to", "1", "--dice", "1 1, 5 6"],
        &["10", "", "5", "", "no"],
        &[
            "Ana, your wager?",
            "Bo, your wager?",
            "Bo wins the match, 1 to 0!",
            "Ana: 0 wins, 1 loss, 90 chips",
            "Bo: 1 win, 0 losses, 105 chips",
        ],
    );
}

#[test]
fn the_computer_plays_its_own_turns() {
    piped(
        &["play", "--to", "1", "--dice", "1 1, 1 2, 4 3"],
        &["10", "", "20", "", "no"],
        &[
            "Computer wagers",
            "Computer rolls 1 + 2 = 3",
            "Ana wins the match, 1 to 0!",
            "Ana: 1 win, 1 loss, 110 chips",
        ],
    );
}

#[test]
fn with_no_command_it_prints_its_help() {
    let help = World::new().run("Ana", &[]).ok().lines.join("\n");
    assert!(help.contains("Usage: craps") && help.contains("solo"), "{help}");
    assert!(!help.contains('\x1b'), "{help:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_at_a_shared_keyboard_is_nobodys_loss() {
    let world = World::new();
    let mut craps = world.craps("Ana", &["play", "--hotseat", "--json"]);
    craps.event("prompt");
    craps.signal("INT");
    craps.wait().ok();
    let stats = &world.run("Ana", &["stats", "--json"]).ok().events("stats")[0];
    for (field, wanted) in
        [("matches_other", 1), ("matches_lost", 0), ("matches_won", 0), ("chips", 0)]
    {
        assert_eq!(stats[field], wanted, "{field}");
    }
}

#[test]
fn the_newest_match_is_the_one_played_last_whatever_a_servers_clock_said() {
    let world = World::new();
    let play = || world.run("Ana", &["solo", "--auto", "--games", "1", "--json"]).ok();
    let older = play();
    let [copy] = crate::support::files(&world.path("Ana/matches")).try_into().unwrap();
    let ahead = older.record().join("\n").replace("\"at\":\"2", "\"at\":\"3");
    assert!(ahead.contains("\"at\":\"3"));
    std::fs::write(copy, ahead).unwrap();
    let newer = play().match_ids().remove(0);
    for command in ["verify", "matches"] {
        let printed = world.run("Ana", &[command, "--json"]).ok();
        assert!(printed.lines[0].contains(&newer), "{printed:#?}");
    }
}
