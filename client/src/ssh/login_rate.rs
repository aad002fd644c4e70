//! How often one address may connect.
//!
//! The server sees a gateway's guests as one address, so only this keeps one of them from leaving
//! tables, claims and folders behind without end.

use std::{collections::HashMap, net::IpAddr, time::Instant};

use craps_server::internal::Origin;

use super::limits;

pub(super) struct LoginRate {
    since: Instant,
    counts: HashMap<IpAddr, u32>,
}

impl LoginRate {
    pub(super) fn new(now: Instant) -> Self {
        Self { since: now, counts: HashMap::new() }
    }

    /// Counts a connection. Guests who share loopback or a relay must not use up each other's turns.
    pub(super) fn allows(&mut self, origin: Origin, now: Instant) -> bool {
        if now >= self.since + limits::LOGIN_PERIOD {
            *self = Self::new(now);
        }
        match origin {
            Origin::Address(address) if !address.is_loopback() => {
                let count = self.counts.entry(address).or_default();
                *count = count.saturating_add(1);
                *count <= limits::LOGIN_RATE
            }
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_address_has_its_own_turns_in_each_minute() {
        let now = Instant::now();
        let mut rate = LoginRate::new(now);
        let mut allowed = |ip: [u8; 4], now| {
            (0..500).filter(|_| rate.allows(IpAddr::from(ip).into(), now)).count()
        };
        let most = limits::LOGIN_RATE as usize;
        assert_eq!(
            [[192, 0, 2, 1], [192, 0, 2, 2], [127, 0, 0, 1]].map(|ip| allowed(ip, now)),
            [most, most, 500]
        );
        assert_eq!(allowed([192, 0, 2, 1], now + limits::LOGIN_PERIOD), most);
    }
}
