//! Commits the changes of many tables together.

use std::collections::HashMap;

use craps_protocol::{Event, Fact, MatchId, MatchStarted, Name, TableId};
use rusqlite::{CachedStatement, Connection, Params, TransactionBehavior};
use serde_json::json;

use super::{
    PAGE, RELAY_PORT, Result, Store, encoding, game_column, results, settings, tournaments,
};
use crate::core::{Change, SavedBan, SavedClaim};

/// A match's row, and the row of its latest event.
#[derive(Clone, Copy)]
pub(super) struct Tail {
    number: i64,
    event: i64,
}

impl Store {
    /// Puts all of `changes` on disk, or none. After a failure they can be committed again.
    pub fn commit(&mut self, changes: &[Change]) -> Result {
        let committed = self.try_commit(changes);
        if committed.is_err() {
            self.tails.clear();
        }
        committed
    }

    fn try_commit(&mut self, changes: &[Change]) -> Result {
        let db = self.db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut chain = Chain::new(&db, &mut self.tails)?;
        for change in changes {
            match change {
                Change::Event { table, start, event } => chain.append(*table, start, event)?,
                Change::Table(table) => {
                    let saved = encoding::encode_json(table)?;
                    let upsert = "INSERT INTO tables (id, saved) VALUES (?1, ?2)
                                  ON CONFLICT (id) DO UPDATE SET saved = ?2";
                    run(&db, upsert, (table.id.as_str(), saved))?;
                }
                Change::Rematch { of, is } => {
                    let link = "UPDATE matches SET rematch = ? WHERE id = ?";
                    run(&db, link, [is.as_str(), of.as_str()])?;
                }
                Change::Claimed(SavedClaim { name, token }) => {
                    let insert = "INSERT OR REPLACE INTO claims VALUES (?, ?, ?)";
                    run(&db, insert, (name.key(), name.as_str(), json!(token).as_str()))?;
                }
                Change::RelayPort(port) => settings::write(&db, RELAY_PORT, port)?,
                Change::Released(name) => {
                    run(&db, "DELETE FROM claims WHERE player = ?", [name.key()])?
                }
                Change::Banned(SavedBan { name, only_chat, addresses, guests }) => {
                    let (addresses, guests) =
                        (json!(addresses).to_string(), json!(guests).to_string());
                    let row = (name.key(), name.as_str(), only_chat, addresses, guests);
                    run(&db, "INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?, ?)", row)?;
                }
                Change::Pardoned(name) => {
                    run(&db, "DELETE FROM bans WHERE player = ?", [name.key()])?
                }
                Change::VoidPlayer(name) => results::void_player(&db, name)?,
                Change::Void(id) => results::void(&db, *id)?,
                Change::Tournament(update) => tournaments::write(&db, update)?,
                Change::Closed(id) => run(&db, "DELETE FROM tables WHERE id = ?", [id.as_str()])?,
            }
        }
        drop(chain);
        Ok(db.commit()?)
    }
}

/// Appends events. It holds what each of them needs, since a commit may have thousands.
struct Chain<'a> {
    db: &'a Connection,
    tails: &'a mut HashMap<MatchId, Tail>,
    add_event: CachedStatement<'a>,
    set_page: CachedStatement<'a>,
    encoded: Vec<u8>,
}

impl<'a> Chain<'a> {
    fn new(db: &'a Connection, tails: &'a mut HashMap<MatchId, Tail>) -> rusqlite::Result<Self> {
        Ok(Self {
            db,
            tails,
            add_event: db.prepare_cached("INSERT INTO events (previous, event) VALUES (?, ?)")?,
            set_page: db.prepare_cached(
                "INSERT INTO pages VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET last = ?3",
            )?,
            encoded: Vec::new(),
        })
    }

    fn append(&mut self, table: TableId, start: &MatchStarted, event: &Event) -> Result {
        let before = match self.tails.get(&start.id).copied() {
            None if event.seq > 0 => Some(find_tail(self.db, start.id)?),
            known => known,
        };
        encoding::encode_event(event, &mut self.encoded)?;
        let row = self.add_event.insert((before.map(|tail| tail.event), &self.encoded))?;
        let number = match before {
            Some(tail) => tail.number,
            None => add_match(self.db, table, start, row)?,
        };
        self.set_page.execute([number, (event.seq / PAGE) as i64, row])?;
        if let Fact::MatchEnded(_) = event.fact {
            self.tails.remove(&start.id);
            if !table.is_private() {
                results::add(self.db, number)?;
            }
        } else {
            self.tails.insert(start.id, Tail { number, event: row });
        }
        Ok(())
    }
}

fn add_match(
    db: &Connection,
    table: TableId,
    start: &MatchStarted,
    event: i64,
) -> rusqlite::Result<i64> {
    let insert =
        "INSERT INTO matches (id, table_id, started, casino, house) VALUES (?, ?, ?, ?, ?)";
    let (casino, house) = (game_column(start.rules.game), start.rules.game.house().is_some());
    run(db, insert, (start.id.as_str(), table.as_str(), event, casino, house))?;
    let number = db.last_insert_rowid();
    if !table.is_private() {
        for player in start.players.iter().map(Name::key).chain([String::new()]) {
            run(db, "INSERT OR IGNORE INTO listings VALUES (?, ?)", (player, number))?;
        }
    }
    Ok(number)
}

fn find_tail(db: &Connection, id: MatchId) -> rusqlite::Result<Tail> {
    let query = "SELECT number, last FROM matches JOIN pages ON match = number
                 WHERE id = ? ORDER BY page DESC LIMIT 1";
    db.prepare_cached(query)?
        .query_row([id.as_str()], |row| Ok(Tail { number: row.get(0)?, event: row.get(1)? }))
}

fn run(db: &Connection, statement: &str, values: impl Params) -> rusqlite::Result<()> {
    db.prepare_cached(statement)?.execute(values).map(drop)
}
