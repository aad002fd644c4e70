//! The drawn table and its controls. `show` in `match.js` fills the same elements from a frame.

use craps_protocol::{
    GameKind, Match, Point,
    casino::{BetKind, Hop, Spot},
};
use maud::{Markup, html};

use super::frame::{Frame, Stack, cell};
use crate::{text::casino::spots, web::pages::shell::die};

pub(super) fn table(state: &Match, frame: &Frame, call: &str) -> Markup {
    let felt = Felt { state, frame };
    html! {
        section #table .felt aria-label="The table" {
            div.rail {
                @for (seat, shown) in state.seats().zip(&frame.seats) {
                    @let n = seat.index();
                    div class={ "seat s" (n) @if frame.shooter == Some(n) { " shooter" } } {
                        p.name { bdi { (state.name(seat)) } }
                        p { b.score { (shown.score) } " " span.change aria-hidden="true" { (shown.change) } }
                        p.note { (shown.note) }
                    }
                }
                div.stage {
                    div #dice { @for &pips in frame.dice.iter().flatten() { (die(pips)) } }
                    div { p #position { (frame.label) } p #call { (call) } }
                }
            }
            // The list of rolls says the same in words.
            @match state.kind() {
                GameKind::Classic => div.layout.classic aria-hidden="true" { (felt.classic()) },
                GameKind::Casino => div.layout.casino aria-hidden="true" { (felt.casino()) },
            }
        }
    }
}

pub(super) fn controls(steps: usize) -> Markup {
    html! {
        div #controls .scripted role="group" aria-label="Play the match back" {
            button #back aria-label="Step back" title="Step back (←)" {}
            button #play title="Play or pause (Space)" { "Play" }
            button #next aria-label="Step forward" title="Step forward (→)" {}
            input #slider type="range" aria-label="Place in the match" min="0" max=(steps - 1) value=(steps - 1);
        }
        p #details .scripted .quiet aria-hidden="true" {}
        p #spoken .spoken aria-live="polite" {}
    }
}

struct Felt<'a> {
    state: &'a Match,
    frame: &'a Frame,
}

impl Felt<'_> {
    fn classic(&self) -> Markup {
        html! {
            div.numbers { @for number in Point::ALL { div { (self.number(number)) } } }
            div.pass { (self.spot(Spot::Pass, html! { b { "Pass line" } small { "7 or 11 wins · 2, 3 or 12 loses" } })) }
        }
    }

    fn casino(&self) -> Markup {
        use Spot::*;
        let table = self.state.table();
        let word = |spot, word| self.spot(spot, html! { b { (word) } });
        let zone = |spot, word| self.spot(spot, html! { small { (word) } });
        let long_shot = |spot: Spot| {
            let name = match spot.kind() {
                BetKind::Hard(total, _) => html! { (die(total / 2)) (die(total / 2)) },
                BetKind::OneRoll([total], _) => html! { (total) },
                _ => html! { (spots::label(spot).trim_start_matches("any ")) },
            };
            let pays = if spot == Fire { "4+ points".to_owned() } else { spots::pays(spot, table) };
            self.spot(spot, html! { b { (name) } small { (pays) } })
        };
        let field = html! { b { "2 · 3 · 4 · 9 · 10 · 11 · 12" } small { "Field pays " (spots::pays(Field, table)) } };
        html! {
            div.lines {
                div.numbers {
                    @for n in Point::ALL {
                        div {
                            (zone(Lay(n), "Lay")) (zone(DontComeOn(n), "Don't"))
                            (self.number(n))
                            (zone(ComeOn(n), "Come")) (zone(Place(n), "Place")) (zone(Buy(n), "Buy"))
                        }
                    }
                }
                div.come { (word(Come, "Come")) (word(DontCome, "Don't come")) }
                div.field { (self.spot(Field, field)) }
                div.pass { (word(Pass, "Pass line")) (word(DontPass, "Don't pass")) }
            }
            div.shots {
                div.hard { @for spot in [Hard4, Hard6, Hard8, Hard10] { (long_shot(spot)) } }
                div.once { @for spot in [AnySeven, AnyCraps, Two, Three, Eleven, Twelve] { (long_shot(spot)) } }
                @if table.house.offers(Fire) {
                    div.bonus { @for spot in [Small, Tall, All, Fire] { (long_shot(spot)) } }
                    div.hops { small { "Hops" } (self.hops()) }
                }
            }
        }
    }

    fn hops(&self) -> Markup {
        html! { @for hop in Hop::all() { (self.spot(Spot::Hop(hop), html! { small { (hop) } })) } }
    }

    /// The casino game has one point for the table, so there the style hides the second puck.
    fn number(&self, number: Point) -> Markup {
        let total = number.total();
        html! {
            div.number data-number=(total) {
                @match total { 6 => "Six", 9 => "Nine", _ => (total) }
                @for (n, seat) in self.frame.seats.iter().enumerate() {
                    @if seat.point == Some(total) { i class={ "puck s" (n) } { "ON" } }
                }
            }
        }
    }

    /// Nothing, if the table does not have `spot`.
    fn spot(&self, spot: Spot, print: Markup) -> Markup {
        let cell = cell(spot);
        html! {
            @if self.state.rules().house().offers(spot) {
                div.spot data-cell=(cell) {
                    (print)
                    @for (n, seat) in self.frame.seats.iter().enumerate() {
                        @for Stack(_, amount, odds, fate) in seat.stacks.iter().filter(|stack| stack.0 == cell) {
                            i class={ "chip s" (n) " fate" (fate) } data-odds=(odds) { (amount) }
                        }
                    }
                }
            }
        }
    }
}
