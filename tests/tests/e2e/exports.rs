//! A match as a summary to paste, and as a recording.

use std::{io::Read, num::NonZeroU16};

use flate2::{Compression, read::GzEncoder};
use serde_json::Value;

use crate::support::{World, text};

const RECORDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../protocol/tests/cases");

fn export(record: &str, format: &str) -> Vec<String> {
    World::new()
        .run("Cy", &["export", &format!("{RECORDS}/{record}"), "--format", format])
        .ok()
        .lines
}

#[test]
fn a_packed_record_can_be_piped_in() {
    let record = std::fs::File::open(format!("{RECORDS}/record.jsonl")).unwrap();
    let (world, mut packed) = (World::new(), Vec::new());
    GzEncoder::new(record, Compression::default()).read_to_end(&mut packed).unwrap();
    let mut program = world.craps("Cy", &["export", "-", "--format", "summary"]);
    program.pipe(&packed);
    assert_eq!(program.finish().ok().lines, export("record.jsonl", "summary"));
}

#[test]
fn a_summary_tells_either_game_in_four_lines() {
    assert_eq!(
        export("record.jsonl", "summary"),
        [
            "Craps, classic game: Ana against Bo. Fair dice.",
            "Ana wins the match, 3 to 2!",
            "Turning point: on roll 80, Ana's 3 + 1 = 4 raised Ana's chance to win by 47 points.",
            "▄▂▂▂▂▂▂▄▃▁▂▂▁▂▄▄▄▄▄▄▅▄▃█ Ana's chance to win",
        ]
    );
    assert_eq!(
        export("casino-record.jsonl", "summary"),
        [
            "Craps, casino game: Ana against Bo. Fair dice.",
            "Ana wins the match, 438 chips to 327!",
            "Turning point: on roll 5, Ana's 4 + 3 = 7 gained Ana 57 chips on Bo.",
            "▁▃▃▂▁▄▄▄▃▅▆██▇ Ana's lead",
        ]
    );
}

/// The turning point of a casino match in which Ana alone bets, with these `stakes` on the field.
fn turning_point(dice: &str, stakes: &[u64]) -> String {
    let (world, rolls) = (World::new(), stakes.len().to_string());
    let args = ["play", "--hotseat", "--game", "casino", "--rolls", &rolls, "--dice", dice];
    let mut craps = world.craps("Ana", &[&args[..], &["--name", "Ana", "--name", "Bo"]].concat());
    stakes.iter().for_each(|stake| craps.type_line(&format!("field {stake}\nroll\nroll")));
    craps.finish().ok();
    world.run("Ana", &["export", "--format", "summary"]).ok().lines.remove(2)
}

#[test]
fn a_turning_point_is_a_gain_that_lasts_and_matters() {
    assert_eq!(
        turning_point("1 2, 3 4, 5 6", &[50, 50, 14]),
        "Turning point: on roll 3, Ana's 5 + 6 = 11 gained Ana 14 chips on Bo."
    );
    assert_eq!(
        turning_point("1 2", &[2; 7]),
        "Turning point: none, as Ana's lead grew little by little."
    );
}

#[test]
fn a_summary_of_a_private_match_tells_no_way_to_it() {
    let world = World::new();
    let server = world.server(&["--password", "sesame"]);
    let flags = ["--auto", "--password", "sesame"];
    let (ana, seated) = world.sit("Ana", &server.invite, &[&flags[..], &["--private"]].concat());
    let invite = text(&seated["invite"]);
    world.sit("Bo", &invite, &flags).0.wait().ok();
    let id = text(&ana.wait().ok().events("match_started")[0]["match"]);
    let export =
        ["export", &id, "--server", &invite, "--password", "sesame", "--format", "summary"];
    let summary = world.run("Cy", &export).ok().printed();
    assert!(summary.trim_end().ends_with("chance to win"), "{summary}");
    for secret in [&id, "sesame", &text(&seated["table"]), &server.address] {
        assert!(!summary.contains(secret), "{summary}");
    }
}

#[test]
fn an_asciicast_plays_the_match_to_its_result() {
    for (record, result) in
        [("record.jsonl", "Ana wins the match, 3 to 2!"), ("casino-record.jsonl", "Ana wins")]
    {
        let lines = export(record, "asciicast");
        let header: Value = serde_json::from_str(&lines[0]).unwrap();
        assert_eq!([&header["version"], &header["width"], &header["height"]], [2, 80, 24]);
        let frames: Vec<(f64, String, String)> =
            lines[1..].iter().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(frames.is_sorted_by_key(|frame| frame.0) && frames.len() > 12);
        let [rows, columns] = [24, 80].map(|size| NonZeroU16::new(size).unwrap());
        let mut terminal = vt100::Parser::new(rows, columns, 0);
        frames.iter().for_each(|(_, _, output)| terminal.process(output.as_bytes()));
        assert!(terminal.screen().contents().contains(result), "{}", terminal.screen().contents());
    }
}
