//! `craps-server admin`, against the real programs.

use crate::support::{CRAPS_SERVER, Ended, Program, World, text};

pub(crate) fn admin(world: &World, args: &[&str]) -> Ended {
    Program::start(world.command(CRAPS_SERVER, "house", &[&["admin"], args].concat())).finish()
}

#[test]
fn what_cannot_be_done_gets_its_reason() {
    let world = World::new();
    admin(&world, &["who"]).fails(1, "No server is running");
    let server = world.server(&["--password", "sesame"]);
    for (args, reason, code) in [
        (["kick", "Zed"], "Nobody called Zed", "no_person"),
        (["pardon", "Zed"], "neither banned nor muted", "no_person"),
        (["release", "Zed"], "Nobody has claimed", "no_person"),
        (["close", "QRS234"], "No table QRS234", "no_table"),
        (["void", "abcd"], "No public match", "no_match"),
    ] {
        let ended = admin(&world, &[&args[..], &["--json"]].concat()).fails(1, reason);
        assert_eq!(ended.events("error")[0]["code"], code);
    }
    let file = world.path("house/server/admin.json");
    let mut saved: serde_json::Value =
        serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    let token = text(&std::mem::replace(&mut saved["token"], "0".repeat(64).into()));
    std::fs::write(&file, saved.to_string()).unwrap();
    admin(&world, &["who"]).fails(1, "does not accept");
    assert!(!server.program.kill().printed().contains(&token));
    admin(&world, &["who"]).fails(1, "No server is running");
}

#[test]
fn a_ban_abandons_the_match_and_outlasts_a_crash() {
    let world = World::new();
    let server = world.server(&["--max-connections", "2"]);
    let [mut ana, mut pest] = ["Ana", "Pest"].map(|user| world.sit(user, &server.invite, &[]).0);
    ana.event("opened");
    pest.event("opened");
    let who = admin(&world, &["who", "--json"]).ok().events("who").remove(0);
    assert_eq!(
        (&who["people"][1]["name"], &who["people"][1]["address"]),
        (&"Pest".into(), &"127.0.0.1".into())
    );
    assert!(admin(&world, &["who"]).ok().printed().contains("Ana v Pest"));
    admin(&world, &["say", "last", "round"]).ok();
    ana.line("The host says: last round");
    admin(&world, &["ban", "pest"]).ok();
    pest.wait().fails(1, "banned");
    assert_eq!(ana.event("match_ended")["reason"], "abandoned");

    server.program.kill();
    let server = world.server(&[]);
    world.run("PEST", &["join", &server.invite]).fails(1, "banned");
    admin(&world, &["pardon", "Pest"]).ok();
    let mut pest = world.craps("Pest", &["lobby", &server.invite, "--json"]);
    pest.event("lobby");
    admin(&world, &["kick", "Pest"]).ok();
    pest.wait().fails(1, "sent you away");
}

#[test]
fn a_void_match_leaves_the_standings_and_a_released_name_is_free() {
    let world = World::new();
    let server = world.server(&["--to", "1"]);
    let [ana, _] = world.auto_play(&server, &[]);
    let id = ana.match_ids().remove(0);
    let rows =
        || world.run("Cy", &["standings", &server.invite, "--json"]).ok().events("standing").len();
    assert_eq!(rows(), 2);
    admin(&world, &["void", &id[..6]]).ok();
    assert_eq!(rows(), 0);
    admin(&world, &["void", &id]).fails(1, "not in the standings");
    world.run("Cy", &["verify", &id, "--server", &server.invite]).ok();

    world.run("Ana", &["claim", &server.invite, "--name", "Ana"]).ok();
    admin(&world, &["release", "ana"]).ok();
    server.program.kill();
    world.run("Bo", &["claim", &world.server(&[]).invite, "--name", "Ana"]).ok();
}

