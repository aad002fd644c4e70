//! The promises, checked from outside both ends.

use std::collections::HashMap;

use craps::internal::{Action, Answer, Ask, Prompt};
use craps_protocol::{
    Dice, EarlyEnd, EndReason, Event, Fact, MatchId, Outcome, Request, Seat, Step, TableId,
    casino::Seal,
};
use craps_server::internal::Change;

use crate::{
    casino_ledger::CasinoLedger, client::Client, disk::Disk, lobby_referee::LobbyReferee,
    tournament_referee::TournamentReferee,
};

#[derive(Default)]
pub struct Referee {
    pub lobby: LobbyReferee,
    pub tournament: TournamentReferee,
    /// What players chose to do at each step.
    answers: Vec<(Step, Seat, Answer)>,
    /// Who chose to resign or leave, and in which match.
    resigned: Vec<(MatchId, Seat)>,
    /// Who chose to leave when asked to play again. If they had said yes a moment before, that
    /// resigns the rematch.
    left_after: Vec<(MatchId, Seat)>,
    /// The match before each rematch.
    previous: HashMap<MatchId, MatchId>,
    /// Every roll that the server decided, also in commits that a crash undid.
    rolls: HashMap<(MatchId, u64), Dice>,
    /// The first seal that each seat sent for each event.
    seals: HashMap<(MatchId, u64, usize), Seal>,
}

impl Referee {
    pub fn asked(&mut self, prompt: Prompt, action: &Action) {
        match action {
            Action::Answer(_, answer) => {
                self.answers.push((prompt.step, prompt.seat, answer.clone()))
            }
            _ if prompt.ask == Ask::Again => {
                self.left_after.push((prompt.step.match_id, prompt.seat))
            }
            _ => self.resigned.push((prompt.step.match_id, prompt.seat)),
        }
    }

    /// No request acts twice, an interrupted roll comes out the same, and nobody is wronged.
    pub fn decided(&mut self, change: &Change, clients: &[Client]) {
        self.lobby.decided(change);
        self.tournament.decided(change);
        if let Change::Rematch { of, is } = change {
            self.previous.insert(*is, *of);
        }
        let Change::Event { table, start, event } = change else { return };
        let step = Step { match_id: start.id, seq: event.seq };
        let given_up = || self.lobby.given_up_at(*table);
        let to_blame = || to_blame(clients, *table).into_iter().chain(given_up());
        let was_asked = |seat, answer| {
            assert!(self.answers.contains(&(step, seat, answer)), "nobody asked for {event:?}");
        };
        match &event.fact {
            Fact::Wagered(wager) => was_asked(wager.seat, Answer::Wager(wager.amount)),
            Fact::Rolled(roll) => {
                was_asked(roll.seat, Answer::Roll);
                let first = *self.rolls.entry((start.id, event.seq)).or_insert(roll.dice);
                assert_eq!(roll.dice, first, "an interrupted roll came out differently");
            }
            Fact::Thrown(roll) => {
                let first = *self.rolls.entry((start.id, event.seq)).or_insert(roll.dice);
                assert_eq!(roll.dice, first, "an interrupted roll came out differently");
                let rolls = start.rules.game.rolls().unwrap();
                let asked_at = Step { seq: event.seq - 1, ..step };
                for (seat, bets) in Seat::BOTH.into_iter().zip(&roll.bets) {
                    let chosen =
                        self.answers.contains(&(asked_at, seat, Answer::Bets(bets.clone())));
                    let before_last_call = event.seq <= 2 * u64::from(rolls);
                    assert_eq!(chosen, before_last_call, "seat {seat} and its bets in {event:?}");
                }
            }
            Fact::MatchEnded(end) => match EarlyEnd::claimed_by(end) {
                Some(EarlyEnd::Timeout(seat))
                    if self.tournament.was_taken_out(&start.players[seat.index()]) => {}
                Some(EarlyEnd::Abandon) if self.tournament.is_cancelled => {}
                Some(EarlyEnd::Resign(seat)) => {
                    let left = self
                        .previous
                        .get(&start.id)
                        .is_some_and(|&id| self.left_after.contains(&(id, seat)));
                    let left = left || given_up().any(|quitter| quitter == seat);
                    assert!(left || self.resigned.contains(&(start.id, seat)), "{end:?}")
                }
                Some(EarlyEnd::Timeout(seat)) => {
                    let honest = to_blame().all(|blamed| blamed != seat);
                    assert!(!honest, "an honest, present player timed out: {end:?}");
                }
                Some(_) => assert!(to_blame().next().is_some(), "{end:?}"),
                None => {}
            },
            _ => {}
        }
    }

    /// No event that anyone saw can be lost: it is on the server's disk already.
    pub fn saw(&self, copy: &[Event], disk: &Disk) {
        let (event, stored) = (copy.last(), disk.record(id_of(copy)).get(copy.len() - 1));
        assert_eq!(event, stored, "a client saw an event that is not on the server's disk");
    }

