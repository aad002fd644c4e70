//! Draws a live casino match: the felt, and under it what teaches the game.

use craps_protocol::{
    Fact, Match, Phase, Seat,
    casino::{Bets, Layout},
};
use ratatui::{
    layout::Rect,
    text::Span,
    widgets::{Clear, Paragraph},
};

use super::{advice, ending, foot::Foot, headings::history_title, note, standing, tournament};
use crate::{
    coach::{Chase, Coach, lesson::Step},
    screen::{
        canvas::{Canvas, below, inset, row, theme, wrapped},
        felt::casino::{Felt, bonus, next_roll, palette, recent_rolls},
        table::{Table, board::CasinoBoard, draft::Draft, meaning::Meaning},
    },
    session::Ask,
};

/// The rows for the chosen spot.
const LESSON_ROWS: u16 = 2;
/// The strip of recent rolls takes a row only if that leaves two for the history.
const ROOM_FOR_RUN: u16 = 3;

pub(super) struct CasinoPage<'a> {
    table: &'a Table,
    state: &'a Match,
    board: &'a CasinoBoard,
    /// Whose unsealed chips may be shown, as the line would leave them. At one keyboard, only those
    /// of whoever is betting.
    bettor: Option<(Seat, &'a Draft)>,
    /// Whether the line leaves room for advice: it is empty, or has only quick letters.
    takes_advice: bool,
}

impl<'a> CasinoPage<'a> {
    pub(super) fn new(
        table: &'a Table,
        state: &'a Match,
        board: &'a CasinoBoard,
        meaning: &'a Meaning,
    ) -> Self {
        let asked = table.view.prompt.filter(|prompt| prompt.ask == Ask::Bets);
        let seat = asked.map(|prompt| prompt.seat).or(table.you());
        let preview = meaning.preview.as_ref();
        let bettor = seat
            .filter(|_| state.result().is_none())
            .map(|seat| (seat, preview.map_or(board.draft(seat), |preview| &preview.draft)));
        let has_letters = preview.is_some_and(|preview| preview.skipped.is_some());
        let takes_advice = asked.is_some()
            && table.controls.confirming.is_none()
            && table.controls.advice.is_none()
            && (has_letters || table.controls.line().is_empty());
        Self { table, state, board, bettor, takes_advice }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, mut foot: Foot<'_>) {
        let Self { table, state, .. } = *self;
        let narrow = canvas.is_narrow();
        // The felt needs the blank row under the title.
        let spare = area.y - canvas.area.y - 1;
        let area = Rect { y: area.y - spare, height: area.height + spare, ..area };
        canvas.drawn.wants_mouse = table.is_playing() && table.visit.closed.is_none();

        let felt = self.felt(narrow);
        if let Some((end, ending)) = state.result().zip(table.history.ending.as_ref()) {
            let rest = felt.draw_without_bets(canvas, area);
            let rest = rest.intersection(Foot { is_tight: true, ..foot }.draw(canvas, area));
            let rest = bonus::announce(&felt, canvas, rest, u16::from(!narrow));
            return ending::draw(table, canvas, rest, (state, end), ending);
        }
        self.board.grid.replace(felt.draw(canvas, area));
        let rest = self.board.grid.borrow().rest;
        let strip = self.bettor.map(|(seat, _)| &felt.bets[seat.index()]);
        let chase =
            self.bettor.zip(strip).and_then(|((seat, _), bets)| Chase::of(state, seat, bets));
        let step = self.board.coach.step(state).filter(|_| table.animation.roll().is_none());
        // The lesson has its own words for the last rolls, and uses the mark only for the last.
        let chase = chase
            .filter(|chase| !matches!(self.board.coach, Coach::Lesson) || chase.rolls_left == 1);
        let teaches = table.is_playing() && !table.is_past_last_call();
        let message = foot.message.take_if(|_| teaches);
        if let Some((seat, draft)) = self.bettor {
            foot.hint = match (step, &chase) {
                (Some(step), _) => advice::lesson_task(step, draft, self.takes_advice, narrow),
                _ if !self.takes_advice => String::new(),
                (None, Some(chase)) => advice::chase(chase, narrow),
                (None, None) => advice::hint(draft, state, seat, narrow),
            };
        }
        let mut rest = rest.intersection(Foot { is_tight: true, ..foot }.draw(canvas, area));
        if table.is_playing() && !narrow && !rest.is_empty() {
            let bets = strip.cloned().unwrap_or_else(Layout::default);
            next_roll::draw(canvas, rest, &bets, state.table(), chase.as_ref());
            rest = below(rest, 1);
        }
        let mut shows_run = !self.board.run.totals.is_empty();
        let is_news = table.history.is_unread && message.is_none();
        // The banner leaves a row for the roll or for chat.
        let rows = rest.height.saturating_sub(1).clamp(1, 3);
        let under_banner = match is_news || !teaches {
            true => bonus::announce(&felt, canvas, rest, rows),
            false => rest,
        };
        if under_banner != rest {
            (rest, shows_run) = (under_banner, false);
        } else if let Some(step) = step {
            (rest, shows_run) = (draw_step(canvas, rest, step, message), false);
        } else if teaches {
            // With no row of its own, the strip is shown until the player starts on their bets.
            let shares_row = shows_run && !narrow && rest.height < ROOM_FOR_RUN + LESSON_ROWS;
            let covers_amounts = shares_row && is_news;
            let lesson = rest;
            rest = self.draw_lesson(canvas, rest, message);
            // Many bets can leave no other row for the latest roll or chat.
            if is_news && rest.is_empty() && state.table().house.bets == Bets::All {
                rest = below(lesson, lesson.height.saturating_sub(1));
                canvas.put(rest, Clear);
            } else if covers_amounts {
                canvas.put(row(lesson, 1), Clear);
                recent_rolls::draw(canvas, below(lesson, 1), &self.board.run);
            }
        }
        // A single row goes to the strip while bets are arranged, and to the history otherwise.
        if let Some(bets) = strip.filter(|bets| narrow && !bets.is_empty())
            && (rest.height > 1 || !table.history.is_unread)
        {
            let line = next_roll::in_a_row(bets, state.table(), chase.as_ref(), inset(rest).width);
            canvas.buffer.set_style(row(rest, 0), palette::RAIL);
            canvas.put(inset(row(rest, 0)), line);
            rest = below(rest, 1);
        }
        if shows_run && rest.height >= ROOM_FOR_RUN {
            recent_rolls::draw(canvas, rest, &self.board.run);
            rest = below(rest, 1);
        }
        let rest = tournament::draw(table, canvas, rest);
        match rest.height {
            ..5 => table.history.scrollback.draw_without_box(canvas, rest),
            _ => table.history.scrollback.draw(canvas, rest, &history_title(table, rest.width)),
        }
    }

