use super::*;
use crate::core::{
    Origin,
    tests::room::{name, token},
};

const NOW: Duration = Duration::ZERO;
const HOME: Origin = Origin::Address(std::net::IpAddr::V4(std::net::Ipv4Addr::new(203, 0, 113, 7)));

fn claim(names: &mut Names, origin: Origin, seed: u64) -> Result<bool> {
    let asked = SavedClaim { name: name("Ana"), token: token(seed).hash() };
    names.claim(origin.into(), asked, true, NOW).map(|(_, new)| new)
}

#[test]
fn a_claimed_name_goes_only_to_whoever_proves_it() {
    let mut names = Names::default();
    assert_eq!([1, 1].map(|seed| claim(&mut names, HOME, seed)), [Ok(true), Ok(false)]);
    assert_eq!(claim(&mut names, HOME, 2).unwrap_err().message, "The name Ana is taken.");
    [0, 1].into_iter().for_each(|peer| names.arrive(Peer(peer), HOME.into()));
    names.prove(Peer(0), &[token(1)]).unwrap();
    let given = [0, 1].map(|peer| names.admit(Peer(peer), &name("ana"), NOW).unwrap());
    assert_eq!(given, [(name("ana"), Ownership::Own), (name("ana 2"), Ownership::Others)]);
}

#[test]
fn a_ban_covers_the_address_of_the_last_visit_until_it_is_pardoned() {
    let mut names = Names::default();
    names.arrive(Peer(0), HOME.into());
    names.note_visit(Peer(0), name("Pest"));
    names.depart(Peer(0));
    names.ban(name("Pest"), &names.clients_called(&name("Pest"), &[]), false);
    assert!(names.bans().covers(HOME.into()));
    assert_eq!(names.admit(Peer(1), &name("PEST"), NOW), Err(banned()));
    assert_eq!(names.pardon(&name("pest")), Ok(name("Pest")));
    assert!(!names.bans().covers(HOME.into()));
}

#[test]
fn after_wrong_guesses_through_a_relay_a_claim_waits_and_holds_up_what_follows() {
    let (mut names, peer) = (Names::default(), Peer(0));
    let guess = Request::Claim { name: name("Ana"), token: token(0), if_free: true };
    names.arrive(peer, Origin::Relayed.into());
    assert!(!names.must_wait(peer, &guess, NOW));
    (0..=limits::CLAIM_RATE).for_each(|seed| _ = claim(&mut names, Origin::Relayed, seed.into()));
    assert!(names.must_wait(peer, &guess, NOW) && !names.must_wait(peer, &Request::Leave, NOW));
    names.hold(peer, guess.clone(), NOW);
    assert!(names.must_wait(peer, &Request::Leave, NOW));
    assert_eq!((names.take_due(NOW), names.next_deadline()), (None, Some(limits::CLAIM_WAIT)));
    assert_eq!(names.take_due(limits::CLAIM_WAIT), Some((peer, vec![guess])));
}
