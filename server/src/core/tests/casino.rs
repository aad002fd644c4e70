//! Seals, the bets that open them, and the two clocks of a casino table.

use craps_protocol::{
    DiceKind, Reveal,
    casino::{Layout, Salt, SaltedBets, Seal, Spot},
};

use super::*;

const CLOCK: u64 = 30;
const GRACE: u64 = 100;

/// A lobby at which a seat's peer has its number, until it comes back as another.
struct Casino {
    core: Core,
    step: Step,
    now: u64,
}

fn token(peer: u64) -> Token {
    Token::random(&mut StdRng::seed_from_u64(peer))
}

fn secret() -> Secret {
    Secret::random(&mut StdRng::seed_from_u64(2))
}

fn pass(amount: u64) -> SaltedBets {
    SaltedBets { bets: Layout::from_iter([(Spot::Pass, amount)]), salt: Salt([1; 32]) }
}

fn lobby() -> Core {
    let mut rules = Rules::default();
    (rules.clock, rules.grace, rules.dice) = (CLOCK as u32, GRACE as u32, DiceKind::Fair);
    Core::new(Mode::Server { max_tables: 9 }, rules, StdRng::seed_from_u64(1), Vec::new(), at(0))
}

fn sit(core: &mut Core, peer: u64, game: Game) {
    let (token, name) = (token(peer), Name::player(1));
    core.arrive(Peer(peer), Version::NEWEST, Origin::InProcess);
    core.receive(Peer(peer), Request::SitFor { token, name, place: Place::Any, game }, at(0));
}

impl Casino {
    fn new() -> Self {
        let mut core = lobby();
        (0..2).for_each(|peer| sit(&mut core, peer, Game::CASINO));
        let ready = Request::Ready { after: None, commitment: Some(secret().commitment(0)) };
        (0..2).for_each(|peer| core.receive(Peer(peer), ready.clone(), at(0)));
        let Some(Fact::MatchStarted(start)) = facts(replies(&mut core, at(0))).next() else {
            panic!("no match started")
        };
        Self { core, step: Step { match_id: start.id, seq: 1 }, now: 0 }
    }

    fn send(&mut self, peer: u64, request: Request) -> Vec<Reply> {
        self.core.receive(Peer(peer), request, at(self.now));
        replies(&mut self.core, at(self.now))
    }

    fn seal(&mut self, peer: u64, SaltedBets { bets, salt }: &SaltedBets) -> Vec<Reply> {
        let seal = Seal::of(0, Seat::BOTH[peer as usize % 2], salt, bets);
        self.send(peer, Request::Seal { step: self.step, seal })
    }

    fn open(&mut self, peer: u64, salted: SaltedBets, reveal: Option<Reveal>) -> Vec<Reply> {
        self.send(peer, Request::Unseal { step: Step { seq: 2, ..self.step }, salted, reveal })
    }

    /// Gives the seat of `peer` to the peer two further on.
    fn come_back(&mut self, peer: u64) -> Vec<Reply> {
        let (token, table) = (token(peer), *self.core.tables.open().keys().next().unwrap());
        self.core.arrive(Peer(peer + 2), Version::NEWEST, Origin::InProcess);
        self.send(peer + 2, Request::Resume { token, table, seen: Some(self.step) })
    }

    /// Lets time pass, and stops if the match ends.
    fn wait(&mut self, seconds: u64) -> Option<(u64, EndReason, Option<Seat>)> {
        (0..seconds).find_map(|_| {
            self.now += 1;
            self.core.tick(at(self.now));
            match facts(replies(&mut self.core, at(self.now))).next()? {
                Fact::MatchEnded(end) => Some((self.now, end.reason, end.winner)),
                other => panic!("{other:?}"),
            }
        })
    }
}

fn refusal(casino: &mut Casino, peer: u64, request: Request) -> Option<Code> {
    casino.core.receive(Peer(peer), request, at(casino.now));
    assert!(casino.core.take_changes(at(casino.now)).is_none(), "something was stored");
    casino.core.deliveries().find_map(|(_, delivery)| match delivery {
        Delivery::Refusal(why) => Some(why.code),
        _ => None,
    })
}

