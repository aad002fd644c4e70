//! Every limit holds, and the refusal names it.

use std::fs;

use craps::internal::Kind;
use craps_protocol::{
    Code, Place, Reply, Request, Token,
    limits::{PINGS, RECORD_LINE, REPLY_FRAME, REQUEST_FRAME, REQUEST_RATE},
    wire::Message,
};
use craps_server::internal::Store;

use crate::support::{MockListener, Server, Wire, World, text};

const LIST: Request = Request::Tables { after: None };

pub fn framed(body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32).to_be_bytes(), body].concat()
}

/// `request`, with `text` where it has the text "@@@@".
fn with_text(request: &Request, text: &str) -> Vec<u8> {
    let body = &request.frame()[4..];
    let at = body.windows(4).rposition(|bytes| bytes == b"@@@@").unwrap();
    let length = (text.len() as u64).to_be_bytes();
    framed(&[&body[..at - length.len()], &length, text.as_bytes(), &body[at + 4..]].concat())
}

fn sit(name: &str) -> Request {
    let place = Place::New { rules: Default::default(), private: false };
    Request::Sit { token: Token::random(&mut rand::rng()), name: name.parse().unwrap(), place }
}

fn say(line: &str) -> Request {
    Request::Say(line.parse().unwrap())
}

fn seated(server: &Server) -> Wire<Reply, Request> {
    let mut wire = Wire::connect(&server.invite);
    wire.send(&sit("Ana"));
    assert!(matches!(wire.news(), Reply::Joined(_)));
    wire
}

#[test]
fn a_frame_to_the_server() {
    let world = World::new();
    let server = world.server(&[]);
    // Outer spaces are no part of a line, so they can fill a frame.
    let room = REQUEST_FRAME + 4 - with_text(&say("@@@@"), "").len();
    let of_length = |length: usize| with_text(&say("@@@@"), &format!("{:length$}", "hi"));
    let mut wire = seated(&server);
    wire.send_frame(&of_length(room));
    assert!(matches!(wire.news(), Reply::Chat(_)));
    wire.send_frame(&of_length(room + 1));
    wire.assert_dismissed(Code::BadRequest, "limit of 4 KiB");
}

#[test]
fn a_frame_to_a_client() {
    let (world, listener) = (World::new(), MockListener::open());
    let client = world.craps("Ana", &["tables", &listener.invite]);
    let mut wire = listener.admit();
    assert_eq!(wire.receive(), Some(Request::ListTables { after: None }));
    wire.send_frame(&(REPLY_FRAME as u32 + 1).to_be_bytes());
    client.finish().fails(1, "limit of 64 KiB");
}

#[test]
fn names_and_lines_of_chat() {
    let world = World::new();
    let server = world.server(&[]);
    let mut wire = Wire::connect(&server.invite);
    let (name, line) = ("龙".repeat(24), "🎲".repeat(200));
    wire.send_frame(&with_text(&sit("@@@@"), &name));
    assert!(matches!(wire.news(), Reply::Joined(_)));
    wire.send_frame(&with_text(&say("@@@@"), &line));
    assert!(matches!(wire.news(), Reply::Chat(chat)
        if chat.name.as_str() == name && chat.text.to_string() == line));

    for (request, most) in [(sit("@@@@"), 24), (say("@@@@"), 200)] {
        let (long, limit) = ("a".repeat(most + 1), format!("{most} characters at most"));
        for (text, reason) in [(&*long, &*limit), ("a\x1b[2J", "U+001B"), ("a\u{202e}b", "U+202E")]
        {
            let mut wire = seated(&server);
            wire.send_frame(&with_text(&request, text));
            wire.assert_dismissed(Code::BadRequest, reason);
        }
    }
}

#[test]
fn chat_rate() {
    let world = World::new();
    let server = world.server(&[]);
    let mut wire = seated(&server);
    wire.send_frame(&say("hi").frame().repeat(6));
    for _ in 0..5 {
        assert!(matches!(wire.news(), Reply::Chat(_)));
    }
    let Reply::Refused(refusal) = wire.news() else { panic!("a sixth line was passed on") };
    assert!(refusal.code == Code::TooFast && refusal.message.contains("5 lines in 10 seconds"));
    wire.send(&Request::Leave);
    assert!(matches!(wire.news(), Reply::Closed(_)), "the seat is still the speaker's");
}

