//! Turns the players' answers into events.

use std::sync::Arc;

use craps_protocol::{
    Awaited, CloseReason, Code, Commitment, EarlyEnd, Event, Fact, GameKind, ListedMatch, Match,
    MatchId, MatchStarted, Misfit, PerParty, Phase, Refusal, Reply, Reveal, Seat, Secret, Step,
    casino::Sealed,
};

use super::{Context, Submission, Table, TableNews};
use crate::core::{Change, Result};

impl Table {
    /// What the table waits for from `seat`.
    pub(super) fn awaited(&self, seat: Seat) -> Option<Awaited> {
        if self.players[seat.index()].submission.is_some() {
            return None;
        }
        let Some(state) = self.in_play() else {
            return self.is_full().then_some(Awaited::Ready);
        };
        match (state.kind(), state.phase()) {
            (GameKind::Casino, Phase::Wager(_)) => Some(Awaited::Seal),
            _ if state.awaits_share_of(seat) => Some(Awaited::Share),
            (GameKind::Classic, Phase::Wager(shooter)) => {
                (shooter == seat).then_some(Awaited::Wager)
            }
            (GameKind::Classic | GameKind::Casino, phase) => {
                matches!(phase, Phase::Roll(shooter) if shooter == seat).then_some(Awaited::Roll)
            }
        }
    }

    /// The match, if this request is the one that it waits for from `seat` at this step.
    pub(super) fn expect(&self, seat: Seat, step: Step, request: Awaited) -> Result<&Match> {
        let state = self.in_play().filter(|state| state.step() == step).ok_or_else(stale)?;
        match self.awaited(seat) {
            Some(awaited) if awaited == request => Ok(state),
            None if self.players[seat.index()].submission.is_some() => Err(stale()),
            awaited => Err(Refusal::out_of_turn(awaited)),
        }
    }

    pub(super) fn ready(
        &mut self,
        seat: Seat,
        after: Option<MatchId>,
        commitment: Option<Commitment>,
    ) -> Result {
        let latest = self.state.as_ref().map(Match::id);
        if self.awaited(seat) != Some(Awaited::Ready) || after != latest {
            return Err(stale());
        }
        if commitment.is_some() != self.rules.dice.is_fair() {
            return Err(Refusal::new(
                Code::BadShare,
                "Fair dice, and only they, need a commitment.",
            ));
        }
        self.players[seat.index()].submission = Some(Submission::Ready(commitment));
        Ok(())
    }

    pub(super) fn wager(
        &mut self,
        seat: Seat,
        step: Step,
        amount: u64,
        cx: &mut Context,
    ) -> Result {
        let wagered = self.expect(seat, step, Awaited::Wager)?.check_wager(seat, amount);
        self.record(Ok(Fact::Wagered(wagered.map_err(Refusal::no_wager)?)), cx);
        Ok(())
    }

    /// Takes the roller's request to roll, or the other seat's share.
    pub(super) fn take_share(
        &mut self,
        seat: Seat,
        step: Step,
        request: Awaited,
        reveal: Option<Reveal>,
    ) -> Result {
        let submission = match self.expect_share(seat, step, request, reveal)?.kind() {
            GameKind::Classic => Submission::Roll(reveal),
            GameKind::Casino => {
                let why = "In the casino game a share comes with its bets.";
                return Err(Refusal::new(Code::BadRequest, why));
            }
        };
        self.players[seat.index()].submission = Some(submission);
        Ok(())
    }

    /// As [`Self::expect`], for a request that must bring the share that `seat` has committed to.
    pub(super) fn expect_share(
        &self,
        seat: Seat,
        step: Step,
        request: Awaited,
        reveal: Option<Reveal>,
    ) -> Result<&Match> {
        let state = self.expect(seat, step, request)?;
        if reveal.map(|reveal| reveal.share.commitment()).as_ref()
            != state.commitments().get(seat.party())
        {
            return Err(Refusal::new(Code::BadShare, "That share is not the one committed to."));
        }
        Ok(state)
    }

    pub(super) fn resign(&mut self, seat: Seat, id: MatchId, cx: &mut Context) -> Result {
        self.in_play().filter(|state| state.id() == id).ok_or_else(stale)?;
        self.end_early(EarlyEnd::Resign(seat), cx);
        Ok(())
    }

    /// Ends the match in play, if there is one.
    pub(super) fn end_early(&mut self, end: EarlyEnd, cx: &mut Context) {
        if let Some(state) = self.in_play() {
            self.record(Ok(Fact::MatchEnded(state.result_of(end))), cx);
        }
    }

