//! The tournaments: who may command one, when its rounds start, who meets whom, and who wins.
//!
//! It knows names and the ids of tables, but no connections and no matches. Whatever must outlive
//! a restart is in each [`Tournament`], so only the deadlines start afresh.

mod pairing;
mod presence;
mod refusals;
mod running;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeSet, VecDeque},
    time::Duration,
};

use craps_protocol::{
    MatchId, Name, PerSeat, Rules, TableId, Time, TournamentId,
    tournament::{Brief, Command, Heading, Out, Outcome, State, Tournament, Update},
};
pub use pairing::pair_round;
use presence::Presence;
use rand::rngs::StdRng;
use running::Running;

use super::Result;

/// The ended tournaments that the lobby still shows.
pub(crate) const SHOWN_ENDED: usize = 8;
/// The rows from the top of the ranking that a table is told.
const BRIEF_ROWS: usize = 8;

pub(super) struct Context<'a> {
    /// Play time, which stands still while the server keeps players from playing.
    pub(super) now: Duration,
    pub(super) time: Time,
    pub(super) rng: &'a mut StdRng,
    /// A round that is due waits for this.
    pub(super) can_start_matches: bool,
    pub(super) table_is_free: &'a dyn Fn(TableId) -> bool,
    pub(super) news: Vec<TournamentNews>,
}

/// What the tournaments have decided. A change comes before the tables that it opens or ends.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum TournamentNews {
    /// To be stored, and then told.
    Changed(Update),
    /// A table for one match, with its seats kept for these players.
    OpenTable { table: TableId, rules: Rules, players: [Name; 2] },
    /// This player loses at once, which [`Tournaments::table_ended`] is then to report.
    Forfeit { table: TableId, name: Name },
    /// The table is to close without a winner. Its pairing already says so.
    Abandon(TableId),
}

#[derive(Default)]
pub(super) struct Tournaments {
    /// Those that have not ended, oldest first.
    running: Vec<Running>,
    /// Those that ended last, in that order.
    ended: VecDeque<Tournament>,
    /// Of every tournament in the store, where a new one with the same id would overwrite it.
    used_ids: BTreeSet<TournamentId>,
    presence: Presence,
}

impl Tournaments {
    /// Resumes what was `stored`, in which the ended ones are in the order of their ending.
    pub(super) fn restore(
        stored: Vec<Tournament>,
        used_ids: BTreeSet<TournamentId>,
        now: Duration,
    ) -> Self {
        let mut all = Self { used_ids, ..Self::default() };
        for tournament in stored {
            if tournament.heading.state.has_ended() {
                all.keep_ended(tournament);
            } else {
                tournament.entrants.iter().for_each(|them| all.presence.expect(&them.name, now));
                all.running.push(Running::new(tournament, now));
            }
        }
        all
    }

    /// Obeys `who`, whose name is proved, or refuses and changes nothing.
    pub(super) fn command(
        &mut self,
        who: &Name,
        command: Command,
        cx: &mut Context,
    ) -> Result<TournamentId> {
        let id = match &command {
            Command::New { name, rounds, pause, rules } => {
                refusals::check_new(who, *rounds, *pause, rules, self.unended())?;
                let heading = Heading {
                    id: self.unused_id(cx.rng),
                    name: name.clone(),
                    organiser: who.clone(),
                    at: cx.time,
                    rules: rules.clone(),
                    rounds: *rounds,
                    pause: *pause,
                    state: State::Open,
                    round: 0,
                    wait: None,
                    paused: false,
                    players: 0,
                    notice: None,
                    champion: None,
                };
                let id = heading.id;
                self.running.push(Running::new(Tournament::new(heading), cx.now));
                id
            }
            Command::Enter(id)
            | Command::Leave(id)
            | Command::Start(id)
            | Command::Pause(id)
            | Command::Resume(id)
            | Command::Remove(id, _)
            | Command::Notice(id, _)
            | Command::Cancel(id) => {
                refusals::check(who, &command, self.find_unended(*id)?, self.unended())?;
                *id
            }
            _ => return Err(refusals::unknown_command()),
        };
        // Each change is stored and sent to the whole lobby. Leaving and resuming only undo these
        // two, so they are bounded without ever being refused.
        if matches!(command, Command::Enter(_) | Command::Pause(_))
            && self.running_mut(id).is_some_and(|running| !running.try_repeat(who, cx.now))
        {
            return Err(refusals::too_fast());
        }
        self.change(id, cx, |running, now| match command {
            Command::Enter(_) => running.enter(who),
            Command::Leave(_) => running.take_out(who, Out::Left),
            Command::Remove(_, name) => running.take_out(&name, Out::Removed),
            Command::Start(_) => running.start(now),
            Command::Pause(_) => running.set_paused(true, now),
            Command::Resume(_) => running.set_paused(false, now),
            Command::Notice(_, notice) => running.pin(notice),
            Command::Cancel(_) => running.end(None),
            _ => {}
        });
        Ok(id)
    }

    /// Ends anyone's tournament, for the host.
    pub(super) fn cancel(&mut self, id: TournamentId, cx: &mut Context) -> Result {
        self.find_unended(id)?;
        self.change(id, cx, |running, _| running.end(None));
        Ok(())
    }

