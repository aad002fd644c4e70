//! Where each spot lies on the screen, for drawing, the arrows and the mouse.

use craps_protocol::{
    Point,
    casino::{Spot, Spot::*},
};
use ratatui::layout::{Constraint, Position, Rect};

use super::numerals;
use crate::screen::{canvas::below, felt::dice};

/// A row of boxes: the spot, the label and the share of the width of each.
type Band = &'static [(Spot, &'static str, u16)];

#[rustfmt::skip]
const WIDE: [Band; 3] = [
    &[(Come, "C O M E", 28), (DontCome, "DON'T COME", 15),
      (Hard4, "HARD 4", 9), (Hard6, "HARD 6", 9), (Hard8, "HARD 8", 9), (Hard10, "HARD 10", 9)],
    &[(Field, "FIELD  2 3 4 9 10 11 12", 43),
      (Two, "TWO", 9), (Three, "THREE", 9), (Eleven, "ELEVEN", 9), (Twelve, "TWELVE", 9)],
    &[(Pass, "PASS LINE", 16), (PassOdds, "ODDS", 12), (DontPass, "DON'T PASS", 15),
      (DontPassOdds, "ODDS", 9), (AnySeven, "ANY 7", 13), (AnyCraps, "ANY CRAPS", 14)],
];

#[rustfmt::skip]
const NARROW: [Band; 4] = [
    &[(Come, "COME", 11), (DontCome, "DON'T COME", 16), (Field, "FIELD", 13)],
    &[(Pass, "PASS", 10), (PassOdds, "ODDS", 10), (DontPass, "DON'T", 11), (DontPassOdds, "ODDS", 9)],
    &[(Hard4, "H4", 8), (Hard6, "H6", 8), (Hard8, "H8", 8), (Hard10, "H10", 8), (AnySeven, "7", 8)],
    &[(Two, "2", 7), (Three, "3", 7), (Eleven, "11", 8), (Twelve, "12", 8), (AnyCraps, "CRAPS", 10)],
];

