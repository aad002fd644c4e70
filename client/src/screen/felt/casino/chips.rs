//! The chips on the felt, and what the last roll did to them. Each seat has its side of a cell.

use craps_protocol::{
    Seat,
    casino::{Fate, Layout, Spot},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    Felt, Motion,
    grid::{Cell, Grid},
    palette,
};
use crate::screen::canvas::{Canvas, theme::Theme};

/// How much is said of a seat's chips, from most to least.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Rims,
    /// No rims, and a space between a bet and its result.
    Spaced,
    /// A bet and its odds as one sum, and no space before a result.
    Tight,
    /// A result in place of its bet.
    Least,
}

impl Felt<'_> {
    pub(super) fn draw_chips(&self, canvas: &mut Canvas<'_>, grid: &Grid) {
        grid.cells.iter().for_each(|cell| self.draw_piles(canvas, cell));
        let Motion::Travelling(part) = self.motion else { return };
        for seat in self.state.seats() {
            for (from, to, amount) in self.moves(seat) {
                let Some((from, to)) = grid.cell(from).zip(grid.cell(to)) else { continue };
                let [from, to] = [from, to].map(|cell| self.side(cell, seat));
                let between = |from: u16, to: u16| {
                    (f32::from(from) + (f32::from(to) - f32::from(from)) * part).round() as u16
                };
                let chip = Line::from(chip(canvas.theme, seat, short(amount), true));
                let width = chip.width() as u16;
                let x = between(from.x + from.width / 2, to.x + to.width / 2);
                let at = Rect::new(x.saturating_sub(width / 2), between(from.y, to.y), width, 1);
                canvas.put(at, chip);
            }
        }
    }

    pub(super) fn has_chips_on(&self, cell: &Cell) -> bool {
        self.state
            .seats()
            .any(|seat| !self.stakes(cell, seat).is_empty() || self.result(cell, seat).is_some())
    }

    /// The columns that the chips in `cell` need to be shown in full.
    pub(super) fn columns_for(&self, theme: Theme, cell: &Cell) -> u16 {
        let widths = Seat::BOTH.map(|seat| self.pile(theme, cell, seat, Detail::Rims).width());
        let columns = match widths {
            // Without colour, only its side tells whose a result is.
            [left, right] if !theme.colour && !self.state.is_solo() => 2 * left.max(right) + 1,
            [0, width] | [width, 0] => width,
            [left, right] => left + 1 + right,
        };
        columns.max(3) as u16
    }

    fn draw_piles(&self, canvas: &mut Canvas<'_>, cell: &Cell) {
        let (theme, room) = (canvas.theme, usize::from(cell.chips.width));
        let piles = |detail| Seat::BOTH.map(|seat| self.pile(theme, cell, seat, detail));
        let shows_result = Seat::BOTH.map(|seat| self.result(cell, seat).is_some());
        let fits = |[left, right]: &[Line<'_>; 2], gap: bool| {
            let gap = gap && left.width().min(right.width()) > 0;
            left.width() + usize::from(gap) + right.width() <= room
        };
        let mut choices = [Detail::Rims, Detail::Spaced, Detail::Tight].into_iter().map(piles);
        let mut piles =
            choices.find(|piles| fits(piles, true)).unwrap_or_else(|| piles(Detail::Least));
        let first = self.chosen.map(|(seat, _)| seat).or(self.you).unwrap_or(Seat::ZERO);
        // A number that is cut short would read as another, and a result that touches the other
        // seat's bet would read as that bet's.
        let mut gap = shows_result[0] != shows_result[1];
        for seat in [first.other(), first] {
            if !fits(&piles, gap) && piles[seat.index()].width() > 0 {
                piles[seat.index()] = Span::styled("…", palette::result(seat)).into();
                gap = false;
            }
        }
        let halves = piles.iter().all(|pile| pile.width() <= room / 2) || self.state.is_solo();
        for (seat, pile) in self.state.seats().zip(piles) {
            match seat {
                _ if halves => canvas.put(self.side(cell, seat), pile.centered()),
                Seat::ZERO => canvas.put(cell.chips, pile),
                _ => canvas.put(cell.chips, pile.right_aligned()),
            }
        }
    }

    fn side(&self, cell: &Cell, seat: Seat) -> Rect {
        let width = if self.state.is_solo() { cell.chips.width } else { cell.chips.width / 2 };
        let x = if seat == Seat::ZERO { cell.chips.x } else { cell.chips.right() - width };
        Rect { x, width, ..cell.chips }
    }

    fn pile(&self, theme: Theme, cell: &Cell, seat: Seat, detail: Detail) -> Line<'static> {
        let stakes = self.stakes(cell, seat);
        let result = self.result(cell, seat);
        let mut line = Line::default();
        if !stakes.is_empty() && (detail != Detail::Least || result.is_none()) {
            let text = match detail {
                Detail::Tight | Detail::Least => short(stakes.iter().sum()),
                _ => stakes.iter().map(|&amount| short(amount)).collect::<Vec<_>>().join("+"),
            };
            line.extend(chip(theme, seat, text, detail == Detail::Rims));
            line.extend((detail == Detail::Spaced && result.is_some()).then(|| Span::raw(" ")));
        }
        line.extend(result);
        line
    }

    /// The bet of `seat` in `cell` and its odds, unless the bet is still on its way there.
    fn stakes(&self, cell: &Cell, seat: Seat) -> Vec<u64> {
        let on_its_way = |spot| {
            matches!(self.motion, Motion::Travelling(_))
                && self.moves(seat).any(|(_, to, _)| to == spot)
        };
        let arrived = cell.spots().filter(|&spot| !on_its_way(spot));
        arrived.map(|spot| self.bets[seat.index()].on(spot)).filter(|&amount| amount > 0).collect()
    }

    /// What the last roll did to the bet of `seat` in `cell`, unless another bet lies there now.
    fn result(&self, cell: &Cell, seat: Seat) -> Option<Span<'static>> {
        let (thrown, table) = self.landed()?;
        let bets = thrown.bets.get(seat.index())?;
        let bets = || cell.spots().map(|spot| (spot, bets.on(spot))).filter(|&(_, on)| on > 0);
        let (spot, amount) = bets().next()?;
        let fate = table.fate(spot, amount, thrown.dice);
        let stayed_up = spot.terms().stays_up && matches!(fate, Fate::Wins(_));
        let stakes = self.stakes(cell, seat);
        let is_its_own = stakes.is_empty() || (stayed_up && stakes == [amount]);
        let style = palette::result(seat);
        let result = match (fate, table.gain(&Layout::from_iter(bets()), thrown.dice)) {
            (Fate::Stays | Fate::Moves(_), _) => return None,
            (Fate::Returned, _) => Span::styled("back", style),
            (_, gain @ 0..) => Span::styled(signed(gain), style.bold()),
            (_, loss) => Span::styled(signed(loss), style),
        };
        is_its_own.then_some(result)
    }

    /// The bets of `seat` that the last roll moved: from where, to where, and how many chips.
    fn moves(&self, seat: Seat) -> impl Iterator<Item = (Spot, Spot, u64)> {
        self.landed().into_iter().flat_map(move |(thrown, table)| {
            let bets = thrown.bets.get(seat.index()).into_iter().flat_map(|bets| bets.bets());
            bets.filter_map(move |(spot, amount)| match table.fate(spot, amount, thrown.dice) {
                Fate::Moves(to) => Some((spot, to, amount)),
                _ => None,
            })
        })
    }
}

