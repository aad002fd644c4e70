//! Answers what a guest's ssh asks for, up to their command. Russh refuses whatever has no answer
//! here, such as forwarding.

use std::{collections::HashMap, sync::Arc};

use craps_protocol::{GuestKey, GuestOrigin, Password};
use craps_server::internal::{Origin, Permit};
use ratatui::layout::Size;
use russh::{
    Channel, ChannelId, ChannelMsg, Error, MethodKind, Pty, Sig,
    keys::{Certificate, HashAlg, ssh_key::public::KeyData},
    server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey},
};
use tokio::sync::{oneshot, watch};

use super::{
    limits,
    login::{Login, split_code},
};

/// The variables that a guest may set.
const VARIABLES: [&str; 5] = ["TERM", "LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"];
/// For a terminal that gives no size.
const USUAL_WINDOW: Size = Size::new(80, 24);

/// All that a guest has asked for.
pub(super) struct CommandRequest {
    pub login: Login,
    pub origin: GuestOrigin,
    pub window: Option<watch::Receiver<Size>>,
    pub variables: HashMap<&'static str, String>,
    pub line: Vec<u8>,
}

pub(super) struct GuestHandler {
    permit: Arc<Permit>,
    needs_password: bool,
    host_user: Option<String>,
    /// The hash of the key that the guest has proved to hold.
    key: Option<Vec<u8>>,
    login: Option<Login>,
    window: Option<watch::Sender<Size>>,
    variables: HashMap<&'static str, String>,
    /// Each connection has one channel and one command.
    channel: Option<oneshot::Sender<Channel<Msg>>>,
    request: Option<oneshot::Sender<CommandRequest>>,
    request_bytes: usize,
}

impl GuestHandler {
    /// Also gives a future for the command, which comes to nothing if the guest goes without one.
    pub(super) fn new(
        permit: Arc<Permit>,
        needs_password: bool,
        host_user: Option<String>,
    ) -> (Self, impl Future<Output = Option<(CommandRequest, Channel<Msg>)>>) {
        let ((send_channel, channel), (send_request, request)) =
            (oneshot::channel(), oneshot::channel());
        let handler = Self {
            permit,
            needs_password,
            host_user,
            key: None,
            login: None,
            window: None,
            variables: HashMap::new(),
            channel: Some(send_channel),
            request: Some(send_request),
            request_bytes: 0,
        };
        let pending = async move {
            let mut channel: Channel<Msg> = channel.await.ok()?;
            // Russh also queues each request in the channel, and stalls the connection when 100 wait.
            while !matches!(
                channel.wait().await?,
                ChannelMsg::RequestShell { .. } | ChannelMsg::Exec { .. }
            ) {}
            Some((request.await.ok()?, channel))
        };
        (handler, pending)
    }

    /// Lets `user` in, unless this is a host and they do not have its word.
    fn accept(&mut self, user: &str) -> Auth {
        self.login = Login::new(user, self.key.as_deref(), self.host_user.as_deref());
        if self.login.is_some() {
            Auth::Accept
        } else {
            continue_with(&[MethodKind::PublicKey], false)
        }
    }

    fn accept_key(&mut self, user: &str, key: &KeyData) -> Auth {
        self.key = Some(key.fingerprint(HashAlg::Sha256).as_bytes().to_vec());
        if self.needs_password {
            continue_with(&[MethodKind::Password], true)
        } else {
            self.accept(user)
        }
    }

    fn start(&mut self, id: ChannelId, line: &[u8], session: &mut Session) -> Result<(), Error> {
        let (Some(login), Some(request)) = (self.login.take(), self.request.take()) else {
            return session.channel_failure(id);
        };
        let window = self.window.as_ref().map(watch::Sender::subscribe);
        let variables = std::mem::take(&mut self.variables);
        let address = match self.permit.origin() {
            Origin::Address(address) => Some(address),
            Origin::InProcess | Origin::Relayed => None,
        };
        let origin = GuestOrigin { key: self.key.as_deref().map(GuestKey::of), address };
        let _ =
            request.send(CommandRequest { login, origin, window, variables, line: line.to_vec() });
        // Without this answer, PuTTY sends no keys.
        session.channel_success(id)
    }

    /// Ends a connection whose requests are too long in all. Russh queues each one whole in the
    /// channel, which is not read while piped input waits.
    fn count_request(&mut self, bytes: usize) -> Result<(), Error> {
        self.request_bytes += bytes;
        if self.request_bytes > limits::REQUESTS { Err(Error::RequestDenied) } else { Ok(()) }
    }

