//! What goes wrong, and when.
//!
//! No client is kept from its table for as long as a clock or a grace time, so a timeout of one
//! that is not to blame is the product's fault. The server and its disk may fail for far longer.

use std::time::Duration;

use craps_protocol::{
    Event,
    limits::{HEARTBEAT, SILENCE},
};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    plan::CLOCK,
    world::{Happening, World},
};

/// The longest that an end takes to notice a dead link.
const NOTICED: Duration = SILENCE.saturating_add(HEARTBEAT);
/// The longest that getting back takes: a pause, a round trip and two commits.
const RETURN: Duration = Duration::from_secs(6);
/// What faults may cost a client in one turn. Thinking and delays take the rest of the clock.
const MOST_TROUBLE: Duration = Duration::from_secs(28);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A link dies, with whatever was on its way.
    Cut,
    /// An answer arrives a second time, at any later moment.
    Resend,
    /// The program is killed, or its machine loses power.
    ClientCrash,
    ServerCrash,
    /// The server's process is frozen, and then finds all that has arrived meanwhile.
    ServerStalls,
    DiskFails,
}

impl Fault {
    pub const ALL: [Self; 6] = [
        Self::Cut,
        Self::Resend,
        Self::ClientCrash,
        Self::ServerCrash,
        Self::ServerStalls,
        Self::DiskFails,
    ];
}

impl World {
    pub fn maybe_strike(&mut self) {
        if self.is_unlucky()
            && let Some(&fault) = self.plan.faults.choose(&mut self.rng)
        {
            let client = self.rng.random_range(0..self.clients.len());
            self.strike(fault, client);
        }
    }

    pub fn maybe_crash(&mut self, client: usize) {
        if self.plan.faults.contains(&Fault::ClientCrash)
            && self.is_unlucky()
            && self.rng.random_bool(0.2)
        {
            self.strike(Fault::ClientCrash, client);
        }
    }

    /// Returns whether `event` is lost on its way to `client`.
    pub fn strike_as_scripted(&mut self, client: usize, event: &Event) -> bool {
        let due = self.plan.script.take_if(|&mut (seq, to, _)| (seq, to) == (event.seq, client));
        due.inspect(|&(.., fault)| assert!(self.strike(fault, client), "{fault:?} missed"))
            .is_some()
    }

    fn is_unlucky(&mut self) -> bool {
        self.now < self.plan.heals_at && self.rng.random_bool(self.plan.fault_chance)
    }

    /// Returns whether there was anything to strike.
    fn strike(&mut self, fault: Fault, client: usize) -> bool {
        // Half the time the other end is told at once, as by a reset.
        let lasts = if self.rng.random() { NOTICED } else { self.plan.latency };
        match (fault, self.clients[client].link) {
            (Fault::ServerCrash, _) if self.server.is_up() => self.kill_server(lasts),
            (Fault::ServerStalls, _) if self.server.stalled_until < self.now => {
                self.server.stalled_until = self.now + Duration::from_secs(3) + self.outage();
            }
            (Fault::DiskFails, _) => self.server.disk_fails_until = self.now + self.outage(),
            (Fault::Resend, Some(link)) => {
                let Some(again) = self.links[link].answers.choose(&mut self.rng) else {
                    return false;
                };
                self.send_to_server(link, Some(again.clone()));
            }
            (Fault::Cut, Some(link)) if self.can_afford(client, lasts) => self.cut(link, lasts),
            (Fault::ClientCrash, Some(_)) if self.can_afford(client, lasts) => {
                self.kill_client(client, lasts);
            }
            _ => return false,
        }
        self.faults.push(fault);
        true
    }

    fn can_afford(&mut self, client: usize, lasts: Duration) -> bool {
        let trouble = &mut self.clients[client].trouble;
        let affordable = *trouble + lasts + RETURN <= MOST_TROUBLE;
        if affordable {
            *trouble += lasts + RETURN;
        }
        affordable
    }

    fn kill_client(&mut self, client: usize, lasts: Duration) {
        let Some(link) = self.stop_client(client) else { return };
        if let Some(person) = &mut self.clients[client].person {
            self.referee.lobby.give_up(person.crash());
            // A tournament's player counts on the lobby to lead back to any seat.
            person.has_lost_seat = self.plan.tournament.is_some();
        }
        if self.rng.random() {
            self.send_to_server(link, None);
        } else {
            self.cut(link, lasts);
            let files = &mut self.clients[client].files;
            if let Some(copy) = files.copies.last_mut() {
                copy.truncate(self.rng.random_range(files.synced..=copy.len()));
            }
        }
        let down = self.up_to(lasts);
        self.after(down, Happening::Start(client));
    }

    fn kill_server(&mut self, silence: Duration) {
        let last_commit_lands = self.rng.random() && self.server.disk_fails_until <= self.now;
        for link in self.crash_server(last_commit_lands) {
            self.cut(link, silence);
        }
        for client in &mut self.clients {
            client.trouble = client.trouble.max(silence + RETURN);
        }
        let down = self.outage();
        self.after(down, Happening::Boot);
    }

    /// A moment, or longer than any clock.
    fn outage(&mut self) -> Duration {
        let most = if self.rng.random_bool(0.2) { 3 * CLOCK } else { Duration::from_secs(2) };
        self.up_to(most)
    }
}
