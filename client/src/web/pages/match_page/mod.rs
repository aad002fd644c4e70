//! The page of one match.

use craps_protocol::{Match, Moment};
use maud::html;
use serde_json::json;

use super::shell::{Page, Site};
use crate::text::narration;

/// Takes in a match an event at a time.
#[derive(Default)]
pub(crate) struct MatchPage {
    lines: Vec<String>,
    state: Option<Match>,
}

impl MatchPage {
    pub(crate) fn push(&mut self, moment: Moment) {
        self.lines.push(narration::transcript(&moment).join(" "));
        self.state = Some(moment.after);
    }

    /// How many events it has taken in, which is the seq of the next.
    pub(crate) fn seq(&self) -> u64 {
        self.lines.len() as u64
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.result().is_some())
    }

    pub(crate) fn html(&self, site: &Site) -> String {
        let body = html! { ol #rolls { @for line in &self.lines { li { (line) } } } };
        Page { title: "Craps".into(), live: !self.has_ended(), body, ..Page::default() }.html(site)
    }

    /// One line of JSON that brings a page that was made at `seq` up to date.
    pub(crate) fn update_since(&self, seq: u64) -> String {
        json!({"seq": self.seq(), "rolls": self.lines.get(seq as usize..)}).to_string()
    }
}
