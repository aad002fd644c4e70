//! The live table: what it shows of each update.

mod advice;
mod animation;
mod bets;
mod draft;
mod draw;
mod draw_casino;
mod event_loop;
mod foot;
mod keys;
mod typing;
mod wager;
mod waiting;
mod word_guard;

use std::{sync::Arc, time::Instant};

use craps_protocol::{Fact, Match, Name, Seat};
pub(super) use event_loop::{run, show_closed};
use ratatui::style::Style;

use super::{classic::Throw, scrollback::Scrollback, text_field::TextField, theme};
use crate::{
    computer::WinChance,
    environment::Guest,
    plan::Plan,
    session::{Action, Ask, Notice, Update},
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
    win_chance: Option<WinChance>,
    throw: Option<Throw>,
    animation: animation::Animation,
    scrollback: Scrollback,
    timers: Timers,
    alerts: Alerts,
    mode: Mode,
    typing: typing::Typing,
    pending: Option<word_guard::Pending>,
    default_wager: wager::DefaultWager,
    bets: bets::Bets,
    /// Why the last thing tried did nothing.
    refusal: Option<String>,
    /// Why play stands still.
    trouble: Option<String>,
    /// Why the table closed.
    closed: Option<String>,
    leaving: bool,
}

/// What the keys are for.
enum Mode {
    Play,
    Talk(TextField),
    Help,
    /// Asks before doing this.
    Confirm(Action),
}

/// What a key asks of the event loop.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Move {
    Act(Seat, Action),
    Mute {
        name: Name,
        muted: bool,
    },
    /// Close the page.
    Leave,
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
            win_chance: None,
            throw: None,
            animation: animation::Animation::default(),
            scrollback: Scrollback::default(),
            timers: Timers::default(),
            alerts: Alerts::default(),
            mode: Mode::Play,
            typing: typing::Typing::default(),
            pending: None,
            default_wager: wager::DefaultWager::default(),
            bets: bets::Bets::default(),
            refusal: None,
            trouble: None,
            closed: None,
            leaving: false,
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

        self.bets.in_use &= !matches!(update, Update::Chat(_));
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
                    let classic = !start.rules.game.is_casino();
                    self.win_chance = classic.then(|| WinChance::new(&start.rules));
                    self.throw = None;
                }
                if moment.after.result().is_some() {
                    self.pending = None;
                    if matches!(self.mode, Mode::Confirm(_)) {
                        self.mode = Mode::Play;
                    }
                }
                self.throw = Throw::of(moment).or(self.throw.take());
                self.bets.take(moment);
                self.scrollback.add_event(moment, self.you());
                self.refusal = None;
            }
            Update::Prompt(prompt) => {
                if let Ask::Wager { usual, .. } = prompt.ask
                    && self.default_wager.offer(*prompt, usual)
                {
                    self.typing.expire(self.now);
                }
            }
            Update::Refused(_) => return self.refusal = news.into_iter().next(),
            Update::Chat(chat) => {
                let style = chat.seat.map_or(theme::PLAIN, theme::seat);
                return self.scrollback.add_chat(news.concat(), style, &chat.name);
            }
            Update::Notice(Notice::AlreadySealed(seat, bets)) => self.bets.restore(*seat, bets),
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
                (self.mode, self.pending, self.trouble) = (Mode::Play, None, None);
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

    fn is_casino(&self) -> bool {
        self.view.state.as_ref().is_some_and(Match::is_casino)
    }

    fn is_playing(&self) -> bool {
        self.view.seat().is_some()
            && self.view.state.as_ref().is_some_and(|state| state.result().is_none())
    }
}
