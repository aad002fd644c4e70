//! A person's name is theirs from their first visit to a server, and a script claims none.

use serde_json::json;

use crate::support::{MockRelay, Server, Terminal, World, text};

/// What a stranger gets who tries to claim `name`.
#[track_caller]
fn assert_taken(world: &World, server: &Server, name: &str) {
    world.run("Stranger", &["claim", &server.address, "--name", name]).fails(1, "is taken");
}

#[track_caller]
fn assert_free(world: &World, server: &Server, name: &str) {
    world.run("Stranger", &["claim", &server.address, "--name", name]).ok();
}

fn leave(person: &mut Terminal) {
    person.press("\x03");
    person.exits(0);
}

#[test]
fn the_lobby_asks_once_for_a_name_and_name_changes_it() {
    let world = World::new();
    let server = world.server(&[]);
    assert_free(&world, &server, "Cy");
    let mut ana = world.terminal("root", &["lobby", &server.invite]);
    assert!(!ana.sees("Choose your name").sees("Player ").text().contains("root"));
    ana.press("cy\r");
    ana.sees("The name Cy is taken").press("\x7f\x7fAna\r");
    ana.sees("you are Ana").sees("The name Ana is yours").sees("name NEW");
    assert_taken(&world, &server, "ana");

    ana.press("name Cy\r");
    ana.sees("The name Cy is taken").press("name Mary Ann\r");
    ana.sees("Mary Ann is yours on this server").press(" ");
    leave(ana.sees("you are Mary Ann"));
    world.terminal("root", &["lobby"]).sees("you are Mary Ann");
}

#[test]
fn going_back_from_the_question_claims_nothing() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite]);
    ana.sees("Choose your name").press("\x1b");
    ana.exits(0);
    assert_free(&world, &server, "Ana");
}

#[test]
fn someone_whose_claim_cannot_be_saved_is_told_and_gets_in() {
    let world = World::new();
    let server = world.server(&[]);
    std::fs::create_dir(world.path("Ana")).unwrap();
    std::fs::write(world.path("Ana/claims"), "in the way").unwrap();
    let mut ana = world.terminal("Ana", &["lobby", &server.invite]);
    ana.sees("Choose your name").press("\r");
    ana.sees("you are Ana").sees("could not be made yours");
}

#[test]
fn a_name_that_needs_no_question_is_claimed_on_every_way_in() {
    let world = World::new();
    let server = world.server(&[]);
    for (user, args) in [
        ("Ana", &["lobby", "--name", "Ana"][..]),
        ("Bo", &["lobby", "--plain"]),
        ("Cy", &["join", "--private"]),
        ("Di", &["join", "--private", "--plain"]),
    ] {
        let mut person = world.terminal(user, &[args, &[&server.invite]].concat());
        person.sees(&format!("The name {user} is yours"));
        assert_taken(&world, &server, user);
    }
}

#[test]
fn root_is_asked_in_line_mode_and_on_the_way_to_a_table() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.terminal("root", &["lobby", &server.invite, "--plain"]);
    ana.sees("Your name on this server?").press(&format!("{}\r", "x".repeat(30)));
    ana.sees("That is no name").press("Ana\r");
    ana.sees("The name Ana is yours");
    let mut bo = world.terminal("admin", &["join", &server.invite]);
    bo.sees("Choose your name").press("Bo\r");
    bo.sees("Waiting for a second player").sees("The name Bo is yours");
}

#[test]
fn a_script_claims_only_the_name_that_it_asks_to() {
    let world = World::new();
    let server = world.server(&[]);
    world.run("Ana", &["lobby", &server.invite]).ok();
    world.terminal("Bo", &["lobby", &server.invite, "--json"]).sees("\"lobby\"");
    let mut cy = world.terminal("Cy", &["join", &server.invite, "--auto"]);
    cy.sees("Waiting for a second player");
    ["Ana", "Bo", "Cy"].into_iter().for_each(|name| assert_free(&world, &server, name));

    let mut bot = world.craps("root", &["lobby", &server.invite, "--json"]);
    bot.type_line("name Ana\nname\nNAME  Bot \r\nname Bot\nsay hello");
    let bot = bot.finish().ok();
    let codes: Vec<_> = bot.events("error").iter().map(|error| text(&error["code"])).collect();
    assert_eq!(codes, ["name_taken", "bad_request"]);
    let claimed = bot.events("claimed");
    assert_eq!((&claimed[0]["name"], &claimed[0]), (&json!("Bot"), &claimed[1]));
    assert_eq!(bot.events("chat")[0]["name"], "Bot");
}

