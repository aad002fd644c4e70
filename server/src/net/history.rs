//! Sends a connection what it is owed from the store: missed events, a match, or a list of them.

use std::sync::Arc;

use craps_protocol::{Code, Refusal, Reply, wire::Message};

use super::{
    connection::{ClientChannel, Fault, refuse},
    shared_state::Shared,
};
use crate::{
    store::{StoreError, StoreReader},
    tables::{CatchUp, Delivery},
};

impl Shared {
    pub(super) async fn send_stored(
        &self,
        channel: &mut ClientChannel,
        what: Delivery,
    ) -> Result<(), Fault> {
        let last = match what {
            Delivery::CatchUp(catch_up) => {
                return self.catch_up(channel, *catch_up).await.map(drop);
            }
            Delivery::Fetch(from) => {
                let whole = CatchUp { from: *from, table: None, until: None };
                self.catch_up(channel, whole).await?.then_some(Reply::Fetched)
            }
            Delivery::Matches(query) => {
                let both_games = query.both_games;
                self.read(move |reader| reader.matches(&query)).await?.map(
                    |rows| match both_games {
                        true => Reply::MatchList(rows),
                        false => Reply::Matches(rows.into_iter().map(Into::into).collect()),
                    },
                )
            }
            Delivery::Frame(_) | Delivery::Refusal(_) | Delivery::Hangup => return Ok(()),
        };
        match last {
            Some(reply) => channel.queue(&reply.frame()),
            None => {
                let why = Refusal::new(Code::NoMatch, "The server has no match with that id.");
                refuse(channel, why, &self.metrics);
            }
        }
        Ok(channel.flush().await?)
    }

    /// Sends stored events a page at a time, at the reader's pace. False if the match is unknown.
    async fn catch_up(
        &self,
        channel: &mut ClientChannel,
        catch_up: CatchUp,
    ) -> Result<bool, Fault> {
        let mut rest = Some(catch_up);
        while let Some(catch_up) = rest {
            let Some(page) = self.read(move |reader| reader.page(catch_up.from)).await? else {
                return Ok(false);
            };
            let events;
            (events, rest) = catch_up.turn(page);
            for reply in events.into_iter().map(Reply::Event) {
                if reply.since() > channel.version() {
                    return Err(Refusal::casino_is_too_new().into());
                }
                channel.queue(&reply.frame());
            }
            channel.flush().await?;
        }
        Ok(true)
    }

    async fn read<T: Default + Send + 'static>(
        &self,
        query: impl FnOnce(&StoreReader) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let Some(reader) = &self.reader else { return Ok(T::default()) };
        // Readers queue here, so that a crowd of them takes one thread.
        let reader = Arc::clone(reader).lock_owned().await;
        let error = match tokio::task::spawn_blocking(move || query(&reader)).await {
            Ok(Ok(found)) => return Ok(found),
            Ok(Err(error)) => error.to_string(),
            Err(error) => error.to_string(),
        };
        tracing::error!("the store {error}");
        Err(Refusal::new(Code::StoreFault, "The server cannot read its store. Tell its host."))
    }
}
