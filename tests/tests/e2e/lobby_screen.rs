//! The lobby on the full screen, beside people who type.

use crate::support::World;

#[test]
fn a_mute_clears_what_was_said() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite, "--name", "Ana"]);
    ana.sees("you are Ana");
    let _speakers = [("Pest", "say boo"), ("Bo", "say hello")].map(|(name, line)| {
        let mut speaker = world.craps(name, &["lobby", &server.invite, "--json"]);
        speaker.type_line(line);
        speaker.event("chat");
        speaker
    });
    ana.sees("Pest: boo");
    ana.sees("Bo: hello").press("/mute pest\r");
    let page = ana.sees("from pest are hidden").text();
    assert!(page.contains("Bo: hello") && !page.contains("boo"), "{page}");
}

#[test]
fn someone_who_still_looks_at_a_closed_table_can_be_challenged() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite, "--name", "Ana"]);
    ana.sees("you are Ana");
    let mut cy = world.craps("Cy", &["lobby", &server.invite, "--json"]);
    cy.event("lobby");
    let mut bo = world.craps("Bo", &["lobby", &server.invite, "--json"]);
    bo.type_line("challenge Ana");
    ana.sees("Bo challenges you").press("/accept\r");
    bo.event("match_started");
    // Or her going and coming back could reach Cy as one piece of news, which is no arrival.
    cy.type_line("who");
    cy.event("lobby");
    bo.type_line("quit");
    ana.sees("back to the lobby");

    while cy.event("came")["name"] != "Ana" {}
    cy.type_line("challenge Ana");
    ana.sees("Cy challenges you in the lobby").press("\r");
    ana.sees("Cy challenges you. Classic game");
}

#[test]
fn a_challenge_outlasts_the_page_that_shows_a_claims_code() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite, "--name", "Ana"]);
    ana.sees("you are Ana").press("k\r");
    ana.sees("Claim your name").press("\r");
    ana.sees("Ana is yours on this server");
    let mut bo = world.craps("Bo", &["lobby", &server.invite, "--json"]);
    bo.type_line("challenge Ana");
    ana.sees("Bo challenges you in the lobby").press(" ");
    ana.sees("Bo challenges you. Classic game").press("/accept\r");
    bo.event("match_started");
}

#[test]
fn a_mute_at_a_table_clears_the_lobbys_chat_too() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite, "--name", "Ana"]);
    ana.sees("you are Ana");
    let mut pest = world.craps("Pest", &["lobby", &server.invite, "--json"]);
    pest.type_line("say boo");
    pest.type_line("challenge Ana");
    ana.sees("Pest: boo").sees("Pest challenges you").press("/accept\r");
    ana.sees("Chance to win").press("mute pest\r");
    ana.sees("from pest are hidden");
    pest.type_line("quit");
    ana.sees("back to the lobby").press("\r");
    let page = ana.sees("you are Ana").text();
    assert!(!page.contains("boo"), "{page}");
}
