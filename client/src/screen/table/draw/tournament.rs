//! What a tournament's table shows of it: the round, and the first rows of the ranking.

use craps_protocol::{
    Name, Seat,
    tournament::{Brief, Row},
};
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
    widgets::Paragraph,
};

use super::Table;
use crate::{
    screen::{
        canvas::{Canvas, below, block, fit, inset, row, theme},
        felt::casino::palette,
        tournament::{ordinal, round_title},
    },
    text::plural::count,
};

const PANEL_WIDTH: u16 = 30;
/// With fewer rows than this, the ranking takes one row above the history, and no box beside it.
const PANEL_ROWS: u16 = 6;

/// Draws in part of the history's `area`, if that has room, and returns the rest.
pub(super) fn draw(table: &Table, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let Some(brief) = table.view.tournament.as_ref().filter(|_| area.height > 1) else {
        return area;
    };
    let style = |row: &Row| seat_of(table, &row.name).map(|seat| theme::seat(seat).bold());
    if area.height < PANEL_ROWS || canvas.is_narrow() {
        if brief.rows.iter().all(|row| row.points == 0) {
            return area;
        }
        let mut line = Line::from(Span::styled(title(brief, 24), palette::GOLD));
        for row in &brief.rows {
            let words = format!("  {}. {} {}", row.rank, fit(row.name.as_str(), 12), row.points);
            let next = Span::styled(words, style(row).map_or(palette::FAINT, |_| theme::STRONG));
            if line.width() + next.width() > inset(area).width.into() {
                break;
            }
            line.push_span(next);
        }
        canvas.buffer.set_style(row(area, 0), palette::RAIL);
        canvas.put(inset(row(area, 0)), line);
        return below(area, 1);
    }
    let [rest, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(PANEL_WIDTH)]).areas(area);
    let frame = block(title(brief, PANEL_WIDTH - 4)).border_style(theme::QUIET);
    let inside = canvas.panel(side, frame.title_style(theme::STRONG.not_dim()));
    let mut rows: Vec<_> = brief.rows.iter().collect();
    // Those who play here are the last to lose their rows.
    while rows.len() > inside.height.into()
        && let Some(last) = rows.iter().rposition(|row| style(row).is_none())
    {
        rows.remove(last);
    }
    for (n, entry) in (0..).zip(rows) {
        let name = fit(entry.name.as_str(), inside.width.saturating_sub(8));
        let style = style(entry).unwrap_or_default();
        canvas.put(row(inside, n), Line::styled(format!("{:>3} {name}", entry.rank), style));
        canvas.put(row(inside, n), Paragraph::new(entry.points.to_string()).right_aligned());
    }
    rest
}

fn title(brief: &Brief, width: u16) -> String {
    fit(&brief.heading.name.to_string(), width)
}

fn seat_of(table: &Table, name: &Name) -> Option<Seat> {
    let seats = &table.view.status.as_ref()?.seats;
    Seat::BOTH.into_iter().zip(seats).find_map(|(seat, them)| (them.name == *name).then_some(seat))
}

/// Where the player at `seat` stood as the round began. In the first, nobody stands anywhere.
pub(super) fn standing(table: &Table, seat: Seat) -> Option<String> {
    let brief = table.view.tournament.as_ref().filter(|brief| brief.heading.round > 1)?;
    let row = brief.rows.iter().find(|row| seat_of(table, &row.name) == Some(seat))?;
    Some(format!("{}, {}", ordinal(row.rank), count(row.points.into(), "point", "points")))
}

pub(super) fn round(table: &Table) -> Option<String> {
    table.view.tournament.as_ref().map(|brief| round_title(&brief.heading))
}
