//! Runs the real session with simulated I/O in place of `SessionDriver`, and a simulated player.

use std::time::Duration;

use craps::internal::{
    Action, Answer, Arrival, Ask, Effect, End, Failure, Kind, Prompt, Session, Ticket, Update,
};
use craps_protocol::{
    CloseReason, Code, Event, Fact, Name, Place, Reply, Request, Seat, TableId,
    casino::{Betting, Layout},
    channel::ChannelError,
    limits::RECONNECT_PAUSE,
    wire::Version,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    network::LinkId,
    person::Person,
    plan::{Desertion, Plan, TablePlan},
    whims::name_of,
    world::{Happening, World},
};

#[derive(Default)]
pub struct Client {
    /// Nothing for a watcher.
    pub seat: Option<Seat>,
    /// Known once the table's owner has been seated.
    pub table: Option<TableId>,
    /// Nothing while the program is not running.
    pub session: Option<Session>,
    /// Someone who comes by way of the lobby, and not to one of the plan's tables.
    pub person: Option<Person>,
    pub link: Option<LinkId>,
    /// The deadline of its session for which a timer is set.
    timer: Option<Duration>,
    prompt: Option<Prompt>,
    pub lives: u64,
    /// Events in all its lives. A power cut shortens its copies, but undoes no desertion.
    seen: usize,
    pub files: Files,
    desertion: Option<(usize, Desertion)>,
    /// Whether this player has given the table cause to time them out.
    pub is_to_blame: bool,
    /// How much of this turn's time faults may have cost it.
    pub trouble: Duration,
    pub is_done: bool,
}

/// What outlives the program.
#[derive(Default)]
pub struct Files {
    /// With the index of the copy that it names.
    pub ticket: Option<(Ticket, Option<usize>)>,
    pub copies: Vec<Vec<Event>>,
    /// How many events of the last copy a power cut would leave.
    pub synced: usize,
}

impl Client {
    pub fn new(index: usize, plan: &Plan) -> Self {
        Self {
            seat: Seat::BOTH.get(index % 3).copied(),
            desertion: plan.tables[index / 3].desertions.get(index % 3).copied().flatten(),
            ..Self::default()
        }
    }

    pub fn in_lobby(index: usize, moves: usize, desertion: Option<(usize, Desertion)>) -> Self {
        Self { person: Some(Person::new(name_of(index), moves)), desertion, ..Self::default() }
    }

    /// Goes back to the seat whose ticket is saved, if there is one.
    pub fn resume(&mut self, rng: StdRng) -> Option<Session> {
        let (ticket, copy) = self.files.ticket.clone()?;
        // A copy that was begun after the ticket was saved is fetched again.
        self.files.copies.truncate(copy.map_or(0, |copy| copy + 1));
        let copy = self.files.copies.last().cloned().unwrap_or_default();
        self.files.synced = copy.len();
        let mut story = craps_protocol::Story::default();
        for event in copy {
            story.tell(event).unwrap();
        }
        Some(Session::resume(ticket, story, rng).expect("a crash has cost a player their seat"))
    }

    fn is_in_lobby(&self) -> bool {
        self.person.as_ref().is_some_and(|person| person.lobby.is_some())
    }

    pub fn deserted(&self) -> Option<Desertion> {
        self.desertion.filter(|&(after, _)| self.seen >= after).map(|(_, how)| how)
    }
}

impl World {
    /// The user runs the program. It fails at once if the server is down, so they run it again.
    /// A person who is on their way between the lobby and a table waits for it instead.
    pub fn start(&mut self, index: usize) {
        if self.clients[index].is_done {
            return;
        }
        let person = self.clients[index].person.as_ref();
        if !self.server.is_up() && !person.is_some_and(|person| person.has_reached) {
            let pause = self.up_to(RECONNECT_PAUSE);
            return self.after(pause, Happening::Start(index));
        }
        self.clients[index].lives += 1;
        if self.clients[index].person.is_some() {
            self.clients[index].session = self.next_place(index);
            return if self.server.is_up() { self.dial(index) } else { self.lose_link(index) };
        }
        let rng = self.rng_for(index, self.clients[index].lives);
        let (name, client) = (Name::player(index as u8), &mut self.clients[index]);
        let session = match (&client.files.ticket, client.table) {
            (Some(_), _) => client.resume(rng).unwrap(),
            (None, Some(table)) if client.seat.is_none() => {
                client.files = Files::default();
                Session::watch(table, name, rng)
            }
            (None, Some(table)) => Session::sit(name, Place::Table(table), None, rng),
            (None, None) => {
                let TablePlan { game, rules, .. } = self.plan.tables[index / 3].clone();
                Session::sit(name, Place::New { rules, private: false }, Some(game), rng)
            }
        };
        client.session = Some(session);
        self.dial(index);
    }

    /// Ends the program. Returns its link, which the server has yet to find closed.
    pub fn stop_client(&mut self, index: usize) -> Option<LinkId> {
        let client = &mut self.clients[index];
        (client.session, client.prompt, client.timer) = (None, None, None);
        client.person.iter_mut().for_each(|person| (person.lobby, person.claiming) = (None, None));
        client.link.take()
    }

