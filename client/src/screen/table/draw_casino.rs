//! Draws a live casino match: the felt, and under it what teaches the game.

use craps_protocol::{Fact, Match, Phase, Seat, casino::Layout};
use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::Paragraph,
};

use super::{Table, advice};
use crate::{
    screen::{
        canvas::{Canvas, below, fit, inset, row, wrapped},
        casino::{Felt, next_roll, palette},
        theme,
    },
    session::Ask,
};

/// The rows for the chosen spot.
const LESSON_ROWS: u16 = 2;
/// With fewer rows than these, the banner at the end takes the felt's place.
const FELT_AND_BANNER: u16 = 19;

impl Table {
    pub(super) fn draw_casino(&self, canvas: &mut Canvas<'_>, area: Rect, state: &Match) {
        // The felt needs the blank row under the title.
        let spare = area.y - canvas.area.y - 1;
        let area = Rect { y: area.y - spare, height: area.height + spare, ..area };
        self.bets.drawn_in.set(Some((area, canvas.is_narrow())));
        canvas.drawn.wants_mouse = self.is_playing() && self.closed.is_none();

        let (felt, over) = (self.felt(state, canvas.is_narrow()), state.result().is_some());
        let rest = match over && area.height < FELT_AND_BANNER {
            true => felt.draw_without_bets(canvas, area),
            false => felt.draw(canvas, area),
        };
        let teaches = self.is_playing() && !self.is_past_last_call();
        let message = self.message().filter(|_| !teaches);
        let mut rest = rest.intersection(self.draw_foot(canvas, area, message, 1));
        let strip = self.bettor().filter(|_| !over).map(|seat| &felt.bets[seat.index()]);
        if over {
            rest = self.draw_result(canvas, rest, state);
        } else if self.is_playing() && !canvas.is_narrow() && !rest.is_empty() {
            next_roll::draw(canvas, rest, strip.unwrap_or(&Layout::default()), state.point());
            rest = below(rest, 1);
        }
        if teaches {
            rest = self.draw_lesson(canvas, rest, state);
        }
        // A single row goes to the strip while bets are arranged, and to the history otherwise.
        if let Some(bets) = strip.filter(|bets| canvas.is_narrow() && !bets.is_empty())
            && (rest.height > 1 || self.bets.in_use)
        {
            let line = next_roll::in_a_row(bets, state.point(), inset(rest).width);
            canvas.buffer.set_style(row(rest, 0), palette::RAIL);
            canvas.put(inset(row(rest, 0)), line);
            rest = below(rest, 1);
        }
        match rest.height {
            ..5 => self.scrollback.draw_without_box(canvas, rest),
            _ => self.scrollback.draw(canvas, rest, &self.history_title(rest.width)),
        }
    }

    /// Whose unsealed chips may be shown. At one keyboard, only those of whoever is betting.
    fn bettor(&self) -> Option<Seat> {
        let asked = self.view.prompt.filter(|prompt| prompt.ask == Ask::Bets);
        asked.map(|prompt| prompt.seat).or(self.you())
    }

    fn felt<'a>(&'a self, state: &'a Match, narrow: bool) -> Felt<'a> {
        let mut felt = Felt::new(state, self.bets.last.as_deref());
        (felt.you, felt.motion) = (self.you(), self.animation.motion(self.now));
        felt.notes = Seat::BOTH.map(|seat| {
            self.note(seat, narrow)
                .or(self.waits_for_others(state, seat).then(|| "ready".to_owned()))
        });
        if let Some(Fact::Thrown(thrown)) = self.animation.roll().map(|roll| &roll.event.fact) {
            // Everyone's bets are turned up as the dice are thrown.
            felt.bets.iter_mut().zip(&thrown.bets).for_each(|(shown, bets)| shown.clone_from(bets));
        } else if let Some(seat) = self.bettor().filter(|_| state.result().is_none()) {
            let draft = self.bets.of(seat);
            felt.bets[seat.index()].clone_from(&draft.bets);
            felt.chosen = self.view.prompt.map(|_| (seat, draft.chosen));
        }
        felt
    }

    /// Whether `seat` has sealed bets of its own choosing, and the roll still waits for others.
    fn waits_for_others(&self, state: &Match, seat: Seat) -> bool {
        matches!(state.phase(), Phase::Wager(_))
            && !self.is_past_last_call()
            && self.view.is_ready(seat)
    }

    /// What the chosen spot does, and what may be bet there or why nothing may.
    fn draw_lesson(&self, canvas: &mut Canvas<'_>, area: Rect, state: &Match) -> Rect {
        let width = inset(area).width;
        let lesson = self.bettor().map(|seat| advice::lesson(self.bets.of(seat), state, seat));
        let (about, mut more) = match lesson {
            Some((about, Ok(amounts))) => (about, Span::styled(amounts, palette::FAINT)),
            Some((about, Err(shut))) => (about, Span::styled(shut, palette::GOLD.not_bold())),
            None => Default::default(),
        };
        if let Some(message) = self.message() {
            more = Span::styled(message.clone(), palette::RED);
        }
        let mut lines = wrapped(&about, width, theme::PLAIN);
        let further = wrapped(&more.content, width, more.style);
        // Where both do not fit, a reason matters more than the lesson, and the amounts less.
        if lines.len() + further.len() > LESSON_ROWS.into() && more.style != palette::FAINT {
            lines = further;
        } else if lines.len() < LESSON_ROWS.into() {
            lines.extend(further.into_iter().take(1));
        }
        let leaves_a_row = !self.bets.in_use && self.message().is_none();
        let room = area.height.saturating_sub(leaves_a_row.into());
        let rows = (lines.len() as u16).min(room).max(LESSON_ROWS);
        lines.truncate(rows.into());
        canvas.buffer.set_style(Rect { height: rows.min(area.height), ..area }, palette::RAIL);
        canvas.put(inset(area), Paragraph::new(lines));
        below(area, rows)
    }

    /// Who must bet, and what they might do.
    pub(super) fn casino_question(&self, state: &Match, narrow: bool) -> Line<'static> {
        let name = |seat| fit(state.name(seat).as_str(), 14);
        let Some(seat) = self.view.prompt.map(|prompt| prompt.seat) else {
            let due = |&seat: &Seat| Some(seat) != self.you() && !self.view.is_ready(seat);
            let due: Vec<_> = state.seats().filter(due).map(name).collect();
            return Line::raw(match (state.phase(), &due[..]) {
                _ if self.is_past_last_call() => "No more bets. The dice roll on.".to_owned(),
                (Phase::Wager(_), [one]) => format!("Waiting for {one} to bet."),
                (Phase::Wager(_), [one, other]) => format!("{one} and {other} are betting."),
                _ => "…".to_owned(),
            });
        };
        let (draft, typed) = (self.bets.of(seat), self.typing.text());
        if self.typing.is_amount() {
            return Line::from(vec![
                Span::styled("Amount: ", theme::STRONG),
                Span::styled(
                    format!(" {} ", fit(typed, 16)),
                    theme::seat(seat).patch(theme::CHOSEN),
                ),
                Span::raw(if narrow { "" } else { "  Enter puts it down, Esc drops it." }),
            ]);
        }
        let whose = if self.you().is_some() { "Your".to_owned() } else { name(seat) + "'s" };
        let heading = match state.rolls_left() {
            Some(1) => Span::styled(format!("{whose} last bets! "), theme::BAD.bold()),
            _ => Span::styled(format!("{whose} bets. "), theme::seat(seat).bold()),
        };
        Line::from(vec![heading, advice::hint(draft, state, seat, narrow).into()])
    }
}
