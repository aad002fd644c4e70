-- The server's certificate, its private key, and the port it last listened on.
CREATE TABLE settings (name TEXT PRIMARY KEY, value ANY NOT NULL) STRICT;

-- Open tables only, oldest first: all that a restart reads, with each one's latest match.
CREATE TABLE tables (
    number INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE,
    saved  TEXT NOT NULL
) STRICT;

-- Every event, in MessagePack, which takes less than half the room of its JSON line.
-- Rows are only appended, so a commit for a thousand tables writes a few neighbouring pages; an
-- index by match would make it write a thousand. Instead, each row points to the event before it
-- in its match.
CREATE TABLE events (
    id       INTEGER PRIMARY KEY,
    previous INTEGER,
    event    BLOB NOT NULL
) STRICT;

-- Where to enter that chain: the last event in each run of 128 of a match.
CREATE TABLE pages (
    match INTEGER NOT NULL,
    page  INTEGER NOT NULL,
    last  INTEGER NOT NULL,
    PRIMARY KEY (match, page)
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    number   INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    table_id TEXT NOT NULL,
    started  INTEGER NOT NULL, -- its first event
    rematch  TEXT              -- the next match at its table
) STRICT;

-- Public matches, once under each player's folded name and once under '' for everyone.
CREATE TABLE listings (
    player TEXT NOT NULL,
    match  INTEGER NOT NULL,
    PRIMARY KEY (player, match)
) STRICT, WITHOUT ROWID;
