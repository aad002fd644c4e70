//! What a table waits for from a seat.

use serde::{Deserialize, Serialize};

/// The request that a server waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Awaited {
    /// [`Request::Ready`](crate::Request::Ready).
    Ready,
    /// [`Request::Wager`](crate::Request::Wager).
    Wager,
    /// [`Request::Roll`](crate::Request::Roll).
    Roll,
    /// [`Request::Share`](crate::Request::Share), or in the casino game
    /// [`Request::Unseal`](crate::Request::Unseal).
    Share,
    /// Since version 2: [`Request::Seal`](crate::Request::Seal).
    Seal,
}
