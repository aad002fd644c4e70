//! Draws the live table.

use craps_protocol::{Awaited, EndReason, Match, Seat};
use ratatui::{
    layout::Rect,
    text::{Line, Span},
    widgets::{BorderType, Paragraph},
};
use unicode_width::UnicodeWidthStr;

use super::{
    Table,
    board::{Board, ClassicBoard},
    draw_casino,
    foot::Foot,
    key_names,
    meaning::{Intent, Meaning},
    question::question,
};
use crate::{
    plan::Plan,
    screen::{
        canvas::{Canvas, Page, below, block, theme, wrapped},
        felt::{
            casino::Motion,
            classic::{Felt, Throw},
            dice,
        },
        help::Help,
    },
    text::{casino::narration::progress, narration},
};

impl Page for Table {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        if self.controls.shows_help {
            let game = self.view.joined.as_ref().map(|joined| joined.rules.game);
            return Help::of(game.unwrap_or_default()).draw(canvas);
        }
        let situation = self.situation();
        let meaning = situation.meaning();
        let close = if self.returns_to_lobby { "back to the lobby" } else { "close" };
        let keys = match self.animation.holds_back_updates() {
            true => vec![("any key", "skip")],
            false => key_names::keys(&situation, &meaning, close),
        };
        let area = canvas.frame(&self.title(), self.aside(canvas.area.width), &keys);
        let foot = self.foot(&meaning);
        let rest = match self.view.state.as_ref().zip(self.board.as_ref()) {
            Some((state, Board::Casino(board))) => {
                let page = draw_casino::CasinoPage::new(self, state, board, &meaning);
                return page.draw(canvas, area, foot);
            }
            Some((state, Board::Classic(board))) => {
                let above = Foot { is_tight: canvas.is_narrow(), ..foot }.draw(canvas, area);
                self.draw_match(canvas, above, state, board)
            }
            None => {
                let above = Foot { is_tight: true, ..foot }.draw(canvas, area);
                self.draw_waiting(canvas, above)
            }
        };
        if self.view.joined.is_some() {
            self.scrollback.draw(canvas, rest, &self.history_title(rest.width));
        }
    }

    fn when_small(&self) -> &'static str {
        if self.view.seat().is_some() {
            "Your seat is kept; Ctrl-C leaves."
        } else {
            "Ctrl-C leaves."
        }
    }
}

impl Table {
    fn title(&self) -> String {
        let Some(joined) = &self.view.joined else { return String::new() };
        let (table, casino) = (joined.table.label(), joined.rules.game.is_casino());
        let place = match self.plan {
            Plan::Solo(_) => Some("solo".to_owned()),
            Plan::Watch(_) => Some(format!("watching {table}")),
            _ if self.plan.is_local() => None,
            _ => Some(format!("table {table}")),
        };
        let parts = match &self.view.state {
            Some(state) if casino && state.result().is_none() => [Some(progress(state)), place],
            _ if casino => [place, Some("casino".to_owned())],
            _ if matches!(self.plan, Plan::Solo(_)) => [place, None],
            _ => [place, Some(format!("first to {}", joined.rules.to))],
        };
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// Names the watchers, as far as a box of this width has room.
    pub(super) fn history_title(&self, width: u16) -> String {
        let title = if self.plan.is_local() { "Rolls" } else { "Rolls and chat" };
        let frame = "╭ Rolls and chat ·  watching ╮".width();
        match self.watchers_within(usize::from(width).saturating_sub(frame)) {
            Some(names) => format!("{title} · {names} watching"),
            None => title.to_owned(),
        }
    }

    /// As many of the watchers' names as fit in `room` columns, and the number of the rest.
    fn watchers_within(&self, room: usize) -> Option<String> {
        let count = self.view.status.as_ref().map(|status| status.watchers).filter(|&n| n > 0)?;
        let names: Vec<_> = self.view.watchers.iter().map(|name| name.as_str()).collect();
        let list = |shown: usize| match (count as usize).saturating_sub(shown) {
            0 => names[..shown].join(", "),
            more => format!("{} +{more}", names[..shown].join(", ")),
        };
        (1..=names.len()).rev().map(list).find(|list| list.width() <= room)
    }

    fn foot<'a>(&'a self, meaning: &'a Meaning) -> Foot<'a> {
        let (line, preview) = (self.controls.line(), meaning.preview.as_ref());
        // What is wrong with a line that is still being typed is no mistake yet.
        let caution = match &meaning.enter {
            Intent::Refuse(why) if !line.is_empty() => Some(why),
            _ => preview.and_then(|preview| preview.note.as_ref()),
        };
        let styled =
            |text: Option<&String>, style| text.map(|text| Span::styled(text.clone(), style));
        Foot {
            message: styled(
                self.controls.reply.as_ref().or(self.trouble.as_ref()),
                theme::BAD.bold(),
            )
            .or(styled(caution, theme::PLAIN)),
            question: question(self, meaning),
            clock: self.timers.clock(self.now),
            line,
            hint: String::new(),
            skipped: preview.and_then(|preview| preview.skipped.as_deref()).unwrap_or_default(),
            is_tight: false,
        }
    }

    fn aside(&self, width: u16) -> Line<'static> {
        let watchers = self
            .view
            .status
            .as_ref()
            .map(|status| status.watchers)
            .filter(|&watchers| watchers > 0 && width >= 50);
        let rolled = self.view.state.as_ref().is_some_and(|state| state.roll_number() > 0);
        // A match's own rules are the ones that its rolls are checked against.
        let rules = self.view.state.as_ref().map(Match::rules);
        let rules = rules.or(self.view.joined.as_ref().map(|joined| &joined.rules));
        let dice = rules.map(|rules| dice::label(rules, rolled && self.guest.is_none()));
        // The title and the dice need the rest of the row.
        let room = usize::from(width.saturating_sub(68));
        let named = |count: u32| self.watchers_within(room).unwrap_or(count.to_string());
        watchers
            .map(|count| Span::raw(format!("{} watching   ", named(count))))
            .into_iter()
            .chain(dice)
            .collect()
    }