/// Without colour, the shape of the rims tells the seats apart.
pub(super) fn chip(theme: Theme, seat: Seat, text: String, rims: bool) -> Vec<Span<'static>> {
    let face = palette::chip(seat);
    let ([left, right], style) = match seat {
        _ if !rims => (["", ""], face),
        _ if theme.colour && theme.unicode => (["▐", "▌"], Style::from(palette::seat(seat))),
        Seat::ZERO => (["(", ")"], face),
        _ => (["[", "]"], face),
    };
    vec![Span::styled(left, style), Span::styled(text, face), Span::styled(right, style)]
}

pub(crate) fn signed(gain: i128) -> String {
    let amount = short(u64::try_from(gain.unsigned_abs()).unwrap_or(u64::MAX));
    format!("{}{amount}", if gain < 0 { '-' } else { '+' })
}

/// An amount in at most four columns, rounded down.
pub(super) fn short(amount: u64) -> String {
    if amount < 10_000 {
        return amount.to_string();
    }
    let thousands = amount.ilog10() / 3;
    let unit = ['k', 'M', 'G', 'T', 'P', 'E'][thousands as usize - 1];
    match amount / (1000_u64.pow(thousands) / 10) {
        tenths @ ..100 if tenths % 10 > 0 => format!("{}.{}{unit}", tenths / 10, tenths % 10),
        tenths => format!("{}{unit}", tenths / 10),
    }
}
