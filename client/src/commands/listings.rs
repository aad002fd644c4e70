//! `tables`, `matches` and `stats` in line mode and JSON mode.

use craps_protocol::{MatchRow, TableRow, limits::PAGE_ROWS};
use serde_json::json;

use crate::{
    cli::{MatchesArgs, TablesArgs},
    failure::Failure,
    line::{
        console::{print, warn},
        json,
    },
    link::Query,
    lists,
    setting::Setting,
    stats::Stats,
};

pub(super) async fn tables(args: &TablesArgs, setting: &Setting) -> Result<(), Failure> {
    let ask =
        async |password| Query::open(&args.server, password, &setting.home).await?.tables().await;
    let rows = setting.with_password(args.password.get(), ask).await?;
    if rows.is_empty() && !setting.looks.json {
        return print(format!(
            "No public table is open. To open one: craps join {}",
            args.server.quoted()
        ));
    }
    print_tables(&rows, setting)
}

pub(super) fn print_tables(rows: &[TableRow], setting: &Setting) -> Result<(), Failure> {
    if setting.looks.json {
        rows.iter().try_for_each(|row| print(json::object("table", row)))
    } else {
        lists::tables(rows, str::to_owned).iter().try_for_each(print)
    }
}

pub(super) async fn matches(args: &MatchesArgs, setting: &Setting) -> Result<(), Failure> {
    // One more than asked for tells whether there is another page.
    let wanted = args.limit.saturating_add(1);
    let mut rows = match &args.from.server {
        None => own(args, wanted, setting)?,
        Some(server) => {
            let ask = async |password| {
                fetch(args, wanted, Query::open(server, password, &setting.home).await?).await
            };
            setting.with_password(args.from.password.get(), ask).await?
        }
    };
    let more = rows.len() > args.limit;
    rows.truncate(args.limit);
    if setting.looks.json {
        return rows.iter().try_for_each(|row| print(json::object("match", row)));
    }
    let Some(last) = rows.last() else { return print(lists::NO_MATCHES) };
    lists::matches(&rows, str::to_owned).iter().try_for_each(print)?;
    lists::legend(&rows).into_iter().try_for_each(print)?;
    if more {
        print(format!("There are more: add --before {}, or raise --limit.", last.id))?;
    }
    Ok(())
}

fn own(args: &MatchesArgs, wanted: usize, setting: &Setting) -> Result<Vec<MatchRow>, Failure> {
    let shelf = setting.home.shelf()?;
    shelf.warnings().for_each(warn);
    let before =
        args.before.map(|id| shelf.find(Some(id.as_str()))).transpose()?.map(|copy| copy.row.id);
    let mut rows = shelf.copies.into_iter().map(|copy| copy.row);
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
) -> Result<Vec<MatchRow>, Failure> {
    let mut rows: Vec<MatchRow> = Vec::new();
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

pub(super) fn stats(setting: &Setting) -> Result<(), Failure> {
    let stats = Stats::gather(&setting.home)?;
    stats.damaged.iter().for_each(warn);
    if !setting.looks.json {
        return stats.lines('#').iter().try_for_each(print);
    }
    let mut body = json!(stats);
    body["rolls"] = json!(stats.rolls());
    body["expected"] = json!(stats.expected());
    body["p_value"] = json!(stats.p_value());
    body["verdict"] = json!(stats.verdict());
    print(json::object("stats", body))
}