    /// A seal is final. No share or bet leaves before all that its roll rests on is on the client's
    /// disk: the commitments, and the stake or the seals.
    pub fn sent(&mut self, request: &Request, Client { seat, files, .. }: &Client) {
        let step = match request {
            Request::Seal { step, seal } => {
                let key = (step.match_id, step.seq, seat.unwrap().index());
                return assert_eq!(self.seals.entry(key).or_insert(*seal), seal, "a seal changed");
            }
            Request::Roll { step, reveal: Some(_) }
            | Request::Share { step, .. }
            | Request::Unseal { step, .. } => step,
            _ => return,
        };
        let saved = &files.copies.last().unwrap()[..files.synced];
        assert_eq!(saved.len() as u64, step.seq, "a secret left before its history was saved");
        assert_eq!(id_of(saved), step.match_id);
        if is_casino(saved) {
            let Some(Fact::Sealed(sealed)) = saved.last().map(|event| &event.fact) else {
                panic!("bets left before all were sealed")
            };
            let seat = seat.unwrap().index();
            return assert_eq!(
                sealed.seals[seat],
                self.seals[&(step.match_id, step.seq - 1, seat)]
            );
        }
        let ledger = Ledger::of(saved);
        let is_opening = saved.len() == 1;
        assert!(is_opening || ledger.stakes[ledger.shooter] > 0, "a share left before the stake");
    }

    /// Every match has ended, its chips add up, and its players hold what the server holds.
    pub fn all_is_over(&self, disk: &Disk, clients: &[Client]) {
        assert!(disk.tables.is_empty(), "a table hangs");
        for record in disk.records() {
            assert!(matches!(record.last().unwrap().fact, Fact::MatchEnded(_)), "a match hangs");
            if is_casino(record) {
                CasinoLedger::audit(record);
            } else {
                Ledger::of(record);
            }
        }
        for client in clients.iter().filter(|client| client.deserted().is_none()) {
            assert!(client.is_done, "a client hangs");
            if client.person.is_some() {
                continue;
            }
            let copies: Vec<_> = client.files.copies.iter().collect();
            let stored: Vec<_> = disk.records_at(client.table.unwrap()).collect();
            assert!(!stored.is_empty(), "a table closed before its first match");
            assert!(stored.ends_with(&copies), "a copy differs from the server's");
            // Whoever was away from a table's first event until it closed has no place to catch
            // up from, and a watcher may come in at any match.
            let missed_it_all = copies.is_empty() && stored.len() == 1;
            let is_whole = copies.len() == stored.len() || missed_it_all || client.seat.is_none();
            assert!(is_whole, "a player has no copy of a match");
        }
    }
}

fn to_blame(clients: &[Client], table: TableId) -> Vec<Seat> {
    let there = clients.iter().filter(|client| client.table == Some(table));
    there
        .filter(|one| one.is_to_blame || one.deserted().is_some())
        .flat_map(|one| one.seat)
        .collect()
}

fn id_of(record: &[Event]) -> MatchId {
    match &record[0].fact {
        Fact::MatchStarted(start) => start.id,
        other => panic!("a record begins with {other:?}"),
    }
}

pub fn is_casino(record: &[Event]) -> bool {
    matches!(&record[0].fact, Fact::MatchStarted(start) if start.rules.game.is_casino())
}

/// The chips and the dice of a classic match, followed without the product's own fold.
#[derive(Default)]
struct Ledger {
    chips: [u64; 2],
    stakes: [u64; 2],
    shooter: usize,
    passes_each_roll: bool,
}

impl Ledger {
    fn of(record: &[Event]) -> Self {
        let mut ledger = Self::default();
        record.iter().for_each(|event| ledger.enter(&event.fact));
        ledger
    }

    fn enter(&mut self, fact: &Fact) {
        match fact {
            Fact::MatchStarted(start) => {
                self.chips.copy_from_slice(&start.chips);
                self.passes_each_roll = start.rules.alternate == craps_protocol::Alternate::Roll;
            }
            Fact::Opened(roll) => self.shooter = roll.first.index(),
            Fact::Wagered(wager) => {
                self.chips[wager.seat.index()] -= wager.amount;
                self.stakes[wager.seat.index()] += wager.amount;
            }
            Fact::Rolled(roll) => {
                let seat = roll.seat.index();
                if roll.outcome.decides() {
                    let stake = std::mem::take(&mut self.stakes[seat]);
                    self.chips[seat] += if roll.outcome == Outcome::Win { 2 * stake } else { 0 };
                }
                if roll.outcome.decides() || self.passes_each_roll {
                    self.shooter = 1 - seat;
                }
                assert_eq!(roll.chips[..], self.chips, "the chips do not add up");
            }
            Fact::MatchEnded(end) => {
                let gave_up = matches!(end.reason, EndReason::Resigned | EndReason::Timeout);
                for seat in
                    Seat::BOTH.into_iter().filter(|&seat| !gave_up || end.winner == Some(seat))
                {
                    self.chips[seat.index()] += self.stakes[seat.index()];
                }
                assert_eq!(end.chips[..], self.chips, "the chips do not add up");
            }
            _ => {}
        }
    }
}
