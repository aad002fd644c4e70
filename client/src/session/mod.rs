//! One player's or watcher's side of a table, as a state machine with no I/O.
//!
//! It is given replies and actions, and gives back [`Effect`]s. Carrying those out in order is
//! what keeps a share from leaving before everything it depends on is saved.

mod checks;
mod receive;
mod send;
mod ticket;
mod update;

use std::collections::VecDeque;

use craps_protocol::{
    Event, Joined, Match, Moment, Name, Place, Refusal, Request, Rules, Seat, Story, TableId, Token,
};
use rand::rngs::StdRng;
pub use ticket::Ticket;
pub use update::{Action, Answer, Arrival, Ask, Notice, Prompt, Update};

use crate::failure::Failure;

/// Something to do, after everything before it has been done.
#[derive(Clone, Debug)]
pub enum Effect {
    /// Add this to our copy of the match. A first event begins a new copy.
    AppendEvent(Event),
    /// Save the ticket, with the copy so far, so that both outlive a power cut.
    SaveTicket(Box<Ticket>),
    /// Send this.
    Send(Request),
    Show(Update),
    /// Stop.
    End(End),
}

/// How a session ends.
#[derive(Clone, Debug)]
pub enum End {
    /// The table closed, or we stopped watching. The ticket is spent.
    Done,
    /// The seat we came back for was gone before we got there. The ticket is spent.
    Gone,
    /// The server will not have us.
    Refused(Refusal),
    /// The server said what cannot be true: why, and the event if it was one.
    Cheated { why: String, event: Option<Box<Event>> },
}

pub struct Session {
    role: Role,
    rng: StdRng,
    story: Story,
    /// What the server last said of our place.
    joined: Option<Joined>,
    link: LinkState,
    /// Our own copy, to be shown once we know that the seat is still there.
    recalled: Vec<Moment>,
    turn: Turn,
    last_wager: u64,
    parting: Option<Parting>,
    ended: bool,
    effects: VecDeque<Effect>,
}

enum Role {
    Player(Box<Ticket>),
    Watcher { table: TableId, name: Name },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LinkState {
    Down,
    Entering,
    CatchingUp,
    Live,
}

/// What holds until the next event.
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Parting {
    Resign,
    Leave,
}

impl Session {
    /// A player who has no seat yet.
    pub fn sit(name: Name, place: Place, mut rng: StdRng) -> Self {
        let ticket = Box::new(Ticket::new(Token::random(&mut rng), name, place));
        let mut session = Self::new(Role::Player(ticket.clone()), rng);
        session.effects.push_back(Effect::SaveTicket(ticket));
        session
    }

    /// A player who comes back with a saved ticket, and the copy of the match that it names.
    ///
    /// Returns nothing if the copy is not that match's: a secret is never used without its history.
    pub fn resume(ticket: Ticket, copy: Vec<Event>, rng: StdRng) -> Option<Self> {
        let mut story = Story::default();
        let recalled: Result<Vec<_>, _> = copy.into_iter().map(|event| story.tell(event)).collect();
        let (recalled, fits) = (recalled.ok()?, ticket.fits(story.state()));
        let role = Role::Player(Box::new(ticket));
        fits.then(|| Self { story, recalled, ..Self::new(role, rng) })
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
            link: LinkState::Down,
            recalled: Vec::new(),
            turn: Turn::default(),
            last_wager: 1,
            parting: None,
            ended: false,
            effects: VecDeque::new(),
        }
    }

    /// The server has welcomed a new connection.
    pub fn connected(&mut self) {
        let seen = self.state().map(Match::step);
        let request = match &self.role {
            Role::Watcher { table, name } => {
                Request::Watch { table: *table, name: name.clone(), seen }
            }
            Role::Player(ticket) => match (ticket.token.clone(), &ticket.joined) {
                (token, Some(joined)) => Request::Resume { token, table: joined.table, seen },
                (token, None) => {
                    Request::Sit { token, name: ticket.name.clone(), place: ticket.place.clone() }
                }
            },
        };
        self.link = LinkState::Entering;
        self.effects.push_back(Effect::Send(request));
        self.send_parting();
    }

    /// The connection has ended. Whatever was on its way counts as lost.
    pub fn disconnected(&mut self) {
        self.link = LinkState::Down;
        self.turn.sent = false;
        self.effects.retain(|effect| !matches!(effect, Effect::Send(_)));
    }

    /// The next thing to do.
    pub fn next_effect(&mut self) -> Option<Effect> {
        self.effects.pop_front()
    }

    /// The latest match.
    pub fn state(&self) -> Option<&Match> {
        self.story.state()
    }

    /// The table's rules, once we are there.
    pub fn rules(&self) -> Option<&Rules> {
        self.place().map(|joined| &joined.rules)
    }

    /// Whether we are connected and have caught up.
    pub fn is_live(&self) -> bool {
        self.link == LinkState::Live
    }

    /// Whether we have asked to leave, and only wait for the table to close.
    pub fn is_leaving(&self) -> bool {
        self.parting == Some(Parting::Leave)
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

    fn ticket(&self) -> Option<&Ticket> {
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
