//! Admits connections, and serves them on a runtime of their own.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use craps_protocol::Address;
use craps_server::internal::{Accepted, Admission, turn_ssh_away};
use russh::{SshId, server::Config};
use tokio::{
    runtime::{Builder, Runtime},
    sync::Semaphore,
    time::timeout,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    connection::{Settings, Shared},
    guest_thread::THREAD,
    guests::Guests,
    host_key::HostKey,
    limits, lock,
    login_rate::LoginRate,
};
use crate::{
    data::GuestFolders,
    environment::ssh_invite::SshInvite,
    failure::{Failure, Kind},
};

/// How many connections over a limit are told why at one time; the rest are just closed.
const TURNED_AWAY: usize = 16;
/// How long guests have to get their terminals back when the server stops.
const STOPPING: Duration = Duration::from_millis(900);

pub(crate) struct SshServer {
    shared: Arc<Shared>,
    admission: Arc<Admission>,
    rate: Mutex<LoginRate>,
    turning_away: Arc<Semaphore>,
    connections: TaskTracker,
    /// Taken only by `drop`.
    runtime: Option<Runtime>,
}

impl SshServer {
    /// Guests reach it at `address`, which is a relay's if it is `relayed`.
    pub(crate) fn open(
        settings: Settings,
        address: Address,
        relayed: bool,
    ) -> Result<Self, Failure> {
        let key = HostKey::open(&settings.folder)?;
        let invite = SshInvite {
            address,
            user: settings.is_host.then(|| key.user(settings.server.key)),
            fingerprint: key.fingerprint(),
            alias: relayed.then(|| key.alias()),
        };
        let mut allowed = craps_server::Config::new(&settings.folder);
        allowed.max_connections = settings.max_connections;
        allowed.max_per_address = settings.max_per_address;
        allowed.password.clone_from(&settings.password);
        let folders = if settings.is_host { limits::HOST_FOLDERS } else { limits::FOLDERS };
        let folders = GuestFolders::new(settings.folder.join("guests"), folders);
        let guests = Arc::new(Guests::new(folders, key.secret()));
        let runtime =
            Builder::new_multi_thread().worker_threads(2).thread_name(THREAD).enable_all().build();
        let cannot = |why| Failure::new(Kind::CannotHost, format!("Cannot serve ssh: {why}."));
        Ok(Self {
            runtime: Some(runtime.map_err(cannot)?),
            admission: Arc::new(Admission::new(&allowed, limits::FILES)),
            turning_away: Arc::new(Semaphore::new(TURNED_AWAY)),
            connections: TaskTracker::new(),
            rate: Mutex::new(LoginRate::new(Instant::now())),
            shared: Arc::new(Shared {
                settings,
                config: Arc::new(config(key)),
                invite: Mutex::new(invite),
                guests,
                at_table: TaskTracker::new(),
                stopping: CancellationToken::new(),
            }),
        })
    }

    pub(crate) fn invite(&self) -> SshInvite {
        self.shared.invite()
    }

    /// The link to the web pages, if guests may be given it.
    pub(crate) fn pages(&self) -> Option<&str> {
        self.shared.settings.pages.as_deref()
    }

    /// Notes that a relay has given another address.
    pub(crate) fn move_to(&self, address: Address) {
        lock(&self.shared.invite).address = address;
    }

    pub(crate) fn accept(&self, Accepted { socket, source }: Accepted) {
        let Some(runtime) = &self.runtime else { return };
        let mut rate = lock(&self.rate);
        let admitted = match rate.allows(source.origin(), Instant::now()) {
            true => self.admission.admit(source.origin()).map_err(|refusal| refusal.message),
            false => Err("Too many connections have come from your address. Wait a minute.".into()),
        };
        match admitted {
            Ok(permit) => {
                let serving = Arc::clone(&self.shared).serve(socket, permit);
                self.connections.spawn_on(serving, runtime.handle());
            }
            Err(why) => {
                tracing::debug!(%source, "an ssh guest is over a limit");
                let Ok(turn) = Arc::clone(&self.turning_away).try_acquire_owned() else { return };
                runtime.spawn(async move {
                    turn_ssh_away(socket, &why).await;
                    drop(turn);
                });
            }
        }
    }

    /// Finishes when every guest who came to join or watch a table has disconnected.
    pub(crate) async fn table_guests_gone(&self) {
        self.shared.at_table.close();
        self.shared.at_table.wait().await;
    }

    /// Lets guests finish by themselves for a `grace` time, and then sends them off.
    pub(crate) async fn stop(&self, grace: Duration) {
        self.connections.close();
        let _ = timeout(grace, self.connections.wait()).await;
        self.shared.stopping.cancel();
        let _ = timeout(STOPPING, self.connections.wait()).await;
    }
}

impl Drop for SshServer {
    fn drop(&mut self) {
        // Just dropping it would wait, which is not allowed inside another runtime.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

fn config(key: HostKey) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-Craps".into());
    config.keys = vec![key.0];
    // Wrong passwords are slowed down by `Admission`, across connections.
    config.auth_rejection_time = Duration::ZERO;
    config.max_auth_attempts = limits::LOGIN_TRIES;
    config.max_channels = 1;
    config.window_size = limits::INPUT as u32;
    config.event_buffer_size = 4;
    config
}
