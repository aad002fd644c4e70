//! Runs a contest's matches, one on each core at a time. A bot is in only one match at a time.

use std::{ops::Range, sync::Arc, thread, time::Duration};

use craps_protocol::{Name, Rules, Seat};
use rand::{SeedableRng, rngs::StdRng};
use sha2::{Digest, Sha256};
use tokio::{runtime, task::JoinSet};
use tokio_util::sync::CancellationToken;

use super::{
    KeepFolder,
    bot::Bot,
    entrant::{Entrant, Plays},
    referee::{Played, Player, Referee},
    scores::Scores,
};
use crate::{
    computer::Bettor,
    failure::{Failure, Kind},
    strategy::StrategyPlayer,
};

/// A pair's matches in a row.
const BATCH: u32 = 10;

pub(crate) struct Contest {
    pub entrants: Vec<Entrant>,
    pub rules: Rules,
    /// For each pair.
    pub matches: u32,
    /// For a bot to answer a prompt, and to exit after its last match.
    pub timeout: Duration,
    pub seed: Option<i64>,
    pub keep: Option<KeepFolder>,
}

pub(crate) struct Results {
    pub(super) scores: Scores,
    /// What stopped the contest, other than the user.
    pub failure: Option<Failure>,
}

/// Hands out the matches so evenly that a contest which is stopped early has a fair ranking.
struct Pairings {
    matches: u32,
    /// Each pair, and how many of its matches have been handed out.
    begun: Vec<([usize; 2], u32)>,
}

impl Pairings {
    fn new(entrants: usize, matches: u32) -> Self {
        let begun = (0..entrants).flat_map(|b| (0..b).map(move |a| ([a, b], 0))).collect();
        Self { matches, begun }
    }

    /// A pair of free entrants, and the numbers of its next matches. Quick pairs wait for slow ones.
    fn next(&mut self, is_free: impl Fn(usize) -> bool) -> Option<([usize; 2], Range<u32>)> {
        let least = self.begun.iter().map(|&(_, begun)| begun).min()?;
        let most = self.matches.min(least + 2 * BATCH);
        let due = self.begun.iter_mut();
        let due = due.filter(|([a, b], begun)| *begun < most && is_free(*a) && is_free(*b));
        let (pair, begun) = due.min_by_key(|(_, begun)| *begun)?;
        let numbers = *begun..most.min(*begun + BATCH);
        *begun = numbers.end;
        Some((*pair, numbers))
    }
}

/// Some matches of one pair, which has its bots to itself meanwhile.
struct Batch {
    pair: [usize; 2],
    bots: [Option<Bot>; 2],
    played: Vec<([usize; 2], Played)>,
    failure: Option<Failure>,
}

impl Contest {
    pub(crate) fn total_matches(&self) -> u64 {
        let entrants = self.entrants.len() as u64;
        entrants * (entrants - 1) / 2 * u64::from(self.matches)
    }

    /// Plays until all is played or `stop` is cancelled, and leaves no bot running. `progress` is
    /// told how many matches are over.
    pub(crate) async fn run(
        self: &Arc<Self>,
        stop: &CancellationToken,
        mut progress: impl FnMut(u64),
    ) -> Result<Results, Failure> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        // Its own threads, since the computer's thinking must not hold up a signal.
        let threads =
            runtime::Builder::new_multi_thread().worker_threads(cores).enable_all().build();
        let threads =
            threads.map_err(|why| Failure::new(Kind::Io, format!("Cannot start: {why}.")))?;
        let count = self.entrants.len();
        let mut pairings = Pairings::new(count, self.matches);
        let mut idle: Vec<_> = self.entrants.iter().map(Entrant::bot).collect();
        let mut results = Results { scores: Scores::new(count), failure: None };
        let mut batches = JoinSet::new();
        loop {
            while batches.len() < cores && !stop.is_cancelled() {
                let is_free = |n: usize| idle[n].is_some() || !self.entrants[n].is_program();
                let Some((pair, numbers)) = pairings.next(is_free) else { break };
                let bots = pair.map(|n| idle[n].take());
                let batch = Batch { pair, bots, played: Vec::new(), failure: None };
                let play = batch.play(Arc::clone(self), numbers, stop.clone());
                batches.spawn_on(play, threads.handle());
            }
            let failure = match batches.join_next().await {
                None => break,
                Some(Err(why)) => Some(Failure::new(Kind::Io, format!("A match failed: {why}."))),
                Some(Ok(Batch { pair, bots, played, failure })) => {
                    pair.into_iter().zip(bots).for_each(|(n, bot)| idle[n] = bot);
                    played
                        .into_iter()
                        .for_each(|(seats, played)| results.scores.add(seats, played));
                    failure
                }
            };
            progress(results.scores.matches());
            if failure.is_some() {
                results.failure = results.failure.or(failure);
                stop.cancel();
            }
        }
        let stopped = self.stop_bots(idle, stop).await;
        threads.shutdown_background();
        results.failure = results.failure.or(stopped.err());
        Ok(results)
    }

    /// Their logs are saved only now, when no rival can learn from them.
    async fn stop_bots(
        &self,
        mut bots: Vec<Option<Bot>>,
        stop: &CancellationToken,
    ) -> Result<(), Failure> {
        let exits = bots.iter_mut().flatten().map(|bot| bot.stop(self.timeout));
        // A bot that is not waited for is killed as it is dropped.
        stop.run_until_cancelled(futures_util::future::join_all(exits)).await;
        let Some(keep) = &self.keep else { return Ok(()) };
        let mut logs = bots.iter().enumerate().filter_map(|(n, bot)| Some((n, &bot.as_ref()?.log)));
        logs.try_for_each(|(n, log)| keep.save_log(self.numbered(n), &log.bytes()))
    }

    fn numbered(&self, entrant: usize) -> (usize, &Name) {
        (entrant, &self.entrants[entrant].name)
    }

    /// With a seed too, no two matches have the same dice, in whatever order they are played.
    fn rng(&self, pair: [usize; 2], number: u32) -> StdRng {
        let Some(seed) = self.seed else { return rand::make_rng() };
        let hash = Sha256::digest(format!("craps arena {seed} {pair:?} {number}"));
        StdRng::from_seed(hash.into())
    }
}

