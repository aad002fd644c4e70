//! Draws a tournament, for the lobby and for a shared screen: its ranking and its round, or its podium.

pub(super) mod lettering;
mod pairings;
mod podium;
mod ranking;

use std::{
    cell::{Cell, OnceCell},
    collections::BTreeMap,
    time::{Duration, Instant},
};

use craps_protocol::{
    ListedTable, Name, TableId, TournamentId,
    tournament::{Heading, State, Tournament},
};
use crossterm::event::KeyCode;
pub(super) use ranking::ordinal;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::Line,
    widgets::Paragraph,
};
use unicode_width::UnicodeWidthStr;

use super::{
    canvas::{
        Canvas, below, block, fit, inset, row,
        theme::{self, Theme},
        wrapped,
    },
    felt::casino::palette,
};
use crate::text::{narration, plural::count, tournament};

const CONFETTI_FRAME: Duration = Duration::from_millis(150);
/// After this many frames the confetti hangs still, so that a podium that stays costs nothing.
const CONFETTI_FRAMES: u32 = 200;
/// Rows that a page key scrolls by.
const PAGE: usize = 10;
/// From this height on, the round is written in large letters.
const TALL: u16 = 27;
/// The rows that the ranking or the podium keeps, whatever is to be said under it.
const LEAST_ROWS: u16 = 9;

/// Which tournament is looked at, and which part of it.
pub(super) struct Viewpoint {
    pub id: TournamentId,
    /// The rows that are scrolled out of sight.
    scroll: usize,
    /// How many rows of the ranking were last drawn.
    shown_rows: Cell<usize>,
    /// Whether the ranking is shown in place of a podium.
    pub hides_podium: bool,
    /// When the confetti began to fall.
    since: OnceCell<Instant>,
}

impl Viewpoint {
    pub(super) fn new(id: TournamentId) -> Self {
        Self {
            id,
            scroll: 0,
            shown_rows: Cell::new(1),
            hides_podium: false,
            since: OnceCell::new(),
        }
    }

    /// Scrolls a ranking of `rows`, if `key` is one that does.
    pub(super) fn press(&mut self, key: KeyCode, rows: usize) {
        let scroll = match key {
            KeyCode::Down => self.scroll + 1,
            KeyCode::Up => self.scroll.saturating_sub(1),
            KeyCode::PageDown => self.scroll + PAGE,
            KeyCode::PageUp => self.scroll.saturating_sub(PAGE),
            KeyCode::Home => 0,
            KeyCode::End => rows,
            _ => self.scroll,
        };
        self.scroll = scroll.min(rows.saturating_sub(self.shown_rows.get()));
    }

    fn frame(&self, now: Instant) -> u32 {
        let frames = (now - *self.since.get_or_init(|| now)).div_duration_f32(CONFETTI_FRAME);
        (frames as u32).min(CONFETTI_FRAMES)
    }
}

pub(super) struct Scoreboard<'a> {
    pub tournament: &'a Tournament,
    /// For the scores of the matches that go on.
    pub tables: &'a BTreeMap<TableId, ListedTable>,
    pub you: Option<&'a Name>,
    pub viewpoint: &'a Viewpoint,
    pub pause_left: Option<Duration>,
    /// Its web page.
    pub link: Option<String>,
    pub now: Instant,
}

