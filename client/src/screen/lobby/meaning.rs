//! What Enter would do in the lobby with the line as it stands. The key does it and the foot of
//! the screen says it, so the two cannot differ.

use craps_protocol::{Doing, Game, Name, Person, Place, TableId};

use super::{List, Lobby, Mode, Move, RulesFor};
use crate::{
    data::Mutes,
    failure::{Failure, Kind},
    lobby_client::LobbyView,
    screen::canvas::fit,
    text::{
        lobby::NO_TABLES,
        lobby_command::{LobbyCommand, table_meant},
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
    /// Like [`Move::Sit`], but first offers any such table at which someone waits.
    Sit(Place, Option<Game>),
    AskRules(RulesFor),
    Show(List),
    ChooseOpponent,
    /// Moves the mark here, from a table that has closed.
    Mark(TableId),
    Help,
}

impl Intent {
    pub(super) fn of(lobby: &Lobby, view: &LobbyView, mutes: &Mutes) -> Self {
        let line = &lobby.line;
        if let Mode::Offer { waiting, place, game } = &lobby.mode {
            match (line.letter(), line.text().to_lowercase().as_str()) {
                (Some('y'), _) | (_, "" | "yes") => return Self::Do(Move::Join(waiting.table)),
                (Some('n'), _) | (_, "no") => {
                    return Self::Do(Move::Sit { place: place.clone(), game: *game });
                }
                _ => {}
            }
        }
        if let Some(intent) = line.letter().and_then(|letter| of_letter(letter, lobby, view, mutes))
        {
            return intent;
        }
        match LobbyCommand::parse(&line.command()).and_then(|typed| of_command(typed, lobby, view))
        {
            Err(why) if why.kind != Kind::UnknownCommand => refuse(why),
            Err(_) if !line.offered_as_chat => Self::OfferAsChat,
            Err(_) => {
                chat_line(line.text()).map_or_else(refuse, |text| obey(LobbyCommand::Say(text)))
            }
            Ok(intent) => intent,
        }
    }

    /// What the foot says of it. Nothing if Enter would only refuse.
    pub(super) fn name(&self) -> Option<String> {
        let about = |does: &str, name: &Name| format!("{does} {}", fit(name.as_str(), 14));
        Some(String::from(match self {
            Self::Nothing | Self::Refuse(_) | Self::Mark(_) => return None,
            Self::Do(Move::Obey(LobbyCommand::Answer { from, accept })) => {
                let does = if *accept { "accept" } else { "decline" };
                return Some(from.as_ref().map_or(does.to_owned(), |from| about(does, from)));
            }
            Self::Do(Move::Obey(LobbyCommand::Mute { name, muted })) => {
                return Some(about(if *muted { "mute" } else { "unmute" }, name));
            }
            Self::Do(Move::Obey(LobbyCommand::Challenge { to, .. }))
            | Self::AskRules(RulesFor::Challenge(to)) => return Some(about("challenge", to)),
            Self::OfferAsChat => "twice says it",
            Self::Do(Move::Obey(_)) => "say it",
            Self::Do(Move::Join(_)) => "play",
            Self::Do(Move::Watch(_)) => "watch",
            Self::Sit(Place::Any, _) => "play",
            Self::Do(Move::Sit { .. }) | Self::Sit(..) => "open a table",
            Self::Do(Move::Standings) => "standings",
            Self::Do(Move::PastMatches) => "past matches",
            Self::Do(Move::Claim) => "claim your name",
            Self::Do(Move::Leave) => "leave",
            Self::AskRules(RulesFor::Table { private: false }) => "set up a table",
            Self::AskRules(RulesFor::Table { private: true }) => "set up a private table",
            Self::Show(List::Tables) => "show the tables",
            Self::Show(List::People) => "show the people",
            Self::ChooseOpponent => "choose an opponent",
            Self::Help => "help",
        }))
    }
}

/// Nothing if the letter is none of the lobby's.
fn of_letter(letter: char, lobby: &Lobby, view: &LobbyView, mutes: &Mutes) -> Option<Intent> {
    Some(match letter {
        'q' => Intent::Do(Move::Leave),
        's' => Intent::Do(Move::Standings),
        'r' => Intent::Do(Move::PastMatches),
        'k' => Intent::Do(Move::Claim),
        'h' => Intent::Help,
        'c' => challenge(lobby, view),
        't' => refuse("What you type after t and a space is said."),
        'n' | 'p' => Intent::AskRules(RulesFor::Table { private: letter == 'p' }),
        'w' => lobby
            .chosen_table(view)
            .map_or(refuse(NO_TABLES), |row| Intent::Do(Move::Watch(row.table))),
        'a' | 'y' | 'd' => match lobby.challenge_to_us(view) {
            Some(open) => {
                obey(LobbyCommand::Answer { from: Some(open.from.clone()), accept: letter != 'd' })
            }
            None => refuse("Nobody has challenged you."),
        },
        'm' => match lobby.chosen_person(view) {
            Some(person) => {
                let name = person.name.clone();
                obey(LobbyCommand::Mute { muted: !mutes.has(&name), name })
            }
            None => refuse("Choose someone first, or type mute and their name."),
        },
        _ => return None,
    })
}

fn of_command(command: LobbyCommand, lobby: &Lobby, view: &LobbyView) -> Result<Intent, Failure> {
    let table = |typed: &str| table_meant(typed, view.tables.keys().copied());
    Ok(match command {
        LobbyCommand::Nothing if lobby.focus == List::People => challenge(lobby, view),
        LobbyCommand::Nothing => match lobby.chosen_table(view) {
            None => Intent::Nothing,
            Some(row) if lobby.table.is_some_and(|marked| marked != row.table) => {
                Intent::Mark(row.table)
            }
            Some(row) if lobby.would_sit(row, view) => Intent::Do(Move::Join(row.table)),
            Some(row) => Intent::Do(Move::Watch(row.table)),
        },
        LobbyCommand::Who => Intent::Show(List::People),
        LobbyCommand::Tables => Intent::Show(List::Tables),
        LobbyCommand::Help => Intent::Help,
        LobbyCommand::Quit => Intent::Do(Move::Leave),
        LobbyCommand::Join(typed) => Intent::Do(Move::Join(table(&typed)?)),
        LobbyCommand::Watch(typed) => Intent::Do(Move::Watch(table(&typed)?)),
        LobbyCommand::Sit { place, game } => Intent::Sit(place, game),
        command => obey(command),
    })
}

/// Challenges the marked person, or the only one who is free.
fn challenge(lobby: &Lobby, view: &LobbyView) -> Intent {
    let is_free = |person: &&Person| person.doing == Doing::Idle && person.name != view.name;
    let is_marked = lobby.focus == List::People;
    match (lobby.chosen_person(view).filter(is_free), view.people.values().filter(is_free).count())
    {
        (_, 0) => refuse("Nobody else is free to play. Type n to open a table and wait there."),
        (Some(person), free) if is_marked || free == 1 => {
            Intent::AskRules(RulesFor::Challenge(person.name.clone()))
        }
        _ => Intent::ChooseOpponent,
    }
}

fn obey(command: LobbyCommand) -> Intent {
    Intent::Do(Move::Obey(command))
}

fn refuse(why: impl ToString) -> Intent {
    Intent::Refuse(why.to_string())
}
