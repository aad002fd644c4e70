//! The live table: what it shows of each update.

mod advice;
mod animation;
mod board;
mod controls;
mod draft;
mod draw;
mod draw_casino;
mod event_loop;
mod foot;
mod key_names;
mod meaning;
mod question;
mod waiting;

use std::{sync::Arc, time::Instant};

use animation::Animation;
use board::Board;
pub(super) use controls::Move;
use controls::{Controls, Surroundings};
use craps_protocol::{Fact, Match, Seat};
use crossterm::event::KeyCode;
pub(super) use event_loop::{run, show_closed};
use meaning::Situation;
use ratatui::style::Style;

use super::{
    canvas::theme,
    display::input::Input,
    widgets::scrollback::{PAGE, Scrollback},
};
use crate::{
    environment::Guest,
    plan::Plan,
    session::{Action, Answer, Arrival, Ask, Notice, Update},
    table_client::{Alerts, TableView, Timers},
    text::{narration, notices},
};

pub(super) struct Table {
    plan: Plan,
    /// There if the user has come in by ssh.
    guest: Option<Arc<Guest>>,
    /// Whether play had begun when the guest's notices were last shown. They are shown once while
    /// waiting for an opponent, and once more in the match.
    guest_was_told: Option<bool>,
    returns_to_lobby: bool,
    view: TableView,
    /// The time of the next drawing.
    pub(super) now: Instant,
    hosted: Option<waiting::Hosted>,
    /// There once a match has started.
    board: Option<Board>,
    animation: Animation,
    scrollback: Scrollback,
    timers: Timers,
    alerts: Alerts,
    controls: Controls,
    /// Whether a key was pressed since the latest roll or chat, which may then be covered.
    news_is_seen: bool,
    /// Why play stands still.
    trouble: Option<String>,
    /// Why the table closed.
    closed: Option<String>,
    leaving: bool,
}

