//! Which of the two games a table plays.

use serde::{Deserialize, Serialize};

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
            Self::Casino { .. } => GameKind::Casino,
        }
    }

    /// Whether this is the casino game, of any length.
    pub fn is_casino(self) -> bool {
        matches!(self, Self::Casino { .. })
    }

    /// How many rolls take bets, in a casino game that has such a number.
    pub fn rolls(self) -> Option<u32> {
        match self {
            Self::Classic => None,
            Self::Casino { rolls } => rolls,
        }
    }

    /// The word that `--game` takes, and that JSON uses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Casino { .. } => "casino",
        }
    }

    /// The `format` of this game's records.
    pub const fn record_format(self) -> u32 {
        match self {
            Self::Classic => 1,
            Self::Casino { .. } => 2,
        }
    }

    /// The chips that a seat starts with, unless the table says otherwise.
    pub(crate) fn usual_chips(self) -> u64 {
        match self {
            Self::Classic => 100,
            Self::Casino { .. } => 500,
        }
    }

    /// Whether a rematch starts with the chips that the last match left.
    pub(crate) fn carries_chips(self) -> bool {
        match self {
            Self::Classic => true,
            Self::Casino { .. } => false,
        }
    }
}
