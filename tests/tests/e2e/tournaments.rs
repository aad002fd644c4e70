//! Tournaments in JSON mode and line mode, from their opening to their champion.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Ended, MockListener, Program, Server, World, text};

/// Matches of one game cannot be drawn. No clock runs out on a busy machine.
const QUICK: &str = "--pause 0 --to 1 --clock 600 --grace 600";

fn in_lobby(world: &World, server: &Server, user: &str, flags: &[&str]) -> Program {
    world.craps(user, &[&["lobby", &server.invite, "--json"], flags].concat())
}

/// The `tournament` or `error` event that comes next after a tournament command.
fn command(person: &mut Program, line: &str) -> Value {
    person.type_line(&format!("tournament {line}"));
    next_of(person, &["tournament", "error"])
}

fn next_of(person: &mut Program, events: &[&str]) -> Value {
    person.until(&events.join(" or "), |line| {
        let object: Value = serde_json::from_str(line).unwrap();
        events.iter().any(|event| object["event"] == *event).then_some(object)
    })
}

/// Has Ana open a tournament, and gives its id too.
fn organiser(world: &World, server: &Server, flags: &str) -> (Program, String) {
    let mut ana = in_lobby(world, server, "Ana", &[]);
    let id = text(&command(&mut ana, &format!("new Friday Dice {flags}"))["tournament"]);
    (ana, id)
}

fn enter(mut player: Program) -> Program {
    player.type_line("tournament enter");
    player.event("claimed");
    assert_eq!(next_of(&mut player, &["tournament", "error"])["event"], "tournament");
    player
}

/// Answers prompts, and sends nothing else, until the tournament is over. Gives its last event.
fn play_out(player: &mut Program) -> Value {
    loop {
        let event = next_of(player, &["prompt", "tournament", "error"]);
        match (event["ask"].as_str(), event["state"].as_str()) {
            (Some("wager"), _) => player.type_line("wager 1"),
            (Some("roll"), _) => player.type_line("roll"),
            (Some("bets"), _) => player.type_line("bets {}"),
            (None, Some("finished")) => return event,
            (None, Some(_)) => {}
            _ => panic!("{event}"),
        }
    }
}

fn each<'a>(list: &'a Value, field: &'a str) -> impl Iterator<Item = &'a Value> {
    list.as_array().unwrap().iter().map(move |item| &item[field])
}

/// Requires that each match came after a `tournament` event with its pairing.
fn check_seats(name: &str, player: &Ended) {
    let (mut paired, mut seated) = (0, 0);
    for event in player.lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        if event["event"] == "tournament" {
            let pairs = each(&event["pairings"], "players").map(|pair| pair.as_array().unwrap());
            paired = pairs.filter(|pair| pair.len() == 2 && pair.contains(&json!(name))).count();
        } else if event["event"] == "seated" {
            seated += 1;
            assert_eq!(seated, paired, "{}", player.printed());
        }
    }
    assert_eq!(seated, paired, "{}", player.printed());
    assert!(player.events("error").is_empty(), "{}", player.printed());
}

