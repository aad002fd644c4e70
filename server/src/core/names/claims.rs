//! Names that belong to someone, and who gets to go by them.

use std::{collections::HashMap, time::Duration};

use craps_protocol::{Code, Name, Refusal, limits};

use super::Visitor;
use crate::core::{Account, Client, RateLimit, Result, SavedClaim};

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

const RATE: usize = limits::CLAIM_RATE as usize;

/// How often each account has tried something lately.
#[derive(Default)]
struct Tries(HashMap<Account, RateLimit<{ limits::CLAIM_RATE }>>);

impl Tries {
    fn count(&mut self, client: Client, now: Duration) {
        for account in client.accounts() {
            // Only when the map would grow, so that a flood of addresses costs no sweep each.
            if self.0.len() == self.0.capacity() {
                self.0.retain(|_, tries| tries.recent(now) > 0);
            }
            self.0.entry(account).or_default().try_use(now);
        }
    }

    fn recent(&mut self, account: Account, now: Duration) -> usize {
        self.0.get_mut(&account).map_or(0, |tries| tries.recent(now))
    }

    /// Counts a try, unless one of the client's accounts has used up its allowance.
    fn try_use(&mut self, client: Client, now: Duration) -> bool {
        let allowed = client.accounts().all(|of| self.recent(of, now) < of.allowance(RATE));
        if allowed {
            self.count(client, now);
        }
        allowed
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

    /// No address is exempt here, so a guest of any gateway gets only a part of its guesses.
    fn is_out_of_guesses(&mut self, account: Account, now: Duration) -> bool {
        let most = if let Account::Origin(_) = account { RATE } else { RATE.div_ceil(2) };
        self.guesses.recent(account, now) >= most
    }

    /// Whether an account that strangers share has used up its wrong guesses for the moment.
    pub(super) fn is_slowed(&mut self, client: Client, now: Duration) -> bool {
        client.accounts().any(|account| account.is_shared() && self.is_out_of_guesses(account, now))
    }

    /// For a shared account, the request has waited instead: see `Names::must_wait`.
    fn is_locked_out(&mut self, client: Client, now: Duration) -> bool {
        client
            .accounts()
            .any(|account| !account.is_shared() && self.is_out_of_guesses(account, now))
    }

    pub(super) fn ownership(&mut self, name: &Name, visitor: &Visitor, now: Duration) -> Ownership {
        let Some(&SavedClaim { token, .. }) = self.get(name) else { return Ownership::Unclaimed };
        let Some(proofs) = &visitor.proofs else { return Ownership::Others };
        if self.is_locked_out(visitor.client, now) {
            // Not counted, or one guest could go on to use up the guesses of a whole gateway.
            return Ownership::Others;
        }
        if proofs.contains(&token) {
            return Ownership::Own;
        }
        self.guesses.count(visitor.client, now);
        Ownership::Others
    }

    pub(super) fn claim(
        &mut self,
        asked: SavedClaim,
        if_free: bool,
        client: Client,
        now: Duration,
    ) -> Result<(SavedClaim, bool)> {
        let too_fast = || Err(Refusal::new(Code::TooFast, TOO_FAST));
        if self.is_locked_out(client, now) {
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
            // The host's words are kept in the chat under this name.
            None if asked.name.key() == Name::server().key() => {
                let why = format!("The name {} is taken by the server itself.", asked.name);
                return Err(Refusal::new(Code::NameTaken, why));
            }
            None if self.owners.len() >= limits::CLAIMS => {
                (Code::Limit, "The server is at its limit of claimed names.".to_owned())
            }
            None if !self.new_claims.try_use(client, now) => {
                return too_fast();
            }
            None => {
                self.insert(asked.clone());
                return Ok((asked, true));
            }
        };
        self.guesses.count(client, now);
        Err(Refusal::new(code, why))
    }
}
