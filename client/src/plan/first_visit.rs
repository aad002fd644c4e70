//! Makes a name a person's own on their first visit to a server, so that nobody can take it later
//! with its results. A script is left alone.

use std::{collections::HashMap, time::Duration};

use craps_protocol::{
    ClaimCode, Code, Invite, MatchId, Name, Password, ServerKey, StandingsFilter,
    limits::RATE_WINDOW,
};

use super::User;
use crate::{
    connection::{Query, claim},
    environment::{Environment, Guest},
    failure::{Failure, Kind},
    text::lobby,
};

/// Logins that many people share, and the word in the printed ssh command.
const STAND_INS: [&str; 9] =
    ["root", "name", "admin", "administrator", "user", "guest", "ubuntu", "ec2-user", "player 1"];
/// Between tries at a claim that the server has put off.
pub(crate) const RETRY: Duration = Duration::from_secs(2);
/// Of a name's matches, searched for one of our own.
const PAGES: usize = 5;

/// Whether `name` is one that nobody is likely to have chosen.
pub(crate) fn is_stand_in(name: &Name) -> bool {
    STAND_INS.iter().any(|word| name.as_str().eq_ignore_ascii_case(word))
}

pub(crate) struct FirstVisit {
    server: Invite,
    pub key: ServerKey,
    /// The others at its public tables, whose names are not ours to take even if they are unclaimed.
    playing: Vec<Name>,
    /// Whether a seat of ours is in play, whose time a question would use up.
    is_seated: bool,
}

/// The name that someone goes in with.
pub(crate) enum Named {
    Yours(Name),
    /// The server is slowing the claims from our address.
    Later(Name),
    /// No name can be claimed, which must keep nobody from playing.
    Unclaimed(Name, Failure),
}

impl FirstVisit {
    /// Whether this is a person who has no name at `server`, as far as is known without asking it.
    pub(crate) fn may_be(server: &Invite, user: &User, env: &Environment) -> bool {
        env.can_ask()
            && user.auto.is_none()
            && !env.guest().is_some_and(Guest::is_at_host)
            && !user.data.key_of(server).is_some_and(|key| has_name(user, key))
    }

    /// Asks `server`, after [`Self::may_be`]. Nothing if no name is to be claimed there.
    pub(crate) async fn at(
        server: &Invite,
        password: Option<Password>,
        user: &User,
    ) -> Result<Option<Self>, Failure> {
        let mut query = match Query::open(server, password, &user.data).await {
            // A full server still lets in someone who has a seat.
            Err(why) if why.is(Code::Limit) => return Ok(None),
            // It is restarting, and the name can wait for the next visit.
            Err(why) if why.is_temporary() && user.reached.is_some() => return Ok(None),
            opened => opened?,
        };
        let key = query.remote.key;
        if query.needs_claims().is_err() || has_name(user, key) {
            return Ok(None);
        }
        let seats = user.data.seats_at(key);
        let (own, mut tables) = (seats.tables(), query.tables().await?);
        tables.retain(|row| !own.contains(&row.table));
        Ok(Some(Self {
            server: Invite::new(server.address.clone(), None, key),
            key,
            playing: tables.into_iter().flat_map(|row| row.players).collect(),
            is_seated: !seats.held_within(Duration::ZERO).is_empty(),
        }))
    }

    /// The name to offer, if the user is to be asked for one. Unless the frontend `always` asks,
    /// any login name that could be a person's own will do.
    pub(crate) fn offer(&self, user: &User, always: bool) -> Option<Name> {
        if user.chose_name || self.is_seated {
            return None;
        }
        if !is_stand_in(&user.name) {
            return always.then(|| user.name.clone());
        }
        format!("Player {}", rand::random_range(1000..10_000)).parse().ok()
    }

    pub(crate) async fn claim(
        &self,
        name: &Name,
        code: Option<&ClaimCode>,
        user: &User,
    ) -> Result<Named, Failure> {
        if code.is_none() && self.playing.iter().any(|player| player.key() == name.key()) {
            return Err(Failure::refused(Code::NameTaken, format!("The name {name} is taken.")));
        }
        match claim_at(&self.server, name, code, user).await {
            Ok((name, _)) => Ok(Named::Yours(name)),
            Err(why) if code.is_none() && is_put_off(&why) => {
                let claims = user.data.claims_at(self.key);
                if !claims.in_use().any(|claim| claim.name.key() == name.key()) {
                    claims.begin(name.clone())?;
                }
                Ok(Named::Later(name.clone()))
            }
            Err(why) if code.is_none() && (why.kind == Kind::Io || why.is(Code::Limit)) => {
                Ok(Named::Unclaimed(name.clone(), why))
            }
            Err(why) => Err(why),
        }
    }

