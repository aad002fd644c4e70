//! A server, a host or a client that is killed, frozen or stopped loses no event and no seat.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::support::{CRAPS_SERVER, ENDLESS, Program, World, files, text};

/// A few, or as many as `CRAPS_KILLS` says.
fn kills() -> usize {
    std::env::var("CRAPS_KILLS").map_or(4, |count| count.parse().expect("CRAPS_KILLS is a count"))
}

/// Ana's `craps host`, which plays by itself, and its invite.
fn host(world: &World, flags: &[&str]) -> (Program, String) {
    let args = [&["host", "--json", "--auto", "--listen", "127.0.0.1:0"], flags].concat();
    let mut host = world.craps("Ana", &args);
    let invite = text(&host.event("listening")["invite"]);
    (host, invite)
}

#[test]
fn a_killed_server_loses_no_event_that_a_client_saw() {
    let (world, mut rng) = (World::new(), StdRng::seed_from_u64(1));
    let mut server = world.server(&[]);
    let invite = server.invite.clone();
    let mut players = ["Ana", "Bo"].map(|user| world.sit(user, &invite, ENDLESS).0);
    for _ in 0..kills() {
        players[0].skip_events(rng.random_range(1..30));
        server.program.kill();
        server = world.server(&[]);
        assert_eq!(server.invite, invite);
        players.iter_mut().for_each(|player| drop(player.event("reconnected")));
    }
    let [ana, bo, _] = world.last_match(&server, players);
    world.assert_played_out(&server, &ana);
    assert!(ana.record().starts_with(&bo.record()));
}

#[test]
fn a_client_killed_at_any_moment_comes_back_to_its_seat() {
    let (world, mut rng) = (World::new(), StdRng::seed_from_u64(2));
    let server = world.server(&[]);
    let ana = world.sit("Ana", &server.invite, ENDLESS).0;
    let (mut bo, seated) = world.sit("Bo", &server.invite, ENDLESS);
    let mut seen = Vec::new();
    for _ in 0..kills() {
        bo.event("presence");
        bo.skip_events(rng.random_range(1..30));
        seen.extend(bo.kill().record());
        let again = world.sit("Bo", &server.invite, ENDLESS);
        assert_eq!(again.1, seated);
        bo = again.0;
    }
    let [ana, ..] = world.last_match(&server, [ana, bo]);
    world.assert_played_out(&server, &ana);
    let left = files(&world.path("Bo/seats"));
    assert!(left.is_empty(), "a spent ticket has left {left:?}");
    let record = ana.record();
    assert!(seen.iter().all(|event| record.contains(event)));
    for id in ana.match_ids() {
        let copy = world.run("Bo", &["export", &id, "--format", "jsonl"]).ok();
        world.assert_played_out(&server, &copy);
    }
}

#[test]
fn a_killed_client_is_missed_and_then_shows_the_match_so_far() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.craps("Ana", &["join", &server.invite, "--auto"]);
    ana.line("You are Ana");
    let before = world.stalling_guest(&server.invite).kill();
    ana.line("Bo is away. Their seat is held for");

    let after = world.sit("Bo", &server.invite, &["--auto"]).0.wait().ok();
    ana.line("Bo is back.");
    assert_eq!(after.events("seated"), before.events("seated"));
    assert!(after.record().starts_with(&before.record()));
    world.assert_played_out(&server, &after);
}

#[test]
#[cfg(unix)]
fn a_frozen_clients_seat_is_taken_back_and_it_is_told() {
    let world = World::new();
    let server = world.server(&[]);
    let [ana, frozen] = world.stalled_match(&server.invite);
    frozen.signal("STOP");
    world.copy_data("Bo", "laptop");
    let (mut laptop, seated) = world.sit("laptop", &server.invite, &[]);
    assert_eq!((&seated["seat"], &seated["name"]), (&1.into(), &"Bo".into()));
    laptop.event("prompt");

    frozen.signal("CONT");
    let frozen = frozen.wait().fails(1, "seat");
    assert_eq!(frozen.events("error")[0]["code"], "replaced");
    laptop.kill();
    let laptop = world.sit("laptop", &server.invite, &["--auto"]).0;
    for player in [ana, laptop] {
        world.assert_played_out(&server, &player.wait().ok());
    }
}

