//! A mock table that deals fair dice to a real `craps join`, honestly until a test steps in.
//!
//! It takes each request in order and accepts only the one that is due, so a share that left
//! early fails the test wherever it comes.

use std::sync::Arc;

use craps_protocol::{
    Awaited, Commitment, Event, Fact, Joined, Match, MatchId, MatchStarted, Name, PerParty, Phase,
    Reply, Request, Reveal, Rules, Seat, SeatStatus, Secret, Status, Step, TableId, Time,
};

use super::{MockListener, Program, Wire, World};

/// The real client's seat.
pub const PLAYER: Seat = Seat::ZERO;
/// The mock plays this seat as well as the house, as a cheating host would.
pub const OPPONENT: Seat = Seat::ONE;

pub struct MockTable {
    pub world: World,
    /// Ana, who stakes 5 by herself, for two matches.
    pub client: Program,
    pub wire: Wire<Request, Reply>,
    /// The honest events of the latest match.
    pub told: Vec<Event>,
    pub listener: MockListener,
    id: TableId,
    state: Option<Match>,
    house: Secret,
    opponent: Secret,
}

impl MockTable {
    /// A table at which the client has sat down.
    pub fn open() -> Self {
        let mut table = Self::unseated();
        table.seat_player();
        table
    }

    /// A table at which the client has asked for a seat.
    pub fn unseated() -> Self {
        let (world, listener) = (World::new(), MockListener::open());
        let args = ["join", &listener.invite, "--auto", "--wager", "5", "--matches", "2"];
        let client = world.craps("Ana", &args);
        let mut wire = listener.admit();
        assert!(matches!(wire.receive(), Some(Request::Sit { .. })));
        let id = TableId::random(&mut rand::rng(), false);
        let (house, opponent) = (secret(), secret());
        Self { world, client, wire, told: Vec::new(), listener, id, state: None, house, opponent }
    }

    pub fn state(&self) -> &Match {
        self.state.as_ref().unwrap()
    }

    /// Drops the connection, and seats the client again when it comes back.
    pub fn reconnect(mut self) -> Self {
        drop(self.wire);
        self.wire = self.listener.admit();
        let Some(Request::Resume { seen, .. }) = self.wire.receive() else { panic!("no resume") };
        assert_eq!(seen, Some(self.state().step()));
        self.seat_player();
        self
    }

    /// Says that the match is at `step`, and waits for this from the client.
    pub fn ask(&mut self, step: Option<Step>, awaited: Awaited) {
        let seat = |(name, awaited)| SeatStatus { name, present: true, awaited, grace_ms: None };
        let seats = names().into_iter().zip([Some(awaited), None]).map(seat).collect();
        let status = Status { step, seats, watchers: 0, clock_ms: None, clock_runs: false };
        self.wire.send(&Reply::Status(status));
    }

    /// Plays honestly until the match waits for `phase`.
    pub fn play_until(&mut self, phase: Phase) {
        while self.state.as_ref().map(Match::phase) != Some(phase) {
            self.play_one();
        }
    }

    pub fn play_one(&mut self) {
        let event = self.next_event();
        match &mut self.state {
            Some(state) if event.seq > 0 => state.apply(&event).unwrap(),
            _ => (self.state, self.told) = (Some(Match::begin(&event).unwrap()), Vec::new()),
        }
        self.told.push(event.clone());
        self.wire.send(&Reply::Event(event));
    }

    /// Takes what is due from the client, and returns the honest next event without telling it.
    pub fn next_event(&mut self) -> Event {
        let fact = match self.state.as_ref().map(Match::phase) {
            None | Some(Phase::Over) => {
                let fact = Fact::MatchStarted(Arc::new(self.start()));
                return Event { seq: 0, at: Time::default(), fact };
            }
            Some(Phase::Opening) => {
                let (shares, next) = self.reveals().map(|it| (it.share, it.next)).unzip();
                Fact::Opened(self.state().opening(shares, next).unwrap())
            }
            Some(Phase::Wager(seat)) => {
                let amount = if seat == PLAYER { self.take_wager() } else { 1 };
                Fact::Wagered(self.state().check_wager(seat, amount).unwrap())
            }
            Some(Phase::Roll(seat)) => {
                let (shares, next) = self.reveals().map(|it| (it.share, it.next)).unzip();
                Fact::Rolled(self.state().roll(seat, shares, next).unwrap())
            }
            Some(Phase::Decided) => Fact::MatchEnded(self.state().result_by_dice().unwrap()),
        };
        self.event(fact)
    }

    /// `fact`, in the next place of the record.
    pub fn event(&self, fact: Fact) -> Event {
        Event { seq: self.state().step().seq, at: Time::default(), fact }
    }

    pub fn joined(&self) -> Joined {
        let [name, _] = names();
        Joined { table: self.id, seat: Some(PLAYER), name, rules: Rules::default() }
    }

    fn seat_player(&mut self) {
        self.wire.send(&Reply::Joined(self.joined()));
    }

    fn start(&mut self) -> MatchStarted {
        self.ask(self.state.as_ref().map(Match::step), Awaited::Ready);
        let theirs = match self.wire.receive() {
            Some(Request::Ready { commitment: Some(commitment), .. }) => commitment,
            other => panic!("a commitment is due, not {other:?}"),
        };
        (self.house, self.opponent) = (secret(), secret());
        let commitments: PerParty<Commitment> =
            [self.house.commitment(0), theirs, self.opponent.commitment(0)].into();
        let id = MatchId::random(&mut rand::rng());
        match &self.state {
            Some(last) => last.rematch(id, commitments),
            None => MatchStarted::new(id, names().into(), Rules::default(), commitments),
        }
    }

    fn take_wager(&mut self) -> u64 {
        match self.wire.receive() {
            Some(Request::Wager { step, amount }) if step == self.state().step() => amount,
            other => panic!("a wager is due, not {other:?}"),
        }
    }

    /// Every party's share for the next roll, in order.
    fn reveals(&mut self) -> impl Iterator<Item = Reveal> + use<> {
        let theirs = match self.wire.receive() {
            Some(
                Request::Share { step, reveal } | Request::Roll { step, reveal: Some(reveal) },
            ) if step == self.state().step() => reveal,
            other => panic!("a share is due, not {other:?}"),
        };
        let roll = self.state().roll_number();
        [self.house.reveal(roll), theirs, self.opponent.reveal(roll)].into_iter()
    }
}

fn names() -> [Name; 2] {
    ["Ana", "Mallory"].map(|name| name.parse().unwrap())
}

fn secret() -> Secret {
    Secret::random(&mut rand::rng())
}
