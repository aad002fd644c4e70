//! Names that belong to someone, and who gets to go by them.

use std::{collections::HashMap, time::Duration};

use craps_protocol::{Code, Name, Refusal, limits};

use super::Visitor;
use crate::core::{Origin, RateLimit, Result, SavedClaim};

const TOO_FAST: &str =
    "Too many claims have come from your address. Wait ten seconds and try again.";

#[derive(Default)]
pub(crate) struct Claims {
    /// By [`Name::key`].
    owners: HashMap<String, SavedClaim>,
    /// Wrong codes and wrong proofs.
    guesses: Tries,
    new_claims: Tries,
}

/// How often each origin has tried something lately.
#[derive(Default)]
struct Tries(HashMap<Origin, RateLimit<{ limits::CLAIM_RATE }>>);

impl Tries {
    /// Counts a try, unless they are used up.
    fn try_use(&mut self, origin: Origin, now: Duration) -> bool {
        // Only when the map would grow, so that a flood of addresses costs no sweep each.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, tries| tries.recent(now) > 0);
        }
        self.0.entry(origin).or_default().try_use(now)
    }
}

/// How a client stands to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ownership {
    Unclaimed,
    Own,
    Others,
}

impl Claims {
    pub(crate) fn has(&self, key: &str) -> bool {
        self.owners.contains_key(key)
    }

    pub(super) fn insert(&mut self, claim: SavedClaim) {
        self.owners.insert(claim.name.key(), claim);
    }

    pub(super) fn remove(&mut self, name: &Name) -> Option<SavedClaim> {
        self.owners.remove(&name.key())
    }

    pub(super) fn get(&self, name: &Name) -> Option<&SavedClaim> {
        self.owners.get(&name.key())
    }

    /// Whether `origin` has used up its wrong guesses for the moment.
    pub(super) fn is_slowed(&mut self, origin: Origin, now: Duration) -> bool {
        self.guesses.0.get_mut(&origin).is_some_and(|tries| tries.is_used_up(now))
    }

    /// At an address that guests share, the request has waited instead: see `Names::must_wait`.
    fn is_locked_out(&mut self, origin: Origin, now: Duration) -> bool {
        origin.own_address().is_some() && self.is_slowed(origin, now)
    }

    pub(super) fn ownership(&mut self, name: &Name, visitor: &Visitor, now: Duration) -> Ownership {
        let Some(&SavedClaim { token, .. }) = self.get(name) else { return Ownership::Unclaimed };
        let Some(proofs) = &visitor.proofs else { return Ownership::Others };
        if !self.is_locked_out(visitor.origin, now) && proofs.contains(&token) {
            return Ownership::Own;
        }
        self.guesses.try_use(visitor.origin, now);
        Ownership::Others
    }

    pub(super) fn claim(
        &mut self,
        asked: SavedClaim,
        if_free: bool,
        origin: Origin,
        now: Duration,
    ) -> Result<(SavedClaim, bool)> {
        let too_fast = || Err(Refusal::new(Code::TooFast, TOO_FAST));
        if self.is_locked_out(origin, now) {
            return too_fast();
        }
        let (code, why) = match self.owners.get(&asked.name.key()) {
            Some(claim) if claim.token == asked.token => return Ok((claim.clone(), false)),
            Some(SavedClaim { name, .. }) => {
                let wrong_code = if if_free { "" } else { " That is not its code." };
                (Code::NameTaken, format!("The name {name} is taken.{wrong_code}"))
            }
            None if !if_free => {
                (Code::NoPerson, format!("Nobody has claimed {}, so it needs no code.", asked.name))
            }
            None if self.owners.len() >= limits::CLAIMS => {
                (Code::Limit, "The server is at its limit of claimed names.".to_owned())
            }
            None if !origin.is_exempt() && !self.new_claims.try_use(origin, now) => {
                return too_fast();
            }
            None => {
                self.insert(asked.clone());
                return Ok((asked, true));
            }
        };
        self.guesses.try_use(origin, now);
        Err(Refusal::new(code, why))
    }
}
