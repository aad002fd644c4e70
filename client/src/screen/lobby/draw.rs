//! Draws the lobby: its tables, its people and its chat.

use craps_protocol::{Doing, ListedTable, Person};
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
    widgets::{Block, Paragraph},
};
use unicode_width::UnicodeWidthStr;

use super::{List, Lobby, Mode, foot, help::Help, marks::people, meaning::Intent, tournaments};
use crate::{
    data::Mutes,
    lobby_client::LobbyView,
    screen::{
        canvas::{Canvas, Page, WithBanner, below, block, fit, inset, row, theme},
        felt::casino::palette,
        tournament::notice,
        widgets::picker::Picker,
    },
    text::{
        lists,
        lobby::{NO_TABLES, doing},
        tournament,
    },
};

/// The page, with what the server has said.
pub(crate) struct LobbyPage<'a> {
    pub lobby: &'a Lobby,
    pub view: &'a LobbyView,
    pub mutes: &'a Mutes,
}

impl Page for LobbyPage<'_> {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Self { lobby, view, .. } = *self;
        match &lobby.mode {
            Mode::Help => return self.draw_instead(&Help, canvas),
            Mode::Rules { form, .. } => return self.draw_instead(form, canvas),
            _ => {}
        }
        let narrow = canvas.is_narrow();
        let claimed = view.people.values().any(|person| person.claimed && person.name == view.name);
        let star = if claimed { " ★" } else { "" };
        let name = fit(view.name.as_str(), if narrow { 14 } else { 24 });
        let you = Line::from(vec!["you are ".into(), Span::styled(name + star, theme::STRONG)]);
        let enter = Intent::of(lobby, view, self.mutes).name();
        let keys = foot::keys(lobby, enter.as_deref(), view, self.mutes);
        let board = lobby.tournaments.scoreboard(view);
        let title = match &board {
            Some(board) => board.tournament.heading.name.to_string(),
            None => format!("Lobby · {}", lobby.address),
        };
        let area = canvas.frame(&title, you, &keys);
        let area = foot::draw(lobby, canvas, area, view);
        if let Some(board) = board {
            let chat = match area.height {
                ..12 => 0,
                _ if narrow || board.podium().is_some() => area.height / 8,
                _ => area.height / 4 + 1,
            };
            let height = area.height - chat;
            board.draw(canvas, Rect { height, ..area });
            return match chat {
                ..5 => lobby.chat.draw_without_box(canvas, below(area, height)),
                _ => lobby.chat.draw(canvas, below(area, height), "Chat"),
            };
        }
        let area = self.draw_tournament(canvas, area);
        if narrow { self.draw_narrow(canvas, area) } else { self.draw_wide(canvas, area) }
    }
}

