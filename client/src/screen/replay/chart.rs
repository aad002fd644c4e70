//! How the chance to win, or each player's chips, went over a match.

use craps_protocol::{Match, Seat};
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
};

use crate::{
    screen::canvas::{Canvas, block, fit, row, theme},
    timeline::Timeline,
};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

struct Chart<'a> {
    title: String,
    /// Whose colour it takes.
    seat: Seat,
    /// One for each event.
    values: &'a [f64],
    least: f64,
    most: f64,
    /// For the top, the middle and the bottom of the axis.
    labels: (String, Option<&'static str>, String),
}

/// The width stands for the whole match; what comes after `at` is not given away. The chance
/// to win is that of `you`, or else of the first seat.
pub(crate) fn draw(
    canvas: &mut Canvas<'_>,
    area: Rect,
    timeline: &Timeline,
    at: usize,
    state: &Match,
    you: Option<Seat>,
) {
    if !timeline.chances.is_empty() {
        let seat = you.unwrap_or(Seat::ZERO);
        let title = format!("{}'s chance to win", fit(state.name(seat).as_str(), 24));
        let labels = ("100%".into(), Some("50%"), "0%".into());
        let own = |&first: &f64| if seat == Seat::ZERO { first } else { 1.0 - first };
        let values: Vec<_> = timeline.chances.iter().map(own).collect();
        let chart = Chart { title, seat, values: &values, least: 0.0, most: 1.0, labels };
        return draw_one(canvas, area, chart, at);
    }
    // Both players' charts have one scale, so that they can be compared.
    let (least, most) = timeline.extremes[at];
    // Room below, so that the lowest point still shows.
    let least = (least - (most - least) / 4.0 - 1.0).max(0.0).floor();
    let areas = Layout::horizontal(state.seats().map(|_| Constraint::Fill(1))).split(area);
    for (seat, &area) in state.seats().zip(areas.iter()) {
        let name = fit(state.name(seat).as_str(), area.width.saturating_sub(12));
        let title = if state.is_solo() { "Chips".to_owned() } else { format!("{name}'s chips") };
        let labels = (format!("{most:.0}"), None, format!("{least:.0}"));
        let values = &timeline.chips[seat.index()];
        draw_one(canvas, area, Chart { title, seat, values, least, most, labels }, at);
    }
}

fn draw_one(canvas: &mut Canvas<'_>, area: Rect, chart: Chart<'_>, at: usize) {
    let Chart { title, seat, values, least, most, labels: (top, middle, bottom) } = chart;
    let inside = canvas
        .panel(area, block(title).border_style(theme::QUIET).title_style(theme::PLAIN.not_dim()));
    let [axis, plot] =
        Layout::horizontal([Constraint::Length(top.len() as u16), Constraint::Fill(1)])
            .spacing(1)
            .areas(inside);
    for (label, y) in [top, bottom].into_iter().zip([0, inside.height.saturating_sub(1)]) {
        canvas.put(row(axis, y), Line::raw(label).right_aligned());
    }

    // Only an odd number of rows has one in the middle.
    let middle = middle.filter(|_| plot.height % 2 == 1).map(|label| (plot.height / 2, label));
    if let Some((y, label)) = middle {
        canvas.put(row(axis, y), Line::raw(label).right_aligned());
    }

    // A column stands for an equal share of the events, and shows the last of them seen so far.
    let (columns, events) = (usize::from(plot.width), values.len());
    let heights: Vec<_> = (0..columns)
        .map(|column| {
            let (first, last) = (column * events / columns, ((column + 1) * events - 1) / columns);
            let share = (values[last.min(at)] - least) / (most - least);
            (first <= at).then(|| (share * f64::from(plot.height * 8)).round() as usize)
        })
        .collect();
    for y in 0..plot.height {
        let floor = usize::from(plot.height - 1 - y) * 8;
        let cells = heights.iter().map(|height| match *height {
            Some(height) if height > floor => {
                Span::styled(EIGHTHS[(height - floor).min(8)], theme::seat(seat))
            }
            None if floor == 0 => Span::styled("·", theme::QUIET),
            _ if middle.is_some_and(|(middle, _)| middle == y) => Span::styled("─", theme::QUIET),
            _ => Span::raw(" "),
        });
        canvas.put(row(plot, y), Line::from_iter(cells));
    }
}
