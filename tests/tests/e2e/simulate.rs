//! `craps simulate` plays the sessions that `craps solo` does.

use std::fs;

use serde_json::Value;

use crate::support::{Ended, World, text};

fn run(world: &World, line: &str) -> Ended {
    world.run("Ana", &line.split(' ').collect::<Vec<_>>())
}

#[test]
fn the_best_and_the_worst_session_replay_to_the_same_chips() {
    let world = World::new();
    for (strategy, chips, house) in [("molly", 100, "--odds 2"), ("across", 500, "--working")] {
        let rules = format!("--rolls 25 --chips {chips} {house} --json");
        let simulate = |flags: &str| -> Value {
            let line = format!("simulate {strategy} {rules} {flags}");
            run(&world, &line).ok().events("simulation").remove(0)
        };
        // Of so few sessions, the 5th and the 95th percentile are the worst and the best.
        let all = simulate("--sessions 19 --seed -7");
        for (seed, gain) in [("best_seed", "p95"), ("worst_seed", "p5")] {
            let seed = text(&all[seed]);
            let solo = format!("solo --game casino --strategy {strategy} --auto {rules}");
            let thrown = run(&world, &format!("{solo} --seed {seed}")).ok().events("thrown");
            let last = thrown.last().unwrap();
            let standing = last["standing"][0].as_object().unwrap().values();
            let worth: i64 = standing.chain([&last["chips"][0]]).filter_map(Value::as_i64).sum();
            assert_eq!(all[gain], worth - chips, "{strategy} on {seed}");
            assert_eq!(simulate(&format!("--sessions 1 --seed {seed}"))["rolls"], thrown.len());
        }
    }
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let world = World::new();
    fs::write(world.path("=a,b"), "come-out: pass 10").unwrap();
    let args = ["simulate", "=a,b", "pass", "--sessions", "3", "--csv"];
    let mut command = world.command(crate::support::CRAPS, "Ana", &args);
    command.current_dir(world.path(""));
    let lines = crate::support::Program::start(command).finish().ok().lines;
    assert_eq!(
        lines[0],
        "strategy,sessions,rolls,mean,margin,ahead,bust,p5,median,p95,drawdown,staked,best_seed,worst_seed"
    );
    assert_eq!(lines[1].replace("\"'=a,b\"", "pass"), lines[2]);
}

#[test]
fn a_bet_that_is_cut_is_warned_of() {
    let ended = run(&World::new(), "simulate pass --max 5 --sessions 1").ok();
    assert!(ended.stderr.contains("this table cuts: pass to 5."), "{}", ended.stderr);
}

#[test]
fn what_is_past_a_limit_gets_its_reason() {
    let world = World::new();
    for (flags, reason) in [
        ("--sessions 0", "from 1 to 1000000000"),
        ("--threads 257", "from 1 to 256"),
        ("--min 51", "its maximum of 50, not 51"),
        ("--csv --json", "not both"),
        ("moly", "Did you mean molly?"),
        (&["pass"; 12].join(" "), "at most 12 strategies"),
    ] {
        run(&world, &format!("simulate pass {flags}")).fails(2, reason);
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_progress_and_ctrl_c_prints_what_is_known() {
    let world = World::new();
    let args = ["simulate", "pass", "--sessions", "1000000000", "--threads", "1", "--csv"];
    let mut terminal = world.terminal("Ana", &args);
    terminal.waits_for("a session that has ended", |screen| {
        screen.contains("of 1000000000 sessions") && !screen.contains("] 0 of")
    });
    terminal.press("\x03");
    terminal.sees("Stopped after").sees("\npass,").exits(0);
}
