//! A server's front page: what is being played, and what has been.

use craps_protocol::{
    FormEntry, GameKind, LeagueRow, ListedMatch, ListedTable, tournament::Heading,
};
use maud::{Markup, html};

use super::{
    lists::{SCRIPT, STYLE, Tile, date, marks, sentence, throw},
    shell::{Page, Site},
};
use crate::text::{
    lists::{self, NO_MATCHES},
    lobby::NO_TABLES,
    plural::count,
    standings::{self, NO_STANDINGS},
    tournament::{self, capital},
};

/// The most tables and rows of the standings that are shown.
const MOST_ROWS: usize = 24;
/// The most matches and tournaments that are shown.
const MOST_RECENT: usize = 10;

/// A server's lists, each in the order that it gives them.
#[derive(Default)]
pub(crate) struct Front {
    pub tables: Vec<ListedTable>,
    pub tournaments: Vec<Heading>,
    pub standings: Vec<LeagueRow>,
    /// With the unfinished ones, which the tables link to.
    pub matches: Vec<ListedMatch>,
}

pub(crate) fn front_page(front: &Front, site: &Site) -> String {
    let description = news(front);
    let body = html! {
        section.felt.banner { (throw(5, 6)) h1 { "At the tables" } p { (description) } }
        section.card { h2 { "Live tables" } (tables(front)) }
        .halves {
            div {
                section.card { h2 { "Tournaments" } (tournaments(&front.tournaments)) }
                section.card { h2 #standings { "Standings" } (league(&front.standings)) }
            }
            section.card { h2 { "Recent matches" } (matches(&front.matches)) }
        }
    };
    let title = "Craps: at the tables".to_owned();
    Page { title, description, live: true, style: STYLE, script: SCRIPT, body, ..Page::default() }
        .html(site)
}

fn news(front: &Front) -> String {
    let playing = front.tables.iter().filter(|table| table.players.len() > 1).count();
    let playing = match playing {
        0 => "Nobody is playing just now.".to_owned(),
        _ => format!("Play is on at {}.", count(playing as u64, "table", "tables")),
    };
    match front.standings.first().map(|row| &row.standing.name) {
        Some(leader) => sentence(&format!("{playing} {leader} heads the standings."), [leader]),
        None => playing,
    }
}

fn tables(Front { tables, matches, .. }: &Front) -> Markup {
    let mut shown: Vec<_> = tables.iter().collect();
    shown.sort_by_key(|table| std::cmp::Reverse((table.players.len(), table.watchers)));
    let tiles = shown.into_iter().take(MOST_ROWS).map(|table| {
        let is_here = |row: &&ListedMatch| row.players == table.players && row.reason.is_none();
        let link = matches.iter().find(is_here).map(|row| format!("match/{}", row.id));
        let free = if table.players.len() < 2 { ". A seat is free" } else { "" };
        Tile {
            players: table.players.iter().collect(),
            score: match table.game.kind() {
                GameKind::Classic => &table.wins,
                GameKind::Casino => &table.chips,
            },
            winner: None,
            is_live: link.is_some(),
            note: capital(lists::table_rules(table)) + free,
            link,
        }
    });
    html! {
        @if tables.is_empty() { p.quiet { (NO_TABLES) " A table shows here as soon as someone sits down." } }
        @else { ul.tiles { @for tile in tiles { li { (tile.html()) } } } }
        @if tables.len() > MOST_ROWS { p.terms.quiet { "And " (tables.len() - MOST_ROWS) " more." } }
    }
}

fn tournaments(all: &[Heading]) -> Markup {
    let mut shown: Vec<_> = all.iter().collect();
    shown.sort_by_key(|one| one.state.has_ended());
    html! {
        @if all.is_empty() { p.quiet { "No tournament has been held." } }
        @else {
            ul.rows {
                @for one in shown.iter().take(MOST_RECENT) {
                    li {
                        a href={ "tournament/" (one.id) } { bdi { (one.name) } }
                        @if !one.state.has_ended() { " " span.badge { "Live" } }
                        small {
                            (sentence(&capital(tournament::stage(one)), &one.champion)) ", "
                            (count(one.players.into(), "player", "players")) ". " (date(one.at))
                        }
                    }
                }
            }
        }
    }
}

fn league(rows: &[LeagueRow]) -> Markup {
    let mark = |result| {
        let word = match result {
            &FormEntry::Won => "won",
            FormEntry::Lost => "lost",
            FormEntry::Drawn => "drew",
        };
        (standings::letter(result), word)
    };
    let ranked = rows.iter().zip(standings::ranks(rows)).take(MOST_ROWS);
    html! {
        @if rows.is_empty() { p.quiet { (NO_STANDINGS) } }
        @else {
            table.ranking aria-labelledby="standings" {
                thead { tr { @for column in ["Rank", "Player", "Won", "Lost", "Drawn"] { th scope="col" { (column) } } } }
                tbody {
                    @for (LeagueRow { standing: row, titles }, rank) in ranked {
                        tr {
                            td { (rank) }
                            th scope="row" {
                                bdi { (row.name) }
                                @if *titles > 0 { " " small { (count((*titles).into(), "title", "titles")) } }
                                (marks(&row.form.iter().map(mark).collect::<Vec<_>>()))
                            }
                            td { (row.won) } td { (row.lost) } td { (row.drawn) }
                        }
                    }
                }
            }
        }
    }
}

fn matches(all: &[ListedMatch]) -> Markup {
    let ended = all.iter().filter(|row| row.reason.is_some() && row.players.len() == 2);
    let ended: Vec<_> = ended.take(MOST_RECENT).collect();
    html! {
        @if ended.is_empty() { p.quiet { (NO_MATCHES) " A public match shows here when it ends." } }
        @else {
            ul.rows {
                @for row in ended {
                    li {
                        a href={ "match/" (row.id) } { (sentence(&tournament::result(row), &row.players)) }
                        small {
                            (capital(row.game.as_str().to_owned())) " game"
                            @if row.game.house().is_some() { ", house rules" }
                            @if !row.fair { ", practice dice" }
                            ". " (date(row.at))
                        }
                    }
                }
            }
        }
    }
}
