//! Who is seated where, and what the list of tables shows.

use craps_protocol::{Code, Place, Reply, Request, Token};
use serde_json::json;

use crate::support::{Wire, World, text};

#[test]
fn strangers_meet_only_at_a_public_table_with_the_default_rules() {
    let world = World::new();
    let server = world.server(&[]);
    let (_ana, other_rules) = world.sit("Ana", &server.invite, &["--to", "5"]);
    let (_bo, private) = world.sit("Bo", &server.invite, &["--private"]);
    let (_cy, first) = world.sit("Cy", &server.invite, &[]);
    let (_di, second) = world.sit("Di", &server.invite, &["--new"]);
    for opened in [&other_rules, &private, &first, &second] {
        assert_eq!(opened["seat"], 0, "{opened}");
    }

    // The longest wait ends first, and an invite leads to any table.
    let guests = [
        ("Ed", server.invite.clone(), &first),
        ("Flo", server.invite.clone(), &second),
        ("Gus", text(&private["invite"]), &private),
        ("Hal", text(&other_rules["invite"]), &other_rules),
    ];
    let _playing = guests.map(|(user, invite, opened)| {
        let (guest, seated) = world.sit(user, &invite, &[]);
        assert_eq!((&seated["table"], &seated["seat"]), (&opened["table"], &json!(1)), "{user}");
        guest
    });
}

#[test]
fn nobody_is_seated_with_an_owner_who_is_away() {
    let world = World::new();
    let server = world.server(&[]);
    let (ana, held) = world.sit("Ana", &server.invite, &[]);
    let mut watcher = world.craps("Cy", &["watch", &server.invite, "--json"]);
    watcher.event("watching");
    ana.kill();
    while watcher.event("presence")["seats"][0]["present"] != false {}

    let (_bo, seated) = world.sit("Bo", &server.invite, &[]);
    assert_ne!(seated["table"], held["table"]);
}

#[test]
fn tables_are_listed_as_text_and_as_json() {
    let world = World::new();
    let server = world.server(&[]);
    let list = |args: &[&str]| world.run("Zed", &[&["tables", &server.invite], args].concat()).ok();
    assert!(list(&[]).lines[0].starts_with("No public table is open."));
    assert!(list(&["--json"]).lines.is_empty());

    let (mut ana, full) = world.sit("Ana", &server.invite, &["--dice", "4 3"]);
    let _bo = world.sit("Bo", &text(&full["invite"]), &[]);
    ana.type_line("wager 1\nroll");
    ana.event("rolled");
    let (_cy, free) = world.sit("Cy", &server.invite, &["--to", "5"]);
    let mut watcher = world.craps("Di", &["watch", &server.invite, &text(&full["table"])]);
    watcher.line("You are watching");

    let (full, free) = (text(&full["table"]), text(&free["table"]));
    let mut rows = [
        (
            format!("{full} Ana v Bo 1-0 first to 3, practice 1"),
            json!({"event": "table", "table": full, "players": ["Ana", "Bo"], "wins": [1, 0],
                "to": 3, "fair": false, "watchers": 1, "game": "classic", "chips": [101, 100]}),
        ),
        (
            format!("{free} Cy (a seat is free) first to 5 0"),
            json!({"event": "table", "table": free, "players": ["Cy"], "wins": [],
                "to": 5, "fair": true, "watchers": 0, "game": "classic", "chips": []}),
        ),
    ];
    rows.sort_by_key(|(_, object)| text(&object["table"]));
    let (lines, objects): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    assert_eq!(list(&["--json"]).events("table"), objects);
    let unpadded = |line: &String| line.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(list(&[]).lines[1..].iter().map(unpadded).collect::<Vec<_>>(), lines);
}

#[test]
fn of_twenty_who_want_one_seat_one_gets_it() {
    let world = World::new();
    let server = world.server(&[]);
    let (_ana, seated) = world.sit("Ana", &server.invite, &[]);
    let place = Place::Table(text(&seated["table"]).parse().unwrap());

    // Everyone connects first, so that the requests arrive together.
    let mut crowd: Vec<_> = (0..20).map(|_| Wire::connect(&server.invite)).collect();
    for wire in &mut crowd {
        let (token, name) = (Token::random(&mut rand::rng()), "Bo".parse().unwrap());
        wire.send(&Request::Sit { token, name, place: place.clone() });
    }
    let (sat, refused): (Vec<_>, Vec<_>) =
        crowd.iter_mut().map(Wire::news).partition(|reply| matches!(reply, Reply::Joined(_)));
    assert_eq!(sat.len(), 1, "{sat:?}");
    for reply in refused {
        assert!(matches!(&reply, Reply::Refused(why) if why.code == Code::TableFull), "{reply:?}");
    }
    world
        .run("Cy", &["join", &text(&seated["invite"])])
        .fails(1, "Both seats at this table are taken. To watch, run: craps watch");
}

#[test]
fn a_name_that_looks_like_one_at_the_table_gets_a_number() {
    let world = World::new();
    let server = world.server(&[]);
    let _playing = ["ANA", "a n a", "An\u{200b}a"].map(|name| {
        let (ana, opened) = world.sit("Ana", &server.invite, &["--new"]);
        let (mut bo, _) = world.sit("Bo", &text(&opened["invite"]), &["--name", name]);
        assert_eq!(bo.event("match_started")["players"], json!(["Ana", format!("{name} 2")]));

        let mut watcher = world.craps("ana", &["watch", &text(&opened["invite"]), "--json"]);
        assert_eq!(watcher.event("watching")["name"], "ana 3");
        [ana, bo]
    });
}