#[test]
fn a_cap_lowers_the_usual_times_and_refuses_chosen_ones() {
    let world = World::new();
    let above = ["--listen", "127.0.0.1:0", "--max-clock", "30", "--clock", "0"];
    Program::start(world.command(CRAPS_SERVER, "house", &above)).finish().fails(1, "--max-clock");
    let server = world.server(&["--max-clock", "30", "--max-grace", "45"]);
    let _ana = world.sit("Ana", &server.invite, &[]);
    assert!(admin(&world, &["who"]).ok().printed().contains("clock 30 s, grace 45 s"));
}

#[test]
fn someone_whom_the_host_has_muted_can_go_on_typing() {
    let world = World::new();
    let server = world.server(&[]);
    let mut pest = world.craps("Pest", &["lobby", &server.invite, "--json"]);
    pest.event("lobby");
    admin(&world, &["mute", "Pest"]).ok();
    pest.line("has muted you");
    pest.type_line("say one\nchallenge Ana\njoin");
    pest.event("seated");
    pest.type_line("say two\nquit");
    pest.event("lobby");
}

#[test]
fn someone_kicked_from_a_table_does_not_land_in_the_lobby() {
    let world = World::new();
    let server = world.server(&[]);
    let mut pest = world.craps("Pest", &["lobby", &server.invite, "--json"]);
    pest.type_line("join");
    pest.event("seated");
    admin(&world, &["kick", "Pest"]).ok();
    pest.wait().fails(1, "sent you away");
}

#[test]
fn a_refused_claim_does_not_become_your_name() {
    let world = World::new();
    let server = world.server(&[]);
    let mut pest = world.craps("Pest", &["lobby", &server.invite, "--json"]);
    pest.event("lobby");
    admin(&world, &["ban", "Pest"]).ok();
    world.run("Ana", &["claim", &server.invite, "--name", "Pest"]).fails(1, "banned");
    let entered = world.run("Ana", &["lobby", &server.invite, "--json"]).ok();
    assert_eq!(entered.events("lobby")[0]["name"], "Ana");
}

#[test]
fn trying_to_claim_a_banned_name_leaves_you_in_the_lobby() {
    let world = World::new();
    let server = world.server(&[]);
    let mut pest = world.craps("Pest", &["lobby", &server.invite, "--json"]);
    pest.event("lobby");
    admin(&world, &["ban", "Pest"]).ok();
    let mut ana = world.terminal("Ana", &["lobby", &server.invite, "--name", "Ana"]);
    ana.sees("you are Ana").press("k\r");
    ana.sees("Claim your name").press("Pest\r");
    ana.sees("The host has banned the name Pest").press("\x7f\x7f\x7f\x7f\r");
    ana.sees("Ana is yours on this server");
}

#[test]
fn a_name_that_the_server_has_not_met_can_be_banned_or_muted() {
    let world = World::new();
    let server = world.server(&[]);
    for args in [["mute", "Loud"], ["ban", "Zed"]] {
        assert!(admin(&world, &args).ok().printed().contains("check its spelling"));
    }
    world.run("zed", &["join", &server.invite]).fails(1, "banned");
}

#[test]
fn what_the_host_says_is_kept_for_newcomers_and_shown_once() {
    let world = World::new();
    let server = world.server(&[]);
    let _waiting = world.sit("Cy", &server.invite, &[]);
    let mut ana = world.craps("Ana", &["lobby", &server.invite, "--json"]);
    ana.event("lobby");
    admin(&world, &["say", "pizza"]).ok();
    ana.type_line("join --private");
    ana.event("seated");
    ana.type_line("quit");
    ana.event("lobby");
    assert_eq!(ana.finish().ok().printed().matches("pizza").count(), 1);

    let newcomer = world.run("Server", &["lobby", &server.invite]).ok().printed();
    assert!(newcomer.contains("[chat] Server: The host says: pizza"), "{newcomer}");
    assert!(newcomer.contains("as Server 2"), "{newcomer}");
    world.sit("Bo", &server.invite, &[]).0.line("The host says: pizza");
}
