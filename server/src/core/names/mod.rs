//! Who may go by which name: claims, bans, and the waits that slow guesses at a claim.

mod bans;
mod claims;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, VecDeque},
    mem,
    time::Duration,
};

use bans::Bans;
pub(super) use bans::{MUTED, banned};
pub(super) use claims::{Claims, Ownership};
use craps_protocol::{Code, GuestOrigin, Name, Refusal, Request, Token, TokenHash, limits};

use super::{Client, Identity, Peer, Result, SavedBan, SavedClaim};

#[derive(Default)]
pub(super) struct Names {
    claims: Claims,
    bans: Bans,
    visitors: BTreeMap<Peer, Visitor>,
    /// The peers whose tries at a claim are waiting, and until when, soonest first.
    slowed: VecDeque<(Duration, Peer)>,
}

/// What a connection has said of who it is.
struct Visitor {
    client: Client,
    /// The name that it last asked for, which it may have got with a number.
    asked: Option<Name>,
    /// The claims that it has shown, once it has.
    proofs: Option<Box<[TokenHash]>>,
    /// A request that waits because of wrong claims, and those that came after it.
    held: Vec<Request>,
}

impl Names {
    pub(super) fn restore(&mut self, claims: Vec<SavedClaim>, bans: Vec<SavedBan>) {
        claims.into_iter().for_each(|claim| self.claims.insert(claim));
        bans.into_iter().for_each(|ban| _ = self.bans.insert(ban));
    }

    pub(super) fn claims(&self) -> &Claims {
        &self.claims
    }

    pub(super) fn bans(&self) -> &Bans {
        &self.bans
    }

    pub(super) fn arrive(&mut self, peer: Peer, client: Client) {
        self.visitors.insert(peer, Visitor { client, asked: None, proofs: None, held: Vec::new() });
    }

    pub(super) fn depart(&mut self, peer: Peer) {
        self.visitors.remove(&peer);
    }

    /// Notes whom a gateway's connection is for, unless they are banned.
    pub(super) fn introduce_guest(&mut self, peer: Peer, guest: GuestOrigin) -> Result<Client> {
        let late = || Refusal::new(Code::BadRequest, "A guest is named once, before any name.");
        let is_new =
            |visitor: &&mut Visitor| visitor.client.guest.is_none() && visitor.asked.is_none();
        let client = &mut self.visitors.get_mut(&peer).filter(is_new).ok_or_else(late)?.client;
        client.guest = Some(guest);
        if self.bans.covers(*client) { Err(banned()) } else { Ok(*client) }
    }

    /// Nothing until `peer` has asked for a name.
    pub(super) fn identity(&self, peer: Peer) -> Option<Identity> {
        let visitor = self.visitors.get(&peer)?;
        Some(Identity { client: visitor.client, asked: visitor.asked.as_ref()?.key() })
    }

    pub(super) fn prove(&mut self, peer: Peer, tokens: &[Token]) -> Result {
        // So that every further guess costs a new connection.
        let once =
            || Refusal::new(Code::BadRequest, "Claims can be shown only once on a connection.");
        let visitor = self.visitors.get_mut(&peer).filter(|visitor| visitor.proofs.is_none());
        visitor.ok_or_else(once)?.proofs = Some(tokens.iter().map(Token::hash).collect());
        Ok(())
    }

    /// The name for a newcomer, unless it is banned: `asked`, with a number if it is someone else's.
    pub(super) fn admit(
        &mut self,
        peer: Peer,
        asked: &Name,
        now: Duration,
    ) -> Result<(Name, Ownership)> {
        self.bans.check_name(asked)?;
        let ownership = self.ownership(peer, asked, now);
        let name = asked.numbered(2, |key| ownership == Ownership::Others && self.claims.has(key));
        self.bans.check_name(&name)?;
        self.visitors.entry(peer).and_modify(|visitor| visitor.asked = Some(asked.clone()));
        Ok((name, ownership))
    }

    /// Whose `name` is, by the claims that `peer` has shown. A wrong proof counts as a guess.
    pub(super) fn ownership(&mut self, peer: Peer, name: &Name, now: Duration) -> Ownership {
        let visitor = self.visitors.get(&peer);
        visitor.map_or(Ownership::Others, |visitor| self.claims.ownership(name, visitor, now))
    }

    /// As [`Self::ownership`], but counts no wrong guess, so only the host may see the answer.
    pub(super) fn is_proved(&self, peer: Peer, name: &Name) -> bool {
        let proofs = self.visitors.get(&peer).and_then(|visitor| visitor.proofs.as_ref());
        self.claims
            .get(name)
            .zip(proofs)
            .is_some_and(|(claim, proofs)| proofs.contains(&claim.token))
    }

    /// Returns the claim as it stands, and whether it is new.
    pub(super) fn claim(
        &mut self,
        client: Client,
        asked: SavedClaim,
        if_free: bool,
        now: Duration,
    ) -> Result<(SavedClaim, bool)> {
        if self.bans.check_name(&asked.name).is_err() {
            // Not `Banned`, which would send away someone who has only tried the name.
            let why = format!("The host has banned the name {}.", asked.name);
            return Err(Refusal::new(Code::BadRequest, why));
        }
        self.claims.claim(asked, if_free, client, now)
    }

