//! The menu that plain `craps` opens.

use craps_protocol::{Dice, Name};
use crossterm::event::KeyCode;
use ratatui::{
    layout::Constraint,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, Page, below, fit, row},
    dice,
    help::Help,
    setup::{self, Way},
    terminal::{Input, Screen, Stop},
    theme,
};
use crate::{commands::login_name, home::Home};

#[derive(Clone, Copy)]
enum Item {
    Play(Way),
    Help,
}

const ITEMS: [(Item, &str, &str); 7] = [
    (Item::Play(Way::Computer), "Play the computer", "first to three wins"),
    (Item::Play(Way::Hotseat), "Two at this keyboard", "take turns with a friend"),
    (Item::Play(Way::Solo), "Solo", "you against the house, for chips"),
    (Item::Play(Way::Host), "Host a table", "invite someone over the network"),
    (Item::Play(Way::Join), "Join a table", "with an invite or an address"),
    (Item::Play(Way::Watch), "Watch", "follow a match live"),
    (Item::Help, "How to play", "the rules, on one page"),
];

#[derive(Default)]
pub(super) struct Menu {
    chosen: usize,
    /// How the last match ended.
    note: String,
}

pub(super) async fn run(screen: &mut Screen, home: &Home) -> Result<(), Stop> {
    let mut menu = Menu::default();
    let mut name = login_name();
    loop {
        let input = screen.ask(&menu).await?;
        if input.is_back() {
            return Ok(());
        }
        match menu.choose(&input) {
            Some(Item::Play(way)) => play(screen, way, &mut name, home).await?,
            Some(Item::Help) => while screen.ask(&Help).await? == Input::Resize {},
            None => {}
        }
        menu.note = screen.farewell.first().cloned().unwrap_or_default();
    }
}

/// What goes wrong is shown on the form, where it can be put right.
async fn play(screen: &mut Screen, way: Way, name: &mut Name, home: &Home) -> Result<(), Stop> {
    let mut form = setup::form(way, name);
    while let Some((plan, visitor)) =
        form.fill(screen, |form| setup::read(way, form, name, home)).await?
    {
        let used = visitor.name.clone();
        match super::visit(screen, plan, visitor).await {
            Err(Stop::Failed(failure)) => form.error = Some(failure.to_string()),
            done => {
                *name = used;
                return done;
            }
        }
    }
    Ok(())
}

impl Menu {
    fn choose(&mut self, input: &Input) -> Option<Item> {
        let count = ITEMS.len();
        match input.key()? {
            KeyCode::Down | KeyCode::Tab | KeyCode::Char('j') => {
                self.chosen = (self.chosen + 1) % count
            }
            KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k') => {
                self.chosen = (self.chosen + count - 1) % count
            }
            KeyCode::Enter | KeyCode::Char(' ') => return Some(ITEMS[self.chosen].0),
            KeyCode::Char('?') => return Some(Item::Help),
            KeyCode::Char(digit) => {
                self.chosen =
                    (digit.to_digit(10)? as usize).checked_sub(1).filter(|&n| n < count)?;
                return Some(ITEMS[self.chosen].0);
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
        let area = area.centered_vertically(Constraint::Length(ITEMS.len() as u16 + 10));
        dice::draw(
            canvas,
            area,
            Dice::all().find(|dice| dice.0.pips() == 5 && dice.total() == 7),
            false,
        );
        let motto = "7 or 11 wins. 2, 3 or 12 loses. Roll anything else again before a 7.";
        canvas.put(row(area, 5), Line::raw(motto).centered());

        let list = below(area, 7).centered_horizontally(Constraint::Length(62));
        for (n, (_, name, about)) in ITEMS.iter().enumerate() {
            let (mark, style) =
                if n == self.chosen { ("▶", theme::CHOSEN) } else { (" ", theme::PLAIN) };
            let item = Span::styled(format!("{mark} {} {name:21}", n + 1), style);
            canvas.put(
                row(list, n as u16),
                Line::from(vec![item, Span::styled(format!("  {about}"), theme::QUIET)]),
            );
        }
        let note = Line::styled(fit(&self.note, area.width), theme::STRONG);
        canvas.put(row(area, ITEMS.len() as u16 + 8), note.centered());
    }
}
