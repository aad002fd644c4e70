//! House rules go wherever rules go.

use serde_json::{Value, json};

use crate::support::{World, text};

const FLAGS: &str = "--game casino --bets all --min 5 --max 100 --odds 10 --field-12 3 --working";
const WORDS: &str = "all bets, 10x odds, field 12 pays 3, working, min 5, max 100";

fn house() -> Value {
    json!({"bets": "all", "max": 100, "min": 5, "odds": 10, "field_12": 3, "working": true})
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn with_house(line: &str) -> Vec<&str> {
    [words(line), words(FLAGS)].concat()
}

#[test]
fn local_play_and_its_rematch_keep_them_and_every_report_tells_them() {
    let world = World::new();
    for (command, matches) in [("solo --rolls 2", 1), ("play --rolls 2 --matches 2", 2)] {
        let played = world.run("Ana", &with_house(&format!("{command} --auto --json"))).ok();
        let starts = played.events("match_started");
        assert_eq!(starts.len(), matches);
        for start in starts {
            assert_eq!((&start["format"], &start["rules"]["house"]), (&json!(3), &house()));
        }
    }
    for command in ["export", "export --format summary", "verify"] {
        let printed = world.run("Ana", &words(command)).ok().printed();
        assert!(printed.contains(&format!("House rules: {WORDS}.")), "{command}: {printed}");
    }
    for (command, event) in [("verify --json", "verified"), ("matches --json", "match")] {
        assert_eq!(world.run("Ana", &words(command)).ok().events(event)[0]["house"], house());
    }
    assert!(world.run("Ana", &["matches"]).ok().lines.contains(&"+ house rules".to_owned()));
}

#[test]
fn rules_that_cannot_be_get_their_reason() {
    let world = World::new();
    for (flags, reason) in [
        ("--bets all", "--bets belongs to the casino game"),
        ("--bets basic", "--bets belongs to the casino game. Add --game casino."),
        ("--game classic --working", "--working belongs to the casino game"),
        ("--game casino --min 51", "its maximum of 50, not 51"),
        ("--game casino --chips 100 --min 11", "its maximum of 10, not 11"),
        ("--game casino --min 20 --max 10", "its maximum of 10, not 20"),
        ("--game casino --odds 101", "a multiple from 0 to 100"),
        ("--game casino --field-12 4", "from 2 to 3"),
    ] {
        for command in ["solo", "play", "host --listen 127.0.0.1:0", "join 127.0.0.1:1"] {
            world.run("Ana", &words(&format!("{command} {flags}"))).fails(2, reason);
        }
    }
}

#[test]
fn nobody_is_paired_at_them_and_a_flag_that_repeats_its_default_is_none() {
    let world = World::new();
    let server = world.server(&[]);
    let (_ana, own) = world.sit("Ana", &server.invite, &words(FLAGS));
    let (_bo, usual) = world.sit("Bo", &server.invite, &words("--game casino"));
    assert_ne!(own["table"], usual["table"]);
    let defaults = words("--game casino --bets BASIC --min 1 --max 50 --odds 345 --field-12 2");
    let (mut cy, seated) = world.sit("Cy", &server.invite, &defaults);
    assert_eq!(seated["table"], usual["table"]);
    assert_eq!(cy.event("match_started")["format"], 2);

    assert!(world.run("Di", &["tables", &server.invite]).ok().printed().contains(WORDS));
    for row in world.run("Di", &["tables", &server.invite, "--json"]).ok().events("table") {
        assert_eq!(row.get("house").cloned(), (row["table"] == own["table"]).then(house));
    }
}

#[test]
fn a_match_outlives_its_server_and_clients_and_counts_as_a_casino_match() {
    let world = World::new();
    let server = world.server(&[]);
    let (mut ana, seated) = world.sit("Ana", &server.invite, &with_house("--rolls 3"));
    let (mut bo, _) = world.sit("Bo", &text(&seated["invite"]), &words("--game casino"));
    for (player, bets) in [(&mut ana, r#"{"hop-4-5":1}"#), (&mut bo, r#"{"field":5}"#)] {
        player.event("prompt");
        player.type_line(&format!("bets {bets}"));
    }
    let thrown = ana.event("thrown");
    bo.event("thrown");
    drop((ana, bo, server.program));

    let server = world.server(&["--listen", &server.address]);
    let [ana, _] = world.auto_play(&server, &[]);
    assert_eq!(ana.events("thrown")[0], thrown);
    let ask =
        |line: &str| world.run("Cy", &words(&format!("{line} {} --json", server.invite))).ok();
    assert_eq!(ask("matches --server").events("match")[0]["house"], house());
    assert_eq!(ask("standings --game casino").events("standing").len(), 2);
}

#[test]
fn a_host_resumes_with_them_whatever_its_flags() {
    let world = World::new();
    let mut ana = world.craps("Ana", &with_house("host --json --listen 127.0.0.1:0 --rolls 2"));
    let listening = ana.event("listening");
    let (mut bo, _) = world.sit("Bo", &text(&listening["invite"]), &["--auto"]);
    let start = bo.event("match_started");
    ana.event("prompt");
    ana.kill();

    let again = format!("host --json --auto --listen {}", text(&listening["address"]));
    world.craps("Ana", &words(&again)).wait().ok();
    assert_eq!(bo.event("match_ended")["reason"], "rolls");
    let verified = world.run("Ana", &["verify", "--json"]).ok().events("verified").remove(0);
    assert_eq!((&verified["match"], &verified["house"]), (&start["match"], &house()));
}

#[test]
fn a_tournament_and_a_challenge_tell_them() {
    let world = World::new();
    let server = world.server(&[]);
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|user| {
        let mut person = world.craps(user, &["lobby", &server.invite, "--name", user]);
        person.line("You are in the lobby");
        person
    });
    ana.type_line("tournament new Cup --odds 0");
    bo.line("Cup");
    bo.type_line("tournament show");
    assert!(bo.line("no odds are taken").contains("15 rolls"));

    ana.type_line(&format!("challenge Bo {FLAGS}"));
    let offer = bo.line("Ana challenges you.");
    assert!(offer.contains("The limit is 100") && offer.contains("the minimum is 5"), "{offer}");
    bo.type_line("accept");
    bo.line(WORDS);
}

#[cfg(unix)]
#[test]
fn a_guest_by_ssh_can_give_them() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let played =
        world.ssh_guest("Bo", &gateway.address).run(&format!("solo --auto --json {FLAGS}"));
    assert_eq!(played.ok().events("match_started")[0]["rules"]["house"], house());
}