    /// Notes whether the owner of a claimed name is in the lobby or watching.
    pub(super) fn set_present(&mut self, name: &Name, present: bool, cx: &mut Context) {
        if self.presence.set(name, present, cx.now) {
            self.advance(cx, |running| running.waits_for(name));
        }
    }

    /// Both players have come to `table`. A table of no tournament is ignored.
    pub(super) fn match_started(&mut self, table: TableId, id: MatchId, cx: &mut Context) {
        if let Some(tournament) = self.tournament_at(table) {
            self.change(tournament, cx, |running, _| running.match_started(table, id));
        }
    }

    /// `table` has closed, with an empty `score` if it had no match. Only the first report counts.
    pub(super) fn table_ended(
        &mut self,
        table: TableId,
        outcome: Outcome,
        score: PerSeat<u64>,
        cx: &mut Context,
    ) {
        let Some((tournament, pairing)) = self.running.iter().find_map(|it| it.at(table)) else {
            return;
        };
        for (seat, &player) in pairing.players.iter().enumerate() {
            let won = matches!(outcome, Outcome::Won(winner) if winner.index() == seat);
            let came = won || pairing.match_id.is_some();
            if let Some(name) = tournament.name(player).filter(|_| came) {
                self.presence.expect(name, cx.now);
            }
        }
        let id = tournament.heading.id;
        self.change(id, cx, |running, now| running.table_ended(table, outcome, score, now));
    }

    /// When [`Self::tick`] next has something to do, in play time.
    pub(super) fn next_deadline(&self) -> Option<Duration> {
        self.running.iter().filter_map(Running::next_deadline).min()
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        let now = cx.now;
        self.advance(cx, |running| running.next_deadline().is_some_and(|at| at <= now));
    }

    /// The table at which `name` has a pairing to finish.
    pub(super) fn seat_of(&self, name: &Name) -> Option<TableId> {
        self.running.iter().find_map(|running| running.seat_of(name))
    }

    /// The tournament that has a pairing to finish at `table`.
    pub(super) fn tournament_at(&self, table: TableId) -> Option<TournamentId> {
        self.running.iter().find_map(|running| Some(running.at(table)?.0.heading.id))
    }

    /// What is told at `table`, until its pairing has an outcome.
    pub(super) fn brief(&self, table: TableId) -> Option<Brief> {
        let (tournament, pairing) = self.running.iter().find_map(|running| running.at(table))?;
        let rows = (tournament.ranking().into_iter().enumerate())
            .filter(|(at, row)| *at < BRIEF_ROWS || pairing.players.contains(&row.entrant));
        Some(Brief { heading: tournament.heading.clone(), rows: rows.map(|it| it.1).collect() })
    }

    /// Those that ended last, and then those that have not. To send one, use [`Self::whole`].
    pub(super) fn shown(&self) -> impl Iterator<Item = &Tournament> {
        self.ended.iter().chain(self.unended())
    }

    /// The updates that tell all of a shown tournament, with what is left of its pause `now`.
    pub(super) fn whole(&self, id: TournamentId, now: Duration) -> Vec<Update> {
        match self.running.iter().find(|running| running.id() == id) {
            Some(running) => running.whole(now),
            None => self.find(id).map(Tournament::whole).unwrap_or_default(),
        }
    }

    fn unended(&self) -> impl Iterator<Item = &Tournament> + Clone {
        self.running.iter().map(Running::tournament)
    }

    fn find(&self, id: TournamentId) -> Option<&Tournament> {
        self.shown().find(|tournament| tournament.heading.id == id)
    }

    fn running_mut(&mut self, id: TournamentId) -> Option<&mut Running> {
        self.running.iter_mut().find(|running| running.id() == id)
    }

    fn find_unended(&self, id: TournamentId) -> Result<&Tournament> {
        refusals::check_unended(id, self.find(id))
    }

    fn unused_id(&mut self, rng: &mut StdRng) -> TournamentId {
        loop {
            let id = TournamentId::random(rng);
            if self.used_ids.insert(id) {
                return id;
            }
        }
    }

    /// Makes a change to one tournament, and then does whatever that allows.
    fn change(
        &mut self,
        id: TournamentId,
        cx: &mut Context,
        change: impl FnOnce(&mut Running, Duration),
    ) {
        if let Some(running) = self.running_mut(id) {
            change(running, cx.now);
            running.note_activity(cx.now);
        }
        self.advance(cx, |running| running.id() == id);
    }

    fn advance(&mut self, cx: &mut Context, which: impl Fn(&Running) -> bool) {
        for running in self.running.iter_mut().filter(|running| which(running)) {
            running.advance(&self.presence, cx);
        }
        let has_ended = |running: &mut Running| running.tournament().heading.state.has_ended();
        for running in self.running.extract_if(.., has_ended).collect::<Vec<_>>() {
            self.keep_ended(running.into_tournament());
        }
    }

    fn keep_ended(&mut self, tournament: Tournament) {
        if self.ended.len() == SHOWN_ENDED {
            self.ended.pop_front();
        }
        self.ended.push_back(tournament);
    }
}