    /// Claims the name that the user has. If that fails they go in all the same, and the server
    /// tells them if the name is someone else's.
    pub(crate) async fn claim_unasked(&self, user: &User) -> Option<Named> {
        if !user.chose_name && is_stand_in(&user.name) {
            return None;
        }
        if self.is_anothers(user).await.ok()? {
            return None;
        }
        self.claim(&user.name, None, user).await.ok()
    }

    /// Whether someone else seems to go by the user's name without having claimed it.
    async fn is_anothers(&self, user: &User) -> Result<bool, Failure> {
        let name = &user.name;
        let mut query = Query::open(&self.server, user.password.clone(), &user.data).await?;
        let record = StandingsFilter { player: Some(name.clone()), ..Default::default() };
        let has_results = match query.standings(&record, None).await {
            Err(why) if why.is(Code::NoPerson) => false,
            rows => !rows?.is_empty(),
        };
        if has_results && !has_played(&mut query, user).await? {
            return Ok(true);
        }
        Ok(query.name_in_lobby(name).await?.key() != name.key())
    }
}

impl Named {
    /// Has `user` go by the name, and gives the sentence that tells them.
    pub(crate) fn give_to(self, user: &mut User) -> String {
        user.claim_is_due = matches!(self, Self::Later(_));
        let news = match &self {
            Self::Yours(name) => lobby::yours(name),
            Self::Later(name) => {
                format!("The server is slowing claims. Craps goes on trying for {name}.")
            }
            Self::Unclaimed(name, why) => format!("The name {name} could not be made yours. {why}"),
        };
        let (Self::Yours(name) | Self::Later(name) | Self::Unclaimed(name, _)) = self;
        user.name = name;
        news
    }
}

/// Makes the claim of a first visit, on a connection of its own.
pub(super) async fn claim_at(
    server: &Invite,
    name: &Name,
    code: Option<&ClaimCode>,
    user: &User,
) -> Result<(Name, ClaimCode), Failure> {
    let mut query = Query::open(server, user.password.clone(), &user.data).await?;
    let key = query.remote.key;
    let ask = async |request| query.answer_to(&request).await;
    claim(ask, key, &user.data, name, code, code.is_none()).await
}

/// Waits for `visit`. If the user's claim was put off, `claim` is tried meanwhile until it is settled.
pub(crate) async fn while_claiming<T, C>(
    user: &User,
    claim: impl AsyncFn() -> Result<C, Failure>,
    visit: impl Future<Output = T>,
) -> T {
    let trying = async {
        let (mut is_due, mut pause) = (user.claim_is_due, RETRY);
        while is_due {
            // Backs off with jitter, or a crowd on one address would keep the server in handshakes.
            tokio::time::sleep(pause.mul_f64(rand::random_range(0.5..1.0))).await;
            pause = (pause * 2).min(RATE_WINDOW);
            is_due = claim().await.is_err_and(|why| why.is_temporary() || is_put_off(&why));
        }
        std::future::pending().await
    };
    tokio::select! {
        done = Box::pin(visit) => done,
        never = Box::pin(trying) => never,
    }
}

/// Whether we sat under the user's name in one of that name's recent matches at the server.
async fn has_played(query: &mut Query, user: &User) -> Result<bool, Failure> {
    let history = user.data.history()?;
    let own: HashMap<MatchId, _> =
        history.copies().filter_map(|copy| Some((copy.id, copy.seat?))).collect();
    let mut before = None;
    for _ in 0..PAGES {
        let page = query.matches(Some(&user.name), None, before).await?;
        let Some(last) = page.last() else { break };
        before = Some(last.id);
        let mut names = page.iter().filter_map(|row| row.players.get(own.get(&row.id)?.index()));
        if names.any(|name| name.key() == user.name.key()) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn has_name(user: &User, key: ServerKey) -> bool {
    user.data.claims_at(key).in_use().any(|claim| !claim.pending)
}

pub(crate) fn is_put_off(why: &Failure) -> bool {
    why.is(Code::TooFast) || why.is(Code::StoreFault)
}
