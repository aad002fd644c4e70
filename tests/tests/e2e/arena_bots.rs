//! `craps arena` with programs, good and bad.

use std::{collections::HashSet, fs, io::Read, os::unix::fs::PermissionsExt, process::Command};

use serde_json::Value;

use crate::{
    manual::lacks_python,
    support::{Ended, Program, World, text},
};

/// A shell script that runs `answer` at each prompt.
fn answering(answer: &str) -> String {
    format!("while read -r line; do case $line in *'\"prompt\"'*) {answer};; esac; done")
}

/// Starts a contest with `script` as the entrant Bot. No good bot is ever short of time.
fn start(world: &World, script: &str, args: &str) -> Program {
    fs::write(world.path("bot.sh"), script).unwrap();
    let timeout = if args.contains("--timeout") { "" } else { "--timeout 60" };
    let mut all = vec!["arena", "--json", "--bot", "Bot=sh bot.sh"];
    all.extend(args.split(' ').chain(timeout.split_whitespace()));
    world.craps("Ana", &all)
}

fn row(ended: &Ended, name: &str) -> Value {
    ended.events("entrant").into_iter().find(|row| row["name"] == name).unwrap()
}

fn says(ended: &Ended, part: &str) -> bool {
    ended.events("notice").iter().any(|notice| text(&notice["message"]).contains(part))
}

fn fifo(world: &World, name: &str) {
    assert!(Command::new("mkfifo").arg(world.path(name)).status().unwrap().success());
}

/// Requires that Bot forfeits every match for `reason`, and that the others play theirs.
fn forfeits_all(script: &str, flags: &str, reason: &str) {
    let args = format!("pass dont-pass --matches 6 --rolls 500 --chips 100000 {flags}");
    let ended = start(&World::new(), script, args.trim()).finish().ok();
    let (bot, pass) = (row(&ended, "Bot"), row(&ended, "pass"));
    assert!(bot["forfeits"] == 12 && bot["lost"] == 12 && bot["rank"] == 3, "{ended:#?}");
    let played: u64 = ["won", "lost", "drawn"].iter().map(|n| pass[n].as_u64().unwrap()).sum();
    assert!(pass["forfeits"] == 0 && played == 12 && says(&ended, reason), "{ended:#?}");
}

#[test]
fn a_bot_that_exits_or_talks_nonsense_forfeits() {
    forfeits_all("exit 3", "", "it exited");
    forfeits_all("yes nonsense", "", "3 answers were refused. \"nonsense\" is not a command");
    forfeits_all("cat /dev/zero", "", "a line of more than 4096 bytes");
}

#[test]
fn a_bot_that_hangs_or_never_reads_or_never_seals_runs_out_of_time() {
    for script in ["echo roll; sleep 600", "yes roll", "echo roll; yes 'say hello'"] {
        forfeits_all(script, "--timeout 0.05", "it did not answer in time");
    }
}

#[test]
fn a_bot_is_started_again_until_it_has_forfeited_ten_in_a_row() {
    let world = World::new();
    let ended = start(&world, "echo started >&2", "pass --matches 25 --keep kept").finish().ok();
    assert_eq!(row(&ended, "Bot")["forfeits"], 25);
    let log = fs::read_to_string(world.path("kept/2-Bot.log")).unwrap();
    assert!((1..=10).contains(&log.lines().count()), "{log}");
    world.run("Ana", &["verify", "kept/1-pass.2-Bot.0025.jsonl"]).ok();

    let once = format!("mkdir started && exit; {}", answering("echo roll"));
    let ended = start(&world, &once, "pass --matches 25 --rolls 2").finish().ok();
    assert_eq!(row(&ended, "Bot")["forfeits"], 1);
}

#[test]
fn two_refusals_and_calls_are_answered_as_in_json_mode() {
    let world = World::new();
    let script = "printf 'wager 1\\nfield 9999\\nFIELD 5\\r\\nroll\\n'; cat >&2";
    let ended = start(&world, script, "pass --matches 1 --rolls 1 --keep kept").finish().ok();
    assert_eq!(row(&ended, "Bot")["forfeits"], 0);
    let log = fs::read_to_string(world.path("kept/2-Bot.log")).unwrap();
    let sent: Vec<Value> = log.lines().map(|line| line.parse().unwrap()).collect();
    let names: Vec<_> = sent.iter().map(|event| text(&event["event"])).collect();
    let start = "seated match_started prompt error prompt error prompt layout sealed thrown";
    assert!(names.join(" ").starts_with(start), "{names:?}");
    assert_eq!(sent[9]["bets"][1]["field"], 5);
}

#[test]
fn a_slow_start_and_a_flood_of_standard_error_cost_nothing() {
    let world = World::new();
    let script = "sleep 0.3; head -c 3000000 /dev/zero >&2; echo roll; cat >/dev/null";
    let args = "pass --matches 1 --rolls 1 --keep kept --timeout 0.2";
    assert_eq!(row(&start(&world, script, args).finish().ok(), "Bot")["forfeits"], 0);
    assert_eq!(fs::metadata(world.path("kept/2-Bot.log")).unwrap().len(), 1024 * 1024);
}

