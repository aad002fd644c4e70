//! Opens tables within the limits, and again after a restart.

use craps_protocol::{Code, Game, Refusal, RuleChoices, Rules, TableId};

use super::{Mode, Now, Peer, Recovered, Tables, table::Table};

impl Tables {
    /// The rules of a new table, if they are allowed.
    pub(super) fn rules_for(&self, choices: &RuleChoices, game: Game) -> Result<Rules, Refusal> {
        let rules = choices.over(&self.rules.for_game(game));
        let checked =
            rules.check().and_then(|()| rules.check_for_two()).map_err(|why| why.to_string());
        if let Err(why) = checked.and_then(|()| self.caps.check(&rules)) {
            return Err(Refusal::new(Code::BadRules, format!("The rules are refused: {why}.")));
        }
        Ok(rules)
    }

    pub(super) fn open_table(
        &mut self,
        opener: Peer,
        rules: Rules,
        private: bool,
    ) -> Result<TableId, Refusal> {
        self.openers.check_room(self.origin(opener), &self.caps)?;
        if let Mode::Server { max_tables } = self.mode
            && self.open.len() >= max_tables
        {
            let why = format!(
                "The server is at its limit of {max_tables} tables (--max-tables). Try again later."
            );
            return Err(Refusal::new(Code::Limit, why));
        }
        if self.store_full {
            let why = "The server's store is at its limit (--max-store), so no new match can \
                       start. Tell its host.";
            return Err(Refusal::new(Code::Limit, why));
        }
        let id = loop {
            let id = TableId::random(&mut self.rng, private);
            if !self.open.contains_key(&id) {
                break id;
            }
        };
        self.opened += 1;
        self.openers.insert(id, self.origin(opener));
        self.open.insert(id, Box::new(Table::new(id, self.opened, rules, self.mode)));
        Ok(id)
    }

    pub(super) fn restore(&mut self, stored: Recovered, now: Now) {
        let id = stored.table.id;
        let table = Table::restored(stored, self.opened + 1, self.mode);
        let keep = match self.mode {
            // A host who asks for other rules wants another table, but not at the cost of a match.
            Mode::Host { resume } => resume && (table.is_in_play() || *table.rules() == self.rules),
            _ => true,
        };
        self.opened += u64::from(keep);
        self.tokens.extend(table.tokens().map(|token| (token, id)));
        self.open.insert(id, Box::new(table));
        self.at_table(id, now, |table, cx| {
            if !keep {
                table.abandon(cx);
            }
        });
    }
}

/// The rules of a table for someone who asks for any, at a server whose rules are `defaults`.
pub(super) fn usual_rules(defaults: &Rules, casino: bool) -> Rules {
    defaults.for_game(if casino { Game::CASINO } else { Game::Classic })
}
