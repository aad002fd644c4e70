//! What Enter would do in the lobby with the line as it stands. The key does it and the foot of
//! the screen says it, so the two cannot differ.

use craps_protocol::{Doing, Name, Person, Place, TableId, TournamentId, tournament::Command};

use super::{
    List, Lobby, Mode, Move, RulesFor,
    tournaments::{can_enter, is_on},
};
use crate::{
    connection::no_tournaments,
    data::Mutes,
    failure::Kind,
    lobby_client::{LobbyView, Resolved, SitInstead, closest_match, organises, resolve},
    screen::canvas::fit,
    text::{
        lobby::NO_TABLES,
        lobby_command::{LobbyAction, LobbyCommand, Show},
        typed::chat_line,
    },
};

pub(super) enum Intent {
    Nothing,
    /// Says why not, and leaves the text to be mended.
    Refuse(String),
    /// Says that the text is no command, and that another Enter says it.
    OfferAsChat,
    Do(Move),
    Ask(SitInstead),
    AskRules(RulesFor),
    Show(List),
    ShowTournament(TournamentId),
    ChooseOpponent,
    /// Moves the mark here, from a table that has closed.
    Mark(TableId),
    Help,
}

impl Intent {
    pub(super) fn of(lobby: &Lobby, view: &LobbyView, mutes: &Mutes) -> Self {
        let line = &lobby.line;
        if let Mode::Offer(offer) = &lobby.mode {
            match (line.letter(), line.text().to_lowercase().as_str()) {
                (Some('y'), _) | (_, "" | "yes") => return act(offer.answer(true)),
                (Some('n'), _) | (_, "no") => return act(offer.answer(false)),
                _ => {}
            }
        }
        if let Some(intent) = line.letter().and_then(|letter| of_letter(letter, lobby, view, mutes))
        {
            return intent;
        }
        let command = spelled_out(line.command(), view);
        if command.to_lowercase().split_whitespace().eq(["tournament", "new"]) {
            return organise(view);
        }
        match LobbyCommand::parse(&command) {
            Err(why) if why.kind != Kind::UnknownCommand => refuse(why),
            Err(_) if !line.offered_as_chat => Self::OfferAsChat,
            Err(_) => {
                chat_line(line.text()).map_or_else(refuse, |text| act(LobbyAction::Say(text)))
            }
            Ok(command) => Self::of_command(command, lobby, view),
        }
    }

    pub(super) fn of_command(command: LobbyCommand, lobby: &Lobby, view: &LobbyView) -> Self {
        match resolve(command, view) {
            Ok(Resolved::Show(Show::Nothing)) => of_marked_row(lobby, view),
            Ok(Resolved::Show(Show::People)) => Self::Show(List::People),
            Ok(Resolved::Show(Show::Tables)) => Self::Show(List::Tables),
            Ok(Resolved::Show(Show::Help)) => Self::Help,
            Ok(Resolved::Ask(offer)) => Self::Ask(offer),
            Ok(Resolved::Rename(name)) => Self::Do(Move::Rename(name)),
            Ok(Resolved::Tournament(id)) => Self::ShowTournament(id),
            Ok(Resolved::Do(action)) => act(action),
            Err(why) => refuse(why),
        }
    }

    /// What the foot says of it. Nothing if Enter would only refuse.
    pub(super) fn name(&self) -> Option<String> {
        let about = |does: &str, name: &Name| format!("{does} {}", fit(name.as_str(), 14));
        Some(String::from(match self {
            Self::Nothing | Self::Refuse(_) | Self::Mark(_) => return None,
            Self::Do(Move::Do(action)) => match action {
                LobbyAction::Answer { from, accept } => {
                    let does = if *accept { "accept" } else { "decline" };
                    return Some(from.as_ref().map_or(does.to_owned(), |from| about(does, from)));
                }
                LobbyAction::Mute { name, muted } => {
                    return Some(about(if *muted { "mute" } else { "unmute" }, name));
                }
                LobbyAction::Challenge { to, .. } => return Some(about("challenge", to)),
                LobbyAction::Cancel => "withdraw your challenge",
                LobbyAction::Say(_) => "say it",
                LobbyAction::Join(_) | LobbyAction::Sit { place: Place::Any, .. } => "play",
                LobbyAction::Sit { .. } => "open a table",
                LobbyAction::Watch(_) => "watch",
                LobbyAction::Tournament(command) => match command {
                    Command::New { .. } => "open the tournament",
                    Command::Enter(_) => "play in it",
                    Command::Leave(_) => "leave the tournament",
                    Command::Start(_) => "start the tournament",
                    Command::Pause(_) => "hold back the next round",
                    Command::Resume(_) => "go on",
                    Command::Remove(_, name) => return Some(about("remove", name)),
                    Command::Notice(..) => "pin it",
                    _ => "cancel the tournament",
                },
                LobbyAction::Leave => "leave",
            },
            Self::AskRules(RulesFor::Challenge(to)) => return Some(about("challenge", to)),
            Self::Do(Move::Rename(name)) => return Some(about("rename to", name)),
            Self::OfferAsChat => "twice says it",
            Self::Ask(_) => "open a table",
            Self::Do(Move::Standings) => "standings",
            Self::Do(Move::PastMatches) => "past matches",
            Self::Do(Move::Claim) => "claim your name",
            Self::AskRules(RulesFor::Table { private: false }) => "set up a table",
            Self::AskRules(RulesFor::Table { private: true }) => "set up a private table",
            Self::AskRules(RulesFor::Tournament) => "organise a tournament",
            Self::ShowTournament(_) => "show the tournament",
            Self::Show(List::Tables) => "show the tables",
            Self::Show(List::People) => "show the people",
            Self::ChooseOpponent => "choose an opponent",
            Self::Help => "help",
        }))
    }
}

