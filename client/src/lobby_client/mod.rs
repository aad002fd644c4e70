//! A frontend's handle on a server's lobby: it gives news and takes requests.

mod connection;
mod view;

use craps_protocol::{
    Challenge, ChallengeEnd, Chat, ChatLine, Invite, Name, Place, Request, ServerKey, TableId,
    Token,
};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;
pub(crate) use view::LobbyView;

use crate::{
    connection::{BACKLOG, Query},
    failure::Failure,
    plan::{Plan, User},
};
use connection::Heard;

/// Something to show. [`LobbyClient::view`] has taken it in already.
#[derive(Clone, Debug)]
pub(crate) enum LobbyUpdate {
    /// We are in the lobby, for the first time or again, and the view is whole. This is the chat
    /// from before that.
    Arrived(Vec<Chat>),
    /// These people have come into the lobby itself, or have gone from the server.
    Changed {
        came: Vec<Name>,
        went: Vec<Name>,
    },
    Chat(Chat),
    /// From the server or its host.
    Notice(ChatLine),
    /// To us or from us.
    Challenged(Challenge),
    ChallengeOver {
        from: Name,
        to: Name,
        end: ChallengeEnd,
    },
    /// A challenge was accepted. [`LobbyClient::take_seat`] gives the way to its table.
    Seated(TableId),
    /// A request changed nothing.
    Refused(Failure),
    /// The server cannot be reached, or cannot store anything, for now.
    Trouble(String),
    /// The lobby cannot be used any more.
    Failed(Failure),
}

/// Dropping this leaves the lobby.
pub(crate) struct LobbyClient {
    pub view: LobbyView,
    /// Without a table, and with the key.
    pub server: Invite,
    pub key: ServerKey,
    user: User,
    token: Token,
    heard: mpsc::Receiver<Heard>,
    requests: mpsc::UnboundedSender<Request>,
    _task: AbortOnDropHandle<()>,
}

impl LobbyClient {
    /// Connects. The first update is [`LobbyUpdate::Arrived`], unless something goes wrong.
    pub(crate) async fn enter(server: &Invite, user: &User) -> Result<Self, Failure> {
        let query = Query::open(server, user.password.clone(), &user.data).await?;
        let (key, token) = (query.remote.key, Token::random(&mut rand::rng()));
        let (hear, heard) = mpsc::channel(BACKLOG);
        let (requests, to_send) = mpsc::unbounded_channel();
        let enter = Request::EnterLobby { token: token.clone(), name: user.name.clone() };
        Ok(Self {
            view: LobbyView::new(user.name.clone(), user.data.seats_at(key).tables()),
            server: Invite::new(server.address.clone(), None, key),
            key,
            user: user.clone(),
            token,
            heard,
            requests,
            _task: AbortOnDropHandle::new(tokio::spawn(connection::run(
                query, enter, to_send, hear,
            ))),
        })
    }

    /// The next update. Cancelling this loses nothing. None comes after a failure or a seat.
    pub(crate) async fn next(&mut self) -> LobbyUpdate {
        while let Some(heard) = self.heard.recv().await {
            if let Some(update) = self.view.apply(heard) {
                return update;
            }
        }
        std::future::pending().await
    }

    /// Sends `Say`, `Challenge` or `AnswerChallenge`. Each is answered by an update.
    pub(crate) fn send(&self, request: Request) {
        // A connection that has ended says so through its updates.
        let _ = self.requests.send(request);
    }

    /// Saves the ticket for the seat that a challenge has kept at `table`, and returns the way there.
    pub(crate) fn take_seat(&self, table: TableId) -> Result<Plan, Failure> {
        self.user.data.seats_at(self.key).keep(
            self.token.clone(),
            self.user.name.clone(),
            table,
        )?;
        Ok(self.join(table))
    }

    /// The way to a free seat at `table`, or back to our own.
    pub(crate) fn join(&self, table: TableId) -> Plan {
        Plan::Join { server: self.invite_to(table), place: Place::Table(table), game: None }
    }

    pub(crate) fn watch(&self, table: TableId) -> Plan {
        Plan::Watch(self.invite_to(table))
    }

    fn invite_to(&self, table: TableId) -> Invite {
        Invite::new(self.server.address.clone(), Some(table), self.key)
    }
}
