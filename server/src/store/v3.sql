-- The ssh keys and addresses that a ban covers at gateways, as a JSON array of `Account`.
ALTER TABLE bans ADD COLUMN guests TEXT NOT NULL DEFAULT '[]';