    fn set_variable(&mut self, name: &str, value: &str) -> bool {
        let known = VARIABLES.into_iter().find(|known| *known == name);
        let known = known.filter(|_| value.len() <= limits::VARIABLE);
        known.map(|name| self.variables.insert(name, value.to_owned())).is_some()
    }
}

impl Handler for GuestHandler {
    type Error = Error;

    /// Every ssh tries this first, so accepting it at once would hide the guest's key.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(match (self.needs_password, split_code(user).1) {
            (true, _) => continue_with(&[MethodKind::PublicKey, MethodKind::Password], false),
            (false, Some(_)) => self.accept(user),
            (false, None) => {
                let keyless = [MethodKind::KeyboardInteractive, MethodKind::Password];
                continue_with(&[&[MethodKind::PublicKey], &keyless[..]].concat(), false)
            }
        })
    }

    async fn auth_publickey(
        &mut self,
        user: &str,
        key: VerifiedPublicKey<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.accept_key(user, key.public_key.key_data()))
    }

    async fn auth_openssh_certificate(
        &mut self,
        user: &str,
        certificate: &Certificate,
    ) -> Result<Auth, Error> {
        Ok(self.accept_key(user, certificate.public_key()))
    }

    /// The way in without a key, where there is nothing to ask.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(if self.needs_password {
            continue_with(&[MethodKind::Password], false)
        } else {
            self.accept(user)
        })
    }

    async fn auth_password(&mut self, user: &str, password: &str) -> Result<Auth, Error> {
        // Guesses by someone who lacks a host's word must not slow down those who have it.
        if Login::new(user, None, self.host_user.as_deref()).is_none() {
            return Ok(continue_with(&[MethodKind::PublicKey], false));
        }
        let given = Password::parse(password).ok();
        Ok(match self.permit.check_password(given.as_ref(), None).await {
            Ok(()) => self.accept(user),
            Err(_) => continue_with(&[MethodKind::Password], false),
        })
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        // Dropping `reply` refuses the channel.
        if self.channel.take().is_some_and(|first| first.send(channel).is_ok()) {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count_request(term.len())?;
        if self.window.is_some() || self.request.is_none() {
            return session.channel_failure(id);
        }
        self.set_variable("TERM", term);
        self.window = Some(watch::Sender::new(window(columns, rows)));
        session.channel_success(id)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.window.as_ref().map(|size| size.send_replace(window(columns, rows)));
        Ok(())
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count_request(name.len() + value.len())?;
        match self.set_variable(name, value) {
            true => session.channel_success(id),
            false => session.channel_failure(id),
        }
    }

    /// This is what ssh asks for when it is given no command. No shell is run.
    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.start(id, b"", session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        line: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count_request(line.len())?;
        self.start(id, line, session)
    }

    async fn signal(&mut self, _: ChannelId, signal: Sig, _: &mut Session) -> Result<(), Error> {
        self.count_request(if let Sig::Custom(name) = signal { name.len() } else { 0 })
    }

    /// No ssh sends a second stream, and in small pieces it takes many times its size to queue.
    async fn extended_data(
        &mut self,
        _: ChannelId,
        _: u32,
        _: &[u8],
        _: &mut Session,
    ) -> Result<(), Error> {
        Err(Error::RequestDenied)
    }

    // Russh would leave these two unanswered, and the guest waiting.
    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count_request(name.len())?;
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        protocol: &str,
        cookie: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count_request(protocol.len() + cookie.len())?;
        session.channel_failure(id)
    }
}

/// Refuses a way to log in, or takes it as the first of two, and names those to try next.
fn continue_with(methods: &[MethodKind], partial_success: bool) -> Auth {
    Auth::Reject { proceed_with_methods: Some(methods.into()), partial_success }
}

fn window(columns: u32, rows: u32) -> Size {
    let within = |given: u32, usual: u16, most: u16| match given {
        0 => usual,
        _ => u16::try_from(given).unwrap_or(most).min(most),
    };
    Size::new(
        within(columns, USUAL_WINDOW.width, limits::WINDOW.width),
        within(rows, USUAL_WINDOW.height, limits::WINDOW.height),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_neither_empty_nor_huge() {
        assert_eq!(window(0, 0), USUAL_WINDOW);
        assert_eq!(window(40, 20), Size::new(40, 20));
        assert_eq!(window(u32::MAX, 1 << 16), limits::WINDOW);
    }
}
