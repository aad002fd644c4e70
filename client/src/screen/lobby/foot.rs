//! The foot of the lobby: challenges, the line being typed, and the row that names the keys.

use craps_protocol::Person;
use ratatui::{
    layout::Rect,
    style::Style,
    widgets::{BorderType, Paragraph},
};

use super::{List, Lobby, Mode, tournaments};
use crate::{
    data::Mutes,
    lobby_client::LobbyView,
    screen::canvas::{Canvas, below, block, fit, inset, theme, wrapped},
    text::{lists, lobby},
};

/// The most rows that a message takes from the lists.
const MESSAGE_ROWS: usize = 3;
/// The rows that the lists and the chat keep, however long a challenge's terms are.
const LEAST_ROWS: u16 = 3;

/// Draws at the foot of `area`, and returns the rest.
pub(super) fn draw(
    lobby: &Lobby,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    view: &LobbyView,
) -> Rect {
    let width = inset(area).width;
    let message = lobby.refusal.as_ref().or(lobby.trouble.as_ref());
    let mut message = message.map(|why| wrapped(why, width, theme::BAD.bold())).unwrap_or_default();
    message.truncate(MESSAGE_ROWS);
    let line = inset(take_rows(&mut area, 1));
    lobby.line.draw(canvas, line, "", &[]);
    if message.is_empty() {
        message = match lobby.tournaments.successor(view) {
            Some(one) => {
                let name = fit(&one.heading.name.to_string(), 24);
                let news =
                    format!("{name} is on now. {}", tournaments::advice_from_afar(one, view));
                wrapped(&news, width, theme::GOOD.bold())
            }
            None => wrapped(&hint(lobby, view), width, theme::PLAIN),
        };
        message.truncate(MESSAGE_ROWS - 1);
    }
    canvas.put(inset(take_rows(&mut area, message.len() as u16)), Paragraph::new(message));

    let Some((title, text, style)) = question(lobby, view) else { return area };
    if canvas.is_narrow() {
        let lines = wrapped(&text, width, style.bold());
        let rows = (lines.len() as u16).min(area.height.saturating_sub(LEAST_ROWS));
        canvas.put(inset(take_rows(&mut area, rows)), Paragraph::new(lines));
    } else {
        let lines = wrapped(&text, width - 2, theme::STRONG);
        let frame = block(title).border_type(BorderType::Double).border_style(style);
        let inside = canvas.panel(take_rows(&mut area, lines.len() as u16 + 2), frame);
        canvas.put(inside, Paragraph::new(lines));
    }
    area
}

/// What waits for an answer, from the user or to them, with its title.
fn question(lobby: &Lobby, view: &LobbyView) -> Option<(String, String, Style)> {
    if let Mode::Offer(offer) = &lobby.mode {
        return Some(("A table is waiting".to_owned(), lobby::offer(&offer.waiting), theme::GOOD));
    }
    let to_us = view.challenges.iter().filter(|open| open.to == view.name).count();
    let (title, style) = match to_us {
        0 => ("Your challenge: type cancel to withdraw it".to_owned(), theme::OWN),
        1 => ("A challenge".to_owned(), theme::GOOD),
        _ => (format!("{to_us} challenges: mark a person to see theirs"), theme::GOOD),
    };
    let open = lobby.marks.challenge_to_us(view).or(view.challenges.first())?;
    Some((title, lobby::challenged(open, &view.name), style))
}

/// About the marked row. A narrow list has no room for a table's rules, so they are here.
fn hint(lobby: &Lobby, view: &LobbyView) -> String {
    match lobby.marks.focus {
        _ if matches!(lobby.mode, Mode::Offer(_)) => String::new(),
        _ if let Some(shown) = lobby.tournaments.on_page(view) => {
            tournaments::advice(shown, view).to_owned()
        }
        List::Tables if let Some(row) = lobby.marks.chosen_table(view) => {
            let whose = match row.players.len() {
                _ if view.own.contains(&row.table) => "Your seat is held",
                0 | 1 if lists::has_any(row, &view.muted) => "You have muted this player",
                0 | 1 => "A seat is free",
                _ => "Playing",
            };
            format!("{whose}: {}.", lists::table_rules(row))
        }
        // Under a challenge, this would seem to be about the challenger.
        List::People if !view.challenges.is_empty() => String::new(),
        List::People if let Some(person) = lobby.marks.chosen_person(view) => {
            let owns = if person.claimed { "has claimed" } else { "has not claimed" };
            format!("{} {owns} that name.", fit(person.name.as_str(), 24))
        }
        _ => String::new(),
    }
}

/// The keys that work right now, beginning with what `enter` does.
pub(super) fn keys<'a>(
    lobby: &Lobby,
    enter: Option<&'a str>,
    view: &LobbyView,
    mutes: &Mutes,
) -> Vec<(&'static str, &'a str)> {
    let mut keys = Vec::from_iter(enter.map(|does| ("Enter", does)));
    match (&lobby.mode, lobby.marks.challenge_to_us(view)) {
        _ if !lobby.line.is_empty() => return [keys, vec![("Esc", "clear")]].concat(),
        (Mode::Offer(_), _) => {
            return vec![("Enter", "sit there"), ("n", "open mine"), ("Esc", "back")];
        }
        (_, Some(_)) => keys.extend([("a", "accept"), ("d", "decline")]),
        _ => {}
    }
    if let Some(shown) = lobby.tournaments.on_page(view) {
        let hides_podium = lobby.tournaments.page.as_ref().is_some_and(|page| page.hides_podium);
        let other = if hides_podium { "podium" } else { "ranking" };
        keys.extend(shown.heading.champion.as_ref().map(|_| ("Tab", other)));
        keys.extend([("t TEXT", "talk"), ("↑↓", "scroll")]);
        keys.extend(lobby.tournaments.next(view).map(|_| ("g", "next tournament")));
        return [keys, vec![("?", "help"), ("Esc", "lobby")]].concat();
    }
    let mut mute = None;
    match lobby.marks.focus {
        List::Tables => {
            let has_seat =
                lobby.marks.chosen_table(view).is_some_and(|row| lobby.would_sit(row, view));
            keys.extend(has_seat.then_some(("w", "watch")));
        }
        List::People => {
            let does = |person: &Person| if mutes.has(&person.name) { "unmute" } else { "mute" };
            mute = lobby.marks.chosen_person(view).map(|person| ("m", does(person)));
        }
    }
    let other = if lobby.marks.focus == List::Tables { "people" } else { "tables" };
    keys.extend([("t TEXT", "talk"), ("Tab", other), ("n", "new")]);
    keys.push(("s", "standings"));
    keys.extend(view.has_tournaments.then_some(("o", "tournament")));
    keys.extend(mute);
    keys.extend([
        ("p", "private"),
        ("r", "replays"),
        ("k", "claim"),
        ("?", "help"),
        ("q", "leave"),
    ]);
    keys
}

/// Takes the last `rows` off `area`, and returns them.
fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let foot = below(*area, area.height.saturating_sub(rows));
    area.height -= foot.height;
    foot
}
