//! A frontend's handle on a server's lobby: it gives news and takes requests. [`LobbySession`]
//! decides everything, and [`LobbyClient`] carries that out.

mod claim_answers;
mod claimer;
mod link;
mod offer;
mod redial;
mod resolve;
mod round_trip;
mod session;
mod shown_chat;
mod view;

use std::{collections::VecDeque, ops::Deref};

pub(crate) use claimer::Claimer;
use craps_protocol::{
    Challenge, ChallengeEnd, Chat, ChatLine, Invite, Name, Place, Request, ServerKey, TableId,
    Token, wire::Version,
};
use link::{Link, Order, Report};
pub(crate) use offer::Offer;
pub(crate) use resolve::{Resolved, SitInstead, resolve};
pub(crate) use round_trip::{Leaving, LobbyFrontend, stay};
pub use session::{Acted, Destination, LobbyEffect, LobbySession};
pub(crate) use shown_chat::ShownChat;
use tokio::{sync::mpsc, time::Instant};
use tokio_util::task::AbortOnDropHandle;
pub use view::LobbyView;

use crate::{
    connection::{BACKLOG, Remote, needs_claims},
    data::{LobbyLock, Mutes},
    failure::Failure,
    future::sleep_until_some,
    plan::{Plan, User},
    text::lobby_command::LobbyAction,
};

/// Something to show. [`LobbySession::view`] has taken it in already.
#[derive(Clone, Debug)]
pub enum LobbyUpdate {
    /// We are in the lobby, for the first time or again, and the view is whole. This is the chat
    /// from before that.
    Arrived(Vec<Chat>),
    /// These people have come into the lobby itself, or have gone from the server.
    Changed {
        came: Vec<Name>,
        went: Vec<Name>,
    },
    Chat(Chat),
    /// The view has every change up to the last [`LobbySession::refresh`].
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
    /// A challenge was accepted. Or the seat whose token we entered with is still ours.
    Seated(TableId),
    /// No seat is kept for us, so the user goes where they asked to. See [`Acted::GoSoon`].
    Going(Destination),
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
    /// An update will say where the user goes.
    LeaveSoon,
}

/// Dropping this leaves the lobby.
pub(crate) struct LobbyClient {
    session: LobbySession,
    started: Instant,
    /// Without a table, and with the key.
    pub server: Invite,
    key: ServerKey,
    user: User,
    pub mutes: Mutes,
    updates: VecDeque<LobbyUpdate>,
    orders: mpsc::UnboundedSender<Order>,
    reports: mpsc::Receiver<Report>,
    /// Why not, if the server has no claimed names.
    pub claimer: Result<Claimer, Failure>,
    claims: mpsc::UnboundedReceiver<(Request, claimer::Answer)>,
    /// Who waits for each claim that the session has yet to answer.
    claimants: VecDeque<claimer::Answer>,
    _task: AbortOnDropHandle<()>,
    _lock: Option<LobbyLock>,
}

/// A frontend reads the session's view, and changes it only through the client.
impl Deref for LobbyClient {
    type Target = LobbySession;

    fn deref(&self) -> &LobbySession {
        &self.session
    }
}

impl LobbyClient {
    /// Connects. The first update is [`LobbyUpdate::Arrived`], unless something goes wrong.
    pub(crate) async fn enter(server: &Invite, user: &User) -> Result<Self, Failure> {
        // The server puts out whoever has a name when its owner enters, which nobody has asked for
        // with an automatic claim. So only one lobby of a data folder proves that at a time.
        let mut entrant = user.clone();
        let lock =
            user.data.key_of(server).map(|key| user.data.claims_at(key).lock_for_lobby(&user.name));
        if matches!(lock, Some(LobbyLock::Busy)) && !user.replaces_own_lobby {
            entrant.data = entrant.data.without_proofs();
        }
        let (remote, dialled) = Remote::reach(server, &entrant, |_| None).await?;
        let (key, data) = (remote.key, user.data.clone());
        let token = user.lobby_token.clone().unwrap_or_else(|| Token::random(&mut rand::rng()));
        let (own, mutes) = (data.seats_at(key).tables(), data.mutes_at(key));
        let mut session = LobbySession::new(user.name.clone(), token, own, rand::make_rng());
        session.set_mutes(mutes.names());
        let (requests, claims) = mpsc::unbounded_channel();
        let version = dialled.as_ref().map_or(Version::NEWEST, |channel| channel.version());
        let claimer = needs_claims(version).map(|()| Claimer {
            automatic: false,
            key,
            data: data.clone(),
            requests,
        });
        let (orders, to_do) = mpsc::unbounded_channel();
        let (done, reports) = mpsc::channel(BACKLOG);
        let link = Link { remote, data: entrant.data, orders: to_do, reports: done };
        Ok(Self {
            session,
            started: Instant::now(),
            server: Invite::new(server.address.clone(), None, key),
            key,
            user: user.clone(),
            mutes,
            updates: VecDeque::new(),
            orders,
            reports,
            claimer,
            claims,
            claimants: VecDeque::new(),
            _task: AbortOnDropHandle::new(tokio::spawn(link.run(dialled))),
            _lock: lock,
        })
    }

