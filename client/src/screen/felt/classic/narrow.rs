//! The table on a narrow page, in as few as seven rows.

use craps_protocol::Seat;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
    widgets::Paragraph,
};

use super::Felt;
use crate::screen::{
    canvas::{Canvas, below, block, fit, inset, row, theme},
    felt::{dice, player_box::grouped},
};

/// The columns and rows of the smallest box around a player.
const BOX: (u16, u16) = (20, 5);
/// With this many rows, dice with pips fit under the players and leave room for the history.
const TALL: u16 = 18;

impl Felt<'_> {
    /// Dice with pips go between the players or else under them. Failing that, they take one row.
    pub(super) fn draw_narrow(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let (die_width, die_height) = dice::size(false);
        let dice_width = 2 * die_width + 2;
        let between = area.width >= 2 * BOX.0 + dice_width;
        let middle = Constraint::Length(if between { dice_width } else { 0 });
        let [left, middle, right] =
            Layout::horizontal([Constraint::Fill(1), middle, Constraint::Fill(1)])
                .areas(Rect { height: BOX.1, ..area });
        self.narrow_player(canvas, left, Seat::ZERO);
        if self.state.is_solo() {
            let inside = canvas.panel(right, block("The house"));
            canvas.put(inside, Paragraph::new("7, 11 win\n2, 3, 12 lose\nelse: your point"));
        } else {
            self.narrow_player(canvas, right, Seat::ONE);
        }

        let thrown = self.throw.map(|throw| throw.dice);
        let mut rest = below(area, BOX.1);
        let mut line = Line::default();
        if between {
            dice::draw(canvas, middle, thrown, false);
        } else if area.height >= TALL {
            dice::draw(canvas, rest, thrown, false);
            rest = below(rest, die_height);
        } else {
            line = dice::in_a_row(canvas.theme, thrown);
            line.push_span("  ");
        }
        let words = inset(row(rest, 0));
        let (used, beside_dice) = (line.width() as u16, !line.spans.is_empty());
        line.extend(
            self.throw.map(|throw| throw.caption(words.width.saturating_sub(used), self.you)),
        );
        // Centred, the dice would move with the length of the words.
        canvas.put(words, if beside_dice { line } else { line.centered() });
        self.draw_outlook(canvas, inset(row(rest, 1)));
        below(rest, 2)
    }

    fn narrow_player(&self, canvas: &mut Canvas<'_>, area: Rect, seat: Seat) {
        let inside = canvas.panel(area, self.player_box(seat, area.width));
        let hand = self.state.hand(seat);
        let amount = |label: &'static str, chips: Option<u64>| {
            let room = inside.width.saturating_sub(label.len() as u16);
            let text = match chips {
                None => "-".to_owned(),
                Some(chips) if grouped(chips).len() <= room.into() => grouped(chips),
                Some(chips) => fit(&chips.to_string(), room),
            };
            Line::from(vec![label.into(), Span::styled(text, theme::STRONG)])
        };
        let won = if self.state.is_solo() { " won" } else { "" };
        let lines = vec![
            Line::styled(self.wins(hand) + won, theme::STRONG),
            amount("Chips ", Some(hand.chips)),
            amount("Wager ", hand.stake),
        ];
        canvas.put(inside, Paragraph::new(lines));
        if let Some(point) = hand.point {
            let point =
                Span::styled(format!("Point {point}"), theme::seat(seat).patch(theme::CHOSEN));
            canvas.put(row(inside, 0), point.into_right_aligned_line());
        }
    }
}
