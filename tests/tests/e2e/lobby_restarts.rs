//! A server that restarts while people are on their way between its lobby and a table.

use crate::support::{Program, Server, Terminal, World};

/// Someone in the lobby, in any of the ways to be there.
enum Visitor {
    Lines(Program),
    Json(Program),
    Screen(Box<Terminal>),
    Guest { ssh: Program, gateway: Program },
}

impl Visitor {
    fn types(&mut self, line: &str) -> &mut Self {
        match self {
            Self::Lines(program) | Self::Json(program) | Self::Guest { ssh: program, .. } => {
                program.type_line(line)
            }
            Self::Screen(terminal) => terminal.press(&format!("/{line}\r")),
        }
        self
    }

    /// Waits for an `event` in JSON mode, and elsewhere for these `words`.
    fn sees(&mut self, event: &str, words: &str) -> &mut Self {
        match self {
            Self::Lines(program) | Self::Guest { ssh: program, .. } => _ = program.line(words),
            Self::Json(program) => _ = program.event(event),
            Self::Screen(terminal) => _ = terminal.sees(words),
        }
        self
    }

    /// Holds their client still during `work`, and kills the server before it can react.
    fn misses(&mut self, server: Program, work: impl FnOnce()) -> &mut Self {
        let signal = |name| match &*self {
            Self::Lines(program) | Self::Json(program) | Self::Guest { gateway: program, .. } => {
                program.signal(name)
            }
            Self::Screen(terminal) => terminal.signal(name),
        };
        signal("STOP");
        work();
        server.kill();
        signal("CONT");
        self
    }
}

/// Runs `story` for Ana in each mode, and as a gateway's guest.
fn in_every_mode(story: impl Fn(&World, Server, &mut Visitor) + Sync) {
    let run = |mode| {
        let Some(world) = (if mode == "ssh" { World::with_ssh() } else { Some(World::new()) })
        else {
            return;
        };
        let server = world.server(&[]);
        let lobby = ["lobby", &server.invite, "--name", "Ana"];
        let mut ana = match mode {
            "lines" => Visitor::Lines(world.craps("Ana", &lobby)),
            "json" => Visitor::Json(world.craps("Ana", &[&lobby[..], &["--json"]].concat())),
            "screen" => Visitor::Screen(Box::new(world.terminal("Ana", &lobby))),
            _ => {
                let gateway = world.gateway(&server, &[]);
                let ssh = world.ssh_guest("Ana", &gateway.address).with_key("ana").start("lobby");
                Visitor::Guest { ssh, gateway: gateway.program }
            }
        };
        ana.sees("lobby", " Ana").types("say here").sees("chat", "Ana: here");
        story(&world, server, &mut ana);
    };
    std::thread::scope(|scope| {
        for mode in ["lines", "json", "screen", "ssh"] {
            let thread = std::thread::Builder::new().name(mode.to_owned());
            thread.spawn_scoped(scope, move || run(mode)).unwrap();
        }
    });
}

fn bot(world: &World, invite: &str, user: &str) -> Program {
    let mut bot = world.craps(user, &["lobby", invite, "--json"]);
    bot.event("lobby");
    bot
}

/// Bo, who has Ana's challenge before him.
fn challenged(world: &World, server: &Server, ana: &mut Visitor, rules: &str) -> Program {
    let mut bo = bot(world, &server.invite, "Bo");
    ana.types(&format!("challenge Bo {rules}"));
    bo.event("challenged");
    bo
}

#[test]
fn a_join_waits_for_a_server_that_is_restarting() {
    in_every_mode(|world, server, ana| {
        server.program.kill();
        ana.sees("reconnecting", "Reconnecting").types("join --new");
        if !matches!(ana, Visitor::Screen(_)) {
            ana.sees("reconnecting", "Reconnecting");
        }
        let server = world.server(&["--listen", &server.address]);
        ana.sees("seated", "Waiting for a");
        let (mut bo, seated) = world.sit("Bo", &server.invite, &[]);
        assert_eq!(seated["seat"], 1);
        bo.event("match_started");
    });
}

#[test]
fn the_seat_of_an_accepted_challenge_is_taken_after_a_restart() {
    in_every_mode(|world, server, ana| {
        let mut bo = challenged(world, &server, ana, "");
        ana.misses(server.program, || {
            bo.type_line("accept");
            bo.event("seated");
        });
        ana.sees("reconnecting", "Reconnecting");
        let _server = world.server(&["--listen", &server.address]);
        assert_eq!(bo.event("match_started")["players"][0], "Ana");
    });
}

/// Ana's client reads her line before it reads of her seat, or after. Both must come to one table.
#[test]
fn a_join_that_crosses_an_accept_and_a_restart_takes_the_kept_seat() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = world.terminal("Ana", &["lobby", &server.invite, "--name", "Ana"]);
    let mut bo = bot(&world, &server.invite, "Bo");
    ana.sees("you are Ana").press("/challenge Bo\r");
    bo.event("challenged");
    ana.signal("STOP");
    bo.type_line("accept");
    bo.event("seated");
    server.program.kill();
    ana.press("/join --new\r");
    ana.signal("CONT");
    ana.sees("Reconnecting");
    let _server = world.server(&["--listen", &server.address]);
    assert_eq!(bo.event("match_started")["players"][0], "Ana");
}

