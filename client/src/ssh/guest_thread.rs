//! Runs one guest's command, on a thread and a runtime of its own.

use std::{
    collections::HashMap,
    io,
    sync::{Arc, OnceLock},
    thread,
    time::Duration,
};

use craps_protocol::{GuestKey, GuestOrigin, Invite, Password};
use jiff::tz::TimeZone;
use tokio::{runtime, sync::oneshot, task::spawn_blocking, time::sleep};

use super::{
    guests::Guests, limits, login::Login, register::SessionRegister, terminal::GuestTerminal,
};
use crate::{
    data::DataDir,
    environment::{
        Access, Environment, Guest, GuestProgram, OnTableVisit, OutputFlags, Variables,
        ssh_invite::SshInvite,
    },
    failure::{Failure, Kind},
};

/// The name of every thread that works for guests.
pub(super) const THREAD: &str = "ssh";
/// As much as a process's first thread usually has. Only what is used takes memory.
const STACK: usize = 8 << 20;
/// How long a command that catches interrupts has to end by itself.
const ENDING: Duration = Duration::from_secs(2);

/// The exit code that a shell gives a command which Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// Whether this thread works only for ssh guests, so that its panic need not end the process.
pub(crate) fn serves_guests() -> bool {
    thread::current().name() == Some(THREAD)
}

