//! The lobby's letters, each beside the command that does the same.

use ratatui::{
    text::{Line, Span},
    widgets::Paragraph,
};

use crate::screen::canvas::{Canvas, Page, WIDE, inset, theme};

/// A key, its command, and what they do.
const ROWS: [(&str, &str, &str); 16] = [
    ("t TEXT", "say TEXT", "talk to everyone in the lobby"),
    ("c", "challenge NAME, cancel", "offer a match, as in challenge Bo --game casino"),
    ("a d", "accept, decline [NAME]", "answer a challenge"),
    ("m", "mute, unmute NAME", "hide someone's chat and challenges"),
    ("Enter", "join TABLE", "take a free seat, or your own back"),
    ("w", "watch TABLE", "follow a match live"),
    ("n p", "a new or private table", "choose its game and rules"),
    ("e g", "tournament enter, show", "play in one, or see its page; tournament leave"),
    ("o", "tournament new", "organise one; tournament cancel ends it"),
    ("start", "pause, resume, notice", "for its organiser, as is remove NAME"),
    ("s", "standings", "the league table, form and head to head"),
    ("r", "past matches", "replay one"),
    ("k", "your code; name NEW", "show your name's code, or change your name"),
    ("Tab", "tables or people", "the arrows choose; PgUp and PgDn scroll the chat"),
    ("Esc", "clear the line", "Ctrl-P brings back an earlier one"),
    ("q", "quit", "leave the lobby"),
];

pub(super) struct Help;

impl Page for Help {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area =
            inset(canvas.frame("Type one, and press Enter", Line::default(), &[("Esc", "back")]));
        let wide = canvas.area.width >= WIDE.0;
        // The smallest page leaves out the keys that its foot names anyway.
        let spare = ROWS.len().saturating_sub(area.height.into());
        let named = &["Tab", "Esc", "Enter"][..spare.min(3)];
        let rows = ROWS.into_iter().filter(|(key, ..)| !named.contains(key));
        let lines = rows.map(|(key, command, about)| {
            let about = Span::styled(if wide { about } else { "" }, theme::QUIET);
            Line::from(vec![
                Span::styled(format!("{key:7}"), theme::STRONG),
                format!("{command:23}").into(),
                about,
            ])
        });
        canvas.put(area, Paragraph::new(lines.collect::<Vec<_>>()));
    }
}
