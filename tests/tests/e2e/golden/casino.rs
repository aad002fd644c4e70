//! Records of format 2, and a casino match that was cut off with one seat's bets sealed.

use std::fs;

use serde_json::json;

use super::golden_world;

#[test]
fn every_record_verifies_and_is_written_as_it_was() {
    assert_read_back("v2", ["records/casino.jsonl", "records/casino-solo.jsonl"]);
}

pub fn assert_read_back(version: &str, records: [&str; 2]) {
    let world = golden_world(version);
    for path in records {
        let record = fs::read_to_string(world.path(path)).unwrap();
        let verified = world.run("Zed", &["verify", path, "--json"]).ok().events("verified");
        assert_eq!(verified[0]["events"], record.lines().count(), "{path}");
        let replayed = world.run("Zed", &["replay", path, "--json"]).ok();
        assert_eq!(replayed.events("match_ended").len(), 1, "{path}");
        assert_eq!(replayed.lines, record.lines().collect::<Vec<_>>(), "{path}");
    }
}

#[test]
fn the_unfinished_match_goes_on_with_the_bets_in_the_saved_ticket() {
    let world = golden_world("v2");
    let [ana, bo] = world.auto_play(&world.server(&[]), &["--wager", "3"]);
    assert_eq!(ana.events("thrown")[0]["bets"], json!([{"pass": 7}, {"pass": 3}]));
    assert_eq!(ana.events("match_ended")[0]["reason"], "rolls");
    assert_eq!(ana.record(), bo.record());
}
