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
    let mut hall = Hall::new(Mode::Local { seats: 1 }, rules, rng, Vec::new(), now);
    (0..=1000).for_each(|peer| hall.arrive(Peer(peer)));
    hall.receive(Peer(0), sit, now);
    let table = *hall.tables.keys().next().unwrap();
    for peer in 1..=1000 {
        hall.receive(Peer(peer), Request::Watch { table, name: Name::player(2), seen: None }, now);
    }
    hall.receive(Peer(0), Request::Ready { after: None, commitment: None }, now);
    hall.take_changes(now).unwrap();
    hall.committed(false, now);

    let events = hall.deliveries().filter_map(|(_, delivery)| match delivery {
        Delivery::Frame(frame) if matches!(Reply::decode(&frame[4..]), Ok(Reply::Event(_))) => {
            Some(frame)
        }
        _ => None,
    });
    let events: Vec<_> = events.collect();
    assert_eq!(events.len(), 1001);
    assert!(events.iter().all(|frame| frame.as_ptr() == events[0].as_ptr()));
}