    fn draw_match(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        state: &Match,
        board: &ClassicBoard,
    ) -> Rect {
        let in_the_air = match (self.animation.roll(), self.animation.motion(self.now)) {
            (Some(roll), Motion::Tumbling(faces)) => {
                Throw::of(roll).map(|throw| throw.in_the_air(faces))
            }
            _ => None,
        };
        let felt = Felt {
            state,
            you: self.you(),
            throw: in_the_air.as_ref().or(board.throw.as_ref()),
            notes: Seat::BOTH.map(|seat| self.note(seat, canvas.is_narrow())),
            chance: board.win_chance.of(state),
        };
        let rest = felt.draw(canvas, area);
        self.draw_result(canvas, rest, state)
    }

    /// Draws the banner of a match that has ended at the top of `rest`, and returns what is left.
    pub(super) fn draw_result(&self, canvas: &mut Canvas<'_>, rest: Rect, state: &Match) -> Rect {
        let Some(end) = state.result() else { return rest };

        let style = end.winner.map_or(theme::PLAIN, |seat| theme::outcome(seat, true, self.you()));
        let headline = narration::result(state, end);
        let mut lines = wrapped(&headline, rest.width.saturating_sub(4), style.bold());
        // Under the felt, the last rows are better spent on chat.
        if !canvas.is_narrow() && (!state.is_casino() || rest.height >= 7) {
            lines.extend(narration::tallies(state).map(Line::raw));
        }
        let by_the_dice = matches!(end.reason, EndReason::Rolls | EndReason::Bust);
        let title = match end.winner {
            Some(_) if end.winner == self.you() => "You win!",
            None if by_the_dice && !state.is_solo() => "A draw",
            _ => "Match over",
        };
        let banner = Rect { height: rest.height.min(lines.len() as u16 + 2), ..rest };
        let inside =
            canvas.panel(banner, block(title).border_type(BorderType::Double).border_style(style));
        canvas.put(inside, Paragraph::new(lines).centered());
        below(rest, banner.height)
    }

    pub(super) fn note(&self, seat: Seat, narrow: bool) -> Option<String> {
        let status = self.view.status.as_ref()?.seats.get(seat.index())?;
        let left = self.timers.grace(seat, self.now)?;
        Some(match status.awaited {
            _ if !status.present && narrow => format!("away {left}"),
            _ if !status.present => format!("away, seat held {left}"),
            Some(Awaited::Ready) => format!("deciding {left}"),
            _ if narrow => format!("silent {left}"),
            _ => format!("not answering {left}"),
        })
    }
}