/// The organiser of a tournament may leave out that word, except to cancel it.
fn spelled_out(command: String, view: &LobbyView) -> String {
    let is_short = match command.to_lowercase().split_once(' ') {
        Some((verb, _)) => ["notice", "remove"].contains(&verb),
        None => ["start", "pause", "resume"].contains(&&*command.to_lowercase()),
    };
    let is_organiser = || view.tournaments.going().any(|one| organises(one, &view.name));
    if is_short && is_organiser() { format!("tournament {command}") } else { command }
}

fn organise(view: &LobbyView) -> Intent {
    match view.has_tournaments {
        true => Intent::AskRules(RulesFor::Tournament),
        false => refuse(no_tournaments()),
    }
}

/// Nothing if the letter is none of the lobby's.
fn of_letter(letter: char, lobby: &Lobby, view: &LobbyView, mutes: &Mutes) -> Option<Intent> {
    let (tournaments, none) = (&lobby.tournaments, "No tournament is on. Type o to organise one.");
    Some(match letter {
        'o' => organise(view),
        'e' => match tournaments.featured(view).filter(|one| is_on(one)) {
            Some(one) => act(LobbyAction::Tournament(Command::Enter(one.heading.id))),
            None => refuse(none),
        },
        'g' => match tournaments.next(view) {
            Some(id) => Intent::ShowTournament(id),
            None if tournaments.on_page(view).is_some() => refuse("No other tournament is on."),
            None => refuse(none),
        },
        'w' if tournaments.on_page(view).is_some() => tournaments
            .featured(view)
            .and_then(|one| closest_match(one, view))
            .map_or(refuse("None of its matches is on."), |table| act(LobbyAction::Watch(table))),
        'm' if tournaments.on_page(view).is_some() => refuse("Type mute and their name."),
        'q' => act(LobbyAction::Leave),
        's' => Intent::Do(Move::Standings),
        'r' => Intent::Do(Move::PastMatches),
        'k' => Intent::Do(Move::Claim),
        'h' => Intent::Help,
        'c' => challenge(lobby, view),
        't' => refuse("What you type after t and a space is said."),
        'n' | 'p' => Intent::AskRules(RulesFor::Table { private: letter == 'p' }),
        'w' => lobby
            .marks
            .chosen_table(view)
            .map_or(refuse(NO_TABLES), |row| act(LobbyAction::Watch(row.table))),
        'a' | 'y' | 'd' => match lobby.marks.challenge_to_us(view) {
            Some(open) => {
                act(LobbyAction::Answer { from: Some(open.from.clone()), accept: letter != 'd' })
            }
            None => refuse("Nobody has challenged you."),
        },
        'm' => match lobby.marks.chosen_person(view) {
            Some(person) => {
                let name = person.name.clone();
                act(LobbyAction::Mute { muted: !mutes.has(&name), name })
            }
            None => refuse("Choose someone first, or type mute and their name."),
        },
        _ => return None,
    })
}

fn of_marked_row(lobby: &Lobby, view: &LobbyView) -> Intent {
    if let Some(shown) = lobby.tournaments.on_page(view) {
        return match closest_match(shown, view) {
            // A stray Enter after the final must not take the podium away.
            _ if !is_on(shown) => Intent::Nothing,
            _ if can_enter(shown, view) => {
                act(LobbyAction::Tournament(Command::Enter(shown.heading.id)))
            }
            Some(table) => act(LobbyAction::Watch(table)),
            None => Intent::Nothing,
        };
    }
    match lobby.marks.chosen_table(view) {
        _ if lobby.marks.focus == List::People => challenge(lobby, view),
        None => Intent::Nothing,
        Some(row) if lobby.marks.table_has_closed(view) => Intent::Mark(row.table),
        Some(row) if lobby.would_sit(row, view) => act(LobbyAction::Join(row.table)),
        Some(row) => act(LobbyAction::Watch(row.table)),
    }
}

/// Challenges the marked person, or the only one who is free.
fn challenge(lobby: &Lobby, view: &LobbyView) -> Intent {
    let is_free = |person: &&Person| person.doing == Doing::Idle && person.name != view.name;
    let is_marked = lobby.marks.focus == List::People && lobby.tournaments.page.is_none();
    match (
        lobby.marks.chosen_person(view).filter(is_free),
        view.people.values().filter(is_free).count(),
    ) {
        (_, 0) => refuse("Nobody else is free to play. Type n to open a table and wait there."),
        (Some(person), free) if is_marked || free == 1 => {
            Intent::AskRules(RulesFor::Challenge(person.name.clone()))
        }
        _ => Intent::ChooseOpponent,
    }
}

fn act(action: LobbyAction) -> Intent {
    Intent::Do(Move::Do(action))
}

fn refuse(why: impl ToString) -> Intent {
    Intent::Refuse(why.to_string())
}
