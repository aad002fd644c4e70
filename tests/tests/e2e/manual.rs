//! What the manual and `--help` show can be run as it stands.

use crate::support::{CRAPS, CRAPS_SERVER, Ended, Program, World};

#[cfg(unix)]
const BOT: &str = include_str!("../../../examples/bot.py");
#[cfg(unix)]
const CASINO_BOT: &str = include_str!("../../../examples/casino_bot.py");
#[cfg(unix)]
const CONTEST: &str = include_str!("../../../docs/contest.md");

fn run(world: &World, program: &str, args: &[&str]) -> Ended {
    Program::start(world.command(program, "Ana", args)).finish()
}

/// The indented lines under a heading of `--help` that starts with `heading`.
fn section<'a>(help: &'a Ended, heading: &str) -> Vec<&'a str> {
    let lines = help.lines.iter().skip_while(|line| !line.starts_with(heading)).skip(1);
    lines.map_while(|line| line.strip_prefix("  ")).collect()
}

fn commands(world: &World, program: &str) -> Vec<String> {
    let help = run(world, program, &["--help"]).ok();
    let names = section(&help, "Commands:").into_iter().filter_map(|line| line.split(' ').next());
    let names: Vec<_> =
        names.filter(|name| !["", "help"].contains(name)).map(String::from).collect();
    assert!(!names.is_empty(), "{help:#?}");
    names
}

/// Requires examples of `command`, which is empty for the program itself, and that they parse.
fn check_examples(world: &World, program: &str, name: &str, command: &[&str]) {
    let help = run(world, program, &[command, &["--help"]].concat()).ok();
    let examples = section(&help, "Example");
    assert!(!examples.is_empty(), "{name} {command:?} has no example");
    for example in examples {
        let words: Vec<_> = example.split(' ').take_while(|&word| word != ">").collect();
        assert!(words[0] == name && words[1..].starts_with(command), "{command:?}: {example}");
        // Clap refuses a wrong flag or value before it reaches `--help`, and then nothing is run.
        run(world, program, &[&words[1..], &["--help"]].concat()).ok();
    }
}

#[test]
fn every_command_has_an_example_that_parses() {
    let world = World::new();
    for (program, name) in [(CRAPS, "craps"), (CRAPS_SERVER, "craps-server")] {
        check_examples(&world, program, name, &[]);
        for command in commands(&world, program) {
            check_examples(&world, program, name, &[&command]);
        }
    }
}

#[test]
fn a_wrong_example_would_not_parse() {
    let world = World::new();
    run(&world, CRAPS, &["play", "--hot-seat", "--help"]).fails(2, "--hot-seat");
    run(&world, CRAPS, &["play", "--to", "0", "--help"]).fails(2, "--to");
}

