//! The front page and the pages of tournaments, each made again at most once a second.

use std::sync::OnceLock;

use craps_protocol::{StandingsFilter, TournamentId, wire::Version};
use hyper::body::Bytes;

use super::{
    asker::Asker,
    budget::{Budget, aside},
    cache::{Cache, Latest},
    limits,
    trouble::Trouble,
};
use crate::{
    connection::{Query, tournaments},
    failure::Failure,
    web::pages::{Front, Site, front_page, tournament_page},
};

pub(super) struct Lists {
    asker: Asker,
    site: Site,
    budget: Budget,
    front: Latest<Bytes>,
    tournaments: Cache<TournamentId, ShownTournament>,
}

#[derive(Default)]
struct ShownTournament {
    latest: Latest<(Bytes, bool)>,
    /// Its page once it has ended.
    last: OnceLock<Bytes>,
}

impl Lists {
    pub(super) fn new(asker: Asker, site: Site, budget: Budget) -> Self {
        let has_ended = |shown: &ShownTournament| shown.last.get().is_some().into();
        let tournaments = Cache::new(limits::TOURNAMENTS, usize::MAX, has_ended);
        Self { asker, site, budget, front: Latest::default(), tournaments }
    }

    pub(super) async fn front(&self) -> Result<Bytes, Trouble> {
        let make = async {
            let mut turn = self.asker.turn().await?;
            let front = ask_for_front(&mut turn.query).await;
            let front = turn.end(front)?;
            self.render(move |site| front_page(&front, site)).await
        };
        self.front.get(limits::FRESH, make).await
    }

    /// The page, and whether the tournament has ended. `admit` is asked before the server is.
    pub(super) async fn tournament<P>(
        &self,
        id: TournamentId,
        asker: &Asker,
        admit: impl FnOnce() -> Result<P, Trouble>,
    ) -> Result<(Bytes, bool), Trouble> {
        let shown = self.tournaments.entry(id, ShownTournament::default)?;
        if let Some(html) = shown.last.get() {
            return Ok((html.clone(), true));
        }
        let make = async {
            let _place = admit()?;
            let mut turn = asker.turn().await?;
            let tournament = tournaments::fetch(&mut turn.query, id).await;
            let tournament = turn.end(tournament)?;
            let has_ended = tournament.heading.state.has_ended();
            let html = self.render(move |site| tournament_page(&tournament, site)).await?;
            if has_ended {
                shown.last.get_or_init(|| html.clone());
            }
            Ok((html, has_ended))
        };
        shown.latest.get(limits::FRESH, make).await
    }

    async fn render(
        &self,
        page: impl FnOnce(&Site) -> String + Send + 'static,
    ) -> Result<Bytes, Trouble> {
        let (site, budget) = (self.site.clone(), self.budget.clone());
        aside(move || budget.count(page(&site))).await
    }
}

/// Only the first page of each list that grows with the server's age.
async fn ask_for_front(query: &mut Query) -> Result<Front, Failure> {
    let (tables, matches) = (query.tables().await?, query.matches(None, None, None).await?);
    let mut front = Front { tables, matches, ..Front::default() };
    if query.channel.version() >= Version::V2 {
        front.standings = query.standings_from(&StandingsFilter::default(), None, 0).await?;
    }
    if query.channel.version() >= Version::V3 {
        front.tournaments = tournaments::list_before(query, None).await?;
    }
    Ok(front)
}