    fn felt(&self, narrow: bool) -> Felt<'a> {
        let table = self.table;
        let mut felt = Felt::new(self.state, self.board.last.as_ref());
        (felt.you, felt.motion) = (table.you(), table.animation.motion(table.now));
        felt.notes = Seat::BOTH.map(|seat| {
            let ready = self.waits_for_others(seat).then(|| "ready".to_owned());
            note(table, seat, narrow).or(ready).or(standing(table, seat, narrow))
        });
        if let Some(Fact::Thrown(thrown)) = table.animation.roll().map(|roll| &roll.event.fact) {
            // Everyone's bets are turned up as the dice are thrown.
            felt.bets.iter_mut().zip(&thrown.bets).for_each(|(shown, bets)| shown.clone_from(bets));
        } else if let Some((seat, draft)) = self.bettor {
            felt.bets[seat.index()].clone_from(draft.bets());
            felt.chosen = table.view.prompt.map(|_| (seat, draft.chosen));
        }
        felt
    }

    /// Whether `seat` has sealed bets of its own choosing, and the roll still waits for others.
    fn waits_for_others(&self, seat: Seat) -> bool {
        matches!(self.state.phase(), Phase::Wager(_))
            && !self.table.is_past_last_call()
            && self.table.view.is_ready(seat)
    }

    /// What the chosen spot does, and what may be bet there or why nothing may.
    fn draw_lesson(&self, canvas: &mut Canvas<'_>, area: Rect, message: Option<Span<'_>>) -> Rect {
        let width = inset(area).width;
        let lesson = self.bettor.map(|(seat, draft)| advice::lesson(draft, self.state, seat));
        let (about, mut more) = match lesson {
            Some((about, Ok(amounts))) => (about, Span::styled(amounts, palette::FAINT)),
            Some((about, Err(shut))) => (about, Span::styled(shut, palette::GOLD.not_bold())),
            None => Default::default(),
        };
        let leaves_a_row = self.table.history.is_unread && message.is_none();
        if let Some(Span { content, style }) = message {
            let is_calm = style == theme::PLAIN;
            more = Span::styled(
                content,
                if is_calm { palette::GOLD.not_bold() } else { palette::RED },
            );
        }
        let mut lines = wrapped(&about, width, theme::PLAIN);
        let further = wrapped(&more.content, width, more.style);
        // Where both do not fit, a reason matters more than the lesson, and the amounts less.
        if lines.len() + further.len() > LESSON_ROWS.min(area.height).into()
            && more.style != palette::FAINT
        {
            lines = further;
        } else if lines.len() < LESSON_ROWS.into() {
            lines.extend(further.into_iter().take(1));
        }
        let room = area.height.saturating_sub(leaves_a_row.into());
        let rows = (lines.len() as u16).min(room).max(LESSON_ROWS);
        lines.truncate(rows.into());
        canvas.buffer.set_style(Rect { height: rows.min(area.height), ..area }, palette::RAIL);
        canvas.put(inset(area), Paragraph::new(lines));
        below(area, rows)
    }
}

/// Draws a step of the lesson, with any `message` in its last rows, and returns the rest of `area`.
fn draw_step(canvas: &mut Canvas<'_>, area: Rect, step: &Step, message: Option<Span<'_>>) -> Rect {
    let (width, rows) = (inset(area).width, usize::from(area.height));
    let mut lines = wrapped(step.text, width, theme::PLAIN);
    if lines.len() > rows {
        lines = wrapped(step.short_text, width, theme::PLAIN);
    }
    // A half-typed call would otherwise cover what the player is reading.
    let room = rows.saturating_sub(lines.len());
    let reply = message
        .map(|text| (text.style != theme::PLAIN, wrapped(&text.content, width, palette::GOLD)));
    if let Some((_, reply)) = reply.filter(|(is_answer, reply)| *is_answer || reply.len() <= room) {
        lines.truncate(rows.saturating_sub(reply.len()));
        lines.extend(reply);
    }
    // A row or two of history would only distract from it.
    let height = if rows < lines.len() + 3 { area.height } else { lines.len() as u16 };
    canvas.buffer.set_style(Rect { height, ..area }, palette::RAIL);
    canvas.put(inset(area), Paragraph::new(lines));
    below(area, height)
}
