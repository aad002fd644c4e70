//! Plays one match between two players, and holds every secret of it.
//!
//! The dice are fair dice, of which the referee makes all three shares. Players are told only the
//! events of the record, which show a share or a salt once its roll is over.

use std::{sync::Arc, time::Duration};

use craps_protocol::{
    EarlyEnd, Event, Fact, Joined, Match, MatchId, MatchStarted, Misfit, Name, PerSeat, Rules,
    Seat, Secret, Story, TableId, Time,
    casino::{Layout, Salt, SaltedBets, Seal, Sealed},
    record,
};
use rand::{SeedableRng, rngs::StdRng};
use tokio_util::sync::CancellationToken;

use super::bot::{Bot, Forfeit, GaveUp};
use crate::{
    computer::Bettor,
    session::{Arrival, Ask, Prompt, Update},
    strategy::StrategyPlayer,
};

/// An entrant in a seat, for one match.
pub(super) enum Player<'a> {
    Strategy(Box<StrategyPlayer>),
    Computer(Box<(Bettor, StdRng)>),
    Bot(&'a mut Bot),
}

impl Player<'_> {
    fn tell(&mut self, update: &Update, seat: Seat) {
        match (self, update) {
            (Self::Bot(bot), _) => bot.tell(update),
            (Self::Strategy(player), Update::Event(moment, _)) => {
                if let Fact::Thrown(thrown) = &moment.event.fact {
                    let (bets, next) = (&thrown.bets[seat.index()], moment.after.betting(seat));
                    player.rolled(bets, moment.before.table(), thrown.dice, &next);
                }
            }
            _ => {}
        }
    }

    async fn bets(&mut self, state: &Match, seat: Seat, limit: Duration) -> Result<Layout, GaveUp> {
        match self {
            // As at any table, nobody is asked after the last call.
            _ if state.rolls_left() == Some(0) => Ok(state.betting(seat).cleared()),
            Self::Strategy(player) => Ok(player.bets(&state.betting(seat)).clone()),
            Self::Computer(computer) => Ok(computer.0.bets_with(state, seat, &mut computer.1)),
            Self::Bot(bot) => {
                bot.bets(Prompt { seat, ask: Ask::Bets, step: state.step() }, limit).await
            }
        }
    }

    pub(super) fn computer(bettor: Bettor, rng: &mut StdRng) -> Self {
        Self::Computer(Box::new((bettor, StdRng::from_rng(rng))))
    }
}

pub(super) struct Played {
    /// Nobody in a draw, or if both gave up at the same roll.
    pub winner: Option<Seat>,
    pub is_draw: bool,
    pub forfeits: [Option<Forfeit>; 2],
}

pub(super) struct Referee<'a> {
    pub players: [Player<'a>; 2],
    /// This match's own, so that nothing of another match follows from it.
    pub rng: StdRng,
    /// The record so far, if it is wanted.
    pub record: Option<&'a mut String>,
}