#[test]
fn each_shell_gets_a_script_with_every_command() {
    let world = World::new();
    let commands = commands(&world, CRAPS);
    for (shell, registration) in [
        ("bash", "complete -F _craps"),
        ("elvish", "edit:completion:arg-completer[craps]"),
        ("fish", "complete -c craps"),
        ("powershell", "Register-ArgumentCompleter"),
        ("zsh", "#compdef craps"),
    ] {
        let script = world.run("Ana", &["completions", shell]).ok().printed();
        for part in commands.iter().map(String::as_str).chain([registration]) {
            assert!(script.contains(part), "the script for {shell} lacks {part:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_flag() {
    let world = World::new();
    let script = world.run("Ana", &["completions", "bash"]).ok().lines.join("\n");
    std::fs::write(world.path("craps.bash"), script).unwrap();
    let tab = "eval \"$(cat craps.bash)\" && COMP_WORDS=(craps play --hot) && COMP_CWORD=2 \
               && _craps craps --hot play && echo \"${COMPREPLY[@]}\"";
    assert_eq!(run(&world, "bash", &["-c", tab]).ok().lines, ["--hotseat"]);
}

/// The code blocks of a `page` that are marked as `language`.
#[cfg(unix)]
fn code_blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[cfg(unix)]
#[test]
fn the_first_bot_and_the_examples_play_in_the_arena() {
    if lacks_python() {
        return;
    }
    let world = World::new();
    let first = code_blocks(CONTEST, "python").next().unwrap();
    for (file, text) in [("first.py", first), ("bot.py", BOT), ("casino.py", CASINO_BOT)] {
        std::fs::write(world.path(file), text).unwrap();
    }
    let bots =
        ["--bot=Zoë=python3 first.py", "--bot=李=python3 bot.py", "--bot=C=python3 casino.py"];
    let flags = ["arena", "--matches=6", "--timeout=60", "--seed=1", "--json"];
    let rows = run(&world, CRAPS, &[&flags[..], &bots].concat()).ok().events("entrant");
    assert_eq!(rows.len(), 3);
    assert!(rows.iter().all(|row| row["forfeits"] == 0 && row["won"] != 0), "{rows:?}");
}

#[cfg(unix)]
#[test]
fn two_casino_bots_play_a_match_at_a_server() {
    if lacks_python() {
        return;
    }
    let world = World::new();
    std::fs::write(world.path("bot.py"), CASINO_BOT).unwrap();
    // Each wins 10 on 22 naturals, and then loses 1 on the field 8 times.
    let server = world.server(&["--dice", "4 3"]);
    let args = ["bot.py", CRAPS, "join", &server.invite];
    let bots = ["Ana", "Bo"].map(|user| Program::start(world.command("python3", user, &args)));
    for bot in bots {
        assert_eq!(bot.wait().ok().lines, ["Winner None, chips [712, 712]"]);
    }
}

/// The tests need only Rust and a C compiler. `.ci/run` has Python, so there nothing is skipped.
#[cfg(unix)]
#[allow(clippy::print_stderr, reason = "a skipped test says so")]
pub fn lacks_python() -> bool {
    let found = std::process::Command::new("python3").arg("--version").output();
    found.inspect_err(|_| eprintln!("skipped: there is no python3")).is_err()
}

#[cfg(unix)]
#[test]
fn two_bots_play_a_match_at_a_server() {
    if lacks_python() {
        return;
    }
    let world = World::new();
    std::fs::write(world.path("bot.py"), BOT).unwrap();
    // Seat 0 rolls only naturals and seat 1 only craps, each staking a tenth of its chips.
    let server = world.server(&["--dice", "4 3, 1 1"]);
    let args = ["bot.py", CRAPS, "join", &server.invite];
    let bots = ["Zoë", "李"].map(|user| Program::start(world.command("python3", user, &args)));
    for bot in bots {
        assert_eq!(bot.wait().ok().lines, ["Wins [3, 0], chips [133, 81]"]);
    }
}

#[cfg(unix)]
#[test]
fn the_casino_bot_takes_odds_and_then_goes_after_the_lead() {
    if lacks_python() {
        return;
    }
    let world = World::new();
    std::fs::write(world.path("bot.py"), CASINO_BOT).unwrap();
    // Both make a 4 with odds, for 70. The bot then wins 1 on the field with another 4, which
    // sets a point for its rival alone, and the seven-out costs the rival 40. Six twelves cost it 60.
    let dice = "2 2, 2 2, 2 2, 4 3, 6 6, 6 6, 6 6, 6 6, 6 6, 6 6";
    let play = ["play", "--opponent", "steady", "--rolls", "10", "--dice", dice];
    let args = [&["bot.py", CRAPS], &play[..]].concat();

    assert_eq!(run(&world, "python3", &args).ok().lines, ["Winner 0, chips [571, 470]"]);
}

#[cfg(unix)]
#[test]
fn the_casino_bot_plays_solo_and_stops() {
    if lacks_python() {
        return;
    }
    let world = World::new();
    std::fs::write(world.path("bot.py"), CASINO_BOT).unwrap();
    // Each natural wins 10.
    for (flags, chips) in [(&[][..], 800), (&["--rolls", "40"], 900)] {
        let args = [&["bot.py", CRAPS, "solo", "--dice", "4 3"], flags].concat();
        let result = format!("Winner None, chips [{chips}]");
        assert_eq!(run(&world, "python3", &args).ok().lines, [result]);
    }
}
