//! Why an event does not fit its match.

use serde::Serialize;

use super::Phase;
use crate::limits;

/// Why an event cannot follow the ones before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Misfit(String);

impl Misfit {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }

    pub(super) fn out_of_place(phase: Phase) -> Self {
        Self::new(match phase {
            Phase::Opening => "the opening roll must come next".to_owned(),
            Phase::Wager(seat) => format!("a wager by seat {seat} must come next"),
            Phase::Roll(seat) => format!("a roll by seat {seat} must come next"),
            Phase::Decided => "the match is decided, so its end must come next".to_owned(),
            Phase::Over => "the match has already ended".to_owned(),
        })
    }

    pub(super) fn broken_promise(party: usize) -> Self {
        let owner = party.checked_sub(1).map_or("the house".into(), |seat| format!("seat {seat}"));
        Self::new(format!("the share of {owner} is not the one it committed to"))
    }
}

/// Refuses a field that differs from what is due, quoting both as a record would.
pub(super) fn same<T: PartialEq + Serialize>(field: &str, said: &T, due: &T) -> Result<(), Misfit> {
    if said == due {
        return Ok(());
    }
    let [said, due] = [said, due].map(|value| serde_json::to_string(value).unwrap_or_default());
    Err(Misfit::new(format!("it gives {field} as {said}, where {due} is due")))
}

/// Why an amount cannot be staked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WagerError {
    /// The amount is 0.
    #[error("a wager is at least 1 chip")]
    Nothing,
    /// The seat holds only this many chips.
    #[error("a wager cannot be more than the {0} in hand")]
    MoreThanHeld(u64),
    /// The amount is over the table's limit.
    #[error("a wager cannot be more than the table's limit of {}", limits::STAKE)]
    OverLimit,
}
