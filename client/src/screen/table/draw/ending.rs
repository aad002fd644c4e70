//! The page at the end of a match: the winner, the turning point, each player's luck and the chart.

use craps_protocol::{EndReason, Match, MatchEnded};
use ratatui::{
    layout::Rect,
    text::Line,
    widgets::{BorderType, Paragraph},
};

use super::{Table, headings::history_title};
use crate::{
    coach::lesson,
    plan::Plan,
    screen::{
        canvas::{Canvas, below, block, inset, theme, wrapped},
        replay::chart,
        table::ending::Ending,
    },
    text::narration,
};

/// The rows that are kept for the last roll and chat.
const HISTORY_ROWS: u16 = 2;
/// With its box.
const CHART_ROWS: std::ops::RangeInclusive<u16> = 4..=14;

/// Draws under the players, in all of `area`.
pub(super) fn draw(
    table: &Table,
    canvas: &mut Canvas<'_>,
    area: Rect,
    (state, end): (&Match, &MatchEnded),
    ending: &Ending,
) {
    let (you, narrow) = (table.you(), canvas.is_narrow());
    let style = end.winner.map_or(theme::PLAIN, |seat| theme::outcome(seat, true, you));
    let by_the_dice = matches!(end.reason, EndReason::Rolls | EndReason::Bust);
    let title = match end.winner {
        Some(_) if end.winner == you => "You win!",
        None if by_the_dice && !state.is_solo() => "A draw",
        _ => "Match over",
    };
    let words: Vec<_> = match table.visit.plan {
        Plan::Lesson if by_the_dice => vec![lesson::ENDING.to_owned()],
        _ => ending.summary.review(narrow),
    };
    // A narrow page has no rows or columns to spare for the box.
    let width = area.width.saturating_sub(if narrow { 2 } else { 4 });
    let mut lines = wrapped(&narration::result(state, end), width, style.bold());
    lines.extend(words.iter().flat_map(|text| wrapped(text, width, theme::PLAIN)));
    let rows = lines.len() as u16 + if narrow { 0 } else { 2 };
    let result = Rect { height: rows.min(area.height.saturating_sub(1)), ..area };
    let inside = match narrow {
        true => inset(result),
        false => {
            canvas.panel(result, block(title).border_type(BorderType::Double).border_style(style))
        }
    };
    let mut lines = lines.into_iter();
    let headline = lines.next().map(|line| if narrow { line } else { line.centered() });
    canvas
        .put(inside, Paragraph::new(headline.into_iter().chain(lines).collect::<Vec<Line<'_>>>()));

    let mut rest = below(area, result.height);
    let spare = rest.height.saturating_sub(if narrow { 1 } else { HISTORY_ROWS });
    if spare >= *CHART_ROWS.start() {
        let plot = Rect { height: spare.min(*CHART_ROWS.end()), ..rest };
        chart::draw(canvas, plot, &ending.timeline, ending.timeline.last(), state, you);
        rest = below(rest, plot.height);
    }
    match rest.height {
        ..5 => table.history.scrollback.draw_without_box(canvas, rest),
        _ => table.history.scrollback.draw(canvas, rest, &history_title(table, rest.width)),
    }
}
