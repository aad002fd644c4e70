//! Draws the live table.

use craps_protocol::{Awaited, Match, Phase, Seat};

use ratatui::{
    layout::{Constraint, Layout, Rect},
    text::{Line, Span},
    widgets::{BorderType, Paragraph},
};

use super::{Mode, Table};
use crate::{
    plan::Plan,
    screen::{
        canvas::{Canvas, Page, below, block, fit, inset, row, wrapped},
        felt::{Felt, dice_label},
        help::Help,
        theme,
    },
    session::{Action, Ask},
    text::narration,
};

impl Page for Table {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        if let Mode::Help = self.mode {
            return Help.draw(canvas);
        }
        let area = canvas.frame(&self.title(), self.aside(), &self.keys());
        let [above, question, message] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)])
                .areas(area);
        let rest = match &self.view.state {
            Some(state) => self.draw_match(canvas, above, state),
            None => self.draw_waiting(canvas, above),
        };
        if self.view.joined.is_some() {
            self.scrollback.draw(
                canvas,
                rest,
                if self.plan.is_local() { "Rolls" } else { "Rolls and chat" },
            );
        }
        self.draw_question(canvas, inset(question));
        if let Some(text) = self.refusal.as_ref().or(self.trouble.as_ref()) {
            canvas
                .put(inset(message), Span::styled(fit(text, message.width - 2), theme::BAD.bold()));
        }
    }

    fn when_small(&self) -> &'static str {
        match self.mode {
            Mode::Confirm(_) => "Give up the match? y or n",
            _ if self.view.seat().is_some() => "Your seat is kept; q leaves.",
            _ => "q leaves.",
        }
    }
}

impl Table {
    fn title(&self) -> String {
        let Some(joined) = &self.view.joined else { return String::new() };
        let (table, to) = (joined.table.label(), joined.rules.to);
        match self.plan {
            Plan::Solo(_) => "solo".to_owned(),
            Plan::Watch(_) => format!("watching {table} · first to {to}"),
            _ if self.plan.is_local() => format!("first to {to}"),
            _ => format!("table {table} · first to {to}"),
        }
    }