pub(super) struct GuestCommand {
    pub program: GuestProgram,
    pub line: Vec<u8>,
    pub login: Login,
    pub origin: GuestOrigin,
    pub variables: HashMap<&'static str, String>,
    pub terminal: Arc<GuestTerminal>,
    pub server: Invite,
    pub password: Option<Password>,
    pub invite: SshInvite,
    pub pages: Option<String>,
    pub guests: Arc<Guests>,
    pub on_table_visit: OnTableVisit,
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
        let mut login = self.login.clone();
        loop {
            let given = login.code.as_ref().filter(|_| !login.is_new);
            login.id = given.and_then(|code| self.guests.find(code)).unwrap_or(login.id);
            match self.run_as(login)? {
                (_, Some(next)) if !self.terminal.interrupted.is_cancelled() => login = next,
                (code, _) => return Ok(code),
            }
        }
    }

    /// Gives the exit code, and the login of whoever the guest has turned out to be.
    fn run_as(&self, login: Login) -> Result<(u8, Option<Login>), Failure> {
        let Self { program, line, terminal, server, guests, .. } = self;
        let (presence, folder) = guests.enter(&login.id, Arc::clone(terminal))?;
        // Only here is it known whose code a guest has brought, or has typed since.
        let key = self.origin.key.unwrap_or_else(|| GuestKey::of(login.id.as_bytes()));
        let data = DataDir::of_guest(
            folder,
            server.address.clone(),
            guests.claim_code(&login),
            GuestOrigin { key: Some(key), ..self.origin },
        );
        data.shrink_to(limits::FOLDER, false);
        let mut variables =
            Variables::read(|name| self.variables.get(name).cloned(), None, TimeZone::UTC);
        variables.password.clone_from(&self.password);
        let register = Arc::new(SessionRegister {
            guests: Arc::clone(guests),
            presence,
            login: login.clone(),
            is_at_host: self.invite.user.is_some(),
            next: OnceLock::new(),
        });
        let guest = Guest {
            server: server.clone(),
            invite: self.invite.clone(),
            pages: self.pages.clone(),
            name: login.name,
            user: login.user,
            has_key: login.has_key,
            is_new: login.is_new,
            register: register.clone(),
            on_table_visit: Arc::clone(&self.on_table_visit),
        };
        let env = Environment {
            terminal: terminal.clone(),
            variables,
            flags: OutputFlags::default(),
            data: data.clone(),
            access: Access::Guest(Arc::new(guest)),
        };
        let cannot = |why: io::Error| Failure::new(Kind::Io, format!("Cannot start: {why}."));
        let runtime =
            runtime::Builder::new_current_thread().thread_name(THREAD).enable_all().build();
        let runtime = runtime.map_err(cannot)?;
        let code = runtime.block_on(async {
            tokio::spawn(keep_within_limit(data.clone(), Arc::clone(terminal)));
            tokio::select! {
                biased;
                code = program(line.clone(), env) => code,
                () = interrupted(terminal) => INTERRUPTED,
            }
        });
        // Its tasks hold the locks on the guest's seats, which their next session waits for.
        runtime.shutdown_timeout(ENDING);
        data.shrink_to(limits::FOLDER, false);
        Ok((code, register.next.get().cloned()))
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

#[cfg(test)]
mod tests {
    use craps_protocol::Name;
    use tempfile::TempDir;

    use super::*;
    use crate::{data::GuestFolders, ssh::output::Stream};

    struct Gateway {
        guests: Arc<Guests>,
        _folder: TempDir,
    }

    impl Gateway {
        fn new() -> Self {
            let folder = tempfile::tempdir().unwrap();
            let folders = GuestFolders::new(folder.path().to_owned(), 9);
            Self { guests: Arc::new(Guests::new(folders, String::new())), _folder: folder }
        }

        fn start(
            &self,
            key: &[u8],
            line: &str,
            program: GuestProgram,
        ) -> (Arc<GuestTerminal>, tokio::task::JoinHandle<Option<u8>>) {
            let server: Invite = "127.0.0.1:1".parse().unwrap();
            let (address, fingerprint) = (server.address.clone(), String::new());
            let terminal = Arc::new(GuestTerminal::new(None));
            let command = GuestCommand {
                program,
                line: line.into(),
                login: Login::new("Ana", Some(key), None).unwrap(),
                origin: GuestOrigin { key: None, address: None },
                variables: HashMap::new(),
                terminal: Arc::clone(&terminal),
                server,
                password: None,
                pages: None,
                invite: SshInvite { address, user: None, fingerprint, alias: None },
                guests: Arc::clone(&self.guests),
                on_table_visit: Arc::new(|| ()),
            };
            (terminal, tokio::spawn(command.run(())))
        }
    }

    /// Sits under the name on its command line, until it is interrupted.
    const SIT: GuestProgram = |line, env| {
        Box::pin(async move {
            let name: Name = String::from_utf8(line).unwrap().parse().unwrap();
            env.guest().unwrap().register.end_older_session(&name).await;
            env.print("seated").unwrap();
            std::future::pending().await
        })
    };

    #[tokio::test]
    async fn a_panic_ends_only_its_own_session() {
        let gateway = Gateway::new();
        let (other, running) = gateway.start(b"1", "Ana", SIT);
        assert_eq!(gateway.start(b"2", "", |_, _| panic!("on purpose")).1.await.unwrap(), None);
        assert_eq!(other.output.next().await, Some((Stream::Output, b"seated\n".to_vec())));
        other.hang_up();
        assert_eq!(running.await.unwrap(), Some(INTERRUPTED));
    }

    #[tokio::test]
    async fn a_guests_threads_are_told_from_the_hosts() {
        let ask: GuestProgram = |_, _| {
            Box::pin(async {
                (serves_guests() && spawn_blocking(serves_guests).await.unwrap()).into()
            })
        };
        assert_eq!(Gateway::new().start(b"1", "", ask).1.await.unwrap(), Some(1));
        assert!(!serves_guests());
    }

    #[tokio::test]
    async fn a_guest_dials_only_their_own_server() {
        let dial: GuestProgram = |line, env| {
            Box::pin(async move {
                let server: Invite = String::from_utf8(line).unwrap().parse().unwrap();
                env.data.may_dial(&server.address).is_ok().into()
            })
        };
        let gateway = Gateway::new();
        for (address, allowed) in [("127.0.0.1:1", 1), ("127.0.0.1:2", 0), ("other.example:1", 0)] {
            assert_eq!(gateway.start(b"1", address, dial).1.await.unwrap(), Some(allowed));
        }
    }

    #[tokio::test]
    async fn a_session_replaces_only_the_same_guests_under_the_same_name() {
        let gateway = Gateway::new();
        let mut sessions = Vec::new();
        for (key, name) in [(b"1", "Ana"), (b"2", "Ana"), (b"1", "Bo"), (b"1", "ANA")] {
            let session = gateway.start(key, name, SIT);
            session.0.output.next().await.unwrap();
            sessions.push(session);
        }
        let stopped: Vec<_> =
            sessions.iter().map(|session| session.0.stopped_for().is_some()).collect();
        assert_eq!(stopped, [true, false, false, false]);
        for (terminal, running) in sessions {
            terminal.hang_up();
            running.await.unwrap();
        }
    }
}
