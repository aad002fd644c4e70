//! The parts that the front page, a tournament's page and the error pages share.

use craps_protocol::{Name, Seat, Time};
use jiff::Timestamp;
use maud::{Markup, html};

use super::shell::{die, isolate};

pub(super) const STYLE: &str = include_str!("lists.css");
/// Keeps a served page current.
pub(super) const SCRIPT: &str = include_str!("lists.js");

/// Two large dice, for ornament.
pub(super) fn throw(one: u8, other: u8) -> Markup {
    html! { .throw { (die(one)) (die(other)) } }
}

/// A sentence that may have `names` in it.
pub(super) fn sentence<'a>(text: &str, names: impl IntoIterator<Item = &'a Name>) -> String {
    isolate(text, &names.into_iter().map(Name::as_str).collect::<Vec<_>>())
}

/// In UTC, since a page does not know where it is read.
pub(super) fn date(time: Time) -> Markup {
    let time = Timestamp::from_millisecond(time.millis()).unwrap_or_default();
    html! { time datetime=(time) { (time.strftime("%-d %B %Y, %H:%M UTC")) } }
}

/// A row of results, each as its letter and as the word that is read aloud.
pub(super) fn marks(results: &[(&str, &str)]) -> Markup {
    let words: Vec<_> = results.iter().map(|(_, word)| *word).collect();
    html! {
        @if !results.is_empty() {
            span.marks role="img" aria-label=(words.join(", ")) {
                @for (letter, _) in results { i class=(letter) { (letter) } }
            }
        }
    }
}

/// The players of a table or a match, each with their score.
pub(super) struct Tile<'a> {
    pub players: Vec<&'a Name>,
    pub score: &'a [u64],
    pub winner: Option<Seat>,
    pub is_live: bool,
    pub note: String,
    pub link: Option<String>,
}

impl Tile<'_> {
    pub(super) fn html(&self) -> Markup {
        let content = html! {
            @for (at, name) in self.players.iter().enumerate() {
                .side.won[self.winner.map(Seat::index) == Some(at)] {
                    bdi { (name) } " " span { @if let Some(figure) = self.score.get(at) { (figure) } }
                }
            }
            small {
                @if self.is_live { span.badge { "Live" } " " }
                (sentence(&self.note, self.players.iter().copied()))
            }
        };
        html! {
            @if let Some(link) = &self.link { a.tile href=(link) { (content) } }
            @else { .tile { (content) } }
        }
    }
}
