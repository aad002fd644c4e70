//! The server refuses what `craps` would never send, and the match goes on unchanged.

use craps_protocol::{Awaited, Code, Event, Fact, Match, Place, Reply, Request, Step, Token};

use crate::support::{Server, Wire, World};

/// A client with none of the checks of `craps`.
struct Player(Wire<Reply, Request>);

impl Player {
    fn sit(server: &Server, name: &str) -> Self {
        let mut wire = Wire::connect(&server.invite);
        let token = Token::random(&mut rand::rng());
        wire.send(&Request::Sit { token, name: name.parse().unwrap(), place: Place::Any });
        assert!(matches!(wire.receive(), Some(Reply::Joined(_))));
        Self(wire)
    }

    fn get_ready(&mut self) {
        while !matches!(self.0.receive().unwrap(), Reply::Status(status)
            if status.seats.iter().any(|seat| seat.awaited == Some(Awaited::Ready)))
        {}
        self.0.send(&Request::Ready { after: None, commitment: None });
    }

    fn news(&mut self) -> Reply {
        self.0.news()
    }

    #[track_caller]
    fn is_refused(&mut self, request: &Request, code: Code, reason: &str) {
        self.0.send(request);
        let Reply::Refused(refusal) = self.news() else { panic!("{request:?} was taken") };
        assert!(refusal.code == code && refusal.message.contains(reason), "{refusal:?}");
    }
}

/// Ana, who is to wager, and Bo. Every roll is a 7.
struct Table {
    ana: Player,
    bo: Player,
    state: Match,
    _server: Server,
    _world: World,
}

impl Table {
    fn open() -> Self {
        let world = World::new();
        let server = world.server(&["--dice", "4 3"]);
        let [mut ana, mut bo] = ["Ana", "Bo"].map(|name| Player::sit(&server, name));
        ana.get_ready();
        bo.get_ready();
        let state = Match::begin(&next_event(&mut ana, &mut bo)).unwrap();
        Self { ana, bo, state, _server: server, _world: world }
    }

    fn step(&self) -> Step {
        self.state.step()
    }

    /// The fold takes only the very next event, so nothing can have slipped in before this one.
    fn next_fact(&mut self) -> Fact {
        let event = next_event(&mut self.ana, &mut self.bo);
        self.state.apply(&event).unwrap();
        event.fact
    }

    fn ana_wagers_10(&mut self) -> Request {
        let wager = Request::Wager { step: self.step(), amount: 10 };
        self.ana.0.send(&wager);
        assert!(matches!(self.next_fact(), Fact::Wagered(wager) if wager.amount == 10));
        wager
    }

    fn ana_wins_10(&mut self) -> Request {
        let roll = Request::Roll { step: self.step(), reveal: None };
        self.ana.0.send(&roll);
        assert!(matches!(self.next_fact(), Fact::Rolled(roll) if roll.chips[..] == [110, 100]));
        roll
    }
}

fn next_event(ana: &mut Player, bo: &mut Player) -> Event {
    let news = ana.news();
    assert_eq!(bo.news(), news);
    let Reply::Event(event) = news else { panic!("{news:?} is no event") };
    event
}

#[test]
fn a_wager_that_cannot_be_staked() {
    let mut table = Table::open();
    let step = table.step();
    for (amount, reason) in [(0, "at least 1"), (101, "100 in hand"), (u64::MAX, "100 in hand")] {
        table.ana.is_refused(&Request::Wager { step, amount }, Code::BadWager, reason);
    }
    table.ana_wagers_10();
    table.ana_wins_10();
}

#[test]
fn a_request_out_of_turn() {
    let mut table = Table::open();
    let step = table.step();
    table.bo.is_refused(&Request::Wager { step, amount: 1 }, Code::OutOfTurn, "not your turn");
    let early = Request::Roll { step, reveal: None };
    table.ana.is_refused(&early, Code::OutOfTurn, "starts with a wager");
    table.ana_wagers_10();
    let roll = Request::Roll { step: table.step(), reveal: None };
    table.bo.is_refused(&roll, Code::OutOfTurn, "not your turn");
    table.ana_wins_10();
}

#[test]
fn a_doubled_request() {
    let mut table = Table::open();
    let wager = table.ana_wagers_10();
    table.ana.is_refused(&wager, Code::Stale, "answered already");
    let roll = table.ana_wins_10();
    table.ana.is_refused(&roll, Code::Stale, "answered already");
    table.bo.0.send(&Request::Wager { step: table.step(), amount: 3 });
    assert!(matches!(table.next_fact(), Fact::Wagered(wager) if wager.amount == 3));
}
