//! A tournament's promises. Its ranking and champion are worked out again from the match records.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use craps::internal::LobbyAction;
use craps_protocol::{
    EndReason, Fact, Name,
    tournament::{Command, Out, Pairing, State, Tournament},
};
use craps_server::internal::Change;

use crate::{client::Client, disk::Disk};

#[derive(Default)]
pub struct TournamentReferee {
    /// The latest round as each entrant entered.
    entered_in: BTreeMap<u16, u32>,
    /// The keys of those who have at some time left or been removed.
    taken_out: BTreeSet<String>,
    /// Whether the organiser has asked for that.
    pub is_cancelled: bool,
}

impl TournamentReferee {
    pub fn chose(&mut self, action: &LobbyAction) {
        self.is_cancelled |= matches!(action, LobbyAction::Tournament(Command::Cancel(_)));
    }

    pub fn decided(&mut self, change: &Change) {
        let Change::Tournament(update) = change else { return };
        for (at, entrant) in &update.entrants {
            self.entered_in.entry(*at).or_insert(update.heading.round);
            self.taken_out.extend(entrant.out.map(|_| entrant.name.key()));
        }
    }

    pub fn was_taken_out(&self, name: &Name) -> bool {
        self.taken_out.contains(&name.key())
    }

    /// `was_calm` says that no fault has struck, so that nobody was away but by choice.
    pub fn all_is_over(&self, disk: &Disk, clients: &[Client], was_calm: bool) {
        let [cup] = &disk.tournaments[..] else { panic!("not one tournament") };
        let has_deserted = |name: &Name| {
            let mut deserters = clients.iter().filter(|client| client.deserted().is_some());
            deserters.any(|client| client.person.as_ref().unwrap().name == *name)
        };
        let is_faithful = |entrant: u16| {
            cup.name(entrant).is_some_and(|name| !has_deserted(name) && !self.was_taken_out(name))
        };
        let matches = cup.pairings.iter().filter(|pairing| pairing.match_id.is_some());
        assert_eq!(matches.count(), disk.records().count(), "a match is in no pairing");
        let (rounds, finals): (Vec<_>, Vec<_>) =
            cup.pairings.iter().partition(|pairing| pairing.round <= cup.heading.rounds);
        let order = check_ranking(cup, &rounds, disk);

        for pairing in cup.pairings.iter().filter(|it| it.match_id.is_none() && !self.is_cancelled)
        {
            let losers = pairing.players.iter().filter(|&&at| pairing.winner() != Some(at));
            assert!(!losers.copied().any(is_faithful), "someone could not get to {pairing:?}");
        }
        for round in 1..=cup.heading.round.min(cup.heading.rounds) {
            let pairings = rounds.iter().filter(|pairing| pairing.round == round);
            let players: Vec<_> = pairings.flat_map(|pairing| pairing.players.clone()).collect();
            assert!(players.len() >= 2, "round {round} is missing");
            for (&entrant, &since) in &self.entered_in {
                let least = usize::from(was_calm && since < round && is_faithful(entrant));
                let times = players.iter().filter(|&&player| player == entrant).count();
                assert!(
                    (least..=1).contains(&times),
                    "{entrant} is in round {round} {times} times"
                );
            }
        }

        let faithful: Vec<_> = order.iter().copied().filter(|&at| is_faithful(at)).collect();
        if cup.heading.state == State::Cancelled {
            let has_cause = self.is_cancelled || faithful.len() < 2;
            return assert!(has_cause && cup.heading.champion.is_none(), "cancelled for nothing");
        }
        assert_eq!(cup.heading.state, State::Finished);
        assert!(cup.heading.round >= cup.heading.rounds);
        if was_calm && faithful.len() >= 2 {
            let finalists = &finals.first().expect("there was no final").players;
            let ahead = order.iter().take_while(|&&at| at != finalists[1]);
            let passed_over = ahead.filter(|&&at| at != finalists[0] && is_faithful(at));
            assert_eq!(passed_over.count(), 0, "the wrong two played the final");
        }
        let champion = cup.name(champion(cup, &finals, &order, disk));
        assert_eq!(cup.heading.champion.as_ref(), champion);
    }
}

