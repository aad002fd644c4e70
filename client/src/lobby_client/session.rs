//! One person's side of a lobby, as a state machine with no I/O.
//!
//! It is given replies, actions and the time, and gives back [`LobbyEffect`]s. Every time is a
//! [`Duration`] since one fixed moment of the caller's choice.

use std::{collections::VecDeque, time::Duration};

use craps_protocol::{
    Challenge, Chat, Code, Game, ListedTable, Name, Place, Refusal, Reply, Request, TableId, Token,
    wire::Version,
};
use rand::rngs::StdRng;

use super::{LobbyUpdate, LobbyView, claim_answers::ClaimAnswers, redial::Redial};
use crate::{
    connection::no_tournaments,
    failure::{Failure, Kind},
    session::server_lacks,
    text::{lists::is_among, lobby_command::LobbyAction, notices},
};

/// The refusals that put us out of the lobby. Any other is about one request.
const FINAL: [Code; 3] = [Code::Replaced, Code::Kicked, Code::Banned];

/// Something to do, after everything before it has been done.
#[derive(Clone, Debug)]
pub enum LobbyEffect {
    Send(Request),
    Show(LobbyUpdate),
    /// The answer to the oldest [`LobbySession::claim`] that has had none.
    Claimed(Result<Reply, Failure>),
    /// Start a new connection, and report it with `connected` or `link_failed`.
    Dial,
    /// Drop the connection, unless it has just failed, and report its end with `link_failed`.
    Disconnect,
}

/// What an action has come to.
#[derive(Clone, Debug)]
pub enum Acted {
    /// An update will answer this.
    Sent(Request),
    /// Save this, and then give the whole list to [`LobbySession::set_mutes`].
    Mute {
        name: Name,
        muted: bool,
    },
    Go(Destination),
    /// [`LobbyUpdate::Going`] follows, unless a seat turns out to be kept for us.
    GoSoon,
    Leave,
}

/// The table for which the user leaves the lobby.
#[derive(Clone, Debug)]
pub enum Destination {
    Sit { place: Place, game: Option<Game> },
    Watch(TableId),
}

pub struct LobbySession {
    pub view: LobbyView,
    /// The name that we ask for.
    name: Name,
    token: Token,
    /// What the connection speaks, while there is one.
    version: Option<Version>,
    /// Whether the user has been told that there is none.
    told_of_outage: bool,
    /// Whether this connection has carried a request that may yet seat us, such as a challenge.
    may_be_seated: bool,
    /// Where the user goes once we know that no seat is kept for them.
    destination: Option<Destination>,
    /// Whether we have dropped the connection only to enter again.
    enters_again: bool,
    redial: Redial,
    claims: ClaimAnswers,
    /// The failure, the seat or the going that has ended the stay.
    end: Option<LobbyUpdate>,
    effects: VecDeque<LobbyEffect>,
}

impl LobbySession {
    /// The caller makes the first dial. `own` are the tables at which we hold a seat. If `token` is
    /// that of a seat, the server sends us there.
    pub fn new(name: Name, token: Token, own: Vec<TableId>, rng: StdRng) -> Self {
        Self {
            view: LobbyView::new(name.clone(), own),
            name,
            token,
            version: None,
            told_of_outage: false,
            may_be_seated: false,
            destination: None,
            enters_again: false,
            redial: Redial::new(rng),
            claims: ClaimAnswers::default(),
            end: None,
            effects: VecDeque::new(),
        }
    }

    /// The token for which a challenge keeps a seat.
    pub fn token(&self) -> &Token {
        &self.token
    }

    pub(super) fn end(&self) -> Option<&LobbyUpdate> {
        self.end.as_ref()
    }

    /// The next thing to do, which may be what a timer has made due by `now`.
    pub fn next_effect(&mut self, now: Duration) -> Option<LobbyEffect> {
        let due = || self.redial.due.take_if(|due| *due <= now).map(|_| LobbyEffect::Dial);
        self.effects.pop_front().or_else(due)
    }

