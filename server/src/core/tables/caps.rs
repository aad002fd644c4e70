//! What the host lets guests choose, and how many tables one address or guest may have open.

use std::collections::HashMap;

use craps_protocol::{Code, Refusal, Rules, TableId, limits};

use crate::core::{Account, Client, Result, Tally};

/// Nothing means no cap.
#[derive(Clone, Copy, Debug, Default)]
#[doc(hidden)]
pub struct Caps {
    pub clock: Option<u32>,
    pub grace: Option<u32>,
    pub tables_per_address: Option<usize>,
}

impl Caps {
    /// Says what is wrong with `rules`, if they are above a cap.
    pub(crate) fn check(&self, rules: &Rules) -> Result<(), String> {
        match (self.clock, self.grace) {
            (Some(most), _) if !(1..=most).contains(&rules.clock) => Err(format!(
                "this server needs a clock of 1 to {most} seconds (--max-clock), not {}",
                rules.clock
            )),
            (_, Some(most)) if rules.grace > most => Err(format!(
                "this server allows a grace time of up to {most} seconds (--max-grace), not {}",
                rules.grace
            )),
            _ => Ok(()),
        }
    }
}

/// Who opened each open table, whether or not they are still there.
#[derive(Default)]
pub(super) struct Openers {
    of_table: HashMap<TableId, Client>,
    counts: Tally,
}

impl Openers {
    pub(super) fn check_room(&self, opener: Client, caps: &Caps) -> Result {
        for account in opener.accounts() {
            let most = account.allowance(caps.tables_per_address.unwrap_or(usize::MAX));
            let (most, whose) = match account {
                Account::GuestKey { .. } => (most.min(limits::TABLES_PER_KEY), "by one guest"),
                _ => (most, "from one address (--max-tables-per-address)"),
            };
            if self.counts.of(account) >= most {
                let why = format!(
                    "The server is at its limit of {most} tables opened {whose}. \
                     Try again when one has closed."
                );
                return Err(Refusal::new(Code::Limit, why));
            }
        }
        Ok(())
    }

    pub(super) fn insert(&mut self, table: TableId, opener: Client) {
        self.of_table.insert(table, opener);
        self.counts.add(opener.accounts());
    }

    pub(super) fn remove(&mut self, table: TableId) {
        self.counts.subtract(self.of_table.remove(&table).into_iter().flat_map(Client::accounts));
    }
}
