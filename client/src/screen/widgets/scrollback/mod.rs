//! The history under the table: rolls, chat and news, newest at the bottom.

mod brief;

use std::collections::VecDeque;

use brief::Brief;
use craps_protocol::{Fact, Moment, Name, Outcome, Seat};
use ratatui::{layout::Rect, style::Style, text::Line, widgets::Block};

use crate::{
    screen::canvas::{Canvas, below, block, fit, inset, theme, wrapped},
    text::{lobby, narration},
};

/// Entries kept. The record has the rest.
const KEPT: usize = 2000;
/// Entries that a page key scrolls by.
pub(crate) const PAGE: isize = 5;

struct Entry {
    text: String,
    style: Style,
    /// Who said it, if it is chat.
    speaker: Option<Name>,
    /// What stands for a roll where its text does not fit.
    brief: Option<Brief>,
}

#[derive(Default)]
pub(crate) struct Scrollback {
    entries: VecDeque<Entry>,
    /// How many of the newest entries are scrolled out of sight.
    back: usize,
}

impl Scrollback {
    pub(crate) fn add(&mut self, text: String, style: Style) {
        self.push(Entry { text, style, speaker: None, brief: None });
    }

    pub(crate) fn add_chat(&mut self, text: String, style: Style, speaker: &Name) {
        self.push(Entry { text, style, speaker: Some(speaker.clone()), brief: None });
    }

    /// Says that `name` is muted or unmuted. A mute also takes away what they have said.
    pub(crate) fn add_mute(&mut self, name: &Name, muted: bool, style: Style) {
        self.remove_chat(|speaker| muted && speaker.key() == name.key());
        self.add(lobby::muted(name, muted), style);
    }

    pub(crate) fn remove_chat(&mut self, is_muted: impl Fn(&Name) -> bool) {
        self.entries.retain(|entry| !entry.speaker.as_ref().is_some_and(&is_muted));
        self.back = 0;
    }

    fn push(&mut self, entry: Entry) {
        if self.entries.len() == KEPT {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
        // Someone reading further up keeps their place.
        self.scroll(isize::from(self.back > 0));
    }

    /// `you` is the viewer's seat, if they have just one.
    pub(crate) fn add_event(&mut self, moment: &Moment, you: Option<Seat>) {
        let style = match &moment.event.fact {
            Fact::Rolled(roll) if roll.outcome.decides() => {
                theme::outcome(roll.seat, roll.outcome == Outcome::Win, you)
            }
            Fact::MatchStarted(_) | Fact::MatchEnded(_) => theme::STRONG,
            _ => theme::PLAIN,
        };
        let text = narration::call(moment);
        if !text.is_empty() {
            self.push(Entry { text, style, speaker: None, brief: Brief::of(moment) });
        }
    }

    /// Up for a positive number of entries, down for a negative one.
    pub(crate) fn scroll(&mut self, entries: isize) {
        self.back =
            self.back.saturating_add_signed(entries).min(self.entries.len().saturating_sub(1));
    }

    /// A narrow page with few rows has none to spare for the box.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, title: &str) {
        if area.height < if canvas.is_narrow() { 7 } else { 3 } {
            return self.draw_without_box(canvas, area);
        }
        let frame = block(title).border_style(theme::QUIET).title_style(theme::PLAIN.not_dim());
        let inside = canvas.panel(area, self.newer().into_iter().fold(frame, Block::title_bottom));
        self.draw_entries(canvas, inside);
    }

    pub(crate) fn draw_without_box(&self, canvas: &mut Canvas<'_>, mut area: Rect) {
        if let Some(newer) = self.newer() {
            let height = area.height.saturating_sub(1);
            canvas.put(below(area, height), newer);
            area.height = height;
        }
        self.draw_entries(canvas, inset(area));
    }

    fn newer(&self) -> Option<Line<'static>> {
        (self.back > 0).then(|| Line::raw(format!(" ↓ {} newer ", self.back)).right_aligned())
    }

    fn draw_entries(&self, canvas: &mut Canvas<'_>, inside: Rect) {
        let (mut lines, height) = (Vec::new(), usize::from(inside.height));
        for Entry { text, style, brief, .. } in self.entries.iter().rev().skip(self.back) {
            let Some(room @ 1..) = height.checked_sub(lines.len()) else { break };
            let mut rows = wrapped(text, inside.width, *style);
            if let Some(brief) = brief.as_ref().filter(|_| rows.len() > room) {
                rows = wrapped(&brief.within(inside.width, room), inside.width, *style);
            } else if height <= 2 && rows.len() > room {
                // On a row or two, the start of a sentence says more than its end.
                let rest: Vec<_> = rows.drain(room - 1..).map(|row| row.to_string()).collect();
                let cut = if room == 1 { text.clone() } else { rest.join(" ") };
                rows.push(Line::styled(fit(&cut, inside.width), *style));
            }
            lines.extend(rows.into_iter().rev().take(room));
        }
        lines.reverse();
        canvas.lines(inside, &lines);
    }
}
