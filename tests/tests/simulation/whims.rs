//! What a simulated person does in the lobby. They go by what their own client shows them.

use std::time::Duration;

use craps::internal::{Action, LobbyAction, LobbyView, Session};
use craps_protocol::{Game, Name, Place, RuleChoices};
use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::{
    plan::{CLOCK, any_house},
    world::{Happening, World},
};

/// How long someone waits for a match to start. It is longer than the grace time, so that a table
/// which waits for somebody in vain is noticed.
const PATIENCE: Duration = CLOCK.saturating_mul(2);

impl World {
    pub fn follow_whim(&mut self, index: usize) {
        if self.clients[index].is_done {
            return;
        }
        let at_table = self.clients[index].session.is_some();
        let pause =
            if at_table { CLOCK / 4 } else { Duration::from_millis(300) + self.plan.think_time };
        let pause = self.up_to(pause);
        self.after(pause, Happening::Whim(index));

        let client = &mut self.clients[index];
        let person = client.person.as_mut().unwrap();
        if let Some(session) = &client.session {
            if Session::state(session).is_none() && self.now > person.left_at + PATIENCE {
                let seat = client.files.ticket.as_ref().map(|(ticket, _)| ticket.token.clone());
                self.referee.lobby.give_up(seat);
                self.in_session(index, |session| session.act(Action::Quit));
            }
            return;
        }
        let Some(lobby) = person.lobby.as_ref().filter(|_| person.claiming.is_none()) else {
            return;
        };
        // Few people go on typing at a lobby that is not there.
        if !lobby.view.is_live() && self.rng.random_bool(0.9) {
            return;
        }
        let Some(moves_left) = person.moves_left.checked_sub(1) else {
            // Whoever ends the program may leave behind a seat that they never heard of.
            self.referee.lobby.give_up(Some(lobby.token().clone()));
            return self.act_in_lobby(index, LobbyAction::Leave);
        };
        person.moves_left = moves_left;
        match self.rng.random_range(0..20) {
            0 => self.in_lobby(index, |lobby| lobby.refresh()),
            1 => {
                let name = name_of(self.rng.random_range(0..=self.plan.people.len()));
                self.claim(index, name);
            }
            _ => {
                let action = any_action(&lobby.view, &mut self.rng);
                self.referee.lobby.chose(index, &action, &lobby.view);
                self.act_in_lobby(index, action);
            }
        }
    }
}

pub fn name_of(index: usize) -> Name {
    ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][index].parse().unwrap()
}

fn any_action(view: &LobbyView, rng: &mut StdRng) -> LobbyAction {
    let offer = view.challenges.iter().filter(|open| open.to == view.name).choose(rng);
    let other = view.people.values().filter(|person| person.name != view.name).choose(rng);
    let table = view.tables.keys().copied().choose(rng);
    let (game, rules) = short_match(rng);
    match (rng.random_range(0..20), offer, other, table) {
        (0..8, Some(offer), ..) => {
            let from = Some(offer.from.clone()).filter(|_| rng.random());
            LobbyAction::Answer { from, accept: rng.random_bool(0.8) }
        }
        (11, ..) if view.challenges.iter().any(|open| open.from == view.name) => {
            LobbyAction::Cancel
        }
        (0..12, _, Some(other), _) => {
            LobbyAction::Challenge { to: other.name.clone(), game, rules }
        }
        (12, ..) => {
            LobbyAction::Sit { place: Place::New { rules, private: false }, game: Some(game) }
        }
        (13, ..) => LobbyAction::Sit { place: Place::Any, game: None },
        (14 | 15, .., Some(table)) => LobbyAction::Join(table),
        (16, .., Some(table)) => LobbyAction::Watch(table),
        (17, _, Some(other), _) => {
            LobbyAction::Answer { from: Some(other.name.clone()), accept: true }
        }
        _ => LobbyAction::Say("hello".parse().unwrap()),
    }
}

/// Its chips tell it from other offers.
fn short_match(rng: &mut StdRng) -> (Game, RuleChoices) {
    let game = *[Game::Classic, Game::Casino { rolls: Some(1) }].choose(rng).unwrap();
    let mut rules = RuleChoices::default();
    (rules.to, rules.chips) =
        ((game == Game::Classic).then_some(1), Some(rng.random_range(100..10_000)));
    if game.is_casino() && rng.random_bool(0.3) {
        return (Game::casino(game.rolls(), any_house(rng), rules.chips.unwrap()), rules);
    }
    (game, rules)
}
