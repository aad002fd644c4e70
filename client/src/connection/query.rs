//! Asks a server for what needs no table: its lists, its standings, one match, or a claim.

use std::{collections::HashSet, time::Duration};

use craps_protocol::{
    Code, Event, Invite, LeagueRow, ListedMatch, ListedTable, LobbyNews, MatchId, Name, Password,
    Reply, Request, StandingsFilter, Time, Token, channel::ChannelError, limits, wire::Version,
};
use futures_util::FutureExt;

use super::dial::{Remote, ServerChannel, lost, too_old};
use crate::{
    data::DataDir,
    failure::{Failure, Kind},
};

/// Requests that go out without a pause. After them, we keep under the server's rate limit.
const UNPACED: u32 = limits::REQUEST_RATE / 2;

/// A server that lists without end must not fill our memory.
const MOST_ROWS: usize = 10 * limits::TABLES;

/// Characters of the start of an id that are sent: more than any id has, and few enough to fit.
const LONGEST_START: usize = 32;

/// A connection that is at no table. The server drops one that is not used for a while.
pub(crate) struct Query {
    pub remote: Remote,
    pub(crate) channel: ServerChannel,
    asked: u32,
}

impl Query {
    pub(crate) async fn open(
        invite: &Invite,
        password: Option<Password>,
        data: &DataDir,
    ) -> Result<Self, Failure> {
        let (remote, channel) = Remote::first_connect(invite, password, data, |_| None).await?;
        Ok(Self::over(remote, channel))
    }

    pub(crate) fn over(remote: Remote, channel: ServerChannel) -> Self {
        Self { remote, channel, asked: 0 }
    }

    /// Whether the server has neither hung up nor said anything since its last answer.
    pub(crate) fn is_open(&mut self) -> bool {
        self.channel.receive().now_or_never().is_none()
    }

    /// Every public table.
    pub(crate) async fn tables(&mut self) -> Result<Vec<ListedTable>, Failure> {
        let mut tables: Vec<ListedTable> = Vec::new();
        loop {
            let after = tables.last().map(|row| row.table);
            let request = if self.speaks_version_2() {
                Request::ListTables { after }
            } else {
                Request::Tables { after }
            };
            let page = match self.answer_to(&request).await? {
                Reply::TableList(page) => page,
                Reply::Tables(page) => page.into_iter().map(Into::into).collect(),
                _ => return Err(unasked()),
            };
            let last = page.len() < limits::PAGE_ROWS;
            tables.extend(page);
            if last || tables.len() >= MOST_ROWS {
                return Ok(tables);
            }
        }
    }

    /// A page of public matches, newest first. One with fewer than `PAGE_ROWS` is the last.
    /// With `versus`, only those that they were in as well, unless the server is of version 1.
    pub(crate) async fn matches(
        &mut self,
        player: Option<&Name>,
        versus: Option<&Name>,
        before: Option<MatchId>,
    ) -> Result<Vec<ListedMatch>, Failure> {
        let player = player.cloned();
        let request = if self.speaks_version_2() {
            Request::ListMatches { player, versus: versus.cloned(), before }
        } else {
            Request::Matches { player, before }
        };
        match self.answer_to(&request).await? {
            Reply::MatchList(page) => Ok(page),
            Reply::Matches(page) => Ok(page.into_iter().map(Into::into).collect()),
            _ => Err(unasked()),
        }
    }

    /// Every row of these standings, best first.
    pub(crate) async fn standings(
        &mut self,
        filter: &StandingsFilter,
        until: Option<Time>,
    ) -> Result<Vec<LeagueRow>, Failure> {
        let version = self.channel.version();
        needs_version(version, Version::V2, "keeps no standings")?;
        if until.is_some() {
            needs_version(version, Version::V3, "cannot count standings up to a date")?;
        }
        let (mut rows, mut names) = (Vec::new(), HashSet::new());
        for skip in (0..MOST_ROWS as u32).step_by(limits::PAGE_ROWS) {
            let page = self.standings_from(filter, until, skip).await?;
            let last = page.len() < limits::PAGE_ROWS;
            // A match that ends between two pages can move a row from one to the other.
            rows.extend(page.into_iter().filter(|row| names.insert(row.standing.name.key())));
            if last {
                break;
            }
        }
        Ok(rows)
    }

