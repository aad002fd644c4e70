use craps_protocol::{Name, Place, Reply, Token, wire::Message};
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
    (0..=1000).for_each(|peer| tables.arrive(Peer(peer), Version::NEWEST));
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