#[test]
fn a_challenger_who_joins_another_table_withdraws_the_challenge_first() {
    in_every_mode(|world, server, ana| {
        let mut bo = challenged(world, &server, ana, "");
        ana.types("join --new").sees("seated", "Waiting for a");
        assert_eq!(bo.event("notice")["challenge"], "withdrawn");
    });
}

#[test]
fn the_way_back_from_a_closed_table_outlasts_a_restart() {
    in_every_mode(|world, server, ana| {
        let mut bo = challenged(world, &server, ana, "");
        bo.type_line("accept");
        bo.event("match_started");
        ana.misses(server.program, || {
            bo.type_line("quit");
            bo.event("lobby");
        });
        if let Visitor::Screen(terminal) = ana {
            terminal.sees("back to the lobby").press("\r");
        }
        ana.sees("reconnecting", "Reconnecting");
        let _server = world.server(&["--listen", &server.address]);
        bo.event("reconnected");
        bo.type_line("say again?");
        ana.sees("chat", "Bo: again?");
    });
}

#[test]
fn a_match_goes_on_after_an_outage_longer_than_its_grace_time() {
    let world = World::new();
    let server = world.server(&[]);
    let mut players = ["Ana", "Bo"].map(|user| bot(&world, &server.invite, user));
    players[0].type_line("challenge Bo --grace 4");
    players[1].event("challenged");
    players[1].type_line("accept");
    let tables = players.each_mut().map(|player| player.event("seated")["table"].clone());
    players.iter_mut().for_each(|player| _ = player.event("match_started"));
    server.program.kill();
    players.iter_mut().for_each(|player| assert_eq!(player.event("error")["code"], "server_lost"));
    let _server = world.server(&["--listen", &server.address]);
    assert_eq!(players.each_mut().map(|player| player.event("seated")["table"].clone()), tables);
    players[0].type_line("resign");
    assert_eq!(players[1].event("match_ended")["reason"], "resigned");
}

#[test]
fn a_watcher_waits_too_and_a_first_connection_does_not() {
    let world = World::new();
    let server = world.server(&[]);
    let _ana = world.sit("Ana", &server.invite, &[]);
    let mut cy = bot(&world, &server.invite, "Cy");
    server.program.kill();
    for command in ["lobby", "join"] {
        world.run("Di", &[command, &server.invite]).fails(1, "Cannot reach");
    }
    cy.event("reconnecting");
    cy.type_line("watch");
    let _server = world.server(&["--listen", &server.address]);
    cy.event("watching");
}

#[test]
fn a_name_claimed_since_entering_is_proved_after_a_clean_restart() {
    let world = World::new();
    let server = world.server(&[]);
    let mut ana = bot(&world, &server.invite, "Ana");
    world.run("Ana", &["claim", &server.invite, "--name", "Ana"]).ok();
    server.program.signal("TERM");
    server.program.wait().ok();
    ana.event("reconnecting");
    let _server = world.server(&["--listen", &server.address]);
    ana.event("reconnected");
    ana.type_line("say mine");
    assert_eq!(ana.event("chat")["name"], "Ana");
}

#[test]
fn whoever_waits_to_join_can_quit_and_is_not_taken_to_another_server() {
    let world = World::new();
    let server = world.server(&[]);
    let mut waiting = ["Ana", "Bo"].map(|user| bot(&world, &server.invite, user));
    server.program.kill();
    for person in &mut waiting {
        person.event("reconnecting");
        person.type_line("join");
        person.event("reconnecting");
    }
    let [mut ana, bo] = waiting;
    ana.type_line("quit");
    ana.wait().ok();
    let elsewhere = World::new();
    let _impostor = elsewhere.server(&["--listen", &server.address]);
    assert_eq!(bo.wait().events("error")[0]["code"], "wrong_key");
}

#[test]
fn a_restart_while_a_waiting_table_is_offered_loses_no_answer() {
    let world = World::new();
    let server = world.server(&[]);
    let (mut ana, _) = world.sit("Ana", &server.invite, &["--to", "5"]);
    let mut bo = world.terminal("Bo", &["join", &server.invite, "--to", "5", "--plain"]);
    bo.sees("Ana is waiting");
    server.program.kill();
    bo.press("yes\r");
    bo.sees("Reconnecting");
    let _server = world.server(&["--listen", &server.address]);
    ana.event("match_started");
}

#[test]
fn a_guest_who_came_back_to_a_seat_goes_on_to_a_lobby_that_is_restarting() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guest = world.ssh_guest("Ana", &gateway.address).with_key("ana");
    let (mut bo, _) = world.sit("Bo", &server.invite, &[]);
    let cut_off = guest.start("join");
    bo.event("match_started");
    cut_off.kill();
    while bo.event("presence")["seats"][1]["present"] != false {}
    let ssh = guest.start("");
    while bo.event("presence")["seats"][1]["present"] != true {}
    let mut ana = Visitor::Guest { ssh, gateway: gateway.program };
    ana.misses(server.program, || {
        bo.type_line("quit");
        bo.wait().ok();
    });
    ana.sees("reconnecting", "Reconnecting");
    let _server = world.server(&["--listen", &server.address]);
    ana.sees("reconnected", "Reconnected");
}
