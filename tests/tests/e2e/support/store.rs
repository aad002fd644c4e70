//! The files of the server that [`World::server`] starts.

use std::path::PathBuf;

use rusqlite::Connection;

use super::{CRAPS_SERVER, Ended, Program, World};

pub fn database(world: &World) -> PathBuf {
    world.path("house/server/craps.db")
}

pub fn journal(world: &World) -> PathBuf {
    world.path("house/server/craps.db-wal")
}

pub fn run_server(world: &World, args: &[&str]) -> Ended {
    Program::start(world.command(CRAPS_SERVER, "house", args)).wait()
}

/// A world whose database holds a match, all in its one file.
pub fn after_a_match() -> World {
    let world = World::new();
    world.auto_play(&world.server(&[]), &[]);
    let db = Connection::open(database(&world)).unwrap();
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    world
}