/// Each player's points from a pairing. Only a bye or a no-show has no record to go by.
fn points(cup: &Tournament, pairing: &Pairing, disk: &Disk) -> Vec<(u16, u32)> {
    let players = pairing.players.iter().copied();
    let Some(id) = pairing.match_id else {
        assert!(pairing.outcome.is_some() && pairing.score.is_empty());
        let wins = |at| pairing.players.len() == 1 || pairing.winner() == Some(at);
        return players.map(|at| (at, 2 * u32::from(wins(at)))).collect();
    };
    let record = disk.record(id);
    let (Fact::MatchStarted(start), Fact::MatchEnded(end)) =
        (&record[0].fact, &record[record.len() - 1].fact)
    else {
        panic!("match {id} is not whole")
    };
    assert!(start.players.iter().eq(players.clone().map(|at| cup.name(at).unwrap())));
    assert_eq!(start.rules, cup.heading.rules);
    let of_seat = |seat: usize| match end.winner {
        Some(winner) => 2 * u32::from(winner.index() == seat),
        None => u32::from(end.reason != EndReason::Abandoned),
    };
    players.enumerate().map(|(seat, at)| (at, of_seat(seat))).collect()
}

/// Returns the entrants in order.
fn check_ranking(cup: &Tournament, rounds: &[&Pairing], disk: &Disk) -> Vec<u16> {
    let results: Vec<_> = rounds.iter().map(|pairing| points(cup, pairing, disk)).collect();
    let total = |who: u16| -> u32 {
        results.iter().flatten().filter(|(at, _)| *at == who).map(|(_, points)| points).sum()
    };
    let score = |who: u16| {
        let own = rounds.iter().filter(|pairing| pairing.players.contains(&who));
        let opponents = own.flat_map(|pairing| &pairing.players).filter(|&&at| at != who);
        (total(who), opponents.map(|&at| total(at)).sum::<u32>())
    };
    let mut order: Vec<_> = (0..cup.entrants.len() as u16).collect();
    order.sort_by_key(|&at| (Reverse(score(at)), at));
    let rank = |who| 1 + order.iter().filter(|&&other| score(other) > score(who)).count() as u32;
    let due: Vec<_> = order.iter().map(|&at| (at, rank(at), score(at))).collect();
    let told = cup.ranking().into_iter().map(|it| (it.entrant, it.rank, (it.points, it.tiebreak)));
    assert_eq!(told.collect::<Vec<_>>(), due, "the ranking does not follow from the records");
    order
}

fn champion(cup: &Tournament, finals: &[&Pairing], order: &[u16], disk: &Disk) -> u16 {
    let out = |at: u16| cup.entrants[usize::from(at)].out;
    let first = |fits: &dyn Fn(u16) -> bool| order.iter().copied().find(|&at| fits(at));
    let by_default = || first(&|at| out(at) != Some(Out::Removed)).unwrap();
    let results: Vec<_> = finals.iter().map(|pairing| points(cup, pairing, disk)).collect();
    let Some(last) = results.last() else { return by_default() };
    let is_drawn = |result: &[(u16, u32)]| result[0].1 == 1;
    let is_replay = results.len() == 2;
    assert!(results.len() == 1 || is_replay && is_drawn(&results[0]), "a final too many");
    assert_eq!(finals[0].players, finals[finals.len() - 1].players);
    let is_finalist = |at: u16| finals[0].players.contains(&at);
    match last.iter().find(|(_, points)| *points == 2) {
        Some(&(winner, _)) => winner,
        None if is_drawn(last) && !is_replay => {
            assert!(finals[0].players.iter().any(|&at| out(at).is_some()), "no replay");
            first(&|at| is_finalist(at) && out(at).is_none()).unwrap_or_else(by_default)
        }
        None => first(&is_finalist).unwrap(),
    }
}
