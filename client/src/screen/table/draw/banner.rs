//! The banner that gives the result of a match.

use craps_protocol::{EndReason, Match, Seat};
use ratatui::{
    layout::Rect,
    text::Line,
    widgets::{BorderType, Paragraph},
};

use crate::{
    screen::canvas::{Canvas, below, block, theme, wrapped},
    text::narration,
};

/// Draws at the top of `rest`, if the match has ended, and returns what is left.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    rest: Rect,
    state: &Match,
    you: Option<Seat>,
    tallies: bool,
) -> Rect {
    let Some(end) = state.result() else { return rest };

    let style = end.winner.map_or(theme::PLAIN, |seat| theme::outcome(seat, true, you));
    let headline = narration::result(state, end);
    let mut lines = wrapped(&headline, rest.width.saturating_sub(4), style.bold());
    if tallies && !canvas.is_narrow() {
        lines.extend(narration::tallies(state).map(Line::raw));
    }
    let by_the_dice = matches!(end.reason, EndReason::Rolls | EndReason::Bust);
    let title = match end.winner {
        Some(_) if end.winner == you => "You win!",
        None if by_the_dice && !state.is_solo() => "A draw",
        _ => "Match over",
    };
    let banner = Rect { height: rest.height.min(lines.len() as u16 + 2), ..rest };
    let inside =
        canvas.panel(banner, block(title).border_type(BorderType::Double).border_style(style));
    canvas.put(inside, Paragraph::new(lines).centered());
    below(rest, banner.height)
}