    /// Returns the name as it was claimed.
    pub(super) fn release(&mut self, name: &Name) -> Result<Name> {
        let unclaimed = || Refusal::new(Code::NoPerson, format!("Nobody has claimed {name}."));
        Ok(self.claims.remove(name).ok_or_else(unclaimed)?.name)
    }

    /// Whether `peer`, who goes by `name`, is muted. So is a second connection, whose name has a number.
    pub(super) fn is_muted(&self, peer: Peer, name: &Name) -> bool {
        let asked = self.visitors.get(&peer).and_then(|visitor| visitor.asked.as_ref());
        asked
            .into_iter()
            .chain([name])
            .filter_map(|name| self.bans.get(name))
            .any(|ban| ban.only_chat)
    }

    pub(super) fn note_visit(&mut self, peer: Peer, name: Name) {
        if let Some(visitor) = self.visitors.get(&peer) {
            self.bans.note_visit(name, visitor.client);
        }
    }

    pub(super) fn mute(&mut self, name: Name) -> SavedBan {
        let (addresses, guests) = Default::default();
        self.bans.insert(SavedBan { name, only_chat: true, addresses, guests })
    }

    /// The `peers` who go by `name`, or else whoever last did.
    pub(super) fn clients_called(&self, name: &Name, peers: &[Peer]) -> Vec<Client> {
        let here = peers.iter().filter_map(|peer| Some(self.visitors.get(peer)?.client));
        let last = self.bans.last_visit(name).filter(|_| peers.is_empty()).map(|visit| visit.1);
        here.chain(last).collect()
    }

    /// Bans `name`, with whatever is known of `clients` that strangers do not share. The address of
    /// a guest's gateway is left out, unless the host asks for it `with_gateway`.
    pub(super) fn ban(&mut self, name: Name, clients: &[Client], with_gateway: bool) -> SavedBan {
        let earlier = self.bans.remove(&name).map(|ban| (ban.addresses, ban.guests));
        let (mut addresses, mut guests) = earlier.unwrap_or_default();
        for client in clients {
            guests.extend(client.guest_accounts().filter(|account| !account.is_shared()));
            if client.guest.is_none() || with_gateway {
                addresses.extend(client.origin.own_address());
            }
        }
        self.bans.insert(SavedBan { name, only_chat: false, addresses, guests })
    }

    /// Returns the name as it was banned.
    pub(super) fn pardon(&mut self, name: &Name) -> Result<Name> {
        let blameless =
            || Refusal::new(Code::NoPerson, format!("{name} is neither banned nor muted."));
        Ok(self.bans.remove(name).ok_or_else(blameless)?.name)
    }

    /// The spelling of a name that has visited, or is banned or claimed.
    pub(super) fn spelling(&self, name: &Name) -> Option<&Name> {
        let visited = self.bans.last_visit(name).map(|(name, _)| name);
        let banned = self.bans.get(name).map(|ban| &ban.name);
        visited.or(banned).or(self.claims.get(name).map(|claim| &claim.name))
    }

    /// Guesses from an origin that guests share are slowed, since refusing them would lock owners out.
    /// A right proof waits as long as a wrong one, so hanging up early teaches a guesser nothing.
    pub(super) fn must_wait(&mut self, peer: Peer, request: &Request, now: Duration) -> bool {
        let Some(visitor) = self.visitors.get(&peer) else { return false };
        let guesses = tries_a_claim(request, visitor.proofs.is_some());
        !visitor.held.is_empty() || (guesses && self.claims.is_slowed(visitor.client, now))
    }

    /// Keeps a request that must wait. Returns how many `peer` has waiting.
    pub(super) fn hold(&mut self, peer: Peer, request: Request, now: Duration) -> usize {
        let Some(visitor) = self.visitors.get_mut(&peer) else { return 0 };
        if visitor.held.is_empty() {
            self.slowed.push_back((now + limits::CLAIM_WAIT, peer));
        }
        visitor.held.push(request);
        visitor.held.len()
    }

    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.slowed.front().map(|&(until, _)| until)
    }

    /// The requests of the next peer whose wait is over. Only the first has served its time.
    pub(super) fn take_due(&mut self, now: Duration) -> Option<(Peer, Vec<Request>)> {
        let (_, peer) = self.slowed.pop_front_if(|(until, _)| *until <= now)?;
        let held = self.visitors.get_mut(&peer).map(|visitor| mem::take(&mut visitor.held));
        Some((peer, held.unwrap_or_default()))
    }
}

fn tries_a_claim(request: &Request, has_proofs: bool) -> bool {
    use Request::{Claim, EnterLobby, Resume, Sit, SitFor, Watch};
    match request {
        Claim { .. } => true,
        EnterLobby { .. } | Resume { .. } | Sit { .. } | SitFor { .. } | Watch { .. } => has_proofs,
        _ => false,
    }
}