#[cfg(unix)]
#[test]
fn the_form_unfolds_them_and_points_at_a_minimum_above_the_maximum() {
    let world = World::new();
    let mut keys = world.terminal("Ana", &["--no-animation"]);
    keys.sees("Two at this keyboard").press("3");
    keys.sees("Your name").press("\t ");
    assert!(!keys.sees("House rules").text().contains("Minimum"));
    keys.press("\t\t\t \t \t60\r");
    keys.sees("Minimum: the table's minimum must be").press("\t200\r");
    keys.sees("roll 1").signal("TERM");
    keys.ends();
    let verified = world.run("Ana", &["verify"]).ok().printed();
    assert!(verified.contains("House rules: all bets, min 60, max 200."), "{verified}");
}

#[cfg(unix)]
#[test]
fn playing_again_from_the_end_page_keeps_them() {
    let world = World::new();
    let flags = [with_house("play --no-animation --rolls 1"), vec!["--dice", "3 4"]].concat();
    let mut keys = world.terminal("Ana", &flags);
    keys.sees("Your last bets").press(":field 5\r");
    keys.sees("Your 5 would").press(" ");
    keys.sees("Play again?").press("y\r");
    keys.sees("Your last bets").signal("TERM");
    keys.ends();
    let rows = world.run("Ana", &["matches", "--json"]).ok().events("match");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["house"])), [&house(), &house()]);
}

/// Bets `bets` on one roll of solo play, and then leaves. Returns the chips that are left.
#[cfg(unix)]
fn play_one_roll(world: &World, flags: &str, bets: &str) -> Value {
    let mut ana = world.craps("Ana", &words(&format!("solo --json --game casino {flags}")));
    ana.event("prompt");
    ana.type_line(&format!("bets {bets}"));
    ana.event("thrown");
    ana.type_line("quit");
    ana.finish().ok().events("match_ended")[0]["chips"][0].clone()
}

/// Takes the menu's offer to carry on, and returns the rules of the match that starts.
#[cfg(unix)]
pub fn carry_on(world: &World) -> Value {
    let mut keys = world.terminal("Ana", &["--no-animation"]);
    keys.sees("Two at this keyboard").press("3");
    keys.sees("carry on with").press("\r");
    keys.sees("roll 1").signal("TERM");
    keys.ends();
    let record = world.run("Ana", &words("export --format jsonl")).ok();
    record.events("match_started")[0]["rules"].clone()
}

#[cfg(unix)]
#[test]
fn solo_carries_on_with_the_last_chips_from_fair_dice_at_the_same_limits() {
    let world = World::new();
    let chips = play_one_roll(&world, "--chips 1000 --min 5", r#"{"pass":10}"#);
    assert_ne!(chips, 1000, "the bet has won, lost or been forfeited");
    play_one_roll(&world, "--seed 1", r#"{"field":50}"#);
    world.run("Ana", &words("solo --game casino")).ok();

    let rules = carry_on(&world);
    assert_eq!(rules["chips"], chips);
    assert_eq!((&rules["house"]["min"], &rules["house"]["max"]), (&json!(5), &json!(100)));
}

#[cfg(unix)]
#[test]
fn a_killed_match_carries_on_without_its_fixed_bets() {
    let world = World::new();
    let mut ana = world.craps("Ana", &words("solo --json --game casino --bets all"));
    // No first roll decides the fire bet, and a place bet is off on a come-out.
    for bets in [r#"{"fire":7,"place-6":12}"#, "{}"] {
        ana.event("prompt");
        ana.type_line(&format!("bets {bets}"));
    }
    // The refusal shows that the first roll is over.
    ana.event("error");
    ana.kill();
    assert_eq!(carry_on(&world)["chips"], 493);
}

#[cfg(unix)]
#[test]
fn too_few_chips_for_the_minimum_are_not_offered_and_nor_are_earlier_ones() {
    let world = World::new();
    play_one_roll(&world, "--chips 1000", "{}");
    // Leaving forfeits the fire bet, which no first roll decides.
    for (flags, left) in [("--chips 10", 0), ("--chips 14 --min 5", 4)] {
        let flags = format!("--bets all --max 50 {flags}");
        assert_eq!(play_one_roll(&world, &flags, r#"{"fire":10}"#), left);
        let mut keys = world.terminal("Ana", &["--no-animation"]);
        keys.sees("Two at this keyboard").press("3");
        assert!(!keys.sees("Seed").text().contains("carry on"));
    }
}
