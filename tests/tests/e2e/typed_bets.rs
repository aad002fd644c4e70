//! The casino game in line mode and JSON mode, and looking back on it.

use serde_json::{Value, json};

use crate::support::{Ended, World, text};

/// Pipes all of `input` into a casino game at once.
fn piped(world: &World, args: &[&str], input: &[&str]) -> Ended {
    let mut craps = world.craps("Ana", &[args, &["--game", "casino"]].concat());
    input.iter().for_each(|line| craps.type_line(line));
    craps.finish().ok()
}

fn field(events: Vec<Value>, name: &str) -> Value {
    events.into_iter().map(|mut event| event[name].take()).collect()
}

fn assert_in_order(ended: &Ended, parts: &[&str]) {
    let mut lines = ended.lines.iter();
    for part in parts {
        assert!(lines.any(|line| line.contains(part)), "no {part:?} in {:#?}", ended.lines);
    }
}

#[test]
fn a_match_is_told_live_as_its_export_tells_it() {
    let world = World::new();
    let args = ["solo", "--rolls", "3", "--dice", "3 3, 4 5, 5 1, 3 4"];
    let input = ["pass 10", "", "odds max", "come 5", "ready", "place 8 12", "roll"];
    let told = [
        "Ana has 10 on pass.",
        "Ana rolls 3 + 3 = 6. The point is 6.",
        "Ana has 10 on pass, 50 on pass odds, 5 on come.",
        "Ana: come moves to 9.",
        "Last call",
        "Ana: pass wins 10, pass odds win 60.",
        "Bets are closed.",
        "Ana takes back 12 on place 8.",
        "Ana: come on 9 loses 5.",
        "Ana finishes with 565 chips.",
        "Ana: 565 chips, 65 up; 2 bets won, 1 lost.",
    ];
    assert_in_order(&piped(&world, &args, &input), &told);
    for command in ["export", "replay"] {
        assert_in_order(&world.run("Ana", &[command]).ok(), &told);
    }
    assert_in_order(&world.run("Ana", &["verify"]).ok(), &["seal, bet and payout", "565 chips"]);
}

