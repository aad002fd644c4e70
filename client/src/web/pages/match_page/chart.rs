//! How the chance to win, or each player's chips, went over a match.

use craps_protocol::{Match, Seat};
use maud::{Markup, html};

use super::with_names;
use crate::timeline::Timeline;

/// The drawing's own units. It is stretched to fit, so its words stand outside it.
const WIDTH: usize = 1000;
const HEIGHT: f64 = 300.0;
/// The most points of a line, which keeps a live update small.
const POINTS: usize = 250;

/// `seqs` has the event of each step, and `turn` is the step of the turning point.
pub(super) fn chart(
    state: &Match,
    timeline: &Timeline,
    seqs: &[usize],
    turn: Option<usize>,
) -> Markup {
    let is_chance = !timeline.chances.is_empty();
    let (least, most) = timeline.extremes.last().copied().unwrap_or_default();
    let (title, lines, least, most, unit) = match is_chance {
        true => {
            let title = format!("{}'s chance to win", state.name(Seat::ZERO));
            (with_names(&title, state), vec![&timeline.chances], 0.0, 1.0, "%")
        }
        false => {
            let lines = state.seats().map(|seat| &timeline.chips[seat.index()]).collect();
            ("Chips".to_owned(), lines, least, most.max(least + 1.0), "")
        }
    };
    let label = |value: f64| format!("{:.0}{unit}", if is_chance { value * 100.0 } else { value });
    let last = seqs.len().saturating_sub(1);
    let value = |line: &[f64], step: usize| {
        seqs.get(step).and_then(|&seq| line.get(seq)).copied().unwrap_or(least)
    };
    let x = |step: usize| step * WIDTH / last.max(1);
    let y = |value: f64| ((most - value) / (most - least) * HEIGHT).round();
    let path = |line: &[f64]| {
        let steps = (0..last).step_by(last / POINTS + 1).chain([last]);
        let points: Vec<_> =
            steps.map(|step| format!("{} {}", x(step), y(value(line, step)))).collect();
        format!("M{}", points.join(" "))
    };
    // What is shaded lies between a line and an even match.
    let level = y(if is_chance { 0.5 } else { value(lines[0], 0) });
    let course = state.seats().zip(&lines).map(|(seat, line)| {
        let (from, to) = (label(value(line, 0)), label(value(line, last)));
        format!("{} went from {from} to {to}.", state.name(seat))
    });
    let course = with_names(&course.collect::<Vec<_>>().join(" "), state);
    html! {
        div.legend {
            h2 { (title) }
            @if lines.len() > 1 {
                @for seat in state.seats() { bdi class={ "name s" (seat.index()) } { (state.name(seat)) } }
            }
        }
        div.plot {
            div.axis aria-hidden="true" { span { (label(most)) } span { (label(least)) } }
            svg #chart role="img" aria-label={ (title) ": " (course) } viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } preserveAspectRatio="none" {
                path.level d={ "M0 " (level) "H" (WIDTH) } {}
                @if let Some(turn) = turn { path.turn d={ "M" (x(turn)) " 0V" (HEIGHT) } {} }
                @for (n, line) in lines.iter().enumerate() {
                    @let path = path(line);
                    path class={ "area s" (n) } d={ (path) "V" (level) "H0Z" } {}
                    path class={ "line s" (n) } d=(path) {}
                }
                path #cursor .scripted d={ "M0 0V" (HEIGHT) } {}
            }
        }
    }
}