/// The name of a row in each number's box, and its spot for that number.
type NumberRow = (&'static str, fn(Point) -> Spot);

/// A come bet shares a cell with its odds, since a roll puts it there.
pub(super) const NUMBER_ROWS: [NumberRow; 3] =
    [("don't", DontComeOdds), ("come", ComeOdds), ("place", Place)];

pub(crate) struct Grid {
    pub(super) narrow: bool,
    pub(super) large_dice: bool,
    pub(super) players: Rect,
    pub(super) dice: Rect,
    pub(super) felt: Rect,
    /// The box that names the numbers' rows, and then the box of each number.
    pub(super) numbers: Vec<Rect>,
    pub(super) cells: Vec<Cell>,
}

/// The place of one spot. Neighbours share a border.
pub(super) struct Cell {
    pub spot: Spot,
    /// Empty for a row in a number's box.
    pub label: &'static str,
    /// With its left and top borders.
    pub area: Rect,
    /// The row that its chips lie on.
    pub chips: Rect,
}

impl Grid {
    /// Lays the table out at the top of `area`, leaving some rows for what goes under it.
    pub(crate) fn new(area: Rect, narrow: bool) -> Self {
        let roomy = |rows| !narrow && area.height >= rows;
        let large_dice = roomy(35) && area.width >= 104;
        let (die_width, die_height) = dice::size(large_dice);
        let (height, dice_width) = match narrow {
            true => (1 + u16::from(area.height >= 16), 7),
            false => (die_height, 2 * die_width + 14),
        };
        let players = Rect { height, ..area };
        let top = players.bottom();
        // The last column is the right border.
        let across = Rect { width: area.width.saturating_sub(u16::from(!narrow)), ..area };

        let heading = 1 + if roomy(31) { numerals::ROWS } else { 0 };
        let shares = if narrow { [5, 5, 6, 6, 6, 6, 6] } else { [7, 12, 12, 12, 12, 12, 12] };
        let numbers = columns(Rect { y: top, height: heading + 3, ..across }, &shares);
        let mut cells = Vec::new();
        let mut y = top + heading;
        for (_, spot) in NUMBER_ROWS {
            for (number, column) in Point::ALL.into_iter().zip(&numbers[1..]) {
                cells.push(Cell::new(spot(number), "", Rect { y, height: 1, ..*column }, 0));
            }
            y += 1;
        }
        let (bands, height) =
            if narrow { (&NARROW[..], 1) } else { (&WIDE[..], 2 + u16::from(roomy(27))) };
        for band in bands {
            let shares: Vec<_> = band.iter().map(|&(.., share)| share).collect();
            let areas = columns(Rect { y, height, ..across }, &shares);
            cells.extend(band.iter().zip(areas).map(|(&(spot, label, _), area)| {
                Cell::new(spot, label, area, if narrow { label.len() as u16 } else { 0 })
            }));
            y += height;
        }
        let felt = Rect { y: top, height: y - top + u16::from(!narrow), ..area };
        let dice = players.centered_horizontally(Constraint::Length(dice_width));
        Self { narrow, large_dice, players, dice, felt, numbers, cells }
    }

    pub(crate) fn spot_at(&self, at: Position) -> Option<Spot> {
        let cell = self.cells.iter().find(|cell| cell.area.contains(at));
        let mut numbers = Point::ALL.into_iter().zip(&self.numbers[1..]);
        // A click on a number itself means the number.
        let number = numbers.find(|(_, area)| area.contains(at)).map(|(number, _)| Place(number));
        cell.map(|cell| cell.spot).or(number)
    }

    pub(crate) fn is_on_dice(&self, at: Position) -> bool {
        self.dice.contains(at)
    }

    /// The spot one step to the right and down from `spot`, or that one at the felt's edge.
    pub(crate) fn beside(&self, spot: Spot, (right, down): (i8, i8)) -> Spot {
        let Some(area) = self.cell(spot).map(|cell| cell.area) else { return spot };
        let step = |direction: i8, start: u16, length: u16| match direction {
            ..0 => start.saturating_sub(1),
            0 => start + length / 2,
            1.. => start + length,
        };
        let at = Position::new(step(right, area.x, area.width), step(down, area.y, area.height));
        // Left of the numbers lie the names of their rows, which are no spot.
        let at = Position { x: if right == 0 { at.x.max(self.numbers[1].x) } else { at.x }, ..at };
        self.cells.iter().find(|cell| cell.area.contains(at)).map_or(spot, |cell| cell.spot)
    }

    pub(super) fn cell(&self, spot: Spot) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.spots().any(|held| held == spot))
    }
}

impl Cell {
    fn new(spot: Spot, label: &'static str, area: Rect, indent: u16) -> Self {
        let (row, skip) = (below(area, area.height - 1), (1 + indent).min(area.width));
        Self { spot, label, area, chips: Rect { x: row.x + skip, width: row.width - skip, ..row } }
    }

    /// The spots whose chips lie here, a bet before its odds.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        self.spot.behind().filter(|_| self.label.is_empty()).into_iter().chain([self.spot])
    }
}

/// Splits `area` by shares, so that equal sums of shares end in the same column in every band.
fn columns(area: Rect, shares: &[u16]) -> Vec<Rect> {
    let whole: u16 = shares.iter().sum();
    let edge = |count: usize| area.x + shares[..count].iter().sum::<u16>() * area.width / whole;
    (0..shares.len()).map(|n| Rect { x: edge(n), width: edge(n + 1) - edge(n), ..area }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spot_has_a_place_on_either_felt() {
        for narrow in [false, true] {
            let grid = Grid::new(Rect::new(0, 0, 80, 24), narrow);
            for spot in Spot::all() {
                assert!(grid.cell(spot).is_some(), "{spot} has no place (narrow: {narrow})");
            }
        }
    }
}