impl Entrant {
    fn is_program(&self) -> bool {
        matches!(self.plays, Plays::Program(_))
    }

    fn bot(&self) -> Option<Bot> {
        match &self.plays {
            Plays::Program(command) => Some(Bot::new(command.clone())),
            Plays::Strategy(_) | Plays::Computer(_) => None,
        }
    }

    fn player<'a>(&self, bot: &'a mut Option<Bot>, chips: u64, rng: &mut StdRng) -> Player<'a> {
        match &self.plays {
            Plays::Strategy(strategy) => {
                Player::Strategy(Box::new(StrategyPlayer::new(Arc::clone(strategy), chips)))
            }
            Plays::Computer(opponent) => Player::computer(Bettor::new(*opponent), rng),
            Plays::Program(command) => {
                Player::Bot(bot.get_or_insert_with(|| Bot::new(command.clone())))
            }
        }
    }
}

impl Batch {
    async fn play(
        mut self,
        contest: Arc<Contest>,
        numbers: Range<u32>,
        stop: CancellationToken,
    ) -> Self {
        for number in numbers {
            self.failure = self.play_match(&contest, number, &stop).await.err();
            if self.failure.is_some() || stop.is_cancelled() {
                break;
            }
        }
        self
    }

    async fn play_match(
        &mut self,
        contest: &Contest,
        number: u32,
        stop: &CancellationToken,
    ) -> Result<(), Failure> {
        let (mut seats, mut bots) = (self.pair, self.bots.each_mut());
        if number % 2 == 1 {
            seats.reverse();
            bots.reverse();
        }
        let (mut rng, chips) = (contest.rng(self.pair, number), contest.rules.chips);
        let ([first, second], entrants) = (bots, seats.map(|n| &contest.entrants[n]));
        let players = [(Seat::ZERO, first), (Seat::ONE, second)]
            .map(|(seat, bot)| entrants[seat.index()].player(bot, chips, &mut rng));
        let mut record = String::new();
        let referee = Referee { players, rng, record: contest.keep.as_ref().map(|_| &mut record) };
        let names = entrants.map(|entrant| &entrant.name);
        let played = referee.play(names, &contest.rules, contest.timeout, stop).await;
        let broken =
            |why| Failure::new(Kind::BadRecord, format!("A match broke the rules: {why}."));
        let Some(played) = played.map_err(broken)? else { return Ok(()) };
        self.played.push((seats, played));
        let pair = self.pair.map(|n| contest.numbered(n));
        contest.keep.as_ref().map_or(Ok(()), |keep| keep.save_record(pair, number, &record))
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;

    #[test]
    fn quick_pairs_wait_for_a_busy_bot_and_each_match_is_handed_out_once() {
        let mut pairings = Pairings::new(3, 45);
        let mut all: Vec<_> = iter::from_fn(|| pairings.next(|entrant| entrant != 2)).collect();
        assert_eq!(all, [([0, 1], 0..10), ([0, 1], 10..20)]);
        all.extend(iter::from_fn(|| pairings.next(|_| true)));
        for wanted in [[0, 1], [0, 2], [1, 2]] {
            let batches = all.iter().filter(|(pair, _)| *pair == wanted);
            assert!(batches.flat_map(|(_, numbers)| numbers.clone()).eq(0..45), "{all:?}");
        }
    }
}
