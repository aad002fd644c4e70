//! Which table to go to and as whom: built from a person's choices, and changed if they are refused.

mod build;
pub(crate) mod first_visit;
mod game_flags;
mod on_refusal;
mod options;
pub(crate) mod shared_flags;

use std::{path::PathBuf, sync::Arc};

use craps_protocol::{Game, Invite, Name, Password, Place, Rules, ServerKey, TableId, Token};
pub(crate) use game_flags::{GameFlags, HouseFlags};
pub(crate) use on_refusal::{Frontend, visit};
pub(crate) use options::{
    AutoMatches, HostArgs, JoinArgs, LearnArgs, LobbyArgs, PlayArgs, Playing, Setup, SoloArgs,
    TablesArgs, WatchArgs,
};
pub(crate) use shared_flags::GameName;
use shared_flags::HostingFlags;

use crate::{
    computer::{Auto, Controller, Rival},
    data::DataDir,
    environment::{Environment, GuestProgram},
    failure::Failure,
    strategy::{Follower, Strategy},
};

/// Which table to go to.
#[derive(Clone, Debug)]
pub(crate) enum Plan {
    Solo(Rules),
    /// `craps learn`.
    Lesson,
    /// If `paced`, the computer takes the time that a person would.
    Computer {
        rules: Rules,
        paced: bool,
        opponent: Rival,
    },
    Hotseat {
        rules: Rules,
        second: Name,
    },
    Host(Hosting),
    Join {
        server: Invite,
        place: Place,
        /// The only game to sit at, if there is one.
        game: Option<Game>,
    },
    /// The invite's table, or else the server's only one.
    Watch(Invite),
}

impl Plan {
    /// Whether everything happens in this process.
    pub(crate) fn is_local(&self) -> bool {
        matches!(self, Self::Solo(_) | Self::Lesson | Self::Computer { .. } | Self::Hotseat { .. })
    }
}

/// Who goes there, and how.
#[derive(Clone, Debug)]
pub(crate) struct User {
    pub data: DataDir,
    pub name: Name,
    /// Whether they gave the name, rather than being left with a usual one.
    pub chose_name: bool,
    /// A person on ssh may have left a dead session in the lobby, which they cannot end themselves.
    pub replaces_own_lobby: bool,
    /// Whether the server has put off their claim to it.
    pub claim_is_due: bool,
    /// What to tell them of it once the screen shows their table or lobby.
    pub news: Option<String>,
    pub password: Option<Password>,
    pub auto: Option<Auto>,
    /// What lays out their casino bets, or makes them if they play by `auto`.
    pub strategy: Option<Arc<Strategy>>,
    /// Where to append a transcript.
    pub log: Option<PathBuf>,
    /// The server that they have reached on this visit. If it is down, it is waited for.
    pub reached: Option<ServerKey>,
    /// What they enter that lobby with again, so that it knows them and any seat kept for them.
    pub lobby_token: Option<Token>,
    /// The table at which they have just failed to keep a seat, and why.
    pub turned_away: Option<(TableId, Failure)>,
    /// Whether this is no person but a screen that follows the play, which no list shows.
    pub is_shared_screen: bool,
    /// Whether the caller takes them to the lobby after this table, so that no frontend need.
    pub lobby_follows: bool,
}

impl User {
    /// A person who keeps no transcript, and without a `name` goes by their login name.
    pub(crate) fn new(name: Option<Name>, password: Option<Password>, env: &Environment) -> Self {
        Self {
            data: env.data.clone(),
            replaces_own_lobby: env.guest().is_some() && env.can_ask(),
            chose_name: name.is_some(),
            name: name.unwrap_or_else(|| env.variables.login.clone()),
            claim_is_due: false,
            news: None,
            password,
            auto: None,
            strategy: None,
            log: None,
            reached: None,
            lobby_token: None,
            turned_away: None,
            is_shared_screen: false,
            lobby_follows: false,
        }
    }

    pub(crate) fn controller(&self) -> Controller {
        let strategy = self.strategy.as_ref().map(Follower::new);
        self.auto.map_or(Controller::Person, |auto| Controller::Auto(auto, strategy))
    }
}

/// The table of `craps host`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hosting {
    pub rules: Rules,
    pub addresses: HostingFlags,
    pub password: Option<Password>,
    /// Whether an unfinished match is abandoned.
    pub new: bool,
    /// What ssh guests run, if they are taken.
    pub ssh: Option<GuestProgram>,
}
