//! A tournament's page: its podium, its best match, its ranking and its rounds.

use craps_protocol::{
    Name,
    tournament::{Outcome, Pairing, Tournament},
};
use maud::{Markup, html};

use super::{
    MatchPage,
    lists::{SCRIPT, STYLE, Tile, date, marks, throw},
    shell::{Page, Site, isolate},
};
use crate::text::{
    plural::count,
    tournament::{self as text, PLACES, capital},
};

const STYLE_WITH_CHART: &str =
    concat!(include_str!("match_page/match.css"), include_str!("lists.css"));

pub(crate) fn tournament_page(tournament: &Tournament, site: &Site) -> String {
    page(tournament, None, site)
}

/// A file cannot link to its `best` match, so it tells it.
pub(crate) fn tournament_file(tournament: &Tournament, best: Option<&MatchPage>) -> String {
    page(tournament, best, &Site::File)
}

fn page(tournament: &Tournament, told: Option<&MatchPage>, site: &Site) -> String {
    let heading = &tournament.heading;
    let title = heading.name.to_string();
    let is_served = matches!(site, Site::Served { .. });
    let live = is_served && !heading.state.has_ended();
    let names = [Some(&heading.organiser), heading.champion.as_ref()].into_iter().flatten();
    let names: Vec<_> = names.map(Name::as_str).chain([title.as_str()]).collect();
    let status = isolate(&text::status(heading, None), &names);
    let podium = text::podium(tournament);
    let body = html! {
        section.felt.banner {
            @if podium.is_empty() { (throw(4, 4)) }
            p.over { (date(heading.at)) }
            h1 { bdi { (heading.name) } }
            p role=[live.then_some("status")] { @if live { span.badge { "Live" } " " } (status) }
            @if let Some(notice) = heading.notice.as_ref().filter(|_| !heading.state.has_ended()) {
                p.pinned { bdi { (heading.organiser) } ": " bdi { (notice) } }
            }
            @if !podium.is_empty() {
                ol.podium aria-label="Podium" {
                    @for (place, row) in PLACES.iter().zip(&podium) { li { b { (place) } " " bdi { (row.name) } } }
                }
            }
        }
        .halves {
            div {
                @if let Some(best) = text::best_match(tournament) {
                    section.card.best {
                        h2 { "Best match" }
                        p.quiet { "The closest win came in " (text::round_name(heading, best.round)) "." }
                        (tile(tournament, best, is_served))
                        @if let Some(told) = told { (told.retell()) }
                    }
                }
                section.card { h2 #ranking { "Ranking" } (ranking(tournament)) }
            }
            section.card { h2 { "Rounds" } (rounds(tournament, is_served)) }
        }
        p.terms.quiet { "Organised by " bdi { (heading.organiser) } ". " (text::format(heading)) }
    };
    let players = count(heading.players.into(), "player", "players");
    Page {
        title: format!("{}, a craps tournament", isolate(title.as_str(), &names)),
        description: format!("{status} {players}, {}.", text::length(heading)),
        path: format!("tournament/{}", heading.id),
        live,
        style: if told.is_some() { STYLE_WITH_CHART } else { STYLE },
        script: if live { SCRIPT } else { "" },
        body,
    }
    .html(site)
}

fn ranking(tournament: &Tournament) -> Markup {
    let mut results = vec![Vec::new(); tournament.entrants.len()];
    let counted = tournament.pairings.iter().filter(|it| it.round <= tournament.heading.rounds);
    for pairing in counted {
        for &player in &pairing.players {
            if let Some(own) = results.get_mut(usize::from(player)) {
                own.extend(text::mark(pairing, player));
            }
        }
    }
    html! {
        @if tournament.entrants.is_empty() { p.quiet { "Players show here as they enter." } }
        @else {
            table.ranking aria-labelledby="ranking" {
                thead { tr { @for column in ["Rank", "Player", "Points", "Tiebreak"] { th scope="col" { (column) } } } }
                tbody {
                    @for row in tournament.ranking() {
                        tr {
                            td { (row.rank) }
                            th scope="row" {
                                bdi { (row.name) } " " small { (text::absence(tournament, &row)) }
                                (marks(results.get(usize::from(row.entrant)).map_or(&[], Vec::as_slice)))
                            }
                            td { b { (row.points) } } td { (row.tiebreak) }
                        }
                    }
                }
            }
            @if let Some(tie) = text::tie_for_final(tournament) {
                @let names: Vec<_> = tournament.entrants.iter().map(|it| it.name.as_str()).collect();
                p { (isolate(&tie, &names)) }
            }
            p.quiet {
                "A win or a bye is worth 2 points, and a draw 1. The tiebreak is the sum of the \
                opponents' points."
            }
        }
    }
}

/// The latest round comes first.
fn rounds(tournament: &Tournament, is_served: bool) -> Markup {
    html! {
        @if tournament.pairings.is_empty() { p.quiet { "No round has been played." } }
        @for round in tournament.pairings.chunk_by(|one, other| one.round == other.round).rev() {
            h3 { (capital(text::round_name(&tournament.heading, round[0].round))) }
            ul.tiles { @for pairing in round { li { (tile(tournament, pairing, is_served)) } } }
        }
    }
}

fn tile(tournament: &Tournament, pairing: &Pairing, is_served: bool) -> Markup {
    let players: Vec<_> = pairing.players.iter().filter_map(|&at| tournament.name(at)).collect();
    let names: Vec<_> = players.iter().map(ToString::to_string).collect();
    let note = text::verdict(pairing, &names);
    let winner = match pairing.outcome {
        Some(Outcome::Won(seat)) if players.len() > 1 => Some(seat),
        _ => None,
    };
    let link = pairing.match_id.filter(|_| is_served).map(|id| format!("../match/{id}"));
    Tile {
        players,
        score: &pairing.score,
        winner,
        is_live: link.is_some() && pairing.outcome.is_none(),
        // A name keeps its own letters.
        note: if winner.is_some() { note } else { capital(note) },
        link,
    }
    .html()
}