impl Scoreboard<'_> {
    pub(super) fn podium(&self) -> Option<&Name> {
        self.tournament.heading.champion.as_ref().filter(|_| !self.viewpoint.hides_podium)
    }

    /// When the confetti or the countdown next moves.
    pub(super) fn next_change(&self, theme: Theme) -> Option<Instant> {
        let falls = theme.animated
            && self.podium().is_some()
            && self.viewpoint.frame(self.now) < CONFETTI_FRAMES;
        falls.then_some(self.now + CONFETTI_FRAME).or(next_second(self.pause_left, self.now))
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let Self { tournament, viewpoint, .. } = *self;
        let area = self.draw_footnotes(canvas, area);
        if let Some(champion) = self.podium() {
            let frame = if canvas.theme.animated { viewpoint.frame(self.now) } else { 0 };
            return podium::draw(canvas, area, (tournament, champion), frame);
        }
        let area = self.draw_banner(canvas, area);
        let heading = &tournament.heading;
        let round = match heading.round {
            0 => "How it goes".to_owned(),
            _ => round_title(heading),
        };
        let pairings_of =
            |round, width| pairings::lines(tournament, round, self.tables, self.you, width);
        if canvas.is_narrow() {
            let lines = pairings_of(heading.round, area.width);
            let rows = (lines.len() as u16).min(area.height * 2 / 5);
            self.draw_list(canvas, Rect { height: rows, ..area }, lines);
            return self.draw_ranking(canvas, inset(below(area, rows)));
        }
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
        let frame =
            |title| block(title).border_style(theme::QUIET).title_style(theme::STRONG.not_dim());
        let players = count(heading.players.into(), "player", "players");
        let inside = canvas.panel(left, frame(format!("Ranking · {players}")));
        self.draw_ranking(canvas, inside);
        let inside = canvas.panel(right, frame(round));
        match heading.round {
            0 => canvas
                .put(inside, Paragraph::new(wrapped(&self.rules(), inside.width, theme::PLAIN))),
            _ => {
                let mut lines = pairings_of(heading.round, inside.width);
                // Earlier rounds fill what is left, each whole or not at all.
                for round in (1..heading.round).rev() {
                    let earlier = pairings_of(round, inside.width);
                    if lines.len() + earlier.len() + 3 > inside.height.into() {
                        break;
                    }
                    let title = Line::styled(format!("─ Round {round} ─"), theme::QUIET).centered();
                    lines.extend([Line::default(), title].into_iter().chain(earlier));
                }
                let top = u16::from(lines.len() < inside.height.into());
                self.draw_list(canvas, below(inside, top), lines);
            }
        }
    }

    /// Draws how a tie was settled and the link, each whole or not at all. Returns the rest of `area`.
    fn draw_footnotes(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let width = inset(area).width;
        let tie = tournament::tie_for_final(self.tournament)
            .map(|tie| wrapped(&tie, width, theme::PLAIN));
        let link =
            self.link.iter().flat_map(|link| [format!("In a browser: {link}"), link.clone()]);
        let link = link.map(Line::raw).find(|line| line.width() <= width.into());
        let mut lines = Vec::new();
        for note in tie.into_iter().chain(link.map(|line| vec![line])) {
            if lines.len() + note.len() <= area.height.saturating_sub(LEAST_ROWS).into() {
                lines.extend(note);
            }
        }
        let height = area.height - lines.len() as u16;
        canvas.put(inset(below(area, height)), Paragraph::new(lines).centered());
        Rect { height, ..area }
    }

    /// Draws how far it has come and the notice, on a strip of felt. Returns the rest of `area`.
    fn draw_banner(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let heading = &self.tournament.heading;
        let width = inset(area).width;
        let mut lines =
            wrapped(&tournament::status(heading, self.pause_left), width, palette::GOLD);
        lines.extend(notice(heading, width));
        lines.truncate((area.height / 3).max(2).into());
        let spare = u32::from(area.height).saturating_sub(2 * heading.players.max(7));
        let large = match area.height >= TALL && canvas.theme.unicode {
            true if spare >= 18 => 2 * lettering::ROWS + 1,
            true => lettering::ROWS + 2,
            false => 0,
        };
        let banner = Rect { height: large + lines.len() as u16 + u16::from(large > 0), ..area };
        canvas.buffer.set_style(banner.intersection(area), palette::FELT);
        if large > 0 {
            let words = headline(heading, self.pause_left);
            lettering::draw(canvas, Rect { height: large, ..area }, &words, palette::GOLD);
        }
        canvas.put(inset(below(area, large)), Paragraph::new(lines).centered());
        below(area, banner.height)
    }

    fn rules(&self) -> String {
        let heading = &self.tournament.heading;
        let rounds = count(heading.rounds.into(), "round", "rounds");
        let how = self.you.map_or("\n\nTo play, come to the lobby, and type e and Enter.", |_| "");
        let play = narration::table_rules(&heading.rules, false);
        format!("{rounds}, and then the best two play the final. A win is 2 points.\n\n{play}{how}")
    }

    fn draw_ranking(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let Self { tournament, you, viewpoint, .. } = *self;
        let rows = tournament.ranking();
        let columns = ranking::Columns::new(tournament, area.width);
        let area = area.centered_horizontally(Constraint::Length(columns.width()));
        canvas.put(row(area, 0), columns.heading());
        let list = below(area, 1);
        let shown = self.window(rows.len(), list.height, 2);
        viewpoint.shown_rows.set(shown.len().max(1));
        let mut chosen: Vec<_> = rows[shown.clone()].iter().collect();
        // Whoever is ranked out of sight keeps the nearest row.
        let own = you.and_then(|you| rows.iter().position(|row| row.name.key() == you.key()));
        match own {
            Some(own) if own < shown.start => chosen.insert(0, &rows[own]),
            Some(own) if own >= shown.end => chosen.push(&rows[own]),
            _ => {}
        }
        let lines = chosen.into_iter().map(|row| columns.line(row, you)).collect();
        draw_rows(canvas, list, lines, rows.len() - shown.end);
    }

    fn draw_list(&self, canvas: &mut Canvas<'_>, area: Rect, lines: Vec<Line<'static>>) {
        let shown = self.window(lines.len(), area.height, 1);
        draw_rows(canvas, area, lines[shown.clone()].to_vec(), lines.len() - shown.end);
    }

    /// Which of `rows` to show. If not all fit, `kept` rows of `height` are left free.
    fn window(&self, rows: usize, height: u16, kept: usize) -> std::ops::Range<usize> {
        let height = usize::from(height);
        let shown = if rows <= height { rows } else { height.saturating_sub(kept).max(1) };
        let first = self.viewpoint.scroll.min(rows - shown);
        first..first + shown
    }
}