    pub fn hang_up(&mut self, index: usize) {
        if let Some(link) = self.clients[index].link.take() {
            self.send_to_server(link, None);
        }
    }

    fn lose_link(&mut self, index: usize) {
        let now = self.now;
        self.clients[index].link = None;
        match self.clients[index].is_in_lobby() {
            true => self.lobby_link_failed(index),
            false => {
                self.in_session(index, |session| session.disconnected(&ChannelError::Closed, now))
            }
        }
    }

    pub fn dial(&mut self, index: usize) {
        let (client, now) = (&self.clients[index], self.now);
        let is_in_lobby = client.is_in_lobby();
        if (client.session.is_none() && !is_in_lobby) || client.link.is_some() {
            return;
        }
        if !self.server.is_up() && is_in_lobby {
            return self.lobby_link_failed(index);
        }
        if !self.server.is_up() {
            let failure = Failure::new(Kind::Unreachable, "The server is down.");
            return self.in_session(index, |session| session.dial_failed(failure));
        }
        let link = self.connect(index);
        self.clients[index].link = Some(link);
        self.admit(link);
        let proofs = self.clients[index].person.iter().flat_map(Person::proofs).collect::<Vec<_>>();
        if !proofs.is_empty() {
            self.send_to_server(link, Some(Request::Prove(proofs)));
        }
        match is_in_lobby {
            true => self.in_lobby(index, |lobby| lobby.connected(Version::NEWEST, now)),
            false => self.in_session(index, |session| session.connected(Version::NEWEST)),
        }
    }

    pub fn client_receives(&mut self, link: LinkId, reply: Option<Reply>) {
        let (index, now) = (self.links[link].client, self.now);
        let client = &mut self.clients[index];
        match reply {
            _ if client.link != Some(link) || client.deserted() == Some(Desertion::Freezes) => {}
            Some(reply) if client.is_in_lobby() => {
                self.in_lobby(index, |lobby| lobby.receive(reply, now))
            }
            Some(Reply::Event(event)) if self.strike_as_scripted(index, &event) => {}
            Some(reply) => self.in_session(index, |session| session.receive(reply, now)),
            None => self.lose_link(index),
        }
    }

    pub fn set_timer(&mut self, index: usize, deadline: Option<Duration>) {
        if std::mem::replace(&mut self.clients[index].timer, deadline) != deadline
            && let Some(deadline) = deadline
        {
            self.after(deadline.saturating_sub(self.now), Happening::ClientTimer(index));
        }
    }

    pub fn ring_timer(&mut self, index: usize) {
        let now = self.now;
        match self.clients[index].timer.take_if(|due| *due <= now) {
            Some(_) if self.clients[index].is_in_lobby() => self.in_lobby(index, |_| {}),
            Some(_) => self.in_session(index, |_| {}),
            None => {}
        }
    }

    pub fn decide(&mut self, index: usize, prompt: Prompt) {
        let client = &mut self.clients[index];
        let plays_on = matches!(client.deserted(), None | Some(Desertion::StaysAway));
        if client.prompt != Some(prompt) || !plays_on {
            return;
        }
        let matches = self.plan.tables.get(index / 3).map_or(1, |table| table.matches);
        let wants_more = client.files.copies.len() < matches;
        // Under random faults, a player who is asked twice may think better of a bet.
        let mood = if self.plan.fault_chance > 0.0 { client.lives } else { 0 };
        let answer = match prompt.ask {
            Ask::Wager { most, .. } => Answer::Wager(1 + (prompt.step.seq + mood) % most.min(10)),
            Ask::Roll => Answer::Roll,
            Ask::Bets => {
                let state = client.session.as_ref().and_then(Session::state).unwrap();
                let whim = [self.plan.seed, index as u64, prompt.step.seq, mood];
                let whim =
                    whim.into_iter().fold(0, |mixed: u64, part| mixed.rotate_left(16) ^ part);
                Answer::Bets(any_bets(&state.betting(prompt.seat), whim))
            }
            Ask::Again => Answer::Again(wants_more),
        };
        let action = match self.rng.random_bool(self.plan.quit_chance) {
            true if prompt.ask == Ask::Roll || prompt.ask == Ask::Bets && self.rng.random() => {
                Action::Resign
            }
            true => Action::Quit,
            false => Action::Answer(prompt, answer),
        };
        self.referee.asked(prompt, &action);
        self.in_session(index, |session| session.act(action));
    }

    /// Lets the session act, and carries out its effects. It may crash between any two.
    pub fn in_session(&mut self, index: usize, act: impl FnOnce(&mut Session)) {
        let Some(session) = &mut self.clients[index].session else { return };
        act(session);
        let now = self.now;
        while let Some(effect) =
            self.clients[index].session.as_mut().and_then(|session| session.next_effect(now))
        {
            self.carry_out(index, effect);
            self.maybe_crash(index);
        }
        let deadline = self.clients[index].session.as_ref().and_then(Session::next_deadline);
        self.set_timer(index, deadline);
        if self.clients[index].deserted() == Some(Desertion::Vanishes) {
            self.exit(index);
        }
    }

