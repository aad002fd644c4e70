-- Clients of protocol version 1 are listed only the classic matches.
ALTER TABLE matches ADD COLUMN casino INTEGER NOT NULL DEFAULT 0;
