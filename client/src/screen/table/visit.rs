//! How the user came to the table, and whether they can go on there.

use std::sync::Arc;

use craps_protocol::{EndReason, Game, Invite, Match, Rules, Seat};

use crate::{
    computer::{Opponent, Rival},
    environment::{Guest, ssh_invite::SshInvite},
    plan::Plan,
    session::{Notice, Update},
    table_client::TableView,
    text::{narration, notices},
};

pub(super) struct Visit {
    pub plan: Plan,
    /// There if the user has come in by ssh.
    pub guest: Option<Arc<Guest>>,
    pub returns_to_lobby: bool,
    pub is_shared_screen: bool,
    pub hosted: Option<Hosted>,
    /// Why play stands still.
    pub trouble: Option<String>,
    /// Why the table closed.
    pub closed: Option<String>,
    pub leaving: bool,
    /// The table to go on to from here.
    pub next: Option<Plan>,
}

/// The ways in to our own server.
pub(super) struct Hosted {
    pub invite: Invite,
    pub ssh: Option<Box<SshInvite>>,
    /// What to do if they will not work from everywhere.
    pub advice: Option<String>,
}

impl Visit {
    pub(super) fn new(plan: Plan) -> Self {
        let (guest, hosted, trouble, closed, next) = Default::default();
        Self {
            plan,
            guest,
            returns_to_lobby: false,
            is_shared_screen: false,
            hosted,
            trouble,
            closed,
            leaving: false,
            next,
        }
    }

    /// `news` is what the view said of `update`.
    pub(super) fn take(&mut self, update: &Update, news: Option<&String>) {
        match update {
            Update::Listening { invite, advice, ssh, .. } => {
                let (invite, ssh, advice) = (invite.clone(), ssh.clone(), advice.clone());
                self.hosted = Some(Hosted { invite, ssh, advice });
            }
            Update::Notice(Notice::Reconnecting { .. }) => {
                self.trouble = Some(notices::LINK_LOST.to_owned());
            }
            Update::Notice(Notice::Relay { is_open: false, .. }) => {
                self.trouble = Some("The relay is lost. Dialling it again…".to_owned());
            }
            Update::Notice(Notice::Paused | Notice::CannotSave { .. }) => {
                self.trouble = news.cloned();
            }
            Update::Notice(
                Notice::Reconnected | Notice::Resumed | Notice::Saved | Notice::Relay { .. },
            ) => self.trouble = None,
            Update::Closed(_) => (self.trouble, self.closed) = (None, news.cloned()),
            _ => {}
        }
    }

    /// The seat to call "you". With two at the keyboard there is none.
    pub(super) fn you(&self, view: &TableView) -> Option<Seat> {
        view.seat().filter(|_| !self.is_hotseat())
    }

    /// Whether the user is at the table, and neither it nor they are going.
    pub(super) fn is_open(&self, view: &TableView) -> bool {
        view.joined.is_some() && self.closed.is_none() && !self.leaving
    }

    /// The harder match that is offered after this one: a real one after the lesson, and the bold
    /// opponent after a win over the steady one.
    pub(super) fn next_opponent(&self, state: &Match) -> Option<Plan> {
        let (rules, opponent) = match (&self.plan, state.result()?.winner) {
            (Plan::Lesson, _) => (Rules::default().for_game(Game::CASINO), Opponent::Steady),
            (
                Plan::Computer { rules, opponent: Rival::Computer(Opponent::Steady), .. },
                Some(Seat::ZERO),
            ) => (rules.clone(), Opponent::Bold),
            _ => return None,
        };
        Some(Plan::Computer { rules, paced: true, opponent: Rival::Computer(opponent) })
    }

    pub(super) fn is_hotseat(&self) -> bool {
        matches!(self.plan, Plan::Hotseat { .. })
    }

    /// Whether this is the screen of a host's ssh guest, which cannot outlast the table.
    pub(super) fn ends_with_host(&self) -> bool {
        self.guest.as_ref().is_some_and(|guest| guest.is_at_host())
    }

    /// What stays in the terminal: the result, and how to see it again.
    pub(super) fn farewell(&self, view: &TableView, interrupted: bool) -> Vec<String> {
        let reason = view.state.as_ref().and_then(Match::result).map(|end| end.reason);
        if matches!(self.plan, Plan::Lesson) && reason != Some(EndReason::Rolls) {
            return vec!["You left the lesson. You can take it again at any time.".to_owned()];
        }
        // Someone who left while the link was down has not been heard.
        let held = (interrupted || self.leaving) && self.closed.is_none() && !self.plan.is_local();
        let seated = view.joined.as_ref().filter(|joined| held && joined.seat.is_some());
        let mut lines = Vec::new();
        let goes_on = |state: &&Match| seated.is_some() && state.result().is_none();
        if let Some(state) = view.state.as_ref().filter(|state| !goes_on(state)) {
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
}
