//! `--strategy`, `--opponent STRATEGY` and `craps strategies`.

use serde_json::{Value, json};

use crate::support::{Ended, World, text};

const CASINO: [&str; 3] = ["--game", "casino", "--json"];
/// A point of 4, and then only sixes.
const SIXES: &str = "2 2, 4 2, 4 2, 4 2, 4 3";
const PRESS_SECOND_HIT: &str = "point: place 6 6\nhit 2: press";

fn world_with(strategy: &str) -> World {
    let world = World::new();
    std::fs::write(world.path("mine.txt"), strategy).unwrap();
    world
}

fn thrown(ended: &Ended, seat: usize) -> Vec<Value> {
    ended.events("thrown").iter().map(|roll| roll["bets"][seat].clone()).collect()
}

#[test]
fn both_seats_start_afresh_in_a_rematch() {
    let world = world_with(&format!("{PRESS_SECOND_HIT}\nstop: +21"));
    let flags = ["--strategy", "mine.txt", "--opponent", "mine.txt", "--auto", "--matches", "2"];
    let args = [&["play", "--rolls", "5", "--dice", SIXES][..], &CASINO, &flags].concat();
    let ended = world.run("Ana", &args).ok();
    let on_six = |chips| json!({"place-6": chips});
    let one = [json!({}), on_six(6), on_six(6), on_six(12), json!({})];
    for seat in [0, 1] {
        assert_eq!(thrown(&ended, seat), [one.clone(), one.clone()].concat());
    }
}

#[test]
fn laid_out_bets_can_be_changed_and_outlast_a_refusal() {
    let args = [&["solo", "--strategy", "pass-odds", "--dice", SIXES][..], &CASINO].concat();
    let world = World::new();
    let mut ana = world.craps("Ana", &args);
    assert_eq!(ana.event("layout")["bets"], json!({"pass": 10}));
    for line in ["pass 5", "come 5", "roll", "roll"] {
        ana.type_line(line);
    }
    let ended = ana.finish().ok();
    assert_eq!(thrown(&ended, 0)[..2], [json!({"pass": 5}), json!({"pass": 5, "pass-odds": 15})]);
}

#[test]
fn a_resumed_match_remembers_the_hits() {
    for resumes_by_itself in [false, true] {
        let world = world_with(PRESS_SECOND_HIT);
        let server = world.server(&["--dice", SIXES]);
        let (mut ana, _) = world.sit("Ana", &server.invite, &["--strategy", "mine.txt"]);
        let _bo = world.sit("Bo", &server.invite, &["--strategy", "pass", "--auto"]);
        for _ in 0..2 {
            ana.event("prompt");
            ana.type_line("roll");
        }
        ana.event("prompt");
        ana.kill();

        let auto = resumes_by_itself.then_some("--auto");
        let flags: Vec<_> = ["--strategy", "mine.txt"].into_iter().chain(auto).collect();
        let (mut ana, _) = world.sit("Ana", &server.invite, &flags);
        if !resumes_by_itself {
            (0..2).for_each(|_| ana.type_line("roll"));
        }
        let on_six = [(); 4].map(|()| ana.event("thrown")["bets"][0]["place-6"].as_u64());
        assert_eq!(on_six, [None, Some(6), Some(6), Some(12)]);
    }
}

#[test]
fn a_hint_knows_what_the_strategy_will_bet() {
    let world = world_with("always: field 50");
    let args = [&["play", "--opponent", "mine.txt", "--rolls", "1"][..], &CASINO].concat();
    let mut ana = world.craps("Ana", &args);
    ana.type_line("hint");
    let hint = ana.event("hint");
    // The match is level, and a 5, 6, 7 or 8 will cost the computer 50.
    let reason = text(&hint["reason"]);
    assert!(reason.contains("takes the lead") && !reason.contains("as before"), "{hint}");
}

#[test]
fn a_contradiction_or_a_mistake_gets_its_reason() {
    let world = world_with("come-out: pass 10\npoint: 33 across");
    for (line, reason) in [
        ("solo --strategy molly", "Add --game casino"),
        ("play --strategy molly", "Add --game casino"),
        ("host --listen 127.0.0.1:0 --strategy molly", "Add --game casino"),
        ("play --opponent molly", "Add --game casino"),
        ("solo --game casino --strategy molly --auto --wager 5", "--wager does not apply"),
        ("play --game casino --opponent stedy", "bold, steady or a strategy"),
        ("solo --game casino --strategy mine.txt", "mine.txt, line 2: 33 across"),
        ("strategies moly", "Did you mean molly?"),
    ] {
        world.run("Ana", &line.split(' ').collect::<Vec<_>>()).fails(2, reason);
    }
}

#[test]
fn a_bet_that_the_table_lacks_is_warned_of() {
    let world = world_with("point: buy 4 20");
    let args = ["solo", "--game", "casino", "--strategy", "mine.txt", "--auto", "--rolls", "1"];
    assert!(world.run("Ana", &args).ok().printed().contains("this table lacks: buy 4."));
    for line in ["simulate mine.txt --sessions 1", "arena mine.txt pass --matches 1"] {
        for (bets, is_lacking) in [("basic", true), ("all", false)] {
            let args: Vec<_> = line.split(' ').chain(["--bets", bets]).collect();
            let warned = world.run("Ana", &args).ok().stderr;
            assert_eq!(warned.contains("this table lacks: buy 4."), is_lacking, "{line}: {warned}");
        }
    }
}

#[test]
fn a_printed_strategy_plays_as_its_name_does() {
    let world = World::new();
    let listed = world.run("Ana", &["strategies", "--json"]).ok().events("strategy");
    assert_eq!(listed.len(), 8);
    let file = world.run("Ana", &["strategies", "Molly"]).ok().lines.join("\n") + "\n";
    assert!(listed.iter().any(|row| row["name"] == "molly" && row["text"] == file));
    std::fs::write(world.path("mine.txt"), file).unwrap();
    let [by_name, from_file] = ["molly", "mine.txt"].map(|strategy| {
        let args = ["solo", "--auto", "--seed", "1", "--strategy", strategy];
        thrown(&world.run("Ana", &[&args[..], &CASINO].concat()).ok(), 0)
    });
    assert!(by_name.len() >= 30 && by_name == from_file);
}
