//! What the table's history says of each update.

use craps_protocol::{Event, Fact};
use ratatui::style::Style;

use super::{ending::Ending, visit::Visit};
use crate::{
    plan::Plan,
    screen::{canvas::theme, widgets::scrollback::Scrollback},
    session::Update,
    table_client::TableView,
    text::{narration, notices},
};

#[derive(Default)]
pub(super) struct History {
    pub scrollback: Scrollback,
    /// Whether no key was pressed since the latest roll or chat, which must then not be covered.
    pub is_unread: bool,
    /// Those of the match that is going on.
    events: Vec<Event>,
    /// There while the latest match is over.
    pub ending: Option<Ending>,
    watchers: u32,
    /// Whether play had begun when an ssh guest's notices were last shown. They are shown once while
    /// waiting for an opponent, and once more in the match.
    guest_was_told: Option<bool>,
}

impl History {
    /// `view` has taken in `update`, and said `news` of it.
    pub(super) fn take(
        &mut self,
        update: &Update,
        mut news: Vec<String>,
        view: &TableView,
        visit: &Visit,
    ) {
        let lines = &mut self.scrollback;
        match update {
            // The relay has moved us, and a match hides the page that shows the commands.
            Update::Listening { invite, ssh, .. } if view.state.is_some() => {
                lines.add(notices::join_command(invite, None), theme::STRONG);
                ssh.iter().for_each(|ssh| lines.add(ssh.command(), theme::STRONG));
            }
            // The lesson brings in the game's words one at a time.
            Update::Joined { joined, .. } if !matches!(visit.plan, Plan::Lesson) => {
                let solo = matches!(visit.plan, Plan::Solo(_));
                lines.add(narration::welcome(), theme::STRONG);
                lines.add(narration::game(&joined.rules).join(" "), theme::PLAIN);
                lines.add(narration::table_rules(&joined.rules, solo), theme::PLAIN);
            }
            Update::Event(moment, _) => {
                self.is_unread = !matches!(moment.event.fact, Fact::MatchStarted(_));
                lines.add_event(moment, visit.you(view));
                if moment.event.seq == 0 {
                    self.events.clear();
                }
                self.events.push(moment.event.clone());
                self.ending =
                    moment.after.result().map(|_| Ending::of(std::mem::take(&mut self.events)));
            }
            Update::Chat(chat) => {
                self.is_unread = true;
                let style = chat.seat.map_or(theme::PLAIN, theme::seat);
                return lines.add_chat(news.concat(), style, &chat.name);
            }
            // A tournament brings watchers by itself, and the top row counts them.
            Update::Watchers(_) if view.tournament.is_some() => return,
            Update::Status(status) => {
                // On the few rows here, a count adds nothing to a new watcher's name.
                let has_grown =
                    std::mem::replace(&mut self.watchers, status.watchers) < status.watchers;
                if view.tournament.is_some()
                    || (has_grown && status.watchers as usize == view.watchers.len())
                {
                    news.retain(|line| *line != narration::watching(status.watchers));
                }
                // After the match so far, whose lines would push the notices out of sight.
                let has_begun = view.state.is_some();
                if (has_begun || view.awaits_guest())
                    && self.guest_was_told.replace(has_begun) != Some(has_begun)
                {
                    let notices = visit.guest.iter().flat_map(|guest| guest.notices());
                    notices.for_each(|notice| lines.add(notice, theme::STRONG));
                }
            }
            // The foot shows these.
            Update::Refused(_) | Update::Closed(_) => return,
            _ => {}
        }
        news.into_iter().for_each(|line| lines.add(line, Style::new().italic()));
    }
}
