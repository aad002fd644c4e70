//! `tables`, `matches` and `stats` in line mode and JSON mode.

use craps_protocol::{ListedMatch, limits::PAGE_ROWS};
use serde_json::json;

use super::args::MatchesArgs;
use crate::{
    connection::Query,
    data::Stats,
    environment::Environment,
    failure::Failure,
    line::{json, json_rows, print_tables},
    plan::TablesArgs,
    text::lists,
};

pub(super) async fn tables(args: &TablesArgs, env: &Environment) -> Result<(), Failure> {
    let ask = async |password| Query::open(&args.server, password, &env.data).await?.tables().await;
    let rows = env.with_password(args.password.get(), ask).await?;
    if rows.is_empty() && !env.flags.json {
        return env.print(format!(
            "No public table is open. To open one: craps join {}",
            args.server.quoted()
        ));
    }
    print_tables(&rows, env)
}

pub(super) async fn matches(args: &MatchesArgs, env: &Environment) -> Result<(), Failure> {
    // One more than asked for tells whether there is another page.
    let wanted = args.limit.saturating_add(1);
    let mut rows = match &args.from.server {
        None => own(args, wanted, env)?,
        Some(server) => {
            let ask = async |password| {
                fetch(args, wanted, Query::open(server, password, &env.data).await?).await
            };
            env.with_password(args.from.password.get(), ask).await?
        }
    };
    let more = rows.len() > args.limit;
    rows.truncate(args.limit);
    if env.flags.json {
        return rows.iter().try_for_each(|row| env.print(json_rows::match_row(row)));
    }
    let Some(last) = rows.last() else { return env.print(lists::NO_MATCHES) };
    env.print_all(lists::matches(&rows, &env.variables.zone, str::to_owned))?;
    env.print_all(lists::legend(&rows))?;
    if more {
        env.print(format!("There are more: add --before {}, or raise --limit.", last.id))?;
    }
    Ok(())
}

fn own(args: &MatchesArgs, wanted: usize, env: &Environment) -> Result<Vec<ListedMatch>, Failure> {
    let history = env.data.history()?;
    history.warnings().for_each(|warning| env.warn(warning));
    let before =
        args.before.map(|id| history.find(Some(id.as_str()))).transpose()?.map(|copy| copy.row.id);
    let mut rows = history.copies.into_iter().map(|copy| copy.row);
    before.map(|before| rows.find(|row| row.id == before));
    Ok(rows
        .filter(|row| args.player.as_ref().is_none_or(|player| row.has(player)))
        .take(wanted)
        .collect())
}

async fn fetch(
    args: &MatchesArgs,
    wanted: usize,
    mut query: Query,
) -> Result<Vec<ListedMatch>, Failure> {
    let mut rows: Vec<ListedMatch> = Vec::new();
    loop {
        let page = query
            .matches(args.player.as_ref(), rows.last().map(|row| row.id).or(args.before))
            .await?;
        let last = page.len() < PAGE_ROWS;
        rows.extend(page);
        if last || rows.len() >= wanted {
            return Ok(rows);
        }
    }
}

pub(super) fn stats(env: &Environment) -> Result<(), Failure> {
    let stats = Stats::gather(&env.data)?;
    stats.damaged.iter().for_each(|warning| env.warn(warning));
    if !env.flags.json {
        return env.print_all(stats.report());
    }
    let mut body = json!(stats);
    body["rolls"] = json!(stats.rolls());
    body["expected"] = json!(stats.expected());
    body["p_value"] = json!(stats.p_value());
    body["verdict"] = json!(stats.verdict());
    env.print(json::object("stats", body))
}
