//! Finds the tournament that a command is about.

use craps_protocol::{
    Code, TournamentId,
    tournament::{Command, Heading, State, Tournament},
};

use super::{LobbyView, Resolved, tournaments::organises};
use crate::{
    connection::no_tournaments,
    failure::{Failure, Kind},
    text::{
        lobby_command::LobbyAction,
        tournament::NONE_GOING,
        tournament_command::{TournamentCommand, Verb},
        typed::{command_text, excerpt},
    },
};

pub(super) fn resolve(command: TournamentCommand, view: &LobbyView) -> Result<Resolved, Failure> {
    if !view.has_tournaments {
        return Err(no_tournaments());
    }
    let (verb, typed) = match command {
        TournamentCommand::New(new) => return Ok(Resolved::Do(LobbyAction::Tournament(new))),
        TournamentCommand::About(verb, typed) => (verb, typed),
    };
    let id = if typed.is_empty() { left_out(&verb, view)? } else { named(&typed, view)? };
    Ok(Resolved::Do(LobbyAction::Tournament(match verb {
        Verb::Show => return Ok(Resolved::Tournament(id)),
        Verb::Enter => Command::Enter(id),
        Verb::Leave => Command::Leave(id),
        Verb::Start => Command::Start(id),
        Verb::Pause => Command::Pause(id),
        Verb::Resume => Command::Resume(id),
        Verb::Remove(name) => Command::Remove(id, name),
        Verb::Notice(text) => Command::Notice(id, text),
        Verb::Cancel => Command::Cancel(id),
    })))
}

/// The only one that fits. If none does, it is the only one there is, whose refusal says why not.
fn left_out(verb: &Verb, view: &LobbyView) -> Result<TournamentId, Failure> {
    let (known, own) = (&view.tournaments, &view.name);
    let fits = |one: &&Tournament| match verb {
        Verb::Show => known.mine(own).is_some_and(|mine| mine.heading.id == one.heading.id),
        Verb::Enter => one.heading.state == State::Open || one.heading.round < one.heading.rounds,
        Verb::Leave => one.has_player(own),
        _ => organises(one, own),
    };
    if let Some(id) = only(known.going().filter(fits).map(|one| &one.heading))? {
        return Ok(id);
    }
    let not_yours = |why| Failure::refused(Code::NotAllowed, why);
    match (verb, only(known.going().map(|one| &one.heading))) {
        (_, Ok(Some(id))) => Ok(id),
        (Verb::Show, Ok(None)) => {
            let all = known.all();
            let ours = all.iter().find(|one| organises(one, own) || one.find(own).is_some());
            ours.or(all.first()).map(|one| one.heading.id).ok_or_else(none_going)
        }
        (_, Ok(None)) => Err(none_going()),
        (Verb::Show | Verb::Enter, Err(several)) => Err(several),
        (Verb::Leave, Err(_)) => Err(not_yours("You play in no tournament.")),
        (_, Err(_)) => Err(not_yours("Only its organiser can do that, and you organise none.")),
    }
}

fn named(typed: &str, view: &LobbyView) -> Result<TournamentId, Failure> {
    let known = view.tournaments.all();
    tournament_named(typed, known.iter().map(|one| &one.heading))?.ok_or_else(|| {
        let why = format!(
            "There is no tournament \"{}\" in the lobby. craps tournaments lists them all.",
            excerpt(typed)
        );
        Failure::refused(Code::NoTournament, why)
    })
}

/// By its name, its id or the start of that. One that is going comes before one that has ended,
/// and of those it is the first in `all`.
pub(crate) fn tournament_named<'a>(
    typed: &str,
    all: impl Iterator<Item = &'a Heading> + Clone,
) -> Result<Option<TournamentId>, Failure> {
    let text = command_text(typed);
    // A name may look like another tournament's id, and must not hide it.
    let whole = text.parse().ok().filter(|id| all.clone().any(|one| one.id == *id));
    if whole.is_some() {
        return Ok(whole);
    }
    let mut meant = all.filter(|one| {
        command_text(&one.name.to_string()).split_whitespace().eq(text.split_whitespace())
            || command_text(one.id.as_str()).starts_with(&text)
    });
    let going = only(meant.clone().filter(|one| !one.state.has_ended()))?;
    Ok(going.or_else(|| meant.next().map(|one| one.id)))
}

fn only<'a>(all: impl Iterator<Item = &'a Heading>) -> Result<Option<TournamentId>, Failure> {
    let all: Vec<_> = all.collect();
    if all.len() < 2 {
        return Ok(all.first().map(|only| only.id));
    }
    let choices: Vec<_> = all.iter().map(|one| format!("{} ({})", one.id, one.name)).collect();
    let why = format!("More than one tournament fits. Add its id: {}.", choices.join(", "));
    Err(Failure::new(Kind::Ambiguous, why))
}

fn none_going() -> Failure {
    Failure::refused(Code::NoTournament, NONE_GOING)
}
