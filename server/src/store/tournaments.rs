//! Keeps tournaments: a heading, and a row for each entrant and each pairing.

use std::collections::BTreeSet;

use craps_protocol::{
    Name, TournamentId,
    limits::TOURNAMENT_PAGE,
    tournament::{Heading, Tournament, Update},
};
use rusqlite::{Connection, OptionalExtension, Params};
use serde::{Serialize, de::DeserializeOwned};

use super::{Result, Store, StoreError, StoreReader, encoding, game_column};
use crate::core::SHOWN_ENDED;

const WHAT: &str = "a tournament";

pub(super) fn write(db: &Connection, update: &Update) -> Result {
    let heading = &update.heading;
    let upsert = "INSERT INTO tournaments (id, started, game, champion, ended, saved)
                  VALUES (?1, ?2, ?3, ?4,
                          iif(?5, (SELECT ifnull(max(ended), 0) + 1 FROM tournaments), NULL), ?6)
                  ON CONFLICT (id) DO UPDATE
                  SET champion = ?4, ended = ifnull(ended, excluded.ended), saved = ?6
                  RETURNING number";
    let values = (
        heading.id.as_str(),
        heading.at.millis(),
        game_column(heading.rules.game),
        heading.champion.as_ref().map(Name::key),
        heading.state.has_ended(),
        encoding::encode_json(heading)?,
    );
    let number = db.prepare_cached(upsert)?.query_row(values, |row| row.get(0))?;
    write_list(db, "entrants", number, &update.entrants)?;
    write_list(db, "pairings", number, &update.pairings)
}

fn write_list(db: &Connection, list: &str, number: i64, rows: &[(u16, impl Serialize)]) -> Result {
    let mut upsert =
        db.prepare_cached(&format!("INSERT OR REPLACE INTO {list} VALUES (?, ?, ?)"))?;
    for (place, row) in rows {
        upsert.execute((number, place, encoding::encode_json(row)?))?;
    }
    Ok(())
}

/// Runs a query for a number and the column `saved`.
fn rows<N: rusqlite::types::FromSql, T: DeserializeOwned>(
    db: &Connection,
    query: &str,
    values: impl Params,
) -> Result<Vec<(N, T)>> {
    let mut query = db.prepare_cached(query)?;
    let rows = query.query_map(values, |row| <(N, String)>::try_from(row))?;
    rows.map(|row| {
        let (number, saved) = row?;
        Ok((number, encoding::decode_json(&saved, WHAT)?))
    })
    .collect()
}

fn whole(db: &Connection, (number, heading): (i64, Heading)) -> Result<Tournament> {
    let list =
        |list| format!("SELECT place, saved FROM {list} WHERE tournament = ? ORDER BY place");
    let (entrants, pairings) =
        (rows(db, &list("entrants"), [number])?, rows(db, &list("pairings"), [number])?);
    let mut tournament = Tournament::new(heading.clone());
    let update = Update { heading, entrants, pairings, more: false };
    tournament.apply(update).map_err(StoreError::damaged)?;
    Ok(tournament)
}

/// Reads every tournament, to find damage.
pub(super) fn check(db: &Connection) -> Result {
    let all = rows(db, "SELECT number, saved FROM tournaments", [])?;
    all.into_iter().try_for_each(|row| whole(db, row).map(drop))
}

impl Store {
    /// The few tournaments that ended last, in that order, and then those that have not ended.
    pub fn tournaments(&self) -> Result<Vec<Tournament>> {
        let query = "SELECT number, saved FROM tournaments
                     WHERE ended IS NULL OR ended > (SELECT max(ended) FROM tournaments) - ?
                     ORDER BY ended NULLS LAST, number";
        let found = rows(&self.db, query, [SHOWN_ENDED as i64])?;
        found.into_iter().map(|row| whole(&self.db, row)).collect()
    }

    /// The id of every tournament.
    pub fn tournament_ids(&self) -> Result<BTreeSet<TournamentId>> {
        let mut query = self.db.prepare("SELECT id FROM tournaments")?;
        let ids = query.query_map([], |row| row.get::<_, String>(0))?;
        ids.map(|id| id?.parse().map_err(StoreError::damaged)).collect()
    }
}

impl StoreReader {
    /// A page of tournaments, newest first. Nothing if there is no tournament `before`.
    pub(crate) fn tournaments(&self, before: Option<TournamentId>) -> Result<Option<Vec<Heading>>> {
        let number = "SELECT number FROM tournaments WHERE id = ?";
        let before = match before {
            None => Some(i64::MAX),
            Some(id) => self.0.query_row(number, [id.as_str()], |row| row.get(0)).optional()?,
        };
        let Some(before) = before else { return Ok(None) };
        let query =
            "SELECT number, saved FROM tournaments WHERE number < ? ORDER BY number DESC LIMIT ?";
        let page = rows::<i64, _>(&self.0, query, [before, TOURNAMENT_PAGE as i64])?;
        Ok(Some(page.into_iter().map(|(_, heading)| heading).collect()))
    }

    /// A whole tournament, as of one moment.
    pub fn tournament(&self, id: TournamentId) -> Result<Option<Tournament>> {
        let db = self.0.unchecked_transaction()?;
        let found = rows(&db, "SELECT number, saved FROM tournaments WHERE id = ?", [id.as_str()])?;
        found.into_iter().next().map(|row| whole(&db, row)).transpose()
    }
}
