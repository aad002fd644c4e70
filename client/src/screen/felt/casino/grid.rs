//! Where each spot lies on the screen, for drawing, the arrows and the mouse.

use craps_protocol::{
    Point,
    casino::{Hop, Spot, Spot::*},
};
use ratatui::layout::{Constraint, Position, Rect};

use super::{hops, numerals};
use crate::screen::{
    canvas::{below, beyond},
    felt::dice,
};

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

const BONUS: Band =
    &[(Small, "SMALL", 21), (All, "ALL", 13), (Tall, "TALL", 22), (Fire, "FIRE", 23)];

/// All the bets in as many rows as the basic ones take, for a low window.
#[rustfmt::skip]
const PACKED: [Band; 3] = [
    &[(Come, "C O M E", 11), (DontCome, "DON'T COME", 11), (Field, "FIELD 2-4 9-12", 21),
      (Hard4, "HARD 4", 9), (Hard6, "HARD 6", 9), (Hard8, "HARD 8", 9), (Hard10, "HARD 10", 9)],
    &[(Pass, "PASS", 11), (PassOdds, "ODDS", 11), (DontPass, "DON'T PASS", 11), (DontPassOdds, "ODDS", 10),
      (Two, "TWO", 9), (Three, "THREE", 9), (Eleven, "ELEVEN", 9), (Twelve, "TWELVE", 9)],
    &[(Small, "SMALL", 16), (All, "ALL", 11), (Tall, "TALL", 18), (Fire, "FIRE", 18),
      (AnySeven, "ANY 7", 7), (AnyCraps, "CRAPS", 9)],
];

