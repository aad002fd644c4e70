//! A person at a real terminal, which they get back as it was however the program ends.

use crate::support::{Terminal, World};

const REPLAY: &str = "To see it again: craps replay ";

/// Without this, a check that the terminal came back could pass by never seeing it go.
#[track_caller]
fn assert_taken_over(terminal: &Terminal) {
    let changes = terminal.changes();
    assert!(changes.contains(&"alternate screen") && changes.contains(&"raw mode"), "{changes:?}");
}

#[track_caller]
fn assert_restored(terminal: &Terminal) {
    assert_eq!(terminal.changes(), [""; 0], "{}", terminal.text());
}

#[test]
fn a_match_is_played_by_keys_from_the_menu() {
    let world = World::new();
    let mut keys = world.terminal("Ana", &["--no-animation"]);
    keys.sees("Two at this keyboard").press("2");
    assert_taken_over(&keys);
    keys.sees("Second player").press("\tBo\t\t\t\t\t623\r");
    // With this seed Ana wins three games while Bo is still after his first point.
    let wagers = [true, true, true, false, true, false, false, false, false];
    for (name, wagers) in ["Ana", "Bo"].into_iter().cycle().zip(wagers) {
        if wagers {
            keys.sees(&format!("{name}'s wager:")).press("10\r");
        }
        keys.sees(&format!("{name}'s roll:")).press(" ");
    }
    keys.sees("Ana wins the match, 3 to 0!").sees("Play again?").press("n\r");
    keys.sees("Host a table").press("q");

    assert_restored(keys.exits(0));
    keys.sees("Ana wins the match, 3 to 0!").sees("Ana: 3 wins, 0 losses, 130 chips").sees(REPLAY);
    let left = keys.text();
    let id = left.lines().find_map(|line| line.strip_prefix(REPLAY)).unwrap();
    let replay = world.run("Ana", &["replay", id, "--speed", "1000000"]).ok().lines.join("\n");
    assert!(replay.contains("Ana wins the match, 3 to 0!"), "{replay}");
}

#[test]
fn tumbling_dice_land_by_themselves() {
    let world = World::new();
    let mut keys = world.terminal("Ana", &["solo", "--dice", "2 2"]);
    keys.sees("Your wager:").press("\r");
    keys.sees("Your roll:").press(" ");
    keys.sees("Your roll: 4 wins, a 7 loses.");
}

/// Stops a solo game that has a wager on the table.
fn stop_a_game(stop: impl FnOnce(&mut Terminal)) {
    let world = World::new();
    let mut keys = world.terminal("Ana", &["solo", "--seed", "1"]);
    keys.sees("Your wager:").press("10\r");
    assert_taken_over(keys.sees("Your roll:"));
    stop(&mut keys);
    assert_restored(keys.exits(0));
    keys.sees("Ana leaves the table.").sees("90 chips").sees(REPLAY);
}

#[test]
fn quitting_gives_the_terminal_back() {
    stop_a_game(|keys| {
        keys.press("q\r");
        keys.sees("Leave, and lose the wager").press("y\r");
    });
}

#[test]
fn ctrl_c_gives_the_terminal_back() {
    stop_a_game(|keys| keys.press("\x03"));
}

#[test]
fn sigterm_gives_the_terminal_back() {
    stop_a_game(|keys| keys.signal("TERM"));
}

#[test]
fn a_lost_server_gives_the_terminal_back() {
    let world = World::new();
    let server = world.server(&["--grace", "1"]);
    let mut keys = world.terminal("Ana", &["join", &server.invite]);
    // Before a match nobody owes an answer, so the short grace cannot run out on a slow machine.
    assert_taken_over(keys.sees("Waiting for a second player"));
    server.program.kill();
    assert_restored(keys.exits(1));
    keys.sees("server");
}

#[test]
fn a_roll_typed_out_of_turn_is_refused_and_not_saved() {
    let world = World::new();
    let server = world.server(&["--dice", "2 2"]);
    let mut ana = world.craps("Ana", &["join", &server.invite]);
    ana.line("Waiting for an opponent");
    let mut bo = world.terminal("Bo", &["join", &server.invite, "--plain"]);
    bo.sees("Ana starts.").press("roll\r");
    bo.sees("It is not your turn");

    ana.type_line("10");
    ana.type_line("roll");
    bo.sees("Bo, your wager?").press("5\r");
    bo.sees("Bo, press Enter to roll.").press("status\r");
    bo.sees("Bo is to roll").press("quit\r");
    assert!(!bo.exits(0).text().contains("Bo rolls"), "{}", bo.text());
}
