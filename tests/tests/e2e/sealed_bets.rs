//! Getting a seat at a casino table, and keeping sealed bets through crashes.

use craps_protocol::{
    Fact, Game, Place, Reply, Request, Seat, Secret, Step, Token,
    casino::{Layout, Salt, SaltedBets, Seal, Spot},
};

use crate::support::{Wire, World, text};

fn next_fact(wire: &mut Wire<Reply, Request>) -> Fact {
    loop {
        if let Reply::Event(event) = wire.news() {
            return event.fact;
        }
    }
}

/// Waits for a status in which Ana, in seat 0, is there and owes nothing.
fn until_ana_has_answered(wire: &mut Wire<Reply, Request>) {
    while !matches!(wire.receive().unwrap(), Reply::Status(status)
        if status.seats[0].present && status.seats[0].awaited.is_none())
    {}
}

#[test]
fn sealed_bets_outlive_their_client_and_then_the_server() {
    let (world, rng) = (World::new(), &mut rand::rng());
    let server = world.server(&[]);
    let ana =
        |wager| world.sit("Ana", &server.invite, &["--game", "casino", "--auto", "--wager", wager]);
    let (first_run, seated) = ana("7");
    let (token, secret) = (Token::random(rng), Secret::random(rng));
    let mut bo = Wire::connect(&server.invite);
    let (name, place, game) = ("Bo".parse().unwrap(), Place::Any, Game::CASINO);
    bo.send(&Request::SitFor { token: token.clone(), name, place, game });
    bo.send(&Request::Ready { after: None, commitment: Some(secret.commitment(0)) });
    let Fact::MatchStarted(start) = next_fact(&mut bo) else { panic!("no match started") };
    let step = |seq| Step { match_id: start.id, seq };

    until_ana_has_answered(&mut bo);
    first_run.kill();
    let _second_run = ana("3");
    let salted =
        SaltedBets { bets: Layout::from_iter([(Spot::Field, 5)]), salt: Salt::random(rng) };
    let seal = Seal::of(0, Seat::ONE, &salted.salt, &salted.bets);
    bo.send(&Request::Seal { step: step(1), seal });
    assert!(matches!(next_fact(&mut bo), Fact::Sealed(_)));

    server.program.kill();
    let server = world.server(&["--listen", &server.address]);
    let mut bo = Wire::connect(&server.invite);
    let table = text(&seated["table"]).parse().unwrap();
    bo.send(&Request::Resume { token, table, seen: Some(step(2)) });
    bo.send(&Request::Unseal { step: step(2), salted, reveal: Some(secret.reveal(0)) });
    let Fact::Thrown(thrown) = next_fact(&mut bo) else { panic!("the dice were not thrown") };
    assert_eq!(
        thrown.bets.iter().map(Layout::to_string).collect::<Vec<_>>(),
        ["pass=7", "field=5"]
    );
}

#[test]
fn a_bot_that_names_no_game_is_refused_before_it_takes_the_seat() {
    let world = World::new();
    let host =
        ["host", "--listen", "127.0.0.1:0", "--json", "--auto", "--game=casino", "--rolls=2"];
    let mut ana = world.craps("Ana", &host);
    let invite = text(&ana.event("listening")["invite"]);
    for args in [&[][..], &["--auto", "--game=classic"]] {
        let refused = world.run("Bot", &[&["join", &invite, "--json"], args].concat());
        assert!(refused.printed().contains("--game casino"), "{refused:?}");
        assert_eq!((refused.code, refused.events("seated")), (Some(1), vec![]));
    }
    let bo = world.sit("Bo", &invite, &["--auto"]).0.wait().ok();
    assert_eq!(bo.events("match_ended")[0]["reason"], "rolls");
    assert_eq!(ana.wait().ok().record(), bo.record());
}

#[test]
fn a_flag_of_the_other_game_is_wrong_usage() {
    let world = World::new();
    for (command, reason) in [
        ("play --game casino --to 2", "classic game"),
        ("host --listen 127.0.0.1:0 --game casino --alternate game", "classic game"),
        ("solo --game casino --games 2", "classic game"),
        ("solo --rolls 5", "casino game"),
        ("play --game classic --rolls 5", "casino game"),
        ("play --game casino --rolls 0", "--rolls"),
        ("play --game casino --rolls 1001", "--rolls"),
    ] {
        world.run("Ana", &command.split(' ').collect::<Vec<_>>()).fails(2, reason);
    }
}