impl LobbyPage<'_> {
    /// Draws a page that hides the lobby, with a banner for any challenge that waits there.
    fn draw_instead(&self, page: &impl Page, canvas: &mut Canvas<'_>) {
        let challenge = self.lobby.marks.challenge_to_us(self.view);
        let banner = challenge.map(|open| format!("{} challenges you. Esc shows it.", open.from));
        WithBanner { page, banner }.draw(canvas);
    }

    /// Draws a strip of felt for the tournament of the moment, and returns the rest of `area`.
    fn draw_tournament(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let (view, tournaments) = (self.view, &self.lobby.tournaments);
        let Some(one) = tournaments.featured(view) else { return area };
        let (heading, width) = (&one.heading, inset(area).width);
        let status = tournament::status(heading, tournaments.pause_left);
        let words = match heading.state.has_ended() {
            true => vec![(format!("{status} Type g to see the podium."), palette::GOLD)],
            false => {
                let advice = tournaments::advice_from_afar(one, view);
                let title = match canvas.is_narrow() {
                    true => format!("{}: {}", heading.name, tournament::stage(heading)),
                    false => format!("Tournament {}. {status}", heading.name),
                };
                vec![(title, palette::GOLD), (advice, palette::SMALL_PRINT)]
            }
        };
        let line = |(text, style): (String, _)| Line::styled(fit(&text, width), style);
        let mut lines: Vec<_> = words.into_iter().map(line).collect();
        if !heading.state.has_ended() {
            lines.splice(1..1, notice(heading, width).into_iter().take((area.height / 8).into()));
        }
        let strip = Rect { height: (lines.len() as u16).min(area.height / 3), ..area };
        canvas.buffer.set_style(strip, palette::FELT);
        canvas.put(inset(strip), Paragraph::new(lines));
        below(area, strip.height)
    }

    fn draw_wide(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let tables = (self.view.tables.len().clamp(2, 100) as u16 + 3).min(area.height / 2);
        let [top, rest] =
            Layout::vertical([Constraint::Length(tables), Constraint::Fill(1)]).areas(area);
        let [left, chat] =
            Layout::horizontal([Constraint::Length(area.width / 4 + 8), Constraint::Fill(1)])
                .areas(rest);
        let inside = canvas.panel(top, self.frame(List::Tables));
        self.draw_tables(canvas, inside);
        let inside = canvas.panel(left, self.frame(List::People));
        self.draw_people(canvas, inside);
        self.lobby.chat.draw(canvas, chat, "Chat");
    }

    /// One list at a time, under a row that names both.
    fn draw_narrow(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let tab = |list| match self.lobby.marks.focus == list {
            true => Span::styled(format!("[{}]", self.title(list)), theme::STRONG),
            false => Span::styled(format!(" {} ", self.title(list)), theme::QUIET),
        };
        let tabs = [tab(List::Tables), " ".into(), tab(List::People)];
        canvas.put(inset(row(area, 0)), Line::from(tabs.to_vec()));
        canvas.put(inset(row(area, 0)), Line::styled("Tab", theme::STRONG).right_aligned());
        let list = Rect { height: (area.height / 2).saturating_sub(1).max(2), ..below(area, 1) };
        match self.lobby.marks.focus {
            List::Tables => self.draw_tables(canvas, list),
            List::People => self.draw_people(canvas, list),
        }
        let chat = below(area, list.height + 1);
        let rule = format!("─ Chat {}", "─".repeat(chat.width.into()));
        canvas.put(inset(row(chat, 0)), Line::styled(rule, theme::QUIET));
        self.lobby.chat.draw_without_box(canvas, below(chat, 1));
    }

    fn title(&self, list: List) -> String {
        match list {
            List::Tables => format!("Tables: {}", self.view.tables.len()),
            List::People => format!("People: {}", self.view.people.len()),
        }
    }

    fn frame(&self, list: List) -> Block<'static> {
        let frame = block(self.title(list)).padding(Default::default());
        match self.lobby.marks.focus == list {
            true => frame.border_style(theme::GOOD).title_style(theme::STRONG),
            false => frame.border_style(theme::QUIET).title_style(theme::PLAIN.not_dim()),
        }
    }

    fn draw_tables(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let Self { lobby, view, .. } = *self;
        if view.tables.is_empty() {
            let advice = "Type n and Enter to open one, or choose someone and press Enter to challenge them.";
            let is_on = view.tournaments.going().next().is_some();
            let more = if view.has_tournaments && !is_on {
                " Type o to organise a tournament."
            } else {
                ""
            };
            canvas.paragraph(area, &format!("{NO_TABLES} {advice}{more}"), theme::QUIET);
        }
        let narrow = canvas.is_narrow();
        let picker = Picker {
            chosen: lobby.marks.table_row(view),
            unmarked: lobby.marks.focus != List::Tables,
        };
        picker.draw(canvas, area, &Vec::from_iter(view.tables.values()), |rows, width| {
            // A tournament's rules are on its page, and here they would crowd out the names.
            let brief = |&row: &&ListedTable| match view.tournaments.at_table(row.table) {
                Some(_) => ListedTable { unusual: Default::default(), ..row.clone() },
                None => row.clone(),
            };
            let rows: Vec<_> = rows.iter().map(brief).collect();
            let shorten = |name: &str| fit(name, width);
            let lines = match narrow {
                true => lists::short_tables(&rows, &view.own, &view.muted, shorten),
                false => lists::tables(&rows, &view.own, &view.muted, shorten),
            };
            let open = rows.iter().map(|row| lobby.would_sit(row, view));
            let styled =
                |(line, open)| Span::styled(line, if open { theme::GOOD } else { theme::PLAIN });
            lines.into_iter().zip([false].into_iter().chain(open)).map(styled).collect()
        });
    }

    fn draw_people(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let Self { lobby, view, .. } = *self;
        let (people, page) = (people(view), usize::from(area.height.max(1)));
        let chosen = lobby.marks.person_row(&people);
        for (n, person) in people.iter().enumerate().skip(chosen / page * page).take(page) {
            let marked = n == chosen && lobby.marks.focus == List::People;
            let line = self.person(person, marked, area.width.saturating_sub(1));
            canvas.put(row(area, (n % page) as u16), line);
        }
    }

    fn person(&self, person: &Person, marked: bool, width: u16) -> Line<'static> {
        let Self { view, mutes, .. } = *self;
        let (doing, style) = match person.doing {
            Doing::Playing | Doing::Watching => (doing(person.doing), theme::QUIET),
            _ if person.name == view.name => ("you", theme::PLAIN),
            _ if mutes.has(&person.name) => ("muted", theme::QUIET),
            _ if view.challenges.iter().any(|open| open.from == person.name) => {
                ("asks you", theme::GOOD.bold())
            }
            _ if view.challenges.iter().any(|open| open.to == person.name) => {
                ("asked", theme::PLAIN)
            }
            _ => (doing(person.doing), theme::GOOD),
        };
        let star = if person.claimed { " ★" } else { "" };
        let room = width.saturating_sub(doing.len() as u16 + 3);
        let name = fit(person.name.as_str(), room.saturating_sub(star.width() as u16)) + star;
        let gap = " ".repeat(usize::from(room).saturating_sub(name.width()) + 1);
        match marked {
            true => Span::styled(format!("▶ {name}{gap}{doing}"), theme::CHOSEN).into(),
            false => Line::from(vec![format!("  {name}{gap}").into(), Span::styled(doing, style)]),
        }
    }
}
