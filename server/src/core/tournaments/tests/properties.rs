//! Seeded tournaments of every size, with people who come and go, and each round checked afresh.

use std::{cmp::Reverse, collections::BTreeSet};

use craps_protocol::tournament::{Command::*, Entrant, Pairing, State};
use rand::{RngExt, seq::IndexedRandom};

use super::*;
use crate::core::pair_round;

/// The most players whose every pairing is tried.
const BRUTE_FORCE: usize = 10;

#[test]
fn small_fields_are_paired_as_well_as_brute_force_can() {
    let repeats: usize = (0..200).map(|seed| play(seed, 2 + seed as usize % 11, 12)).sum();
    assert!(repeats > 0);
}

#[test]
fn fields_that_run_out_of_strangers_repeat_as_few_as_they_can() {
    let repeats: usize = (0..30).map(|seed| play(seed, 13 + seed as usize % 15, 20)).sum();
    assert!(repeats > 0);
}

#[test]
fn fields_of_up_to_256_keep_the_rules() {
    for players in (28..256).step_by(45) {
        play(players as u64, players, 4);
    }
    assert_eq!(play(0, 256, 20), 0);
}

/// Plays to a champion, and returns how many opponents were repeated.
fn play(seed: u64, players: usize, rounds: u32) -> usize {
    let rng = &mut StdRng::seed_from_u64(seed);
    let names: Vec<_> = (0..players).map(|n| format!("P{n}")).collect();
    let mut night = Night::open(rounds, 30, &["P0", "P1"]);
    let (absence, mut repeats) = (*[0.0, 0.05, 0.3].choose(rng).unwrap(), 0);
    for round in 1..=rounds {
        if rng.random_bool(0.1) {
            night.restart();
        }
        let mut present = BTreeSet::new();
        for (n, player) in names.iter().enumerate() {
            // Two always stay, so that no round waits.
            let (plays, stays) = (night.stored[0].has_player(&name(player)), n < 2);
            let will_play = stays || !rng.random_bool(if plays { absence / 4.0 } else { absence });
            if plays != will_play {
                night.obey(player, if will_play { Enter } else { Leave });
            }
            let is_here = stays || !rng.random_bool(absence);
            night.set_present(player, is_here);
            present.extend(night.stored[0].find(&name(player)).filter(|_| is_here && will_play));
        }
        let before = night.stored[0].clone();
        if round == 1 {
            night.obey("Org", Start);
        }
        night.wait(30);
        assert_eq!(night.heading().round, round);
        repeats +=
            check_round(&before, &present, &night.stored[0].pairings[before.pairings.len()..]);
        for table in night.tables() {
            assert!(!table.as_str().starts_with('A'), "a table that is taken");
            let usual = [FIRST_WINS, SECOND_WINS, FIRST_WINS, SECOND_WINS];
            let rare = [Outcome::Drawn, Outcome::Abandoned];
            night.play(table, *[&usual[..], &rare].concat().choose(rng).unwrap());
        }
    }
    night.wait(30);
    night.play_round(FIRST_WINS);
    assert_eq!(night.heading().state, State::Finished);
    assert!(night.machine.shown().eq(&night.stored), "the news has left something out");
    check_points(&night.stored[0]);
    repeats
}

/// Each entrant's points and tiebreak, counted without the product's ranking.
fn scores(cup: &Tournament) -> Vec<(u32, u32)> {
    let counted = || cup.pairings.iter().filter(|it| it.round <= cup.heading.rounds);
    let mut scores = vec![(0, 0); cup.entrants.len()];
    for Pairing { players, outcome, .. } in counted() {
        match outcome.unwrap() {
            Outcome::Won(seat) => scores[usize::from(players[seat.index()])].0 += 2,
            Outcome::Drawn => players.iter().for_each(|&at| scores[usize::from(at)].0 += 1),
            Outcome::Abandoned => {}
        }
    }
    for pairing in counted().filter(|it| it.players.len() == 2) {
        let [one, other] = [0, 1].map(|seat| usize::from(pairing.players[seat]));
        scores[one].1 += scores[other].0;
        scores[other].1 += scores[one].0;
    }
    scores
}

fn check_points(cup: &Tournament) {
    let (scores, ranking) = (scores(cup), cup.ranking());
    for row in &ranking {
        let own = scores[usize::from(row.entrant)];
        let better = scores.iter().filter(|&&other| other > own).count();
        assert_eq!(((row.points, row.tiebreak), row.rank as usize), (own, better + 1));
    }
    let counts =
        |it: &&Pairing| it.round <= cup.heading.rounds && it.outcome != Some(Outcome::Abandoned);
    let total: u32 = ranking.iter().map(|row| row.points).sum();
    assert_eq!(total as usize, 2 * cup.pairings.iter().filter(counts).count());
}

