//! What a frontend is told, and what it can ask for. Frontends know nothing else of a table.

use std::{net::SocketAddr, time::Duration};

use craps_protocol::{
    Chat, ChatLine, CloseReason, Invite, Joined, Match, Moment, Name, Seat, Status, Step,
    casino::Layout, tournament::Brief,
};

use crate::{environment::ssh_invite::SshInvite, failure::Failure};

/// Something to show. Every event in one has been checked and saved.
#[derive(Clone, Debug)]
pub enum Update {
    /// The server of `craps host` is up.
    Listening {
        address: SocketAddr,
        invite: Invite,
        /// What to do if the invite will not work from everywhere.
        advice: Option<String>,
        /// How ssh guests get in, if they may.
        ssh: Option<Box<SshInvite>>,
    },
    /// We are at a table, for the first time. In local play there is no invite.
    Joined {
        joined: Joined,
        invite: Option<Invite>,
    },
    /// An event. It withdraws any prompt.
    Event(Box<Moment>, Arrival),
    Status(Status),
    Prompt(Prompt),
    /// What `--strategy` bets in this seat, to be changed or sealed at the prompt that follows.
    LaidOut(Seat, Layout),
    /// An action changed nothing. Any prompt is repeated.
    Refused(Failure),
    Chat(Chat),
    /// The names of the table's watchers, up to a limit, whenever they change.
    Watchers(Vec<Name>),
    Notice(Notice),
    /// The table is this tournament's, and closes after one match. It follows `Joined`.
    Tournament(Box<Brief>),
    /// We watch, and a tournament has paired us. The lobby leads to our seat. Nothing follows.
    CalledToSeat,
    /// The table is gone. Nothing follows.
    Closed(CloseReason),
    /// The client has given up. Nothing follows.
    Failed(Failure),
}

/// How an event reached us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// From our own copy, after a restart.
    Recalled,
    /// From the server, catching up.
    Missed,
    /// As it happened.
    Live,
}

/// News of the connection, the server or this machine.
#[derive(Clone, Debug)]
pub enum Notice {
    /// The connection is lost, and we try to reconnect for this long.
    Reconnecting {
        why: String,
        patience: Duration,
    },
    Reconnected,
    /// We have come back to a seat from an earlier run.
    SeatTakenBack,
    /// An earlier run sealed these bets of this seat for the next roll.
    AlreadySealed(Seat, Layout),
    /// The server cannot store events.
    Paused,
    /// The server can store events again.
    Resumed,
    /// Our own copy cannot be written, so we wait until it can.
    CannotSave {
        why: String,
        advice: &'static str,
    },
    /// Our own copy can be written again.
    Saved,
    /// A seat we came back for is gone, and this is how its match stands.
    EndedMeanwhile(Box<Match>),
    /// What the server or its host has to say.
    FromServer(ChatLine),
    /// News of the relay that we host through, and whether guests can come through it now.
    Relay {
        news: String,
        is_open: bool,
    },
    /// Anything else worth a line.
    Warning(String),
}

/// A question for the player at `seat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub seat: Seat,
    pub ask: Ask,
    /// Tells this question from a later one like it.
    pub step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    /// For a wager from 1 to `most`. `usual` is the last one, as far as the chips allow.
    Wager {
        most: u64,
        usual: u64,
    },
    Roll,
    /// For the whole layout of a casino roll. `Match::betting` says what is allowed.
    Bets,
    Again,
}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Answer(Prompt, Answer),
    Say(ChatLine),
    /// Gives up the match and stays at the table.
    Resign,
    /// Gives up any match and leaves.
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Wager(u64),
    Roll,
    /// Seals this layout, which includes the standing bets.
    Bets(Layout),
    Again(bool),
}
