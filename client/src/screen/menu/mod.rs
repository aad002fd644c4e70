//! The menu that plain `craps` opens.

pub(super) mod setup_forms;

use craps_protocol::{Dice, Invite, Place};
use crossterm::event::KeyCode;
use ratatui::{
    layout::Constraint,
    text::{Line, Span},
    widgets::Paragraph,
};

use super::{
    canvas::{Canvas, Page, below, inset, row, theme, wrapped},
    display::{Screen, input::Input},
    felt::dice,
    help,
    history::{past_matches, stats},
    lobby, strategies,
};
use crate::{
    data::DataDir,
    failure::Exit,
    plan::{self, Plan, User},
};
use setup_forms::{Past, Way};

#[derive(Clone, Copy)]
enum Item {
    /// The seat with this index.
    Seat(usize),
    Learn,
    Play(Way),
    Past,
    Stats,
    Strategies,
    Help,
}

const ITEMS: [(Item, &str, &str); 10] = [
    (Item::Play(Way::Computer), "Play the computer", "classic or casino craps"),
    (Item::Play(Way::Hotseat), "Two at this keyboard", "take turns with a friend"),
    (Item::Play(Way::Solo), "Solo", "you against the house, for chips"),
    (Item::Play(Way::Host), "Host a table", "invite someone over the network"),
    (Item::Play(Way::Join), "Join a table", "with an invite or an address"),
    (Item::Play(Way::Watch), "Watch", "follow a match live"),
    (Item::Play(Way::Lobby), "Lobby", "a server's people, tables and chat"),
    (Item::Past, "Past matches", "replay yours, or a server's"),
    (Item::Stats, "Your record", "and your dice against chance"),
    (Item::Help, "How to play", "the rules, on one page"),
];

const MOTTO: &str = "7 or 11 wins. 2, 3 or 12 loses. Roll anything else again before a 7.";
const SHORT_MOTTO: &str = "7 or 11 wins. 2, 3, 12 lose.";

/// The key that goes straight to each item.
const KEYS: &str = "123456789?";

/// As many as the smallest page has room for. Any others follow as these are given up.
const MOST_SEATS: usize = 3;

#[derive(Default)]
pub(super) struct Menu {
    /// The tables at which the user holds a seat, which come before [`ITEMS`].
    pub seats: Vec<Invite>,
    /// Whether the user has never played, so that the lesson comes first.
    pub is_first_start: bool,
    chosen: usize,
    /// How the last match ended.
    note: String,
}

pub(super) async fn run(screen: &mut Screen) -> Result<(), Exit> {
    let mut menu = Menu { is_first_start: true, ..Menu::default() };
    loop {
        menu.find_seats(&screen.env.data);
        // The list changes after a first match, and the mark stays on its item.
        if menu.is_first_start && screen.env.data.has_matches() {
            (menu.is_first_start, menu.chosen) = (false, menu.chosen.saturating_sub(1));
        }
        let input = screen.ask(&menu).await?;
        if input.is_back() {
            return Ok(());
        }
        let done = match menu.choose(&input) {
            Some(Item::Seat(index)) => take_back(screen, menu.seats[index].clone()).await,
            Some(Item::Learn) => {
                let user = User::new(screen.env.data.remembered_name(), None, &screen.env);
                plan::visit(screen, Plan::Lesson, user).await
            }
            Some(Item::Play(way)) => play(screen, way).await,
            Some(Item::Past) => past_matches::run(screen, None).await,
            Some(Item::Stats) => stats::run(screen).await,
            Some(Item::Strategies) => strategies::run(screen).await,
            Some(Item::Help) => help::run(screen).await,
            None => continue,
        };
        menu.note = match done {
            Ok(()) => screen.farewell.first().cloned().unwrap_or_default(),
            Err(Exit::Failed(failure)) => failure.to_string(),
            interrupted => return interrupted,
        };
    }
}

async fn take_back(screen: &mut Screen, server: Invite) -> Result<(), Exit> {
    let env = &screen.env;
    let user = User::new(env.data.remembered_name(), env.variables.password.clone(), env);
    let place = server.table.map_or(Place::Any, Place::Table);
    plan::visit(screen, Plan::Join { server, place, game: None }, user).await
}

/// What goes wrong is shown on the form, where it can be put right.
async fn play(screen: &mut Screen, way: Way) -> Result<(), Exit> {
    let name = screen.env.data.remembered_name().unwrap_or(screen.env.variables.login.clone());
    let recent = screen.env.data.recent_servers();
    let past = Past::of(way, &screen.env.data);
    let mut form = setup_forms::form(way, &name, &recent, &past);
    let password = screen.env.variables.password.clone();
    while let Some(chosen) = form
        .fill(screen, |form| setup_forms::read(way, form, &name, &recent, password.clone()))
        .await?
    {
        let (plan, mut user) = match chosen.plan(&screen.env) {
            Ok(visit) => visit,
            Err(failure) => {
                form.error = Some(failure.to_string());
                continue;
            }
        };
        user.chose_name = user.name != name;
        if user.chose_name {
            user.data.remember_name(&user.name);
        }
        let done = match past.carried_on(&form).unwrap_or(plan) {
            Plan::Watch(server) if way == Way::Lobby => {
                lobby::run(screen, &server, user, lobby::Purpose::Play).await
            }
            plan => super::name_and_visit(screen, plan, user).await,
        };
        match done {
            Err(Exit::Failed(failure)) => form.error = Some(failure.to_string()),
            done => return done,
        }
    }
    Ok(())
}

