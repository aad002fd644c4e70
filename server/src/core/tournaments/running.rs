//! One tournament that has not ended, from round to round to its champion.

use std::{collections::HashMap, mem, time::Duration};

use craps_protocol::{
    ChatLine, MatchId, Name, PerSeat, Seat, TableId, TournamentId,
    limits::{TOURNAMENT_IDLE, TOURNAMENT_RATE, TOURNAMENT_RETURN},
    tournament::{Entrant, Out, Outcome, Pairing, State, Tournament, Update, Wait},
};

use super::{Context, TournamentNews, pairing::pair_round, presence::Presence};
use crate::core::RateLimit;

/// How long a round is put off each time that the server can start no matches.
const PUT_OFF: Duration = Duration::from_secs(1);

pub(super) struct Running {
    tournament: Tournament,
    /// When the next round may start. It means something only while the heading has a `wait`.
    due: Duration,
    /// When a wait for players runs out, if it does.
    patience: Option<Duration>,
    last_activity: Duration,
    untold: Untold,
    /// For the organiser and each entrant, by [`Name::key`], so that a new connection resets nothing.
    repeats: HashMap<String, RateLimit<TOURNAMENT_RATE>>,
}

/// What has changed since the last news. All of it is told in one go, so that no step shows half done.
#[derive(Default)]
struct Untold {
    heading: bool,
    entrants: Vec<u16>,
    pairings: Vec<u16>,
    tables: Vec<TournamentNews>,
}

impl Running {
    pub(super) fn new(tournament: Tournament, now: Duration) -> Self {
        let pause = match tournament.heading.wait {
            Some(Wait::Pause(_)) => seconds(tournament.heading.pause),
            _ => Duration::ZERO,
        };
        let (due, (untold, repeats)) = (now + pause, Default::default());
        Self { tournament, due, patience: Some(due), last_activity: now, untold, repeats }
    }

    pub(super) fn id(&self) -> TournamentId {
        self.tournament.heading.id
    }

    pub(super) fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    pub(super) fn into_tournament(self) -> Tournament {
        self.tournament
    }

    pub(super) fn whole(&self, now: Duration) -> Vec<Update> {
        let mut updates = self.tournament.whole();
        updates.iter_mut().for_each(|update| update.heading.wait = self.wait(now));
        updates
    }

    /// The unfinished pairing at `table`.
    pub(super) fn at(&self, table: TableId) -> Option<(&Tournament, &Pairing)> {
        let (_, pairing) = self.in_play().find(|(_, pairing)| pairing.table == Some(table))?;
        Some((&self.tournament, pairing))
    }

    pub(super) fn seat_of(&self, name: &Name) -> Option<TableId> {
        let entrant = self.tournament.find(name)?;
        self.in_play().find(|(_, pairing)| pairing.players.contains(&entrant))?.1.table
    }

    /// Whether the coming or going of `name` may let a round start.
    pub(super) fn waits_for(&self, name: &Name) -> bool {
        self.tournament.heading.wait == Some(Wait::Players) && self.tournament.has_player(name)
    }

    pub(super) fn next_deadline(&self) -> Option<Duration> {
        let next_round = match self.tournament.heading.wait {
            _ if self.tournament.heading.paused => None,
            Some(Wait::Players) => self.patience,
            Some(_) => Some(self.due),
            None => None,
        };
        next_round.into_iter().chain(self.idle_at()).min()
    }

    /// Something has happened, which is to be told and which starts the hour of idleness again.
    pub(super) fn note_activity(&mut self, now: Duration) {
        self.last_activity = now;
        self.untold.heading = true;
    }

    /// Counts a command that `who` could give again and again, if they have one left.
    pub(super) fn try_repeat(&mut self, who: &Name, now: Duration) -> bool {
        self.repeats.entry(who.key()).or_default().try_use(now)
    }

    pub(super) fn enter(&mut self, name: &Name) {
        if self.tournament.find(name).is_none() {
            self.tournament.entrants.push(Entrant { name: name.clone(), out: None });
            self.tournament.heading.players += 1;
        }
        self.set_out(name, None);
    }

    pub(super) fn take_out(&mut self, name: &Name, why: Out) {
        let table = self.seat_of(name);
        if let (Some(name), Some(table)) = (self.set_out(name, Some(why)), table) {
            self.untold.tables.push(TournamentNews::Forfeit { table, name });
        }
    }

    pub(super) fn start(&mut self, now: Duration) {
        self.tournament.heading.state = State::Playing;
        self.schedule(now);
    }

