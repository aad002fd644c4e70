//! One player's or watcher's side of a table, as a state machine with no I/O.
//!
//! It is given replies, actions and the time, and gives back [`Effect`]s. Carrying those out in
//! order is what keeps a share from leaving before everything it depends on is saved. Every time
//! is a [`Duration`] since one fixed moment of the caller's choice.

mod checks;
mod effect;
mod receive;
mod reconnect;
mod send;
#[cfg(test)]
mod tests;
mod ticket;
mod update;

use std::{collections::VecDeque, time::Duration};

use craps_protocol::{
    Code, Game, Joined, Match, Name, Place, Refusal, Request, Rules, Seat, Story, TableId, Token,
    wire::Version,
};
pub use effect::{Effect, End};
use rand::rngs::StdRng;
use reconnect::Outage;
pub use ticket::Ticket;
pub use update::{Action, Answer, Arrival, Ask, Notice, Prompt, Update};

use crate::failure::Failure;

pub struct Session {
    role: Role,
    rng: StdRng,
    story: Story,
    /// What the server last said of our place.
    joined: Option<Joined>,
    connection: ConnectionState,
    /// Whether the server runs in this process.
    in_process: bool,
    outage: Option<Outage>,
    /// When to stop waiting for the server to confirm that we left.
    leave_by: Option<Duration>,
    /// Whether the ticket is from an earlier run, whose table may have closed since.
    resumed: bool,
    turn: Turn,
    last_wager: u64,
    withdrawal: Option<Withdrawal>,
    ended: bool,
    effects: VecDeque<Effect>,
}

enum Role {
    Player(Box<Ticket>),
    Watcher { table: TableId, name: Name },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ConnectionState {
    Down,
    Joining,
    CatchingUp,
    Live,
}

/// The state of the current turn, which every event resets.
#[derive(Default)]
struct Turn {
    /// Between matches: the server has asked whether we are ready.
    ready_awaited: bool,
    /// Solo: the player has said yes to another game.
    another_game: bool,
    prompt: Option<Prompt>,
    /// Kept to be sent again after a reconnect.
    answer: Option<Request>,
    sent: bool,
}

/// What the player has asked to give up: the match, or the seat as well.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Withdrawal {
    Resign,
    Leave,
}

/// For a server whose protocol version is older than `game`.
pub(crate) fn server_lacks(game: Game) -> Refusal {
    let (what, instead) = match game.house() {
        Some(_) => ("A table with house rules", "play without them"),
        None => ("The casino game", "play the classic game"),
    };
    let why =
        format!("{what} needs a newer server than this one. Ask its host to update, or {instead}.");
    Refusal::new(Code::BadRules, why)
}

impl Session {
    /// A player who has no seat yet. With a `game`, they sit only at a table that plays it.
    pub fn sit(name: Name, place: Place, game: Option<Game>, mut rng: StdRng) -> Self {
        let mut ticket = Box::new(Ticket::new(Token::random(&mut rng), name, place));
        ticket.game = game;
        let mut session = Self::new(Role::Player(ticket.clone()), rng);
        session.effects.push_back(Effect::SaveTicket(ticket));
        session
    }

    /// A player who comes back with a saved ticket, and the copy of the match that it names.
    ///
    /// Returns nothing if the copy is not that match's: a secret is never used without its history.
    pub fn resume(ticket: Ticket, story: Story, rng: StdRng) -> Option<Self> {
        let fits = ticket.fits(story.state());
        let last_wager = ticket.wager.map_or(1, |wager| wager.amount);
        let role = Role::Player(Box::new(ticket));
        fits.then(|| Self { story, last_wager, resumed: true, ..Self::new(role, rng) })
    }

    pub fn watch(table: TableId, name: Name, rng: StdRng) -> Self {
        Self::new(Role::Watcher { table, name }, rng)
    }

    fn new(role: Role, rng: StdRng) -> Self {
        Self {
            role,
            rng,
            story: Story::default(),
            joined: None,
            connection: ConnectionState::Down,
            in_process: false,
            outage: None,
            leave_by: None,
            resumed: false,
            turn: Turn::default(),
            last_wager: 1,
            withdrawal: None,
            ended: false,
            effects: VecDeque::new(),
        }
    }

    /// For a server in this process, which is never dialled again and always confirms a leave.
    pub(crate) fn in_process(self) -> Self {
        Self { in_process: true, ..self }
    }

    /// The server has welcomed a new connection, which speaks `version`.
    pub fn connected(&mut self, version: Version) {
        if let Some(game) = self.ticket().map(Ticket::played).filter(|game| version < game.since())
        {
            return self.end(End::Refused(server_lacks(game)));
        }
        let seen = self.state().map(Match::step);
        let request = match &self.role {
            Role::Watcher { table, name } => {
                Request::Watch { table: *table, name: name.clone(), seen }
            }
            Role::Player(ticket) => match (ticket.token.clone(), &ticket.joined) {
                (token, Some(joined)) => Request::Resume { token, table: joined.table, seen },
                (token, None) => {
                    let (name, place) = (ticket.name.clone(), ticket.place.clone());
                    // An older server has only the classic game.
                    match ticket.game.filter(|_| version >= Version::V2) {
                        Some(game) => Request::SitFor { token, name, place, game },
                        None => Request::Sit { token, name, place },
                    }
                }
            },
        };
        self.connection = ConnectionState::Joining;
        self.effects.push_back(Effect::Send(request));
        self.send_withdrawal();
    }

    /// The next thing to do, which may be what a timer has made due by `now`.
    pub fn next_effect(&mut self, now: Duration) -> Option<Effect> {
        if self.effects.is_empty() {
            self.run_timers(now);
        }
        self.effects.pop_front()
    }

    /// The latest match.
    pub fn state(&self) -> Option<&Match> {
        self.story.state()
    }

    /// The table's rules, once we are there.
    fn rules(&self) -> Option<&Rules> {
        self.place().map(|joined| &joined.rules)
    }

    /// Whether we are connected and have caught up.
    fn is_live(&self) -> bool {
        self.connection == ConnectionState::Live
    }

    /// Whether we have asked to leave, and only wait for the table to close.
    pub(crate) fn is_leaving(&self) -> bool {
        self.withdrawal == Some(Withdrawal::Leave)
    }

    /// Where the server has put us, now or before a restart.
    fn place(&self) -> Option<&Joined> {
        self.joined.as_ref().or_else(|| self.ticket()?.joined.as_ref())
    }

    /// Says why nothing changed, and asks again.
    fn refuse(&mut self, failure: Failure) {
        self.show(Update::Refused(failure));
        if let Some(prompt) = self.turn.prompt {
            self.show(Update::Prompt(prompt));
        }
    }

    pub(crate) fn ticket(&self) -> Option<&Ticket> {
        match &self.role {
            Role::Player(ticket) => Some(ticket),
            Role::Watcher { .. } => None,
        }
    }

    fn seat(&self) -> Option<Seat> {
        self.ticket()?.seat()
    }

    fn save_ticket(&mut self, change: impl FnOnce(&mut Ticket)) {
        if let Role::Player(ticket) = &mut self.role {
            change(ticket);
            ticket.seen = self.story.state().map_or(0, |state| state.step().seq);
            self.effects.push_back(Effect::SaveTicket(ticket.clone()));
        }
    }

    fn show(&mut self, update: Update) {
        self.effects.push_back(Effect::Show(update));
    }

    fn end(&mut self, end: End) {
        self.ended = true;
        self.effects.push_back(Effect::End(end));
    }
}