impl Menu {
    /// The mark goes to a seat that is new here, since its time is running.
    fn find_seats(&mut self, data: &DataDir) {
        let held_at = |server: Invite| {
            let tables = server.key.map(|key| data.seats_at(key).tables()).unwrap_or_default();
            tables.into_iter().map(move |table| {
                let mut seat = server.clone();
                seat.table = Some(table);
                seat
            })
        };
        let mut seats: Vec<Invite> = Vec::new();
        for seat in data.recent_servers().into_iter().flat_map(held_at) {
            // One server may be known by several addresses.
            if seats.len() < MOST_SEATS && seats.iter().all(|listed| listed.table != seat.table) {
                seats.push(seat);
            }
        }
        if seats != self.seats {
            (self.seats, self.chosen) = (seats, 0);
        }
    }

    /// Each item with its key, its name and what it is about.
    fn items(&self) -> Vec<(Item, char, &'static str, String)> {
        let seats = self.seats.iter().enumerate().map(|(index, seat)| {
            let table = seat.table.map(|table| table.label().to_string()).unwrap_or_default();
            let key = if index == 0 { '0' } else { ' ' };
            (Item::Seat(index), key, "Back to your seat", format!("{table} at {}", seat.address))
        });
        let others = ITEMS.into_iter().zip(KEYS.chars());
        let others = others.map(|((item, name, about), key)| (item, key, name, about.to_owned()));
        let mut items: Vec<_> = seats.chain(others).collect();
        // The smallest page has no rows for these beside all the seats.
        if self.seats.len() + 1 < MOST_SEATS {
            let about = "see what each one wins and loses".to_owned();
            items.insert(items.len() - 1, (Item::Strategies, 's', "Try strategies", about));
        }
        if self.seats.len() < MOST_SEATS {
            let place = if self.is_first_start { self.seats.len() } else { items.len() - 1 };
            items.insert(
                place,
                (Item::Learn, 'l', "Learn to play", "casino craps, in three minutes".to_owned()),
            );
        }
        items
    }

    fn choose(&mut self, input: &Input) -> Option<Item> {
        let items = self.items();
        let count = items.len();
        match input.key()? {
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('j') => {
                self.chosen = (self.chosen + 1) % count
            }
            KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k') => {
                self.chosen = (self.chosen + count - 1) % count
            }
            KeyCode::Enter | KeyCode::Char(' ') => return Some(items[self.chosen].0),
            KeyCode::Char(key) => {
                self.chosen = items.iter().position(|item| item.1 == key)?;
                return Some(items[self.chosen].0);
            }
            _ => {}
        }
        None
    }
}

impl Page for Menu {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let version = Line::raw(concat!("version ", env!("CARGO_PKG_VERSION")));
        let area = canvas.frame(
            "Welcome",
            version,
            &[("↑↓", "choose"), ("Enter", "go"), ("?", "how to play"), ("q", "quit")],
        );
        let seven = Dice::all().find(|dice| dice.0.pips() == 5 && dice.total() == 7);
        let items = self.items().len() as u16;
        let note = wrapped(&self.note, inset(area).width, theme::STRONG);
        let rest = if area.height >= items + 9 {
            let area = area.centered_vertically(Constraint::Length(items + 8 + note.len() as u16));
            dice::draw(canvas, area, seven, false);
            let motto = if area.width >= MOTTO.len() as u16 { MOTTO } else { SHORT_MOTTO };
            canvas.put(row(area, 5), Line::raw(motto).centered());
            below(area, 7)
        } else if area.height >= items + 2 + note.len() as u16 {
            let mut line = dice::in_a_row(canvas.theme, seven);
            line.push_span(format!(" {SHORT_MOTTO}"));
            canvas.put(row(area, 0), line.centered());
            below(area, 2)
        } else {
            area
        };

        // Without room for what each item is about, the list ends after the names.
        let width = if rest.width >= 62 { 62 } else { 25 };
        let list = rest.centered_horizontally(Constraint::Length(width));
        for (n, (item, key, name, about)) in self.items().into_iter().enumerate() {
            let (mark, style) = match item {
                _ if n == self.chosen => ("▶", theme::CHOSEN),
                Item::Seat(_) => (" ", theme::GOOD),
                _ => (" ", theme::PLAIN),
            };
            let item = Span::styled(format!("{mark} {key} {name:21}"), style);
            canvas.put(
                row(list, n as u16),
                Line::from(vec![item, Span::styled(format!("  {about}"), theme::QUIET)]),
            );
        }
        let foot = below(rest, items + u16::from(rest.height > items + note.len() as u16));
        canvas.put(foot, Paragraph::new(note).centered());
    }
}
