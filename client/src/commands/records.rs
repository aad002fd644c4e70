//! `replay`, `export` and `verify` in line mode and JSON mode.

use craps_protocol::{Match, record};
use serde_json::json;

use super::open_screen;
use crate::{
    cli::{ExportArgs, Format, MatchArgs, ReplayArgs},
    croupier::{self, count},
    failure::Failure,
    history::{Logged, pause_before},
    line::{
        console::{print, warn},
        json,
    },
    screen::{Start, Wanted},
    setting::Setting,
};

async fn open(
    MatchArgs { wanted, from }: &MatchArgs,
    setting: &Setting,
) -> Result<Logged, Failure> {
    let open = async |password| {
        Logged::open(wanted.as_deref(), from.server.as_ref(), password, &setting.home).await
    };
    setting.with_password(from.password.get(), open).await
}

pub(super) async fn export(args: &ExportArgs, setting: &Setting) -> Result<(), Failure> {
    let as_record = setting.looks.json || args.format == Format::Jsonl;
    print_all(open(&args.which, setting).await?, as_record, None).await
}

pub(super) async fn replay(args: &ReplayArgs, setting: &Setting) -> Result<(), Failure> {
    if setting.has_screen() {
        let MatchArgs { wanted, from } = &args.which;
        let wanted = Wanted { name: wanted.clone(), server: from.server.clone() };
        let start = Start::Replay { wanted, password: from.password.get(), speed: args.speed };
        return open_screen(start, setting).await;
    }
    let mut logged = open(&args.which, setting).await?;
    let watched = setting.is_watched();
    if watched {
        // A server would not keep the link open at a viewer's pace.
        logged.load().await?;
    }
    print_all(logged, setting.looks.json, watched.then_some(args.speed)).await
}

/// With a `speed`, at the pace of a match.
async fn print_all(mut logged: Logged, as_record: bool, speed: Option<f64>) -> Result<(), Failure> {
    let mut finished = false;
    while let Some(moment) = logged.next().await? {
        if let Some(speed) = speed {
            tokio::time::sleep(pause_before(&moment.event).div_f64(speed)).await;
        }
        if as_record {
            print(record::to_line(&moment.event))?;
        } else {
            croupier::transcript(&moment).iter().try_for_each(print)?;
        }
        finished = moment.after.result().is_some();
    }
    if !finished {
        warn(logged.stops_early());
    }
    Ok(())
}

pub(super) async fn verify(args: &MatchArgs, setting: &Setting) -> Result<(), Failure> {
    let mut logged = open(args, setting).await?;
    let mut last: Option<Match> = None;
    while let Some(moment) = logged.next().await? {
        last = Some(moment.after);
    }
    // A record without a first event is an error above.
    let Some(state) = last else { return Ok(()) };
    let (id, events, rolls, fair) =
        (state.id(), state.step().seq, state.roll_number(), state.rules().dice.is_fair());
    if setting.looks.json {
        let status = if state.result().is_some() { "finished" } else { "unfinished" };
        let body = json!({"match": id, "status": status, "events": events, "rolls": rolls, "fair": fair, "cut_off": logged.cut_off});
        return print(json::object("verified", body));
    }
    let (events, rolls) = (count(events, "event", "events"), count(rolls, "roll", "rolls"));
    print(format!("Match {id} verifies: every die and result fits, in {events} with {rolls}."))?;
    if !fair {
        print(format!("{}: they were known in advance.", croupier::dice(state.rules())))?;
    }
    print(state.result().map_or_else(|| logged.stops_early(), |end| croupier::result(&state, end)))
}
