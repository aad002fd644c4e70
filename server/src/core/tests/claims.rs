//! Who gets a claimed name, and what guessing its token costs.

use super::{room::*, *};

const RIGHT: u64 = 100;
const WRONG: u64 = 101;

fn claim(room: &mut Room, text: &str, seed: u64) -> Peer {
    let peer = room.connect();
    room.send(peer, Request::Claim { name: name(text), token: token(seed), if_free: true });
    peer
}

fn enter_proving(room: &mut Room, text: &str, seed: u64) -> Peer {
    let peer = room.connect();
    room.send(peer, Request::Prove(vec![token(seed)]));
    room.enter_on(peer, text)
}

/// Ana is claimed, and `origin` has used up its wrong guesses at her token.
fn after_guesses(origin: Origin) -> Room {
    let mut room = Room::new();
    claim(&mut room, "Ana", RIGHT);
    room.origin = origin;
    for _ in 0..limits::CLAIM_RATE {
        let guesser = enter_proving(&mut room, "Ana", WRONG);
        assert_eq!(room.known_as(guesser).unwrap(), "Ana 2");
        room.hang_up(guesser);
    }
    room
}

#[test]
fn a_claim_covers_every_spelling() {
    for spelling in ["Ana", "ANA", "a na", "\u{ff21}na", "An\u{200b}a"] {
        let mut room = Room::new();
        claim(&mut room, "Ana", RIGHT);
        let rival = claim(&mut room, spelling, WRONG);
        assert_eq!(room.refusals(rival), [Code::NameTaken]);
        let (other, owner) = (room.enter(spelling), enter_proving(&mut room, spelling, RIGHT));
        assert_eq!(room.known_as(other).unwrap(), format!("{spelling} 2"));
        assert_eq!(room.known_as(owner).unwrap(), format!("{spelling}*"));
    }
}

#[test]
fn a_new_claim_takes_the_name_from_whoever_has_it_in_the_lobby() {
    let mut room = Room::new();
    let [namesake, bo] = ["ana", "Bo"].map(|text| room.enter(text));
    room.challenge(namesake, "Bo");
    claim(&mut room, "Ana", RIGHT);
    assert_eq!(room.known_as(namesake).unwrap(), "ana 2");
    room.send(bo, Request::AnswerChallenge { from: None, accept: true });
    room.challenge(bo, "Ana");
    room.challenge(bo, "Ana 2");
    assert_eq!(room.refusals(bo), [Code::NoChallenge, Code::NoPerson]);

    room.send(bo, Request::Claim { name: name("Bo"), token: token(RIGHT), if_free: true });
    assert_eq!(room.known_as(bo).unwrap(), "Bo*");
}

#[test]
fn an_address_that_guesses_learns_nothing_for_ten_seconds() {
    let mut room = after_guesses(Origin::Address([203, 0, 113, 7].into()));
    let (proof, claimer) = (enter_proving(&mut room, "Ana", RIGHT), claim(&mut room, "Ana", RIGHT));
    assert_eq!(room.known_as(proof).unwrap(), "Ana 2");
    assert_eq!(room.refusals(claimer), [Code::TooFast]);
    room.wait(10);
    let owner = enter_proving(&mut room, "Ana", RIGHT);
    assert_eq!(room.known_as(owner).unwrap(), "Ana*");
}

#[test]
fn at_a_shared_address_each_guess_waits_and_the_owner_still_gets_in() {
    for origin in [Origin::Address([127, 0, 0, 1].into()), Origin::Relayed] {
        let mut room = after_guesses(origin);
        let proofs = [WRONG, RIGHT].map(|seed| enter_proving(&mut room, "Ana", seed));
        let (guesser, owner) = (claim(&mut room, "Ana", WRONG), claim(&mut room, "Ana", RIGHT));
        room.send(guesser, Request::Claim { name: name("Ana"), token: token(0), if_free: true });
        let bystander = room.enter("Bo");
        assert_eq!(room.known_as(bystander).unwrap(), "Bo");
        for peer in [proofs[0], proofs[1], guesser, owner] {
            assert_eq!(room.told(peer), []);
        }
        room.wait(1);
        assert_eq!(proofs.map(|peer| room.known_as(peer).unwrap()), ["Ana 2", "Ana*"]);
        assert_eq!(room.told(owner), [Reply::Claimed(name("Ana"))]);
        assert_eq!(room.refusals(guesser), [Code::NameTaken]);
        room.wait(1);
        assert_eq!(room.refusals(guesser), [Code::NameTaken]);
    }
}

#[test]
fn new_claims_are_limited_but_cost_no_owner_their_name() {
    for origin in [Origin::Address([203, 0, 113, 7].into()), Origin::Relayed] {
        let mut room = Room::new();
        room.origin = origin;
        for friend in ["Ana", "Bo", "Cy", "Dee", "Eli"] {
            let claimer = claim(&mut room, friend, RIGHT);
            assert_eq!(room.told(claimer), [Reply::Claimed(name(friend))]);
        }
        let (sixth, owner) =
            (claim(&mut room, "Fay", RIGHT), enter_proving(&mut room, "Eli", RIGHT));
        assert_eq!(room.refusals(sixth), [Code::TooFast]);
        assert_eq!(room.known_as(owner).unwrap(), "Eli*");
    }
}

#[test]
fn nobody_can_claim_the_servers_name() {
    let mut room = Room::new();
    for spelling in ["Server", "s erver"] {
        let claimant = claim(&mut room, spelling, RIGHT);
        assert_eq!(room.refusals(claimant), [Code::NameTaken]);
    }
}

#[test]
fn a_stranger_under_a_claimed_name_leaves_its_owners_challenge_and_table_alone() {
    let mut room = Room::new();
    claim(&mut room, "Fay", RIGHT);
    let (fay, bo) = (enter_proving(&mut room, "Fay", RIGHT), room.enter("Bo"));
    room.challenge(fay, "Bo");
    room.sit("Fay", new_table(false));
    let table = *room.core.tables.open().keys().next().unwrap();
    room.send(bo, Request::AnswerChallenge { from: Some(name("Fay")), accept: true });
    assert_eq!((room.refusals(bo), room.core.open_count()), (vec![], 2));
    let watcher = room.connect();
    room.send(watcher, Request::Watch { table, name: name("Fay"), seen: None });
    assert_eq!(room.core.open_count(), 2);
}
