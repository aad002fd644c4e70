mod admin;
mod casino;
mod challenges;
mod claims;
mod lobby;
mod room;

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
    let mut tables = Tables::new(Mode::Local { seats: 1 }, rules, rng, Vec::new(), now);
    (0..=1000).for_each(|peer| tables.arrive(Peer(peer), Version::NEWEST, Origin::InProcess));
    tables.receive(Peer(0), sit, now);
    let table = *tables.open.keys().next().unwrap();
    for peer in 1..=1000 {
        tables.receive(
            Peer(peer),
            Request::Watch { table, name: Name::player(2), seen: None },
            now,
        );
    }
    tables.receive(Peer(0), Request::Ready { after: None, commitment: None }, now);
    tables.take_changes(now).unwrap();
    tables.committed(false, now);

    let events = tables.deliveries().filter_map(|(_, delivery)| match delivery {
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
fn opening(secret: &Secret) -> Tables {
    let mut rng = StdRng::seed_from_u64(0);
    let mode = Mode::Server { max_tables: 1 };
    let mut tables =
        Tables::new(mode, Rules::default(), StdRng::seed_from_u64(1), Vec::new(), at(0));
    for (peer, name) in [(Peer(0), "Ana"), (Peer(1), "Bo")] {
        tables.arrive(peer, Version::NEWEST, Origin::InProcess);
        let (token, name) = (Token::random(&mut rng), name.parse().unwrap());
        tables.receive(peer, Request::Sit { token, name, place: Place::Any }, at(0));
    }
    for peer in [Peer(0), Peer(1)] {
        tables.receive(
            peer,
            Request::Ready { after: None, commitment: Some(secret.commitment(0)) },
            at(0),
        );
    }
    tables
}

/// Commits everything, and returns what is then sent.
fn replies(tables: &mut Tables, now: Now) -> Vec<Reply> {
    while tables.take_changes(now).is_some() {
        tables.committed(false, now);
    }
    let frames = tables.deliveries().filter_map(|(_, delivery)| match delivery {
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
        let mut tables = opening(&secret);
        let Some(Fact::MatchStarted(start)) = facts(replies(&mut tables, at(0))).next() else {
            panic!("no match started")
        };
        if let Some(peer) = gives {
            let step = Step { match_id: start.id, seq: 1 };
            tables.receive(Peer(peer), Request::Share { step, reveal: secret.reveal(0) }, at(0));
        }
        if let Some(peer) = goes {
            tables.depart(Peer(peer), at(0));
        }
        (0..=130).for_each(|second| tables.tick(at(second)));
        let Some(Fact::MatchEnded(end)) = facts(replies(&mut tables, at(130))).next() else {
            panic!("the match goes on")
        };
        assert_eq!((end.reason, end.winner), ending, "{gives:?} gives, {goes:?} goes");
    }
}

#[test]
fn a_watcher_is_numbered_among_its_namesakes_alone() {
    let mut tables = opening(&Secret::random(&mut StdRng::seed_from_u64(2)));
    let table = *tables.open.keys().next().unwrap();
    let watch = |tables: &mut Tables, peer, name: &str| {
        tables.arrive(Peer(peer), Version::NEWEST, Origin::InProcess);
        tables.receive(
            Peer(peer),
            Request::Watch { table, name: name.parse().unwrap(), seen: None },
            at(0),
        );
        let given = replies(tables, at(0)).into_iter().find_map(|reply| match reply {
            Reply::Joined(joined) if joined.seat.is_none() => Some(joined.name.as_str().to_owned()),
            _ => None,
        });
        given.unwrap()
    };
    let names = (2..)
        .zip(["Cy", "ana", "cy", "ANA", "Cy"])
        .map(|(peer, name)| watch(&mut tables, peer, name));
    assert_eq!(names.collect::<Vec<_>>(), ["Cy", "ana 2", "cy 2", "ANA 3", "Cy 3"]);
    [3, 5].into_iter().for_each(|peer| tables.depart(Peer(peer), at(0)));
    assert_eq!(watch(&mut tables, 7, "ana"), "ana 2");
}
