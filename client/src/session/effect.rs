//! What a session asks its driver to do.

use std::time::Duration;

use craps_protocol::{Code, Event, Refusal, Request};

use super::{Ticket, Update};
use crate::failure::Failure;

/// Something to do, after everything before it has been done.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Add this to our copy of the match. A first event begins a new copy.
    AppendEvent(Event),
    /// Save the ticket, with the copy so far, so that both outlive a power cut.
    SaveTicket(Box<Ticket>),
    Send(Request),
    Show(Update),
    /// Read our copy of the match back, and show each event. The session keeps none in memory.
    ShowCopy,
    /// Start a new connection, and report it with `connected` or `dial_failed`. Earlier dials go
    /// on until one succeeds, so that one which hangs does not hold up the next.
    Dial,
    /// Drop the connection, which the session already counts as lost.
    Disconnect,
    /// Stop driving the session.
    End(End),
}

/// How a session ends.
#[derive(Clone, Debug)]
pub enum End {
    /// The table closed, or we stopped watching.
    Done,
    /// The seat we came back for was gone before we got there.
    SeatGone,
    /// The player quit, and the server did not confirm it in time.
    LeaveUnconfirmed,
    /// The player quit while our copy could not be saved.
    QuitUnsaved,
    /// Our copy cannot be saved or read, and waiting has not helped.
    DiskFailed(Failure),
    /// The connection was lost: why, and for how long we dialled, if we could.
    ServerLost { why: String, tried_for: Option<Duration> },
    /// A dial failed in a way that trying again cannot mend.
    DialFailed(Failure),
    /// The server refused a request that we cannot go on without.
    Refused(Refusal),
    /// The server said what cannot be true: why, and the event if it was one.
    Cheated { why: String, event: Option<Box<Event>> },
}

impl End {
    /// Whether the saved ticket is still needed, because the seat may still be held.
    pub fn keeps_ticket(&self) -> bool {
        match self {
            Self::LeaveUnconfirmed | Self::ServerLost { .. } | Self::DialFailed(_) => true,
            Self::QuitUnsaved | Self::DiskFailed(_) => true,
            // Another client has the seat now, or the server's fault may be temporary.
            Self::Refused(why) => matches!(why.code, Code::Replaced | Code::StoreFault),
            Self::Done | Self::SeatGone | Self::Cheated { .. } => false,
        }
    }
}
