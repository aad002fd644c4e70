//! A server's tables, live, to join or watch from.

use std::time::Duration;

use craps_protocol::{Invite, ListedTable, Name, Place, RuleChoices, TableId};
use crossterm::event::KeyCode;
use ratatui::text::Line;
use tokio::sync::watch;

use super::{
    ask_server,
    canvas::{Canvas, Page, fit},
    display::Screen,
    picker::{self, Picker},
    theme,
};
use crate::failure::Exit;
use crate::{
    connection::Query,
    failure::Failure,
    plan::{self, Plan, User},
    text::lists,
};

const REFRESH: Duration = Duration::from_secs(1);

type Listing = Result<Vec<ListedTable>, Failure>;

/// What the user came for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Play,
    Watch,
}

pub(super) struct Lobby {
    server: Invite,
    /// The name that a seat is taken under.
    name: Name,
    tables: Vec<ListedTable>,
    /// The tables at which the user holds a seat.
    own: Vec<TableId>,
    picker: Picker,
    purpose: Purpose,
    /// Why the list is not up to date.
    trouble: Option<Failure>,
}

/// Comes back to the list after each table.
pub(super) async fn browse(
    screen: &mut Screen,
    server: &Invite,
    mut user: User,
    purpose: Purpose,
) -> Result<(), Exit> {
    while let Some(plan) = choose(screen, server, &mut user, purpose).await? {
        Box::pin(plan::visit(screen, plan, user.clone())).await?;
    }
    Ok(())
}

/// Shows the list until a table is chosen. Nothing if the user goes back.
async fn choose(
    screen: &mut Screen,
    server: &Invite,
    user: &mut User,
    purpose: Purpose,
) -> Result<Option<Plan>, Exit> {
    let data = user.data.clone();
    let first = async |password| {
        let mut query = Query::open(server, password, &data).await?;
        Ok((query.tables().await?, query))
    };
    let Some((tables, query)) = ask_server(screen, server, &mut user.password, first).await? else {
        return Ok(None);
    };
    let mut lobby = Lobby::new(server.clone(), user.name.clone(), purpose, tables.clone());
    lobby.mark_own(data.seats_at(query.remote.key).tables());
    let (listings, mut listing) = watch::channel(Ok(tables));
    let mut polling = std::pin::pin!(poll(query, listings));
    loop {
        screen.draw(&lobby)?;
        tokio::select! {
            input = screen.input() => match input? {
                input if input.is_back() => return Ok(None),
                input => if let Some(plan) = input.key().and_then(|key| lobby.press(key)) {
                    return Ok(Some(plan));
                },
            },
            Ok(()) = listing.changed() => lobby.refresh(listing.borrow_and_update().clone()),
            () = &mut polling => {}
        }
    }
}

/// Asks again and again, on a new connection if need be, and passes on only what has changed.
async fn poll(mut query: Query, listings: watch::Sender<Listing>) {
    loop {
        tokio::time::sleep(REFRESH).await;
        let listing = query.tables().await;
        let failed = listing.is_err();
        listings.send_if_modified(|last| std::mem::replace(last, listing.clone()) != listing);
        if failed && let Ok(channel) = query.remote.connect().await {
            query.channel = channel;
        }
    }
}

impl Lobby {
    pub(super) fn new(
        mut server: Invite,
        name: Name,
        purpose: Purpose,
        tables: Vec<ListedTable>,
    ) -> Self {
        server.table = None;
        Self {
            server,
            name,
            tables,
            own: Vec::new(),
            picker: Picker::default(),
            purpose,
            trouble: None,
        }
    }

    /// Starts at the user's own table, where their time is running.
    fn mark_own(&mut self, own: Vec<TableId>) {
        self.picker.chosen =
            self.tables.iter().position(|row| own.contains(&row.table)).unwrap_or(0);
        self.own = own;
    }

    /// The mark stays on its table, wherever that has moved to.
    pub(super) fn refresh(&mut self, listing: Listing) {
        match listing {
            Err(failure) => self.trouble = Some(failure),
            Ok(tables) => {
                let chosen = self.chosen().map(|row| row.table);
                let nearest = self.picker.chosen.min(tables.len().saturating_sub(1));
                self.picker.chosen =
                    tables.iter().position(|row| Some(row.table) == chosen).unwrap_or(nearest);
                (self.tables, self.trouble) = (tables, None);
            }
        }
    }

    fn chosen(&self) -> Option<&ListedTable> {
        self.tables.get(self.picker.chosen)
    }

    fn would_sit(&self, row: &ListedTable) -> bool {
        self.purpose == Purpose::Play && (row.players.len() < 2 || self.own.contains(&row.table))
    }

    pub(super) fn press(&mut self, key: KeyCode) -> Option<Plan> {
        self.picker.press(key, self.tables.len());
        let mut server = self.server.clone();
        if let (KeyCode::Char(new @ ('n' | 'p')), Purpose::Play) = (key, self.purpose) {
            let place = Place::New { rules: RuleChoices::default(), private: new == 'p' };
            return Some(Plan::Join { server, place, game: None });
        }
        let row = self.chosen()?;
        server.table = Some(row.table);
        match key {
            KeyCode::Enter if self.would_sit(row) => {
                Some(Plan::Join { server, place: Place::Table(row.table), game: None })
            }
            KeyCode::Enter | KeyCode::Char('w') => Some(Plan::Watch(server)),
            _ => None,
        }
    }
}

impl Page for Lobby {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let mut keys = match self.chosen() {
            Some(row) if self.would_sit(row) => {
                vec![("↑↓", "choose"), ("Enter", "play"), ("w", "watch")]
            }
            Some(_) => vec![("↑↓", "choose"), ("Enter", "watch")],
            None => Vec::new(),
        };
        let (you, hint) = match self.purpose {
            Purpose::Play => {
                keys.extend(if canvas.is_narrow() {
                    [("n", "new"), ("p", "private")]
                } else {
                    [("n", "new table"), ("p", "private table")]
                });
                (format!(" You play as {}.", self.name), " Press n to open one.")
            }
            Purpose::Watch => (String::new(), ""),
        };
        keys.push(("q", "back"));
        let title = fit(&format!("Tables at {}", self.server.address), 50);
        let place = match self.tables.len() {
            0 => String::new(),
            count => format!("{} of {count}", self.picker.chosen + 1),
        };
        let area = canvas.frame(&title, Line::raw(place), &keys);
        let narrow = canvas.is_narrow();
        let (note, style) = match &self.trouble {
            Some(trouble) => (trouble.to_string(), theme::BAD.bold()),
            None if narrow => {
                let legend =
                    if self.tables.iter().all(|row| row.fair) { "" } else { " * practice dice" };
                (format!("{you}{legend}").trim().to_owned(), theme::PLAIN)
            }
            None => (format!("This list keeps itself up to date.{you}"), theme::PLAIN),
        };
        let list = picker::note(canvas, area, &note, style);
        self.picker.draw(canvas, list, &self.tables, |rows, width| {
            let shorten = |name: &str| fit(name, width);
            if narrow {
                lists::short_tables(rows, &self.own, shorten)
            } else {
                lists::tables_of_player(rows, &self.own, shorten)
            }
        });
        if self.tables.is_empty() {
            canvas.paragraph(list, &format!("No public table is open.{hint}"), theme::PLAIN);
        }
    }
}