/// When a countdown that has `left` to go shows another second.
pub(super) fn next_second(left: Option<Duration>, now: Instant) -> Option<Instant> {
    let left = left.filter(|left| !left.is_zero())?;
    Some(now + Duration::from_nanos(left.subsec_nanos().into()) + Duration::from_millis(1))
}

/// The round that was paired last.
pub(super) fn round_title(heading: &Heading) -> String {
    tournament::capital(tournament::round_name(heading, heading.round))
}

/// What the organiser has pinned, to be drawn on felt.
pub(super) fn notice(heading: &Heading, width: u16) -> Vec<Line<'static>> {
    let notice = heading.notice.iter().map(|notice| format!("{}: {notice}", heading.organiser));
    notice.flat_map(|notice| wrapped(&notice, width, palette::LABEL)).collect()
}

/// How far it has come, in few enough letters to be drawn large.
fn headline(heading: &Heading, pause_left: Option<Duration>) -> String {
    let round = heading.round.saturating_add(heading.wait.is_some().into());
    let round = if round > heading.rounds { "Final".to_owned() } else { format!("Round {round}") };
    match (heading.state, pause_left.map(|left| left.as_millis().div_ceil(1000))) {
        (State::Open, _) => "Join in".to_owned(),
        (state, _) if state.has_ended() => "The end".to_owned(),
        _ if heading.paused && heading.wait.is_some() => "Paused".to_owned(),
        (_, Some(seconds @ 1..)) => format!("{round} in {seconds}"),
        _ => round,
    }
}

/// Draws `lines`, with air between them if there is room, and says how many `more` follow.
fn draw_rows(canvas: &mut Canvas<'_>, area: Rect, mut lines: Vec<Line<'static>>, more: usize) {
    lines.extend(
        (more > 0).then(|| Line::styled(format!("↓ {more} more"), theme::QUIET).centered()),
    );
    let apart = u16::from(
        area.height >= 14
            && 2 * lines.len() <= area.height.into()
            && lines.iter().all(|line| line.width() > 0),
    );
    for (n, line) in (0..).zip(lines) {
        canvas.put(row(area, apart + n * (1 + apart)), line);
    }
}

/// The columns of the longest name.
fn name_width(tournament: &Tournament) -> u16 {
    let widths = tournament.entrants.iter().map(|them| them.name.as_str().width() as u16);
    widths.max().unwrap_or(0)
}

/// `text` in exactly `width` columns.
fn padded(text: &str, width: u16) -> String {
    let text = fit(text, width);
    let gap = " ".repeat(usize::from(width).saturating_sub(text.width()));
    text + &gap
}
