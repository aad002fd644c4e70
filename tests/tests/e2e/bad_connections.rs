//! Whatever one connection sends or holds back, a match on the same server goes on to its end.

use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    time::Duration,
};

use craps_protocol::{
    CloseReason, Code, Place, Reply, Request, TableId, Token,
    wire::{Greeting, Message},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    limits::framed,
    support::{Program, Wire, World, text},
};

const RULES: [&str; 6] = ["--to", "1", "--dice", "4 3", "--clock", "0"];
const HELLO: Request = Request::Hello { password: None };
/// The header of a TLS record, and the first bytes of the ClientHello that it announces.
const HALF_A_HANDSHAKE: &[u8] = &[0x16, 3, 1, 0, 200, 1, 0, 0, 196, 3, 3];

/// A server at which Ana is about to wager against Bo.
struct Scene {
    players: Option<[Program; 2]>,
    table: TableId,
    server: Program,
    address: String,
    invite: String,
    _world: World,
}

impl Scene {
    fn new() -> Self {
        let world = World::new();
        let server = world.server(&RULES);
        Self::at(world, server.program, server.address, server.invite)
    }

    /// The server's log comes on its standard output, so that a test can wait for a line of it.
    #[cfg(unix)]
    fn with_open_files(most: usize) -> Self {
        let world = World::new();
        let script =
            format!(r#"ulimit -n {most} && exec "$0" --json --listen 127.0.0.1:0 "$@" 2>&1"#);
        let args = [&["-c", &script, crate::support::CRAPS_SERVER][..], &RULES].concat();
        let mut server = Program::start(world.command("sh", "house", &args));
        let listening: serde_json::Value = server.line(r#""listening""#).parse().unwrap();
        Self::at(world, server, text(&listening["address"]), text(&listening["invite"]))
    }

    fn at(world: World, server: Program, address: String, invite: String) -> Self {
        let (mut ana, seated) = world.sit("Ana", &invite, &[]);
        let (bo, _) = world.sit("Bo", &invite, &["--auto"]);
        ana.event("prompt");
        let table = text(&seated["table"]).parse().unwrap();
        Self { players: Some([ana, bo]), table, server, address, invite, _world: world }
    }

    /// A connection without TLS, on which `bytes` have been sent.
    fn plain(&self, bytes: &[u8]) -> TcpStream {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        socket.write_all(bytes).unwrap();
        socket
    }

    /// An admitted connection, on which `bytes` have been sent.
    fn admitted(&self, bytes: &[u8]) -> Wire<Reply, Request> {
        let mut wire = Wire::connect(&self.invite);
        wire.send_frame(bytes);
        wire
    }

    fn play_out(&mut self) {
        let Some([mut ana, bo]) = self.players.take() else { return };
        ana.type_line("10\nroll");
        let [ana, bo] = [ana.finish().ok(), bo.wait().ok()];
        assert_eq!(ana.record(), bo.record());
        assert_eq!(bo.events("match_ended")[0]["chips"], serde_json::json!([110, 100]));
    }

    /// The match ends, neither player ever had to come back, and newcomers still get in.
    fn goes_on(mut self) {
        self.play_out();
        Wire::connect_when_free(&self.invite);
        let log = self.server.kill().printed();
        let arrivals = log.lines().filter(|line| line.contains("player came"));
        assert!(arrivals.filter(|line| !line.contains("Eve")).count() <= 2, "{log}");
        assert!(!log.contains("panicked"), "{log}");
    }
}

fn is_closed(mut socket: TcpStream) {
    if let Err(why) = socket.read_to_end(&mut Vec::new()) {
        assert!(!matches!(why.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut), "still open");
    }
}

fn noise(seed: u64) -> Vec<u8> {
    let mut rng = StdRng::seed_from_u64(seed);
    (0..rng.random_range(8..600)).map(|_| rng.random()).collect()
}

fn eve_sits(token: &Token, place: Place) -> Request {
    Request::Sit { token: token.clone(), name: "Eve".parse().unwrap(), place }
}

#[test]
fn http_text() {
    let scene = Scene::new();
    let get = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";
    is_closed(scene.plain(get));
    Wire::greet_after(&scene.address, get).assert_dismissed(Code::BadRequest, "4 KiB");
    scene.goes_on();
}

#[test]
fn random_bytes() {
    let scene = Scene::new();
    for seed in 0..15 {
        let noise = noise(seed);
        is_closed(scene.plain(&noise));
        Wire::greet_after(&scene.address, &noise).assert_dismissed(Code::BadRequest, "4 KiB");
        Wire::greet_after(&scene.address, &framed(&noise))
            .assert_dismissed(Code::BadRequest, "not a Craps greeting");
        // The seed doubles as a kind of request, so that each kind's fields get their turn.
        let request = framed(&[&(seed as u32).to_be_bytes(), &noise[..]].concat());
        scene.admitted(&request).assert_dismissed(Code::BadRequest, "The request is refused");
    }
    scene.goes_on();
}

#[test]
fn silence_and_half_a_handshake() {
    let scene = Scene::new();
    let _held = (scene.plain(&[]), scene.plain(HALF_A_HANDSHAKE), Wire::greet(&scene.address));
    drop((scene.plain(&[]), scene.plain(HALF_A_HANDSHAKE), Wire::greet(&scene.address)));
    scene.goes_on();
}

#[test]
fn a_truncated_frame() {
    let scene = Scene::new();
    let frame = eve_sits(&Token::random(&mut rand::rng()), Place::Any).frame();
    for cut in [1, 4, 5, frame.len() - 1] {
        drop(scene.admitted(&frame[..cut]));
    }
    let _held = scene.admitted(&frame[..frame.len() / 2]);
    for body in [&[][..], &frame[4..frame.len() - 1]] {
        scene.admitted(&framed(body)).assert_dismissed(Code::BadRequest, "no whole message");
    }
    scene.goes_on();
}

#[test]
fn an_oversized_frame_or_a_huge_claimed_length() {
    let scene = Scene::new();
    for bytes in [framed(&[0; 8192]), u32::MAX.to_be_bytes().to_vec()] {
        scene.admitted(&bytes).assert_dismissed(Code::BadRequest, "4 KiB");
    }
    let say = Request::Say("hi".parse().unwrap()).frame();
    for length in [1 << 40, u64::MAX] {
        let body = [&say[4..8], &length.to_be_bytes(), b"hi"].concat();
        scene.admitted(&framed(&body)).assert_dismissed(Code::BadRequest, "no whole message");
    }
    scene.goes_on();
}

#[test]
fn messages_in_the_wrong_order() {
    let scene = Scene::new();
    Wire::greet_after(&scene.address, &HELLO.frame())
        .assert_dismissed(Code::BadRequest, "not a Craps greeting");
    let mut wire = Wire::greet(&scene.address);
    wire.send(&Request::Leave);
    wire.assert_dismissed(Code::BadRequest, "must be Hello");
    scene.admitted(&Greeting::OURS.frame()).assert_dismissed(Code::BadRequest, "is refused");

    let mut wire = Wire::connect(&scene.invite);
    for request in [HELLO, Request::Ready { after: None, commitment: None }, Request::Leave] {
        wire.send(&request);
        assert!(matches!(wire.news(), Reply::Refused(why) if why.code == Code::BadRequest));
    }
    scene.goes_on();
}

#[test]
fn a_guessed_token() {
    let scene = Scene::new();
    let (token, table) = (Token::random(&mut StdRng::seed_from_u64(7)), scene.table);
    let mut wire = scene.admitted(&eve_sits(&token, Place::Table(table)).frame());
    assert!(matches!(wire.news(), Reply::Refused(why) if why.code == Code::TableFull));
    wire.send(&Request::Resume { token, table, seen: None });
    assert_eq!(wire.rest(), [Reply::Closed(CloseReason::Gone)]);
    scene.goes_on();
}

#[test]
fn the_token_of_a_finished_match() {
    let scene = Scene::new();
    let tokens = [(); 2].map(|()| Token::random(&mut rand::rng()));
    let [mut first, mut second] = tokens.each_ref().map(|token| {
        let mut wire = scene.admitted(&eve_sits(token, Place::Any).frame());
        let Reply::Joined(joined) = wire.news() else { panic!("no seat") };
        (wire, joined.table)
    });
    for (wire, _) in [&mut first, &mut second] {
        wire.send(&Request::Ready { after: None, commitment: None });
    }
    assert!(matches!(first.0.news(), Reply::Event(_)));
    first.0.send(&Request::Leave);
    assert_eq!(second.0.rest().pop(), Some(Reply::Closed(CloseReason::Left)));

    for table in [first.1, scene.table] {
        let resume = Request::Resume { token: tokens[1].clone(), table, seen: None };
        assert_eq!(scene.admitted(&resume.frame()).rest(), [Reply::Closed(CloseReason::Gone)]);
    }
    scene.goes_on();
}

#[cfg(unix)]
#[test]
fn a_low_limit_on_open_files_is_named_before_it_is_reached() {
    let mut scene = Scene::with_open_files(100);
    let crowd = [(); 50].map(|()| scene.plain(&[]));
    let refused = Wire::try_connect(&scene.invite).err().unwrap().to_string();
    assert!(refused.contains("50 connections (its limit on open files)"), "{refused}");
    scene.play_out();
    drop(crowd);
    scene.goes_on();
}

#[cfg(unix)]
#[test]
fn running_out_of_file_descriptors() {
    // So few that the server's own files and its connections do not fit together.
    let mut scene = Scene::with_open_files(36);
    let crowd = [(); 100].map(|()| scene.plain(&[]));
    scene.server.line("cannot accept a connection");
    scene.play_out();
    drop(crowd);
    scene.goes_on();
}
