//! Whom a connection is for, and the accounts that limits and bans count it under.
//!
//! Any client can say that it is a gateway. So a guest counts against the gateway's own address too,
//! and a guest's accounts belong to that address, where nobody elsewhere can use them up.

use std::{collections::HashMap, fmt};

use craps_protocol::{GuestKey, GuestOrigin};
use serde::{Deserialize, Serialize};

use super::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Client {
    pub origin: Origin,
    pub guest: Option<GuestOrigin>,
}

/// All that links two connections of one person who has shown no token on the second.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub client: Client,
    /// The key of the name that was asked for.
    pub asked: String,
}

/// Its JSON is part of the store's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Account {
    Origin(Origin),
    GuestAddress { gateway: Origin, from: Origin },
    GuestKey { gateway: Origin, key: GuestKey },
}

impl From<Origin> for Client {
    fn from(origin: Origin) -> Self {
        Self { origin, guest: None }
    }
}

impl Client {
    /// Narrowest first.
    pub(crate) fn accounts(self) -> impl Iterator<Item = Account> + Clone {
        self.guest_accounts().chain([Account::Origin(self.origin)])
    }

    pub(crate) fn guest_accounts(self) -> impl Iterator<Item = Account> + Clone {
        // This machine is one gateway, whichever of its loopback addresses it dials.
        let gateway = if self.origin.is_exempt() { Origin::InProcess } else { self.origin };
        self.guest.into_iter().flat_map(move |GuestOrigin { key, address }| {
            let from = address.map_or(Origin::Relayed, Origin::from);
            let key = key.map(|key| Account::GuestKey { gateway, key });
            key.into_iter().chain([Account::GuestAddress { gateway, from }])
        })
    }
}

impl Account {
    /// Whether any number of strangers may be behind it, so that it is never banned or locked out.
    pub(crate) fn is_shared(self) -> bool {
        match self {
            Self::Origin(from) | Self::GuestAddress { from, .. } => from.own_address().is_none(),
            Self::GuestKey { .. } => false,
        }
    }

    /// Its part of a limit of `most` for each address, from which this machine is exempt. A guest
    /// must leave some of a gateway's limit for the others.
    pub(crate) fn allowance(self, most: usize) -> usize {
        match self {
            Self::Origin(origin) if origin.is_exempt() => usize::MAX,
            Self::Origin(_) => most,
            Self::GuestAddress { gateway, .. } | Self::GuestKey { gateway, .. } => {
                if gateway.is_exempt() { most } else { most.div_ceil(2) }
            }
        }
    }
}

/// As the host is told of it.
impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |origin: &Origin| match origin {
            Origin::Address(address) => address.to_string(),
            Origin::InProcess => "this machine".to_owned(),
            Origin::Relayed => "a relay".to_owned(),
        };
        match self {
            Self::Origin(origin) => write!(f, "everyone at {}", place(origin)),
            Self::GuestAddress { from, .. } => write!(f, "every ssh guest from {}", place(from)),
            Self::GuestKey { .. } => f.write_str("their ssh key or code"),
        }
    }
}

/// How many of something each account has.
#[derive(Default)]
pub(crate) struct Tally(HashMap<Account, usize>);

impl Tally {
    pub(crate) fn of(&self, account: Account) -> usize {
        self.0.get(&account).copied().unwrap_or(0)
    }

    pub(crate) fn add(&mut self, accounts: impl Iterator<Item = Account>) {
        accounts.for_each(|account| *self.0.entry(account).or_default() += 1);
    }

    pub(crate) fn subtract(&mut self, accounts: impl Iterator<Item = Account>) {
        for account in accounts {
            if let Some(count @ 2..) = self.0.remove(&account) {
                self.0.insert(account, count - 1);
            }
        }
    }
}
