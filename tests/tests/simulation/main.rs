//! The server's real `Core` and the client's real `Session` and `LobbySession`, on a simulated
//! clock, network and disk.
//!
//! A run follows from its seed alone. `CRAPS_SEEDS=17` repeats one, and `CRAPS_SEEDS=0..100000`
//! runs many.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "how a test fails")]

mod casino_ledger;
mod client;
mod disk;
mod faults;
mod lobby_referee;
mod network;
mod person;
mod plan;
mod referee;
mod server;
mod tournament_referee;
mod tournament_whims;
mod whims;
mod world;

use std::{ops::Range, panic::catch_unwind, thread, time::Duration};

use casino_ledger::CasinoLedger;
use craps_protocol::{
    DiceKind, EndReason, Event, Fact, Game,
    tournament::{Outcome, State},
};
use faults::Fault;
use plan::{CLOCK, Plan, TablePlan};
use world::World;

const SHORT_CASINO: Game = Game::Casino { rolls: Some(5) };

fn seeds(usual: u64) -> Range<u64> {
    let Ok(asked) = std::env::var("CRAPS_SEEDS") else { return 0..usual };
    let number = |text: &str| text.trim().parse::<u64>().expect("CRAPS_SEEDS is N or FIRST..END");
    match asked.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&asked)..number(&asked) + 1,
    }
}

#[test]
fn every_match_ends_and_nothing_is_lost() {
    run_all(Plan::random, &seeds(1000));
}

#[test]
fn the_lobby_strands_nobody_and_loses_no_claim() {
    run_all(Plan::lobby, &seeds(200));
}

#[test]
fn every_tournament_ends_as_its_records_say() {
    run_all(Plan::tournament, &seeds(60));
}

fn run_all(plan: fn(u64) -> Plan, seeds: &Range<u64>) {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let first_failure = thread::scope(|scope| {
        let fails = |&seed: &u64| catch_unwind(|| World::run(plan(seed))).is_err();
        let shares: Vec<_> = (0..threads)
            .map(|share| {
                scope.spawn(move || seeds.clone().skip(share).step_by(threads).find(fails))
            })
            .collect();
        shares.into_iter().filter_map(|share| share.join().unwrap()).min()
    });
    if let Some(seed) = first_failure {
        panic!("seed {seed} fails. To repeat it: CRAPS_SEEDS={seed} cargo test --test simulation");
    }
}

#[test]
fn a_run_follows_from_its_seed() {
    for plan in (0..10)
        .flat_map(|seed| [Plan::random, Plan::lobby, Plan::tournament].map(|plan| plan(seed)))
    {
        assert_eq!(World::run(plan.clone()).records, World::run(plan).records);
    }
}

/// Or else the tests above could pass by never meeting trouble.
#[test]
fn the_runs_meet_every_fault_and_every_ending() {
    let runs: Vec<_> = (0..200).map(|seed| World::run(Plan::random(seed))).collect();
    for fault in Fault::ALL {
        assert!(runs.iter().any(|run| run.faults.contains(&fault)), "{fault:?}");
    }
    assert!(runs.iter().any(|run| run.gave_up > 0), "no outage outlasted the grace time");
    let records = runs.iter().flat_map(|run| &run.records);
    let endings: Vec<_> = records.map(|one| (referee::is_casino(one), ending(one))).collect();
    use EndReason::{Abandoned, Bust, Resigned, Rolls, Timeout, Wins};
    for (casino, played_out) in [(false, Wins), (true, Rolls)] {
        for reason in [played_out, Bust, Resigned, Timeout, Abandoned] {
            assert!(endings.contains(&(casino, reason)), "{reason:?}, casino: {casino}");
        }
    }
}

/// Or else the ledger would never see what the house's own bets pay.
#[test]
fn the_runs_win_every_bet_of_a_house() {
    let is_hot = |table: &TablePlan| matches!(table.rules.dice, Some(DiceKind::List(_)));
    let plans = (0..1000).map(Plan::random);
    let plans = plans.filter(|plan| plan.seed < 100 || plan.tables.iter().any(is_hot));
    let records = plans.flat_map(|plan| World::run(plan).records);
    let casino = records.filter(|record| referee::is_casino(record));
    let wins: Vec<_> = casino.flat_map(|record| CasinoLedger::audit(&record).wins).collect();
    let bonuses =
        [("small", 30), ("tall", 30), ("all", 150), ("fire", 24), ("fire", 249), ("fire", 999)];
    for (kind, pays) in
        [("buy", 2), ("lay", 0), ("hop-2", 30), ("field", 3)].into_iter().chain(bonuses)
    {
        assert!(wins.contains(&(kind.to_owned(), pays)), "{kind} at {pays} to 1");
    }
}