    /// One page of standings, from a server that has them.
    pub(crate) async fn standings_from(
        &mut self,
        filter: &StandingsFilter,
        until: Option<Time>,
        skip: u32,
    ) -> Result<Vec<LeagueRow>, Failure> {
        let filter = filter.clone();
        let request = match self.channel.version() {
            Version::V1 | Version::V2 => Request::Standings { filter, skip },
            _ => Request::League { filter, until, skip },
        };
        match self.answer_to(&request).await? {
            Reply::League(page) => Ok(page),
            Reply::Standings(page) => {
                Ok(page.into_iter().map(|standing| LeagueRow { standing, titles: 0 }).collect())
            }
            _ => Err(unasked()),
        }
    }

    /// The name that the lobby gives for `asked`. Only those inside are told who is there, so this
    /// steps in and hangs up.
    pub(crate) async fn name_in_lobby(mut self, asked: &Name) -> Result<Name, Failure> {
        let token = Token::random(&mut rand::rng());
        match self.answer_to(&Request::EnterLobby { token, name: asked.clone() }).await? {
            Reply::Lobby(LobbyNews::Entered { you, .. }) => Ok(you.name),
            _ => Err(unasked()),
        }
    }

    /// The one public match whose id starts with `start`.
    pub(crate) async fn find(&mut self, start: &str) -> Result<MatchId, Failure> {
        needs_version(self.channel.version(), Version::V2, "needs the whole id of a match")?;
        let start: String = start.chars().take(LONGEST_START).collect();
        let request = Request::FindMatch(start.clone());
        let Reply::Found(ids) = self.answer_to(&request).await? else { return Err(unasked()) };
        match ids[..] {
            [id] if id.as_str().starts_with(&start) => Ok(id),
            [_] => Err(unasked()),
            [] => Err(Failure::refused(
                Code::NoMatch,
                format!("No public match at the server has an id that starts with \"{start}\"."),
            )),
            _ => Err(Failure::new(
                Kind::Ambiguous,
                format!(
                    "Several of the server's matches start with \"{start}\". Give more of the id."
                ),
            )),
        }
    }

    /// Asks for a match, whose events then come from [`Query::fetched`].
    pub(crate) async fn fetch(&mut self, id: MatchId) -> Result<(), Failure> {
        self.ask(&Request::Fetch(id)).await
    }

    pub(crate) async fn fetched(&mut self) -> Result<Option<Event>, Failure> {
        match self.reply().await? {
            Reply::Event(event) => Ok(Some(event)),
            Reply::Fetched => Ok(None),
            _ => Err(unasked()),
        }
    }

    pub(crate) async fn answer_to(&mut self, request: &Request) -> Result<Reply, Failure> {
        self.ask(request).await?;
        self.reply().await
    }

    pub(crate) fn needs_claims(&self) -> Result<(), Failure> {
        needs_claims(self.channel.version())
    }

    fn speaks_version_2(&self) -> bool {
        self.channel.version() >= Version::V2
    }

    pub(super) async fn ask(&mut self, request: &Request) -> Result<(), Failure> {
        self.asked = self.asked.saturating_add(1);
        if self.asked > UNPACED {
            tokio::time::sleep(limits::RATE_WINDOW / UNPACED + Duration::from_millis(10)).await;
        }
        self.channel.send(request).await.map_err(lost)
    }

    pub(super) async fn reply(&mut self) -> Result<Reply, Failure> {
        match self.channel.receive().await.map_err(lost)? {
            Reply::Refused(refusal) => Err(refusal.into()),
            Reply::Stopping => Err(lost(ChannelError::Closed)),
            Reply::Paused => Err(Failure::refused(
                Code::StoreFault,
                "The server has paused play because it cannot write to its disk. Try again later.",
            )),
            reply => Ok(reply),
        }
    }
}

pub(crate) fn needs_claims(version: Version) -> Result<(), Failure> {
    needs_version(version, Version::V2, "has no claimed names")
}

/// `lack` says what an older server cannot do.
pub(super) fn needs_version(version: Version, least: Version, lack: &str) -> Result<(), Failure> {
    if version >= least {
        return Ok(());
    }
    Err(too_old(lack))
}

pub(super) fn unasked() -> Failure {
    Failure::new(Kind::Dishonest, "The server answered a question that was not asked.")
}
