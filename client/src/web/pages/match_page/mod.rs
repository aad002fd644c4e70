//! The page of one match.

mod chart;
mod download;
mod felt;
mod frame;
#[cfg(test)]
mod tests;

use craps_protocol::{Fact, Match, Moment, record};
use maud::{Markup, PreEscaped, html};
use serde_json::json;

use self::{download::Download, frame::Frame};
use super::shell::{Page, Site, die, isolate};
use crate::{
    text::{house, narration, summary::Summary},
    timeline::Timeline,
};

/// Takes in a match an event at a time.
#[derive(Default)]
pub(crate) struct MatchPage {
    timeline: Timeline,
    summary: Summary,
    steps: Vec<Step>,
    download: Download,
}

/// An event with something to see.
struct Step {
    seq: usize,
    /// Its number, if it is a roll.
    roll: Option<u64>,
    /// Its item in the list of rolls.
    item: Markup,
    /// Its first sentences, which the table shows beside the dice.
    call: String,
    frame: Frame,
}

impl Step {
    fn of(moment: &Moment, previous: Option<&Self>) -> Self {
        let Moment { event, after, .. } = moment;
        let lines = match event.fact {
            Fact::MatchStarted(_) => vec![narration::call(moment)],
            _ => narration::transcript(moment),
        };
        let lines: Vec<_> = lines.iter().map(|line| with_names(line, after)).collect();
        let (bets, told) = lines.split_at(narration::changed_bets(moment).len());
        let call = told.first().cloned().unwrap_or_default();
        let dice = frame::dice(&event.fact);
        let roll = dice.map(|_| after.roll_number());
        let item = html! {
            li {
                @if let Some((dice, roll)) = dice.zip(roll) {
                    span { (die(dice.0.pips())) (die(dice.1.pips())) "Roll " (roll) }
                }
                b { (call) }
                @for line in told.iter().skip(1) { p { (line) } }
                @if !bets.is_empty() { details { summary { "Bets" } (bets.join(" ")) } }
            }
        };
        let frame = Frame::of(moment, previous.map(|step| &step.frame));
        Self { seq: event.seq as usize, roll, item, call, frame }
    }
}

impl MatchPage {
    pub(crate) fn push(&mut self, moment: Moment) {
        if !matches!(moment.event.fact, Fact::Sealed(_)) {
            self.steps.push(Step::of(&moment, self.steps.last()));
        }
        self.download = Download::default();
        self.timeline.push(moment.clone());
        self.summary.push(moment);
    }

    /// How many events it has taken in, which is the seq of the next.
    pub(crate) fn seq(&self) -> u64 {
        self.timeline.events().len() as u64
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.timeline.outcome().is_some_and(|state| state.result().is_some())
    }

    pub(crate) fn html(&self, site: &Site) -> String {
        let Some((state, last)) = self.timeline.outcome().zip(self.steps.last()) else {
            return Page { title: "Craps".into(), live: true, ..Page::default() }.html(site);
        };
        let live = !self.has_ended() && matches!(site, Site::Served { .. });
        let data = json!({
            "frames": frames(&self.steps),
            "seq": self.seq(),
            "live": live.then(|| format!("{}/live", state.id())),
        });
        let body = html! {
            div #heading { (self.heading(state, live)) }
            @if live {
                p #status role="status" {
                    span #link .badge { "Live" }
                    a #rematch .button hidden { "Watch the rematch" }
                }
            }
            (felt::table(state, &last.frame, &last.call))
            (felt::controls(self.steps.len()))
            div.columns {
                section #story .card { (self.story(state)) }
                section #record .card { (self.download.offer(state, self.timeline.events())) }
                section.card.every-roll {
                    h2 #every-roll { "Every roll" }
                    ol #rolls tabindex="0" aria-labelledby="every-roll" { (items(&self.steps)) }
                }
            }
            // No `<` is left to end the element, or to begin a comment in it.
            script #data type="application/json" { (PreEscaped(data.to_string().replace('<', "\\u003c"))) }
        };
        let page = Page {
            title: with_names(&format!("Craps: {}", narration::players(state)), state),
            description: self.description(state, live),
            path: format!("match/{}", state.id()),
            live,
            style: include_str!("match.css"),
            script: include_str!("match.js"),
            body,
        };
        page.html(site)
    }

    /// One line of JSON that brings a page that was made at `seq` up to date.
    pub(crate) fn update_since(&self, seq: u64) -> String {
        let seq = seq.min(self.seq()) as usize;
        let first = self.steps.partition_point(|step| step.seq < seq);
        let (state, steps) = (self.timeline.outcome(), &self.steps[first..]);
        let lines: Vec<_> = self.timeline.events()[seq..].iter().map(record::to_line).collect();
        let update = json!({
            "after": seq,
            "record": lines,
            "first": first,
            "frames": frames(steps),
            "rolls": items(steps).0,
            "heading": state.map(|state| self.heading(state, true).0),
            "story": state.map(|state| self.story(state).0),
            "ended": self.has_ended(),
        });
        update.to_string()
    }

    /// Its chart and its turning point, for another page that has the style of `match.css`.
    pub(super) fn retell(&self) -> Markup {
        html! { @if let Some(state) = self.timeline.outcome() { div #story { (self.story(state)) } } }
    }

    fn heading(&self, state: &Match, live: bool) -> Markup {
        let result = state.result().map(|end| narration::result(state, end));
        let (players, rules) = (narration::players(state), state.rules());
        let time = self.timeline.event(0).map(narration::time).unwrap_or_default();
        let about = format!("A {} game, {time}. {}.", rules.game.as_str(), narration::dice(rules));
        html! {
            h1 #result { (with_names(&result.unwrap_or(players), state)) }
            p.quiet {
                @if !live && !self.has_ended() { b { (narration::UNFINISHED) } " " }
                (about)
                @if let Some(house) = house::sentence(rules.game) { " " (house) }
            }
        }
    }

    fn description(&self, state: &Match, live: bool) -> String {
        let sentences: Vec<_> = match state.result() {
            Some(end) => {
                let turning_point = self.summary.turning_point().map(|(told, _)| told);
                [narration::result(state, end)].into_iter().chain(turning_point).collect()
            }
            None => {
                let status = if live { "Watch it live." } else { narration::UNFINISHED };
                [status.to_owned()].into_iter().chain(narration::tallies(state)).collect()
            }
        };
        with_names(&sentences.join(" "), state)
    }

    /// The chart, the turning point and each player's luck.
    fn story(&self, state: &Match) -> Markup {
        let (told, roll) = self.summary.turning_point().unzip();
        let turn = roll
            .flatten()
            .and_then(|roll| self.steps.iter().position(|step| step.roll == Some(roll)));
        let seqs: Vec<_> = self.steps.iter().map(|step| step.seq).collect();
        html! {
            (chart::chart(state, &self.timeline, &seqs, turn))
            @if let Some(told) = told {
                p #turning-point {
                    (with_names(&told, state))
                    @if let Some(turn) = turn { " " button #show-turn .scripted data-step=(turn) { "Show it" } }
                }
            }
            @for luck in self.summary.luck(false) { p.quiet { (with_names(&luck, state)) } }
        }
    }
}

fn frames(steps: &[Step]) -> Vec<&Frame> {
    steps.iter().map(|step| &step.frame).collect()
}

fn items(steps: &[Step]) -> Markup {
    html! { @for step in steps { (step.item) } }
}

/// A sentence that may name the players.
fn with_names(text: &str, state: &Match) -> String {
    isolate(text, &state.seats().map(|seat| state.name(seat).as_str()).collect::<Vec<_>>())
}
