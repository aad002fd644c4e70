//! Lists of matches and statistics, from your own copies and from a server.

use std::{fs, io, path::PathBuf};

use serde_json::{Value, json};

use crate::support::{CRAPS, World, text};

fn listed(world: &World, user: &str, args: &[&str]) -> Vec<String> {
    let rows = world.run(user, &[&["matches", "--json"], args].concat()).ok().events("match");
    rows.iter().map(|row| text(&row["match"])).collect()
}

fn stats(world: &World, user: &str) -> Value {
    world.run(user, &["stats", "--json"]).ok().events("stats").remove(0)
}

/// Has Ana play the computer, and returns the match's id and her copy.
fn play(world: &World, args: &[&str]) -> (String, PathBuf) {
    let played = world.run("Ana", &[&["play", "--auto", "--json"], args].concat()).ok();
    let id = played.match_ids().remove(0);
    let copy = world.path(&format!("Ana/matches/{id}.seat0.1.jsonl"));
    (id, copy)
}

#[test]
fn matches_come_newest_first_in_pages_and_by_player() {
    let world = World::new();
    let server = world.server(&["--dice", "4 3", "--to", "1"]);
    let [first, second, third] = ["Bo", "Cy", "Bo"].map(|guest| {
        let players = ["Ana", guest].map(|user| world.sit(user, &server.invite, &["--auto"]).0);
        let [ana, _] = players.map(|player| player.wait().ok());
        ana.match_ids().remove(0)
    });
    let (first, second, third) = (first.as_str(), second.as_str(), third.as_str());

    // Zed has no copies.
    for (user, whose) in [("Ana", &[][..]), ("Zed", &["--server", &server.invite])] {
        let list = |args: &[&str]| listed(&world, user, &[whose, args].concat());
        assert_eq!(list(&[]), [third, second, first]);
        assert_eq!(list(&["--limit", "2"]), [third, second]);
        assert_eq!(list(&["--limit", "2", "--before", second]), [first]);
        assert_eq!(list(&["--player", " b O"]), [third, first]);
        assert_eq!(list(&["--player", "Bo", "--before", second]), [first]);
        assert!(list(&["--player", "Di"]).is_empty());
        world
            .run(user, &[&["matches", "--before", "aaaaaaaaaaaaaaaa"], whose].concat())
            .fails(1, "match");

        let page = world.run(user, &[&["matches", "--limit", "1"], whose].concat()).ok().lines;
        let row: Vec<_> = page[1].split_whitespace().skip(2).collect();
        assert_eq!(row, ["Ana", "v", "Bo", "1-0*", "Ana", "won", third]);
        assert!(page.last().unwrap().contains(&format!("--before {third}")), "{page:?}");
    }
}

#[test]
fn a_list_goes_on_past_a_page_of_the_servers() {
    let world = World::new();
    let server = world.server(&["--dice", "4 3", "--to", "1"]);
    let count = (craps_protocol::limits::PAGE_ROWS + 1).to_string();
    let [ana, _] = world.auto_play(&server, &["--matches", &count]);
    let mut ids = ana.match_ids();
    ids.reverse();
    assert_eq!(listed(&world, "Zed", &["--server", &server.invite, "--limit", "500"]), ids);
}

#[test]
fn a_damaged_file_is_named_and_the_rest_still_count() {
    let world = World::new();
    let (sound, _) = play(&world, &["--to", "1"]);
    let before = stats(&world, "Ana");
    let (damaged, copy) = play(&world, &["--to", "1"]);
    fs::write(copy, b"\0\xff\x1b[2J").unwrap();

    assert_eq!(listed(&world, "Ana", &[]), [sound]);
    assert_eq!(stats(&world, "Ana"), before);
    for command in ["matches", "stats"] {
        let warning = world.run("Ana", &[command]).ok().stderr;
        assert!(warning.starts_with("Skipped") && warning.contains(&damaged), "{warning}");
    }
}

#[test]
fn stats_count_your_own_rolls_of_each_fair_match_once() {
    let world = World::new();
    let (id, copy) = play(&world, &[]);
    fs::copy(&copy, copy.with_file_name(format!("{id}.seat0.2.jsonl"))).unwrap();
    play(&world, &["--seed", "1"]);

    let record = world.run("Ana", &["export", &id, "--json"]).ok();
    let mut totals = [0; 11];
    for roll in record.events("rolled").iter().filter(|roll| roll["seat"] == 0) {
        let total: u64 = [0, 1].iter().map(|&die| roll["dice"][die].as_u64().unwrap()).sum();
        totals[total as usize - 2] += 1;
    }
    let (end, stats) = (record.events("match_ended").remove(0), stats(&world, "Ana"));
    let expected = [
        ("matches", json!(1)),
        ("matches_won", json!(u8::from(end["winner"] == 0))),
        ("practice", json!(1)),
        ("games_won", end["wins"][0].clone()),
        ("games_lost", end["losses"][0].clone()),
        ("totals", json!(totals)),
    ];
    for (field, value) in expected {
        assert_eq!(stats[field], value, "{field}");
    }
}

#[test]
fn output_into_a_closed_pipe_ends_quietly() {
    let world = World::new();
    play(&world, &["--to", "1"]);
    for command in ["matches", "stats", "replay", "export", "verify"] {
        for mode in ["--plain", "--json"] {
            let (reader, writer) = io::pipe().unwrap();
            drop(reader);
            let ended =
                world.command(CRAPS, "Ana", &[command, mode]).stdout(writer).output().unwrap();
            assert!(ended.status.success() && ended.stderr.is_empty(), "{command}: {ended:?}");
        }
    }
}
