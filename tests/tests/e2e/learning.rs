//! The lesson, hints and the end of a match, with the real program.

use serde_json::json;

use crate::support::{World, text};

#[test]
fn the_lesson_works_in_line_mode_and_a_wrong_bet_changes_nothing() {
    let world = World::new();
    let mut craps = world.craps("Ana", &["learn"]);
    let typed = "field 5\n\nPass 10\n\npass 10\n\nodds max\nodds 10\n\npass 10\n\nplace 8 12\n\n\n\
        pass 10, field 20\n\nno";
    craps.type_line(typed);
    let printed = craps.wait().ok().printed();
    let mut rest = printed.as_str();
    for part in [
        "The basic bet is called pass",
        "You can try field in a real match",
        "Before you roll, type pass 10",
        "10 on pass odds is enough",
        "is a seven-out",
        "Ana wins the match, 554 chips to 550!",
        "craps play --game casino --opponent steady",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in {printed}")).1;
    }
    assert_eq!(printed.matches("The basic bet").count(), 1);
}

#[test]
fn a_hint_is_a_call_that_a_bot_can_send_but_never_against_a_person() {
    let world = World::new();
    let mut bot = world.craps("Ana", &["play", "--game", "casino", "--rolls", "1", "--json"]);
    bot.type_line("hint");
    let hint = bot.event("hint");
    bot.type_line(&text(&hint["call"]));
    assert_eq!(bot.event("layout")["bets"], hint["bets"]);

    let server = world.server(&[]);
    let mut players = ["Ana", "Bo"]
        .map(|name| world.craps(name, &["join", &server.invite, "--game", "casino", "--json"]));
    players[1].event("prompt");
    players[1].type_line("hint");
    assert!(text(&players[1].event("error")["message"]).contains("against a person"));
}

#[test]
fn casino_stats_have_the_dice_the_longest_hand_and_the_best_and_worst_session() {
    let world = World::new();
    let (mut gains, mut totals, mut longest) = (Vec::new(), [0; 11], 0);
    for _ in 0..3 {
        let played = world.run("Ana", &["solo", "--game", "casino", "--auto", "--json"]).ok();
        gains.push(played.events("match_ended")[0]["chips"][0].as_i64().unwrap() - 500);
        let (mut hand, mut point_is_on) = (0, false);
        for thrown in played.events("thrown") {
            let total: u64 =
                thrown["dice"].as_array().unwrap().iter().filter_map(|die| die.as_u64()).sum();
            totals[total as usize - 2] += 1;
            longest = longest.max(hand + 1);
            hand = if point_is_on && total == 7 { 0 } else { hand + 1 };
            point_is_on = !thrown["point"].is_null();
        }
    }
    let stats = &world.run("Ana", &["stats", "--json"]).ok().events("stats")[0]["casino"];
    assert_eq!(
        json!(["totals", "longest_hand", "best_session", "worst_session"].map(|name| &stats[name])),
        json!([totals, longest, gains.iter().max(), gains.iter().min()])
    );
    assert!(
        world
            .run("Ana", &["stats"])
            .ok()
            .printed()
            .contains(&format!("Longest hand   {longest} roll"))
    );
}

#[test]
fn the_bold_opponent_repeats_itself_only_with_practice_dice() {
    let first_bets = |flags: &[&str]| {
        let args = [&["play", "--game", "casino", "--auto", "--json"], flags].concat();
        let thrown = World::new().run("Ana", &args).ok().events("thrown");
        thrown.iter().map(|thrown| thrown["bets"][1].to_string()).collect::<Vec<_>>()
    };
    assert_eq!(first_bets(&["--seed", "5"]), first_bets(&["--seed", "5"]));
    // Every match of one roll starts from the same position.
    let args = ["play", "--game", "casino", "--auto", "--json", "--rolls", "1", "--matches", "40"];
    let thrown = World::new().run("Ana", &args).ok().events("thrown");
    let firsts = thrown.iter().filter(|thrown| thrown["seq"] == 2);
    let mut openings: Vec<_> = firsts.map(|thrown| thrown["bets"][1].to_string()).collect();
    openings.dedup();
    assert!(openings.len() > 1, "{openings:?}");
}

#[cfg(unix)]
#[test]
fn the_menu_starts_with_the_lesson_and_offers_the_bold_opponent_after_a_win() {
    let world = World::new();
    let mut keys = world.terminal("Ana", &[]);
    keys.sees("▶ l Learn to play").press("\r");
    keys.sees("The basic bet is called pass").press("q\r");
    keys.sees("▶ 1 Play the computer").press("\r");
    keys.sees("classic").press("\t\x1b[C");
    keys.sees("◀ steady ▶").press("\x03");
    keys.exits(0);

    // Only fair dice count. Ana bets less than the computer, so she wins half of these matches.
    let play = [
        "play",
        "--game",
        "casino",
        "--opponent",
        "steady",
        "--rolls",
        "1",
        "--auto",
        "--json",
        "--matches",
        "40",
    ];
    assert!(
        world.run("Ana", &play).ok().events("match_ended").iter().any(|end| end["winner"] == 0)
    );
    let mut keys = world.terminal("Ana", &[]);
    keys.sees("▶ 1 Play the computer").press("\r");
    keys.sees("classic").press("\t\x1b[C");
    keys.sees("◀ bold ▶");
}

#[cfg(unix)]
#[test]
fn the_last_page_replays_saves_and_goes_on_to_the_bold_opponent() {
    let world = World::new();
    let play = [
        "play",
        "--game",
        "casino",
        "--opponent",
        "steady",
        "--rolls",
        "1",
        "--dice",
        "1 1",
        "--no-animation",
    ];
    let mut keys = world.terminal("Ana", &play);
    keys.sees("Your last bets").press("f ");
    keys.sees("Ana's luck: +10").press("r\r");
    keys.sees("replay of").press("q");
    keys.sees("Ana's luck").press("s\r");
    let page = keys.sees("Saved craps-").text();
    let file = page.split_whitespace().find(|word| word.ends_with(".html")).unwrap();
    let saved = std::fs::read_to_string(world.path(file)).unwrap();
    assert!(saved.contains("510 chips to 490"));
    keys.press("b\r");
    keys.sees("Your last bets").press("\x03");
    keys.exits(0).sees("Turning point: on roll 1");
}
