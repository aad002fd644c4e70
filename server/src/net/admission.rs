//! Who gets in: the limits on connections, and the password.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use craps_protocol::{Code, Password, Refusal, TokenHash, limits};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use tokio::time::{Instant, sleep_until};

use crate::{Config, tables::Origin};

/// Descriptors kept for the store, the log and telling people that the server is full.
const SPARE_FILES: usize = 128;
/// How many of those are for players who come back to a full server.
const RETURNING: usize = SPARE_FILES / 2;
/// How long wrong passwords count against an address.
const PENALTY_MEMORY: Duration = Duration::from_secs(600);

pub(crate) struct Admission {
    max_connections: usize,
    /// The setting that `max_connections` comes from, to name in a refusal.
    bound_by: &'static str,
    max_per_address: usize,
    /// Hashed, so that comparing takes the same time whatever the lengths.
    password: Option<[u8; 32]>,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_origin: HashMap<IpAddr, usize>,
    penalties: HashMap<Guesser, Penalty>,
}

/// Whom a wrong password counts against. Behind a tunnel, everyone has the same address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Guesser {
    Address(IpAddr),
    Seat(TokenHash),
}

#[derive(Clone, Copy)]
struct Penalty {
    wait: Duration,
    until: Instant,
}

/// Counts one connection against the limits, until it is dropped.
pub(crate) struct Permit {
    admission: Arc<Admission>,
    origin: IpAddr,
}

impl Admission {
    pub(crate) fn new(config: &Config) -> Self {
        let files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let files = usize::try_from(files).unwrap_or(usize::MAX);
        let (max_connections, bound_by) = match files - SPARE_FILES.min(files / 2) {
            room if room < config.max_connections => (room, "its limit on open files"),
            _ => (config.max_connections, "--max-connections"),
        };
        Self {
            max_connections,
            bound_by,
            max_per_address: config.max_per_address,
            password: config.password.as_ref().map(hash),
            counts: Mutex::default(),
        }
    }

    pub(crate) fn admit(self: &Arc<Self>, from: IpAddr) -> Result<Permit, Refusal> {
        self.admit_up_to(self.max_connections, from)
    }

    /// Admits someone who holds a seat, even to a full server.
    pub(crate) fn admit_player(self: &Arc<Self>, from: IpAddr) -> Result<Permit, Refusal> {
        self.admit_up_to(self.max_connections.saturating_add(RETURNING), from)
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.counts().total > self.max_connections
    }

    fn admit_up_to(self: &Arc<Self>, most: usize, from: IpAddr) -> Result<Permit, Refusal> {
        let origin = origin(from);
        let mut counts = self.counts();
        let from_there = counts.by_origin.get(&origin).copied().unwrap_or(0);
        let limit = if counts.total >= most {
            format!("{} connections ({})", self.max_connections, self.bound_by)
        } else if from_there >= self.max_per_address && !origin.is_loopback() {
            format!("{} connections from one address (--max-per-address)", self.max_per_address)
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
    pub(crate) fn origin(&self) -> Origin {
        Origin::Address(self.origin)
    }

    /// Checks the password, once the client has waited out its wrong tries: those made for its
    /// `seat` if it holds one, or else all from its address.
    pub(crate) async fn check_password(
        &self,
        given: Option<&Password>,
        seat: Option<TokenHash>,
    ) -> Result<(), Refusal> {
        let Some(password) = &self.admission.password else { return Ok(()) };
        let Some(given) = given.map(hash) else {
            let why = "This server has a password. Give it with --password or CRAPS_PASSWORD.";
            return Err(Refusal::new(Code::PasswordNeeded, why));
        };
        let guesser = seat.map_or(Guesser::Address(self.origin), Guesser::Seat);
        let give_up = Instant::now() + limits::HANDSHAKE / 2;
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
        let last = self.penalties.get(&guesser).copied().filter(fresh);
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

/// What counts as one address: with IPv6, a household has a whole /64.
fn origin(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(ip) if !ip.is_loopback() => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    }
}

fn hash(password: &Password) -> [u8; 32] {
    Sha256::digest(&password.0).into()
}
