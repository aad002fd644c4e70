//! A tournament on the full screen, and the shared screen that follows one.

use crate::support::{Program, Server, World};

const NEW: &str = "tournament new Cup --rounds 1 --pause 0 --rolls 1 --clock 600 --grace 600";

fn bot(world: &World, name: &str, server: &Server, lines: &[&str]) -> Program {
    let mut bot = world.craps(name, &["lobby", &server.invite, "--json", "--name", name]);
    for line in lines {
        bot.type_line(line);
        bot.event("tournament");
    }
    bot
}

/// Resigning settles a match whatever the dice do.
fn resign(bot: &mut Program) {
    bot.event("prompt");
    bot.type_line("resign");
    bot.event("table_closed");
}

#[test]
fn a_player_presses_nothing_but_bets_from_the_start_to_the_podium() {
    let world = World::new();
    let server = world.server(&[]);
    let mut bo = bot(&world, "Bo", &server, &[NEW, "tournament enter", "tournament notice Pizza"]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite, "--name", "Ana"]);
    ana.sees("Tournament Cup").sees("Bo: Pizza").sees("Type e and Enter").press("e\r");
    ana.sees("Ana (you)").press("so cl");
    ana.sees("› so cl");
    bo.type_line("tournament start");

    ana.sees("Your last bets").sees("Round 1 of 1").press("ose of you\r");

    ana.sees("Ana: so close of you").press("f ");
    bo.event("prompt");
    bo.type_line("roll");
    bo.event("table_closed");

    ana.sees("The final").sees("Your last bets");
    resign(&mut bo);
    ana.sees("Champion of Cup").sees("after beating Bo in the final");
}

#[test]
fn a_seat_takes_the_screen_from_the_help_another_page_and_a_watched_table() {
    let world = World::new();
    let server = world.server(&[]);
    let mut bo = bot(&world, "Bo", &server, &[NEW]);
    let _waiting = world.sit("Zed", &server.invite, &[]);
    let pages = [
        ("Ana", "?", "Type one, and press Enter"),
        ("Cy", "k\r", "Claim your name"),
        ("Dee", "o\r", "Organise a tournament"),
        ("Eli", "watch\r", "Waiting for a second player"),
    ];
    let players = pages.map(|(name, keys, page)| {
        let mut player = world.terminal(name, &["lobby", &server.invite, "--name", name]);
        player.sees("Tournament Cup").press("e\r");
        player.sees("(you)").press(keys);
        player.sees(page);
        player
    });
    bo.type_line("tournament start");
    for mut player in players {
        player.sees("Your last bets");
    }
}

#[test]
fn a_second_screen_of_a_player_stays_in_the_lobby_and_a_later_one_gets_the_seat() {
    let world = World::new();
    let server = world.server(&[]);
    let mut bo = bot(&world, "Bo", &server, &[NEW, "tournament enter"]);
    let mut first = bot(&world, "Ana", &server, &["tournament enter"]);
    bo.type_line("tournament start");
    first.event("prompt");
    let lobby = ["lobby", &server.invite, "--name", "Ana"];
    let mut second = world.terminal("Ana", &lobby);
    second.sees("Another client of yours").press("quit\r");
    second.exits(0);
    first.kill();
    world.terminal("Ana", &lobby).sees("Your last bets");
}

#[test]
fn a_shared_screen_follows_a_tournament_through_a_restart_to_its_podium() {
    let world = World::new();
    let server = world.server(&[]);
    let follow = ["watch", &server.invite, "--follow"];
    let mut screen = world.terminal("screen", &follow);
    let mut json = world.craps("json", &[&follow[..], &["--json"]].concat());
    screen.sees("Waiting for a match");
    json.event("notice");
    server.program.kill();
    screen.sees("The link is lost");
    let server = world.server(&["--listen", &server.address]);

    let mut bo = bot(&world, "Bo", &server, &[NEW, "tournament enter"]);
    let mut cy = bot(&world, "Cy", &server, &["tournament enter"]);
    screen.sees("2 players have entered");
    assert_eq!(json.event("tournament")["state"], "open");
    cy.type_line("who");
    assert_eq!(cy.event("lobby")["people"].as_array().unwrap().len(), 2);
    // One that is merely open must not take the place of the podium.
    let _zed = bot(&world, "Zed", &server, &["tournament new Later"]);
    bo.type_line("tournament start");
    for round in ["· Round 1 of 1", "· The final"] {
        screen.sees(round).sees("are betting");
        json.event("match_started");
        resign(&mut bo);
    }
    screen.sees("Champion of Cup").press("q");
    screen.exits(0);
    while json.event("tournament")["champion"] != "Cy" {}
}

#[test]
fn without_a_tournament_a_shared_screen_goes_from_match_to_match() {
    let world = World::new();
    let server = world.server(&[]);
    let mut json = world.craps("json", &["watch", &server.invite, "--follow", "--json"]);
    let mut seated = Vec::new();
    for names in [["Ana", "Bo"], ["Cy", "Dee"]] {
        let [mut first, second] = names.map(|name| world.sit(name, &server.invite, &[]).0);
        // It may look once more at a match that has ended, whose players stay at their table.
        while !json.event("match_started").to_string().contains(&format!("\"{}\"", names[0])) {}
        first.event("match_started");
        first.type_line("resign");
        json.event("match_ended");
        seated.extend([first, second]);
    }
}