    fn carry_out(&mut self, index: usize, effect: Effect) {
        let client = &mut self.clients[index];
        let files = &mut client.files;
        match effect {
            Effect::AppendEvent(event) => {
                if event.seq == 0 {
                    files.copies.push(Vec::new());
                    files.synced = 0;
                }
                let copy = files.copies.last_mut().unwrap();
                copy.push(event);
                client.seen += 1;
                self.referee.saw(copy, &self.server.disk);
            }
            Effect::SaveTicket(ticket) => {
                files.synced = files.copies.last().map_or(0, Vec::len);
                files.ticket = Some((*ticket, files.copies.len().checked_sub(1)));
            }
            Effect::Send(request) => self.ask(index, request),
            Effect::Show(update) => self.show(index, update),
            Effect::ShowCopy => {}
            Effect::Dial => self.after(Duration::ZERO, Happening::Dial(index)),
            Effect::Disconnect => self.hang_up(index),
            Effect::End(end) if client.person.is_some() => self.back_to_lobby(index, &end),
            Effect::End(End::Done | End::SeatGone) => self.exit(index),
            // The seat may still be held, so the user runs the same command again.
            Effect::End(end @ (End::ServerLost { .. } | End::LeaveUnconfirmed)) => {
                self.gave_up += usize::from(matches!(end, End::ServerLost { .. }));
                if let Some(link) = self.stop_client(index) {
                    self.send_to_server(link, None);
                }
                self.after(Duration::ZERO, Happening::Start(index));
            }
            // Only a watcher can come too late.
            Effect::End(End::Refused(why))
                if why.code == Code::NoTable
                    && client.seat.is_none()
                    && files.copies.is_empty() =>
            {
                self.exit(index);
            }
            Effect::End(end) => panic!("client {index} has stopped: {end:?}"),
        }
    }

    pub fn ask(&mut self, index: usize, request: Request) {
        let Some(link) = self.clients[index].link else { return };
        self.referee.sent(&request, &self.clients[index]);
        if self.clients[index].person.is_some() {
            self.referee.lobby.sent(index, &request);
        }
        if !self.clients[index].is_in_lobby()
            && !matches!(
                request,
                Request::Sit { .. }
                    | Request::SitFor { .. }
                    | Request::Resume { .. }
                    | Request::Watch { .. }
            )
        {
            self.links[link].answers.push(request.clone());
        }
        self.send_to_server(link, Some(request));
    }

    fn show(&mut self, index: usize, update: Update) {
        let client = &mut self.clients[index];
        match update {
            Update::Joined { joined, .. } if client.person.is_some() => {
                (client.table, client.seat) = (Some(joined.table), joined.seat);
            }
            Update::Closed(CloseReason::Timeout) if !self.plan.people.is_empty() => {
                self.referee.lobby.waited_in_vain(index, client.table.unwrap());
            }
            Update::Joined { joined, .. } if client.table.is_none() => {
                for other in index..index + 3 {
                    self.clients[other].table = Some(joined.table);
                }
                let late = self.up_to(10 * self.plan.think_time);
                self.after(Duration::ZERO, Happening::Start(index + 1));
                self.after(late, Happening::Start(index + 2));
            }
            Update::Event(moment, arrival) => {
                client.prompt = None;
                if arrival == Arrival::Live
                    && !matches!(moment.event.fact, Fact::Wagered(_) | Fact::Sealed(_))
                {
                    client.trouble = Duration::ZERO;
                }
            }
            Update::Prompt(prompt) => {
                client.prompt = Some(prompt);
                // A classic one follows the start, the opening roll and a wager.
                let is_first_roll =
                    matches!((prompt.ask, prompt.step.seq), (Ask::Roll, 3) | (Ask::Bets, 1));
                let dawdle =
                    if is_first_roll { self.plan.first_roll_after } else { Duration::ZERO };
                client.is_to_blame |= !dawdle.is_zero();
                let think_time = self.up_to(self.plan.think_time) + dawdle;
                self.after(think_time, Happening::Decide(index, prompt));
            }
            _ => {}
        }
    }

    pub fn exit(&mut self, index: usize) {
        self.clients[index].is_done = true;
        if let Some(link) = self.stop_client(index) {
            self.send_to_server(link, None);
        }
    }
}

/// The standing bets, with a few spots raised or lowered.
fn any_bets(betting: &Betting, seed: u64) -> Layout {
    let rng = &mut StdRng::seed_from_u64(seed);
    betting.house.spots().fold(betting.standing.clone(), |layout, spot| {
        if !rng.random_bool(0.15) {
            return layout;
        }
        let amounts = *betting.allowed(spot, &layout).start()..=betting.most(spot, &layout);
        let amount = Some(rng.random_range(amounts)).filter(|&it| it >= betting.minimum(spot));
        betting.with(&layout, spot, amount.unwrap_or(0)).unwrap()
    })
}
