//! A server's league table, and from it one player's record against each opponent.

use craps_protocol::{
    FormEntry, Game, Invite, LeagueRow, Name, Password, StandingsFilter, StandingsRow, Time,
};
use crossterm::event::KeyCode;
use jiff::Timestamp;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::{
    connection::Query,
    failure::{Exit, Failure},
    screen::{
        canvas::{Canvas, Page, below, fit, inset, row, theme},
        dialogs::queries::ask_server,
        display::Screen,
        widgets::picker::{self, Picker},
    },
    text::{plural, standings},
};

const GAMES: [(&str, Option<Game>); 3] =
    [("both", None), ("classic", Some(Game::Classic)), ("casino", Some(Game::CASINO))];
/// Each with its days.
const PERIODS: [(&str, Option<i64>); 4] =
    [("all time", None), ("30 days", Some(30)), ("7 days", Some(7)), ("24 hours", Some(1))];
const DAY_MILLIS: i64 = 86_400_000;
const BAR_WIDTH: u64 = 12;

pub(crate) struct Standings {
    rows: Vec<LeagueRow>,
    picker: Picker,
    you: Name,
    game: usize,
    period: usize,
    /// Whose record is shown instead of the league table.
    player: Option<Name>,
    /// Who to mark once the rows have come.
    sought: Name,
    trouble: Option<String>,
}

/// What a key asks of the event loop.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Load,
    Leave,
}

pub(crate) async fn run(
    screen: &mut Screen,
    server: &Invite,
    mut password: Option<Password>,
    you: Name,
) -> Result<(), Exit> {
    let (data, mut page) = (screen.env.data.clone(), Standings::new(you));
    loop {
        let filter = page.filter(Timestamp::now());
        let ask = async |password| {
            Query::open(server, password, &data).await?.standings(&filter, None).await
        };
        match ask_server(screen, server, &mut password, ask).await {
            Ok(Some(rows)) => page.take(Ok(rows)),
            Ok(None) => return Ok(()),
            Err(Exit::Failed(failure)) => page.take(Err(failure)),
            Err(stop) => return Err(stop),
        }
        loop {
            match screen.ask(&page).await?.key().and_then(|key| page.press(key)) {
                Some(Move::Load) => break,
                Some(Move::Leave) => return Ok(()),
                None => {}
            }
        }
    }
}

impl Standings {
    pub(crate) fn new(you: Name) -> Self {
        let (rows, picker, game, period, player, trouble) = Default::default();
        Self { rows, picker, sought: you.clone(), you, game, period, player, trouble }
    }

    pub(crate) fn filter(&self, now: Timestamp) -> StandingsFilter {
        let ago =
            |days| Time::from_millis(now.as_millisecond() - days * DAY_MILLIS).unwrap_or_default();
        StandingsFilter {
            game: GAMES[self.game].1,
            since: PERIODS[self.period].1.map(ago),
            player: self.player.clone(),
            versus: None,
        }
    }

    pub(crate) fn take(&mut self, rows: Result<Vec<LeagueRow>, Failure>) {
        self.trouble = rows.as_ref().err().map(Failure::to_string);
        self.rows = rows.unwrap_or_default();
        let sought = self.sought.key();
        self.picker.chosen =
            self.rows.iter().position(|row| row.standing.name.key() == sought).unwrap_or(0);
    }

    pub(crate) fn press(&mut self, key: KeyCode) -> Option<Move> {
        self.picker.press(key, self.rows.len());
        let chosen = self.rows.get(self.picker.chosen).map(|row| row.standing.name.clone());
        self.sought = chosen.clone().unwrap_or_else(|| self.sought.clone());
        match key {
            KeyCode::Char('g') => self.game = (self.game + 1) % GAMES.len(),
            KeyCode::Char('p') => self.period = (self.period + 1) % PERIODS.len(),
            KeyCode::Enter => {
                self.sought = self.player.replace(chosen?).unwrap_or_else(|| self.you.clone());
            }
            KeyCode::Esc | KeyCode::Char('q') => match self.player.take() {
                Some(player) => self.sought = player,
                None => return Some(Move::Leave),
            },
            _ => return None,
        }
        Some(Move::Load)
    }

