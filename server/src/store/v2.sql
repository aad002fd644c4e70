-- Clients of protocol version 1 are listed only the classic matches.
ALTER TABLE matches ADD COLUMN casino INTEGER NOT NULL DEFAULT 0;

-- Each claimed name by its folded form, with the hash of its secret.
CREATE TABLE claims (player TEXT PRIMARY KEY, name TEXT NOT NULL, token TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Each name that the host has banned or muted, by its folded form. `addresses` is a JSON array.
CREATE TABLE bans (
    player TEXT PRIMARY KEY, name TEXT NOT NULL, only_chat INTEGER NOT NULL, addresses TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Everyone who has had a result, by folded name, with the spelling of their latest.
CREATE TABLE players (
    number INTEGER PRIMARY KEY,
    player TEXT NOT NULL UNIQUE,
    name   TEXT NOT NULL
) STRICT;

-- The matches that count in the standings. The rows are a few small numbers in the order of time,
-- so any standings are one pass over a range of them, and there are no totals to keep right.
CREATE TABLE results (
    started INTEGER NOT NULL, -- in milliseconds since 1970
    match   INTEGER NOT NULL,
    casino  INTEGER NOT NULL,
    winner  INTEGER NOT NULL, -- in a draw, the first seat
    loser   INTEGER NOT NULL,
    drawn   INTEGER NOT NULL,
    PRIMARY KEY (started, match)
) STRICT, WITHOUT ROWID;