#[test]
fn request_rate() {
    let world = World::new();
    let server = world.server(&[]);
    let mut wire = Wire::connect(&server.invite);
    wire.send_frame(&LIST.frame().repeat(REQUEST_RATE as usize));
    for _ in 0..REQUEST_RATE {
        assert!(matches!(wire.news(), Reply::Tables(_)));
    }
    wire.send(&LIST);
    wire.assert_dismissed(Code::TooFast, "200 unprompted requests in 10 seconds");

    let mut wire = Wire::connect(&server.invite);
    wire.send_frame(&Request::Ping.frame().repeat(3 * PINGS as usize));
    wire.assert_dismissed(Code::TooFast, "pings are over the limit of 200");
}

#[test]
fn play_at_full_speed_is_not_limited() {
    let world = World::new();
    let server = world.server(&["--to", "60", "--dice", "2 2, 2 2, 3 3, 3 3, 3 1, 3 1"]);
    for player in world.auto_play(&server, &[]) {
        assert!(player.events("rolled").len() > 3 * REQUEST_RATE as usize / 2);
        assert!(player.events("error").is_empty());
    }
    let log = server.program.kill().stderr;
    assert_eq!(log.matches("player came").count(), 2, "{log}");
}

#[test]
fn max_connections() {
    let world = World::new();
    let server = world.server(&["--max-connections", "2"]);
    let [ana, _bo] = ["Ana", "Bo"].map(|user| world.sit(user, &server.invite, &[]).0);
    world.run("Cy", &["tables", &server.invite]).fails(1, "2 connections (--max-connections)");
    ana.kill();
    let _cy = Wire::connect_when_free(&server.invite);
    assert_eq!(Wire::try_connect(&server.invite).err().unwrap().kind, Kind::Refused(Code::Limit));
}

#[test]
fn max_tables() {
    let world = World::new();
    let server = world.server(&["--max-tables", "1"]);
    let (mut ana, _) = world.sit("Ana", &server.invite, &[]);
    world.run("Cy", &["join", &server.invite, "--new"]).fails(1, "1 tables (--max-tables)");
    let (bo, seated) = world.sit("Bo", &server.invite, &[]);
    assert_eq!(seated["seat"], 1);
    ana.type_line("quit");
    bo.wait().ok();
    world.sit("Cy", &server.invite, &["--new"]);
}

#[test]
fn max_store() {
    let world = World::new();
    world.server(&[]).program.kill();
    let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    let db = rusqlite::Connection::open(Store::path_in(&world.path("house/server"))).unwrap();
    let empty: i64 = db.query_row(size, [], |row| row.get(0)).unwrap();
    drop(db);
    let limit = (empty + 1).to_string();
    let flags = ["--max-store", &limit, "--to", "99", "--dice", "4 3"];

    // The store fills during the first match, which is played out. There is no second.
    let mut server = world.server(&flags);
    let [ana, _] = world.auto_play(&server, &["--matches", "2"]);
    let [id] = &ana.match_ids()[..] else { panic!("{ana:#?}") };
    assert_eq!(ana.events("match_ended")[0]["reason"], "wins");
    assert_eq!(text(&ana.events("table_closed")[0]["reason"]), "store_full");

    for restart in [false, true] {
        if restart {
            server.program.kill();
            server = world.server(&flags);
        }
        world.run("Cy", &["join", &server.invite]).fails(1, "--max-store");
        let export = ["export", id, "--server", &server.invite, "--format", "jsonl"];
        assert_eq!(world.run("Cy", &export).ok().lines, ana.record());
    }
}

#[test]
fn a_line_of_a_record() {
    let record = include_str!("../../../protocol/tests/cases/record.jsonl");
    let (first, rest) = record.split_once('\n').unwrap();
    let world = World::new();
    let verify = |length: usize| {
        let padding = " ".repeat(length - first.len());
        fs::write(world.path("long.jsonl"), format!("{{{padding}{}\n{rest}", &first[1..])).unwrap();
        world.run("Ana", &["verify", "long.jsonl"])
    };
    verify(RECORD_LINE).ok();
    verify(RECORD_LINE + 1).fails(1, "limit of 64 KiB");
}