#[test]
fn a_killed_host_resumes_under_the_same_invite() {
    let world = World::new();
    let (ana, invite) = host(&world, &[]);
    let mut bo = world.stalling_guest(&invite);
    ana.kill();
    bo.event("reconnecting");

    let (ana, same) = host(&world, &[]);
    assert_eq!(same, invite);
    bo.event("reconnected");
    let before = bo.kill();
    let bo = world.sit("Bo", &invite, &["--auto"]).0.wait().ok();
    assert_eq!(ana.wait().ok().record(), bo.record());
    assert!(bo.record().starts_with(&before.record()));
    assert_eq!(bo.events("match_ended")[0]["reason"], "wins");
}

#[test]
fn a_host_that_starts_afresh_abandons_its_match() {
    let world = World::new();
    let (ana, invite) = host(&world, &[]);
    let bo = world.stalling_guest(&invite);
    ana.kill();

    let (ana, _) = host(&world, &["--new"]);
    let old = bo.wait().ok();
    let end = &old.events("match_ended")[0];
    assert!(end["reason"] == "abandoned" && end["winner"].is_null(), "{end}");
    let copy = world.run("Ana", &["export", &old.match_ids()[0], "--format", "jsonl"]).ok();
    assert_eq!(copy.lines, old.record());

    let new = world.sit("Bo", &invite, &["--auto"]).0.wait().ok();
    assert_eq!(ana.wait().ok().record(), new.record());
    assert_ne!(new.match_ids(), old.match_ids());
}

#[test]
fn a_watcher_comes_back_for_what_it_missed() {
    let world = World::new();
    let server = world.server(&[]);
    let [_ana, bo] = world.stalled_match(&server.invite);
    let mut cy = world.watcher(&server.invite);
    server.program.kill();
    cy.event("reconnecting");
    bo.kill();

    let server = world.server(&[]);
    let _bo = world.sit("Bo", &server.invite, &["--auto"]);
    world.assert_played_out(&server, &cy.wait().ok());
}

#[test]
#[cfg(unix)]
fn a_server_that_is_asked_to_stop_tells_its_clients() {
    for signal in ["TERM", "INT"] {
        let world = World::new();
        let server = world.server(&[]);
        let mut players = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, ENDLESS).0);
        players[0].skip_events(5);
        server.program.signal(signal);
        server.program.wait().ok();
        for player in &mut players {
            let message = text(&player.event("reconnecting")["message"]);
            assert!(message.contains("the server has stopped"), "{signal}: {message}");
        }
        let server = world.server(&[]);
        let [ana, ..] = world.last_match(&server, players);
        world.assert_played_out(&server, &ana);
    }
}

#[test]
#[cfg(unix)]
fn an_interrupted_host_tells_its_guest() {
    let world = World::new();
    let (ana, invite) = host(&world, &[]);
    let mut bo = world.stalling_guest(&invite);
    ana.signal("INT");
    assert!(ana.wait().ok().printed().contains("Run the same command"));
    assert!(text(&bo.event("reconnecting")["message"]).contains("the server has stopped"));
    let _ana = host(&world, &[]);
    bo.event("reconnected");
}

#[test]
fn a_second_server_on_the_same_folder_is_refused() {
    let world = World::new();
    let server = world.server(&[]);
    let second = world.command(CRAPS_SERVER, "house", &["--listen", "127.0.0.1:0"]);
    Program::start(second).wait().fails(1, "Another server is already using the folder");
    let [ana, _] = world.auto_play(&server, &[]);
    world.assert_played_out(&server, &ana);
}
