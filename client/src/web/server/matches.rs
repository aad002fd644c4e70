//! The public matches that have been asked for.

use std::sync::Arc;

use craps_protocol::{Event, MatchId};
use tokio::sync::Mutex;

use super::{
    asker::Asker, budget::Budget, cache::Cache, limits, shown_match::ShownMatch, trouble::Trouble,
};
use crate::{connection::Query, failure::Failure};

pub(super) struct Matches {
    kept: Cache<MatchId, ShownMatch>,
    /// Matches are taken in one at a time, since their size is known only afterwards.
    intake: Mutex<()>,
    budget: Budget,
}

impl Matches {
    pub(super) fn new(budget: Budget) -> Self {
        let events = |shown: &ShownMatch| shown.news().seq as usize;
        Self {
            kept: Cache::new(limits::MATCHES, limits::EVENTS, events),
            intake: Mutex::default(),
            budget,
        }
    }

    /// The match as it stands. `admit` is asked before the server is.
    pub(super) async fn get<P>(
        &self,
        id: MatchId,
        asker: &Asker,
        admit: impl FnOnce() -> Result<P, Trouble>,
    ) -> Result<Arc<ShownMatch>, Trouble> {
        let shown = self.kept.entry(id, || ShownMatch::new(id, self.budget.clone()))?;
        let news = shown.news();
        let is_current = news.has_ended || news.is_watched;
        if !is_current {
            let fetch = async {
                let _place = admit()?;
                let _turn = self.intake.lock().await;
                if shown.news().seq == 0 {
                    self.kept.make_room()?;
                }
                fetch(&shown, asker).await
            };
            shown.fetched.get(limits::FRESH, fetch).await?;
        }
        Ok(shown)
    }
}

/// Adds what the server has of the match, if it is public.
pub(super) async fn fetch(shown: &Arc<ShownMatch>, asker: &Asker) -> Result<(), Trouble> {
    let known = shown.news().seq;
    if known >= limits::MATCH_EVENTS as u64 {
        return Err(Trouble::TooLong);
    }
    let mut turn = asker.turn().await?;
    let events = match public_events(&mut turn.query, shown.id, known > 0).await {
        // The rest is left unread, so the connection is of no more use.
        Ok(events) if events.len() > limits::MATCH_EVENTS => {
            drop(turn);
            events
        }
        events => turn.end(events)?,
    };
    if events.is_empty() {
        return Err(Trouble::NotFound);
    }
    shown.extend(events).await
}

async fn public_events(
    query: &mut Query,
    id: MatchId,
    is_public: bool,
) -> Result<Vec<Event>, Failure> {
    // The server gives a private match to anyone who has its id, but finds only public ones.
    if !is_public {
        query.find(id.as_str()).await?;
    }
    query.fetch(id).await?;
    let mut events = Vec::new();
    while events.len() <= limits::MATCH_EVENTS
        && let Some(event) = query.fetched().await?
    {
        events.push(event);
    }
    Ok(events)
}
