//! An admitted connection: passes requests to the driver, and sends what the driver delivers.

use std::{iter, sync::Arc};

use craps_protocol::{
    Code, Refusal, Reply, Request,
    channel::{Channel, ChannelError},
    wire::Message,
};

use super::{admission::Permit, shared_state::Shared};
use crate::{
    core::{Delivery, Origin, Peer},
    driver::{DriverInput, mailbox::Mailbox},
    metrics::Metrics,
};

/// The most deliveries in one write, so that what waits for a slow reader waits in its mailbox.
const ONE_WRITE: usize = 64;

pub(crate) type ClientChannel = Channel<Request, Reply>;

/// Why a connection ends early.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Channel(#[from] ChannelError),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Shared {
    pub(super) fn serve(
        self: Arc<Self>,
        peer: Peer,
        mut channel: ClientChannel,
        permit: Option<Permit>,
    ) {
        self.admitted.clone().spawn(async move {
            let mailbox = Arc::new(Mailbox::default());
            let origin = permit.as_ref().map_or(Origin::InProcess, Permit::origin);
            let arrival =
                DriverInput::Arrive(peer, channel.version(), origin, Arc::clone(&mailbox));
            if self.driver.send(arrival).await.is_ok() {
                channel.queue(&Reply::Welcome.frame());
                let ended = self.exchange_messages(peer, &mut channel, &mailbox).await;
                let _ = self.driver.send(DriverInput::Depart(peer)).await;
                // The socket's waker keeps the mailbox alive, so free what is in it.
                while mailbox.take().is_some() {}
                Box::pin(close(channel, ended, &self.metrics)).await;
            }
            drop(permit);
        });
    }

    async fn exchange_messages(
        &self,
        peer: Peer,
        channel: &mut ClientChannel,
        mailbox: &Arc<Mailbox>,
    ) -> Result<(), Fault> {
        loop {
            channel.flush().await?;
            if let Some(heard) = mailbox.filled_or(channel.listen()).await
                && let Some(request) = heard?
            {
                // If the driver has stopped, it has left a goodbye in the mailbox.
                let _ = self.driver.send(DriverInput::Request(peer, Box::new(request))).await;
            }
            for delivery in iter::from_fn(|| mailbox.take()).take(ONE_WRITE) {
                match delivery {
                    Delivery::Frame(frame) => channel.queue(&frame),
                    Delivery::Refusal(why) => refuse(channel, *why, &self.metrics),
                    Delivery::Hangup => return Ok(()),
                    Delivery::CatchUp(owed) => _ = Box::pin(self.catch_up(channel, *owed)).await?,
                    Delivery::LookUp(request) => Box::pin(self.look_up(channel, *request)).await?,
                }
            }
        }
    }
}

pub(super) fn refuse(channel: &mut ClientChannel, why: Refusal, metrics: &Metrics) {
    metrics.count_refusal(why.code);
    channel.queue(&Reply::Refused(why).frame());
}

/// Ends a connection, saying why if the other end is still there to be told.
pub(super) async fn close(mut channel: ClientChannel, ended: Result<(), Fault>, metrics: &Metrics) {
    let why = match ended {
        Ok(()) => return channel.close().await,
        Err(Fault::Refused(why)) => why,
        Err(Fault::Channel(fault @ (ChannelError::Oversized(_) | ChannelError::Malformed(_)))) => {
            Refusal::new(Code::BadRequest, format!("The request is refused: {fault}."))
        }
        Err(Fault::Channel(fault @ ChannelError::Flooded)) => {
            Refusal::new(Code::TooFast, format!("The connection ends: {fault}."))
        }
        Err(Fault::Channel(fault)) => return tracing::debug!(%fault, "connection ended"),
    };
    refuse(&mut channel, why, metrics);
    channel.close().await;
}
