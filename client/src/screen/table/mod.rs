//! The live table, which passes each key and update to its parts.

mod animation;
mod board;
mod controls;
mod draft;
mod draw;
mod ending;
mod event_loop;
mod history;
mod meaning;
mod visit;

use std::time::Instant;

use animation::Animation;
use board::Board;
pub(super) use controls::Move;
use controls::{Controls, Surroundings};
use craps_protocol::{Dice, Fact, Invite, Match, Seat};
use crossterm::event::KeyCode;
pub(super) use event_loop::{run, show_closed};
use history::History;
use meaning::Situation;
use visit::Visit;

use super::{display::input::Input, felt::casino::Motion, widgets::scrollback::PAGE};
use crate::{
    plan::Plan,
    session::{Action, Arrival, Ask, Update},
    table_client::{Alerts, TableView, Timers},
};

pub(super) struct Table {
    visit: Visit,
    view: TableView,
    /// The time of the next drawing.
    pub(super) now: Instant,
    /// There once a match has started.
    board: Option<Board>,
    animation: Animation,
    history: History,
    timers: Timers,
    alerts: Alerts,
    controls: Controls,
    /// When the page of a table that has closed goes by itself.
    leaves_at: Option<Instant>,
}

impl Table {
    pub(super) fn new(plan: Plan, now: Instant) -> Self {
        let (view, board, animation, history, timers, alerts) = Default::default();
        let visit = Visit::new(plan);
        let controls = Controls::new(visit.is_hotseat());
        Self {
            visit,
            view,
            now,
            board,
            animation,
            history,
            timers,
            alerts,
            controls,
            leaves_at: None,
        }
    }

    /// Takes a key. While the page is not `visible`, it can only edit the line.
    pub(super) fn press(&mut self, input: &Input, visible: bool) -> Option<Move> {
        if *input == Input::Repaint {
            return None;
        }
        let only_edits = !visible || self.animation.holds_back_updates() && self.commits(input);
        self.land();
        match input.key() {
            _ if only_edits => self.controls.line_mut().edit(input),
            _ if let Input::Wheel(up) = *input => self.history.scrollback.scroll(up),
            Some(KeyCode::PageUp) => self.history.scrollback.scroll(PAGE),
            Some(KeyCode::PageDown) => self.history.scrollback.scroll(-PAGE),
            Some(KeyCode::End) if self.controls.line().is_empty() => {
                self.history.scrollback.scroll(isize::MIN);
            }
            Some(KeyCode::Up) if !self.is_asked_for_chips() => self.history.scrollback.scroll(1),
            Some(KeyCode::Down) if !self.is_asked_for_chips() => self.history.scrollback.scroll(-1),
            _ => {
                self.history.is_unread &= !self.is_asked_for_chips();
                let (visit, board) = (&self.visit, self.board.as_mut());
                let next =
                    self.controls.press(input, Surroundings { view: &mut self.view, board, visit });
                self.visit.leaving |=
                    matches!(next, Some(Move::Act(_, Action::Quit) | Move::NextOpponent));
                return next;
            }
        }
        None
    }

    /// Whether `input` is one of those that may do what cannot be undone.
    fn commits(&self, input: &Input) -> bool {
        matches!(input.key(), Some(KeyCode::Enter | KeyCode::Char(' ')))
            || controls::is_click_on_dice(input, self.board.as_ref())
    }

    /// Shows an update; with `animate`, a roll tumbles first.
    pub(super) fn take(&mut self, update: Update, animate: bool) {
        self.timers.take(&update, self.now);
        match update {
            Update::Event(roll, Arrival::Live)
                if animate && !self.visit.leaving && Animation::is_roll(&roll) =>
            {
                self.view.prompt = None;
                self.animation.throw(roll, self.now);
            }
            update => self.show(&update),
        }
    }

    /// Moves on whatever is due to move. Returns the faces of dice that are still in the air.
    pub(super) fn animate(&mut self) -> Option<Dice> {
        if let Some(roll) = self.animation.advance(self.now) {
            self.show(&Update::Event(roll, Arrival::Live));
        }
        match self.animation.motion(self.now) {
            Motion::Tumbling(faces) => Some(faces),
            Motion::Still | Motion::Travelling(_) => None,
        }
    }

    /// Skips to the end of any animation.
    fn land(&mut self) {
        if let Some(roll) = self.animation.end() {
            self.show(&Update::Event(roll, Arrival::Live));
        }
    }

    fn show(&mut self, update: &Update) {
        let news = self.view.apply(update);
        if let Update::Event(moment, _) = update
            && let Fact::MatchStarted(start) = &moment.event.fact
        {
            self.board = Some(Board::new(&start.rules, &self.visit.plan));
        }
        self.board.iter_mut().for_each(|board| board.take(update));
        self.controls.take(update);
        self.visit.take(update, news.first());
        self.history.take(update, news, &self.view, &self.visit);
    }

    /// What has happened since the last call that is worth the bell.
    pub(super) fn alert(&mut self) -> Option<String> {
        self.alerts.next(&self.view, &self.timers, self.now).filter(|_| !self.visit.plan.is_local())
    }

    /// The server whose table this is.
    pub(super) fn server(&self) -> Option<&Invite> {
        self.view.invite.as_ref()
    }

    fn you(&self) -> Option<Seat> {
        self.visit.you(&self.view)
    }

    fn situation(&self) -> Situation<'_> {
        self.controls.situation(&self.view, self.board.as_ref(), &self.visit)
    }

    fn is_asked_for_chips(&self) -> bool {
        matches!(self.view.prompt.map(|prompt| prompt.ask), Some(Ask::Wager { .. } | Ask::Bets))
    }

    fn is_past_last_call(&self) -> bool {
        self.view.state.as_ref().and_then(Match::rolls_left) == Some(0)
    }

    fn is_playing(&self) -> bool {
        self.view.seat().is_some()
            && self.view.state.as_ref().is_some_and(|state| state.result().is_none())
    }
}
