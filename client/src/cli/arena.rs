//! `craps arena`: its arguments, and how its report is printed.

use std::{path::PathBuf, sync::Arc, time::Duration};

use clap::Args;
use craps_protocol::{Game, Rules, limits};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::{
    arena::{Contest, Entrants, KeepFolder, MOST_ENTRANTS, report::Report},
    environment::{Environment, Progress},
    failure::{Failure, Kind},
    line::json,
    plan::{
        HouseFlags,
        shared_flags::{seed, whole},
    },
    text::plural::count,
};

#[derive(Args)]
#[command(after_help = format!(
    "Programs run with your rights, and can read and change whatever you can. Enter only those that you trust. \
     A contest has 2 to {MOST_ENTRANTS} entrants.\n\nExamples:\n  craps arena bold molly iron-cross\n  craps arena steady --bots class/ --matches 100"
))]
pub(crate) struct ArenaArgs {
    /// bold, steady, a built-in strategy or a strategy file
    #[arg(value_name = "ENTRANT")]
    entrants: Vec<String>,
    /// Enter a program that speaks JSON mode, as in "Ana=python3 ana.py"
    #[arg(long, value_name = "NAME=COMMAND")]
    bot: Vec<String>,
    /// Enter each executable file in this folder
    #[arg(long, value_name = "DIR")]
    bots: Vec<PathBuf>,
    /// Matches for each pair, 1 to 1000000
    #[arg(long, value_name = "N", default_value = "1000", allow_negative_numbers = true, value_parser = whole::<u32, 1, 1_000_000>)]
    matches: u32,
    /// How long a program may take over a prompt, 0.01 to 3600; it has 10 more when it starts
    #[arg(long, value_name = "SECONDS", default_value = "2", allow_negative_numbers = true, value_parser = seconds)]
    timeout: Duration,
    /// Save each record and each program's standard error in this new folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Print the ranking for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// Practice dice, for tests: the same contest every time for this whole number
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = seed)]
    seed: Option<i64>,
    /// Rolls that take bets in each match, 1 to 1000 [default: 30]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u32, 1, { limits::ROLLS as u64 }>)]
    rolls: Option<u32>,
    /// Chips each player starts with
    #[arg(long, value_name = "N", default_value_t = Game::CASINO.usual_chips(), allow_negative_numbers = true, value_parser = whole::<u64, 1, { limits::STAKE }>)]
    chips: u64,
    #[command(flatten)]
    house: HouseFlags,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches(['s', 'S']).trim_end().parse().ok();
    let seconds = seconds.filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0.01 to 3600, as in 0.5 or 4")
}

impl ArenaArgs {
    fn contest(&self, env: &Environment) -> Result<Contest, Failure> {
        let house = self.house.house(self.chips)?;
        let game = Game::casino(self.rolls.or(Game::CASINO.rolls()), house, self.chips);
        let mut rules = Rules::default().for_game(game);
        rules.chips = self.chips;
        let mut entrants = Entrants::default();
        self.entrants.iter().try_for_each(|name| entrants.add_named(name))?;
        self.bot.iter().try_for_each(|bot| entrants.add_bot(bot))?;
        for folder in &self.bots {
            for other in entrants.add_folder(folder)? {
                env.warn(format!("{} is not executable, so it does not play.", other.display()));
            }
        }
        let entrants = entrants.finish()?;
        let warnings = entrants.iter().filter_map(|entrant| entrant.strategy()?.warning(house));
        warnings.for_each(|warning| env.warn(warning));
        let keep = self.keep.as_deref().map(KeepFolder::create).transpose()?;
        let Self { matches, timeout, seed, .. } = *self;
        Ok(Contest { entrants, rules, matches, timeout, seed, keep })
    }
}

pub(super) async fn run(args: &ArenaArgs, env: &Environment) -> Result<(), Failure> {
    if args.csv && env.flags.json {
        return Err(Failure::new(Kind::Usage, "Give --csv or --json, not both."));
    }
    let contest = Arc::new(args.contest(env)?);
    let stop = env.catch_interrupts()?.child_token();
    stop_on_terminal_signals(&stop, env);
    let mut progress = Progress::new(env, contest.total_matches(), "matches");
    let results = contest.run(&stop, |done| progress.show(done)).await?;
    drop(progress);
    let report = Report::new(&contest, &results);
    if env.flags.json {
        env.print_all(report.rows().map(|row| json::object("entrant", row)))?;
        let notice = |note| json::object("notice", json!({"message": note}));
        env.print_all(report.notes().into_iter().map(notice))?;
    } else if args.csv {
        env.print(report.csv())?;
        report.notes().iter().for_each(|note| env.warn(note));
    } else {
        let matches = count(args.matches.into(), "casino match", "casino matches");
        env.print(format!("Each pair plays {matches}.\n"))?;
        env.print_all(report.tables().into_iter().chain(report.notes()))?;
    }
    results.failure.map_or(Ok(()), Err)
}

/// A terminal sends its hangup and Ctrl-\ only to our own process group, which the bots have left.
/// Under `nohup` neither stream is a terminal, and the contest goes on.
#[cfg(unix)]
fn stop_on_terminal_signals(stop: &CancellationToken, env: &Environment) {
    use tokio::signal::unix::{SignalKind, signal};

    let is_watched = env.terminal.output_is_interactive() || env.terminal.error_is_interactive();
    let kinds = is_watched.then(SignalKind::hangup).into_iter().chain([SignalKind::quit()]);
    for mut signal in kinds.filter_map(|kind| signal(kind).ok()) {
        let stop = stop.clone();
        tokio::spawn(async move {
            signal.recv().await;
            stop.cancel();
        });
    }
}

/// A closed console counts as Ctrl-C already.
#[cfg(windows)]
fn stop_on_terminal_signals(_: &CancellationToken, _: &Environment) {}