impl Referee<'_> {
    /// Gives nothing if it is interrupted.
    pub(super) async fn play(
        mut self,
        names: [&Name; 2],
        rules: &Rules,
        limit: Duration,
        interrupted: &CancellationToken,
    ) -> Result<Option<Played>, Misfit> {
        let secrets = [(); 3].map(|()| Secret::random(&mut self.rng));
        let mut story = Story::default();
        let mut state = self.start(&mut story, names, rules, &secrets)?;
        let (result, gave_up) = loop {
            if let Some(result) = state.result_by_dice() {
                break (result, [None, None]);
            }
            let [first, second] = &mut self.players;
            let both = futures_util::future::join(
                first.bets(&state, Seat::ZERO, limit),
                second.bets(&state, Seat::ONE, limit),
            );
            let (end, gave_up) = match interrupted.run_until_cancelled(both).await {
                None => return Ok(None),
                Some((Ok(first), Ok(second))) => {
                    state = self.roll(&mut story, &state, [first, second], &secrets)?;
                    continue;
                }
                Some((Err(first), Err(second))) => (EarlyEnd::Abandon, [Some(first), Some(second)]),
                Some((Err(why), _)) => (early_end(&why, Seat::ZERO), [Some(why), None]),
                Some((_, Err(why))) => (early_end(&why, Seat::ONE), [None, Some(why)]),
            };
            break (state.result_of(end), gave_up);
        };
        let winner = result.winner;
        let is_draw = winner.is_none() && gave_up.iter().all(Option::is_none);
        self.announce(&mut story, Fact::MatchEnded(result))?;
        let forfeits = gave_up.map(|why| match why {
            Some(GaveUp::Forfeited(why)) => Some(why),
            Some(GaveUp::Resigned) | None => None,
        });
        for (player, forfeit) in self.players.iter_mut().zip(&forfeits) {
            if let Player::Bot(bot) = player {
                bot.end_match(forfeit.is_some()).await;
            }
        }
        Ok(Some(Played { winner, is_draw, forfeits }))
    }

    fn start(
        &mut self,
        story: &mut Story,
        names: [&Name; 2],
        rules: &Rules,
        secrets: &[Secret; 3],
    ) -> Result<Match, Misfit> {
        let table = TableId::random(&mut self.rng, false);
        for (player, seat) in self.players.iter_mut().zip(Seat::BOTH) {
            let joined = Joined {
                table,
                seat: Some(seat),
                name: names[seat.index()].clone(),
                rules: rules.clone(),
            };
            player.tell(&Update::Joined { joined, invite: None }, seat);
        }
        let (id, names) = (MatchId::random(&mut self.rng), names.map(Name::clone).into());
        let commitments = secrets.iter().map(|secret| secret.commitment(0)).collect();
        let start = MatchStarted::new(id, names, rules.clone(), commitments);
        self.announce(story, Fact::MatchStarted(Arc::new(start)))
    }

    fn roll(
        &mut self,
        story: &mut Story,
        state: &Match,
        layouts: [Layout; 2],
        secrets: &[Secret; 3],
    ) -> Result<Match, Misfit> {
        let roll = state.roll_number();
        let salted: PerSeat<_> =
            layouts.map(|bets| SaltedBets { bets, salt: Salt::random(&mut self.rng) }).into();
        let seals = Seat::BOTH.into_iter().zip(&salted);
        let seals = seals.map(|(seat, salted)| Seal::of(roll, seat, &salted.salt, &salted.bets));
        let sealed = self.announce(story, Fact::Sealed(Sealed::new(seals.collect())))?;
        let reveals = secrets.iter().map(|secret| secret.reveal(roll));
        let (shares, next) = reveals.map(|reveal| (reveal.share, reveal.next)).unzip();
        self.announce(story, Fact::Thrown(Box::new(sealed.throw(salted, shares, next)?)))
    }

    /// Folds `fact` into the match, tells both players, and gives the match after it.
    fn announce(&mut self, story: &mut Story, fact: Fact) -> Result<Match, Misfit> {
        let seq = story.state().map_or(0, |state| state.step().seq);
        let at = Time::from_millis(jiff::Timestamp::now().as_millisecond()).unwrap_or_default();
        let moment = story.tell(Event { seq, at, fact })?;
        if let Some(lines) = &mut self.record {
            lines.extend([&record::to_line(&moment.event), "\n"]);
        }
        let after = moment.after.clone();
        let update = Update::Event(Box::new(moment), Arrival::Live);
        for (player, seat) in self.players.iter_mut().zip(Seat::BOTH) {
            player.tell(&update, seat);
        }
        Ok(after)
    }
}

fn early_end(why: &GaveUp, seat: Seat) -> EarlyEnd {
    match why {
        GaveUp::Forfeited(Forfeit::TimedOut) => EarlyEnd::Timeout(seat),
        _ => EarlyEnd::Resign(seat),
    }
}
