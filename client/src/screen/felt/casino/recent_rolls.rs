//! The strip with the latest totals, the length of this shooter's hand and the points made.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::palette;
use crate::{
    coach::{Run, Verdict},
    screen::canvas::{Canvas, inset, row},
    text::plural::count,
};

/// Draws on the first row of `area`.
pub(crate) fn draw(canvas: &mut Canvas<'_>, area: Rect, run: &Run) {
    canvas.buffer.set_style(row(area, 0), palette::RAIL);
    let (area, points) = (inset(row(area, 0)), count(run.points_made, "point", "points"));
    let (label, hand) = match canvas.is_narrow() {
        true => ("", format!("hand {}, {points}", run.hand)),
        false => (
            "Last rolls ",
            format!("This hand: {}, {points} made", count(run.hand, "roll", "rolls")),
        ),
    };
    let mut room = usize::from(area.width).saturating_sub(label.len() + hand.len() + 1);
    let newest_first = run.totals.iter().rev().map_while(|&(total, verdict)| {
        // A bar ends a hand, with or without colour.
        let (text, style) = match verdict {
            Verdict::Nothing => (format!("{total} "), palette::FAINT),
            Verdict::PointSet => (format!("{total} "), palette::LABEL),
            Verdict::PointMade => (format!("{total} "), palette::GOLD),
            Verdict::SevenOut => (format!("{total} │ "), palette::RED),
        };
        room = room.checked_sub(text.chars().count())?;
        Some(Span::styled(text, style))
    });
    let mut spans: Vec<_> = newest_first.chain([Span::styled(label, palette::FAINT)]).collect();
    spans.reverse();
    canvas.put(area, Line::from(spans));
    canvas.put(area, Span::styled(hand, palette::FAINT).into_right_aligned_line());
}
