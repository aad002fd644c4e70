//! The casino table: the players, the dice, and the felt with everyone's chips. Live play and
//! replay draw the same one.

mod boxes;
mod chips;
mod grid;
pub(crate) mod next_roll;
mod numerals;
pub(crate) mod palette;
mod players;
pub(crate) mod recent_rolls;

pub(crate) use chips::signed;
use craps_protocol::{
    Dice, Fact, Match, Moment, Seat,
    casino::{Layout, Spot, TableState, Thrown},
};
pub(crate) use grid::Grid;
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

    /// Draws at the top of `area`, and returns the rest of it.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let grid = Grid::new(area, canvas.is_narrow());
        self.draw_players(canvas, &grid);
        self.draw_boxes(canvas, &grid);
        self.draw_chips(canvas, &grid);
        below(area, grid.felt.bottom() - area.y)
    }

    /// Draws only the players and the dice, and returns the rest of `area`.
    pub(crate) fn draw_without_bets(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let grid = Grid::new(area, canvas.is_narrow());
        self.draw_players(canvas, &grid);
        below(area, grid.players.height)
    }

    /// The latest roll, unless the next is in the air.
    fn landed(&self) -> Option<(&'a Thrown, TableState)> {
        self.last.filter(|_| !matches!(self.motion, Motion::Tumbling(_)))
    }
}
