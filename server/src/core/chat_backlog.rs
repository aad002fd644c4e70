//! The latest lines of a chat, which are kept for whoever comes next.

use std::collections::VecDeque;

use craps_protocol::Name;

use super::Delivery;

#[derive(Default)]
pub(super) struct ChatBacklog<const KEPT: usize>(VecDeque<(Name, Delivery)>);

impl<const KEPT: usize> ChatBacklog<KEPT> {
    pub(super) fn push(&mut self, speaker: Name, line: Delivery) {
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back((speaker, line));
    }

    /// Oldest first.
    pub(super) fn lines(&self) -> impl Iterator<Item = Delivery> {
        self.0.iter().map(|(_, line)| line.clone())
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&Name) -> bool) {
        self.0.retain(|(speaker, _)| keeps(speaker));
    }
}