#[test]
fn bots_play_to_a_champion_with_a_bye_and_a_latecomer() {
    let world = World::new();
    let server = world.server(&[]);
    let (mut ana, id) = organiser(&world, &server, &format!("--rounds 2 {QUICK}"));
    let mut bo = enter(in_lobby(&world, &server, "Bo", &[]));
    let bot = |user| enter(in_lobby(&world, &server, user, &["--auto"]));
    let (cy, di) = (bot("Cy"), bot("Di"));

    let started = command(&mut ana, "start");
    assert_eq!((&started["state"], &started["round"]), (&json!("playing"), &json!(1)));
    let bye = json!({"round": 1, "players": ["Di"], "match": null, "winner": "Di"});
    assert_eq!(started["pairings"][1], bye);
    // The first round waits for Bo.
    let ed = bot("Ed");
    let (end, ends) = std::thread::scope(|scope| {
        // These stay until the end, though their input has ended.
        let bots = [cy, di, ed].map(|bot| scope.spawn(|| bot.finish().ok()));
        (play_out(&mut bo), bots.map(|bot| bot.join().unwrap()))
    });

    assert_eq!((&end["tournament"], &end["name"]), (&json!(id), &json!("Friday Dice")));
    assert_eq!(
        (&end["organiser"], &end["round"], &end["rounds"]),
        (&json!("Ana"), &json!(3), &json!(2))
    );
    assert_eq!(each(&end["pairings"], "round").collect::<Vec<_>>(), [1, 1, 2, 2, 3]);
    assert_eq!(end["champion"], end["pairings"][4]["winner"]);
    let mut points = BTreeMap::from(["Bo", "Cy", "Di", "Ed"].map(|name| (name.to_owned(), 0)));
    for winner in each(&end["pairings"], "winner").take(4) {
        *points.get_mut(&text(winner)).unwrap() += 2;
    }
    let rows = each(&end["rows"], "name").zip(each(&end["rows"], "points"));
    assert_eq!(points, rows.map(|(name, sum)| (text(name), sum.as_u64().unwrap())).collect());

    for (name, player) in
        ["Cy", "Di", "Ed", "Bo"].iter().zip(ends.into_iter().chain([bo.finish().ok()]))
    {
        check_seats(name, &player);
        assert_eq!(player.events("tournament").last(), Some(&end), "{name}");
    }
    let results = [(); 4].map(|()| ana.event("result"));
    assert_eq!(results[3]["match"], end["pairings"][4]["match"]);
    // Its answer comes after all that the server has yet to tell her.
    ana.type_line("who");
    let ana = ana.finish().ok();
    assert_eq!(ana.events("tournament").last(), Some(&end));
    let mut stages: Vec<_> = ana
        .events("tournament")
        .iter()
        .map(|at| (text(&at["state"]), at["round"].as_u64()))
        .collect();
    let told = stages.len();
    stages.dedup();
    assert_eq!(stages.len(), told, "{stages:?}");

    let list = |args: &[&str]| world.run("Zed", &[&["tournaments", &server.invite], args].concat());
    assert_eq!(
        list(&[&id.to_lowercase(), "--json"]).ok().events("tournament"),
        std::slice::from_ref(&end)
    );
    assert_eq!(list(&["--json"]).ok().events("tournament")[0]["champion"], end["champion"]);
    let champion = text(&end["champion"]);
    assert!(list(&[]).ok().lines[1].ends_with(&format!("Ana        4        won by {champion}")));
    assert!(list(&[&id]).ok().lines.contains(&format!("  1st  {champion}")));
    let other = if id == "AAAAAA" { "BBBBBB" } else { "AAAAAA" };
    assert_eq!(list(&[other, "--json"]).events("error")[0]["code"], "no_tournament");
}

#[test]
fn the_list_finds_a_tournament_by_its_name() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = in_lobby(&world, &server, "Ana", &[]);
    // Friday could be an id.
    let ids = ["Friday", "The Cup", "Friday"].map(|name| {
        let id = text(&command(&mut ana, &format!("new {name}"))["tournament"]);
        command(&mut ana, "cancel");
        id
    });
    let show = |name: &str| world.run("Zed", &["tournaments", &server.invite, name, "--json"]);
    for (name, id) in [("friday", &ids[2]), (" the  CUP ", &ids[1]), (&ids[0][..5], &ids[0])] {
        assert_eq!(show(name).ok().events("tournament")[0]["tournament"], **id, "{name}");
    }
    assert_eq!(show("The Plate").events("error")[0]["code"], "no_tournament");
}

#[test]
fn each_piped_command_gets_one_answer_in_order() {
    let world = World::new();
    let server = world.server(&[]);
    let listed = world.run("Zed", &["tournaments", &server.invite]).ok();
    assert!(listed.lines[0].starts_with("No tournament has been held."));
    let script = [
        ("show", "no_tournament"),
        ("new", "bad_request"),
        ("new Cup --seed 1", "bad_rules"),
        ("tonight?", "unknown_command"),
        ("NEW  \"The Cup\"", "open"),
        ("new Another", "not_allowed"),
        ("enter", "open"),
        ("start", "not_allowed"),
        ("remove Nobody", "no_person"),
        ("notice Pizza at nine", "open"),
        ("show the cup", "open"),
        ("leave", "open"),
        ("cancel", "cancelled"),
        ("enter", "no_tournament"),
        ("show", "cancelled"),
    ];
    let mut ana = in_lobby(&world, &server, "Ana", &[]);
    script.iter().for_each(|(line, _)| ana.type_line(&format!("tournament {line}")));
    for (line, wanted) in script {
        let answer = next_of(&mut ana, &["tournament", "error"]);
        assert_eq!(answer.get("code").unwrap_or(&answer["state"]), wanted, "{line}: {answer}");
    }
    let ana = ana.finish().ok();
    assert_eq!(ana.events("tournament").len() + ana.events("error").len(), script.len());
    assert_eq!([ana.events("lobby").len(), ana.events("claimed").len()], [1, 1]);
}

