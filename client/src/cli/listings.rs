//! `tables`, `matches`, `standings` and `stats` in line mode and JSON mode.

use craps_protocol::{Game, ListedMatch, Name, StandingsFilter, Time, limits::PAGE_ROWS};
use jiff::{Timestamp, ZonedDateTime};
use serde_json::json;

use super::args::{MatchesArgs, SinceFlag, StandingsArgs};
use crate::{
    connection::{Query, record_source::own_copy},
    data::{Stats, Totals},
    environment::Environment,
    failure::{Failure, Kind},
    line::{json, print_tables},
    plan::{GameName, TablesArgs},
    text::{lists, standings},
};

pub(super) async fn tables(args: &TablesArgs, env: &Environment) -> Result<(), Failure> {
    let ask = async |password| Query::open(&args.server, password, &env.data).await?.tables().await;
    let rows = env.with_password(args.password.get(), ask).await?;
    if rows.is_empty() && !env.flags.json {
        let join = match env.guest() {
            Some(_) => "join".to_owned(),
            None => format!("join {}", args.server.quoted()),
        };
        return env.print(format!("No public table is open. To open one: {}", env.command(&join)));
    }
    print_tables(&rows, env)
}

pub(super) async fn matches(args: &MatchesArgs, env: &Environment) -> Result<(), Failure> {
    check_pairing(args.player.as_ref(), args.versus.as_ref())?;
    let since = since(&args.since, env).unwrap_or_default();
    let mut rows = match &args.from.server {
        None => own(args, since, env)?,
        Some(server) => {
            let ask = async |password| {
                fetch(args, since, Query::open(server, password, &env.data).await?).await
            };
            env.with_password(args.from.password.get(), ask).await?
        }
    };
    // One more than asked for tells whether there is another page.
    let more = rows.len() > args.limit;
    rows.truncate(args.limit);
    if env.flags.json {
        return env.print_all(rows.iter().map(json::match_row));
    }
    let Some(last) = rows.last() else { return env.print(lists::NO_MATCHES) };
    env.print_all(lists::matches(&rows, &env.variables.zone))?;
    env.print_all(lists::legend(&rows))?;
    if more {
        env.print(format!("There are more: add --before {}, or raise --limit.", last.id))?;
    }
    Ok(())
}

fn own(args: &MatchesArgs, since: Time, env: &Environment) -> Result<Vec<ListedMatch>, Failure> {
    let history = env.data.history()?;
    history.warnings().for_each(|warning| env.warn(warning));
    let find = |id| own_copy(&history, Some(id), env);
    let before = args.before.as_ref().map(|id| find(id.as_str())).transpose()?.map(|copy| copy.id);
    let mut copies = history.copies();
    before.map(|before| copies.find(|copy| copy.id == before));
    let rows = copies.filter_map(|copy| copy.row().inspect_err(|warning| env.warn(warning)).ok());
    Ok(rows.filter(|row| fits(row, args, since)).take(args.limit.saturating_add(1)).collect())
}

async fn fetch(
    args: &MatchesArgs,
    since: Time,
    mut query: Query,
) -> Result<Vec<ListedMatch>, Failure> {
    let (mut rows, mut before) = (Vec::new(), args.before);
    loop {
        let page = query.matches(args.player.as_ref(), args.versus.as_ref(), before).await?;
        let last = page.len() < PAGE_ROWS || page.iter().all(|row| row.at < since);
        before = page.last().map(|row| row.id);
        rows.extend(page.into_iter().filter(|row| fits(row, args, since)));
        if last || rows.len() > args.limit {
            return Ok(rows);
        }
    }
}

fn fits(row: &ListedMatch, args: &MatchesArgs, since: Time) -> bool {
    row.at >= since && args.player.iter().chain(&args.versus).all(|name| row.has(name))
}

fn check_pairing(player: Option<&Name>, versus: Option<&Name>) -> Result<(), Failure> {
    if player.zip(versus).is_some_and(|(one, other)| one.key() == other.key()) {
        return Err(Failure::new(Kind::Usage, "--player and --versus need two different names."));
    }
    Ok(())
}

fn now(env: &Environment) -> ZonedDateTime {
    Timestamp::now().to_zoned_datetime(env.variables.zone.clone())
}

fn since(flag: &SinceFlag, env: &Environment) -> Option<Time> {
    flag.since.map(|since| since.start(&now(env)))
}

pub(super) async fn standings(args: &StandingsArgs, env: &Environment) -> Result<(), Failure> {
    check_pairing(args.player.as_ref(), args.versus.as_ref())?;
    let server = env.data.server_or_last(args.server.clone())?;
    let filter = StandingsFilter {
        game: args.game.map(|game| match game {
            GameName::Classic => Game::Classic,
            GameName::Casino => Game::CASINO,
        }),
        since: since(&args.since, env),
        player: args.player.clone(),
        versus: args.versus.clone(),
    };
    let until = args.until.map(|until| until.end(&now(env)));
    if filter.since.zip(until).is_some_and(|(since, until)| until <= since) {
        return Err(Failure::new(Kind::Usage, "--until must be later than --since."));
    }
    let ask = async |password| {
        Query::open(&server, password, &env.data).await?.standings(&filter, until).await
    };
    let rows = env.with_password(args.password.get(), ask).await?;
    if env.flags.json {
        return env.print_all(rows.iter().zip(standings::ranks(&rows)).map(|(row, rank)| {
            let mut body = json!(row.standing);
            (body["rank"], body["titles"]) = (json!(rank), json!(row.titles));
            json::object("standing", body)
        }));
    }
    let dates = [("since", filter.since), ("until", until)].map(|(word, time)| {
        time.map(|time| format!(" {word} {}", lists::date(time, &env.variables.zone)))
    });
    env.print(standings::title(&filter) + &dates.into_iter().flatten().collect::<String>())?;
    if rows.is_empty() {
        return env.print(standings::NO_STANDINGS);
    }
    env.print_all(standings::lines(&rows, &filter))
}

pub(super) fn stats(env: &Environment) -> Result<(), Failure> {
    let stats = Stats::gather(&env.data)?;
    stats.damaged.iter().for_each(|warning| env.warn(warning));
    if !env.flags.json {
        return env.print_all(stats.report());
    }
    let mut body = json!(stats);
    let add_test = |body: &mut serde_json::Value, totals: &Totals| {
        body["rolls"] = json!(totals.rolls());
        body["expected"] = json!(totals.expected());
        body["p_value"] = json!(totals.p_value());
        body["verdict"] = json!(totals.verdict());
    };
    add_test(&mut body, &stats.totals);
    add_test(&mut body["casino"], &stats.casino.totals);
    env.print(json::object("stats", body))
}
