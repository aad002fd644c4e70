//! Why a relay cannot be used.

use std::io;

use craps_protocol::Address;

/// Why a relay cannot be used, as sentences that say what to try.
#[derive(Debug, thiserror::Error)]
#[error("The relay at {relay} {fault}. {}", fault.advice())]
pub struct RelayError {
    pub(super) relay: Address,
    pub(super) fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be reached: {0}")]
    Unreachable(#[from] io::Error),
    #[error("does not answer")]
    Silent,
    #[error("has closed the connection")]
    Closed,
    #[error("does not speak the protocol of bore 0.6")]
    NotBore,
    #[error("needs a secret")]
    SecretNeeded,
    #[error("refuses the secret")]
    WrongSecret,
    #[error("did not ask for a secret")]
    SecretUnasked,
    #[error("has given that port to someone else")]
    PortInUse,
    /// In the relay's own words, made safe to print.
    #[error("opens no port: {0}")]
    Refused(String),
}

impl Fault {
    fn advice(&self) -> &'static str {
        match self {
            Self::Unreachable(_) | Self::Silent | Self::Closed | Self::NotBore => {
                "Check the address in --relay, that `bore server` runs there, and that no firewall \
                 blocks that port."
            }
            Self::SecretNeeded | Self::WrongSecret => {
                "Ask whoever runs it for the secret, and give that with --relay-secret or \
                 CRAPS_RELAY_SECRET."
            }
            Self::SecretUnasked => {
                "If it has none, leave out --relay-secret and CRAPS_RELAY_SECRET."
            }
            Self::PortInUse | Self::Refused(_) => "Try again later, or use another relay.",
        }
    }
}
