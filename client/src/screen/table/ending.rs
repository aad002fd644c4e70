//! A match that has ended: what its last page shows, its replay, and the web page to send.

use std::{fs::File, io::Write};

use craps_protocol::{Event, Match, Story};

use crate::{
    environment::Guest,
    text::summary::Summary,
    timeline::Timeline,
    web::pages::{MatchPage, Site},
};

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

    /// Writes the web page to the current folder, which an ssh guest does not have. Returns what to
    /// tell the user.
    pub(super) fn save(&self, state: &Match, guest: Option<&Guest>) -> Result<String, String> {
        const SUMMARY: &str = "When you leave, a summary to paste stays in your terminal.";
        if guest.is_some() {
            return Ok(SUMMARY.to_owned());
        }
        let name = format!("craps-{}.html", state.id());
        let (mut page, mut story) = (MatchPage::default(), Story::default());
        let events = self.timeline.events().iter().cloned();
        events.filter_map(|event| story.tell(event).ok()).for_each(|moment| page.push(moment));
        let text = page.html(&Site::File);
        // Saving twice is no fault, but no other file is ever overwritten.
        if !std::fs::read(&name).is_ok_and(|saved| saved == text.as_bytes()) {
            let written =
                File::create_new(&name).and_then(|mut file| file.write_all(text.as_bytes()));
            written.map_err(|why| format!("Cannot save {name}: {why}."))?;
        }
        Ok(format!("Saved {name} in this folder, for any browser. {SUMMARY}"))
    }
}
