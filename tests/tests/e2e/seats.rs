//! Whoever holds a seat can get back to it.

use craps::internal::Kind;
use craps_protocol::{Code, Password, Place, Reply, Request, Token};

use crate::support::{Program, Wire, World, text};

fn host(world: &World, flags: &[&str]) -> (Program, String) {
    let mut host =
        world.craps("Ana", &[&["host", "--json", "--listen", "127.0.0.1:0"], flags].concat());
    let invite = text(&host.event("listening")["invite"]);
    (host, invite)
}

#[test]
#[cfg(unix)]
fn enter_on_your_own_table_in_the_lobby_takes_the_seat_back() {
    let world = World::new();
    let server = world.server(&["--dice", "2 2"]);
    let _others = [(); 3].map(|()| world.sit("Cy", &server.invite, &["--to", "5"]));
    let [mut ana, mut bo] = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, &[]).0);
    ana.event("prompt");
    ana.kill();

    let mut keys = world.terminal("Ana", &[]);
    keys.sees("Lobby").press("7");
    keys.sees("Invite").press(&server.invite);
    keys.sees("127.0.0.1").press("\r");
    keys.sees("Ana v Bo (your seat)").press("\r");
    keys.sees("Your wager:").press("7\r");
    assert_eq!(bo.event("wagered")["amount"], 7);
}

#[test]
#[cfg(target_os = "linux")]
fn a_stopped_client_that_holds_the_seat_is_named() {
    use std::{fs::File, time::SystemTime};

    let world = World::new();
    let server = world.server(&[]);
    let [_ana, bo] = world.stalled_match(&server.invite);
    let mut files = crate::support::files(&world.path("Bo/seats")).into_iter();
    let lock = files.find(|path| path.extension() == Some("lock".as_ref())).unwrap();
    let age = || File::open(&lock).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let is_aged = || lock.metadata().unwrap().modified().unwrap() == SystemTime::UNIX_EPOCH;

    // While the first one runs, however long, a second terminal is a second player.
    age();
    let second = (0..1000).find_map(|_| {
        world.run("Bo", &["tables", &server.invite]).ok();
        (!is_aged()).then(|| world.sit("Bo", &server.invite, &[]))
    });
    let (mut second, seated) = second.expect("a running client leaves its lock stale");
    assert_eq!(seated["seat"], 0);

    bo.signal("STOP");
    age();
    world.run("Bo", &["join", &server.invite]).fails(1, &format!("held by process {}", bo.id()));
    second.type_line("quit");
    second.wait().ok();
    bo.kill();
    assert_eq!(world.sit("Bo", &server.invite, &[]).1["seat"], 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_client_that_has_only_just_been_stopped_is_named_too() {
    let world = World::new();
    let server = world.server(&[]);
    let [_ana, bo] = world.stalled_match(&server.invite);
    bo.signal("STOP");
    let held = format!("held by process {}", bo.id());
    world.terminal("Bo", &["join", &server.invite]).sees(&held);
}

#[test]
fn a_host_killed_while_it_waits_keeps_its_table_and_watchers() {
    let world = World::new();
    let (ana, invite) = host(&world, &["--auto"]);
    let mut cy = world.watcher(&invite);
    ana.kill();
    let _ana = host(&world, &["--auto"]);
    cy.event("reconnected");
    let bo = world.sit("Bo", &invite, &["--auto"]).0.wait().ok();
    assert_eq!(cy.wait().ok().record(), bo.record());
}

#[test]
fn a_host_killed_between_matches_keeps_its_guest_for_the_rematch() {
    let world = World::new();
    let rules = ["--dice", "4 3", "--to", "1"];
    let (mut ana, invite) = host(&world, &rules);
    let mut bo = world.sit("Bo", &invite, &["--auto", "--matches", "2"]).0;
    for answer in ["wager 1", "roll"] {
        ana.event("prompt");
        ana.type_line(answer);
    }
    ana.event("prompt");
    ana.kill();
    let _ana = host(&world, &[&rules[..], &["--auto", "--matches", "2"]].concat());
    bo.event("reconnected");
    assert_eq!(bo.event("match_started")["chips"], serde_json::json!([101, 100]));
}

#[test]
fn a_waiting_host_that_comes_back_with_other_rules_gets_them() {
    let world = World::new();
    let (mut ana, invite) = host(&world, &[]);
    ana.event("seated");
    ana.kill();
    let _ana = host(&world, &["--to", "5"]);
    assert_eq!(world.sit("Bo", &invite, &[]).0.event("match_started")["rules"]["to"], 5);
}

#[test]
fn an_idler_and_then_a_watcher_give_way_to_a_player() {
    let world = World::new();
    let server = world.server(&["--max-connections", "3"]);
    let (ana, opened) = world.sit("Ana", &server.invite, &[]);
    let (bo, _) = world.sit("Bo", &server.invite, &[]);
    let watcher = || {
        let mut wire = Wire::connect_when_free(&server.invite);
        let table = text(&opened["table"]).parse().unwrap();
        wire.send(&Request::Watch { table, name: "Cy".parse().unwrap(), seen: None });
        assert!(matches!(wire.news(), Reply::Joined(_)));
        wire
    };
    let mut first = watcher();
    ana.kill();
    let idler = Wire::connect_when_free(&server.invite);
    assert_eq!(Wire::try_connect(&server.invite).err().unwrap().kind, Kind::Refused(Code::Limit));
    let mut stranger = Wire::greet(&server.address);
    stranger.send(&Request::Return { password: None, token: Token::random(&mut rand::rng()) });
    stranger.assert_dismissed(Code::Limit, "--max-connections");

    let (_ana, seated) = world.sit("Ana", &server.invite, &[]);
    assert_eq!(seated, opened);
    assert_eq!(idler.rest(), []);

    bo.kill();
    let newest = watcher();
    let (_bo, seated) = world.sit("Bo", &server.invite, &[]);
    assert_eq!(seated["seat"], 1);
    newest.rest();
    first.send(&Request::Say("still here".parse().unwrap()));
    while !matches!(first.news(), Reply::Chat(_)) {}
}

#[test]
fn a_seat_does_not_stand_in_for_the_password() {
    let world = World::new();
    let server = world.server(&["--password", "sesame"]);
    let token = Token::random(&mut rand::rng());
    let returning = |password: Option<&str>| {
        let mut wire = Wire::greet(&server.address);
        let password = password.map(|text| Password(text.into()));
        wire.send(&Request::Return { password, token: token.clone() });
        wire
    };
    let mut ana = returning(Some("sesame"));
    ana.send(&Request::Sit {
        token: token.clone(),
        name: "Ana".parse().unwrap(),
        place: Place::Any,
    });
    assert!(matches!([ana.news(), ana.news()], [Reply::Welcome, Reply::Joined(_)]));
    returning(None).assert_dismissed(Code::PasswordNeeded, "password");
    returning(Some("guess")).assert_dismissed(Code::WrongPassword, "wrong");
    assert_eq!(returning(Some("sesame")).news(), Reply::Welcome);
}
