//! One ssh connection, from its first byte to its command's exit code.

use std::{
    path::PathBuf,
    pin::pin,
    sync::{Arc, Mutex, OnceLock},
    time::Duration,
};

use craps_protocol::{Invite, Password};
use craps_server::internal::Permit;
use russh::{
    Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf,
    server::{Config, Handle, Msg, start_stream},
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    guest_thread::GuestCommand,
    guests::Guests,
    handler::{CommandRequest, GuestHandler},
    limits, lock,
    output::{OutputQueue, Stream},
    terminal::GuestTerminal,
};
use crate::environment::{GuestProgram, OnTableVisit, ssh_invite::SshInvite};

/// The number of standard error among a channel's extended streams.
const STDERR: u32 = 1;
/// How long a command that was asked to stop is waited for.
const STUCK: Duration = Duration::from_secs(15);

/// What an ssh server is set up with.
pub(crate) struct Settings {
    /// Where the host key and the guests' folders are kept.
    pub folder: PathBuf,
    /// The one server that guests can reach, by its address from this machine.
    pub server: Invite,
    /// Asked of each guest, and then given to the server for them.
    pub password: Option<Password>,
    /// Whether that server is the one table of `craps host`.
    pub is_host: bool,
    pub max_connections: usize,
    pub max_per_address: usize,
    pub program: GuestProgram,
}

/// What every connection of a server uses.
pub(super) struct Shared {
    pub settings: Settings,
    pub config: Arc<Config>,
    pub invite: Mutex<SshInvite>,
    pub guests: Arc<Guests>,
    /// Counts the connections of those who came to join or watch a table.
    pub at_table: TaskTracker,
    pub stopping: CancellationToken,
}

impl Shared {
    pub(super) fn invite(&self) -> SshInvite {
        lock(&self.invite).clone()
    }

    pub(super) async fn serve(
        self: Arc<Self>,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        permit: Permit,
    ) {
        let permit = Arc::new(permit);
        let needs_password = self.settings.password.is_some();
        let (handler, pending) =
            GuestHandler::new(Arc::clone(&permit), needs_password, self.invite().user);
        let starting = start_stream(Arc::clone(&self.config), stream, handler);
        let Ok(Ok((handle, transport))) =
            timeout(craps_protocol::limits::HANDSHAKE, starting).await
        else {
            return;
        };
        // Held here too, so that the guest counts until their ssh has had the exit code.
        let at_table = Arc::new(OnceLock::new());
        let (token, tracker) = (Arc::clone(&at_table), self.at_table.clone());
        let on_table_visit = Box::new(move || drop(token.set(tracker.token())));
        let session = async {
            let logging_in = timeout(limits::LOGIN, pending);
            let (request, channel) =
                self.stopping.run_until_cancelled(logging_in).await?.ok()??;
            tokio::select! {
                ended = self.run(request, channel, permit, on_table_visit) => ended?,
                () = silence(&handle) => return None,
            }
            // The guest's ssh closes the connection once it has read everything.
            sleep(limits::STALL).await;
            Some(())
        };
        tokio::select! {
            ended = transport => tracing::debug!(?ended, "an ssh connection has ended"),
            _ = session => {}
        }
    }

    /// Nothing if the guest has gone, or has stopped reading.
    async fn run(
        &self,
        request: CommandRequest,
        channel: Channel<Msg>,
        permit: Arc<Permit>,
        on_table_visit: OnTableVisit,
    ) -> Option<()> {
        let terminal = Arc::new(GuestTerminal::new(request.window));
        let _hang_up = HangUp(&terminal);
        let (from_guest, to_guest) = channel.split();
        let command = GuestCommand {
            program: self.settings.program,
            line: request.line,
            login: request.login,
            variables: request.variables,
            terminal: Arc::clone(&terminal),
            server: self.settings.server.clone(),
            password: self.settings.password.clone(),
            invite: self.invite(),
            guests: Arc::clone(&self.guests),
            on_table_visit,
        };
        let running = async {
            let code = tokio::select! {
                code = command.run(permit) => code,
                () = self.stop_in_time(&terminal) => None,
            };
            let fault =
                code.is_none().then_some("Your session has failed. Connect again to go on.");
            let why = terminal.stopped_for().or(fault).inspect(|why| terminal.offer_error(why));
            terminal.output.close();
            Ok(code.filter(|_| why.is_none()).unwrap_or(1))
        };
        let mut receiving = pin!(receive(from_guest, &terminal));
        let ending = async {
            let (code, ()) = tokio::try_join!(running, send(&terminal.output, &to_guest)).ok()?;
            let closing = async {
                to_guest.exit_status(code.into()).await?;
                to_guest.eof().await?;
                to_guest.close().await
            };
            timeout(limits::STALL, closing).await.ok()?.ok()
        };
        tokio::select! {
            biased;
            ended = ending => ended,
            () = &mut receiving => None,
        }
    }

    /// Stops the command when the server stops. Finishes if an interrupted command does not.
    async fn stop_in_time(&self, terminal: &GuestTerminal) {
        if terminal.interrupted.run_until_cancelled(self.stopping.cancelled()).await.is_some() {
            terminal.stop(match self.settings.is_host {
                true => "The host has stopped.",
                false => "The gateway has stopped. Connect again once it is back.",
            });
        }
        sleep(STUCK).await;
    }
}

/// Finishes when the guest's ssh has stopped answering.
///
/// Russh's own keepalives also run before the login, and would cut off someone who is comparing the
/// fingerprint. Its handle has no ping, but any request will do, since every client refuses this one.
async fn silence(handle: &Handle) {
    loop {
        sleep(limits::PING).await;
        if timeout(limits::SILENCE, handle.cancel_forward_tcpip(String::new(), 0)).await.is_err() {
            return;
        }
    }
}

/// Finishes when the guest closes the channel.
async fn receive(mut from_guest: ChannelReadHalf, terminal: &GuestTerminal) {
    let mut idle = pin!(sleep(limits::IDLE));
    loop {
        let next = async {
            match from_guest.wait().await? {
                ChannelMsg::Data { data } => {
                    terminal.receive(&data).await;
                    return Some(true);
                }
                ChannelMsg::Eof => terminal.end_pipe(),
                ChannelMsg::Signal { .. } => terminal.interrupt(),
                ChannelMsg::Close => return None,
                _ => {}
            }
            Some(false)
        };
        let was_input = tokio::select! {
            next = next => match next {
                Some(was_input) => was_input,
                None => return,
            },
            () = &mut idle => {
                terminal.stop("You have typed nothing for a long time, so this session ends.");
                true
            }
        };
        if was_input {
            idle.set(sleep(limits::IDLE));
        }
    }
}

/// Sends all of the output, unless the guest stops taking it.
async fn send(output: &OutputQueue, to_guest: &ChannelWriteHalf<Msg>) -> Result<(), russh::Error> {
    while let Some((stream, bytes)) = output.next().await {
        match stream {
            Stream::Output => timeout(limits::STALL, to_guest.data_bytes(bytes)).await??,
            Stream::Error => {
                timeout(limits::STALL, to_guest.extended_data_bytes(STDERR, bytes)).await??
            }
        }
    }
    Ok(())
}

/// Tells a command that its guest is gone, however the connection ends.
struct HangUp<'a>(&'a GuestTerminal);

impl Drop for HangUp<'_> {
    fn drop(&mut self) {
        self.0.hang_up();
    }
}
