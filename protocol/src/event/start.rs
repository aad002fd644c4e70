//! What the first event of a match says.

use serde::{Deserialize, Serialize};

use crate::{Commitment, MatchId, Name, PerParty, PerSeat, Rules};

/// Who plays, with what, under which rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchStarted {
    /// The match's id.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// The version of the record format.
    pub format: u32,
    /// The players' names.
    pub players: PerSeat<Name>,
    /// What each seat holds as the match starts.
    pub chips: PerSeat<u64>,
    /// The rules, with this match's seed if it has one.
    pub rules: Rules,
    /// Every commitment for roll 0.
    pub commitments: PerParty<Commitment>,
}

impl MatchStarted {
    /// A table's first match, in which every seat has the starting chips.
    #[doc(hidden)]
    pub fn new(
        id: MatchId,
        players: PerSeat<Name>,
        rules: Rules,
        commitments: PerParty<Commitment>,
    ) -> Self {
        let chips = players.iter().map(|_| rules.chips).collect();
        Self { id, format: rules.game.record_format(), players, chips, rules, commitments }
    }
}
