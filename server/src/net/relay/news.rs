//! What a host is told about its relay.

use std::fmt;

use craps_protocol::Address;

/// A change at the relay. It prints as sentences for the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RelayNews {
    /// The public port has closed, for this reason, and the relay is being dialled again.
    Lost(String),
    /// Dialling again has met a refusal that waiting is unlikely to cure.
    Refused(String),
    /// The same public port is open again.
    Back,
    /// The relay has given another public port than the last time.
    Moved(Address),
}

impl fmt::Display for RelayNews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lost(why) => write!(f, "The relay {why}. Dialling it again; seats are held."),
            Self::Refused(why) => f.write_str(why),
            Self::Back => f.write_str("The relay is back, at the same address."),
            Self::Moved(address) => write!(
                f,
                "The relay could not give the same port again, so the address is now {address}. \
                 Send your guests the new invite."
            ),
        }
    }
}