#[test]
fn a_newcomer_does_not_take_the_name_of_a_host_or_of_a_player_who_has_no_claim() {
    let world = World::new();
    let mut host = world.craps("Ana", &["host", "--json", "--listen", "127.0.0.1:0"]);
    let invite = text(&host.event("listening")["invite"]);
    host.event("seated");
    let mut other = world.terminal("Other", &["join", &invite, "--name", "Ana"]);
    other.sees("Ana 2");
    world.run("Stranger", &["claim", &invite, "--name", "Ana"]).ok();
}

#[test]
fn people_get_in_while_claims_are_slowed_and_their_names_follow() {
    let (world, relay) = (World::new(), MockRelay::start(false));
    let server = world.server(&["--relay", &relay.address]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite]);
    let mut bo = world.terminal("root", &["join", &server.invite]);
    ana.sees("Choose your name");
    bo.sees("Choose your name");
    let mut crowd = world.craps("Crowd", &["lobby", &server.invite, "--json"]);
    (1..=6).for_each(|number| crowd.type_line(&format!("name Crowd{number}")));
    assert_eq!(crowd.event("error")["code"], "too_fast");

    ana.press("\r");
    bo.press("Bo\r");
    ana.sees("you are Ana").sees("slowing claims");
    bo.sees("Waiting for a second player").sees("goes on trying for Bo");
    ana.sees("you are Ana ★");
    wait_for_claim(&world, "root");
    assert_taken(&world, &server, "Bo");
}

#[test]
fn an_unasked_claim_passes_over_a_name_that_someone_has_in_the_lobby() {
    let world = World::new();
    let server = world.server(&[]);
    let mut bot = world.craps("Bot", &["lobby", &server.invite, "--name", "Jay", "--json"]);
    bot.event("lobby");
    let mut jay = world.terminal("Jay", &["lobby", &server.invite, "--plain"]);
    jay.sees("Jay ").press("say hello\r");
    assert_ne!(bot.event("chat")["name"], "Jay");
    assert_free(&world, &server, "Jay");
}

#[test]
fn an_unasked_claim_takes_a_name_with_results_only_for_whoever_played_them() {
    let world = World::new();
    let server = world.server(&[]);
    world.auto_play(&server, &[]);
    let join = ["join", &server.invite, "--private", "--plain", "--name", "Ana"];
    let mut other = world.terminal("Other", &join);
    assert!(!other.sees("Waiting for").text().contains("is yours"));
    world.terminal("Ana", &join).sees("The name Ana is yours");
}

#[test]
fn a_script_and_its_owner_do_not_put_each_other_out_of_the_lobby() {
    let world = World::new();
    let server = world.server(&[]);
    let script = ["lobby", &server.invite, "--name", "Mo", "--json"];
    let person = ["lobby", &server.invite, "--name", "Mo"];
    let mut mo = world.terminal("Mo", &person);
    mo.sees("you are Mo ★");
    assert_eq!(world.run("Mo", &script).ok().events("lobby")[0]["name"], "Mo 2");
    leave(&mut mo);

    let mut bot = world.craps("Mo", &script);
    assert_eq!(bot.event("lobby")["name"], "Mo");
    world.terminal("Mo", &person).sees("you are Mo 2");
    bot.finish().ok();
}

/// A table shows nothing when a claim goes through, so this watches the data folder.
fn wait_for_claim(world: &World, user: &str) {
    let is_made = || {
        let files = crate::support::files(&world.path(user).join("claims"));
        let texts = files.into_iter().filter_map(|file| std::fs::read_to_string(file).ok());
        texts.into_iter().any(|text| text.contains("code") && !text.contains("pending"))
    };
    let made = (0..10_000).any(|_| {
        world.run("Stranger", &["stats"]);
        is_made()
    });
    assert!(made, "the claim was never made");
}