    fn aside(&self) -> Line<'static> {
        let watchers = self
            .view
            .status
            .as_ref()
            .map(|status| status.watchers)
            .filter(|&watchers| watchers > 0);
        let rolled = self.view.state.as_ref().is_some_and(|state| state.roll_number() > 0);
        let dice = self.view.joined.as_ref().map(|joined| dice_label(&joined.rules, rolled));
        watchers
            .map(|watchers| Span::raw(format!("{watchers} watching   ")))
            .into_iter()
            .chain(dice)
            .collect()
    }

    fn draw_match(&self, canvas: &mut Canvas<'_>, area: Rect, state: &Match) -> Rect {
        let felt = Felt {
            state,
            you: self.you(),
            throw: self.throw.as_ref(),
            notes: Seat::BOTH.map(|seat| self.note(seat)),
            chance: self.win_chance.as_ref().and_then(|win_chance| win_chance.of(state)),
        };
        let rest = felt.draw(canvas, area);
        let Some(end) = state.result() else { return rest };

        let (mark, style) = match end.winner {
            Some(winner) if self.you().is_some_and(|you| you != winner) => {
                ("", theme::seat(winner))
            }
            Some(_) => ("★", theme::GOOD),
            None => ("", theme::PLAIN),
        };
        let headline = format!("{mark}  {}  {mark}", narration::result(state, end));
        let mut lines = wrapped(headline.trim(), rest.width - 4, style.bold());
        lines.extend(narration::tallies(state).map(Line::raw));
        let title = if end.winner.is_some() && end.winner == self.you() {
            "You win!"
        } else {
            "Match over"
        };
        let banner = Rect { height: rest.height.min(lines.len() as u16 + 2), ..rest };
        let inside =
            canvas.panel(banner, block(title).border_type(BorderType::Double).border_style(style));
        canvas.put(inside, Paragraph::new(lines).centered());
        below(rest, banner.height)
    }

    fn note(&self, seat: Seat) -> Option<String> {
        let status = self.view.status.as_ref()?.seats.get(seat.index())?;
        let left = self.timers.grace(seat, self.now)?;
        Some(match status.awaited {
            _ if !status.present => format!("away, seat held {left}"),
            Some(Awaited::Ready) => format!("deciding {left}"),
            _ => format!("not answering {left}"),
        })
    }

    /// Before the first match: connecting, or waiting for the other player.
    fn draw_waiting(&self, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
        let heading = match &self.plan {
            Plan::Join { server, .. } | Plan::Watch(server) if self.view.joined.is_none() => {
                format!("Connecting to {}…", server.address)
            }
            Plan::Host(_) if self.view.awaits_guest() => {
                "Waiting for your guest. They run:".to_owned()
            }
            _ if self.view.awaits_guest() => {
                "Waiting for a second player. To sit here, they run:".to_owned()
            }
            _ if self.closed.is_some() => String::new(),
            _ => "Setting the table…".to_owned(),
        };
        canvas.put(inset(row(area, 0)), Span::styled(heading, theme::STRONG));
        let invite = self.hosting.as_ref().or(self.view.invite.as_ref());
        let Some(invite) = invite.filter(|_| self.view.awaits_guest() && self.closed.is_none())
        else {
            return below(area, 2);
        };
        let rows = canvas.command(area.y + 2, &format!("craps join {}", invite.quoted()));
        let rest = below(area, rows + 3);
        let advice = self.advice.as_ref();
        let advice =
            advice.map(|advice| wrapped(advice, rest.width - 2, theme::PLAIN)).unwrap_or_default();
        let used = advice.len() as u16 + 1;
        canvas.put(inset(rest), Paragraph::new(advice));
        below(rest, used)
    }

    fn draw_question(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let countdown = self.timers.clock(self.now);
        let width = countdown.as_ref().map_or(0, |(left, _)| left.len() as u16 + 1);
        let [text, clock] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]).areas(area);
        if let Some((left, urgent)) = countdown {
            let style = if urgent { theme::BAD.patch(theme::CHOSEN) } else { theme::PLAIN };
            canvas.put(clock, Line::from(Span::styled(left, style)).right_aligned());
        }
        match &self.mode {
            Mode::Talk(field) => {
                let [label, typed] =
                    Layout::horizontal([Constraint::Length(5), Constraint::Fill(1)]).areas(text);
                canvas.put(label, Span::styled("Say:", theme::STRONG));
                field.draw(canvas, typed, true);
            }
            Mode::Confirm(action) => {
                canvas.put(text, Span::styled(self.are_you_sure(action), theme::BAD.bold()))
            }
            _ => canvas.put(text, self.question()),
        }
    }

    fn are_you_sure(&self, action: &Action) -> String {
        let who = match (&self.plan, &self.view.state) {
            (Plan::Solo(_), _) => return "Leave, and lose the wager on the table?".to_owned(),
            (Plan::Hotseat { .. }, Some(state)) => {
                format!(" as {}", state.name(self.view.at_keyboard()))
            }
            _ => String::new(),
        };
        format!("Resign the match{who}{}?", if *action == Action::Quit { " and leave" } else { "" })
    }

    /// Whose turn it is, and what that needs.
    fn question(&self) -> Line<'static> {
        let strong = |text: String| Line::styled(text, theme::STRONG);
        if let Some(closed) = &self.closed {
            return strong(closed.clone());
        }
        let Some(state) = self.view.state.as_ref().filter(|_| self.tumble.is_none()) else {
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
            (Some(Ask::Wager { most, .. }), Phase::Wager(seat)) => Line::from(vec![
                Span::styled(format!("{} wager: ", whose(seat)), theme::STRONG),
                Span::styled(
                    format!(" {} ", self.wager.amount),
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
