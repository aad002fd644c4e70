//! What a simulated person does on the night of a tournament. The first of them organises it.

use craps::internal::{LobbyAction, LobbyView};
use craps_protocol::tournament::{Command, State, Tournament};
use rand::{RngExt, rngs::StdRng, seq::IteratorRandom};

use crate::{
    plan::{Desertion, TournamentPlan},
    world::{Happening, World},
};

impl World {
    pub fn follow_tournament(&mut self, index: usize, plan: &TournamentPlan) {
        let deserted = self.clients[index].deserted();
        if self.clients[index].is_done || deserted == Some(Desertion::Freezes) {
            return;
        }
        let pause = self.up_to(plan.whims);
        self.after(pause, Happening::Whim(index));

        let person = self.clients[index].person.as_ref().unwrap();
        let view = person.lobby.as_ref().map(|lobby| &lobby.view);
        let Some(view) = view.filter(|view| view.is_live() && person.claiming.is_none()) else {
            return;
        };
        let action = match view.tournaments.all()[..] {
            [ended] if ended.heading.state.has_ended() => {
                assert_eq!([ended], self.server.disk.tournaments.iter().collect::<Vec<_>>()[..]);
                LobbyAction::Leave
            }
            _ if !view.claimed => return self.claim(index, person.name.clone()),
            [] if index == 0 => LobbyAction::Tournament(Command::New {
                name: "Cup".parse().unwrap(),
                rounds: plan.rounds,
                pause: plan.pause,
                rules: plan.rules.clone(),
            }),
            [tournament] => {
                let rng = &mut self.rng;
                let directs = (index == 0).then(|| direct(tournament, plan, rng)).flatten();
                let command = directs.or_else(|| take_part(tournament, view, plan, rng));
                let Some(action) =
                    command.map(LobbyAction::Tournament).or_else(|| watch(tournament, rng))
                else {
                    return;
                };
                action
            }
            _ => return,
        };
        self.referee.tournament.chose(&action);
        self.act_in_lobby(index, action);
    }
}

fn direct(tournament: &Tournament, plan: &TournamentPlan, rng: &mut StdRng) -> Option<Command> {
    let (id, anyone) = (tournament.heading.id, tournament.entrants.iter().choose(rng)?);
    Some(match tournament.heading.state {
        State::Open if tournament.entrants.len() >= plan.starts_with => Command::Start(id),
        State::Open => return None,
        _ if tournament.heading.paused => Command::Resume(id),
        _ if !rng.random_bool(plan.meddling) => return None,
        _ => match rng.random_range(0..20) {
            0 => Command::Cancel(id),
            1..6 => Command::Remove(id, anyone.name.clone()),
            6..10 => Command::Notice(id, "Pizza".parse().unwrap()),
            _ => Command::Pause(id),
        },
    })
}

fn take_part(
    tournament: &Tournament,
    view: &LobbyView,
    plan: &TournamentPlan,
    rng: &mut StdRng,
) -> Option<Command> {
    let id = tournament.heading.id;
    match tournament.find(&view.name) {
        _ if view.name == tournament.heading.organiser && !plan.organiser_plays => None,
        None => rng.random_bool(0.5).then_some(Command::Enter(id)),
        Some(_) if !tournament.has_player(&view.name) => {
            rng.random_bool(0.2).then_some(Command::Enter(id))
        }
        Some(_) => rng.random_bool(plan.meddling / 4.0).then_some(Command::Leave(id)),
    }
}

fn watch(tournament: &Tournament, rng: &mut StdRng) -> Option<LobbyAction> {
    let in_play = tournament.latest_pairings().filter(|pairing| pairing.outcome.is_none());
    let table = in_play.filter_map(|pairing| pairing.table).choose(rng);
    table.filter(|_| rng.random_bool(0.3)).map(LobbyAction::Watch)
}
