//! `craps-load` plays and reports. How fast is for the benchmarks.

use serde_json::Value;

use crate::support::{Program, World, text};

const LOAD: &str = env!("CARGO_BIN_EXE_craps-load");

#[test]
fn the_load_plays_real_matches_and_reports_them() {
    run_load("classic");
}

#[test]
fn the_casino_load_has_six_bets_a_seat() {
    let record = run_load("casino");
    let first = record.iter().find(|event| event["event"] == "thrown").unwrap();
    let bets = [0, 1].map(|seat| first["bets"][seat].as_object().unwrap().len());
    assert_eq!(bets, [6, 6]);
}

#[test]
fn the_load_holds_a_tournament_to_its_end() {
    let world = World::new();
    let server = world.server(&[]);
    let pid = server.program.id().to_string();
    let args = [&server.address, "--pid", &pid, "--tournament", "5", "--rounds", "2"];
    let ended = Program::start(world.command(LOAD, "load", &args)).wait().ok();
    let report: Value = serde_json::from_str(&ended.lines[0]).unwrap();
    // Two in each round, and a final that may be played twice.
    assert!((5..=6).contains(&report["matches"].as_u64().unwrap()), "{report}");
    let standings = world.run("Cy", &["standings", &server.invite, "--json"]).ok();
    let titled = standings.events("standing").into_iter().find(|row| row["titles"] == 1);
    assert_eq!(titled.unwrap()["name"], report["champion"]);
}

/// Returns the record of a match that the load played.
fn run_load(game: &str) -> Vec<Value> {
    let world = World::new();
    let server = world.server(&["--to", "1"]);
    let pid = server.program.id().to_string();
    let size = ["--tables", "2", "--seconds", "2", "--rate", "20", "--watchers", "3"];
    let lobby = ["--lobby", "5", "--arrivals", "20"];
    let args = [&[&server.address, "--pid", &pid, "--game", game], &size[..], &lobby].concat();
    let ended = Program::start(world.command(LOAD, "load", &args)).wait().ok();

    let [report] = &ended.lines[..] else { panic!("{ended:?}") };
    let report: Value = serde_json::from_str(report).unwrap();
    for field in
        ["rolls", "p50_ms", "p99_ms", "server_rss_kb_loaded", "watched_events", "arrivals_per_s"]
    {
        assert!(report[field].as_f64().is_some_and(|figure| figure > 0.0), "{field}: {report}");
    }
    let verdict = world.run("Cy", &["verify", "--json", "--server", &server.invite]).ok();
    assert_eq!(verdict.events("verified")[0]["fair"], true);
    assert!(!world.path("load").exists(), "it keeps no files");
    // The latest match may have been cut off before its first roll.
    let matches = world.run("Cy", &["matches", "--json", "--server", &server.invite]).ok();
    let records = matches.events("match").into_iter().map(|row| {
        let id = text(&row["match"]);
        world
            .run("Cy", &["export", &id, "--format", "jsonl", "--server", &server.invite])
            .ok()
            .lines
    });
    let record = records.take(3).max_by_key(Vec::len).unwrap();
    record.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}