#[test]
fn only_the_organiser_commands_it_and_only_a_names_owner_enters() {
    let world = World::new();
    let server = world.server(&[]);
    let (mut ana, _) = organiser(&world, &server, "");
    let mut bo = in_lobby(&world, &server, "Bo", &[]);
    assert_eq!(command(&mut bo, "cancel")["code"], "not_allowed");
    let mut bo = enter(bo);
    let refused = command(&mut bo, "cancel");
    assert!(text(&refused["message"]).contains("Ana"), "{refused}");
    let mut other = in_lobby(&world, &server, "Other", &["--name", "Bo"]);
    assert_eq!(command(&mut other, "enter")["code"], "name_taken");

    let shown = command(&mut ana, "show");
    assert_eq!(shown["state"], "open");
    assert_eq!(shown["rows"], json!([{"rank": 1, "name": "Bo", "points": 0, "tiebreak": 0}]));

    command(&mut ana, "remove bo");
    assert_eq!(bo.event("notice")["message"], "Ana has removed you from Friday Dice.");
    assert_eq!(command(&mut bo, "enter")["code"], "not_allowed");
}

fn stays_in_lobby(mut player: Program) -> Program {
    let told = next_of(&mut player, &["notice", "seated", "error"]);
    assert!(text(&told["message"]).starts_with("Another client of yours"), "{told}");
    player
}

#[test]
fn a_player_without_their_seats_ticket_waits_in_the_lobby_and_plays_the_next_round() {
    let world = World::new();
    let server = world.server(&[]);
    let (mut ana, _) = organiser(&world, &server, &format!("--rounds 2 {QUICK}"));
    let [mut bo, mut cy] = ["Bo", "Cy"].map(|user| enter(in_lobby(&world, &server, user, &[])));
    command(&mut ana, "start");
    for player in [&mut bo, &mut cy] {
        player.event("match_started");
    }
    bo.kill();
    let claimed = world.run("Bo", &["claim", &server.invite, "--name", "Bo", "--json"]).ok();
    let code = text(&claimed.events("claimed")[0]["code"]);
    world.run("Laptop", &["claim", &server.invite, "--name", "Bo", "--code", &code]).ok();
    let mut laptop = stays_in_lobby(in_lobby(&world, &server, "Laptop", &["--name", "Bo"]));

    cy.type_line("resign");
    laptop.event("seated");
    assert_eq!(laptop.event("tournament_table")["round"], 2);
    laptop.event("match_started");
}

#[test]
fn the_lobby_takes_a_restarted_player_back_to_their_seat() {
    let world = World::new();
    let server = world.server(&[]);
    let flags = "--rounds 1 --pause 0 --rolls 2 --clock 600 --grace 600";
    let (mut ana, _) = organiser(&world, &server, flags);
    let mut bo = enter(in_lobby(&world, &server, "Bo", &[]));
    let _cy = enter(in_lobby(&world, &server, "Cy", &["--auto"]));
    command(&mut ana, "start");
    let seated = bo.event("seated");
    assert_eq!(bo.event("tournament_table")["name"], "Friday Dice");
    bo.event("prompt");
    bo.type_line("tournament show");
    assert!(text(&bo.event("error")["message"]).contains("work in the lobby"));
    // A second client in his data folder leaves the seat to the first.
    stays_in_lobby(in_lobby(&world, &server, "Bo", &[])).finish().ok();
    bo.kill();

    let mut bo = in_lobby(&world, &server, "Bo", &[]);
    assert_eq!(bo.event("tournament")["round"], 1);
    assert_eq!(bo.event("seated"), seated);
    assert!(play_out(&mut bo)["champion"].is_string());
    let ends = bo.finish().ok().events("match_ended");
    assert!(ends.iter().all(|end| end["reason"] == "rolls"), "{ends:?}");
}

#[test]
fn a_player_who_is_watching_is_called_to_their_seat() {
    let world = World::new();
    let server = world.server(&[]);
    let (mut ana, _) = organiser(&world, &server, &format!("--rounds 1 {QUICK}"));
    let _waiting = world.sit("Zed", &server.invite, &[]);
    enter(in_lobby(&world, &server, "Bo", &[])).finish().ok();
    let mut bo = world.craps("Bo", &["watch", &server.invite, "--json"]);
    bo.event("watching");
    let _cy = enter(in_lobby(&world, &server, "Cy", &["--auto"]));
    command(&mut ana, "start");
    play_out(&mut bo);
    check_seats("Bo", &bo.finish().ok());
}

