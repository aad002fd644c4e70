//! Watchers see all that the players see, and can only talk.

use craps_protocol::{
    Code, DiceKind, Match, Place, Reply, Request, Rules, Step, Token, limits::QUEUED_MESSAGES,
};
use serde_json::{Value, json};

use crate::support::{Program, Server, Wire, World, text};

/// Ana, in JSON mode and about to wager, and Bo in line mode.
fn table(world: &World) -> (Server, [Program; 2]) {
    let server = world.server(&["--dice", "4 3"]);
    let (mut ana, _) = world.sit("Ana", &server.invite, &[]);
    let bo = world.craps("Bo", &["join", &server.invite]);
    ana.event("prompt");
    (server, [ana, bo])
}

fn watch(world: &World, server: &Server) -> Program {
    let mut watcher = world.craps("Cy", &["watch", &server.invite, "--json"]);
    watcher.event("watching");
    watcher
}

/// Stakes 1 and rolls until the match ends.
fn play_out(player: &mut Program) {
    loop {
        let next = player.until("a prompt or the result", |line| {
            let object: Value = serde_json::from_str(line).unwrap();
            matches!(object["event"].as_str(), Some("prompt" | "match_ended")).then_some(object)
        });
        match next["ask"].as_str() {
            Some("wager") => player.type_line("1"),
            Some("roll") => player.type_line("roll"),
            Some(_) => {}
            None => return,
        }
    }
}

#[test]
fn a_watcher_who_comes_mid_game_keeps_the_players_record_through_a_rematch() {
    let world = World::new();
    let server = world.server(&["--to", "2"]);
    let (mut ana, _) = world.sit("Ana", &server.invite, &[]);
    let (bo, _) = world.sit("Bo", &server.invite, &["--auto", "--matches", "2"]);
    ana.event("prompt");
    ana.type_line("1");
    assert_eq!(ana.event("prompt")["ask"], "roll");

    let cy = watch(&world, &server);
    ana.type_line("roll");
    play_out(&mut ana);
    ana.type_line("yes");
    play_out(&mut ana);
    let [ana, bo, cy] = [ana, bo, cy].map(|program| program.wait().ok());

    let (record, ids) = (ana.record(), ana.match_ids());
    assert_eq!(ids.len(), 2);
    assert_eq!((bo.record(), cy.record()), (record.clone(), record.clone()));
    for command in ["export", "replay"] {
        // Di has no copies.
        for (user, whose) in [("Cy", &[][..]), ("Di", &["--server", &server.invite])] {
            let print = |id: &String| world.run(user, &[&[command, id, "--json"], whose].concat());
            let lines: Vec<_> = ids.iter().flat_map(|id| print(id).ok().lines).collect();
            assert_eq!(lines, record, "{user}'s {command}");
        }
    }
    assert_eq!(world.run("Cy", &["stats", "--json"]).ok().events("stats")[0]["matches"], 0);
}

#[test]
fn players_see_how_many_are_watching() {
    let world = World::new();
    let (server, [mut ana, mut bo]) = table(&world);
    let mut first = watch(&world, &server);
    bo.line("1 person is watching.");
    let second = watch(&world, &server);
    bo.line("2 people are watching.");
    while ana.event("presence")["watchers"] != 2 {}

    first.type_line("quit");
    first.wait().ok();
    second.kill();
    bo.line("Nobody is watching now.");
}

#[test]
fn a_watcher_cannot_play() {
    let world = World::new();
    let (server, [mut ana, _bo]) = table(&world);
    let mut cy = watch(&world, &server);
    for line in ["wager 5", "roll", "yes"] {
        cy.type_line(line);
        assert!(text(&cy.event("error")["message"]).starts_with("You are watching."));
    }

    let table = world.run("Di", &["tables", &server.invite, "--json"]).events("table").remove(0);
    let mut wire = Wire::connect(&server.invite);
    let (table, name) = (text(&table["table"]).parse().unwrap(), "Ana".parse().unwrap());
    wire.send(&Request::Watch { table, name, seen: None });
    assert!(matches!(wire.news(), Reply::Joined(joined) if joined.seat.is_none()));
    let Reply::Event(start) = wire.news() else { panic!("the match's start is due") };
    let step = Match::begin(&start).unwrap().step();
    for request in [
        Request::Ready { after: None, commitment: None },
        Request::Wager { step, amount: 5 },
        Request::Roll { step, reveal: None },
        Request::Resign(step.match_id),
        Request::Leave,
    ] {
        wire.send(&request);
        let reply = wire.news();
        assert!(matches!(&reply, Reply::Refused(why) if why.code == Code::BadRequest), "{reply:?}");
    }

    ana.type_line("wager 7");
    let wagered = cy.event("wagered");
    assert_eq!((&wagered["seq"], &wagered["amount"]), (&json!(1), &json!(7)));
}

#[test]
fn chat_reaches_everyone_and_marks_watchers() {
    let world = World::new();
    let (server, [mut ana, mut bo]) = table(&world);
    let mut cy = watch(&world, &server);

    cy.type_line("say 加油, Ána!");
    let line = bo.line("加油, Ána!");
    assert!(line.contains("Cy") && line.contains("watch"), "{line}");
    bo.type_line("say שלום");
    let line = bo.line("שלום");
    assert!(line.contains("Bo") && !line.contains("watch"), "{line}");

    let chat = [
        json!({"event": "chat", "seat": null, "name": "Cy", "watcher": true, "text": "加油, Ána!"}),
        json!({"event": "chat", "seat": 1, "name": "Bo", "watcher": false, "text": "שלום"}),
    ];
    for listener in [&mut ana, &mut cy] {
        assert_eq!([listener.event("chat"), listener.event("chat")], chat);
    }
}

/// Within one process, since a socket's buffers would take megabytes of play to fill.
#[test]
fn a_watcher_that_stops_reading_holds_nobody_up_and_is_dropped() {
    let mut rules = Rules::default();
    rules.dice = DiceKind::List("4 3".parse().unwrap());
    let [mut ana, mut cy] = Wire::in_process(rules);
    let (token, name) = (Token::random(&mut rand::rng()), "Ana".parse().unwrap());
    ana.send(&Request::Sit { token, name, place: Place::Any });
    let Reply::Joined(joined) = ana.news() else { panic!("a seat is due") };
    cy.send(&Request::Watch { table: joined.table, name: "Cy".parse().unwrap(), seen: None });
    assert!(matches!(cy.news(), Reply::Joined(_)));
    ana.send(&Request::Ready { after: None, commitment: None });
    let Reply::Event(start) = ana.news() else { panic!("the match's start is due") };
    let match_id = Match::begin(&start).unwrap().id();

    for seq in 1..=3 * QUEUED_MESSAGES as u64 {
        let step = Step { match_id, seq };
        let (wager, roll) =
            (Request::Wager { step, amount: 1 }, Request::Roll { step, reveal: None });
        ana.send(if seq % 2 == 1 { &wager } else { &roll });
        assert!(matches!(ana.news(), Reply::Event(event) if event.seq == seq));
    }

    // Only what the pipe held is left: the queue behind it was thrown away when it was full.
    let kept = std::iter::from_fn(|| cy.receive()).count();
    assert!((1..QUEUED_MESSAGES).contains(&kept), "{kept}");
}