    /// Starts the match, records the seals or throws the dice, once nobody's answer is missing.
    pub(super) fn advance(&mut self, cx: &mut Context) {
        if !self.is_full() || self.seated().any(|(seat, _)| self.awaited(seat).is_some()) {
            return;
        }
        match self.in_play() {
            None if cx.store_full => self.close(CloseReason::StoreFull, cx),
            None => self.start_match(cx),
            Some(state) if matches!(state.phase(), Phase::Wager(_)) => {
                self.record(Ok(Fact::Sealed(Sealed::new(self.seals().collect()))), cx)
            }
            Some(state) => self.record(self.throw(state), cx),
        }
        if let Some(result) = self.in_play().and_then(Match::result_by_dice) {
            self.record(Ok(Fact::MatchEnded(result)), cx);
        }
    }

    fn start_match(&mut self, cx: &mut Context) {
        self.secret = self.rules.dice.is_fair().then(|| Secret::random(cx.rng));
        let theirs = self.players.iter().filter_map(|player| match player.submission {
            Some(Submission::Ready(commitment)) => commitment,
            _ => None,
        });
        let house = self.secret.iter().map(|secret| secret.commitment(0));
        let commitments = house.chain(theirs).collect();
        let id = MatchId::random(cx.rng);
        let start = match self.state.take() {
            Some(last) => {
                cx.outbox.store(Change::Rematch { of: last.id(), is: id });
                last.rematch(id, commitments)
            }
            None => {
                let players = self.names().cloned().collect();
                MatchStarted::new(id, players, self.rules.clone(), commitments)
            }
        };
        self.started = Some(cx.time);
        self.record(Ok(Fact::MatchStarted(Arc::new(start))), cx);
        if !self.closed {
            self.save(cx);
            cx.news.extend(self.tournament.map(|_| TableNews::PairingStarted(self.id, id)));
        }
    }

    fn throw(&self, state: &Match) -> Result<Fact, Misfit> {
        let theirs = self.players.iter().filter_map(|player| match player.submission {
            Some(Submission::Roll(reveal) | Submission::Unseal(_, reveal)) => reveal,
            _ => None,
        });
        let house = self.secret.iter().map(|secret| secret.reveal(state.roll_number()));
        let (shares, next): (PerParty<_>, PerParty<_>) =
            house.chain(theirs).map(|reveal| (reveal.share, reveal.next)).unzip();
        match (state.kind(), state.phase()) {
            (GameKind::Casino, _) => state
                .throw(self.salted_bets().collect(), shares, next)
                .map(Box::new)
                .map(Fact::Thrown),
            (GameKind::Classic, Phase::Roll(seat)) => {
                state.roll(seat, shares, next).map(Fact::Rolled)
            }
            (GameKind::Classic, _) => state.opening(shares, next).map(Fact::Opened),
        }
    }

    /// Makes an event of `fact`: folds it, stores it and, once stored, has it announced.
    fn record(&mut self, fact: Result<Fact, Misfit>, cx: &mut Context) {
        let seq = self.state.as_ref().map_or(0, |state| state.step().seq);
        let folded = fact.and_then(|fact| {
            let event = Event { seq, at: cx.time, fact };
            let state = match &mut self.state {
                Some(state) => state.apply(&event).map(|()| state)?,
                none => none.insert(Match::begin(&event)?),
            };
            Ok((Arc::clone(state.start()), event))
        });
        let (start, event) = match folded {
            Ok(folded) => folded,
            // Only a store that was tampered with gets here, and it costs this one table.
            Err(why) => {
                tracing::error!(table = self.id.label(), %why, "a table cannot go on");
                return self.close(CloseReason::Gone, cx);
            }
        };
        self.players.iter_mut().for_each(|player| player.submission = None);
        self.deadlines.note_event(&event.fact);
        self.announce(&Reply::Event(event.clone()), cx);
        cx.outbox.store(Change::Event { table: self.id, start, event });
        let Some(ended) = self.state.as_ref().filter(|state| state.result().is_some()) else {
            return;
        };
        if cx.rows_are_shown && !ended.is_solo() && !self.id.is_private() {
            let row = ListedMatch::of(ended, self.started.unwrap_or(cx.time));
            cx.news.push(TableNews::Result(Box::new(row)));
        }
        if ended.is_solo() || self.is_of_tournament() {
            self.close(CloseReason::Finished, cx);
        }
    }
}

fn stale() -> Refusal {
    Refusal::new(Code::Stale, "That step has been answered already, so nothing changed.")
}
