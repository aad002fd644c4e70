//! The host's controls.

mod census;
mod message;
mod people;

use craps_protocol::{ChatLine, Code, Name, Refusal, TableId};
pub(crate) use message::{
    AdminAction, AdminAnswer, AdminResult, Census, CensusBan, CensusPerson, CensusTable,
};

use super::{Change, Now, Tables};

impl Tables {
    /// Does what the host asks. A match to void must be given by its whole id, and must count.
    pub(crate) fn administer(&mut self, action: AdminAction, now: Now) -> AdminResult {
        self.tick(now);
        let done = match action {
            AdminAction::Who => return Ok(AdminAnswer::Who(self.census())),
            AdminAction::Say(text) => self.say_to_everyone(&text),
            AdminAction::Close(table) => {
                let table = self.find_table(table)?;
                self.close_table(table, "The host has closed this table.", now);
                format!("Table {} is closed.", table.label())
            }
            AdminAction::Mute(name) => self.mute(&name)?,
            AdminAction::Kick(name) => self.kick(&name, now)?,
            AdminAction::Ban(name) => self.ban(&name, now)?,
            AdminAction::Pardon(name) => self.pardon(&name)?,
            AdminAction::Release(name) => self.release(&name, now)?,
            AdminAction::Void(id) => {
                let id =
                    id.parse().map_err(|why| Refusal::new(Code::NoMatch, format!("{why}.")))?;
                self.outbox.store(Change::Void(id));
                format!("Match {id} is out of the standings. Its record stays.")
            }
        };
        tracing::info!(done, "the host has acted");
        Ok(AdminAnswer::Done(done))
    }

    fn say_to_everyone(&mut self, text: &ChatLine) -> String {
        let signed = format!("The host says: {text}").parse::<ChatLine>();
        // A line of full length leaves no room to sign it.
        let text = signed.as_ref().unwrap_or(text);
        let everyone = self.peers_where(|_| true);
        for &peer in &everyone {
            self.outbox.notify(peer, &self.peers, &text.to_string());
        }
        match everyone.len() {
            0 => "Nobody is here to hear it.".to_owned(),
            1 => "Said to 1 person.".to_owned(),
            count => format!("Said to {count} people."),
        }
    }

    fn find_table(&self, asked: TableId) -> Result<TableId, Refusal> {
        // An id sorts before the longer ones that start with it.
        let next = self.open.range(asked..).next().map(|(&id, _)| id);
        next.filter(|id| id.as_str().starts_with(asked.as_str())).ok_or_else(|| {
            let why = format!("No table {} is open. `admin who` lists them.", asked.label());
            Refusal::new(Code::NoTable, why)
        })
    }

    fn close_table(&mut self, id: TableId, why: &str, now: Now) {
        self.at_table(id, now, |table, cx| table.close_for_host(why, cx));
    }

    fn release(&mut self, name: &Name, now: Now) -> Result<String, Refusal> {
        let unclaimed = || Refusal::new(Code::NoPerson, format!("Nobody has claimed {name}."));
        let name = self.claims.remove(name).ok_or_else(unclaimed)?.name;
        for peer in self.peers_called(&name) {
            self.lobby.show_unclaimed(peer, now);
            let text = format!("The host has released the name {name}, so anyone can claim it.");
            self.outbox.notify(peer, &self.peers, &text);
        }
        self.outbox.store(Change::Released(name.clone()));
        Ok(format!("The name {name} is free."))
    }
}
