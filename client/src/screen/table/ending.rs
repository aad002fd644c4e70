//! A match that has ended: what its last page shows, its replay, and the record to send.

use std::{fs::File, io::Write};

use craps_protocol::{Event, Match, Story, record};

use crate::{environment::Guest, screen::replay::Timeline, text::summary::Summary};

pub(super) struct Ending {
    pub timeline: Timeline,
    pub summary: Summary,
}

impl Ending {
    pub(super) fn of(events: Vec<Event>) -> Self {
        let (mut timeline, mut summary, mut story) = <(Timeline, Summary, Story)>::default();
        for moment in events.into_iter().filter_map(|event| story.tell(event).ok()) {
            timeline.push(moment.clone());
            summary.push(moment);
        }
        Self { timeline, summary }
    }

    /// Writes the record to the current folder, which an ssh guest does not have. Returns what to
    /// tell the user.
    pub(super) fn save(&self, state: &Match, guest: Option<&Guest>) -> Result<String, String> {
        const SUMMARY: &str = "When you leave, a summary to paste stays in your terminal.";
        if guest.is_some() {
            return Ok(SUMMARY.to_owned());
        }
        let name = format!("craps-{}.jsonl", state.id());
        let lines = self.timeline.events().iter().map(|event| record::to_line(event) + "\n");
        let text: String = lines.collect();
        // Saving twice is no fault, but no other file is ever overwritten.
        if !std::fs::read(&name).is_ok_and(|saved| saved == text.as_bytes()) {
            let written =
                File::create_new(&name).and_then(|mut file| file.write_all(text.as_bytes()));
            written.map_err(|why| format!("Cannot save {name}: {why}."))?;
        }
        Ok(format!("Saved {name} in this folder, for craps replay. {SUMMARY}"))
    }
}
