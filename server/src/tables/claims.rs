//! Names that belong to someone, and who gets to go by them.

use std::{collections::HashMap, time::Duration};

use craps_protocol::{Code, Name, Refusal, TokenHash, limits};

use super::{Origin, PeerState, RateLimit, SavedClaim};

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
    fn are_used_up(&mut self, origin: Origin, now: Duration) -> bool {
        self.0.get_mut(&origin).is_some_and(|tries| tries.is_used_up(now))
    }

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
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ownership {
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

    pub(super) fn spelling(&self, name: &Name) -> Option<&Name> {
        self.owners.get(&name.key()).map(|claim| &claim.name)
    }

    /// As [`Self::ownership`], but counts no wrong guess, so only the host may see the answer.
    pub(super) fn is_proved(&self, name: &Name, peer: &PeerState) -> bool {
        let both = self.owners.get(&name.key()).zip(peer.proofs.as_ref());
        both.is_some_and(|(claim, proofs)| proofs.contains(&claim.token))
    }

    /// Whether `origin` has used up its wrong guesses for the moment.
    pub(super) fn is_slowed(&mut self, origin: Origin, now: Duration) -> bool {
        self.guesses.are_used_up(origin, now)
    }

    /// Whose `name` is, by the claims that `peer` has shown.
    pub(super) fn ownership(&mut self, name: &Name, peer: &PeerState, now: Duration) -> Ownership {
        let Some(owner) = self.owners.get(&name.key()).map(|claim| claim.token) else {
            return Ownership::Unclaimed;
        };
        let Some(proofs) = &peer.proofs else { return Ownership::Others };
        // At an address that guests share, the request has waited instead: see `slowed_guesses`.
        let slowed = peer.origin.own_address().is_some() && self.is_slowed(peer.origin, now);
        if proofs.contains(&owner) && !slowed {
            return Ownership::Own;
        }
        self.guesses.try_use(peer.origin, now);
        Ownership::Others
    }

    /// Returns the claim of `token` to `name`, and whether it is new.
    pub(super) fn claim(
        &mut self,
        name: Name,
        token: TokenHash,
        if_free: bool,
        origin: Origin,
        now: Duration,
    ) -> Result<(SavedClaim, bool), Refusal> {
        let too_fast = || {
            let why =
                "Too many claims have come from your address. Wait ten seconds and try again.";
            Err(Refusal::new(Code::TooFast, why))
        };
        // Where guests share an address, a guess has waited instead: see `slowed_guesses`.
        if origin.own_address().is_some() && self.is_slowed(origin, now) {
            return too_fast();
        }
        let outcome = match self.owners.get(&name.key()) {
            Some(claim) if claim.token == token => return Ok((claim.clone(), false)),
            Some(claim) => {
                let advice = match if_free {
                    true => {
                        "If it is yours, add --code and the code that `craps claim` shows where you claimed it"
                    }
                    false => "That is not its code",
                };
                Err(Refusal::new(
                    Code::NameTaken,
                    format!("The name {} is taken. {advice}.", claim.name),
                ))
            }
            None if !if_free => Err(Refusal::new(
                Code::NoPerson,
                format!("Nobody has claimed {name}, so it needs no code."),
            )),
            None if self.owners.len() >= limits::CLAIMS => {
                Err(Refusal::new(Code::Limit, "The server is at its limit of claimed names."))
            }
            None if !origin.is_exempt() && !self.new_claims.try_use(origin, now) => {
                return too_fast();
            }
            None => Ok(SavedClaim { name, token }),
        };
        if outcome.is_err() {
            self.guesses.try_use(origin, now);
        }
        outcome.inspect(|claim| self.insert(claim.clone())).map(|claim| (claim, true))
    }
}