    /// When [`Self::next_effect`] must be called again, even if nothing else has happened.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.redial.due
    }

    /// The server has welcomed a new connection, which speaks `version`.
    pub fn connected(&mut self, version: Version, now: Duration) {
        (self.version, self.told_of_outage, self.may_be_seated) = (Some(version), false, false);
        self.redial.connected(now);
        self.view.has_tournaments = version >= Version::V3;
        if version >= Version::V2 {
            self.send(Request::EnterLobby { token: self.token.clone(), name: self.name.clone() });
        }
    }

    /// A dial or the connection has failed. Whatever was on its way counts as lost.
    pub fn link_failed(&mut self, why: Failure, now: Duration) {
        if self.end.is_some() {
            return;
        }
        self.version = None;
        self.effects.retain(|effect| !matches!(effect, LobbyEffect::Send(_)));
        let unanswered = std::mem::take(&mut self.claims).waiting();
        self.effects.extend(vec![LobbyEffect::Claimed(Err(why.clone())); unanswered]);
        if !why.is_temporary() {
            return self.show(LobbyUpdate::Failed(why));
        }
        self.view.lose_link();
        if std::mem::take(&mut self.enters_again) {
            return self.effects.push_back(LobbyEffect::Dial);
        }
        self.redial.failed(now);
        if !std::mem::replace(&mut self.told_of_outage, true) {
            self.show(LobbyUpdate::Trouble(notices::LINK_LOST.to_owned()));
        }
    }

    pub fn receive(&mut self, reply: Reply, now: Duration) {
        match reply {
            _ if self.end.is_some() || self.version.is_none() => {}
            Reply::Stopping => self.disconnect(),
            // Until we have arrived, it can only be the entering that was refused.
            Reply::Refused(why) if FINAL.contains(&why.code) || !self.view.is_live() => {
                self.disconnect();
                let why = Failure::from(why);
                if !why.is_temporary() {
                    self.link_failed(why, now);
                }
            }
            reply => {
                let rest = self.claims.take(reply, &mut self.effects);
                if let Some(update) = rest.and_then(|reply| self.view.apply(reply, now)) {
                    self.show(update);
                }
            }
        }
    }

    /// Every table of a server of protocol version 1, which has no lobby.
    pub(super) fn receive_tables(&mut self, rows: Vec<ListedTable>) {
        if let Some(update) = self.view.replace_tables(rows) {
            self.show(update);
        }
    }

    pub fn act(&mut self, action: LobbyAction) -> Result<Acted, Failure> {
        let request = match action {
            LobbyAction::Say(text) => Request::Say(text),
            LobbyAction::Challenge { game, .. }
                if self.version == Some(Version::V2) && game.since() > Version::V2 =>
            {
                return Err(server_lacks(game).into());
            }
            LobbyAction::Challenge { to, game, rules } => Request::Challenge { to, game, rules },
            LobbyAction::Answer { from, accept } => self.answer(from, accept)?,
            LobbyAction::Cancel if self.version == Some(Version::V2) => {
                let why = "This server is too old to cancel a challenge, which lapses in a minute.";
                return Err(Failure::new(Kind::Version, why));
            }
            LobbyAction::Cancel => Request::CancelChallenge,
            LobbyAction::Tournament(_) if !self.view.has_tournaments => {
                return Err(no_tournaments());
            }
            LobbyAction::Tournament(command) => Request::Tournament(command),
            LobbyAction::Mute { name, muted } => return Ok(Acted::Mute { name, muted }),
            LobbyAction::Join(table) => {
                return Ok(self.go(Destination::Sit { place: Place::Table(table), game: None }));
            }
            LobbyAction::Sit { place, game } => {
                return Ok(self.go(Destination::Sit { place, game }));
            }
            LobbyAction::Watch(table) => return Ok(self.go(Destination::Watch(table))),
            LobbyAction::Leave => return Ok(Acted::Leave),
        };
        match self.cannot_send() {
            Some(why) => self.show(LobbyUpdate::Refused(why)),
            None => self.send(request.clone()),
        }
        Ok(Acted::Sent(request))
    }

    /// Nobody leaves for one table while a seat may be kept for them at another. Entering the lobby
    /// settles that, on any server: it names the seat, or else it ends our challenges.
    fn go(&mut self, destination: Destination) -> Acted {
        match self.version {
            Some(_) if self.may_be_seated => {
                self.enters_again = true;
                self.disconnect();
            }
            Some(_) if self.view.is_live() => return Acted::Go(destination),
            None if self.told_of_outage => {
                self.show(LobbyUpdate::Trouble(notices::LINK_LOST.to_owned()))
            }
            _ => {}
        }
        self.destination = Some(destination);
        Acted::GoSoon
    }

    /// Ends the stay for a seat that the server has not named, since we entered with another token.
    pub fn return_to_seat(&mut self, table: TableId) {
        self.show(LobbyUpdate::Seated(table));
    }

    /// Asks for the changes that the server is still gathering. [`LobbyUpdate::Current`] follows them.
    pub fn refresh(&mut self) {
        if self.cannot_send().is_some() {
            return self.show(LobbyUpdate::Current);
        }
        self.claims.expect(false);
        self.send(Request::RefreshLobby);
    }

    /// Sends a [`Request::Claim`], which a [`LobbyEffect::Claimed`] answers.
    pub fn claim(&mut self, request: Request) {
        if let Some(why) = self.cannot_send() {
            return self.effects.push_back(LobbyEffect::Claimed(Err(why)));
        }
        self.claims.expect(true);
        self.send(Request::RefreshLobby);
        self.send(request);
    }

    /// Hides the chat and the challenges of these people, and of no others.
    pub fn set_mutes(&mut self, names: Vec<Name>) {
        self.view.muted = names;
        let mut challenges = std::mem::take(&mut self.view.challenges);
        challenges.retain(|open| !self.hides(&open.from));
        self.view.challenges = challenges;
    }

    /// The request that answers the challenge of `from`, or else the only one that is not hidden.
    fn answer(&self, from: Option<Name>, accept: bool) -> Result<Request, Failure> {
        let refused = |why: String| Err(Failure::refused(Code::NoChallenge, why));
        let mut open = self.view.challenges.iter().filter(|open| open.to == self.view.name);
        let mut seen = open.clone().filter(|_| self.version >= Some(Version::V3));
        let from = match (from, open.next(), open.next()) {
            (Some(from), ..) if self.hides(&from) => {
                return refused(format!("You have muted {from}. Unmute them first."));
            }
            // One that is still on its way to us may have any rules.
            (Some(from), ..)
                if self.cannot_send().is_none() && !self.view.has_challenge_from(&from) =>
            {
                return refused(format!(
                    "You have no challenge from {from}. One lapses after a minute."
                ));
            }
            (Some(from), ..) => from,
            (None, Some(only), None) => only.from.clone(),
            (None, Some(_), Some(_)) => return Err(Refusal::several_challenges().into()),
            (None, None, _) => return Err(Refusal::no_challenge().into()),
        };
        Ok(match seen.find(|offer| offer.from.key() == from.key()) {
            Some(offer) => Request::AnswerOffer { from, rules: offer.rules.clone(), accept },
            None => Request::AnswerChallenge { from: Some(from), accept },
        })
    }

    pub(super) fn cannot_send(&self) -> Option<Failure> {
        let too_old =
            "This server is too old for lobby chat and challenges. Ask its host to update.";
        match self.version {
            None => Some(Failure::new(Kind::ServerLost, "The link is down, so that was not sent.")),
            Some(Version::V1) => Some(Failure::new(Kind::Version, too_old)),
            Some(_) if self.destination.is_some() => Some(Failure::refused(
                Code::BadRequest,
                "You are on your way to a table, so that was not sent.",
            )),
            Some(_) => None,
        }
    }

    fn send(&mut self, request: Request) {
        use Request::{Claim, EnterLobby, RefreshLobby, Say, Tournament};
        // The harmless ones are named, so that a new kind of request errs on the safe side. A
        // tournament keeps its seats for names, and calls their owners wherever they are.
        self.may_be_seated |= !matches!(
            request,
            EnterLobby { .. } | RefreshLobby | Say(_) | Claim { .. } | Tournament(_)
        );
        self.effects.push_back(LobbyEffect::Send(request));
    }

    fn disconnect(&mut self) {
        self.version = None;
        self.view.lose_link();
        self.effects.push_back(LobbyEffect::Disconnect);
    }

    fn hides(&self, name: &Name) -> bool {
        *name != self.view.name && is_among(name, &self.view.muted)
    }

    /// Leaves out whoever is muted.
    fn show(&mut self, mut update: LobbyUpdate) {
        match &mut update {
            LobbyUpdate::Arrived(_) if let Some(destination) = self.destination.take() => {
                return self.show(LobbyUpdate::Going(destination));
            }
            LobbyUpdate::Arrived(chat) => chat.retain(|line| !self.hides(&line.name)),
            LobbyUpdate::Changed { came, went } => {
                came.retain(|name| !self.hides(name));
                went.retain(|name| !self.hides(name));
            }
            LobbyUpdate::Chat(Chat { name: from, .. })
            | LobbyUpdate::Challenged(Challenge { from, .. })
            | LobbyUpdate::ChallengeOver { from, .. }
                if self.hides(from) =>
            {
                return self.view.challenges.retain(|open| open.from != *from);
            }
            LobbyUpdate::Seated(_) | LobbyUpdate::Going(_) | LobbyUpdate::Failed(_) => {
                self.end = Some(update.clone())
            }
            _ => {}
        }
        self.effects.push_back(LobbyEffect::Show(update));
    }
}
