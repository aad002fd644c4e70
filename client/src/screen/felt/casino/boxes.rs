//! What is printed on the felt: its boxes, their labels and payouts, and the puck.

use craps_protocol::{
    Point,
    casino::{BetKind, Side, Spot},
};
use ratatui::{
    layout::Rect,
    style::Style,
    symbols::merge::MergeStrategy,
    text::{Line, Span},
    widgets::{Block, Paragraph},
};

use super::{
    Felt,
    grid::{Cell, Grid, NUMBER_ROWS},
    numerals, palette,
};
use crate::screen::canvas::{Canvas, below, row};

impl Felt<'_> {
    pub(super) fn draw_boxes(&self, canvas: &mut Canvas<'_>, grid: &Grid) {
        canvas.buffer.set_style(grid.felt, palette::FELT);
        if grid.narrow {
            grid.cells.iter().for_each(|cell| canvas.put(cell.area, Span::raw("│")));
        } else {
            let labelled = grid.cells.iter().filter(|cell| !cell.label.is_empty());
            for area in labelled.map(|cell| cell.area).chain(grid.numbers.iter().copied()) {
                let area = Rect { width: area.width + 1, height: area.height + 1, ..area };
                canvas.put(area, Block::bordered().merge_borders(MergeStrategy::Exact));
            }
        }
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
        let heading = names.height - NUMBER_ROWS.len() as u16;
        let rows = NUMBER_ROWS.map(|(name, _)| Line::styled(name, palette::SMALL_PRINT)).to_vec();
        canvas.put(below(names, heading), Paragraph::new(rows));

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
        if grid.narrow {
            return canvas.put(inside, Span::styled(cell.label, style));
        }
        if !cell.label.is_empty() {
            let air = if cell.label.chars().count() + 2 <= inside.width.into() { " " } else { "" };
            let label = Span::styled(format!("{air}{}{air}", cell.label), style);
            canvas.put(row(inside, 0), label.into_centered_line());
        }
        // With one row inside, the chips cover the small print.
        if cell.area.height > 2 || !self.has_chips_on(cell) {
            let print = Span::styled(self.small_print(cell.spot), palette::SMALL_PRINT);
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
            _ if shut => palette::FELT,
            _ if matches!(spot, Spot::Come | Spot::AnySeven | Spot::AnyCraps) => palette::RED_LABEL,
            Field => palette::GOLD,
            Line(_) | Come(_) | Moved(..) | Odds(..) | Place(_) | Hard(..) | OneRoll(..)
            | Buy(_) | Lay(_) | Hop(_) | EachOf(..) | Fire => palette::LABEL,
        }
    }

    fn small_print(&self, spot: Spot) -> String {
        use BetKind::*;
        let (paid, staked) = spot.pays(self.state.point());
        match spot.kind() {
            Field => "2 and 12 pay double".to_owned(),
            Line(Side::Dont) | Come(Side::Dont) => "bar 12".to_owned(),
            Odds(_, number) if number.is_some() || self.state.point().is_none() => String::new(),
            Line(_) | Come(_) | Moved(..) | Odds(..) | Place(_) | Hard(..) | OneRoll(..)
            | Buy(_) | Lay(_) | Hop(_) | EachOf(..) | Fire => {
                format!("{paid} to {staked}")
            }
        }
    }
}

/// `area` without its left border.
fn within(area: Rect) -> Rect {
    Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area }
}
