//! What the host lets guests choose, and how many tables one address may have open.

use std::collections::HashMap;

use craps_protocol::{Code, Refusal, Rules, TableId};

use crate::core::{Origin, Result};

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

/// The address that each open table was opened from, whether or not its opener is still there.
#[derive(Default)]
pub(super) struct Openers {
    of_table: HashMap<TableId, Origin>,
    counts: HashMap<Origin, usize>,
}

impl Openers {
    pub(super) fn check_room(&self, opener: Origin, caps: &Caps) -> Result {
        let count = self.counts.get(&opener);
        match count.zip(caps.tables_per_address) {
            Some((&count, most)) if count >= most => Err(Refusal::new(
                Code::Limit,
                format!(
                    "The server is at its limit of {most} tables opened from one address \
                     (--max-tables-per-address). Try again when one has closed."
                ),
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn insert(&mut self, table: TableId, opener: Origin) {
        if !opener.is_exempt() {
            self.of_table.insert(table, opener);
            *self.counts.entry(opener).or_default() += 1;
        }
    }

    pub(super) fn remove(&mut self, table: TableId) {
        if let Some(address) = self.of_table.remove(&table)
            && let Some(count @ 2..) = self.counts.remove(&address)
        {
            self.counts.insert(address, count - 1);
        }
    }
}