impl Table {
    pub(super) fn new(plan: Plan, now: Instant) -> Self {
        Self {
            plan,
            guest: None,
            guest_was_told: None,
            returns_to_lobby: false,
            view: TableView::default(),
            now,
            hosted: None,
            board: None,
            animation: Animation::default(),
            scrollback: Scrollback::default(),
            timers: Timers::default(),
            alerts: Alerts::default(),
            controls: Controls::default(),
            news_is_seen: true,
            trouble: None,
            closed: None,
            leaving: false,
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
            _ if let Input::Wheel(up) = *input => self.scrollback.scroll(up),
            Some(KeyCode::PageUp) => self.scrollback.scroll(PAGE),
            Some(KeyCode::PageDown) => self.scrollback.scroll(-PAGE),
            Some(KeyCode::End) if self.controls.line().is_empty() => {
                self.scrollback.scroll(isize::MIN);
            }
            Some(KeyCode::Up) if !self.is_asked_for_chips() => self.scrollback.scroll(1),
            Some(KeyCode::Down) if !self.is_asked_for_chips() => self.scrollback.scroll(-1),
            _ => {
                self.news_is_seen |= self.is_asked_for_chips();
                let (is_open, board) = (self.is_open(), self.board.as_mut());
                let next = self
                    .controls
                    .press(input, Surroundings { view: &mut self.view, board, is_open });
                self.leaving |= matches!(next, Some(Move::Act(_, Action::Quit)));
                // The next key is the other player's, even if it comes before their question.
                if let (
                    Some(Move::Act(seat, Action::Answer(_, Answer::Bets(_)))),
                    Plan::Hotseat { .. },
                ) = (&next, &self.plan)
                {
                    self.controls.hand_to(seat.other());
                }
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
                if animate && !self.leaving && Animation::is_roll(&roll) =>
            {
                self.view.prompt = None;
                self.animation.throw(roll, self.now);
            }
            update => self.show(&update),
        }
    }

    /// Moves on whatever is due to move.
    pub(super) fn animate(&mut self) {
        if let Some(roll) = self.animation.advance(self.now) {
            self.show(&Update::Event(roll, Arrival::Live));
        }
    }

    /// Skips to the end of any animation.
    fn land(&mut self) {
        if let Some(roll) = self.animation.end() {
            self.show(&Update::Event(roll, Arrival::Live));
        }
    }

    fn show(&mut self, update: &Update) {
        let watched_by = self.view.status.as_ref().map_or(0, |status| status.watchers);
        let mut news = self.view.apply(update);
        // On the few rows here, a count adds nothing to a new watcher's name.
        if let Update::Status(status) = update
            && status.watchers > watched_by
            && status.watchers as usize == self.view.watchers.len()
        {
            news.retain(|line| *line != narration::watching(status.watchers));
        }

        match update {
            Update::Listening { invite, advice, ssh, .. } => {
                let hosted = waiting::Hosted {
                    invite: invite.clone(),
                    ssh: ssh.clone(),
                    advice: advice.clone(),
                };
                // The relay has moved us, and a match hides the page that shows the commands.
                if self.view.state.is_some() {
                    hosted
                        .commands()
                        .for_each(|command| self.scrollback.add(command, theme::STRONG));
                }
                self.hosted = Some(hosted);
            }
            Update::Joined { joined, .. } => self.welcome(&joined.rules),
            Update::Event(moment, _) => {
                if let Fact::MatchStarted(start) = &moment.event.fact {
                    self.board = Some(Board::new(&start.rules));
                }
                self.board.iter_mut().for_each(|board| board.follow(moment));
                self.controls.confirming.take_if(|_| moment.after.result().is_some());
                self.news_is_seen = matches!(moment.event.fact, Fact::MatchStarted(_));
                self.scrollback.add_event(moment, self.you());
                // The offer to say the line stands, so the reply that makes it must too.
                if !self.controls.line().offered_as_chat {
                    self.controls.reply = None;
                }
            }
            Update::Prompt(prompt) => {
                if let (Ask::Wager { usual, .. }, Some(Board::Classic(board))) =
                    (prompt.ask, &mut self.board)
                {
                    board.offer_wager(*prompt, usual);
                }
                if matches!(self.plan, Plan::Hotseat { .. }) {
                    self.controls.hand_to(prompt.seat);
                }
            }
            Update::Refused(_) => {
                self.controls.line_mut().bring_back();
                return self.controls.reply = news.into_iter().next();
            }
            Update::Chat(chat) => {
                self.news_is_seen = false;
                let style = chat.seat.map_or(theme::PLAIN, theme::seat);
                return self.scrollback.add_chat(news.concat(), style, &chat.name);
            }
            Update::Notice(Notice::AlreadySealed(seat, bets)) => {
                if let Some(Board::Casino(board)) = &mut self.board {
                    board.draft_mut(*seat).restore(bets);
                }
            }
            Update::Notice(Notice::Reconnecting { .. }) => {
                self.trouble = Some(notices::LINK_LOST.to_owned());
            }
            Update::Notice(Notice::Relay { is_open: false, .. }) => {
                self.trouble = Some("The relay is lost. Dialling it again…".to_owned());
            }
            Update::Notice(Notice::Paused | Notice::CannotSave { .. }) => {
                self.trouble = news.first().cloned();
            }
            Update::Notice(
                Notice::Reconnected | Notice::Resumed | Notice::Saved | Notice::Relay { .. },
            ) => self.trouble = None,
            Update::Closed(_) => {
                (self.controls.confirming, self.trouble) = (None, None);
                return self.closed = news.into_iter().next();
            }
            // After the match so far, whose lines would push the notices out of sight.
            Update::Status(_) if self.view.state.is_some() || self.view.awaits_guest() => {
                let has_begun = Some(self.view.state.is_some());
                if std::mem::replace(&mut self.guest_was_told, has_begun) != has_begun {
                    for notice in self.guest.iter().flat_map(|guest| guest.notices()) {
                        self.scrollback.add(notice, theme::STRONG);
                    }
                }
            }
            Update::Status(_) | Update::Notice(_) | Update::Failed(_) | Update::Watchers(_) => {}
        }
        news.into_iter().for_each(|line| self.scrollback.add(line, Style::new().italic()));
    }

    /// What has happened since the last call that is worth the bell.
    pub(super) fn alert(&mut self) -> Option<String> {
        self.alerts.next(&self.view, &self.timers, self.now).filter(|_| !self.plan.is_local())
    }

    fn welcome(&mut self, rules: &craps_protocol::Rules) {
        self.scrollback.add(narration::welcome(), theme::STRONG);
        self.scrollback.add(narration::game(rules).join(" "), theme::PLAIN);
        self.scrollback
            .add(narration::table_rules(rules, matches!(self.plan, Plan::Solo(_))), theme::PLAIN);
    }

    /// Whether this is the screen of a host's ssh guest, which cannot outlast the table.
    fn ends_with_host(&self) -> bool {
        self.guest.as_ref().is_some_and(|guest| guest.is_at_host())
    }

    /// What stays in the terminal: the result, and how to see it again.
    fn farewell(&self, interrupted: bool) -> Vec<String> {
        // Someone who left while the link was down has not been heard.
        let held = (interrupted || self.leaving) && self.closed.is_none() && !self.plan.is_local();
        let seated = self.view.joined.as_ref().filter(|joined| held && joined.seat.is_some());
        let mut lines = Vec::new();
        let goes_on = |state: &&Match| seated.is_some() && state.result().is_none();
        if let Some(state) = self.view.state.as_ref().filter(|state| !goes_on(state)) {
            lines.extend(state.result().map(|end| narration::result(state, end)));
            lines.extend(narration::tallies(state));
            lines.extend(notices::how_to_replay(state, self.guest.as_deref()));
        }
        lines.extend(self.closed.clone().filter(|_| self.ends_with_host()));
        lines.extend(
            seated.map(|joined| notices::seat_is_held(joined, &self.plan, self.guest.as_deref())),
        );
        lines
    }

    /// The seat to call "you". With two at the keyboard there is none.
    fn you(&self) -> Option<Seat> {
        self.view.seat().filter(|_| !matches!(self.plan, Plan::Hotseat { .. }))
    }

    fn situation(&self) -> Situation<'_> {
        self.controls.situation(&self.view, self.board.as_ref(), self.is_open())
    }

    /// Whether the user is at the table, and neither it nor they are going.
    fn is_open(&self) -> bool {
        self.view.joined.is_some() && self.closed.is_none() && !self.leaving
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
