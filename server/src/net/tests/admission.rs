use std::{net::IpAddr, sync::Arc, time::Duration};

use craps_protocol::{Code, Password, Refusal, Token, TokenHash};
use futures_util::future::join_all;
use tokio::time::{Instant, sleep};

use crate::{
    Config,
    core::Origin,
    net::admission::{Admission, Permit},
};

const RIGHT: &str = "open sesame";
const GUESSER: &str = "192.0.2.1";

/// Lets in two from one address.
fn admission() -> Arc<Admission> {
    let mut config = Config::new("unused");
    (config.max_per_address, config.password) = (2, Some(Password(RIGHT.into())));
    Arc::new(Admission::new(&config, 1))
}

fn admit(admission: &Arc<Admission>, from: &str) -> Result<Permit, Refusal> {
    admission.admit(from.parse::<IpAddr>().unwrap().into())
}

/// The verdict, and the milliseconds that it took.
async fn give(permit: &Permit, password: &str) -> (Result<(), Code>, u128) {
    give_for(None, permit, password).await
}

async fn give_for(
    seat: Option<TokenHash>,
    permit: &Permit,
    password: &str,
) -> (Result<(), Code>, u128) {
    let began = Instant::now();
    let verdict = permit.check_password(Some(&Password(password.into())), seat).await;
    (verdict.map_err(|refusal| refusal.code), began.elapsed().as_millis())
}

#[test]
fn an_address_has_its_share_of_places_and_gets_them_back() {
    let households = [
        (["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1"], "::ffff:192.0.2.2"),
        (["2001:db8::1", "2001:db8::2", "2001:db8::ffff:0:0:3"], "2001:db8:0:1::1"),
    ];
    for ([first, second, third], neighbour) in households {
        let admission = admission();
        let [first, _second] = [first, second].map(|from| admit(&admission, from).unwrap());
        let refusal = admit(&admission, third).err().unwrap();
        assert_eq!(refusal.code, Code::Limit);
        assert!(refusal.message.contains("2 connections from one address (--max-per-address)"));
        assert!(admit(&admission, neighbour).is_ok());

        drop(first);
        let _third = admit(&admission, third).unwrap();
        assert!(admit(&admission, third).is_err());
    }
}

#[test]
fn loopback_is_exempt() {
    let admission = admission();
    for from in ["127.0.0.1", "::1", "::ffff:127.0.0.1"] {
        assert!([from; 3].map(|from| admit(&admission, from)).iter().all(Result::is_ok), "{from}");
    }
}

#[tokio::test(start_paused = true)]
async fn each_wrong_password_doubles_the_wait_for_that_address_alone() {
    let admission = admission();
    for wait in [0, 250, 500, 1000, 2000, 4000, 4000] {
        let permit = admit(&admission, GUESSER).unwrap();
        assert_eq!(give(&permit, "guess").await, (Err(Code::WrongPassword), wait));
    }
    assert_eq!(give(&admit(&admission, "192.0.2.2").unwrap(), RIGHT).await, (Ok(()), 0));
    // A quick yes would tell a guesser that any slow answer is a no.
    let permit = admit(&admission, GUESSER).unwrap();
    assert_eq!(give(&permit, RIGHT).await, (Ok(()), 4000));

    sleep(Duration::from_secs(600)).await;
    assert_eq!(give(&permit, "guess").await, (Err(Code::WrongPassword), 0));
    assert_eq!(give(&permit, RIGHT).await, (Ok(()), 250));
}

#[tokio::test(start_paused = true)]
async fn guessing_on_many_connections_at_once_is_no_faster() {
    let admission = admission();
    let passes = [(); 20].map(|()| admit(&admission, "127.0.0.1").unwrap());
    let verdicts = join_all(passes.iter().map(|permit| give(permit, "guess"))).await;
    let count = |code| verdicts.iter().filter(|(verdict, _)| *verdict == Err(code)).count();
    assert_eq!([Code::WrongPassword, Code::TooFast].map(count), [5, 15]);
}

#[tokio::test(start_paused = true)]
async fn a_seat_waits_for_its_own_wrong_passwords_and_for_nobody_elses() {
    let tunnel = admit(&admission(), "127.0.0.1").unwrap();
    let seat = Some(Token::random(&mut rand::rng()).hash());
    assert_eq!(give(&tunnel, "guess").await, (Err(Code::WrongPassword), 0));
    assert_eq!(give_for(seat, &tunnel, RIGHT).await, (Ok(()), 0));
    assert_eq!(give_for(seat, &tunnel, "guess").await, (Err(Code::WrongPassword), 0));
    assert_eq!(give_for(seat, &tunnel, RIGHT).await, (Ok(()), 250));
}

#[test]
fn the_room_for_returning_players_is_bounded() {
    let mut config = Config::new("unused");
    config.max_connections = 1;
    let (admission, from) =
        (Arc::new(Admission::new(&config, 1)), IpAddr::from([127, 0, 0, 1]).into());
    let _full = admission.admit(from).unwrap();
    assert!(admission.admit(from).is_err() && !admission.is_over_limit());
    let players: Vec<_> = (0..100).flat_map(|_| admission.admit_player(from)).collect();
    assert!(players.len() == 64 && admission.is_over_limit());
}

#[test]
fn relayed_guests_share_one_limit_which_never_keeps_a_player_out() {
    let admission = admission();
    let _full = [(); 2].map(|()| admission.admit(Origin::Relayed).unwrap());
    let refusal = admission.admit(Origin::Relayed).err().unwrap();
    assert!(refusal.message.contains("2 connections through its relay (--max-per-address)"));
    let players: Vec<_> = (0..100).flat_map(|_| admission.admit_player(Origin::Relayed)).collect();
    assert_eq!(players.len(), 64);
}

#[tokio::test(start_paused = true)]
async fn a_relayed_guesser_delays_a_newcomer_by_one_short_wait_and_a_player_by_none() {
    let admission = admission();
    let [guesser, guest] = [(); 2].map(|()| admission.admit(Origin::Relayed).unwrap());
    let guessing = async {
        for _ in 0..100 {
            assert_eq!(give(&guesser, "guess").await.0, Err(Code::WrongPassword));
        }
    };
    let arriving = async {
        sleep(Duration::from_millis(10_100)).await;
        let seat = Some(Token::random(&mut rand::rng()).hash());
        assert_eq!(give_for(seat, &guest, RIGHT).await, (Ok(()), 0));
        assert_eq!(give(&guest, RIGHT).await, (Ok(()), 400));
    };
    let began = Instant::now();
    tokio::join!(guessing, arriving);
    assert_eq!(began.elapsed(), Duration::from_millis(99 * 250));
}
