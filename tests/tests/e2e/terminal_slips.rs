//! Slips at a real terminal, and a terminal that is suspended or closed.

use std::process::Command;

use crate::support::{CRAPS, Terminal, World};

/// `craps` with these arguments, started by a shell that is given `script`, where `"$@"` runs it.
fn under_a_shell(world: &World, script: &str, arguments: &[&str]) -> Command {
    let craps = world.command(CRAPS, "Bo", arguments);
    let mut shell = Command::new("bash");
    shell.args(["-c", script, "-"]).arg(craps.get_program()).args(craps.get_args());
    shell.current_dir(craps.get_current_dir().unwrap());
    shell.envs(craps.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell
}

#[test]
fn a_paste_without_brackets_stays_in_the_chat_line() {
    let world = World::new();
    let server = world.server(&["--dice", "2 2"]);
    let mut ana = world.craps("Ana", &["join", &server.invite]);
    ana.line("Waiting for an opponent");
    let mut bo = world.terminal("Bo", &["join", &server.invite]);
    bo.sees("r resign").press("t ");
    bo.sees("› t").press("good luck\rvery well played\r");
    bo.sees("› t good luck very well played").press("\n");
    ana.line("good luck very well played");
}

#[test]
fn a_suspended_screen_gives_the_terminal_back_and_returns_whole() {
    let world = World::new();
    let script = r#"set -m; "$@"; echo suspended; read -r; fg"#;
    let mut keys = Terminal::start(&under_a_shell(&world, script, &["solo"]));
    keys.sees("Your wager:").press("\x1a");
    assert_eq!(keys.sees("suspended").changes(), [""; 0]);
    keys.press("\r");
    keys.sees("Your wager:").press("42");
    keys.sees("Your wager:  42").press("\x03");
    assert_eq!(keys.exits(0).changes(), [""; 0]);
    assert!(keys.text().contains("suspended"), "the shell's lines are overwritten");
}

#[test]
fn a_suspended_screen_ends_when_its_job_is_killed() {
    let world = World::new();
    // The job tells its own status, since the shell's `wait` may still report the stop.
    let script = r#"set -m; (trap : TERM; "$@"; echo "gone $?")
        echo suspended; read -r; kill %1; read -r"#;
    let mut keys = Terminal::start(&under_a_shell(&world, script, &["solo"]));
    keys.sees("Your wager:").press("\x1a");
    assert_eq!(keys.sees("suspended").changes(), [""; 0]);
    keys.press("\r");
    assert_eq!(keys.sees("gone 0").changes(), [""; 0]);
}

#[test]
fn a_hang_up_gives_the_terminal_back() {
    let world = World::new();
    let mut keys = world.terminal("Ana", &["solo"]);
    keys.sees("Your wager:").signal("HUP");
    assert_eq!(keys.exits(0).changes(), [""; 0]);
}

#[test]
fn a_closed_terminal_holds_the_seat() {
    // The shell outlives its terminal and passes no signal on, as under `nohup`.
    for (mode, question) in [("--plain", "Ana starts"), ("--ascii", "r resign")] {
        let world = World::new();
        let server = world.server(&["--dice", "2 2"]);
        let mut ana = world.craps("Ana", &["join", &server.invite]);
        ana.line("Waiting for an opponent");
        let script = r#"trap '' HUP; "$@"; exit"#;
        let bo = under_a_shell(&world, script, &["join", &server.invite, mode]);
        Terminal::close_at(&bo, question);
        ana.line("Bo is away");
    }
}

#[test]
fn the_password_prompt_can_be_left() {
    let world = World::new();
    let server = world.server(&["--password", "sesame"]);
    let stops: [fn(&mut Terminal); 3] =
        [|keys| keys.press("\x03"), |keys| keys.press("\x04"), |keys| keys.signal("TERM")];
    for command in ["join", "tables"] {
        for stop in stops {
            let mut keys = world.terminal("Ana", &[command, &server.invite, "--plain"]);
            assert_eq!(keys.sees("Password:").changes(), ["raw mode"]);
            stop(&mut keys);
            assert_eq!(keys.exits(0).changes(), [""; 0]);
        }
    }
}

#[test]
fn one_ctrl_d_ends_the_input() {
    let world = World::new();
    let mut keys = world.terminal("Ana", &["solo", "--plain"]);
    keys.sees("your wager?").press("\x04");
    keys.exits(0);
}

#[test]
fn quit_is_obeyed_while_connecting() {
    let world = World::new();
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let mut keys = world.terminal("Ana", &["join", &address, "--plain"]);
    keys.sees("Connecting to").press("quit\r");
    keys.exits(0);
}

#[test]
fn typed_slips_in_line_mode_stake_and_decline_nothing() {
    let world = World::new();
    let mut keys = world.terminal("Ana", &["play", "--plain", "--dice", "3 4", "--to", "1"]);
    keys.sees("your wager?").press("hello\r\r7\rresign\rquit\r");
    keys.sees("Only the first").sees("is not a number").press("all\r");
    keys.sees("All in?").press("all\r");
    keys.sees("Ana wagers 100").sees("to roll").press("roll\r");
    keys.sees("Play again?").press("nice one\r");
    keys.sees("Type yes or no").press("no\r");
    keys.exits(0);
}
