//! Runs one guest's command, on a thread and a runtime of its own.

use std::{collections::HashMap, io, sync::Arc, thread, time::Duration};

use craps_protocol::{Invite, Password};
use jiff::tz::TimeZone;
use tokio::{runtime, sync::oneshot, task::spawn_blocking, time::sleep};

use super::{guests::Guests, limits, login::Login, terminal::GuestTerminal};
use crate::{
    data::DataDir,
    environment::{Environment, Guest, GuestProgram, OutputFlags, Variables},
    failure::{Failure, Kind},
    ssh_invite::SshInvite,
};

/// The name of every thread that works for guests.
pub(super) const THREAD: &str = "ssh";
/// As much as a process's first thread usually has. Only what is used takes memory.
const STACK: usize = 8 << 20;
/// How long a command that catches interrupts has to end by itself.
const ENDING: Duration = Duration::from_secs(2);

/// Whether this thread works only for ssh guests, so that its panic need not end the process.
pub(crate) fn serves_guests() -> bool {
    thread::current().name() == Some(THREAD)
}

pub(super) struct GuestCommand {
    pub program: GuestProgram,
    pub line: Vec<u8>,
    pub login: Login,
    pub variables: HashMap<&'static str, String>,
    pub terminal: Arc<GuestTerminal>,
    pub server: Invite,
    pub password: Option<Password>,
    pub invite: SshInvite,
    pub guests: Arc<Guests>,
}

impl GuestCommand {
    /// Gives the exit code, or nothing after a panic. `permit` is held as long as the thread runs,
    /// so that stuck threads cannot pile up.
    pub(super) async fn run(self, permit: impl Send + 'static) -> Option<u8> {
        let (sender, code) = oneshot::channel();
        let thread = thread::Builder::new().name(THREAD.to_owned()).stack_size(STACK);
        let started = thread.spawn(move || {
            let terminal = Arc::clone(&self.terminal);
            let code = self.run_here().unwrap_or_else(|failure| {
                tracing::warn!(%failure, "cannot serve a guest");
                terminal.offer_error(&failure.to_string());
                1
            });
            drop(permit);
            let _ = sender.send(code);
        });
        started.ok()?;
        code.await.ok()
    }

    fn run_here(self) -> Result<u8, Failure> {
        let Self { program, line, login, terminal, server, guests, .. } = self;
        let (presence, folder) = guests.enter(&login.id, Arc::clone(&terminal))?;
        let data = DataDir::of_guest(folder, server.address.clone());
        data.shrink_to(limits::FOLDER, false);
        let mut variables =
            Variables::read(|name| self.variables.get(name).cloned(), None, TimeZone::UTC);
        variables.password = self.password;
        let number = presence.number;
        let guest = Guest {
            server,
            invite: self.invite,
            name: login.name,
            user: login.user,
            has_key: login.has_key,
            end_older_session: Box::new(move |name| {
                Box::pin(Arc::clone(&guests).end_older(number, name.clone()))
            }),
        };
        let env = Environment {
            terminal: terminal.clone(),
            variables,
            flags: OutputFlags::default(),
            data: data.clone(),
            guest: Some(Arc::new(guest)),
            guest_program: None,
        };
        let cannot = |why: io::Error| Failure::new(Kind::Io, format!("Cannot start: {why}."));
        let runtime =
            runtime::Builder::new_current_thread().thread_name(THREAD).enable_all().build();
        let runtime = runtime.map_err(cannot)?;
        let code = runtime.block_on(async {
            tokio::spawn(keep_within_limit(data.clone(), Arc::clone(&terminal)));
            tokio::select! {
                biased;
                code = program(line, env) => code,
                () = interrupted(&terminal) => 130,
            }
        });
        // Its tasks hold the locks on the guest's seats, which their next session waits for.
        runtime.shutdown_timeout(ENDING);
        data.shrink_to(limits::FOLDER, false);
        Ok(code)
    }
}

async fn interrupted(terminal: &GuestTerminal) {
    terminal.interrupted.cancelled().await;
    if terminal.catches_interrupts() {
        sleep(ENDING).await;
    }
}

async fn keep_within_limit(data: DataDir, terminal: Arc<GuestTerminal>) {
    loop {
        sleep(limits::FOLDER_CHECK).await;
        let data = data.clone();
        if let Ok(false) = spawn_blocking(move || data.shrink_to(limits::FOLDER, true)).await {
            return terminal.stop("Your matches take more room than a guest has here.");
        }
    }
}
