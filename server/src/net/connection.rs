//! An admitted connection: requests to the hall, and deliveries from it.

use std::{iter, sync::Arc};

use craps_protocol::{Code, Refusal, Reply, Request, wire::Message};

use super::{
    channel::{Channel, ChannelError},
    door::Pass,
    mailbox::Mailbox,
    switchboard::Switchboard,
};
use crate::{
    dealer::Input,
    hall::{Delivery, Peer},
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

impl Switchboard {
    pub(super) fn serve(
        self: Arc<Self>,
        peer: Peer,
        mut channel: ClientChannel,
        pass: Option<Pass>,
    ) {
        self.admitted.clone().spawn(async move {
            let mailbox = Arc::new(Mailbox::default());
            if self.hall.send(Input::Arrive(peer, Arc::clone(&mailbox))).await.is_ok() {
                channel.queue(&Reply::Welcome.frame());
                let ended = self.converse(peer, &mut channel, &mailbox).await;
                let _ = self.hall.send(Input::Depart(peer)).await;
                drop(mailbox);
                Box::pin(part(channel, ended, &self.metrics)).await;
            }
            drop(pass);
        });
    }

    async fn converse(
        &self,
        peer: Peer,
        channel: &mut ClientChannel,
        mailbox: &Mailbox,
    ) -> Result<(), Fault> {
        loop {
            tokio::select! {
                request = channel.receive() => {
                    // If the hall has stopped, its last words are in the mailbox.
                    let _ = self.hall.send(Input::Request(peer, Box::new(request?))).await;
                }
                () = mailbox.filled() => {
                    for delivery in iter::from_fn(|| mailbox.take()).take(ONE_WRITE) {
                        match delivery {
                            Delivery::Frame(frame) => channel.queue(&frame),
                            Delivery::Refusal(why) => refuse(channel, *why, &self.metrics),
                            Delivery::Hangup => return Ok(()),
                            stored => Box::pin(self.send_stored(channel, stored)).await?,
                        }
                    }
                    channel.flush().await?;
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
pub(super) async fn part(mut channel: ClientChannel, ended: Result<(), Fault>, metrics: &Metrics) {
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
