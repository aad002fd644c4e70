//! The server repeats its latest chat each time we enter its lobby. This tells what is new.

use std::collections::VecDeque;

use craps_protocol::{Chat, ChatLine, Name, limits};

#[derive(Default)]
pub(crate) struct ShownChat(VecDeque<Chat>);

impl ShownChat {
    pub(crate) fn note(&mut self, line: Chat) {
        if self.0.len() == limits::LOBBY_CHAT {
            self.0.pop_front();
        }
        self.0.push_back(line);
    }

    /// What the host says comes as a notice, and is repeated as chat.
    pub(crate) fn note_notice(&mut self, text: ChatLine) {
        self.note(Chat { seat: None, name: Name::server(), text });
    }

    /// The lines of `backlog` that are yet to be shown. A line that was said again is among them.
    pub(crate) fn missed(&self, mut backlog: Vec<Chat>) -> Vec<Chat> {
        for shown in &self.0 {
            if let Some(at) = backlog.iter().position(|line| line == shown) {
                backlog.remove(at);
            }
        }
        backlog
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn said(texts: &[&str]) -> Vec<Chat> {
        let line = |text: &&str| Chat {
            seat: None,
            name: "Ana".parse().unwrap(),
            text: text.parse().unwrap(),
        };
        texts.iter().map(line).collect()
    }

    #[test]
    fn each_line_is_shown_as_often_as_it_was_said() {
        let mut shown = ShownChat::default();
        said(&["hi", "gg"]).into_iter().for_each(|line| shown.note(line));
        assert_eq!(shown.missed(said(&["hi", "gg", "again?", "gg"])), said(&["again?", "gg"]));
    }
}
