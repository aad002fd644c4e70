//! The link that a summary ends in.
//!
//! A command would fail for a reader who has no Craps, no password or no way to the server. So a
//! summary ends in a page that anyone can open, or else in nothing.

use craps_protocol::{MatchId, TournamentId};

use super::Query;
use crate::environment::Environment;

/// The page of match `id`, if it has one. A record does not say whether its match is public, or at
/// which server it was played, so the server is asked.
pub(crate) async fn of_match(id: MatchId, env: &Environment) -> Option<String> {
    let guest = env.guest()?;
    let pages = guest.pages.as_ref()?;
    let mut query = Query::open(&guest.server, None, &env.data).await.ok()?;
    query.find(id.as_str()).await.ok()?;
    Some(format!("{pages}match/{id}"))
}

pub(crate) fn of_tournament(id: TournamentId, env: &Environment) -> Option<String> {
    Some(format!("{}tournament/{id}", env.guest()?.pages.as_ref()?))
}