/// Each label leaves room for a count, as in `SMALL 3/5`.
const NARROW_BONUS: [Band; 2] = [
    &[(Small, "SMALL    ", 20), (Tall, "TALL    ", 20)],
    &[(All, "ALL      ", 20), (Fire, "FIRE    ", 20)],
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
const NUMBER_ROWS: [NumberRow; 5] =
    [("lay", Lay), ("don't", DontComeOdds), ("come", ComeOdds), ("buy", Buy), ("place", Place)];

/// The rows that the felt leaves under it: a strip, two about the chosen spot, and the input line.
const ROWS_UNDER: u16 = 4;

/// What the layout depends on, beside the window.
#[derive(Default)]
pub(super) struct Contents {
    pub has_all_bets: bool,
    pub chosen: Option<Spot>,
    /// The spots that hold chips.
    pub in_use: Vec<Spot>,
    /// The spots on which the latest roll won or lost a bet.
    pub decided: Vec<Spot>,
    /// The hops to show, the most important first, each with the columns that its chips need.
    pub hops: Vec<(Hop, u16)>,
}

pub(crate) struct Grid {
    pub(super) narrow: bool,
    pub(super) large_dice: bool,
    pub(super) players: Rect,
    pub(super) dice: Rect,
    pub(super) felt: Rect,
    /// The box that names the numbers' rows, and then the box of each number.
    pub(super) numbers: Vec<Rect>,
    /// The names of the numbers' rows that are shown.
    pub(super) row_names: Vec<&'static str>,
    pub(super) cells: Vec<Cell>,
    /// The rows of hops, with any border above them.
    pub(super) hops: Rect,
    pub(super) hops_left_out: usize,
    /// Whether some row has no room until the arrows reach it.
    pub(super) hides_rows: bool,
    /// What is left under the felt.
    pub(crate) rest: Rect,
    has_all_bets: bool,
}

/// The place of one spot. Neighbours share a border.
pub(super) struct Cell {
    pub spot: Spot,
    /// Empty for a row in a number's box.
    pub label: String,
    /// Which row of spots it is in, for the arrows.
    row: usize,
    /// With its left and top borders. It has no height while its row is hidden.
    pub area: Rect,
    /// The row that its chips lie on.
    pub chips: Rect,
}

impl Grid {
    /// The table in a window of 80 by 24, for keys that come before the first drawing.
    pub(crate) fn usual(has_all_bets: bool) -> Self {
        Self::new(Rect::new(0, 0, 80, 22), false, &Contents { has_all_bets, ..Contents::default() })
    }

    /// Lays the table out at the top of `area`, leaving some rows for what goes under it.
    pub(super) fn new(area: Rect, narrow: bool, contents: &Contents) -> Self {
        let has_all_bets = contents.has_all_bets;
        let roomy = |rows: u16| !narrow && area.height >= rows + if has_all_bets { 5 } else { 0 };
        let large_dice = roomy(35) && area.width >= 104;
        let (die_width, die_height) = dice::size(large_dice);
        let (height, dice_width) = match narrow {
            true => (1 + u16::from(area.height >= if has_all_bets { 19 } else { 16 }), 7),
            false if has_all_bets && !roomy(20) => (dice::FACE_ROWS, 2 * die_width + 14),
            false => (die_height, 2 * die_width + 14),
        };
        let players = Rect { height, ..area };
        let top = players.bottom();
        // The last column is the right border.
        let across = Rect { width: area.width.saturating_sub(u16::from(!narrow)), ..area };

        let heading = 1 + if roomy(31) { numerals::ROWS } else { 0 };
        let shares = if narrow { [5, 5, 6, 6, 6, 6, 6] } else { [7, 12, 12, 12, 12, 12, 12] };
        let mut numbers = columns(Rect { y: top, ..across }, &shares);
        let is_offered = |(_, spot): &NumberRow| has_all_bets || spot(Point::ALL[0]).is_basic();
        let number_rows: Vec<_> = NUMBER_ROWS.into_iter().filter(is_offered).collect();
        let bands = match (narrow, has_all_bets) {
            (true, false) => NARROW.to_vec(),
            (true, true) => [&NARROW[..], &NARROW_BONUS].concat(),
            (false, false) => WIDE.to_vec(),
            (false, true) if roomy(23) => [&WIDE[..], &[BONUS]].concat(),
            (false, true) => PACKED.to_vec(),
        };
        let band_height = if narrow { 1 } else { 2 + u16::from(roomy(27)) };

        let of_numbers = number_rows.iter().map(|(_, spot)| Point::ALL.map(spot).to_vec());
        let of_bands = bands.iter().map(|band| band.iter().map(|&(spot, ..)| spot).collect());
        let rows: Vec<Vec<Spot>> = of_numbers.chain(of_bands).collect();
        let room = area.height.saturating_sub(height + heading + u16::from(!narrow) + ROWS_UNDER);
        let spare =
            room.saturating_sub(number_rows.len() as u16 + bands.len() as u16 * band_height);
        let hop_rows = hops::pack(&contents.hops, across.width, spare.max(1).into());
        let shown = match narrow && has_all_bets {
            true => rows_shown(&rows, usize::from(room).saturating_sub(hop_rows.len()), contents),
            false => vec![true; rows.len()],
        };

        let (mut cells, mut row_names, mut y) = (Vec::new(), Vec::new(), top + heading);
        for (row, &(name, _)) in number_rows.iter().enumerate() {
            let height = u16::from(shown[row]);
            for (&spot, column) in rows[row].iter().zip(&numbers[1..]) {
                cells.push(Cell::new(spot, "", row, Rect { y, height, ..*column }));
            }
            row_names.extend(shown[row].then_some(name));
            y += height;
        }
        numbers.iter_mut().for_each(|column| column.height = y - top);
        for (row, band) in (number_rows.len()..).zip(bands) {
            let height = band_height * u16::from(shown[row]);
            let shares: Vec<_> = band.iter().map(|&(.., share)| share).collect();
            let areas = band.iter().zip(columns(Rect { y, height, ..across }, &shares));
            cells.extend(areas.map(|(&(spot, label, _), area)| Cell::new(spot, label, row, area)));
            y += height;
        }
        let hops_top = y;
        y += u16::from(!narrow && !hop_rows.is_empty() && usize::from(spare) > hop_rows.len() + 2);
        for row in &hop_rows {
            cells.extend(row.iter().map(|&(hop, x, width)| {
                let area = Rect::new(across.x + x, y, width, 1);
                Cell::new(Spot::Hop(hop), &format!("{hop} "), rows.len(), area)
            }));
            y += 1;
        }
        let felt = Rect { y: top, height: y - top + u16::from(!narrow), ..area };
        Self {
            narrow,
            large_dice,
            players,
            dice: players.centered_horizontally(Constraint::Length(dice_width)),
            felt,
            numbers,
            row_names,
            cells,
            hops: Rect { y: hops_top, height: y - hops_top, ..across },
            hops_left_out: contents.hops.len() - hop_rows.iter().flatten().count(),
            hides_rows: shown.contains(&false),
            rest: below(area, felt.bottom() - area.y),
            has_all_bets,
        }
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

    /// The spot one step to the right and down from `spot`, or that one at the felt's edge. The
    /// hops lie in one row under all the others, whether they are shown or not.
    pub(crate) fn beside(&self, spot: Spot, (right, down): (i8, i8)) -> Spot {
        let boxes = || self.cells.iter().filter(|cell| !cell.is_hop());
        let last_row = boxes().map(|cell| cell.row).max().unwrap_or(0);
        let cell = match (spot, self.cell(spot)) {
            (Spot::Hop(_), _) if down < 0 => {
                return boxes().find(|cell| cell.row == last_row).map_or(spot, |cell| cell.spot);
            }
            (Spot::Hop(hop), _) => return Spot::Hop(hops::beside(hop, right)),
            (_, Some(cell)) if self.has_all_bets && down > 0 && cell.row == last_row => {
                let shown = self.cells.iter().find(|cell| cell.is_hop());
                return shown.map_or(Spot::Hop(hops::in_order()[0]), |cell| cell.spot);
            }
            (_, Some(cell)) => cell,
            (_, None) => return spot,
        };
        let x = match right {
            ..0 => cell.area.x.saturating_sub(1),
            // Left of the numbers lie the names of their rows, which are no spot.
            0 => (cell.area.x + cell.area.width / 2).max(self.numbers[1].x),
            1.. => cell.area.right(),
        };
        let row = cell.row.checked_add_signed(down.into());
        let is_there = |cell: &&Cell| (cell.area.x..cell.area.right()).contains(&x);
        boxes().filter(|cell| Some(cell.row) == row).find(is_there).map_or(spot, |cell| cell.spot)
    }

    pub(super) fn cell(&self, spot: Spot) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.spots().any(|held| held == spot))
    }
}

