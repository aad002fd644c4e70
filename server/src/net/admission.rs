//! Who gets in: the limits on connections, and the password.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use craps_protocol::{Code, Password, Refusal, TokenHash, limits};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::time::{Instant, sleep_until};

use crate::{Config, core::Origin};

/// Descriptors kept for the store, the log and telling people that the server is full.
const SPARE_FILES: usize = 128;
/// How many of those are for players who come back to a full server.
const RETURNING: usize = SPARE_FILES / 2;
/// How long wrong passwords count against an address.
const PENALTY_MEMORY: Duration = Duration::from_secs(600);

/// Counts connections and checks their passwords.
pub struct Admission {
    max_connections: usize,
    /// The setting that `max_connections` comes from, to name in a refusal.
    bound_by: &'static str,
    max_per_address: usize,
    /// Hashed, so that comparing takes the same time whatever the lengths.
    password: Option<[u8; 32]>,
    counts: Mutex<Counts>,
    /// Relayed guests try their passwords in the order they came, so a guesser takes no other's turn.
    relayed_turn: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_origin: HashMap<Origin, usize>,
    penalties: HashMap<Guesser, Penalty>,
}

/// Whom a wrong password counts against. Behind a tunnel, everyone has the same address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Guesser {
    Address(Origin),
    Seat(TokenHash),
}

/// Every relayed guest who holds no seat.
const RELAYED: Guesser = Guesser::Address(Origin::Relayed);

#[derive(Clone, Copy)]
struct Penalty {
    wait: Duration,
    until: Instant,
}

/// Counts one connection against the limits, until it is dropped.
pub struct Permit {
    admission: Arc<Admission>,
    origin: Origin,
}

impl Admission {
    /// For connections that each take this many of the process's open files.
    pub fn new(config: &Config, each: usize) -> Self {
        let files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let files = usize::try_from(files).unwrap_or(usize::MAX);
        let (max_connections, bound_by) = match (files - SPARE_FILES.min(files / 2)) / each.max(1) {
            room if room < config.max_connections => (room, "its limit on open files"),
            _ => (config.max_connections, "--max-connections"),
        };
        Self {
            max_connections,
            bound_by,
            max_per_address: config.max_per_address,
            password: config.password.as_ref().map(hash),
            counts: Mutex::default(),
            relayed_turn: tokio::sync::Mutex::default(),
        }
    }

    /// Refuses a connection that is over a limit.
    pub fn admit(self: &Arc<Self>, from: Origin) -> Result<Permit, Refusal> {
        self.admit_with(0, from)
    }

    /// Admits someone who holds a seat, even to a full server.
    pub(crate) fn admit_player(self: &Arc<Self>, from: Origin) -> Result<Permit, Refusal> {
        self.admit_with(RETURNING, from)
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.counts().total > self.max_connections
    }

    /// Admits up to `extra` connections over the limits that strangers can use up.
    fn admit_with(self: &Arc<Self>, extra: usize, origin: Origin) -> Result<Permit, Refusal> {
        let (most_from_there, there) = match origin {
            Origin::Relayed => (self.max_per_address.saturating_add(extra), "through its relay"),
            _ => (self.max_per_address, "from one address"),
        };
        let mut counts = self.counts();
        let from_there = counts.by_origin.get(&origin).copied().unwrap_or(0);
        let limit = if counts.total >= self.max_connections.saturating_add(extra) {
            format!("{} connections ({})", self.max_connections, self.bound_by)
        } else if from_there >= most_from_there && !origin.is_exempt() {
            format!("{} connections {there} (--max-per-address)", self.max_per_address)
        } else {
            counts.total += 1;
            counts.by_origin.insert(origin, from_there + 1);
            return Ok(Permit { admission: Arc::clone(self), origin });
        };
        Err(Refusal::new(
            Code::Limit,
            format!("The server is at its limit of {limit}. Try again later."),
        ))
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Permit {
    /// Where its connection comes from.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Checks the password, once the client has waited out its wrong tries: those made for its
    /// `seat` if it holds one, or else all from its address.
    pub async fn check_password(
        &self,
        given: Option<&Password>,
        seat: Option<TokenHash>,
    ) -> Result<(), Refusal> {
        let Some(password) = &self.admission.password else { return Ok(()) };
        let Some(given) = given.map(hash) else {
            return Err(Refusal::new(Code::PasswordNeeded, "This server has a password."));
        };
        let guesser = seat.map_or(Guesser::Address(self.origin), Guesser::Seat);
        let give_up = Instant::now() + limits::HANDSHAKE / 2;
        let _turn = match guesser {
            RELAYED => Some(self.admission.relayed_turn.lock().await),
            _ => None,
        };
        loop {
            // One lock covers the penalty and the comparison, so that many connections guess no
            // faster than one.
            let until = {
                let (mut counts, now) = (self.admission.counts(), Instant::now());
                match counts.penalties.get(&guesser) {
                    Some(penalty) if penalty.until > now => penalty.until,
                    _ if given.ct_eq(password).into() => return Ok(()),
                    _ => return Err(counts.penalise(guesser, now)),
                }
            };
            if until > give_up {
                let why =
                    "Too many wrong passwords have come from your address. Wait and try again.";
                return Err(Refusal::new(Code::TooFast, why));
            }
            sleep_until(until).await;
        }
    }
}

impl Counts {
    fn penalise(&mut self, guesser: Guesser, now: Instant) -> Refusal {
        let fresh = |penalty: &Penalty| now < penalty.until + PENALTY_MEMORY;
        // Only when the map would grow, so that a flood of addresses costs no sweep each.
        if self.penalties.len() == self.penalties.capacity() {
            self.penalties.retain(|_, penalty| fresh(penalty));
        }
        // The relay's wait never grows, since guests who have done nothing wrong share it.
        let last =
            self.penalties.get(&guesser).copied().filter(|last| fresh(last) && guesser != RELAYED);
        let wait =
            last.map_or(limits::FIRST_PENALTY, |last| (last.wait * 2).min(limits::MOST_PENALTY));
        self.penalties.insert(guesser, Penalty { wait, until: now + wait });
        Refusal::new(Code::WrongPassword, "The password is wrong. Ask the host for it.")
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.admission.counts();
        counts.total -= 1;
        if let Some(count @ 2..) = counts.by_origin.remove(&self.origin) {
            counts.by_origin.insert(self.origin, count - 1);
        }
    }
}

fn hash(password: &Password) -> [u8; 32] {
    Sha256::digest(&password.0).into()
}
