//! Draws the live table.

mod advice;
mod casino;
mod ending;
mod foot;
mod headings;
mod key_names;
mod question;
mod tournament;
mod waiting;

use casino::CasinoPage;
use craps_protocol::{Awaited, Match, Seat};
use foot::Foot;
use ratatui::{layout::Rect, widgets::Clear};

use super::{
    Table,
    board::{Board, ClassicBoard},
};
use crate::screen::{
    canvas::{Canvas, Page, below},
    felt::{
        casino::Motion,
        classic::{Felt, Throw},
    },
    help::Help,
};

impl Page for Table {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        if self.controls.shows_help {
            let game = self.view.joined.as_ref().map(|joined| joined.rules.game);
            return Help::of(game.unwrap_or_default()).draw(canvas);
        }
        let situation = self.situation();
        let meaning = situation.meaning();
        let close = if self.visit.returns_to_lobby { "back to the lobby" } else { "close" };
        let keys = match self.animation.holds_back_updates() {
            true => vec![("any key", "skip")],
            false if self.leaves_at.is_some() => vec![("any key", "go on now")],
            false => key_names::keys(&situation, &meaning, close),
        };
        let area =
            canvas.frame(&headings::title(self), headings::aside(self, canvas.area.width), &keys);
        let mut foot = Foot::of(self, &meaning);
        // The row of keys has no room for these.
        if canvas.is_narrow()
            && situation.ended().is_some()
            && self.leaves_at.is_none()
            && foot.line.is_empty()
        {
            foot.hint = "r replays, s saves".to_owned();
        }
        let rest = match self.view.state.as_ref().zip(self.board.as_ref()) {
            Some((state, Board::Casino(board))) => {
                return CasinoPage::new(self, state, board, &meaning).draw(canvas, area, foot);
            }
            Some((state, Board::Classic(board))) => {
                let above = Foot { is_tight: canvas.is_narrow(), ..foot }.draw(canvas, area);
                let rest = classic(self, canvas, above, state, board);
                if let Some((end, ending)) = state.result().zip(self.history.ending.as_ref()) {
                    // The chart tells the chance to win, so the rows for that are not needed.
                    let top = rest.y.saturating_sub(if canvas.is_narrow() { 1 } else { 3 });
                    let page = below(above, top.saturating_sub(above.y));
                    canvas.put(page, Clear);
                    return ending::draw(self, canvas, page, (state, end), ending);
                }
                rest
            }
            None => {
                let above = Foot { is_tight: true, ..foot }.draw(canvas, area);
                waiting::draw(self, canvas, above)
            }
        };
        if self.view.joined.is_some() {
            let rest = tournament::draw(self, canvas, rest);
            self.history.scrollback.draw(canvas, rest, &headings::history_title(self, rest.width));
        }
    }

    fn when_small(&self) -> &'static str {
        self.view.seat().map_or("Ctrl-C leaves.", |_| "Your seat is kept; Ctrl-C leaves.")
    }
}

fn classic(
    table: &Table,
    canvas: &mut Canvas<'_>,
    area: Rect,
    state: &Match,
    board: &ClassicBoard,
) -> Rect {
    let in_the_air = match (table.animation.roll(), table.animation.motion(table.now)) {
        (Some(roll), Motion::Tumbling(faces)) => {
            Throw::of(roll).map(|throw| throw.in_the_air(faces))
        }
        _ => None,
    };
    let felt = Felt {
        state,
        you: table.you(),
        throw: in_the_air.as_ref().or(board.throw.as_ref()),
        notes: Seat::BOTH.map(|seat| {
            let narrow = canvas.is_narrow();
            note(table, seat, narrow).or(standing(table, seat, narrow))
        }),
        chance: board.win_chance.of(state),
    };
    felt.draw(canvas, area)
}

/// A word on a player who is keeping the table waiting.
fn note(table: &Table, seat: Seat, narrow: bool) -> Option<String> {
    let status = table.view.status.as_ref()?.seats.get(seat.index())?;
    let left = table.timers.grace(seat, table.now)?;
    Some(match status.awaited {
        _ if !status.present && narrow => format!("away {left}"),
        _ if !status.present => format!("away, seat held {left}"),
        Some(Awaited::Ready) => format!("deciding {left}"),
        _ if narrow => format!("silent {left}"),
        _ => format!("not answering {left}"),
    })
}

/// The note on a player of a tournament, while there is nothing else to say of them.
fn standing(table: &Table, seat: Seat, narrow: bool) -> Option<String> {
    tournament::standing(table, seat).filter(|_| !narrow && table.history.ending.is_none())
}