/// Returns the round's repeats.
fn check_round(before: &Tournament, present: &BTreeSet<u16>, round: &[Pairing]) -> usize {
    let mut paired: Vec<_> = round.iter().flat_map(|it| it.players.clone()).collect();
    paired.sort_unstable();
    assert!(paired.iter().eq(present), "not everyone present is paired exactly once");

    let scores = scores(before);
    let (byes, tables): (Vec<_>, Vec<_>) = round.iter().partition(|it| it.players.len() == 1);
    let byes_of = |at: u16| before.pairings.iter().filter(|it| it.players[..] == [at]).count();
    let due_a_bye = (present.len() % 2 == 1)
        .then(|| present.iter().min_by_key(|&&at| (byes_of(at), scores[at as usize], Reverse(at))));
    assert!(byes.iter().map(|bye| &bye.players[0]).eq(due_a_bye.flatten()));

    let met: BTreeSet<_> = (before.pairings.iter().filter(|it| it.players.len() == 2))
        .flat_map(|it| [(it.players[0], it.players[1]), (it.players[1], it.players[0])])
        .collect();
    let cost = |a: u16, b: u16| {
        (usize::from(met.contains(&(a, b))), scores[a as usize].0.abs_diff(scores[b as usize].0))
    };
    let costs = tables.iter().map(|it| cost(it.players[0], it.players[1]));
    let (repeats, widest) = costs.fold((0, 0), together);
    let field: Vec<_> = tables.iter().flat_map(|it| it.players.clone()).collect();
    if field.len() <= BRUTE_FORCE {
        let (fewest, narrowest) = least_cost(&field, (0, 0), &cost);
        assert_eq!(repeats, fewest);
        assert!(repeats > 0 || widest == narrowest, "a gap of {widest}, not {narrowest}");
    } else if repeats > 0 {
        assert_eq!(tables.len() - repeats, most_pairs(&field, |a, b| !met.contains(&(a, b))));
    }
    repeats
}

/// The repeats and the widest gap of two sets of tables.
fn together(one: (usize, u32), other: (usize, u32)) -> (usize, u32) {
    (one.0 + other.0, one.1.max(other.1))
}

fn least_cost(
    field: &[u16],
    so_far: (usize, u32),
    cost: &impl Fn(u16, u16) -> (usize, u32),
) -> (usize, u32) {
    let [first, rest @ ..] = field else { return so_far };
    let with = |at: usize| {
        let others = [&rest[..at], &rest[at + 1..]].concat();
        least_cost(&others, together(so_far, cost(*first, rest[at])), cost)
    };
    (0..rest.len()).map(with).min().unwrap()
}

/// The size of a maximum matching, which is half the rank of the Tutte matrix with random entries.
fn most_pairs(field: &[u16], is_edge: impl Fn(u16, u16) -> bool) -> usize {
    const PRIME: u64 = (1 << 31) - 1;
    let (rng, size) = (&mut StdRng::seed_from_u64(0), field.len());
    let mut rows = vec![vec![0; size]; size];
    for (a, b) in (0..size).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if is_edge(field[a], field[b]) {
            rows[a][b] = rng.random_range(1..PRIME);
            rows[b][a] = PRIME - rows[a][b];
        }
    }
    for column in 0..size {
        let Some(at) = rows.iter().position(|row| row[column] != 0) else { continue };
        let pivot = rows.swap_remove(at);
        for row in &mut rows {
            let factor = PRIME - row[column];
            for (cell, above) in row.iter_mut().zip(&pivot) {
                *cell = (*cell * pivot[column] + above * factor) % PRIME;
            }
        }
    }
    (size - rows.len()) / 2
}

#[test]
fn pairing_finds_a_maximum_matching_among_few_strangers() {
    let rng = &mut StdRng::seed_from_u64(7);
    for size in (6..40).step_by(2).cycle().take(200) {
        let field: Vec<u16> = (0..size).collect();
        let mut cup = Night::open(1, 0, &[]).stored.remove(0);
        let entrant = |n| Entrant { name: name(&format!("P{n}")), out: None };
        cup.entrants = field.iter().map(entrant).collect();
        let (strangers, met): (BTreeSet<_>, BTreeSet<_>) = (0..size)
            .flat_map(|b| (0..b).map(move |a| [a, b]))
            .partition(|_| rng.random_bool(3.0 / f64::from(size)));
        cup.pairings.extend(met.into_iter().map(|players| Pairing {
            round: 1,
            players: players.into(),
            table: None,
            match_id: None,
            outcome: Some(Outcome::Abandoned),
            score: PerSeat::new(),
        }));
        let is_edge = |a: u16, b: u16| strangers.contains(&[a.min(b), a.max(b)]);
        let fresh = pair_round(&cup, &field).iter().filter(|it| is_edge(it[0], it[1])).count();
        assert_eq!(fresh, most_pairs(&field, is_edge));
    }
}