    pub(super) fn set_paused(&mut self, paused: bool, now: Duration) {
        self.tournament.heading.paused = paused;
        if self.tournament.heading.wait.is_some() {
            self.schedule(self.due.max(now));
        }
    }

    pub(super) fn pin(&mut self, notice: ChatLine) {
        self.tournament.heading.notice = Some(notice);
    }

    /// Finishes it with a champion, or cancels it without one.
    pub(super) fn end(&mut self, champion: Option<u16>) {
        for table in self.in_play().filter_map(|(_, pairing)| pairing.table).collect::<Vec<_>>() {
            self.change_pairing(table, |pairing| pairing.outcome = Some(Outcome::Abandoned));
            self.untold.tables.push(TournamentNews::Abandon(table));
        }
        let champion = champion.and_then(|entrant| self.tournament.name(entrant)).cloned();
        let heading = &mut self.tournament.heading;
        heading.state = if champion.is_some() { State::Finished } else { State::Cancelled };
        (heading.champion, heading.wait, heading.paused) = (champion, None, false);
        self.untold.heading = true;
    }

    pub(super) fn match_started(&mut self, table: TableId, id: MatchId) {
        self.change_pairing(table, |pairing| pairing.match_id = Some(id));
    }

    pub(super) fn table_ended(
        &mut self,
        table: TableId,
        outcome: Outcome,
        score: PerSeat<u64>,
        now: Duration,
    ) {
        self.change_pairing(table, |it| (it.outcome, it.score) = (Some(outcome), score));
        if self.in_play().next().is_some() {
            return;
        }
        if let Some(champion) = self.winner_of_final() {
            return self.end(Some(champion));
        }
        let heading = &mut self.tournament.heading;
        if heading.round >= heading.rounds {
            heading.state = State::Final;
        }
        self.schedule(now + seconds(self.tournament.heading.pause));
    }

    /// Does whatever is due, and tells all that has changed.
    pub(super) fn advance(&mut self, presence: &Presence, cx: &mut Context) {
        let heading = &self.tournament.heading;
        if heading.wait.is_some() && !heading.paused && self.due <= cx.now {
            match cx.can_start_matches {
                true => self.try_next_round(presence, cx),
                false => self.schedule(cx.now + PUT_OFF),
            }
        }
        let has_ended = self.tournament.heading.state.has_ended();
        if !has_ended && self.idle_at().is_some_and(|at| at <= cx.now) {
            self.end(None);
        }
        let Untold { heading, entrants, mut pairings, tables } = mem::take(&mut self.untold);
        if heading {
            pairings.sort_unstable();
            self.tournament.heading.wait = self.wait(cx.now);
            let updates = self.tournament.updates(entrants, pairings);
            cx.news.extend(updates.into_iter().map(TournamentNews::Changed).chain(tables));
        }
    }

    fn try_next_round(&mut self, presence: &Presence, cx: &mut Context) {
        let candidates = self.candidates();
        let names = || candidates.iter().filter_map(|&at| Some((at, self.tournament.name(at)?)));
        let expected = names().filter_map(|(_, name)| presence.expected_until(name)).max();
        let patience = expected.map(|until| until.min(self.due + TOURNAMENT_RETURN));
        if patience.is_some_and(|until| cx.now < until) {
            return self.wait_for_players(patience);
        }
        let present: Vec<_> = names().filter(|it| presence.has(it.1)).map(|it| it.0).collect();
        let is_final = self.tournament.heading.state == State::Final;
        let is_replay = self.finals().next().is_some();
        let grace_ends = self.due + seconds(self.tournament.heading.rules.grace);
        // The finalists of a replay are called even if absent, and then have the grace time.
        match if is_replay { &candidates[..] } else { &present[..] } {
            &[first, second, ..] if is_final => self.open_round(vec![[first, second].into()], cx),
            [_, _, ..] => self.open_round(pair_round(&self.tournament, &present), cx),
            &[only] if is_replay => self.end(Some(only)),
            _ if !is_final => self.wait_for_players(None),
            _ if cx.now < grace_ends => self.wait_for_players(Some(grace_ends)),
            _ => self.end(self.in_order(|out| out != Some(Out::Removed)).first().copied()),
        }
    }

    /// Who may play in the next round, in order.
    fn candidates(&self) -> Vec<u16> {
        let mut players = self.in_order(|out| out.is_none());
        if let Some(drawn) = self.finals().next() {
            players.retain(|player| drawn.players.contains(player));
        }
        players
    }

