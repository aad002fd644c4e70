//! A frontend's handle on a server's lobby: it gives news and takes requests. [`LobbySession`]
//! decides everything, and [`LobbyClient`] carries that out.

mod claim_answers;
mod claimer;
mod following;
mod link;
mod offer;
mod redial;
mod resolve;
mod resolve_tournament;
mod round_trip;
mod session;
mod shared_screen;
mod shown_chat;
#[cfg(test)]
mod tournament_tests;
mod tournaments;
mod view;

use std::{collections::VecDeque, ops::Deref, time::Duration};

pub(crate) use claimer::Claimer;
use craps_protocol::{
    Challenge, ChallengeEnd, Chat, ChatLine, ClaimCode, Code, Invite, ListedMatch, Name, Place,
    Request, ServerKey, TableId, Token, TournamentId, tournament::Command, wire::Version,
};
pub(crate) use following::{Sidelines, ToldTournaments, closest_match};
use futures_util::future::{LocalBoxFuture, OptionFuture};
use link::{Link, Order, Report};
pub(crate) use offer::Offer;
pub(crate) use resolve::{Resolved, SitInstead, resolve};
pub(crate) use resolve_tournament::tournament_named;
pub(crate) use round_trip::{Leaving, LobbyFrontend, stay};
pub use session::{Acted, Destination, LobbyEffect, LobbySession};
pub(crate) use shared_screen::{SharedScreen, follow};
pub(crate) use shown_chat::ShownChat;
use tokio::{sync::mpsc, time::Instant};
use tokio_util::task::AbortOnDropHandle;
pub use tournaments::Tournaments;
pub(crate) use tournaments::{is_in, organises};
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
    /// This tournament has changed. No such update comes before [`Self::Arrived`], or before a
    /// [`Self::Seated`] that takes its place, though the view has taken in the change.
    Tournament(TournamentId),
    /// Our command to this tournament has been carried out.
    Obeyed(TournamentId),
    /// Our name has been claimed, because we enter or open a tournament.
    Claimed(Name, ClaimCode),
    /// These public matches have ended.
    Results(Vec<ListedMatch>),
    /// A challenge was accepted, or a round was paired. Or a seat from before is still ours.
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

type Claimed = Result<(Name, ClaimCode), Failure>;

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
    /// The claim that a tournament command waits for.
    claiming: Option<LocalBoxFuture<'static, (Claimed, Command)>>,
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
        let lock = user
            .data
            .key_of(server)
            .filter(|_| !user.is_shared_screen)
            .map(|key| user.data.claims_at(key).lock_for_lobby(&user.name));
        if user.is_shared_screen
            || (matches!(lock, Some(LobbyLock::Busy)) && !user.replaces_own_lobby)
        {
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
            claiming: None,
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
                Some((claimed, command)) = OptionFuture::from(self.claiming.as_mut()) => {
                    self.send_after_claim(claimed, command);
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
                // The server describes the lobby afresh to whoever claims their name.
                LobbyEffect::Show(LobbyUpdate::Arrived(_)) if self.claiming.is_some() => {}
                LobbyEffect::Show(LobbyUpdate::Arrived(_))
                    if let Some(table) = self.saved_seat() =>
                {
                    self.session.return_to_seat(table)
                }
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

    /// The table of our tournament's match, if we have its ticket and can go on with it.
    fn saved_seat(&self) -> Option<TableId> {
        let table =
            self.view.paired_at().filter(|&table| self.turned_away_from(table).is_none())?;
        let seats = self.user.data.seats_at(self.key);
        seats.has_free_ticket(&Place::Table(table), &self.user.name).then_some(table)
    }

    fn turned_away_from(&self, table: TableId) -> Option<&Failure> {
        self.user.turned_away.as_ref().filter(|(at, _)| *at == table).map(|(_, why)| why)
    }

    pub(crate) fn act(&mut self, action: LobbyAction) -> Result<Outcome, Failure> {
        if let LobbyAction::Tournament(command @ (Command::New { .. } | Command::Enter(_))) =
            &action
            && !self.view.claimed
            && self.view.has_tournaments
            && self.cannot_send().is_none()
        {
            return self.claim_before(command.clone());
        }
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

    /// A tournament's players are claimed names, so that they stay the same through drops.
    fn claim_before(&mut self, command: Command) -> Result<Outcome, Failure> {
        let name = self.user.name.clone();
        if self.view.name.key() != name.key() {
            let why = format!(
                "A tournament needs a name of your own, and {name} is taken. Type name NEW first."
            );
            return Err(Failure::refused(Code::NameTaken, why));
        }
        if self.claiming.is_some() {
            let why = "Your name is still being claimed for your last command.";
            return Err(Failure::refused(Code::TooFast, why));
        }
        let claim = self.claimer.clone()?.claim_patiently(name);
        let request = Request::Tournament(command.clone());
        self.claiming = Some(Box::pin(async move { (claim.await, command) }));
        Ok(Outcome::Sent(request))
    }

    fn send_after_claim(&mut self, claimed: Claimed, command: Command) {
        self.claiming = None;
        let sent = claimed.and_then(|(name, code)| {
            self.updates.push_back(LobbyUpdate::Claimed(name, code));
            self.session.act(LobbyAction::Tournament(command))
        });
        self.updates.extend(sent.err().map(LobbyUpdate::Refused));
    }

    /// What is left of the pause before this tournament's next round.
    pub(crate) fn pause_left(&self, id: TournamentId) -> Option<Duration> {
        self.view.tournaments.pause_left(id, self.started.elapsed())
    }

    /// Asks for the changes that the server is still gathering. [`LobbyUpdate::Current`] follows them.
    pub(crate) fn refresh(&mut self) {
        self.session.refresh();
    }

    /// Returns the way to the seat that is kept for us at `table`, whose ticket is then saved.
    pub(crate) fn take_seat(&self, table: TableId) -> Result<Leaving, Failure> {
        // The lobby would send us there again and again.
        if let Some(why) = self.turned_away_from(table) {
            return Err(why.clone());
        }
        let (seats, name, place) =
            (self.user.data.seats_at(self.key), &self.user.name, Place::Table(table));
        // A tournament's seat is our name's, so we may have taken it with another token.
        if self.view.tournaments.at_table(table).is_none() || !seats.has_ticket(&place, name) {
            seats.keep(self.session.token().clone(), name.clone(), table)?;
        }
        Ok(self.way_to(Destination::Sit { place, game: None }))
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
