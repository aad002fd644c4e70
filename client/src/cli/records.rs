//! `replay`, `export` and `verify` in line mode and JSON mode.

use craps_protocol::{GameKind, Match, record};
use serde_json::json;

use super::args::{ExportArgs, Format, MatchArgs, ReplayArgs};
use crate::{
    connection::{
        page_link,
        record_source::{RecordSource, pause_before},
    },
    environment::Environment,
    failure::Failure,
    line::json,
    screen::{self, Start, Wanted},
    text::{house, narration, plural::count, summary::Summary},
    web::pages::{MatchPage, Site},
};

async fn open(
    MatchArgs { wanted, from }: &MatchArgs,
    env: &Environment,
) -> Result<RecordSource, Failure> {
    let open = async |password| {
        RecordSource::open(wanted.as_deref(), from.server.as_ref(), password, env).await
    };
    env.with_password(from.password.get(), open).await
}

pub(super) async fn export(args: &ExportArgs, env: &Environment) -> Result<(), Failure> {
    let mut source = open(&args.which, env).await?;
    match args.format {
        Format::Text => print_all(source, env.flags.json, None, env).await,
        Format::Jsonl => print_all(source, true, None, env).await,
        Format::Asciicast => screen::asciicast::print(source, env).await,
        Format::Html => print_page(&match_page(source).await?.html(&Site::File), env),
        Format::Summary => {
            let (mut summary, mut id) = (Summary::default(), None);
            while let Some(moment) = source.next().await? {
                id = Some(moment.after.id());
                summary.push(moment);
            }
            // A record without a first event is an error above.
            let Some(id) = id else { return Ok(()) };
            print_summary(summary.lines(page_link::of_match(id, env).await), env)
        }
    }
}

pub(super) async fn match_page(mut source: RecordSource) -> Result<MatchPage, Failure> {
    let mut page = MatchPage::default();
    while let Some(moment) = source.next().await? {
        page.push(moment);
    }
    Ok(page)
}

pub(super) fn print_page(html: &str, env: &Environment) -> Result<(), Failure> {
    match env.flags.json {
        true => env.print(json::object("page", json!({"html": html}))),
        false => env.print_all(html.lines()),
    }
}

pub(super) fn print_summary(lines: Vec<String>, env: &Environment) -> Result<(), Failure> {
    match env.flags.json {
        true => env.print(json::object("summary", json!({"text": lines.join("\n")}))),
        false => env.print_all(lines),
    }
}

pub(super) async fn replay(args: &ReplayArgs, env: &Environment) -> Result<(), Failure> {
    if env.has_screen() {
        let MatchArgs { wanted, from } = &args.which;
        let wanted = Wanted { name: wanted.clone(), server: from.server.clone() };
        let start = Start::Replay { wanted, password: from.password.get(), speed: args.speed };
        return screen::run(start, env).await;
    }
    let source = open(&args.which, env).await?;
    print_all(source, env.flags.json, env.is_watched().then_some(args.speed), env).await
}

/// With a `speed`, at the pace of a match.
async fn print_all(
    mut source: RecordSource,
    as_record: bool,
    speed: Option<f64>,
    env: &Environment,
) -> Result<(), Failure> {
    // A server would not keep the connection open at the pace of a viewer or a pager.
    source.load().await?;
    let mut finished = false;
    while let Some(moment) = source.next().await? {
        if let Some(speed) = speed {
            tokio::time::sleep(pause_before(&moment.event).div_f64(speed)).await;
        }
        if as_record {
            env.print(record::to_line(&moment.event))?;
        } else {
            env.print_all(narration::transcript(&moment))?;
        }
        finished = moment.after.result().is_some();
    }
    if !finished {
        env.warn(source.stops_early());
    }
    Ok(())
}

pub(super) async fn verify(args: &MatchArgs, env: &Environment) -> Result<(), Failure> {
    let mut source = open(args, env).await?;
    let mut last: Option<Match> = None;
    while let Some(moment) = source.next().await? {
        last = Some(moment.after);
    }
    // A record without a first event is an error above.
    let Some(state) = last else { return Ok(()) };
    let (id, events, rolls, fair) =
        (state.id(), state.step().seq, state.roll_number(), state.rules().dice.is_fair());
    if env.flags.json {
        let status = if state.result().is_some() { "finished" } else { "unfinished" };
        let mut body = json!({"match": id, "status": status, "events": events, "rolls": rolls, "fair": fair, "cut_off": source.cut_off});
        if let Some(house) = state.rules().game.house() {
            body["house"] = json!(house);
        }
        return env.print(json::object("verified", body));
    }
    let (events, rolls) = (count(events, "event", "events"), count(rolls, "roll", "rolls"));
    let checked = match state.kind() {
        GameKind::Classic => "die and result",
        GameKind::Casino => "die, seal, bet and payout",
    };
    env.print(format!("Match {id} verifies: every {checked} fits, in {events} with {rolls}."))?;
    env.print_all(house::sentence(state.rules().game))?;
    if !fair {
        env.print(format!("{}: they were known in advance.", narration::dice(state.rules())))?;
    }
    env.print(
        state.result().map_or_else(|| source.stops_early(), |end| narration::result(&state, end)),
    )
}
