//! Asks a server for its tournaments.

use craps_protocol::{
    Reply, Request, TournamentId,
    limits::{PAGE_ROWS, TOURNAMENT_PAGE, TOURNAMENT_PAIRINGS, TOURNAMENT_PLAYERS},
    tournament::{Heading, Tournament},
    wire::Version,
};

use super::{Query, no_tournaments, query::unasked};
use crate::failure::{Failure, Kind};

/// A server that lists without end must not fill our memory.
const MOST_LISTED: usize = 10_000;
/// Of the longest tournament. Its entrants and its pairings each end in a page that is not full.
const MOST_PAGES: usize = (TOURNAMENT_PLAYERS + TOURNAMENT_PAIRINGS) / PAGE_ROWS + 2;

/// Newest first.
pub(crate) async fn list(query: &mut Query) -> Result<Vec<Heading>, Failure> {
    check_version(query)?;
    let mut all: Vec<Heading> = Vec::new();
    loop {
        let page = list_before(query, all.last().map(|last| last.id)).await?;
        let last = page.len() < TOURNAMENT_PAGE;
        all.extend(page);
        if last || all.len() >= MOST_LISTED {
            return Ok(all);
        }
    }
}

/// One page of the list, from a server that has tournaments.
pub(crate) async fn list_before(
    query: &mut Query,
    before: Option<TournamentId>,
) -> Result<Vec<Heading>, Failure> {
    match query.answer_to(&Request::ListTournaments { before }).await? {
        Reply::TournamentList(page) => Ok(page),
        _ => Err(unasked()),
    }
}

pub(crate) async fn fetch(query: &mut Query, id: TournamentId) -> Result<Tournament, Failure> {
    check_version(query)?;
    query.ask(&Request::FetchTournament(id)).await?;
    let mut so_far = None;
    for _ in 0..MOST_PAGES {
        let page = match query.reply().await? {
            Reply::Tournament(page) if page.heading.id == id => *page,
            _ => break,
        };
        let mut tournament = so_far.unwrap_or_else(|| Tournament::new(page.heading.clone()));
        let more = page.more;
        tournament.apply(page).map_err(impossible)?;
        if !more {
            return Ok(tournament);
        }
        so_far = Some(tournament);
    }
    Err(unasked())
}

fn check_version(query: &Query) -> Result<(), Failure> {
    if query.channel.version() < Version::V3 { Err(no_tournaments()) } else { Ok(()) }
}

pub(crate) fn impossible(why: impl std::fmt::Display) -> Failure {
    Failure::new(Kind::Dishonest, format!("The server told of a tournament that cannot be: {why}."))
}
