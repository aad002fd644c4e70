//! The lobby's I/O: a task that dials and sends when it is told to, and reports what comes back.

use std::{convert::Infallible, time::Duration};

use craps_protocol::{ListedTable, Reply, Request, channel::ChannelError, wire::Version};
use tokio::{sync::mpsc, time::sleep};

use crate::{
    connection::{Query, Remote, ServerChannel, lost},
    data::DataDir,
    failure::Failure,
};

/// How often a server of protocol version 1, which has no lobby, is asked for its tables.
const REFRESH: Duration = Duration::from_secs(1);

pub(super) enum Order {
    Dial,
    Send(Request),
    Disconnect,
}

pub(super) enum Report {
    Connected(Version),
    Reply(Box<Reply>),
    /// Every table of an old server.
    Tables(Vec<ListedTable>),
    /// A dial has failed, or a connection has ended. Each is reported once.
    Failed(Failure),
}

pub(super) struct Link {
    pub remote: Remote,
    pub data: DataDir,
    pub orders: mpsc::UnboundedReceiver<Order>,
    pub reports: mpsc::Sender<Report>,
}

impl Link {
    /// Starts with the outcome of the first dial, and runs until it is aborted.
    pub(super) async fn run(mut self, mut dialled: Result<ServerChannel, Failure>) {
        loop {
            let Err(why) = async { self.serve(dialled?).await }.await;
            self.report(Report::Failed(why)).await;
            // What was meant for the last connection is dropped.
            loop {
                match self.orders.recv().await {
                    Some(Order::Dial) => break,
                    Some(_) => {}
                    None => return,
                }
            }
            // The server may have granted a claim whose answer was lost.
            self.remote.proofs = self.data.proofs_at(self.remote.key);
            dialled = self.remote.connect().await;
        }
    }

    async fn serve(&mut self, mut channel: ServerChannel) -> Result<Infallible, Failure> {
        self.report(Report::Connected(channel.version())).await;
        if channel.version() == Version::V1 {
            return self.poll(Query::over(self.remote.clone(), channel)).await;
        }
        loop {
            tokio::select! {
                order = self.orders.recv() => match order {
                    Some(Order::Send(request)) => channel.send(&request).await.map_err(lost)?,
                    _ => return Err(lost(ChannelError::Closed)),
                },
                reply = channel.receive() => {
                    self.report(Report::Reply(Box::new(reply.map_err(lost)?))).await;
                }
            }
        }
    }

    async fn poll(&self, mut query: Query) -> Result<Infallible, Failure> {
        loop {
            self.report(Report::Tables(query.tables().await?)).await;
            sleep(REFRESH).await;
        }
    }

    async fn report(&self, report: Report) {
        // A lobby client that has gone has also aborted this task.
        let _ = self.reports.send(report).await;
    }
}
