//! A disk that fills pauses play, and loses nothing. A limit on file size stands in for the disk.

use crate::support::{ENDLESS, World, files};

#[test]
fn play_pauses_while_the_servers_disk_is_full() {
    let world = World::new();
    let server = world.server(&[]);
    let mut players = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, ENDLESS).0);
    players[0].skip_events(5);
    let mut visitor = world.craps("Cy", &["lobby", &server.invite, "--json"]);
    visitor.event("lobby");
    let mut claimer = world.terminal("Dee", &["lobby", &server.invite, "--name", "Dee"]);
    claimer.sees("you are Dee").press("k\r");
    // Some room is left, so that the disk fills in the middle of a write.
    let sizes = files(&world.path("house")).into_iter().map(|file| file.metadata().unwrap().len());
    server.program.limit_files(Some(sizes.max().unwrap() + 10_000));
    players.iter_mut().for_each(|player| drop(player.event("paused")));
    visitor.type_line("say anyone?");
    visitor.event("paused");
    claimer.sees("Claim your name").press("\r");
    claimer.sees("cannot write to its disk");

    server.program.limit_files(None);
    players.iter_mut().for_each(|player| drop(player.event("resumed")));
    visitor.event("resumed");
    claimer.sees("Dee is yours on this server");
    players[0].skip_events(5);
    server.program.kill();
    let server = world.server(&[]);
    let [ana, ..] = world.last_match(&server, players);
    world.assert_played_out(&server, &ana);
}

#[test]
fn what_cannot_be_stored_is_not_announced() {
    let world = World::new();
    let server = world.server(&["--dice", "4 3"]);
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, &[]).0);
    ana.event("prompt");
    ana.type_line("wager 1");
    ana.event("prompt");
    server.program.limit_files(Some(0));
    ana.type_line("roll");
    ana.event("paused");
    bo.event("paused");
    // A failing disk does not keep a server from stopping.
    server.program.signal("TERM");
    assert!(server.program.wait().ok().stderr.contains("trying again"));
    bo.event("reconnecting");
    let bo = bo.kill();
    assert!(bo.events("rolled").is_empty(), "{bo:#?}");

    // Ana's client asks for the roll again by itself.
    let server = world.server(&[]);
    assert_eq!(ana.event("rolled")["seq"], 2);
    assert!(world.stored(&server, &bo).starts_with(&bo.record()));
}

#[test]
fn a_player_whose_disk_is_full_waits_for_it() {
    let world = World::new();
    let server = world.server(&[]);
    let mut players = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, ENDLESS).0);
    let ana = &mut players[0];
    ana.skip_events(5);
    ana.limit_files(Some(1500));
    ana.line("your copy of the match cannot be saved");
    ana.limit_files(None);
    ana.event("resumed");

    let [ana, ..] = world.last_match(&server, players);
    world.assert_played_out(&server, &ana);
    let copy = |id: &String| world.run("Ana", &["export", id, "--format", "jsonl"]).ok().lines;
    assert_eq!(ana.match_ids().iter().flat_map(copy).collect::<Vec<_>>(), ana.record());
}
