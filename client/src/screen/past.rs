//! Past matches, your own or a server's, to replay from; and your statistics.

use craps_protocol::{Invite, MatchId, MatchRow, Name, Password, limits::PAGE_ROWS};
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::Paragraph,
};

use super::{
    canvas::{Canvas, Page, fit, inset, row},
    form::Form,
    picker::Picker,
    reach,
    replay::{self, Wanted},
    setup,
    terminal::{Input, Screen, Stop},
    theme,
};
use crate::{failure::Failure, home::Home, link::Query, lists, stats::Stats};

const PLAYER: &str = "Player";

#[derive(Default)]
pub(super) struct Past {
    pub rows: Vec<MatchRow>,
    picker: Picker,
    /// Whose list it is; without one, our own.
    server: Option<Invite>,
    password: Option<Password>,
    player: Option<Name>,
    /// Whether the server has more pages.
    more: bool,
    trouble: Option<String>,
}

pub(super) async fn run(screen: &mut Screen, home: &Home) -> Result<(), Stop> {
    let mut past = Past { password: setup::password_from_env(), ..Past::default() };
    let mut done = past.load(screen, home).await;
    loop {
        match done {
            Err(Stop::Failed(failure)) => past.trouble = Some(failure.to_string()),
            other => other?,
        }
        let input = screen.ask(&past).await?;
        if input.is_back() {
            return Ok(());
        }
        done = past.press(&input, screen, home).await;
    }
}

impl Past {
    async fn press(&mut self, input: &Input, screen: &mut Screen, home: &Home) -> Result<(), Stop> {
        let Some(key) = input.key() else { return Ok(()) };
        self.trouble = None;
        self.picker.press(key, self.rows.len());
        match (key, self.rows.get(self.picker.chosen)) {
            (KeyCode::Enter, Some(row)) => {
                let wanted =
                    Wanted { name: Some(row.id.as_str().into()), server: self.server.clone() };
                replay::run(screen, &wanted, &mut self.password, 1.0, home).await
            }
            (KeyCode::Char('f'), _) => self.filter(screen, home).await,
            (_, Some(row)) if self.more && self.picker.chosen + 1 == self.rows.len() => {
                self.load_from_server(Some(row.id), screen, home).await
            }
            _ => Ok(()),
        }
    }

    async fn filter(&mut self, screen: &mut Screen, home: &Home) -> Result<(), Stop> {
        let mut form = Form::new("Find matches")
            .text(
                setup::SERVER,
                "your own copies",
                "A server's invite or HOST:PORT, to see its public matches.",
            )
            .text(PLAYER, "anyone", "Only the matches of this player.");
        let read = |form: &Form| {
            Ok((form.read(setup::SERVER, setup::pasted_invite)?, form.read(PLAYER, str::parse)?))
        };
        let Some((server, player)) = form.fill(screen, read).await? else { return Ok(()) };
        // A password that was typed is for the server that asked for it.
        *self = Self { server, player, password: setup::password_from_env(), ..Self::default() };
        self.load(screen, home).await
    }

    async fn load(&mut self, screen: &mut Screen, home: &Home) -> Result<(), Stop> {
        if self.server.is_some() {
            return self.load_from_server(None, screen, home).await;
        }
        let shelf = home.shelf()?;
        self.trouble = shelf.warnings().next();
        let rows = shelf.copies.into_iter().map(|copy| copy.row);
        self.rows =
            rows.filter(|row| self.player.as_ref().is_none_or(|player| row.has(player))).collect();
        Ok(())
    }

    async fn load_from_server(
        &mut self,
        before: Option<MatchId>,
        screen: &mut Screen,
        home: &Home,
    ) -> Result<(), Stop> {
        let Some(server) = &self.server else { return Ok(()) };
        let ask = async |password| -> Result<_, Failure> {
            Query::open(server, password, home).await?.matches(self.player.as_ref(), before).await
        };
        if let Some(page) = reach(screen, server, &mut self.password, ask).await? {
            self.more = page.len() == PAGE_ROWS;
            self.rows.extend(page);
        }
        Ok(())
    }
}

impl Page for Past {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let whose = self
            .server
            .as_ref()
            .map_or("Your matches".to_owned(), |server| format!("Matches at {}", server.address));
        let title = whose
            + &self.player.as_ref().map(|player| format!(", with {player}")).unwrap_or_default();
        let place = match self.rows.len() {
            0 => String::new(),
            count => {
                format!("{} of {count}{}", self.picker.chosen + 1, if self.more { "+" } else { "" })
            }
        };
        let keys = [
            ("↑↓", "choose"),
            ("Enter", "replay"),
            ("f", "a server's, or by player"),
            ("q", "back"),
        ];
        let keys = if self.rows.is_empty() { &keys[2..] } else { &keys[..] };
        let area = canvas.frame(&fit(&title, 52), Line::raw(place), keys);
        let list = Rect { height: area.height - 1, ..area };
        let name_width = (area.width - 56) / 3;
        self.picker.draw(canvas, list, &self.rows, |rows| {
            lists::matches(rows, |name| fit(name, name_width))
        });
        if self.rows.is_empty() {
            canvas.put(inset(list), Line::raw("No logged matches."));
        }
        let foot = match &self.trouble {
            Some(trouble) => Span::styled(trouble, theme::BAD.bold()),
            None => Span::raw(lists::legend(&self.rows).unwrap_or_default()),
        };
        canvas.put(inset(row(area, list.height)), foot);
    }
}

pub(super) async fn stats(screen: &mut Screen, home: &Home) -> Result<(), Stop> {
    screen.until_a_key(&Stats::gather(home)?).await
}

impl Page for Stats {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = inset(canvas.frame("Your record", Line::default(), &[("any key", "back")]));
        let damaged = self.damaged.iter().map(|warning| Line::styled(warning, theme::BAD));
        let lines: Vec<_> = self.lines('█').into_iter().map(Line::raw).chain(damaged).collect();
        canvas.put(area, Paragraph::new(lines));
    }
}
