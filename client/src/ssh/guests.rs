//! The guests who are here, and the folders of all who have been.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use craps_protocol::{ClaimCode, Name};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{
    limits, lock,
    login::{GuestCode, Login},
    terminal::GuestTerminal,
};
use crate::{data::GuestFolders, failure::Failure};

/// How long a guest's older session has to end when it is asked to.
const AFTER_STOP: Duration = Duration::from_secs(1);
/// How much longer it has once its output is closed too.
const AFTER_HANG_UP: Duration = Duration::from_secs(3);

pub(super) struct Guests {
    folders: GuestFolders,
    /// What the codes of guests with keys are made from.
    secret: String,
    sessions: Mutex<HashMap<u64, GuestSession>>,
    numbers: AtomicU64,
    /// Held while a folder is made, so that two newcomers cannot both take the last free place.
    making_folder: Mutex<()>,
}

struct GuestSession {
    guest: String,
    /// The name under which it may take a seat, in the form by which names are compared.
    name: Option<String>,
    terminal: Arc<GuestTerminal>,
    ended: CancellationToken,
}

/// Counts a session as present, until it is dropped.
pub(super) struct Presence {
    guests: Arc<Guests>,
    pub number: u64,
    _ended: DropGuard,
}

impl Guests {
    pub(super) fn new(folders: GuestFolders, secret: String) -> Self {
        let (sessions, numbers, making_folder) = Default::default();
        Self { folders, secret, sessions, numbers, making_folder }
    }

    pub(super) fn claim_code(&self, login: &Login) -> Option<ClaimCode> {
        login.claim_code(&self.secret)
    }

    /// The guest whose folder `code` opens: the one who was given it, or else one who has a claim
    /// with it. This waits for the disk, and longer if there is none.
    pub(super) fn find(&self, code: &GuestCode) -> Option<String> {
        let found = Some(code.id()).filter(|id| self.folders.has(id)).or_else(|| match code {
            GuestCode::Claim(code) => self.folders.with_claim(code),
            GuestCode::Short(_) => None,
        });
        if found.is_none() {
            std::thread::sleep(limits::WRONG_CODE);
        }
        found
    }

    /// Whether a seat is in play under `name` that is not `guest`'s, who has none under it.
    pub(super) fn is_seat_anothers(&self, name: &Name, guest: &str) -> bool {
        let seated = self.folders.seated_as(name);
        !seated.is_empty() && !seated.iter().any(|seated| seated == guest)
    }

    /// Notes a session of `guest`, and gives their folder. This waits for the disk.
    pub(super) fn enter(
        self: &Arc<Self>,
        guest: &str,
        terminal: Arc<GuestTerminal>,
    ) -> Result<(Presence, PathBuf), Failure> {
        let (number, ended) =
            (self.numbers.fetch_add(1, Ordering::Relaxed), CancellationToken::new());
        let presence =
            Presence { guests: Arc::clone(self), number, _ended: ended.clone().drop_guard() };
        lock(&self.sessions)
            .insert(number, GuestSession { guest: guest.to_owned(), name: None, terminal, ended });
        let _alone = lock(&self.making_folder);
        let is_here =
            |guest: &str| lock(&self.sessions).values().any(|session| session.guest == guest);
        Ok((presence, self.folders.open(guest, is_here)?))
    }

    /// Gives session `number` a name, and ends its guest's other sessions under that name.
    pub(super) async fn end_older(self: Arc<Self>, number: u64, name: Name) {
        let older: Vec<_> = {
            let (mut sessions, name) = (lock(&self.sessions), Some(name.key()));
            let Some(mut newest) = sessions.remove(&number) else { return };
            let same =
                sessions.values().filter(|other| other.guest == newest.guest && other.name == name);
            let older =
                same.map(|other| (Arc::clone(&other.terminal), other.ended.clone())).collect();
            newest.name = name;
            sessions.insert(number, newest);
            older
        };
        for (terminal, ended) in older {
            terminal.stop("You have come in again from elsewhere, so this session ends.");
            if tokio::time::timeout(AFTER_STOP, ended.cancelled()).await.is_err() {
                // It is blocked, writing to a dead link.
                terminal.hang_up();
                let _ = tokio::time::timeout(AFTER_HANG_UP, ended.cancelled()).await;
            }
        }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        lock(&self.guests.sessions).remove(&self.number);
    }
}