#[test]
fn the_lobbys_runs_meet_every_fault_and_every_way_to_a_seat_or_a_name() {
    let runs: Vec<_> = (0..60).map(|seed| World::run(Plan::lobby(seed))).collect();
    for fault in Fault::ALL {
        assert!(runs.iter().any(|run| run.faults.contains(&fault)), "{fault:?}");
    }
    assert!(runs.iter().any(|run| run.lobby.kept_seats > 0 && !run.records.is_empty()));
    assert!(runs.iter().any(|run| run.lobby.lost_seats > 0));
    assert!(runs.iter().any(|run| run.lobby.claims > 0 && run.lobby.refused_claims > 0));
}

#[test]
fn the_tournaments_meet_every_fault_and_every_kind_of_pairing() {
    let runs: Vec<_> = (0..40).map(|seed| World::run(Plan::tournament(seed))).collect();
    for fault in Fault::ALL {
        assert!(runs.iter().any(|run| run.faults.contains(&fault)), "{fault:?}");
    }
    let cups = || runs.iter().flat_map(|run| &run.tournaments);
    assert!(cups().filter(|cup| cup.heading.state == State::Finished).count() > runs.len() / 2);
    let pairings = || cups().flat_map(|cup| &cup.pairings);
    assert!(pairings().any(|pairing| pairing.table.is_none()), "no bye");
    assert!(pairings().any(|it| it.table.is_some() && it.match_id.is_none()), "no no-show");
    for outcome in [Outcome::Drawn, Outcome::Abandoned] {
        assert!(pairings().any(|pairing| pairing.outcome == Some(outcome)), "{outcome:?}");
    }
    let has_latecomer = cups().any(|cup| {
        let newest_in = |round| {
            let pairings = cup.pairings.iter().filter(|pairing| pairing.round == round);
            pairings.flat_map(|pairing| &pairing.players).max()
        };
        newest_in(2) > newest_in(1)
    });
    assert!(has_latecomer);
}

#[test]
fn a_match_dropped_at_any_event_ends_the_same() {
    let both = |game| [(game, DiceKind::Seed(7)), (game, DiceKind::Fair)];
    for (game, dice) in [Game::Classic, SHORT_CASINO].into_iter().flat_map(both) {
        let facts = |plan| -> Vec<_> {
            let record = World::run(plan).records.remove(0);
            record.into_iter().map(|event| without_salt(event.fact)).collect()
        };
        let plan = Plan::calm(game, dice);
        let undisturbed = facts(plan.clone());
        assert!(undisturbed.len() > 10);
        for seq in 0..undisturbed.len() as u64 {
            for fault in [Fault::Cut, Fault::ClientCrash, Fault::ServerCrash] {
                for client in 0..2 {
                    let script = Some((seq, client, fault));
                    assert_eq!(facts(Plan { script, ..plan.clone() }), undisturbed, "{script:?}");
                }
            }
        }
    }
}

#[test]
fn a_roll_that_races_the_deadline_has_one_outcome() {
    let tick = Duration::from_nanos(1);
    for (first_roll_after, in_time) in [(CLOCK - tick, true), (CLOCK, false), (CLOCK + tick, false)]
    {
        // A real timer rings late, so a late roll may well reach the server before its alarm does.
        for alarm_lag in [Duration::ZERO, Duration::from_millis(5)] {
            let plan =
                Plan { first_roll_after, alarm_lag, ..Plan::calm(Game::Classic, DiceKind::Fair) };
            let record = World::run(plan).records.remove(0);
            let rolled = record.iter().any(|event| matches!(event.fact, Fact::Rolled(_)));
            let due = if in_time { EndReason::Wins } else { EndReason::Timeout };
            assert_eq!((rolled, ending(&record)), (in_time, due), "{first_roll_after:?}");
        }
    }
}

#[test]
fn two_seals_that_race_the_deadline_have_one_outcome() {
    let just_in_time = CLOCK - Duration::from_nanos(1);
    for (first_roll_after, due) in [(just_in_time, EndReason::Rolls), (CLOCK, EndReason::Abandoned)]
    {
        let plan = Plan { first_roll_after, ..Plan::calm(SHORT_CASINO, DiceKind::Fair) };
        assert_eq!(ending(&World::run(plan).records[0]), due);
    }
}

/// A client that has been interrupted draws other salts, which change nothing but the seals.
fn without_salt(mut fact: Fact) -> Fact {
    match &mut fact {
        Fact::Sealed(sealed) => sealed.seals.clear(),
        Fact::Thrown(thrown) => thrown.salts.clear(),
        _ => {}
    }
    fact
}

fn ending(record: &[Event]) -> EndReason {
    match record.last().map(|event| &event.fact) {
        Some(Fact::MatchEnded(end)) => end.reason,
        last => panic!("a match stops at {last:?}"),
    }
}