    fn in_order(&self, wanted: impl Fn(Option<Out>) -> bool) -> Vec<u16> {
        let entrant = |at: u16| self.tournament.entrants.get(usize::from(at));
        let order = self.tournament.ranking().into_iter().map(|row| row.entrant);
        order.filter(|&at| entrant(at).is_some_and(|them| wanted(them.out))).collect()
    }

    fn open_round(&mut self, round: Vec<PerSeat<u16>>, cx: &mut Context) {
        let heading = &mut self.tournament.heading;
        (heading.round, heading.wait) = (heading.round.min(heading.rounds) + 1, None);
        for players in round {
            let names: Vec<_> =
                players.iter().filter_map(|&at| self.tournament.name(at).cloned()).collect();
            let table = <[Name; 2]>::try_from(names).ok().map(|players| {
                let (table, rules) = (self.free_table(cx), self.tournament.heading.rules.clone());
                self.untold.tables.push(TournamentNews::OpenTable { table, rules, players });
                table
            });
            self.untold.pairings.push(self.tournament.pairings.len() as u16);
            self.tournament.pairings.push(Pairing {
                round: self.tournament.heading.round,
                players,
                table,
                match_id: None,
                outcome: table.is_none().then_some(Outcome::Won(Seat::ZERO)),
                score: PerSeat::new(),
            });
        }
        self.note_activity(cx.now);
    }

    /// An id that neither an open table has, nor one that is about to be opened.
    fn free_table(&self, cx: &mut Context) -> TableId {
        loop {
            let id = TableId::random(cx.rng, false);
            let opens =
                |news: &_| matches!(news, TournamentNews::OpenTable { table, .. } if *table == id);
            if (cx.table_is_free)(id) && !cx.news.iter().chain(&self.untold.tables).any(opens) {
                return id;
            }
        }
    }

    fn finals(&self) -> impl Iterator<Item = &Pairing> {
        let rounds = self.tournament.heading.rounds;
        self.tournament.pairings.iter().rev().take_while(move |pairing| pairing.round > rounds)
    }

    /// Who is champion once the latest final has ended, unless it is to be played again.
    fn winner_of_final(&self) -> Option<u16> {
        let latest = self.finals().next()?;
        let is_replayed = latest.outcome == Some(Outcome::Drawn) && self.finals().count() == 1;
        // The finalist who is first in order has the first seat.
        latest.winner().or(latest.players.first().copied()).filter(|_| !is_replayed)
    }

    /// The pairings without an outcome, with their places. Only the latest round has any.
    fn in_play(&self) -> impl Iterator<Item = (usize, &Pairing)> {
        (self.tournament.pairings.iter().enumerate().rev())
            .take_while(|(_, pairing)| pairing.round == self.tournament.heading.round)
            .filter(|(_, pairing)| pairing.outcome.is_none())
    }

    fn change_pairing(&mut self, table: TableId, change: impl FnOnce(&mut Pairing)) {
        let place = self.in_play().find(|(_, pairing)| pairing.table == Some(table));
        if let Some((at, _)) = place {
            change(&mut self.tournament.pairings[at]);
            self.untold.pairings.push(at as u16);
        }
    }

    /// Returns the name as it was entered.
    fn set_out(&mut self, name: &Name, out: Option<Out>) -> Option<Name> {
        let at = self.tournament.find(name)?;
        let entrant = self.tournament.entrants.get_mut(usize::from(at))?;
        entrant.out = out;
        self.untold.entrants.push(at);
        Some(entrant.name.clone())
    }

    fn schedule(&mut self, due: Duration) {
        self.due = due;
        let before = self.tournament.heading.wait.replace(Wait::Pause(0));
        self.untold.heading |= !matches!(before, Some(Wait::Pause(_)));
    }

    fn wait_for_players(&mut self, patience: Option<Duration>) {
        self.patience = patience;
        let before = self.tournament.heading.wait.replace(Wait::Players);
        self.untold.heading |= before != Some(Wait::Players);
    }

    /// What the next round waits for, with the time that is left `now`.
    fn wait(&self, now: Duration) -> Option<Wait> {
        self.tournament.heading.wait.map(|wait| match wait {
            Wait::Pause(_) => Wait::Pause(self.due.saturating_sub(now).as_millis() as u32),
            other => other,
        })
    }

    /// A match in play is no idleness, however long it takes.
    fn idle_at(&self) -> Option<Duration> {
        self.in_play().next().is_none().then(|| self.last_activity + TOURNAMENT_IDLE)
    }
}

fn seconds(seconds: u32) -> Duration {
    Duration::from_secs(seconds.into())
}
