//! What a path leads to.

use craps_protocol::{MatchId, TournamentId};
use subtle::ConstantTimeEq;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Front,
    /// The secret without the slash after it, from where relative links would not work.
    BareSecret,
    Match(MatchId),
    Live(MatchId),
    Tournament(TournamentId),
}

/// `path` without the `secret` that it must start with.
pub(super) fn below<'a>(secret: Option<&str>, path: &'a str) -> Option<&'a str> {
    let Some(secret) = secret else { return Some(path) };
    let (given, rest) = path.strip_prefix('/')?.split_at_checked(secret.len())?;
    let is_right = bool::from(given.as_bytes().ct_eq(secret.as_bytes()));
    (is_right && (rest.is_empty() || rest.starts_with('/'))).then_some(rest)
}

impl Route {
    pub(super) fn of(path: &str) -> Option<Self> {
        if path.is_empty() {
            return Some(Self::BareSecret);
        }
        // Whoever adds "/match/ID" to the front page's URL has two slashes.
        let path = path.strip_prefix("//").or(path.strip_prefix('/'))?;
        match path.splitn(4, '/').collect::<Vec<_>>()[..] {
            [""] => Some(Self::Front),
            ["match", id] => id.parse().ok().map(Self::Match),
            ["match", id, "live"] => id.parse().ok().map(Self::Live),
            ["tournament", id] => id.parse().ok().map(Self::Tournament),
            _ => None,
        }
    }
}
