//! What a guest's command may ask of the ssh server about who they are.

use std::sync::{Arc, OnceLock};

use craps_protocol::Name;
use futures_util::future::BoxFuture;
use tokio::task::spawn_blocking;

use super::{
    guests::{Guests, Presence},
    login::{GuestCode, Login, split_code},
};
use crate::environment::{GuestRegister, ssh_invite::escape_name};

pub(super) struct SessionRegister {
    pub guests: Arc<Guests>,
    pub presence: Presence,
    pub login: Login,
    pub is_at_host: bool,
    /// Who the guest has turned out to be. Their command runs again with this login.
    pub next: OnceLock<Login>,
}

impl GuestRegister for SessionRegister {
    fn end_older_session(&self, name: &Name) -> BoxFuture<'static, ()> {
        Box::pin(Arc::clone(&self.guests).end_older(self.presence.number, name.clone()))
    }

    fn is_seat_anothers(&self, name: &Name) -> bool {
        self.guests.is_seat_anothers(name, &self.login.id)
    }

    fn come_back(&self, code: &str, name: Option<Name>) -> BoxFuture<'_, bool> {
        let (guests, code) = (Arc::clone(&self.guests), GuestCode::typed(code));
        Box::pin(async move {
            let find = move || code.and_then(|code| Some((guests.find(&code)?, code)));
            let Ok(Some((id, code))) = spawn_blocking(find).await else { return false };
            let user = match &name {
                Some(name) if !self.is_at_host => escape_name(name.as_str()),
                _ => split_code(&self.login.user).0.to_owned(),
            };
            id != self.login.id && self.next.set(Login::by_code(&user, name.clone(), code)).is_ok()
        })
    }
}
