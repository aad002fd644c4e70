//! Tests of the session alone: replies and the time go in, and effects come out.

mod casino;
mod checks;
mod reconnect;

use craps_protocol::wire::Version;
use std::{iter, sync::Arc, time::Duration};

use craps_protocol::{
    DiceKind, Event, Fact, Joined, MatchId, MatchStarted, Name, PerParty, Place, Reply, Rules,
    Seat, Status, TableId, Time,
};
use rand::{SeedableRng, rngs::StdRng};

use super::{Effect, Session};

const START: Duration = Duration::ZERO;

fn rng(seed: u64) -> StdRng {
    StdRng::seed_from_u64(seed)
}

/// Practice dice, which need no commitments.
fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.dice = DiceKind::Seed(1);
    rules
}

fn joined() -> Joined {
    let table = TableId::random(&mut rng(0), false);
    Joined { table, seat: Some(Seat::ONE), name: Name::player(2), rules: rules() }
}

fn first_match() -> MatchStarted {
    let players = [Name::player(1), Name::player(2)].into();
    MatchStarted::new(MatchId::random(&mut rng(0)), players, rules(), PerParty::new())
}

fn started(start: MatchStarted) -> Reply {
    Reply::Event(Event { seq: 0, at: Time::default(), fact: Fact::MatchStarted(Arc::new(start)) })
}

/// A status that agrees with what `session` has seen.
fn status(session: &Session) -> Status {
    let step = session.state().map(|state| state.step());
    Status { step, seats: Default::default(), watchers: 0, clock_ms: None, clock_runs: false }
}

fn effects(session: &mut Session, now: Duration) -> Vec<Effect> {
    iter::from_fn(|| session.next_effect(now)).collect()
}

/// A player who has asked for `place`, and has had no answer.
fn asking_for(place: Place) -> Session {
    let mut session = Session::sit(Name::player(2), place, None, rng(1));
    session.connected(Version::NEWEST);
    session
}

/// A player who is seated and up to date, before the first match.
fn seated() -> Session {
    let mut session = asking_for(Place::Any);
    session.receive(Reply::Joined(joined()), START);
    session.receive(Reply::Status(status(&session)), START);
    effects(&mut session, START);
    session
}
