//! How the chance to win, or a solo player's chips, went over a match.

use craps_protocol::{Match, Seat};
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
};

use crate::screen::{
    canvas::{Canvas, block, fit, row},
    theme,
};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// The width stands for the whole match; what comes after `at` is not given away.
pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    fortunes: &[f64],
    at: usize,
    state: &Match,
) {
    let seen = &fortunes[..=at];
    let (title, least, most, labels) = if state.is_solo() {
        let (least, most) = seen
            .iter()
            .fold((f64::MAX, 0.0_f64), |(least, most), &chips| (least.min(chips), most.max(chips)));
        // Room below, so that the lowest point still shows.
        let least = (least - (most - least) / 4.0 - 1.0).max(0.0).floor();
        ("Chips".to_owned(), least, most, [most, least].map(|chips| format!("{chips:.0}")))
    } else {
        let title = format!("{}'s chance to win", fit(state.name(Seat::ZERO).as_str(), 24));
        (title, 0.0, 1.0, ["100%", "0%"].map(String::from))
    };
    let inside = canvas
        .panel(area, block(title).border_style(theme::QUIET).title_style(theme::PLAIN.not_dim()));
    let [axis, plot] =
        Layout::horizontal([Constraint::Length(labels[0].len() as u16), Constraint::Fill(1)])
            .spacing(1)
            .areas(inside);
    for (label, y) in labels.into_iter().zip([0, inside.height.saturating_sub(1)]) {
        canvas.put(row(axis, y), Line::raw(label).right_aligned());
    }

    // Only an odd number of rows has one in the middle.
    let even_chance = (!state.is_solo() && plot.height % 2 == 1).then_some(plot.height / 2);
    if let Some(y) = even_chance {
        canvas.put(row(axis, y), Line::raw("50%").right_aligned());
    }

    // A column stands for an equal share of the events, and shows the last of them seen so far.
    let (columns, events) = (usize::from(plot.width), fortunes.len());
    let heights: Vec<_> = (0..columns)
        .map(|column| {
            let (first, last) = (column * events / columns, ((column + 1) * events - 1) / columns);
            let share = (seen[last.min(at)] - least) / (most - least);
            (first <= at).then(|| (share * f64::from(plot.height * 8)).round() as usize)
        })
        .collect();
    for y in 0..plot.height {
        let floor = usize::from(plot.height - 1 - y) * 8;
        let cells = heights.iter().map(|height| match *height {
            Some(height) if height > floor => {
                Span::styled(EIGHTHS[(height - floor).min(8)], theme::seat(Seat::ZERO))
            }
            None if floor == 0 => Span::styled("·", theme::QUIET),
            _ if even_chance == Some(y) => Span::styled("─", theme::QUIET),
            _ => Span::raw(" "),
        });
        canvas.put(row(plot, y), Line::from_iter(cells));
    }
}
