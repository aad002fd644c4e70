//! Why a command cannot be obeyed. Nothing here changes a tournament.

use craps_protocol::{
    Code, Name, Refusal, Rules, TournamentId, limits,
    tournament::{Command, Heading, Out, State, Tournament},
};

use crate::core::Result;

pub(super) fn unknown_command() -> Refusal {
    Refusal::new(Code::BadRequest, "This server does not know that tournament command.")
}

pub(super) fn too_fast() -> Refusal {
    let (most, seconds) = (limits::TOURNAMENT_RATE, limits::RATE_WINDOW.as_secs());
    let why = format!(
        "You can enter or pause a tournament only {most} times in {seconds} seconds. Wait a moment."
    );
    Refusal::new(Code::TooFast, why)
}

/// Passes on the tournament that was `found` for `id`, unless it has ended.
pub(super) fn check_unended(id: TournamentId, found: Option<&Tournament>) -> Result<&Tournament> {
    let Some(tournament) = found else {
        let why = format!("No tournament {id} is open or under way.");
        return Err(Refusal::new(Code::NoTournament, why));
    };
    let title = &tournament.heading.name;
    match tournament.heading.state {
        State::Finished => not_allowed(format!("{title} is over.")),
        State::Cancelled => not_allowed(format!("{title} has been cancelled.")),
        _ => Ok(tournament),
    }
}

pub(super) fn check_new<'a>(
    who: &Name,
    rounds: u32,
    pause: u32,
    rules: &Rules,
    unended: impl Iterator<Item = &'a Tournament> + Clone,
) -> Result {
    check_rules(rounds, pause, rules)
        .map_err(|why| Refusal::new(Code::BadRules, format!("No tournament: {why}.")))?;
    if let Some(other) = unended.clone().find(|other| organises(who, other)) {
        let Heading { name, id, .. } = &other.heading;
        return not_allowed(format!(
            "You already organise {name} ({id}), and can organise only one tournament at a time."
        ));
    }
    if unended.count() >= limits::TOURNAMENTS {
        let why = format!(
            "The server is at its limit of {} tournaments. Try again when one has ended.",
            limits::TOURNAMENTS
        );
        return Err(Refusal::new(Code::Limit, why));
    }
    Ok(())
}

fn check_rules(rounds: u32, pause: u32, rules: &Rules) -> Result<(), String> {
    let (most_rounds, most_pause) = (limits::TOURNAMENT_ROUNDS, limits::TOURNAMENT_PAUSE);
    rules.check().and_then(|()| rules.check_for_two()).map_err(|why| why.to_string())?;
    if !rules.dice.is_fair() {
        Err("its dice must be fair, not seeded or listed".into())
    } else if rules.clock == 0 {
        Err("it needs a clock, so that nobody can hold up a round".into())
    } else if !(1..=most_rounds).contains(&rounds) {
        Err(format!("the number of rounds must be from 1 to {most_rounds}, not {rounds}"))
    } else if pause > most_pause {
        Err(format!("the pause's seconds must be from 0 to {most_pause}, not {pause}"))
    } else {
        Ok(())
    }
}

/// Checks a command for `tournament`, which has not ended.
pub(super) fn check<'a>(
    who: &Name,
    command: &Command,
    tournament: &Tournament,
    unended: impl Iterator<Item = &'a Tournament>,
) -> Result {
    let Heading { name: title, organiser, state, paused, .. } = &tournament.heading;
    let players = tournament.entrants.iter().filter(|them| them.out.is_none()).count();
    not_allowed(match command {
        Command::Enter(_) => return check_entry(who, tournament, unended),
        Command::Leave(_) if tournament.has_player(who) => return Ok(()),
        Command::Leave(_) => format!("You are not playing in {title}."),
        _ if !organises(who, tournament) => {
            format!("Only {organiser}, who organises {title}, can do that.")
        }
        Command::Start(_) if *state != State::Open => format!("{title} has already started."),
        Command::Start(_) if players < 2 => {
            format!("{title} needs at least 2 players to start, and has {players}.")
        }
        Command::Pause(_) if *state == State::Open => format!("{title} has not started yet."),
        Command::Pause(_) if *paused => format!("{title} is already paused."),
        Command::Resume(_) if !paused => format!("{title} is not paused."),
        Command::Remove(_, name) if tournament.find(name).is_none() => {
            let why = format!("Nobody called {name} has entered {title}.");
            return Err(Refusal::new(Code::NoPerson, why));
        }
        Command::Remove(_, name) if is_removed(name, tournament) => {
            format!("{name} has already been removed from {title}.")
        }
        _ => return Ok(()),
    })
}

fn check_entry<'a>(
    who: &Name,
    tournament: &Tournament,
    mut unended: impl Iterator<Item = &'a Tournament>,
) -> Result {
    let Heading { name: title, round, rounds, .. } = &tournament.heading;
    let most = limits::TOURNAMENT_PLAYERS;
    if tournament.has_player(who) {
        not_allowed(format!("You have already entered {title}."))
    } else if is_removed(who, tournament) {
        not_allowed(format!("The organiser has removed you from {title}."))
    } else if round >= rounds {
        not_allowed(format!("It is too late to enter {title}: its last round has started."))
    } else if let Some(other) = unended.find(|other| other.has_player(who)) {
        let Heading { name, id, .. } = &other.heading;
        not_allowed(format!(
            "You already play in {name} ({id}), and can play in only one tournament at a time."
        ))
    } else if tournament.entrants.len() >= most && tournament.find(who).is_none() {
        Err(Refusal::new(Code::Limit, format!("{title} is full, with {most} players.")))
    } else {
        Ok(())
    }
}

fn organises(who: &Name, tournament: &Tournament) -> bool {
    tournament.heading.organiser.key() == who.key()
}

fn is_removed(name: &Name, tournament: &Tournament) -> bool {
    let entrant = tournament.find(name).and_then(|at| tournament.entrants.get(usize::from(at)));
    entrant.is_some_and(|them| them.out == Some(Out::Removed))
}

fn not_allowed<T>(why: String) -> Result<T> {
    Err(Refusal::new(Code::NotAllowed, why))
}
