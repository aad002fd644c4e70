//! Sends a connection what it is owed from the store: missed events, a match, a tournament or a list.

use std::sync::Arc;

use craps_protocol::{
    Code, Refusal, Reply, Request, Step,
    tournament::Tournament,
    wire::{Message, Version},
};

use super::{
    connection::{ClientChannel, Fault, refuse},
    shared_state::{Reader, Shared},
};
use crate::{
    core::{CatchUp, too_new},
    store::{StoreError, StoreReader},
};

impl Shared {
    pub(super) async fn look_up(
        &self,
        channel: &mut ClientChannel,
        request: Request,
    ) -> Result<(), Fault> {
        let no_match = || Refusal::new(Code::NoMatch, "The server has no match with that id.");
        let no_tournament =
            || Refusal::new(Code::NoTournament, "The server has no tournament with that id.");
        let last = match request {
            Request::Fetch(match_id) => {
                let whole = CatchUp { from: Step { match_id, seq: 0 }, table: None, until: None };
                self.catch_up(channel, whole).await?.then_some(Reply::Fetched).ok_or_else(no_match)
            }
            Request::Matches { player, before } => {
                let rows =
                    self.search(move |reader| reader.matches(player, None, before, Version::V1));
                let rows = rows.await?.flatten().ok_or_else(no_match);
                rows.map(|rows| Reply::Matches(rows.into_iter().map(Into::into).collect()))
            }
            Request::ListMatches { player, versus, before } => {
                let version = channel.version();
                let rows =
                    self.search(move |reader| reader.matches(player, versus, before, version));
                rows.await?.flatten().map(Reply::MatchList).ok_or_else(no_match)
            }
            Request::Standings { filter, skip } => {
                let rows = self.search(move |reader| reader.standings(&filter, None, skip)).await?;
                let rows = rows.unwrap_or(Ok(Vec::new()));
                rows.map(|rows| {
                    Reply::Standings(rows.into_iter().map(|row| row.standing).collect())
                })
            }
            Request::League { filter, until, skip } => {
                let rows =
                    self.search(move |reader| reader.standings(&filter, until, skip)).await?;
                rows.unwrap_or(Ok(Vec::new())).map(Reply::League)
            }
            Request::FindMatch(start) => {
                let found = self.search(move |reader| reader.find(&start)).await?;
                Ok(Reply::Found(found.unwrap_or_default()))
            }
            Request::ListTournaments { before } => {
                let rows = self.search(move |reader| reader.tournaments(before)).await?;
                rows.unwrap_or(Some(Vec::new()))
                    .map(Reply::TournamentList)
                    .ok_or_else(no_tournament)
            }
            Request::FetchTournament(id) => {
                let found = self.search(move |reader| reader.tournament(id)).await?.flatten();
                let pages = found.iter().flat_map(Tournament::whole).map(Box::new);
                let mut pages: Vec<_> = pages.map(Reply::Tournament).collect();
                let last = pages.pop();
                pages.iter().for_each(|page| channel.queue(&page.frame()));
                last.ok_or_else(no_tournament)
            }
            _ => return Ok(()),
        };
        match last {
            Ok(reply) => channel.queue(&reply.frame()),
            Err(why) => refuse(channel, why, &self.metrics),
        }
        Ok(channel.flush().await?)
    }

    /// Sends stored events a page at a time, at the reader's pace. False if the match is unknown.
    pub(super) async fn catch_up(
        &self,
        channel: &mut ClientChannel,
        catch_up: CatchUp,
    ) -> Result<bool, Fault> {
        let Some(readers) = &self.readers else { return Ok(false) };
        let mut rest = Some(catch_up);
        while let Some(catch_up) = rest {
            let Some(page) =
                read(&readers.events, move |reader| reader.page(catch_up.from)).await?
            else {
                return Ok(false);
            };
            let events;
            (events, rest) = catch_up.turn(page);
            for reply in events.into_iter().map(Reply::Event) {
                if reply.since() > channel.version() {
                    return Err(too_new(reply.since()).into());
                }
                channel.queue(&reply.frame());
            }
            channel.flush().await?;
        }
        Ok(true)
    }

    /// Nothing if this server has no store.
    pub(super) async fn search<T: Send + 'static>(
        &self,
        query: impl FnOnce(&StoreReader) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<Option<T>, Refusal> {
        let Some(readers) = &self.readers else { return Ok(None) };
        read(&readers.searches, query).await.map(Some)
    }
}

async fn read<T: Send + 'static>(
    reader: &Reader,
    query: impl FnOnce(&StoreReader) -> Result<T, StoreError> + Send + 'static,
) -> Result<T, Refusal> {
    let reader = Arc::clone(reader).lock_owned().await;
    let error = match tokio::task::spawn_blocking(move || query(&reader)).await {
        Ok(Ok(found)) => return Ok(found),
        Ok(Err(error)) => error.to_string(),
        Err(error) => error.to_string(),
    };
    tracing::error!("the store {error}");
    Err(Refusal::new(Code::StoreFault, "The server cannot read its store. Tell its host."))
}