#[cfg(unix)]
#[test]
fn a_person_with_a_bye_is_shown_the_match_and_then_the_podium() {
    let world = World::new();
    let server = world.server(&[]);
    let (mut ana, _) = organiser(&world, &server, &format!("--rounds 1 {QUICK}"));
    command(&mut ana, "notice Pizza at nine");
    let [mut bo, _cy] = ["Bo", "Cy"].map(|user| enter(in_lobby(&world, &server, user, &[])));
    let mut di = world.terminal("Di", &["lobby", &server.invite, "--plain"]);
    di.resize(120, 200);
    di.sees("[notice] Ana: Pizza at nine").press("tournament enter\r");
    di.sees("You have entered Friday Dice.");
    command(&mut ana, "start");

    di.sees("You have a bye").sees("You are watching").sees("Friday Dice, round 1 of 1.");
    di.sees("Type help").press("quit\r");
    di.waits_for("the lobby again", |text| text.matches("You are in the lobby").count() == 2);
    di.press("tournament show\r");
    di.sees("TIEBREAK");
    assert_eq!(di.text().matches("You are watching").count(), 1, "{}", di.text());

    bo.event("match_started");
    bo.type_line("resign");
    // Bo has lost, so the final is between the others.
    di.sees("You play Cy.").sees("Friday Dice, the final.").sees("Ranking: 1. Cy (2), 1. Di (2)");
    let in_final = |text: &str| text.split("the final.").last().unwrap().contains("Opening roll");
    di.waits_for("the final's start", in_final).press("resign\r");
    di.sees("Cy is the champion of Friday Dice!").sees("2nd  Di").sees("3rd  Bo");
    assert!(!di.text().contains("Play again?"), "{}", di.text());
}

#[cfg(unix)]
#[test]
fn ssh_guests_play_with_a_key_and_without() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guest = |user| world.ssh_guest(user, &gateway.address);
    let mut bo = guest("Bo").with_key("bo").start("lobby --auto");
    bo.type_line(&format!("tournament new Cup --rounds 1 {QUICK}\ntournament enter"));
    bo.line("You have entered Cup.");
    let mut cy = enter(guest("Cy").start("lobby --json"));
    bo.line("Cy has entered Cup.");
    bo.type_line("tournament start");
    let end = play_out(&mut cy);

    let crowned = format!("{} is the champion of Cup!", text(&end["champion"]));
    assert!(bo.finish().ok().lines.contains(&crowned));
    let shown = guest("Di").run(&format!("tournaments {}", text(&end["tournament"]))).ok();
    assert!(shown.lines.contains(&crowned), "{shown:#?}");
}

#[cfg(unix)]
#[test]
fn an_ssh_guest_gets_their_seat_back_from_a_link_that_still_seems_alive() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let (mut ana, _) = organiser(&world, &server, QUICK);
    let guest = world.ssh_guest("Bo", &gateway.address).with_key("bo");
    let mut first = enter(guest.start("lobby --json"));
    let _cy = enter(in_lobby(&world, &server, "Cy", &[]));
    command(&mut ana, "start");
    let started = first.event("match_started");

    let mut second = guest.start("lobby --json");
    assert_eq!(next_of(&mut second, &["seated", "lobby", "error"])["event"], "seated");
    assert_eq!(second.event("match_started")["match"], started["match"]);
}

#[test]
fn an_older_server_is_named_as_the_reason() {
    let (world, mock) = (World::new(), MockListener::open());
    let listing = world.craps("Ana", &["tournaments", &mock.invite]);
    let _wire = mock.admit_in_version_1();
    listing.finish().fails(1, "older release, which has no tournaments");
}

#[test]
fn the_round_and_the_final_are_played_under_its_house_rules() {
    let world = World::new();
    let server = world.server(&[]);
    let flags = "--rounds 1 --rolls 1 --pause 0 --clock 600 --grace 600 --bets all --min 5";
    let (mut ana, _) = organiser(&world, &server, flags);
    let mut bots = ["Bo", "Cy"].map(|user| enter(in_lobby(&world, &server, user, &["--auto"])));
    command(&mut ana, "start");
    for _ in 0..2 {
        for bot in &mut bots {
            let house = &bot.event("match_started")["rules"]["house"];
            assert_eq!((&house["bets"], &house["min"]), (&json!("all"), &json!(5)));
            assert_eq!(bot.event("match_ended")["reason"], "rolls");
        }
    }
}
