-- Clients of protocol versions 1 and 2 are not listed the matches under house rules.
ALTER TABLE matches ADD COLUMN house INTEGER NOT NULL DEFAULT 0;

-- The ssh keys and addresses that a ban covers at gateways, as a JSON array of `Account`.
ALTER TABLE bans ADD COLUMN guests TEXT NOT NULL DEFAULT '[]';

-- Every tournament, oldest first. `saved` is JSON with a checksum, here and in the next two tables.
CREATE TABLE tournaments (
    number   INTEGER PRIMARY KEY,
    id       TEXT NOT NULL UNIQUE,
    started  INTEGER NOT NULL, -- when it was created, in milliseconds since 1970
    game     INTEGER NOT NULL, -- as `casino` in the results
    champion TEXT,             -- by folded name
    ended    INTEGER UNIQUE,   -- counts the tournaments in the order of their ends
    saved    TEXT NOT NULL
) STRICT;

-- A tournament's two lists, with each row's place in its list.
CREATE TABLE entrants (
    tournament INTEGER NOT NULL, place INTEGER NOT NULL, saved TEXT NOT NULL,
    PRIMARY KEY (tournament, place)
) STRICT, WITHOUT ROWID;
CREATE TABLE pairings (
    tournament INTEGER NOT NULL, place INTEGER NOT NULL, saved TEXT NOT NULL,
    PRIMARY KEY (tournament, place)
) STRICT, WITHOUT ROWID;