    /// A heading and a line for each of `rows`, with names cut to `width`.
    fn lines(&self, rows: &[LeagueRow], width: u16, narrow: bool) -> Vec<Line<'static>> {
        let who = if self.player.is_some() { "AGAINST" } else { "PLAYER" };
        let name = |LeagueRow { standing, titles }: &LeagueRow| {
            let claimed = if standing.claimed { " ★" } else { "" };
            let titles = (*titles > 0 && !narrow)
                .then(|| format!(" ({})", plural::count((*titles).into(), "title", "titles")));
            fit(standing.name.as_str(), width) + claimed + &titles.unwrap_or_default()
        };
        let names = rows.iter().map(|row| name(row).width()).fold(who.len(), usize::max);
        let most = rows
            .iter()
            .map(|row| &row.standing)
            .flat_map(|row| [row.won, row.lost, row.drawn])
            .max()
            .unwrap_or(0);
        let counts = most.to_string().len().max(if narrow { 1 } else { 6 }) + 1;
        let places = self.rows.len().to_string().len();
        let start = |place: &str, name: &str, [won, lost, drawn]: [&str; 3]| {
            let place =
                if self.player.is_some() { String::new() } else { format!("{place:>places$} ") };
            let gap = " ".repeat(names - name.width());
            format!("{place}{name}{gap} {won:>counts$}{lost:>counts$}{drawn:>counts$}  ")
        };
        let heading = match narrow {
            true => start("#", who, ["W", "L", "D"]) + "FORM",
            false => start("#", who, ["WON", "LOST", "DRAWN"]) + "  SHARE WON          FORM",
        };
        let first = rows.first().and_then(|first| self.rows.iter().position(|row| row == first));
        let ranks = standings::ranks(&self.rows).into_iter().skip(first.unwrap_or(0));
        let lines = rows.iter().zip(ranks).map(|(row, place)| {
            let (name, row) = (name(row), &row.standing);
            let [won, lost, drawn] = [row.won, row.lost, row.drawn].map(|count| count.to_string());
            let style = if row.name.key() == self.you.key() { theme::STRONG } else { theme::PLAIN };
            let mut line = Line::from(Span::styled(
                start(&place.to_string(), &name, [&won, &lost, &drawn]),
                style,
            ));
            line.extend(share(row).into_iter().filter(|_| !narrow));
            line.extend(row.form.iter().map(|result| {
                let style = match result {
                    FormEntry::Won => theme::GOOD,
                    FormEntry::Lost => theme::BAD,
                    FormEntry::Drawn => theme::PLAIN,
                };
                Span::styled(standings::letter(result), style)
            }));
            line
        });
        [heading.into()].into_iter().chain(lines).collect()
    }
}

/// The part of a row's matches that were won, as a bar and a percentage.
fn share(row: &StandingsRow) -> [Span<'static>; 3] {
    let played = (row.won as f64 + row.lost as f64 + row.drawn as f64).max(1.0);
    let part_of = |whole: u64| (row.won as f64 / played * whole as f64).round() as usize;
    let filled = part_of(BAR_WIDTH);
    [
        Span::styled(format!("  {}", "━".repeat(filled)), theme::GOOD),
        Span::styled("─".repeat(BAR_WIDTH as usize - filled), theme::QUIET),
        Span::raw(format!(" {:>3}%  ", part_of(100))),
    ]
}

/// A filter's options with the chosen one marked; on a narrow page, only that one.
fn options<T>(label: &str, all: &[(&str, T)], chosen: usize, narrow: bool) -> Vec<Span<'static>> {
    let shown = all.iter().enumerate().filter(|&(n, _)| !narrow || n == chosen);
    let spans = shown.map(|(n, (option, _))| match n == chosen {
        true => Span::styled(format!("[{option}]"), theme::STRONG),
        false => Span::styled(format!(" {option} "), theme::QUIET),
    });
    [Span::raw(format!("{label} "))].into_iter().chain(spans).chain(["  ".into()]).collect()
}

impl Page for Standings {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let narrow = canvas.is_narrow();
        let mut keys = vec![("g", "game"), ("p", "period"), ("q", "back")];
        let mut place = String::new();
        if !self.rows.is_empty() {
            keys.splice(
                ..0,
                [("↑↓", "choose"), ("Enter", if narrow { "open" } else { "head to head" })],
            );
            place = format!("{} of {}", self.picker.chosen + 1, self.rows.len());
        }
        let title = standings::title(&StandingsFilter {
            player: self.player.clone(),
            ..Default::default()
        });
        let area = canvas.frame(&title, Line::raw(place), &keys);
        let filters = [
            options("Game", &GAMES, self.game, narrow),
            options("Period", &PERIODS, self.period, narrow),
        ];
        canvas.put(inset(row(area, 0)), Line::from(filters.concat()));
        let area = below(area, 2);
        if self.rows.is_empty() {
            match &self.trouble {
                Some(trouble) => canvas.paragraph(area, trouble, theme::BAD.bold()),
                None => canvas.paragraph(area, standings::NO_STANDINGS, theme::PLAIN),
            };
            return;
        }
        let list = picker::note(canvas, area, "★ claimed name   Form: newest last", theme::QUIET);
        self.picker.draw(canvas, list, &self.rows, |rows, width| self.lines(rows, width, narrow));
    }
}
