//! What is printed on the felt: its boxes, their labels and payouts, and the puck.

use craps_protocol::{
    Point,
    casino::{self, BetKind, Side, Spot},
};
use ratatui::{
    layout::Rect,
    style::Style,
    symbols::merge::MergeStrategy,
    text::{Line, Span},
    widgets::{Block, Borders, Clear, Paragraph},
};

use super::{
    Felt, bonus,
    grid::{Cell, Grid},
    numerals, palette,
};
use crate::screen::canvas::{Canvas, below, row};

impl Felt<'_> {
    pub(super) fn draw_boxes(&self, canvas: &mut Canvas<'_>, grid: &Grid) {
        canvas.buffer.set_style(grid.felt, palette::FELT);
        if grid.narrow {
            grid.cells.iter().for_each(|cell| canvas.put(cell.area, Span::raw("│")));
        } else {
            let labelled = grid.cells.iter().filter(|cell| cell.area.height > 1);
            for area in labelled.map(|cell| cell.area).chain(grid.numbers.iter().copied()) {
                let area = Rect { width: area.width + 1, height: area.height + 1, ..area };
                canvas.put(area, Block::bordered().merge_borders(MergeStrategy::Exact));
            }
        }
        draw_hop_rows(canvas, grid);
        self.draw_numbers(canvas, grid);
        grid.cells.iter().for_each(|cell| self.draw_cell(canvas, grid, cell));
        if let Some(cell) = self.chosen.and_then(|(_, spot)| grid.cell(spot)) {
            let inside = within(below(cell.area, u16::from(cell.area.height > 1)));
            let lit = if canvas.theme.colour { palette::LIT } else { Style::new().underlined() };
            canvas.buffer.set_style(inside, lit);
            for (x, mark) in [(cell.area.x, "▶"), (cell.area.right(), "◀")] {
                let at = Rect { x, width: 1, ..cell.chips }.intersection(grid.felt);
                canvas.put(at, Span::styled(mark, palette::GOLD));
            }
        }
    }

    fn draw_numbers(&self, canvas: &mut Canvas<'_>, grid: &Grid) {
        let point = self.state.point();
        let names = if grid.narrow { grid.numbers[0] } else { within(grid.numbers[0]) };
        if point.is_none() {
            canvas.put(row(names, 0), Span::styled(" OFF ", palette::PUCK_OFF));
        }
        let heading = names.height - grid.row_names.len() as u16;
        let rows = grid.row_names.iter().map(|&name| Line::styled(name, palette::SMALL_PRINT));
        canvas.put(below(names, heading), Paragraph::new(rows.collect::<Vec<_>>()));
        if grid.hides_rows {
            canvas.put(
                row(grid.felt, 0),
                Span::styled("…", palette::LABEL).into_right_aligned_line(),
            );
        }

        for (number, &area) in Point::ALL.into_iter().zip(&grid.numbers[1..]) {
            let large = heading > 1 && canvas.theme.unicode;
            let on = point == Some(number);
            let text = match number.total() {
                _ if grid.narrow && on => format!("ON {number}"),
                _ if grid.narrow => number.to_string(),
                _ if large => if on { "  ON  " } else { "" }.to_owned(),
                _ if on => format!(" ON {number} "),
                6 => " SIX ".to_owned(),
                9 => " NINE ".to_owned(),
                _ => format!(" {number} "),
            };
            let style = if on { palette::PUCK_ON } else { palette::GOLD };
            canvas.put(row(within(area), 0), Span::styled(text, style).into_centered_line());
            if large {
                let lines = numerals::large(number).map(|text| Line::styled(text, palette::GOLD));
                canvas.put(below(within(area), 1), Paragraph::new(lines.to_vec()).centered());
            }
        }
    }

    fn draw_cell(&self, canvas: &mut Canvas<'_>, grid: &Grid, cell: &Cell) {
        let (inside, style) = (within(cell.area), self.label_style(cell.spot));
        let mut label = Line::from(Span::styled(cell.label.trim_end(), style));
        label.extend(bonus::lamps(self, cell.spot, grid.narrow));
        if grid.narrow || cell.is_hop() {
            return canvas.put(inside, label);
        }
        if !cell.label.is_empty() {
            if label.width() + 2 <= inside.width.into() {
                label.spans.insert(0, Span::styled(" ", style));
                label.push_span(Span::styled(" ", style));
            }
            canvas.put(row(inside, 0), label.centered());
        }
        // With one row inside, the chips cover the small print.
        if cell.area.height > 2 || !self.has_chips_on(cell) {
            // Three bright rows of it would drown the chips on the numbers.
            let is_faint = matches!(cell.spot, Spot::Buy(_) | Spot::Lay(_));
            let style = if is_faint { palette::FAINT_PRINT } else { palette::SMALL_PRINT };
            let print = Span::styled(self.small_print(cell.spot), style);
            canvas.put(row(inside, u16::from(cell.area.height > 1)), print.into_centered_line());
        }
    }

    /// A spot that takes no bet now is faint.
    fn label_style(&self, spot: Spot) -> Style {
        let shut = self.chosen.is_some_and(|(seat, _)| {
            *self.state.betting(seat).allowed(spot, &self.bets[seat.index()]).end() == 0
        });
        use BetKind::*;
        match spot.kind() {
            _ if bonus::wins(self).iter().any(|win| win.spot == spot) => palette::LAMP,
            _ if shut => palette::FELT,
            _ if matches!(spot, Spot::Come | Spot::AnySeven | Spot::AnyCraps) => palette::RED_LABEL,
            Field => palette::GOLD,
            Line(_) | Come(_) | Moved(..) | Odds(..) | Place(_) | Hard(..) | OneRoll(..)
            | Buy(_) | Lay(_) | Hop(_) | EachOf(..) | Fire => palette::LABEL,
        }
    }

    fn small_print(&self, spot: Spot) -> String {
        use BetKind::*;
        let casino::TableState { house, point, .. } = self.state.table();
        let (paid, staked) = spot.pays(point);
        match spot.kind() {
            Field if house.field_12 == 3 => "2 double, 12 triple".to_owned(),
            Field => "2 and 12 pay double".to_owned(),
            Buy(_) | Lay(_) => format!("{paid}:{staked} -5%"),
            Fire => casino::FIRE_PAYS.map(|(_, paid)| paid.to_string()).join("/") + " to 1",
            Odds(_, None) if house.odds == casino::Odds::Times(0) => "no odds".to_owned(),
            Odds(_, None) if let (casino::Odds::Times(times), None) = (house.odds, point) => {
                format!("{times}x")
            }
            Line(Side::Dont) | Come(Side::Dont) => "bar 12".to_owned(),
            Odds(_, number) if number.is_some() || point.is_none() => String::new(),
            Line(_) | Come(_) | Moved(..) | Odds(..) | Place(_) | Hard(..) | OneRoll(..)
            | Hop(_) | EachOf(..) => {
                format!("{paid} to {staked}")
            }
        }
    }
}