    /// The next update. Cancelling this loses nothing. One that ends the stay is the last, and is
    /// given again to whoever asks for more.
    pub(crate) async fn next(&mut self) -> LobbyUpdate {
        loop {
            self.carry_out();
            if let Some(update) = self.updates.pop_front().or_else(|| self.session.end().cloned()) {
                return update;
            }
            tokio::select! {
                Some(report) = self.reports.recv() => self.take(report),
                Some((request, claimant)) = self.claims.recv() => {
                    self.claimants.push_back(claimant);
                    self.session.claim(request);
                }
                () = sleep_until_some(self.session.next_deadline().map(|due| self.started + due)) => {}
            }
        }
    }

    fn take(&mut self, report: Report) {
        let now = self.started.elapsed();
        match report {
            Report::Connected(version) => self.session.connected(version, now),
            Report::Reply(reply) => self.session.receive(*reply, now),
            Report::Tables(rows) => self.session.receive_tables(rows),
            Report::Failed(why) => self.session.link_failed(why, now),
        }
    }

    fn carry_out(&mut self) {
        while let Some(effect) = self.session.next_effect(self.started.elapsed()) {
            // The link lives as long as we do, and a claimant that has gone needs no answer.
            match effect {
                LobbyEffect::Show(update) => self.updates.push_back(update),
                LobbyEffect::Send(request) => _ = self.orders.send(Order::Send(request)),
                LobbyEffect::Dial => _ = self.orders.send(Order::Dial),
                LobbyEffect::Disconnect => _ = self.orders.send(Order::Disconnect),
                LobbyEffect::Claimed(answer) => {
                    _ = self.claimants.pop_front().map(|claimant| drop(claimant.send(answer)))
                }
            }
        }
    }

    pub(crate) fn act(&mut self, action: LobbyAction) -> Result<Outcome, Failure> {
        let outcome = match self.session.act(action)? {
            Acted::Sent(request) => Outcome::Sent(request),
            Acted::Mute { name, muted } => {
                self.mutes.set(&name, muted, &self.session.view.name)?;
                self.session.set_mutes(self.mutes.names());
                Outcome::Muted { name, muted }
            }
            Acted::Go(destination) => Outcome::Leave(self.way_to(destination)),
            Acted::GoSoon => Outcome::LeaveSoon,
            Acted::Leave => Outcome::Leave(Leaving::ForGood),
        };
        self.carry_out();
        Ok(outcome)
    }

    /// Asks for the changes that the server is still gathering. [`LobbyUpdate::Current`] follows them.
    pub(crate) fn refresh(&mut self) {
        self.session.refresh();
    }

    /// Returns the way to the seat that is kept for us at `table`, whose ticket is then saved.
    pub(crate) fn take_seat(&self, table: TableId) -> Result<Leaving, Failure> {
        let seats = self.user.data.seats_at(self.key);
        seats.keep(self.session.token().clone(), self.user.name.clone(), table)?;
        Ok(self.way_to(Destination::Sit { place: Place::Table(table), game: None }))
    }

    pub(crate) fn way_to(&self, destination: Destination) -> Leaving {
        let invite = |table| Invite::new(self.server.address.clone(), table, self.key);
        Leaving::ForTable(Box::new(match destination {
            Destination::Sit { place: place @ Place::Table(table), game } => {
                Plan::Join { server: invite(Some(table)), place, game }
            }
            Destination::Sit { place, game } => Plan::Join { server: invite(None), place, game },
            Destination::Watch(table) => Plan::Watch(invite(Some(table))),
        }))
    }
}
