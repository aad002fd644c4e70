//! Which of the two games a table plays.

use serde::{Deserialize, Serialize};

use crate::casino::House;

/// The game that a table plays. The rest of its rules are in [`Rules`](crate::Rules).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Game {
    /// Each player wagers on games of their own, and the first to enough wins takes the match.
    #[default]
    Classic,
    /// Both players bet on the whole layout, and the most chips take the match.
    Casino {
        /// How many rolls take bets. Only solo play can do without a number.
        rolls: Option<u32>,
    },
    /// The casino game under house rules, which needs version 3 of the wire.
    House {
        /// As in [`Game::Casino`].
        rolls: Option<u32>,
        /// They differ from [`House::basic`].
        house: House,
    },
}

/// Which game it is. Unlike [`Game`], another crate can match on it without a wildcard, so that a
/// new game fails to compile wherever it must be known.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GameKind {
    Classic,
    Casino,
}

impl Game {
    /// The casino game at its usual length.
    pub const CASINO: Self = Self::Casino { rolls: Some(30) };

    #[doc(hidden)]
    pub fn kind(self) -> GameKind {
        match self {
            Self::Classic => GameKind::Classic,
            Self::Casino { .. } | Self::House { .. } => GameKind::Casino,
        }
    }

    /// Whether this is the casino game, of any length.
    pub fn is_casino(self) -> bool {
        self.kind() == GameKind::Casino
    }

    /// How many rolls take bets, in a casino game that has such a number.
    pub fn rolls(self) -> Option<u32> {
        match self {
            Self::Classic => None,
            Self::Casino { rolls } | Self::House { rolls, .. } => rolls,
        }
    }

    /// The house rules, if the table has its own.
    pub fn house(self) -> Option<House> {
        match self {
            Self::Classic | Self::Casino { .. } => None,
            Self::House { house, .. } => Some(house),
        }
    }

    /// The casino game with these rolls and rules, at a table that starts each player with `chips`.
    /// Rules that only repeat the basic table's count as none.
    pub fn casino(rolls: Option<u32>, house: House, chips: u64) -> Self {
        if house == House::basic(chips) {
            Self::Casino { rolls }
        } else {
            Self::House { rolls, house }
        }
    }

    /// The word that `--game` takes, and that JSON uses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Casino { .. } | Self::House { .. } => "casino",
        }
    }

    /// The `format` of this game's records.
    pub const fn record_format(self) -> u32 {
        match self {
            Self::Classic => 1,
            Self::Casino { .. } => 2,
            Self::House { .. } => 3,
        }
    }

    /// The chips that a seat starts with, unless the table says otherwise.
    #[doc(hidden)]
    pub fn usual_chips(self) -> u64 {
        match self {
            Self::Classic => 100,
            Self::Casino { .. } | Self::House { .. } => 500,
        }
    }

    /// Whether a rematch starts with the chips that the last match left.
    pub(crate) fn carries_chips(self) -> bool {
        match self {
            Self::Classic => true,
            Self::Casino { .. } | Self::House { .. } => false,
        }
    }
}
