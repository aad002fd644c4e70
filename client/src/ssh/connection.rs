//! One ssh connection, from its first byte to its command's exit code.

use std::{
    io, iter,
    path::PathBuf,
    pin::pin,
    sync::{Arc, Mutex, OnceLock},
    time::Duration,
};

use craps_protocol::{Invite, Password};
use craps_server::internal::Permit;
use futures_util::FutureExt;
use russh::{
    Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf, Disconnect,
    server::{Config, Handle, Msg, start_stream},
};
use tokio::{
    net::TcpStream,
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
/// When the server stops, how long a guest's ssh has to take the rest of a finished command's output.
const LAST_OUTPUT: Duration = Duration::from_millis(500);
/// How long the reason for closing a connection has to get out.
const DISCONNECTING: Duration = Duration::from_millis(200);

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
    /// The URL of the front page that guests' summaries link below, with a slash at its end.
    pub pages: Option<String>,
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
        socket: TcpStream,
        permit: Permit,
    ) -> io::Result<()> {
        // Moved to this runtime, so that a guest wakes none of the threads that run a host's match.
        let socket = socket.into_std()?;
        let (stream, socket) =
            (TcpStream::from_std(socket.try_clone()?)?, TcpStream::from_std(socket)?);
        let permit = Arc::new(permit);
        let needs_password = self.settings.password.is_some();
        let (handler, pending) =
            GuestHandler::new(Arc::clone(&permit), needs_password, self.invite().user);
        let starting = start_stream(Arc::clone(&self.config), stream, handler);
        let Ok(Ok((handle, transport))) =
            timeout(craps_protocol::limits::HANDSHAKE, starting).await
        else {
            return Ok(());
        };
        // Held here too, so that the guest counts until their ssh has had the exit code.
        let at_table = Arc::new(OnceLock::new());
        let (token, tracker) = (Arc::clone(&at_table), self.at_table.clone());
        let on_table_visit = Arc::new(move || drop(token.set(tracker.token())));
        let session = async {
            let logging_in = timeout(limits::LOGIN, pending);
            let (request, channel) =
                self.stopping.run_until_cancelled(logging_in).await?.ok()??;
            let serving = async {
                let code = self.run(request, channel, &socket, permit, on_table_visit).await?;
                self.wait_for_reader(code).await;
                Some(())
            };
            tokio::select! {
                ended = serving => ended?,
                () = silence(&handle) => {}
            }
            disconnect(&handle).await;
            Some(())
        };
        tokio::select! {
            ended = transport => tracing::debug!(?ended, "an ssh connection has ended"),
            _ = session => {}
        }
        Ok(())
    }

    /// Finishes when we can wait no longer for the guest's ssh to close the connection. It does so
    /// once its own reader has taken everything, and drops what it holds if we close first.
    async fn wait_for_reader(&self, code: u8) {
        let stopping = async {
            self.stopping.cancelled().await;
            sleep(LAST_OUTPUT).await;
        };
        tokio::select! {
            () = sleep(limits::IDLE) => {}
            () = stopping, if code == 0 => {}
        }
    }

    /// Gives the exit code that was sent. Nothing if the guest has gone, or takes no last output.
    async fn run(
        &self,
        request: CommandRequest,
        channel: Channel<Msg>,
        socket: &TcpStream,
        permit: Arc<Permit>,
        on_table_visit: OnTableVisit,
    ) -> Option<u8> {
        let terminal = Arc::new(GuestTerminal::new(request.window));
        let _hang_up = HangUp(&terminal);
        let (from_guest, to_guest) = channel.split();
        let command = GuestCommand {
            program: self.settings.program,
            line: request.line,
            login: request.login,
            origin: request.origin,
            variables: request.variables,
            terminal: Arc::clone(&terminal),
            server: self.settings.server.clone(),
            password: self.settings.password.clone(),
            pages: self.settings.pages.clone(),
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
            if code == 0 {
                // After a plain close OpenSSH exits with this code, even with output unwritten. A
                // reset makes it fail, and the system sends one even if this process is killed.
                let _ = socket.set_zero_linger();
            }
            to_guest.exit_status(code.into()).await.ok()?;
            to_guest.eof().await.ok()?;
            to_guest.close().await.ok()?;
            Some(code)
        };
        let stalled = async {
            terminal.interrupted.cancelled().await;
            sleep(STUCK + limits::STALL).await;
        };
        tokio::select! {
            biased;
            ended = ending => ended,
            () = &mut receiving => None,
            () = stalled => None,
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

/// Makes the guest's ssh fail, whatever exit code it has had. A relay passes this on, unlike a reset.
async fn disconnect(handle: &Handle) {
    let why = "The connection was closed before all of the output was taken.".to_owned();
    let sending = handle.disconnect(Disconnect::ByApplication, why, String::new());
    let _ = tokio::join!(timeout(DISCONNECTING, sending), sleep(DISCONNECTING));
}

/// Finishes when the guest closes the channel.
async fn receive(mut from_guest: ChannelReadHalf, terminal: &GuestTerminal) {
    let mut idle = pin!(sleep(limits::IDLE));
    loop {
        let next = async {
            let first = from_guest.wait().await?;
            // All that waits, since a full queue stalls the connection while we wait for the command.
            let rest = iter::from_fn(|| from_guest.wait().now_or_never().flatten());
            let (messages, mut was_input) = (Vec::from_iter(iter::once(first).chain(rest)), false);
            for message in messages {
                match message {
                    ChannelMsg::Data { data } => {
                        terminal.receive(&data).await;
                        was_input = true;
                    }
                    ChannelMsg::Eof => terminal.end_pipe(),
                    ChannelMsg::Signal { .. } => terminal.interrupt(),
                    ChannelMsg::Close => return None,
                    _ => {}
                }
            }
            Some(was_input)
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

/// Sends all of the output, as slowly as the guest takes it.
async fn send(output: &OutputQueue, to_guest: &ChannelWriteHalf<Msg>) -> Result<(), russh::Error> {
    while let Some((stream, bytes)) = output.next().await {
        match stream {
            Stream::Output => to_guest.data_bytes(bytes).await?,
            Stream::Error => to_guest.extended_data_bytes(STDERR, bytes).await?,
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