#[test]
fn pairing_never_crosses_games() {
    let mut core = lobby();
    let games = [Game::CASINO, Game::Classic, Game::Classic, Game::CASINO];
    (0..).zip(games).for_each(|(peer, game)| sit(&mut core, peer, game));
    let seated = replies(&mut core, at(0)).into_iter().filter_map(|reply| match reply {
        Reply::Joined(joined) => Some((joined.rules.game, joined.seat?.index())),
        _ => None,
    });
    assert!(seated.eq(games.into_iter().zip([0, 0, 1, 1])));
}

#[test]
fn nothing_of_a_seal_or_an_opening_is_told_until_both_are_there() {
    let (mut casino, reveal) = (Casino::new(), Some(secret().reveal(0)));
    let only_status = |told: Vec<Reply>| told.iter().all(|it| matches!(it, Reply::Status(_)));
    assert!(only_status(casino.seal(0, &pass(5))));
    assert!(matches!(facts(casino.seal(1, &pass(7))).next(), Some(Fact::Sealed(_))));
    assert!(only_status(casino.open(1, pass(7), reveal)));
    assert!(matches!(facts(casino.open(0, pass(5), reveal)).next(), Some(Fact::Thrown(_))));
}

#[test]
fn a_copied_seal_a_second_seal_and_an_early_opening_are_refused() {
    let mut casino = Casino::new();
    let (step, reveal) = (casino.step, Some(secret().reveal(0)));
    casino.send(0, Request::Seal { step, seal: Seal([1; 32]) });
    for (peer, request, code) in [
        (1, Request::Seal { step, seal: Seal([1; 32]) }, Code::BadBet),
        (0, Request::Seal { step, seal: Seal([2; 32]) }, Code::Stale),
        (1, Request::Unseal { step, salted: pass(5), reveal }, Code::OutOfTurn),
        (1, Request::Wager { step, amount: 5 }, Code::OutOfTurn),
    ] {
        assert_eq!(refusal(&mut casino, peer, request), Some(code));
    }
}

#[test]
fn a_seat_that_cannot_open_its_seal_loses_when_its_grace_ends() {
    let reveal = secret().reveal(0);
    let step = Step { seq: 2, ..Casino::new().step };
    let open = |amount, reveal| Request::Unseal { step, salted: pass(amount), reveal };
    for (sealed, request, code) in [
        (5, open(6, Some(reveal)), Code::BadBet),
        (51, open(51, Some(reveal)), Code::BadBet),
        (5, open(5, None), Code::BadShare),
        (5, Request::Share { step, reveal }, Code::BadRequest),
    ] {
        let mut casino = Casino::new();
        casino.seal(0, &pass(5));
        casino.seal(1, &pass(sealed));
        casino.open(0, pass(5), Some(reveal));
        assert_eq!(refusal(&mut casino, 1, request), Some(code));
        assert_eq!(casino.wait(999), Some((GRACE, EndReason::Timeout, Some(Seat::ZERO))));
    }
}

#[test]
fn each_clock_runs_until_its_seat_has_sealed() {
    assert_eq!(Casino::new().wait(999), Some((CLOCK, EndReason::Abandoned, None)));
    for seat in Seat::BOTH {
        let mut casino = Casino::new();
        casino.wait(CLOCK - 1);
        casino.seal(seat.index() as u64, &pass(5));
        assert_eq!(casino.wait(999), Some((CLOCK, EndReason::Timeout, Some(seat))));
    }
}

#[test]
fn a_clock_stands_still_while_the_other_seat_is_away() {
    let mut casino = Casino::new();
    casino.seal(0, &pass(5));
    casino.wait(10);
    casino.core.depart(Peer(0), at(10));
    assert_eq!(casino.wait(50), None);
    casino.come_back(0);
    casino.seal(2, &pass(5));
    assert_eq!(casino.wait(999), Some((CLOCK + 50, EndReason::Timeout, Some(Seat::ZERO))));
}

#[test]
fn a_status_shows_the_clock_that_runs() {
    let mut casino = Casino::new();
    casino.seal(0, &pass(5));
    casino.wait(10);
    casino.come_back(0);
    let Some(Reply::Status(status)) = casino.seal(1, &pass(5)).pop() else { panic!("no status") };
    assert_eq!(status.clock_ms, Some(CLOCK as u32 * 1000));
}
