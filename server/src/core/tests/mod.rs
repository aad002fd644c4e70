mod admin;
mod casino;
mod challenges;
mod claims;
mod guests;
mod house_rules;
mod lobby;
pub(super) mod room;
mod tournaments;

use craps_protocol::{
    Code, EndReason, Fact, Game, Name, Place, Reply, Request, Seat, Secret, Step, Token, limits,
    wire::Message,
};
use rand::SeedableRng;

use super::*;

#[test]
fn an_event_is_encoded_once_for_any_number_of_watchers() {
    let (mut rng, now) =
        (StdRng::seed_from_u64(0), Now { elapsed: Duration::ZERO, time: Time::default() });
    let sit =
        Request::Sit { token: Token::random(&mut rng), name: Name::player(1), place: Place::Any };
    let mut rules = Rules::default();
    rules.dice = craps_protocol::DiceKind::Seed(0);
    let mut core = Core::new(Mode::Local { seats: 1 }, rules, rng, Vec::new(), now);
    (0..=1000).for_each(|peer| core.arrive(Peer(peer), Version::NEWEST, Origin::InProcess));
    core.receive(Peer(0), sit, now);
    let table = *core.tables.open().keys().next().unwrap();
    for peer in 1..=1000 {
        core.receive(Peer(peer), Request::Watch { table, name: Name::player(2), seen: None }, now);
    }
    core.receive(Peer(0), Request::Ready { after: None, commitment: None }, now);
    core.take_changes(now).unwrap();
    core.committed(false, now);

    let events = core.deliveries().filter_map(|(_, delivery)| match delivery {
        Delivery::Frame(frame) if matches!(Reply::decode(&frame[4..]), Ok(Reply::Event(_))) => {
            Some(frame)
        }
        _ => None,
    });
    let events: Vec<_> = events.collect();
    assert_eq!(events.len(), 1001);
    assert!(events.iter().all(|frame| frame.as_ptr() == events[0].as_ptr()));
}

fn at(seconds: u64) -> Now {
    Now { elapsed: Duration::from_secs(seconds), time: Time::default() }
}

/// Ana and Bo, peers 0 and 1, owe their opening shares.
fn opening(secret: &Secret) -> Core {
    let mut rng = StdRng::seed_from_u64(0);
    let mode = Mode::Server { max_tables: 1 };
    let mut core = Core::new(mode, Rules::default(), StdRng::seed_from_u64(1), Vec::new(), at(0));
    for (peer, name) in [(Peer(0), "Ana"), (Peer(1), "Bo")] {
        core.arrive(peer, Version::NEWEST, Origin::InProcess);
        let (token, name) = (Token::random(&mut rng), name.parse().unwrap());
        core.receive(peer, Request::Sit { token, name, place: Place::Any }, at(0));
    }
    for peer in [Peer(0), Peer(1)] {
        core.receive(
            peer,
            Request::Ready { after: None, commitment: Some(secret.commitment(0)) },
            at(0),
        );
    }
    core
}

/// Commits everything, and returns what is then sent.
fn replies(core: &mut Core, now: Now) -> Vec<Reply> {
    while core.take_changes(now).is_some() {
        core.committed(false, now);
    }
    let frames = core.deliveries().filter_map(|(_, delivery)| match delivery {
        Delivery::Frame(frame) => Reply::decode(&frame[4..]).ok(),
        _ => None,
    });
    frames.collect()
}

fn facts(replies: Vec<Reply>) -> impl Iterator<Item = Fact> {
    replies.into_iter().filter_map(|reply| match reply {
        Reply::Event(event) => Some(event.fact),
        _ => None,
    })
}

#[test]
fn only_a_player_who_is_there_and_has_given_their_share_wins_on_time() {
    let secret = Secret::random(&mut StdRng::seed_from_u64(2));
    let abandoned = (EndReason::Abandoned, None);
    for (gives, goes, ending) in [
        (None, None, abandoned),
        (None, Some(1), abandoned),
        (Some(1), Some(1), abandoned),
        (Some(0), None, (EndReason::Timeout, Some(Seat::ZERO))),
        (Some(1), Some(0), (EndReason::Timeout, Some(Seat::ONE))),
    ] {
        let mut core = opening(&secret);
        let Some(Fact::MatchStarted(start)) = facts(replies(&mut core, at(0))).next() else {
            panic!("no match started")
        };
        if let Some(peer) = gives {
            let step = Step { match_id: start.id, seq: 1 };
            core.receive(Peer(peer), Request::Share { step, reveal: secret.reveal(0) }, at(0));
        }
        if let Some(peer) = goes {
            core.depart(Peer(peer), at(0));
        }
        (0..=130).for_each(|second| core.tick(at(second)));
        let Some(Fact::MatchEnded(end)) = facts(replies(&mut core, at(130))).next() else {
            panic!("the match goes on")
        };
        assert_eq!((end.reason, end.winner), ending, "{gives:?} gives, {goes:?} goes");
    }
}

#[test]
fn a_watcher_is_numbered_among_its_namesakes_alone() {
    let mut core = opening(&Secret::random(&mut StdRng::seed_from_u64(2)));
    let table = *core.tables.open().keys().next().unwrap();
    let watch = |core: &mut Core, peer, name: &str| {
        core.arrive(Peer(peer), Version::NEWEST, Origin::InProcess);
        core.receive(
            Peer(peer),
            Request::Watch { table, name: name.parse().unwrap(), seen: None },
            at(0),
        );
        let given = replies(core, at(0)).into_iter().find_map(|reply| match reply {
            Reply::Joined(joined) if joined.seat.is_none() => Some(joined.name.as_str().to_owned()),
            _ => None,
        });
        given.unwrap()
    };
    let names = (2..)
        .zip(["Cy", "ana", "cy", "ANA", "Cy"])
        .map(|(peer, name)| watch(&mut core, peer, name));
    assert_eq!(names.collect::<Vec<_>>(), ["Cy", "ana 2", "cy 2", "ANA 3", "Cy 3"]);
    [3, 5].into_iter().for_each(|peer| core.depart(Peer(peer), at(0)));
    assert_eq!(watch(&mut core, 7, "ana"), "ana 2");
}
