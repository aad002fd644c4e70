//! How soon a key shows its effect on the full screen of the real program, in a pseudo-terminal
//! with the animation on. Fails if an optimised build misses a target. Needs Unix.
//!
//! `cargo bench --bench keys`

#![allow(clippy::print_stdout, reason = "the report is its output")]

#[cfg(unix)]
#[path = "../tests/e2e/support/terminal.rs"]
#[allow(dead_code, clippy::unwrap_used, clippy::panic, reason = "it is the tests' terminal")]
mod terminal;

/// How long the terminal waits for the screen to change.
#[cfg(unix)]
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(10);

fn main() -> anyhow::Result<()> {
    #[cfg(unix)]
    return unix::run();
    #[cfg(not(unix))]
    anyhow::bail!("this benchmark needs a Unix pseudo-terminal")
}

#[cfg(unix)]
mod unix {
    use std::{
        path::Path,
        process::Command,
        thread,
        time::{Duration, Instant},
    };

    use anyhow::{Result, ensure};
    use craps_tests::{process::Running, timings::Timings};

    use super::terminal::Terminal;

    /// A debug build only tries the benchmark out.
    const OPTIMISED: bool = !cfg!(debug_assertions);
    const ROUNDS: usize = if OPTIMISED { 200 } else { 20 };
    /// From one key's effect to the next key, which is quicker than anyone types.
    const KEY_GAP: Duration = Duration::from_millis(20);

    /// What is timed, and the milliseconds that 99 in 100 must stay within.
    type Row = (&'static str, f64);

    const LETTER: Row = ("a quick letter", 16.0);
    const TEXT: Row = ("typed text", 16.0);
    const ARROW: Row = ("an arrow", 16.0);
    const ESC: Row = ("Esc", 16.0);
    const SKIP: Row = ("a key during a tumble", 16.0);
    const ROLL: Row = ("Space after bet keys, until the dice tumble", 30.0);

    const ASKED: &str = "Your bets";
    const TUMBLING: &str = "any key skip";

    pub fn run() -> Result<()> {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let folder = folder.path();
        let casino = ["--game", "casino", "--rolls", "1000", "--seed", "1"];
        println!("| Where | Key | Keys timed | Median ms | p99 ms | Worst ms |");
        println!("| --- | --- | --- | --- | --- | --- |");
        let mut missed = Vec::new();
        for (place, command) in [("solo", "solo"), ("against the computer", "play")] {
            let mut player = Player::start(folder, &[&[command][..], &casino].concat());
            (0..ROUNDS).for_each(|_| player.play_a_roll());
            missed.extend(player.report(place));
        }

        let program = env!("CARGO_BIN_EXE_craps-server-under-test");
        let server = Running::start(program, &folder.join("server"))?;
        let mut player = Player::start(folder, &["lobby", &server.invite]);
        player.terminal.sees("People");
        for _ in 0..ROUNDS {
            player.type_in(TEXT, "hi");
            player.clear("hi");
        }
        missed.extend(player.report("lobby"));
        ensure!(missed.is_empty() || !OPTIMISED, "too slow: {missed:?}");
        Ok(())
    }

    struct Player {
        terminal: Terminal,
        timings: Vec<(Row, Timings)>,
    }

    impl Player {
        fn start(folder: &Path, args: &[&str]) -> Self {
            let mut command = Command::new(env!("CARGO_BIN_EXE_craps-under-test"));
            command.args(args).args(["--name", "Ana", "--data", "Ana"]).current_dir(folder);
            command.env_remove("CRAPS_PASSWORD");
            let timings =
                [LETTER, TEXT, ARROW, ESC, SKIP, ROLL].map(|row| (row, Timings::default()));
            Self { terminal: Terminal::start(&command), timings: timings.into() }
        }

        fn play_a_roll(&mut self) {
            self.terminal.sees(ASKED);
            self.type_in(TEXT, "hard");
            self.clear("hard");
            for arrow in ["\x1b[C", "\x1b[D"] {
                let before = chosen_spot(&self.terminal.text());
                self.time(ARROW, arrow, |screen| ![None, before].contains(&chosen_spot(screen)));
            }
            self.type_in(LETTER, "ff");
            self.time(ROLL, " ", |screen| screen.contains(TUMBLING));
            self.time(SKIP, "f", |screen| line_holds(screen, "f") && !screen.contains(TUMBLING));
            self.clear("f");
        }

        fn type_in(&mut self, row: Row, text: &str) {
            for end in 1..=text.len() {
                self.time(row, &text[end - 1..end], |screen| line_holds(screen, &text[..end]));
            }
        }

        fn clear(&mut self, text: &str) {
            self.time(ESC, "\x1b", |screen| !line_holds(screen, text));
        }

        /// Presses `key`, and notes how long the screen takes to show its `effect`.
        fn time(&mut self, row: Row, key: &str, effect: impl Fn(&str) -> bool) {
            thread::sleep(KEY_GAP);
            let screen = self.terminal.text();
            assert!(!effect(&screen), "{key:?} has nothing to change in:\n{screen}");
            let pressed = Instant::now();
            self.terminal.press(key);
            self.terminal.waits_for(row.0, effect);
            let took = pressed.elapsed();
            self.timings
                .iter()
                .filter(|(timed, _)| *timed == row)
                .for_each(|(_, all)| all.add(took));
        }

        /// Prints what was timed, and returns the rows that missed their target.
        fn report(self, place: &str) -> Vec<String> {
            let mut missed = Vec::new();
            for ((name, target), timings) in self.timings.iter().filter(|(_, all)| all.count() > 0)
            {
                let sorted = timings.take();
                let [median, p99, worst] = [50, 99, 100].map(|percent| sorted.millis(percent));
                let count = sorted.count();
                println!("| {place} | {name} | {count} | {median:.1} | {p99:.1} | {worst:.1} |");
                missed.extend((p99 > *target).then(|| format!("{place}: {name}")));
            }
            missed
        }
    }

    /// Whether the first word on the input line is `text`.
    fn line_holds(screen: &str, text: &str) -> bool {
        screen
            .rsplit_once("› ")
            .is_some_and(|(_, line)| line.split_whitespace().next() == Some(text))
    }

    /// The row and the column of the chosen spot's mark.
    fn chosen_spot(screen: &str) -> Option<(usize, usize)> {
        let mut rows = screen.lines().enumerate();
        rows.find_map(|(y, row)| Some((y, row.chars().position(|c| c == '▶')?)))
    }
}
