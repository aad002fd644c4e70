-- Clients of protocol version 1 are listed only the classic matches.
ALTER TABLE matches ADD COLUMN casino INTEGER NOT NULL DEFAULT 0;

-- Each claimed name by its folded form, with the hash of its secret.
CREATE TABLE claims (player TEXT PRIMARY KEY, name TEXT NOT NULL, token TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- Each name that the host has banned or muted, by its folded form. `addresses` is a JSON array.
CREATE TABLE bans (
    player TEXT PRIMARY KEY, name TEXT NOT NULL, only_chat INTEGER NOT NULL, addresses TEXT NOT NULL
) STRICT, WITHOUT ROWID;
