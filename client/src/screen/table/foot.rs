//! The foot of the live table: the question that waits, the clock and the chat line.

use craps_protocol::Phase;
use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
    widgets::{Clear, Paragraph},
};

use super::{Mode, Table};
use crate::{
    plan::Plan,
    screen::{
        canvas::{Canvas, below, fit, folded, inset, row, wrapped},
        theme,
    },
    session::{Action, Answer, Ask},
    text::narration,
};

/// What the smallest page has left under the players and the dice.
const MOST_FOOT_ROWS: usize = 6;

impl Table {
    /// Draws the question, the clock and `message` at the foot of `area`, and returns the rest.
    pub(super) fn draw_foot(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        message: Option<&String>,
        least_rows: usize,
    ) -> Rect {
        let countdown = self.timers.clock(self.now);
        let whole = inset(area);
        let clock_width = countdown.as_ref().map_or(0, |(left, _)| left.len() as u16 + 1);
        let width = whole.width.saturating_sub(clock_width);
        let question = match &self.mode {
            Mode::Talk(_) => Line::styled("Say:", theme::STRONG),
            Mode::Confirm(action) => Line::styled(self.are_you_sure(action), theme::BAD.bold()),
            _ if let Some(pending) = &self.pending => {
                Line::styled(about_to(&pending.action), theme::STRONG)
            }
            _ => self.question(canvas.is_narrow()),
        };
        let question = folded(question, width);

        let mut message =
            message.map(|text| wrapped(text, whole.width, theme::BAD.bold())).unwrap_or_default();
        message.truncate(MOST_FOOT_ROWS.saturating_sub(question.len()));

        let height =
            area.height.saturating_sub((question.len() + message.len()).max(least_rows) as u16);
        let foot = below(whole, height);
        canvas.put(below(area, height), Clear);
        canvas.put(below(foot, question.len() as u16), Paragraph::new(message));
        canvas.put(Rect { width, ..foot }, Paragraph::new(question));
        if let Some((left, urgent)) = countdown {
            let style = if urgent { theme::BAD.patch(theme::CHOSEN) } else { theme::PLAIN };
            canvas.put(row(foot, 0), Span::styled(left, style).into_right_aligned_line());
        }
        if let Mode::Talk(field) = &self.mode {
            let [_, typed] = Layout::horizontal([Constraint::Length(5), Constraint::Fill(1)])
                .areas(Rect { width, ..row(foot, 0) });
            field.draw(canvas, typed, true);
        }
        Rect { height, ..area }
    }

    fn are_you_sure(&self, action: &Action) -> String {
        if let Action::Answer(..) = action {
            return narration::ALL_IN.to_owned();
        }
        let who = match (&self.plan, &self.view.state) {
            (Plan::Solo(_), _) => {
                let lost = if self.is_casino() { "any fixed bets" } else { "the wager" };
                return format!("Leave, and lose {lost} on the table?");
            }
            (Plan::Hotseat { .. }, Some(state)) => {
                format!(" as {}", state.name(self.view.at_keyboard()))
            }
            _ => String::new(),
        };
        format!("Resign the match{who}{}?", if *action == Action::Quit { " and leave" } else { "" })
    }

    /// Whose turn it is, and what that needs.
    fn question(&self, narrow: bool) -> Line<'static> {
        let strong = |text: String| Line::styled(text, theme::STRONG);
        if let Some(closed) = &self.closed {
            return strong(closed.clone());
        }
        let Some(state) = self.view.state.as_ref().filter(|_| self.animation.roll().is_none())
        else {
            return Line::default();
        };
        let name = |seat| fit(state.name(seat).as_str(), 14);
        let whose = |seat| {
            if self.you() == Some(seat) { "Your".to_owned() } else { format!("{}'s", name(seat)) }
        };
        let ours = |seat| self.you() == Some(seat) || matches!(self.plan, Plan::Hotseat { .. });
        let mut seats = self.view.status.iter().flat_map(|status| &status.seats);
        let away = seats.find(|seat| !seat.present);
        match (self.view.prompt.map(|prompt| prompt.ask), state.phase()) {
            _ if self.leaving => Line::raw("Leaving…"),
            (None, _) if let Some(away) = away => {
                Line::raw(format!("Waiting for {} to come back.", fit(away.name.as_str(), 24)))
            }
            (Some(Ask::Again), _) => strong(narration::PLAY_AGAIN.to_owned()),
            _ if state.is_casino() && state.result().is_none() => {
                self.casino_question(state, narrow)
            }
            (Some(Ask::Wager { most, .. }), Phase::Wager(seat)) => Line::from(vec![
                Span::styled(format!("{} wager: ", whose(seat)), theme::STRONG),
                Span::styled(
                    format!(" {} ", fit(&self.wager_text(), 16)),
                    theme::seat(seat).patch(theme::CHOSEN),
                ),
                Span::raw(format!("  (1 to {most})")),
            ]),
            (Some(Ask::Roll), Phase::Roll(seat)) => {
                strong(format!("{} roll: {}.", whose(seat), narration::needs(state, seat)))
            }
            (_, Phase::Wager(seat) | Phase::Roll(seat)) if ours(seat) => Line::raw("…"),
            (_, Phase::Wager(seat)) => Line::raw(format!("{} is choosing a wager.", name(seat))),
            (_, Phase::Roll(seat)) => {
                Line::raw(format!("{} roll: {}.", whose(seat), narration::needs(state, seat)))
            }
            (_, Phase::Opening) => Line::raw("The opening roll picks who starts."),
            (_, Phase::Decided | Phase::Over) => {
                Line::raw("Waiting to hear whether there is a rematch.")
            }
        }
    }
}

/// Shows that a key has been heard, while it waits to see whether a word follows.
fn about_to(action: &Action) -> &'static str {
    match action {
        Action::Quit => "About to leave…",
        Action::Resign => "About to resign…",
        Action::Answer(_, Answer::Again(_)) => "About to play again…",
        _ => "Placing your chips…",
    }
}