#[test]
fn a_refused_bet_gets_its_reason_and_changes_nothing() {
    let refused = [
        ("field 51", "The limit on field is 50."),
        ("yo 11", "The limit on eleven is 10."),
        ("pass 0", "Pass is fixed at 10"),
        ("odds 10", "say pass odds or don't pass odds"),
        ("pass odds 31", "30 at most"),
        ("don't pass 11", "only be lowered from 10"),
        ("come odds 9 max", "none on come 9"),
        ("come 9 5", "Only a roll moves"),
        ("wager 5", "name a spot"),
        (r#"bets {"field":5}"#, "Pass is fixed at 10"),
    ];
    let input =
        [&["pass 10", "dont-pass 10", "", "hard 4 2"][..], &refused.map(|(line, _)| line), &[""]];
    let ended = piped(&World::new(), &["solo", "--json", "--dice", "1 3"], &input.concat());
    let errors = ended.events("error");
    assert_eq!(errors.len(), refused.len());
    for (error, (line, reason)) in errors.iter().zip(refused) {
        assert!(
            error["code"] == "bad_bet" && text(&error["message"]).contains(reason),
            "{line}: {error}"
        );
    }
    let bets =
        json!([[{"pass": 10, "dont-pass": 10}], [{"pass": 10, "dont-pass": 10, "hard-4": 2}]]);
    assert_eq!(field(ended.events("thrown"), "bets"), bets);
}

#[test]
fn same_repeats_clear_takes_down_and_odds_follow_their_bet() {
    let input = [
        "dont pass 10",
        "field 5",
        "",
        "yo 1",
        "same",
        "odds max",
        "dont pass 4",
        "",
        "clear",
        "status",
    ];
    let ended = piped(&World::new(), &["solo", "--json", "--dice", "1 3, 2 3"], &input);
    let second = json!([{"dont-pass": 4, "dont-pass-odds": 24, "eleven": 1, "field": 5}]);
    assert_eq!(ended.events("thrown")[1]["bets"], second);
    let status = &ended.events("status")[0];
    assert_eq!((&status["bets"], &status["point"]), (&json!({}), &json!(4)));
    assert_eq!(status["standing"], json!([{"dont-pass": 4, "dont-pass-odds": 24}]));
}

#[test]
fn a_bot_that_repeats_a_wrong_answer_is_stopped_with_the_last_reason() {
    let endless = [
        ("casino", "pass 10\n", "bets {}", "fixed at 10"),
        ("casino", "pass 10\n", "dance", "not a command"),
        ("classic", "10\n", "yes", "roll"),
    ];
    for (game, start, wrong, reason) in endless {
        let world = World::new();
        let mut bot = world.craps("Ana", &["solo", "--json", "--dice", "2 2, 3 3", "--game", game]);
        // Refusals at an earlier prompt do not count.
        bot.type_line(&("dance\n".repeat(99) + start + &format!("\n{wrong}").repeat(150)));
        let errors = bot.finish().fails(1, "").events("error");
        assert_eq!(errors.len(), 199, "{wrong}");
        assert!(text(&errors[198]["message"]).contains(reason), "{}", errors[198]);
    }
}

#[test]
fn max_is_the_limit_and_same_looks_back_one_roll() {
    let input = ["place 6 max", "field 5", "", "clear", "", "same", ""];
    let ended = piped(&World::new(), &["solo", "--json", "--dice", "1 3, 2 3"], &input);
    let bets = json!([[{"place-6": 50, "field": 5}], [{}], [{}]]);
    assert_eq!(field(ended.events("thrown"), "bets"), bets);
}

#[test]
fn a_line_of_calls_gets_one_layout_or_one_error() {
    let input = ["pass 10, place 6 5", "field 5, yo 11", "bets off", "undo", "undo", "clear"];
    let ended = piped(&World::new(), &["solo", "--json"], &input);
    let made = json!({"pass": 10, "place-6": 5});
    let layouts = ended.events("layout");
    assert_eq!(field(layouts.clone(), "bets"), json!([made, {"pass": 10}, made, {}, {}]));
    assert_eq!(layouts[0]["note"], "5 on place 6 is paid short; 6 pays in full.");
    assert_eq!(
        layouts[1],
        json!({"event": "layout", "seat": 0, "bets": {"pass": 10}, "in_hand": 490})
    );
    assert_eq!(field(ended.events("error"), "code"), json!(["bad_bet"]));
}

#[test]
fn press_and_off_look_back_over_the_rolls() {
    let input = ["$12 six and eight", "", "", "press", "off", "", "bet roll", "on", "place 5 7"];
    let ended = piped(&World::new(), &["solo", "--dice", "1 3, 5 3, 2 3, 2 3"], &input);
    let told = [
        "You have 12 on place 6, 24 on place 8,",
        "You have no bets,",
        "You have 12 on place 6, 24 on place 8,",
        "7 on place 5 is paid short; 10 pays in full.",
    ];
    assert_in_order(&ended, &told);
}

#[test]
fn a_prompt_has_all_that_a_bot_needs() {
    let input = [r#"bets {"pass":10}"#, r#"bets {"field":5}"#];
    let args = ["play", "--hotseat", "--json", "--dice", "2 3"];
    let mut prompt = piped(&World::new(), &args, &input).events("prompt").remove(2);
    let allowed = prompt["allowed"].take();
    let wanted = json!({
        "event": "prompt", "ask": "bets", "seat": 0, "roll": 1, "rolls": 30, "point": 5,
        "chips": [490, 495], "standing": [{"pass": 10}, {}], "allowed": null,
    });
    assert_eq!(prompt, wanted);
    assert_eq!(allowed.as_object().unwrap().len(), 47);
    let some = ["pass", "pass-odds", "dont-pass", "come", "two"].map(|spot| &allowed[spot]);
    assert_eq!(json!(some), json!([[10, 10], [0, 40], [0, 0], [0, 50], [0, 10]]));
}

#[test]
fn a_prompt_under_house_rules_has_them_and_the_run_of_the_dice() {
    let args = ["solo", "--json", "--bets", "all", "--min", "5", "--dice", "2 2, 1 2, 3 1"];
    let input = [r#"bets {"small":2}"#, "", "", r#"bets {"small":2,"buy-4":4}"#];
    let ended = piped(&World::new(), &args, &input);
    let prompt = &ended.events("prompt")[3];
    let house =
        json!({"bets": "all", "max": 50, "min": 5, "odds": "345", "field_12": 2, "working": false});
    let added = ["house", "totals_rolled", "points_made"].map(|name| &prompt[name]);
    assert_eq!(json!(added), json!([house, [3, 4], [4]]));
    let allowed = &prompt["allowed"];
    assert_eq!(allowed.as_object().unwrap().len(), 80);
    let some = ["buy-4", "lay-4", "hop-4-5", "small", "tall", "fire"].map(|spot| &allowed[spot]);
    assert_eq!(json!(some), json!([[0, 50], [0, 100], [0, 10], [2, 2], [0, 0], [0, 0]]));
    assert_eq!(ended.events("error")[0]["message"], "The minimum on buy 4 is 5.");
}

#[test]
fn commission_and_bonus_bets_are_told() {
    let dice = "2 2, 1 3, 1 1, 1 2, 2 3, 3 3, 3 4";
    let args = ["solo", "--bets", "all", "--odds", "2", "--rolls", "3", "--dice", dice];
    let input = ["help bets", "small 2, buy the 4 for 25", "", "", ""];
    let told = [
        "Odds go up to 2x.",
        "hop 4-5     11.11%  15:1",
        "up to what wins 2x the bet",
        "Your small needs 2, 3, 5, 6.",
        "Ana: buy 4 wins 49 after 1 commission.",
        "until every line, come and bonus bet is decided",
        "Ana takes back 25 on buy 4.",
        "All small! 2 to 6 have all come before a 7",
        "Ana: small wins 60.",
        "Ana finishes with 609 chips.",
    ];
    assert_in_order(&piped(&World::new(), &args, &input), &told);
}

#[test]
fn a_player_under_the_minimum_is_told_what_is_left() {
    let args = ["solo", "--chips", "15", "--max", "10", "--min", "10", "--dice", "1 1"];
    let told = ["Ana is under the minimum of 10", "Try hard 8 1", "You have 1 on hard 8"];
    assert_in_order(&piped(&World::new(), &args, &["pass 10", "", "hard 8 1"]), &told);
}

#[test]
fn each_hears_who_is_ready_and_sees_no_bet_before_the_roll() {
    let world = World::new();
    let server = world.server(&["--dice", "4 3"]);
    let mut ana = world.craps("Ana", &["join", &server.invite, "--game", "casino"]);
    ana.line("Waiting for an opponent");
    let mut bo = world.craps("Bo", &["join", &server.invite, "--game", "casino"]);
    ["field 17", "roll", "say done"].iter().for_each(|line| ana.type_line(line));
    ana.line("Your bets are sealed. Waiting for Bo.");
    bo.line("Ana is ready.");
    bo.line("Ana: done");
    bo.type_line("status");
    assert!(bo.line("Ana: 500 chips").ends_with("After the last roll: no bets. Ready."));
    bo.type_line("roll");
    bo.line("Ana: field loses 17.");
}

#[cfg(unix)]
#[test]
fn the_second_at_one_keyboard_does_not_see_the_bets_of_the_first() {
    let world = World::new();
    let args = [
        "play",
        "--hotseat",
        "--plain",
        "--game",
        "casino",
        "--name",
        "Ana",
        "--name",
        "Bo",
        "--seed",
        "1",
    ];
    let mut keys = world.terminal("Ana", &args);
    keys.sees("Ana, your bets?").press("field 17\r");
    keys.sees("17 on field").press("roll\r");
    keys.sees("Bo, your bets?").press("status\r");
    let screen = keys.sees("Ready.").text();
    assert!(!screen.contains("field") && !screen.contains("483"), "{screen}");
}

#[cfg(unix)]
#[test]
fn the_menu_sets_up_a_casino_game() {
    let world = World::new();
    let mut keys = world.terminal("Ana", &[]);
    keys.sees("Solo").press("3");
    keys.sees("classic").press("\t\x1b[C");
    keys.sees("Rolls").press("\t7\t900\r");
    keys.sees("Ana (you)").press("\x03");
    keys.exits(0);
    let rules = &world.run("Ana", &["export", "--json"]).ok().events("match_started")[0]["rules"];
    assert_eq!(json!([rules["game"], rules["rolls"], rules["chips"]]), json!(["casino", 7, 900]));
}

#[test]
fn stats_keep_the_two_games_apart() {
    let world = World::new();
    let played = piped(&world, &["solo", "--json", "--rolls", "2"], &["field 18", "", "same", ""]);
    piped(&world, &["solo", "--seed", "1"], &["field 50", ""]);
    let gain = played.events("match_ended")[0]["chips"][0].as_i64().unwrap() - 500;
    let stats = world.run("Ana", &["stats", "--json"]).ok().events("stats").remove(0);
    assert_eq!(
        json!(["matches", "chips", "rolls", "practice"].map(|name| &stats[name])),
        json!([0, 0, 0, 0])
    );
    let casino = &stats["casino"];
    assert_eq!(
        json!([casino["matches"], casino["practice"], casino["chips"]]),
        json!([1, 1, gain])
    );
    let bets = ["kind", "staked", "chips", "expected"].map(|name| &casino["bets"][0][name]);
    assert_eq!(json!(bets), json!(["field", 36, gain, -2.0]));
    assert_in_order(&world.run("Ana", &["stats"]).ok(), &["Casino   1 match:", "Expected", "-2.0"]);
}
