//! Above the felt: each player's chips, and the dice between them.

use craps_protocol::{Dice, Seat, casino::TableState};
use ratatui::{
    layout::{Alignment, Constraint, Rect},
    text::{Line, Span},
    widgets::{Block, Paragraph},
};

use super::{
    Felt, Motion, bonus,
    chips::{chip, short, signed},
    grid::Grid,
    house_sign, palette,
};
use crate::screen::{
    canvas::{Canvas, block, fit, inset, row, theme},
    felt::{
        dice,
        player_box::{grouped, player_box},
    },
};

impl Felt<'_> {
    pub(super) fn draw_players(&self, canvas: &mut Canvas<'_>, grid: &Grid) {
        let Grid { players, dice: middle, .. } = *grid;
        let left = Rect { width: middle.x - players.x, ..players };
        let right = Rect { x: middle.right(), width: players.right() - middle.right(), ..players };
        let faces = match self.motion {
            Motion::Tumbling(faces) => Some(faces),
            _ => self.last.map(|(thrown, _)| thrown.dice),
        };
        if grid.narrow {
            canvas.put(middle, dice::in_a_row(canvas.theme, faces));
            for (seat, area) in self.state.seats().zip([left, right]) {
                self.narrow_player(canvas, inset(area), seat);
            }
            if self.state.is_solo() {
                canvas.put(inset(right), self.lead(Seat::ZERO).into_right_aligned_line());
            }
            return;
        }
        for (seat, area) in self.state.seats().zip([left, right]) {
            self.player(canvas, area, seat);
        }
        if self.state.is_solo() {
            self.house(canvas, right);
        }
        let width = 2 * dice::size(grid.large_dice).0 + 4;
        dice::draw(canvas, Rect { width, ..middle }, faces, grid.large_dice);
        let words = Rect { x: middle.x + width - 1, width: middle.width - width + 1, ..middle };
        let words = words.centered_vertically(Constraint::Length(3));
        canvas.put(words, Paragraph::new(self.call()).centered());
    }

    /// The total, and what it means.
    fn call(&self) -> Vec<Line<'static>> {
        let Some((thrown, TableState { point, .. })) = self.landed() else { return Vec::new() };
        let (total, Dice(first, second)) = (thrown.dice.total(), thrown.dice);
        if let Some(win) = bonus::wins(self).first() {
            let words =
                [total.to_string(), win.spot.to_string().to_uppercase(), "WINS!".to_owned()];
            return words
                .map(|word| Span::styled(format!("{word:^7}"), palette::LAMP).into())
                .to_vec();
        }
        // The words, and which way they send a pass bet.
        let (words, for_pass) = match (point, thrown.point) {
            (None, Some(_)) => (["is the", "point"], 0),
            (None, None) if total == 7 || total == 11 => (["a natural", ""], 1),
            (None, None) => (["craps", ""], -1),
            (Some(_), None) if total == 7 => (["seven out", ""], -1),
            (Some(_), None) => (["the point", "is made!"], 1),
            _ if first == second && (4..=10).contains(&total) => (["the hard", "way"], 0),
            _ => (["", ""], 0),
        };
        // A player may have bet against the dice, so their own chips say whether the news is good.
        let style = match self.you.map_or(for_pass, |you| self.net(you)) {
            0 => theme::STRONG,
            1.. => theme::GOOD.bold(),
            _ => theme::BAD.bold(),
        };
        let total = Span::styled(format!(" {total} "), style.patch(theme::CHOSEN));
        [total.into()].into_iter().chain(words.map(|text| Line::styled(text, style))).collect()
    }

    fn player(&self, canvas: &mut Canvas<'_>, area: Rect, seat: Seat) {
        let note = self.notes[seat.index()].as_deref();
        let mut frame = player_box(self.state, seat, self.you, note, area.width);
        // A box of one row has the lead on its border, unless a note needs that.
        let lead = self.lead(seat);
        let needed = lead.width() + note.map_or(0, |note| note.len() + 2) + 4;
        if area.height == dice::FACE_ROWS && lead.width() > 0 && needed <= area.width.into() {
            frame =
                frame.title_bottom(Line::from(vec![" ".into(), lead, " ".into()]).right_aligned());
        }
        let inside = canvas.panel(area, frame).centered_vertically(Constraint::Length(3));
        let (worth, change) = (self.state.worth(seat), self.change(seat));
        let room = usize::from(inside.width).saturating_sub(" chips ".len() + change.width());
        let worth = Some(grouped(worth)).filter(|text| text.len() <= room).unwrap_or(short(worth));
        let mut on_the_table = Line::default();
        if let total @ 1.. = self.bets[seat.index()].total() {
            on_the_table.extend(chip(canvas.theme, seat, short(total), true));
            on_the_table.push_span(" on the table");
        }
        let worth = Line::from(vec![Span::styled(worth, theme::STRONG), " chips".into()]);
        canvas.put(inside, Paragraph::new(vec![worth, on_the_table, self.lead(seat).into()]));
        canvas.put(inside, change.into_right_aligned_line());
    }

    fn narrow_player(&self, canvas: &mut Canvas<'_>, area: Rect, seat: Seat) {
        let note = self.notes[seat.index()].clone().map(|note| Span::styled(note, theme::STRONG));
        let (beside, under) = match note {
            Some(note) if area.height == 1 && note.width() < 8 => (note, Span::default()),
            note => (self.change(seat), note.unwrap_or_else(|| self.lead(seat))),
        };
        let mark = if self.state.phase().shooter() == Some(seat) { theme::HAS_DICE } else { "" };
        let worth = format!(" {} ", short(self.state.worth(seat)));
        let room = area.width.saturating_sub((worth.len() + beside.width()) as u16);
        let name = fit(&format!("{mark}{}", self.state.name(seat)), room);
        let name = Span::styled(name, theme::seat(seat).bold());
        let side = if seat == Seat::ZERO { Alignment::Left } else { Alignment::Right };
        let worth = if beside.width() == 0 { worth.trim_end().to_owned() } else { worth };
        let line = Line::from(vec![name, Span::styled(worth, theme::STRONG), beside]);
        canvas.put(area, line.alignment(side));
        if !self.state.is_solo() {
            canvas.put(row(area, 1), Line::from(under).alignment(side));
        }
    }

    /// What the last roll did to the chips of `seat`.
    fn net(&self, seat: Seat) -> i128 {
        let net = self.landed().and_then(|(thrown, table)| {
            Some(table.gain(thrown.bets.get(seat.index())?, thrown.dice))
        });
        net.unwrap_or(0)
    }

    fn change(&self, seat: Seat) -> Span<'static> {
        match self.net(seat) {
            0 => Span::default(),
            net => Span::styled(signed(net), theme::outcome(seat, net > 0, self.you).bold()),
        }
    }

    fn lead(&self, seat: Seat) -> Span<'static> {
        let (ours, solo) = (self.state.worth(seat), self.state.is_solo());
        let theirs = if solo { self.state.rules().chips } else { self.state.worth(seat.other()) };
        match short(ours.abs_diff(theirs)) {
            _ if !solo && self.state.result().is_some() => Span::default(),
            _ if ours == theirs => Span::raw(if solo { "even" } else { "tied" }),
            gap if solo && ours > theirs => Span::styled(format!("{gap} up"), theme::GOOD),
            gap if solo => Span::styled(format!("{gap} down"), theme::BAD),
            gap if ours > theirs => {
                Span::styled(format!("leads by {gap}"), theme::outcome(seat, true, self.you))
            }
            gap => Span::raw(format!("{gap} behind")),
        }
    }

    /// Where a second player would sit, the limits.
    fn house(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let house = self.state.table().house;
        let (small_limit, odds) = (short(house.small_limit()), house_sign::odds(house));
        let limits = format!("{}\nLong shots to {small_limit}\n{odds}", house_sign::limits(house));
        let footnote = match area.height {
            dice::FACE_ROWS => Some(&*odds),
            _ => house_sign::working(house),
        };
        let footnote = footnote.map(|text| format!(" {text} "));
        let inside =
            canvas.panel(area, footnote.into_iter().fold(block("The house"), Block::title_bottom));
        canvas.put(inside.centered_vertically(Constraint::Length(3)), Paragraph::new(limits));
    }
}
