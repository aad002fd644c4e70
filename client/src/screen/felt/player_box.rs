//! The box around a player and the figures in it, in both games.

use craps_protocol::{Match, Seat};
use ratatui::{
    text::Line,
    widgets::{Block, BorderType},
};

use crate::screen::canvas::{block, fit, theme};

/// The box around a player, `width` columns wide, with any `note` on its lower edge.
pub(crate) fn player_box(
    state: &Match,
    seat: Seat,
    you: Option<Seat>,
    note: Option<&str>,
    width: u16,
) -> Block<'static> {
    let has_dice = state.phase().shooter() == Some(seat);
    let won = state.result().is_some_and(|result| result.winner == Some(seat));
    let mark = if has_dice { format!("{} ", theme::HAS_DICE) } else { String::new() };
    let you = if you == Some(seat) { " (you)" } else { "" };
    let name = fit(state.name(seat).as_str(), width - 6 - you.len() as u16);
    let mut frame = block(format!("{mark}{name}{you}"))
        .border_style(theme::seat(seat))
        .title_style(theme::STRONG);
    if has_dice {
        frame = frame.border_type(BorderType::Thick);
    } else if won {
        frame = frame.border_type(BorderType::Double);
    }
    if let Some(note) = note.or(won.then_some("winner")) {
        frame = frame.title_bottom(Line::styled(format!(" {note} "), theme::STRONG));
    }
    frame
}

/// In threes, so that a fortune can be read at a glance.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
