//! A host can follow matches in the server's log.

use crate::support::{CRAPS_SERVER, Program, World};

/// The log of a match in which Ana wins, Bo loses, both set a point, and Ana makes hers.
fn log_of_a_match(flags: &[&str]) -> String {
    let world = World::new();
    let server =
        world.server(&[&["--to", "2", "--dice", "4 3, 1 1, 2 2, 5 5, 3 1"], flags].concat());
    world.auto_play(&server, &[]);
    // Only a server that stops in good order is sure to have written its last lines.
    server.program.signal("TERM");
    server.program.wait().ok().stderr
}

/// Requires one line with `message` for each of `details`, in order.
#[track_caller]
fn assert_logged(log: &str, message: &str, details: &[&str]) {
    let lines: Vec<_> = log.lines().filter(|line| line.contains(message)).collect();
    assert_eq!(lines.len(), details.len(), "{message:?} in\n{log}");
    for (line, detail) in lines.iter().zip(details) {
        assert!(line.contains(detail), "{detail:?} in {line:?}");
    }
}

#[test]
fn it_names_arrivals_and_the_result() {
    let log = log_of_a_match(&[]);
    assert_logged(&log, "player came", &["Ana", "Bo"]);
    assert_logged(&log, "match ended", &[r#"winner="Ana" reason="wins" wins=[2, 0]"#]);
    assert_logged(&log, "table closed", &["everyone left"]);
    assert_logged(&log, " roll ", &[]);
    assert_logged(&log, "game won", &[]);
}

#[test]
fn verbose_adds_each_roll_and_game() {
    let log = log_of_a_match(&["-v"]);
    assert_logged(&log, " roll ", &["4 + 3", "1 + 1", "2 + 2", "5 + 5", "3 + 1"]);
    assert_logged(&log, "game won", &["Ana", "Ana"]);
    assert_logged(&log, "game lost", &["Bo"]);
}

#[test]
fn only_a_level_for_everything_replaces_the_usual_log() {
    let world = World::new();
    let usual =
        ["", " ", "hyper=debug", "hyper", "not=a=filter", "INFO"].map(|asked| (asked, true));
    let quiet = ["warn", "hyper=debug, warn", "craps=warn"].map(|asked| (asked, false));
    for (asked, logs) in usual.into_iter().chain(quiet) {
        let mut command = world.command(CRAPS_SERVER, "house", &["--listen", "127.0.0.1:0"]);
        command.env("RUST_LOG", asked);
        let mut server = Program::start(command);
        server.line("craps://");
        server.signal("TERM");
        let log = server.wait().ok().stderr;
        assert_eq!(log.contains("INFO stopped"), logs, "{asked:?}: {log}");
    }
}
