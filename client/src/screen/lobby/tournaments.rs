//! The lobby's tournaments: which has the page, and when the user is shown a match of theirs.

use std::time::{Duration, Instant};

use craps_protocol::{
    Name, TableId, TournamentId,
    tournament::{Heading, Out, State, Tournament},
};

use crate::{
    lobby_client::{LobbyView, Sidelines, ToldTournaments, is_in, organises},
    screen::tournament::{Scoreboard, Viewpoint},
    text::{lists::is_among, tournament},
};

/// How long the page stays before the closest match is shown, unless that is the final.
const RANKING_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Tournaments {
    /// There while a tournament's page takes the place of the tables and people.
    pub page: Option<Viewpoint>,
    told: ToldTournaments,
    pub sidelines: Sidelines,
    /// When a match is to be shown.
    pub watch_at: Option<Instant>,
    /// Of the [`Self::featured`] one, at the next drawing.
    pub pause_left: Option<Duration>,
    /// The web page of the one that has the page.
    pub link: Option<String>,
}

impl Tournaments {
    pub(super) fn open(&mut self, id: TournamentId) {
        if self.page.as_ref().is_none_or(|page| page.id != id) {
            self.page = Some(Viewpoint::new(id));
        }
    }

    /// Opens the page of the user's own tournament whenever that moves on. Returns lines for the chat.
    pub(super) fn take_changes(&mut self, view: &LobbyView) -> Vec<String> {
        let stage = |heading: &Heading| (heading.state, heading.round, heading.wait.is_some());
        let mut news = Vec::new();
        for (before, now) in self.told.changes(view) {
            if before.as_ref().map(stage) == Some(stage(&now.heading)) {
                continue;
            }
            if is_in(now, &view.name) {
                self.open(now.heading.id);
            }
            news.extend(
                now.heading.state.has_ended().then(|| tournament::status(&now.heading, None)),
            );
        }
        news.extend(self.told.removals(view).into_iter().map(tournament::removed));
        news
    }

    pub(super) fn on_page<'a>(&self, view: &'a LobbyView) -> Option<&'a Tournament> {
        view.tournaments.get(self.page.as_ref()?.id)
    }

    /// The one that the keys are about: that of the page unless it has ended, the user's own, or
    /// else the newest.
    pub(super) fn featured<'a>(&self, view: &'a LobbyView) -> Option<&'a Tournament> {
        let shown = self.on_page(view).filter(|one| is_on(one));
        shown.or(view.tournaments.mine(&view.name)).or(listed(view).first().copied())
    }

    /// The one that is on, while the page is of one that has ended.
    pub(super) fn successor<'a>(&self, view: &'a LobbyView) -> Option<&'a Tournament> {
        self.on_page(view).filter(|one| !is_on(one))?;
        self.featured(view).filter(|one| is_on(one))
    }

    /// The one whose page `g` opens.
    pub(super) fn next(&self, view: &LobbyView) -> Option<TournamentId> {
        let Some(shown) = self.on_page(view).filter(|_| self.successor(view).is_none()) else {
            return self.featured(view).map(|one| one.heading.id);
        };
        let ids: Vec<_> = listed(view).iter().map(|one| one.heading.id).collect();
        let after = ids.iter().skip_while(|&&id| id != shown.heading.id).nth(1);
        after.or(ids.first()).copied().filter(|&id| id != shown.heading.id)
    }

    pub(super) fn scoreboard<'a>(&'a self, view: &'a LobbyView) -> Option<Scoreboard<'a>> {
        Some(Scoreboard {
            tournament: self.on_page(view)?,
            tables: &view.tables,
            you: Some(&view.name),
            viewpoint: self.page.as_ref()?,
            pause_left: self.pause_left,
            link: self.link.clone(),
            now: Instant::now(),
        })
    }

    /// The match to go and watch `now`. Someone who is not `idle` at the page is left alone.
    pub(super) fn match_to_show(
        &mut self,
        view: &LobbyView,
        idle: bool,
        now: Instant,
    ) -> Option<TableId> {
        let table = (idle && self.page.is_some()).then(|| self.sidelines.next(view)).flatten();
        let is_final =
            view.tournaments.mine(&view.name).is_some_and(|it| it.heading.state == State::Final);
        let due = if is_final { now } else { now + RANKING_TIME };
        self.watch_at = table.and(self.watch_at.or(Some(due)));
        self.watch_at.take_if(|due| *due <= now).and(table)
    }
}

pub(super) fn is_on(tournament: &Tournament) -> bool {
    !tournament.heading.state.has_ended()
}

/// Those that are on, or else those that were won, newest first, without any by someone muted.
fn listed(view: &LobbyView) -> Vec<&Tournament> {
    let mut all = view.tournaments.all();
    all.retain(|one| {
        let is_muted = is_among(&one.heading.organiser, &view.muted);
        one.heading.state != State::Cancelled && (!is_muted || is_in(one, &view.name))
    });
    if all.iter().any(|one| is_on(one)) {
        all.retain(|one| is_on(one));
    }
    all
}

pub(super) fn can_enter(tournament: &Tournament, view: &LobbyView) -> bool {
    let heading = &tournament.heading;
    let is_open = !heading.state.has_ended() && heading.round < heading.rounds;
    let own = tournament.find(&view.name).and_then(|own| tournament.entrants.get(usize::from(own)));
    is_open && own.is_none_or(|own| own.out == Some(Out::Left))
}

/// What the user can do about `tournament`, or need not.
pub(super) fn advice(tournament: &Tournament, view: &LobbyView) -> &'static str {
    let heading = &tournament.heading;
    let can_enter = can_enter(tournament, view);
    match (organises(tournament, &view.name), heading.state) {
        (_, state) if state.has_ended() => "",
        (true, State::Open) if can_enter => {
            "Type start once everyone is in, and e if you play too."
        }
        (true, State::Open) => "Type start once everyone is in. notice TEXT pins a message.",
        (true, _) if heading.paused => "Type resume to go on.",
        (true, _) => "You can type pause, notice TEXT, remove NAME or tournament cancel.",
        _ if can_enter => "Type e and Enter to play.",
        _ if !tournament.has_player(&view.name) => "",
        _ => "You are taken to each of your matches.",
    }
}

/// The [`advice`] for someone who is not on the page of `tournament`.
pub(super) fn advice_from_afar(tournament: &Tournament, view: &LobbyView) -> String {
    match advice(tournament, view) {
        _ if can_enter(tournament, view) => "Type e and Enter to play; g shows it.".to_owned(),
        "" => "Type g to look.".to_owned(),
        advice => format!("{advice} g shows it."),
    }
}

/// Whether `name` comes and goes only because a tournament takes them to its tables and back.
pub(super) fn is_between_matches(
    name: &Name,
    shown: Option<&Tournament>,
    view: &LobbyView,
) -> bool {
    let mut known = view.tournaments.going().chain(shown);
    known.any(|one| one.heading.state != State::Open && is_in(one, name))
}