impl Cell {
    pub(super) fn new(spot: Spot, label: &str, row: usize, area: Rect) -> Self {
        // In a single row, the chips follow the label.
        let indent = if area.height > 1 { 0 } else { label.len() as u16 };
        let chips = beyond(below(area, area.height.saturating_sub(1)), 1 + indent);
        Self { spot, label: label.to_owned(), row, area, chips }
    }

    pub(super) fn is_hop(&self) -> bool {
        matches!(self.spot, Spot::Hop(_))
    }

    /// The spots whose chips lie here, a bet before its odds.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        self.spot.behind().filter(|_| self.label.is_empty()).into_iter().chain([self.spot])
    }
}

/// Which of `rows` to show in `room` rows: the chosen one, those with results, those with chips,
/// and then the basic ones. Results and chips may take one row more.
fn rows_shown(rows: &[Vec<Spot>], room: usize, contents: &Contents) -> Vec<bool> {
    let has = |row: usize, spots: &[Spot]| {
        let mut held = rows[row].iter().flat_map(|&spot| spot.behind().into_iter().chain([spot]));
        held.any(|spot| spots.contains(&spot))
    };
    let claims = |row| {
        [contents.chosen.as_slice(), &contents.decided, &contents.in_use]
            .map(|spots| has(row, spots))
    };
    let mut ranked: Vec<_> = (0..rows.len()).rev().collect();
    ranked.sort_by_key(|&row| std::cmp::Reverse((claims(row), rows[row][0].is_basic())));
    let wanted = ranked.iter().filter(|&&row| claims(row).contains(&true)).count();
    ranked.truncate(wanted.clamp(room, room + 1));
    (0..rows.len()).map(|row| ranked.contains(&row)).collect()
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

    const SIZES: [(u16, u16, bool); 6] = [
        (40, 13, true),
        (60, 22, true),
        (80, 20, false),
        (80, 22, false),
        (80, 28, false),
        (132, 50, false),
    ];

    fn grid((width, height, narrow): (u16, u16, bool), has_all_bets: bool, chosen: Spot) -> Grid {
        let hops = Hop::all().filter(|&hop| chosen == Spot::Hop(hop)).map(|hop| (hop, 3)).collect();
        let in_use = Spot::every().collect();
        let contents =
            Contents { has_all_bets, chosen: Some(chosen), in_use, hops, decided: Vec::new() };
        Grid::new(Rect::new(0, 0, width, height), narrow, &contents)
    }

    #[test]
    fn every_spot_has_a_place_on_every_felt() {
        for size in SIZES {
            let basic = Spot::all().map(|spot| (false, spot));
            for (has_all_bets, spot) in basic.chain(Spot::every().map(|spot| (true, spot))) {
                let grid = grid(size, has_all_bets, spot);
                let is_shown = grid.cell(spot).is_some_and(|cell| !cell.chips.is_empty());
                assert!(is_shown && grid.rest.height >= 3, "{spot} has no place at {size:?}");
            }
        }
    }

    #[test]
    fn the_arrows_reach_every_spot_of_the_table_and_no_other() {
        for (size, has_all_bets) in SIZES.into_iter().flat_map(|size| [(size, false), (size, true)])
        {
            let (mut reached, mut next) = (std::collections::BTreeSet::new(), vec![Pass]);
            while let Some(spot) = next.pop() {
                if reached.insert(spot) {
                    let grid = grid(size, has_all_bets, spot);
                    next.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|to| grid.beside(spot, to)));
                }
            }
            // A come bet on its number is reached by its odds.
            let offered = Spot::every()
                .filter(|spot| has_all_bets || spot.is_basic())
                .filter(|spot| !matches!(spot, ComeOn(_) | DontComeOn(_)));
            assert_eq!(reached, offered.collect(), "{size:?}");
        }
    }
}
