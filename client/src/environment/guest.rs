//! What is different for someone who has come in by ssh.

use std::sync::Arc;

use craps_protocol::{Invite, Name, TableId};
use futures_util::future::BoxFuture;

use super::ssh_invite::SshInvite;

pub(crate) struct Guest {
    /// The one server that they can reach.
    pub server: Invite,
    pub invite: SshInvite,
    /// The URL of the gateway's front page, if anyone may be told it. It ends in a slash.
    pub pages: Option<String>,
    /// The name that they logged in under, at a gateway.
    pub name: Option<Name>,
    /// The ssh user that leads back to their folder.
    pub user: String,
    /// Whether a key says who they are. If not, a code in `user` does.
    pub has_key: bool,
    /// Whether they have brought neither a key nor a code.
    pub is_new: bool,
    pub register: Arc<dyn GuestRegister>,
    pub on_table_visit: OnTableVisit,
}

/// What the ssh server knows of all its guests, as far as one of them may ask.
pub(crate) trait GuestRegister: Send + Sync {
    /// Ends this guest's other session under a name, and waits until it has let go of its seat. That
    /// session's link may be dead without anyone knowing yet.
    fn end_older_session(&self, name: &Name) -> BoxFuture<'static, ()>;

    /// Whether a seat is held under `name`, but not in this guest's folder. This waits for the disk.
    fn is_seat_anothers(&self, name: &Name) -> bool;

    /// Whether `code` opens another folder than this guest's. If so the command must end, and it is
    /// run again with that folder, under `name` or else the folder's usual one.
    fn come_back(&self, code: &str, name: Option<Name>) -> BoxFuture<'_, bool>;
}

/// Called before this guest joins or watches a table, so that a host lets them see it to its end.
pub(crate) type OnTableVisit = Arc<dyn Fn() + Send + Sync>;

/// Short enough for one row of 80 columns.
const ABOUT_DICE: &str =
    "The ssh host could foresee your rolls and bets, unless you install craps.";

impl Guest {
    pub(crate) fn is_at_host(&self) -> bool {
        self.invite.user.is_some()
    }

    /// Whether they have logged in with `code`.
    pub(crate) fn has_code(&self, code: &str) -> bool {
        let own = self.user.rsplit_once('+').filter(|_| !self.has_key);
        own.is_some_and(|(_, own)| own.eq_ignore_ascii_case(code.trim()))
    }

    /// What they must know before they play.
    pub(crate) fn notices(&self) -> Vec<String> {
        [ABOUT_DICE.to_owned()].into_iter().chain(self.way_back()).collect()
    }

    /// How a guest without a key is known again.
    pub(crate) fn way_back(&self) -> Option<String> {
        let command = self.command("");
        (!self.has_key).then(|| format!("No key? Come back with: {command}"))
    }

    /// The command by which they run `arguments`.
    pub(crate) fn command(&self, arguments: &str) -> String {
        self.invite.command_for(&self.user, arguments)
    }

    /// The command by which someone else joins `table`.
    pub(crate) fn invitation(&self, table: Option<TableId>) -> String {
        match table.filter(|_| !self.is_at_host()) {
            Some(table) => self.invite.command_for("NAME", &format!("join {table}")),
            None => self.invite.command(),
        }
    }
}

/// What someone, who may be a `guest`, types to run `craps` with `arguments`.
pub(crate) fn command(arguments: &str, guest: Option<&Guest>) -> String {
    guest.map_or_else(|| format!("craps {arguments}"), |guest| guest.command(arguments))
}