/// The box of the hops, with its name and a count of those that have no room.
fn draw_hop_rows(canvas: &mut Canvas<'_>, grid: &Grid) {
    let hops = || grid.cells.iter().filter(|cell| cell.is_hop());
    let Some(top) = hops().map(|cell| cell.area.y).min() else { return };
    let rows = below(grid.hops, top - grid.hops.y);
    let whole = Rect { width: grid.felt.width, height: grid.felt.bottom() - rows.y, ..rows };
    if top > grid.hops.y {
        let area = whole.union(grid.hops);
        canvas.put(area, Block::bordered().merge_borders(MergeStrategy::Exact));
    } else {
        let sides = Borders::LEFT | Borders::RIGHT | Borders::BOTTOM;
        canvas.put(whole, Clear);
        canvas.buffer.set_style(whole, palette::FELT);
        canvas.buffer.set_style(Rect { width: whole.width, ..rows }, palette::HOPS);
        canvas.put(whole, Block::new().borders(if grid.narrow { Borders::LEFT } else { sides }));
    }
    canvas.put(within(rows), Span::styled("HOPS", palette::LABEL));
    for cell in hops() {
        canvas.put(cell.area, Span::raw("│"));
    }
    if grid.hops_left_out > 0 {
        let count = Span::styled(format!("{} more", grid.hops_left_out), palette::SMALL_PRINT);
        canvas.put(below(rows, rows.height - 1), count.into_right_aligned_line());
    }
}

/// `area` without its left border.
fn within(area: Rect) -> Rect {
    Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area }
}
