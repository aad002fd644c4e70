//! Past matches, your own or a server's, to replay from.

use craps_protocol::{Invite, ListedMatch, Name, Password, limits::PAGE_ROWS};
use crossterm::event::KeyCode;
use jiff::tz::TimeZone;
use ratatui::text::Line;

use crate::{
    connection::Query,
    data::DataDir,
    failure::Exit,
    screen::{
        canvas::{Canvas, Page, fit, inset, theme},
        dialogs::queries::ask_server,
        display::Screen,
        menu::setup_forms,
        replay::{self, Wanted},
        widgets::{
            form::Form,
            picker::{self, Picker},
        },
    },
    text::lists,
};

const PLAYER: &str = "Player";

pub(crate) struct PastMatches {
    pub rows: Vec<ListedMatch>,
    picker: Picker,
    /// Whose list it is; without one, our own.
    server: Option<Invite>,
    password: Option<Password>,
    player: Option<Name>,
    /// Whether the server has more pages.
    more: bool,
    pub trouble: Option<String>,
    zone: TimeZone,
}

/// Shows the public matches of `server`, which has this password; without one, our own.
pub(crate) async fn run(
    screen: &mut Screen,
    server: Option<(&Invite, Option<Password>)>,
) -> Result<(), Exit> {
    let variables = &screen.env.variables;
    let mut past = PastMatches::new(variables.zone.clone(), variables.password.clone());
    // Kept between searches, so that a server's list can be narrowed without typing it again.
    let mut form = Form::new("Find matches")
        .text(
            setup_forms::SERVER,
            "none: your own matches",
            "A server's invite or HOST:PORT, to see its public matches.",
        )
        .text(PLAYER, "anyone", "Only the matches of this player.");
    let mut done = match server {
        Some((server, password)) => {
            (past.server, past.password) = (Some(server.clone()), password);
            if !past.load_page(screen).await? {
                return Ok(());
            }
            Ok(())
        }
        None => past.load_own(&screen.env.data),
    };
    loop {
        match done {
            Err(Exit::Failed(failure)) => past.trouble = Some(failure.to_string()),
            other => other?,
        }
        let input = screen.ask(&past).await?;
        done = match input.key() {
            _ if input.is_back() => return Ok(()),
            Some(KeyCode::Char('f')) => past.find(&mut form, screen).await,
            Some(key) => past.press(key, screen).await,
            None => Ok(()),
        };
    }
}

impl PastMatches {
    pub(crate) fn new(zone: TimeZone, password: Option<Password>) -> Self {
        Self {
            rows: Vec::new(),
            picker: Picker::default(),
            server: None,
            password,
            player: None,
            more: false,
            trouble: None,
            zone,
        }
    }

    async fn press(&mut self, key: KeyCode, screen: &mut Screen) -> Result<(), Exit> {
        self.trouble = None;
        self.picker.press(key, self.rows.len());
        let Some(row) = self.rows.get(self.picker.chosen) else { return Ok(()) };
        if key == KeyCode::Enter {
            let wanted = Wanted { name: Some(row.id.as_str().into()), server: self.server.clone() };
            replay::run(screen, &wanted, &mut self.password, 1.0).await?;
            // The menu would show an old result as news.
            screen.farewell.clear();
        } else if self.more && self.picker.chosen + 1 == self.rows.len() {
            self.load_page(screen).await?;
        }
        Ok(())
    }

    /// The list stays as it is until a search succeeds. What goes wrong is shown on the form.
    async fn find(&mut self, form: &mut Form, screen: &mut Screen) -> Result<(), Exit> {
        let read = |form: &Form| {
            Ok((
                form.read(setup_forms::SERVER, str::parse::<Invite>)?,
                form.read(PLAYER, str::parse)?,
            ))
        };
        while let Some((server, player)) = form.fill(screen, read).await? {
            let password = screen.env.variables.password.clone();
            let mut found = Self { server, player, ..Self::new(self.zone.clone(), password) };
            // A password that was typed is for the server that asked for it.
            if found.server == self.server {
                found.password.clone_from(&self.password);
            }
            let loaded = match found.server {
                Some(_) => found.load_page(screen).await,
                None => found.load_own(&screen.env.data).map(|()| true),
            };
            match loaded {
                Ok(true) => {
                    *self = found;
                    break;
                }
                Ok(false) => {}
                Err(Exit::Failed(failure)) => form.error = Some(failure.to_string()),
                Err(stop) => return Err(stop),
            }
        }
        form.error = None;
        Ok(())
    }

    fn load_own(&mut self, data: &DataDir) -> Result<(), Exit> {
        let history = data.history()?;
        self.trouble = history.warnings().next();
        let rows = history
            .copies()
            .filter_map(|copy| copy.row().inspect_err(|why| self.trouble = Some(why.clone())).ok());
        self.rows =
            rows.filter(|row| self.player.as_ref().is_none_or(|player| row.has(player))).collect();
        Ok(())
    }

    /// Adds the server's next page. False if the user gives up on it.
    async fn load_page(&mut self, screen: &mut Screen) -> Result<bool, Exit> {
        let Some(server) = &self.server else { return Ok(false) };
        let (data, before) = (screen.env.data.clone(), self.rows.last().map(|row| row.id));
        let ask = async |password| {
            let mut query = Query::open(server, password, &data).await?;
            query.matches(self.player.as_ref(), None, before).await
        };
        let Some(page) = ask_server(screen, server, &mut self.password, ask).await? else {
            return Ok(false);
        };
        self.more = page.len() == PAGE_ROWS;
        self.rows.extend(page);
        Ok(true)
    }
}

impl Page for PastMatches {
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
        let narrow = canvas.is_narrow();
        let keys = [
            ("↑↓", "choose"),
            ("Enter", "replay"),
            ("f", if narrow { "find" } else { "find by server or player" }),
            ("q", "back"),
        ];
        let keys = if self.rows.is_empty() { &keys[2..] } else { &keys[..] };
        let area = canvas.frame(&fit(&title, 52), Line::raw(place), keys);
        let list = match (&self.trouble, self.rows.get(self.picker.chosen)) {
            (Some(trouble), _) => picker::note(canvas, area, trouble, theme::BAD.bold()),
            (None, Some(row)) => {
                let legend = lists::legend(&self.rows).unwrap_or_default();
                let note = if narrow {
                    let ending = lists::ending(row, |name| fit(name, 24));
                    format!("{ending}\n{}   {legend}", row.id)
                } else {
                    format!("Match {}   {legend}", row.id)
                };
                picker::note(canvas, area, &note, theme::PLAIN)
            }
            (None, None) => area,
        };
        self.picker.draw(canvas, list, &self.rows, |rows, width| {
            let shorten = |name: &str| fit(name, width);
            if narrow {
                lists::short_summaries(rows, &self.zone, shorten)
            } else {
                lists::summaries(rows, &self.zone, shorten)
            }
        });
        if self.rows.is_empty() {
            canvas.put(inset(list), Line::raw(lists::NO_MATCHES));
        }
    }
}
