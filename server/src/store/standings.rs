//! Counts standings from the stored results.

use std::{cmp::Reverse, collections::HashMap};

use craps_protocol::{
    Code, FormEntry, LeagueRow, Name, Refusal, StandingsFilter, StandingsRow, Time,
    arrayvec::ArrayVec,
    limits::{FORM, PAGE_ROWS},
};
use rusqlite::{Connection, OptionalExtension};

use super::{Result, StoreError, StoreReader, game_column};

/// The number of someone who has had no result. Rows are numbered from 1.
const NO_RESULTS: i64 = 0;

/// One row's results, which are added newest first.
#[derive(Clone, Default)]
struct Tally {
    won: u32,
    lost: u32,
    drawn: u32,
    form: ArrayVec<FormEntry, FORM>,
}

impl Tally {
    fn add(&mut self, result: FormEntry) {
        match result {
            FormEntry::Won => self.won += 1,
            FormEntry::Lost => self.lost += 1,
            FormEntry::Drawn => self.drawn += 1,
        }
        if !self.form.is_full() {
            self.form.push(result);
        }
    }

    fn rank(&self) -> Reverse<(i64, u32)> {
        Reverse((i64::from(self.won) - i64::from(self.lost), self.won))
    }
}

/// Which matches and tournaments count, in the values of the store's columns.
#[derive(Clone, Copy)]
struct Scope {
    since: i64,
    until: i64,
    game: Option<i64>,
}

impl StoreReader {
    /// The page of standings that comes after `skip` rows, or why the filter makes no sense.
    pub fn standings(
        &self,
        filter: &StandingsFilter,
        until: Option<Time>,
        skip: u32,
    ) -> Result<Result<Vec<LeagueRow>, Refusal>> {
        let db = self.0.unchecked_transaction()?;
        if let Some(refusal) = refusal(&db, filter)? {
            return Ok(Err(refusal));
        }
        let player = filter.player.as_ref().map(|name| number(&db, name)).transpose()?;
        let (since, until) =
            (filter.since.map_or(0, Time::millis), until.map_or(i64::MAX, Time::millis));
        let scope = Scope { since, until, game: filter.game.map(game_column) };
        let (tallies, titles) = (count(&db, scope, player)?, titles(&db, scope)?);
        let row = |key: &str, name: &str, tally: &Tally| {
            let titles = titles.get(key).copied().unwrap_or(0);
            standing(&db, key, name, tally).map(|standing| LeagueRow { standing, titles })
        };
        let tally =
            |number: i64| tallies.get(number as usize).filter(|tally| !tally.form.is_empty());

        if let (Some(player), Some(versus)) = (&filter.player, &filter.versus) {
            let tally = tally(number(&db, versus)?).cloned().unwrap_or_default();
            let row = row(&player.key(), player.as_str(), &tally)?;
            return Ok(Ok(if skip == 0 { vec![row] } else { Vec::new() }));
        }
        let mut ranked = Vec::new();
        for number in db
            .prepare_cached("SELECT number FROM players ORDER BY player")?
            .query_map([], |row| row.get(0))?
        {
            let number: i64 = number?;
            ranked.extend(tally(number).map(|tally| (number, tally)));
        }
        // The sort is stable, so equal records stay in the order of their names.
        ranked.sort_by_key(|(_, tally)| tally.rank());
        let mut names = db.prepare_cached("SELECT player, name FROM players WHERE number = ?")?;
        let page = ranked.into_iter().skip(skip as usize).take(PAGE_ROWS).map(|(number, tally)| {
            let (key, name): (String, String) = names.query_row([number], |row| row.try_into())?;
            row(&key, &name, tally)
        });
        page.collect::<Result<_, _>>().map(Ok)
    }
}

