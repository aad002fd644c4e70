//! What a command comes to in the lobby as it stands. Nothing is changed here, so a frontend may
//! ask before Enter is pressed.

use craps_protocol::{ListedTable, Name, TournamentId};

use super::{LobbyView, resolve_tournament};
use crate::{
    failure::Failure,
    text::lobby_command::{LobbyAction, LobbyCommand, Show, table_meant},
};

pub(crate) enum Resolved {
    Show(Show),
    Ask(SitInstead),
    /// Claims this name, to go by it from then on.
    Rename(Name),
    /// Shows this one, which the view has.
    Tournament(TournamentId),
    Do(LobbyAction),
}

/// Someone waits at a table like the one that was asked for.
pub(crate) struct SitInstead {
    pub waiting: Box<ListedTable>,
    asked: LobbyAction,
}

impl SitInstead {
    pub(crate) fn answer(&self, yes: bool) -> LobbyAction {
        if yes { LobbyAction::Join(self.waiting.table) } else { self.asked.clone() }
    }
}

pub(crate) fn resolve(command: LobbyCommand, view: &LobbyView) -> Result<Resolved, Failure> {
    let table = |typed: &str| table_meant(typed, view.tables.keys().copied());
    Ok(match command {
        LobbyCommand::Show(show) => Resolved::Show(show),
        LobbyCommand::Rename(name) => Resolved::Rename(name),
        LobbyCommand::Tournament(command) => return resolve_tournament::resolve(command, view),
        LobbyCommand::Join(typed) => Resolved::Do(LobbyAction::Join(table(&typed)?)),
        LobbyCommand::Watch(typed) => Resolved::Do(LobbyAction::Watch(table(&typed)?)),
        LobbyCommand::Do(asked) => match &asked {
            LobbyAction::Sit { place, game } if let Some(row) = view.waiting_like(place, *game) => {
                Resolved::Ask(SitInstead { waiting: Box::new(row.clone()), asked })
            }
            _ => Resolved::Do(asked),
        },
    })
}
