//! A frontend's handle on a server's lobby: it gives news and takes requests.

mod claim_answers;
mod claimer;
mod connection;
mod offer;
mod resolve;
mod round_trip;
mod shown_chat;
mod view;

use craps_protocol::{
    Challenge, ChallengeEnd, Chat, ChatLine, Code, Invite, Name, Place, Refusal, Request,
    ServerKey, TableId, Token,
};
pub(crate) use offer::Offer;
pub(crate) use resolve::{Resolved, SitInstead, resolve};
pub(crate) use round_trip::{Leaving, LobbyFrontend, stay};
pub(crate) use shown_chat::ShownChat;
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;
pub(crate) use view::LobbyView;

use crate::{
    connection::{BACKLOG, Query},
    data::Mutes,
    failure::Failure,
    plan::{Plan, User},
    text::lobby_command::LobbyAction,
};
pub(crate) use claimer::Claimer;
use connection::{Outgoing, Received};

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
    /// The view has every change up to the last [`LobbyClient::refresh`].
    Current,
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
    /// The server can store things again.
    Resumed,
    /// The lobby cannot be used any more.
    Failed(Failure),
}

/// What has come of an action.
pub(crate) enum Outcome {
    /// An update will answer this.
    Sent(Request),
    Muted {
        name: Name,
        muted: bool,
    },
    Leave(Leaving),
}

/// Dropping this leaves the lobby.
pub(crate) struct LobbyClient {
    pub view: LobbyView,
    /// Without a table, and with the key.
    pub server: Invite,
    key: ServerKey,
    user: User,
    pub mutes: Mutes,
    token: Token,
    received: mpsc::Receiver<Received>,
    requests: mpsc::UnboundedSender<Outgoing>,
    /// Why not, if the server has no claimed names.
    pub claimer: Result<Claimer, Failure>,
    _task: AbortOnDropHandle<()>,
}

impl LobbyClient {
    /// Connects. The first update is [`LobbyUpdate::Arrived`], unless something goes wrong.
    pub(crate) async fn enter(server: &Invite, user: &User) -> Result<Self, Failure> {
        let query = Query::open(server, user.password.clone(), &user.data).await?;
        let (key, token) = (query.remote.key, Token::random(&mut rand::rng()));
        let (inbox, received) = mpsc::channel(BACKLOG);
        let (requests, to_send) = mpsc::unbounded_channel();
        let claimer = Claimer { key, data: user.data.clone(), requests: requests.clone() };
        let enter = Request::EnterLobby { token: token.clone(), name: user.name.clone() };
        Ok(Self {
            view: LobbyView::new(user.name.clone(), user.data.seats_at(key).tables()),
            server: Invite::new(server.address.clone(), None, key),
            key,
            user: user.clone(),
            mutes: user.data.mutes_at(key),
            token,
            received,
            requests,
            claimer: query.needs_claims().map(|()| claimer),
            _task: AbortOnDropHandle::new(tokio::spawn(connection::run(
                query, enter, to_send, inbox,
            ))),
        })
    }

    /// The next update. Cancelling this loses nothing. No update follows a failure or a seat.
    pub(crate) async fn next(&mut self) -> LobbyUpdate {
        while let Some(received) = self.received.recv().await {
            if let Some(update) =
                self.view.apply(received).and_then(|update| self.unless_muted(update))
            {
                return update;
            }
        }
        std::future::pending().await
    }

    fn unless_muted(&mut self, mut update: LobbyUpdate) -> Option<LobbyUpdate> {
        let hidden = |name: &Name| *name != self.view.name && self.mutes.has(name);
        match &mut update {
            LobbyUpdate::Arrived(chat) => chat.retain(|line| !hidden(&line.name)),
            LobbyUpdate::Changed { came, went } => {
                came.retain(|name| !hidden(name));
                went.retain(|name| !hidden(name));
            }
            LobbyUpdate::Chat(Chat { name: from, .. })
            | LobbyUpdate::Challenged(Challenge { from, .. })
            | LobbyUpdate::ChallengeOver { from, .. }
                if hidden(from) =>
            {
                self.view.challenges.retain(|open| open.from != *from);
                return None;
            }
            _ => {}
        }
        Some(update)
    }

    pub(crate) fn act(&mut self, action: LobbyAction) -> Result<Outcome, Failure> {
        let go = |plan| Ok(Outcome::Leave(Leaving::ForTable(Box::new(plan))));
        let request = match action {
            LobbyAction::Say(text) => Request::Say(text),
            LobbyAction::Challenge { to, game, rules } => Request::Challenge { to, game, rules },
            LobbyAction::Answer { from, accept } => self.answer(from, accept)?,
            LobbyAction::Mute { name, muted } => {
                self.mutes.set(&name, muted, &self.view.name)?;
                self.view.challenges.retain(|open| !muted || open.from.key() != name.key());
                return Ok(Outcome::Muted { name, muted });
            }
            LobbyAction::Join(table) => return go(self.join(table)),
            LobbyAction::Watch(table) => return go(Plan::Watch(self.invite_to(table))),
            LobbyAction::Sit { place, game } => {
                return go(Plan::Join { server: self.server.clone(), place, game });
            }
            LobbyAction::Leave => return Ok(Outcome::Leave(Leaving::ForGood)),
        };
        self.send(request.clone());
        Ok(Outcome::Sent(request))
    }

    /// The request that answers the challenge of `from`, or else the only one that is not hidden.
    fn answer(&self, from: Option<Name>, accept: bool) -> Result<Request, Failure> {
        let refused = |why: String| Err(Failure::refused(Code::NoChallenge, why));
        let mut open = self.view.challenges.iter().filter(|open| open.to == self.view.name);
        let from = match (from, open.next(), open.next()) {
            (Some(from), ..) if self.mutes.has(&from) => {
                return refused(format!("You have muted {from}. Unmute them first."));
            }
            (Some(from), ..) => from,
            (None, Some(only), None) => only.from.clone(),
            (None, Some(_), Some(_)) => return Err(Refusal::several_challenges().into()),
            (None, None, _) => return Err(Refusal::no_challenge().into()),
        };
        Ok(Request::AnswerChallenge { from: Some(from), accept })
    }

    /// Asks for the changes that the server is still gathering. [`LobbyUpdate::Current`] follows them.
    pub(crate) fn refresh(&self) {
        self.send(Request::RefreshLobby);
    }

    fn send(&self, request: Request) {
        // A connection that has ended says so through its updates.
        let _ = self.requests.send(Outgoing::Request(request));
    }

    /// Saves the ticket for the seat that a challenge has kept at `table`, and returns the way there.
    pub(crate) fn take_seat(&self, table: TableId) -> Result<Leaving, Failure> {
        let seats = self.user.data.seats_at(self.key);
        seats.keep(self.token.clone(), self.user.name.clone(), table)?;
        Ok(Leaving::ForTable(Box::new(self.join(table))))
    }

    /// The way to a free seat at `table`, or back to our own.
    fn join(&self, table: TableId) -> Plan {
        Plan::Join { server: self.invite_to(table), place: Place::Table(table), game: None }
    }

    fn invite_to(&self, table: TableId) -> Invite {
        Invite::new(self.server.address.clone(), Some(table), self.key)
    }
}