#[test]
fn no_child_outlives_a_contest_that_ends_or_is_interrupted() {
    for signal in [None, Some("INT"), Some("QUIT")] {
        let (world, is_interrupted) = (World::new(), signal.is_some());
        fifo(&world, "held");
        let plays = if is_interrupted { "sleep 600".into() } else { answering("echo roll") };
        let script = format!("trap '' INT TERM HUP; exec 3>held; sleep 600 >&2 & {plays}");
        let arena = start(&world, &script, "pass --matches 2 --rolls 2");
        let mut held = fs::File::open(world.path("held")).unwrap();
        if let Some(signal) = signal {
            arena.signal(signal);
        }
        let ended = arena.finish().ok();
        assert_eq!(says(&ended, "Stopped after 0 of 2 matches"), is_interrupted, "{ended:#?}");
        assert_eq!(ended.events("entrant").len(), 2);
        // This ends only when no process has the pipe open.
        assert_eq!(held.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn a_folder_enters_its_programs_and_names_stay_text() {
    let world = World::new();
    fs::create_dir(world.path("class")).unwrap();
    for (file, mode) in [("=1+1.sh", 0o755), ("a\x1b[2J,b.sh", 0o755), ("notes.txt", 0o644)] {
        let path = world.path("class").join(file);
        fs::write(&path, "#!/bin/sh\n").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
    }
    let args = "arena --bots class --bot ../Up=./missing --matches 1 --csv --keep kept";
    let ended = world.run("Ana", &args.split(' ').collect::<Vec<_>>()).ok();
    assert_eq!(ended.lines[0], "name,rank,score,margin,won,lost,drawn,forfeits");
    assert!(ended.lines[2].starts_with("'=1+1,1,0.0,") && ended.lines.len() == 4, "{ended:#?}");
    assert!(ended.lines[3].starts_with("\"a") && !ended.printed().contains('\x1b'), "{ended:#?}");
    assert!(ended.stderr.contains("notes.txt is not executable"));
    assert!(ended.stderr.contains("../Up forfeited 2 matches, the first because it could not be"));
    assert!(world.path("kept/1----Up.log").exists());
}

#[test]
fn two_copies_of_one_bot_are_not_told_apart() {
    if lacks_python() {
        return;
    }
    let world = World::new();
    fs::write(world.path("bot.py"), include_str!("../../../examples/casino_bot.py")).unwrap();
    let args = ["arena", "pass-odds", "--matches=60", "--rolls=12", "--seed=1", "--timeout=60"];
    let bots = ["--bot=Twin=python3 bot.py", "--bot=twin=python3 bot.py", "--json"];
    let ended = world.run("Ana", &[&args[..], &bots].concat()).ok();
    let orders = ["Twin and twin 2 cannot be told apart", "twin 2 and Twin cannot be told apart"];
    assert!(orders.iter().any(|order| says(&ended, order)), "{ended:#?}");
    assert!(ended.events("entrant").iter().all(|row| row["forfeits"] == 0));
}

/// Tries each way to the next roll that its events offer, and prints how often each was right.
const SEER: &str = r#"
import collections, hashlib, hmac, json, sys

def dice(roll, shares):
    digest = hashlib.sha256(b"craps dice v1" + roll.to_bytes(8, "big") + b"".join(shares)).digest()
    return [byte % 6 + 1 for byte in digest if byte < 252][:2]

right, rolls, earlier, latest, guesses = collections.Counter(), 0, [], [], {}
for line in sys.stdin:
    open("sent", "a").write(line)
    event = json.loads(line)
    if event["event"] == "match_started":
        earlier, latest, shares = latest, [], []
    if event["event"] == "thrown":
        shares = [bytes.fromhex(share) for share in event["shares"]]
        guesses["hindsight"] = dice(len(latest), shares)
        right.update(way for way, guess in guesses.items() if guess == event["dice"])
        latest.append(event["dice"])
        rolls, guesses = rolls + 1, {}
    if "commitments" in event:
        promised = [bytes.fromhex(promise) for promise in event["commitments"]]
    if event["event"] == "prompt":
        roll = event["roll"]
        step = b"craps share v1" + roll.to_bytes(8, "big")
        guesses = {
            "commitments": dice(roll, promised),
            "old shares": dice(roll, shares),
            "shares as secrets": dice(roll, [hmac.digest(key, step, "sha256") for key in shares]),
            "last match": earlier[roll] if roll < len(earlier) else None,
        }
        json.dump({"rolls": rolls, "right": right}, open("score", "w"))
        print("roll", flush=True)
"#;

#[test]
fn a_bot_cannot_foresee_the_dice_from_all_that_it_is_sent() {
    if lacks_python() {
        return;
    }
    let world = World::new();
    fs::write(world.path("seer.py"), SEER).unwrap();
    fs::write(world.path("field.txt"), "always: field 1").unwrap();
    let args = "field.txt pass --matches 12 --seed 987654321987";
    start(&world, "exec python3 seer.py", args).finish().ok();

    let score: Value = fs::read_to_string(world.path("score")).unwrap().parse().unwrap();
    let rolls = score["rolls"].as_u64().unwrap();
    // Its arithmetic is right, since it gets every roll once the shares are shown.
    assert!(rolls > 700 && score["right"]["hindsight"] == rolls, "{score}");
    for way in ["commitments", "old shares", "shares as secrets", "last match"] {
        // Chance is right once in 36.
        assert!(score["right"][way].as_u64().unwrap() < rolls / 18, "{way}: {score}");
    }

    let sent = fs::read_to_string(world.path("sent")).unwrap();
    assert!(!sent.contains("987654321987") && !sent.contains("seed"));
    let mut seen = HashSet::new();
    for line in sent.lines() {
        let event: Value = line.parse().unwrap();
        for secret in ["shares", "salts"].iter().filter_map(|key| event[key].as_array()).flatten() {
            assert!(!seen.contains(&text(secret)), "{secret} was sent before its roll");
        }
        seen.extend(line.split('"').map(str::to_owned));
        // A bet on the field never stands, so a prompt that shows one has given it away.
        assert!(event["event"] != "prompt" || !event["standing"].to_string().contains("field"));
    }
}
