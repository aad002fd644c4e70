//! Two people paste the printed command, and type their way through a match and a rematch.

use std::net::TcpListener;

use crate::support::{CRAPS_SERVER, Program, World};

/// Every way to win and lose a game, ending 3 to 0 for seat 0.
const DICE: &str = "4 3, 1 1, 2 2, 5 5, 3 1, 6 1, 5 6";

/// The arguments of the next `craps` command that `printer` shows, unquoted as a shell would.
fn printed_command(printer: &mut Program) -> Vec<String> {
    let line = printer.until("a command", |line| line.strip_prefix("craps ").map(str::to_owned));
    line.split(' ').map(|word| word.trim_matches('"').to_owned()).collect()
}

fn paste(world: &World, user: &str, command: &[String]) -> Program {
    world.craps(user, &command.iter().map(String::as_str).collect::<Vec<_>>())
}

fn answer(player: &mut Program, question: &str, line: &str) {
    player.line(question);
    player.type_line(line);
}

fn play_match(players: &mut [Program; 2], tallies: [&str; 2]) {
    let turns = [
        (0, Some("wager 10"), "roll", "Ana rolls 4 + 3 = 7. A natural! Ana wins 10 chips."),
        (1, Some("5"), "", "Bo rolls 1 + 1 = 2. Craps! Bo loses 5 chips."),
        (0, Some(""), " ", "Ana rolls 2 + 2 = 4. The point is 4. Bo's turn."),
        (1, Some(" WAGER 5\r"), "Roll", "Bo rolls 5 + 5 = 10. The point is 10. Ana's turn."),
        (0, None, "", "That's the point! Ana wins 10 chips. Score: 2 for Ana, 0 for Bo."),
        (1, None, "", "Bo rolls 6 + 1 = 7. A 7 before the 10: Bo loses 5 chips."),
        (0, Some("10"), "", "Ana rolls 5 + 6 = 11. A natural!"),
    ];
    for (seat, wager, roll, call) in turns {
        if let Some(wager) = wager {
            answer(&mut players[seat], "your wager?", wager);
        }
        answer(&mut players[seat], "press Enter to roll", roll);
        for player in players.iter_mut() {
            player.line(call);
        }
    }
    for player in players {
        for line in ["Ana wins the match, 3 to 0!", tallies[0], tallies[1], "Play again?"] {
            player.line(line);
        }
    }
}

fn play_match_and_rematch(mut players: [Program; 2]) {
    play_match(
        &mut players,
        ["Ana: 3 wins, 0 losses, 130 chips", "Bo: 0 wins, 2 losses, 90 chips"],
    );
    players.iter_mut().for_each(|player| player.type_line("yes"));
    play_match(
        &mut players,
        ["Ana: 3 wins, 0 losses, 160 chips", "Bo: 0 wins, 2 losses, 80 chips"],
    );
    players[0].type_line("no");
    for mut player in players {
        player.line("No rematch");
        let lines = player.wait().ok().lines;
        assert!(lines.iter().any(|line| line.starts_with("Welcome to Craps")), "{lines:#?}");
    }
}

fn play_at_a_server(listen: &str) {
    let world = World::new();
    let args = ["--listen", listen, "--dice", DICE];
    let mut server = Program::start(world.command(CRAPS_SERVER, "house", &args));
    let command = printed_command(&mut server);
    let mut ana = paste(&world, "Ana", &command);
    ana.line("Waiting for an opponent");
    play_match_and_rematch([ana, paste(&world, "Bo", &command)]);
}

#[test]
fn a_host_and_a_guest() {
    let world = World::new();
    let mut ana = world.craps("Ana", &["host", "--listen", "127.0.0.1:0", "--dice", DICE]);
    let bo = paste(&world, "Bo", &printed_command(&mut ana));
    play_match_and_rematch([ana, bo]);
}

#[test]
fn two_guests_over_ipv4() {
    play_at_a_server("127.0.0.1:0");
}

#[test]
fn two_guests_over_ipv6() {
    match TcpListener::bind("[::1]:0") {
        Ok(_) => play_at_a_server("[::1]:0"),
        Err(why) => eprintln!("skipped, because ::1 cannot be bound: {why}"),
    }
}
