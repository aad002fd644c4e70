//! Why a request gets no page.

use craps_protocol::Code;

use crate::failure::{Failure, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trouble {
    /// Also for what is private, which must look no different.
    NotFound,
    ReadOnly,
    TooLong,
    Busy,
    ServerDown,
    /// The server answers, but not in a way that we can use.
    ServerUnfit,
}

/// A failure's own words stay in the log, since they may name the server's address.
impl From<Failure> for Trouble {
    fn from(failure: Failure) -> Self {
        match failure.kind {
            Kind::Refused(Code::NoMatch | Code::NoTournament) => Self::NotFound,
            _ if failure.is_temporary() || failure.is(Code::StoreFault) => Self::ServerDown,
            _ => {
                tracing::warn!(%failure, "cannot make a web page");
                Self::ServerUnfit
            }
        }
    }
}
