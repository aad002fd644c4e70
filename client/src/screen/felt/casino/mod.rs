//! The casino table: the players, the dice, and the felt with everyone's chips. Live play and
//! replay draw the same one.

pub(crate) mod bonus;
mod boxes;
mod chips;
mod grid;
mod hops;
pub(crate) mod house_sign;
pub(crate) mod next_roll;
mod numerals;
pub(crate) mod palette;
mod players;
pub(crate) mod recent_rolls;

pub(crate) use chips::signed;
use craps_protocol::{
    Dice, Fact, Match, Moment, Seat,
    casino::{Bets, Fate, Layout, Spot, TableState, Thrown},
};
pub(crate) use grid::Grid;
use grid::{Cell, Contents};
use ratatui::layout::Rect;

use crate::screen::canvas::{Canvas, below};

pub(crate) struct Felt<'a> {
    state: &'a Match,
    /// The latest roll, and the table before it.
    last: Option<(&'a Thrown, TableState)>,
    pub you: Option<Seat>,
    /// The chips to show for each seat.
    pub bets: [Layout; 2],
    /// A word for each player, such as that they are ready.
    pub notes: [Option<String>; 2],
    /// Who is betting, and on which spot.
    pub chosen: Option<(Seat, Spot)>,
    pub motion: Motion,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Motion {
    Still,
    /// The dice are in the air, and show these faces.
    Tumbling(Dice),
    /// The come bets have gone this part of the way to their number.
    Travelling(f32),
}

impl<'a> Felt<'a> {
    /// The table as `state` has it, with the dice and the results of `last` if that is a roll.
    pub(crate) fn new(state: &'a Match, last: Option<&'a Moment>) -> Self {
        let last = last.and_then(|moment| match &moment.event.fact {
            Fact::Thrown(thrown) => Some((&**thrown, moment.before.table())),
            _ => None,
        });
        Self {
            state,
            last,
            you: None,
            bets: Seat::BOTH.map(|seat| state.betting(seat).unchanged()),
            notes: [None, None],
            chosen: None,
            motion: Motion::Still,
        }
    }

    fn lay_out(&self, canvas: &Canvas<'_>, area: Rect) -> Grid {
        let chosen = self.chosen.map(|(_, spot)| spot);
        let in_use: Vec<_> =
            self.bets.iter().flat_map(Layout::bets).map(|(spot, _)| spot).collect();
        let (mut won, mut decided) = (Vec::new(), Vec::new());
        if let Some((thrown, table)) = self.landed() {
            for (spot, amount) in thrown.bets.iter().flat_map(Layout::bets) {
                let fate = table.fate(spot, amount, thrown.dice);
                won.extend(matches!(fate, Fate::Wins(_)).then_some(spot));
                decided.extend(matches!(fate, Fate::Wins(_) | Fate::Loses).then_some(spot));
            }
        }
        let mut hops = hops::in_order();
        let claims = |hop| {
            [chosen.as_slice(), &won, &in_use, &decided]
                .map(|spots| spots.contains(&Spot::Hop(hop)))
        };
        hops.retain(|&hop| claims(hop).contains(&true));
        hops.sort_by_key(|&hop| std::cmp::Reverse(claims(hop)));
        let hops = hops.into_iter().map(|hop| {
            (hop, self.columns_for(canvas.theme, &Cell::new(Spot::Hop(hop), "", 0, Rect::ZERO)))
        });
        let has_all_bets = self.state.table().house.bets == Bets::All;
        let contents = Contents { has_all_bets, chosen, hops: hops.collect(), in_use, decided };
        Grid::new(area, canvas.is_narrow(), &contents)
    }

    /// Draws at the top of `area`, and returns where everything went.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) -> Grid {
        let grid = self.lay_out(canvas, area);
        self.draw_players(canvas, &grid);
        self.draw_boxes(canvas, &grid);
        self.draw_chips(canvas, &grid);
        bonus::light_up(self, canvas, &grid);
        grid
    }

    /// Draws only the players and the dice, and returns the rest of `area`.
    pub(crate) fn draw_without_bets(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let grid = Grid::new(area, canvas.is_narrow(), &Contents::default());
        self.draw_players(canvas, &grid);
        below(area, grid.players.height)
    }

    /// The latest roll, unless the next is in the air.
    fn landed(&self) -> Option<(&'a Thrown, TableState)> {
        self.last.filter(|_| !matches!(self.motion, Motion::Tumbling(_)))
    }
}