fn refusal(db: &Connection, filter: &StandingsFilter) -> rusqlite::Result<Option<Refusal>> {
    let bad = |why| Ok(Some(Refusal::new(Code::BadRequest, why)));
    match (&filter.player, &filter.versus) {
        (None, Some(_)) => return bad("A pairing needs a player as well as an opponent."),
        (Some(one), Some(other)) if one.key() == other.key() => {
            return bad("A pairing needs two different names.");
        }
        _ => {}
    }
    let mut known = db.prepare_cached(
        "SELECT 1 FROM listings WHERE player = ?1 UNION ALL SELECT 1 FROM claims WHERE player = ?1",
    )?;
    for name in filter.player.iter().chain(&filter.versus) {
        if !known.exists([name.key()])? {
            let why = format!("Nobody called {name} has played a public match at this server.");
            return Ok(Some(Refusal::new(Code::NoPerson, why)));
        }
    }
    Ok(None)
}

fn number(db: &Connection, name: &Name) -> rusqlite::Result<i64> {
    let mut query = db.prepare_cached("SELECT number FROM players WHERE player = ?")?;
    Ok(query.query_row([name.key()], |row| row.get(0)).optional()?.unwrap_or(NO_RESULTS))
}

/// At each player's number, their own results, or those that `player` has had against them.
fn count(db: &Connection, scope: Scope, player: Option<i64>) -> Result<Vec<Tally>> {
    let players: u32 = db.query_row("SELECT count(*) FROM players", [], |row| row.get(0))?;
    let mut tallies = vec![Tally::default(); players as usize + 1];
    let mut add = |number: i64, result| match tallies.get_mut(number as usize) {
        Some(tally) => {
            tally.add(result);
            Ok(())
        }
        None => Err(StoreError::damaged("a result belongs to no player")),
    };
    let mut query = db.prepare_cached(
        "SELECT winner, loser, drawn FROM results
         WHERE started >= ?1 AND started < ?4 AND (?2 IS NULL OR casino = ?2)
           AND (?3 IS NULL OR winner = ?3 OR loser = ?3)
         ORDER BY started DESC, match DESC",
    )?;
    let mut rows = query.query((scope.since, scope.game, player, scope.until))?;
    while let Some(row) = rows.next()? {
        let (winner, loser, drawn): (i64, i64, bool) = row.try_into()?;
        let (won, lost) = match drawn {
            true => (FormEntry::Drawn, FormEntry::Drawn),
            false => (FormEntry::Won, FormEntry::Lost),
        };
        match player {
            Some(player) if player == winner => add(loser, won)?,
            Some(_) => add(winner, lost)?,
            None => {
                add(winner, won)?;
                add(loser, lost)?;
            }
        }
    }
    Ok(tallies)
}

/// How many tournaments each champion has won, by the key of their name.
fn titles(db: &Connection, scope: Scope) -> rusqlite::Result<HashMap<String, u32>> {
    db.prepare_cached(
        "SELECT champion, count(*) FROM tournaments
         WHERE champion IS NOT NULL AND started >= ?1 AND started < ?2 AND (?3 IS NULL OR game = ?3)
         GROUP BY champion",
    )?
    .query_map((scope.since, scope.until, scope.game), |row| row.try_into())?
    .collect()
}

/// The row of the player with this `key`. `name` is used if the store has no spelling of its own.
fn standing(db: &Connection, key: &str, name: &str, tally: &Tally) -> Result<StandingsRow> {
    let spelling = |query| -> rusqlite::Result<Option<String>> {
        db.prepare_cached(query)?.query_row([key], |row| row.get(0)).optional()
    };
    let claim = spelling("SELECT name FROM claims WHERE player = ?")?;
    let latest = spelling("SELECT name FROM players WHERE player = ?")?;
    let name = claim.as_deref().or(latest.as_deref()).unwrap_or(name);
    Ok(StandingsRow {
        name: name.parse().map_err(StoreError::damaged)?,
        claimed: claim.is_some(),
        won: tally.won.into(),
        lost: tally.lost.into(),
        drawn: tally.drawn.into(),
        form: tally.form.iter().rev().copied().collect(),
    })
}
