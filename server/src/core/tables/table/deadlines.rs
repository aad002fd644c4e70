//! Each seat's clock and grace time, and the status that tells everyone about them.

use std::time::Duration;

use craps_protocol::{
    Awaited, CloseReason, EarlyEnd, Fact, Match, Reply, Rules, Seat, SeatStatus, Status, limits,
};

use super::{Context, Submission, Table, pausable_timer::Countdown};

/// A share is owed for a moment on every roll. Only one owed this long is worth a status.
const LATE_SHARE: Duration = Duration::from_secs(1);
/// Changes in the number of watchers are gathered this long, so a crowd arriving floods nobody.
const HEAD_COUNT: Duration = Duration::from_millis(250);

pub(super) struct Deadlines {
    clock: Option<[Countdown; 2]>,
    grace: Option<[Countdown; 2]>,
    /// In seconds. Before the first match the grace time may be shorter, since nothing is at stake.
    full_grace: u32,
    /// What the last status said; nothing if another is due whatever has changed.
    told: Option<Presence>,
    status_due: Option<Duration>,
}

/// The part of a status that clients cannot work out from events.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Presence {
    in_play: bool,
    present: [bool; 2],
    delays: [bool; 2],
    sealed: [bool; 2],
}

impl Deadlines {
    pub(super) fn new(rules: &Rules, timed: bool) -> Self {
        Self {
            clock: (timed && rules.clock > 0).then(|| [Countdown::new(rules.clock); 2]),
            grace: timed.then(|| [Countdown::new(rules.grace.min(limits::UNSTARTED_GRACE)); 2]),
            full_grace: rules.grace,
            told: None,
            status_due: None,
        }
    }

    pub(super) fn allow_full_grace(&mut self) {
        self.grace.iter_mut().flatten().for_each(|grace| *grace = Countdown::new(self.full_grace));
    }

    pub(super) fn note_event(&mut self, fact: &Fact) {
        if let Fact::MatchStarted(_) = fact {
            self.allow_full_grace();
        }
        // Clients know that an event uses up the seals, so that change needs no status.
        self.told.iter_mut().for_each(|told| told.sealed = [false; 2]);
        if !matches!(fact, Fact::Wagered(_) | Fact::Sealed(_)) {
            self.new_turn();
        }
    }

    pub(super) fn new_turn(&mut self) {
        self.clock.iter_mut().chain(&mut self.grace).flatten().for_each(Countdown::reset);
        // A countdown that people are looking at has just jumped.
        self.told.take_if(|told| told.delays.contains(&true));
    }

    pub(super) fn tell_status(&mut self) {
        self.told = None;
    }

    pub(super) fn tell_status_soon(&mut self, now: Duration) {
        self.status_due.get_or_insert(now + HEAD_COUNT);
    }

    fn grace(&self, seat: Seat) -> Option<&Countdown> {
        self.grace.as_ref().map(|grace| &grace[seat.index()])
    }
}

impl Table {
    /// Starts and stops the countdowns as things now stand, and tells everyone what is unusual.
    pub(super) fn keep_time(&mut self, cx: &mut Context) {
        let keeps_waiting = Seat::BOTH.map(|seat| self.keeps_waiting(seat));
        for (grace, run) in self.deadlines.grace.iter_mut().flatten().zip(keeps_waiting) {
            grace.run_if(run, cx.now);
        }
        let runs =
            Seat::BOTH.map(|seat| self.is_on_the_clock(seat) && !keeps_waiting.contains(&true));
        for (clock, run) in self.deadlines.clock.iter_mut().flatten().zip(runs) {
            clock.run_if(run, cx.now);
        }

        let presence = Some(self.presence(cx.now));
        let due = self.deadlines.status_due.is_some_and(|due| due <= cx.now);
        if due || presence != self.deadlines.told {
            (self.deadlines.told, self.deadlines.status_due) = (presence, None);
            self.name_watchers(cx);
            self.announce(&Reply::Status(self.status(cx.now)), cx);
        }
    }

    pub(crate) fn next_deadline(&self) -> Option<Duration> {
        let deadlines = &self.deadlines;
        let graces = self.seated().filter_map(|(seat, _)| {
            let grace = deadlines.grace(seat)?;
            let (since, ends) = grace.since().zip(grace.ends())?;
            let shown = deadlines.told.is_some_and(|told| told.delays[seat.index()]);
            Some(if shown { ends } else { ends.min(since + LATE_SHARE) })
        });
        graces
            .chain(deadlines.clock.iter().flatten().filter_map(Countdown::ends))
            .chain(deadlines.status_due)
            .min()
    }

    /// Ends the match if a countdown has run out.
    pub(crate) fn wake(&mut self, cx: &mut Context) {
        self.alarm = None;
        let graces =
            self.seated().filter_map(|(seat, _)| Some((self.deadlines.grace(seat)?.ends()?, seat)));
        if let Some((_, seat)) =
            graces.filter(|&(ends, _)| ends <= cx.now).min_by_key(|&(ends, _)| ends)
        {
            // A player who is away too, or late with a share, does not win on time.
            let deserted = self.presence(cx.now).delays == [true; 2];
            let end = if deserted { EarlyEnd::Abandon } else { EarlyEnd::Timeout(seat) };
            self.end_and_close(end, CloseReason::Timeout, cx);
        } else if let Some(clocks) = self.deadlines.clock {
            match clocks.map(|clock| clock.ends().is_some_and(|ends| ends <= cx.now)) {
                [true, true] => self.end_early(EarlyEnd::Abandon, cx),
                [true, false] => self.end_early(EarlyEnd::Timeout(Seat::ZERO), cx),
                [false, true] => self.end_early(EarlyEnd::Timeout(Seat::ONE), cx),
                [false, false] => {}
            }
        }
    }

    pub(super) fn status(&self, now: Duration) -> Status {
        let millis = |countdown: &Countdown| countdown.left(now).as_millis() as u32;
        let delays = self.presence(now).delays;
        let seats = self.seated().map(|(seat, player)| SeatStatus {
            name: player.saved.name.clone(),
            present: player.peer.is_some(),
            awaited: self.awaited(seat),
            grace_ms: self.deadlines.grace(seat).filter(|_| delays[seat.index()]).map(millis),
        });
        // A seat that has sealed may have less left than one that is still on the clock.
        let clocks = self.deadlines.clock.iter().flatten().filter(|_| self.is_in_play());
        let clock = clocks
            .zip(Seat::BOTH)
            .min_by_key(|&(clock, seat)| (!self.is_on_the_clock(seat), clock.left(now)))
            .map(|(clock, _)| clock);
        Status {
            step: self.state.as_ref().map(Match::step),
            seats: seats.collect(),
            watchers: self.watchers.len() as u32,
            clock_ms: clock.map(millis),
            clock_runs: clock.is_some() && !delays.contains(&true),
        }
    }

    fn presence(&self, now: Duration) -> Presence {
        let mut presence = Presence { in_play: self.is_in_play(), ..Presence::default() };
        for (seat, player) in self.seated() {
            let present = player.peer.is_some();
            let since = self.deadlines.grace(seat).and_then(Countdown::since);
            let late = since.is_some_and(|since| since + LATE_SHARE <= now);
            presence.present[seat.index()] = present;
            presence.sealed[seat.index()] = matches!(player.submission, Some(Submission::Seal(_)));
            presence.delays[seat.index()] =
                !present || late || self.awaited(seat) == Some(Awaited::Ready);
        }
        presence
    }

    /// Whether a seat is away, or owes something that no clock covers.
    fn keeps_waiting(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|player| {
            player.peer.is_none() || (self.awaited(seat).is_some() && !self.decides(seat))
        })
    }

    /// Whether the table waits for the player, and not for what a client sends by itself.
    fn decides(&self, seat: Seat) -> bool {
        match self.awaited(seat) {
            Some(Awaited::Seal) => {
                self.in_play().is_some_and(|state| state.rolls_left() != Some(0))
            }
            awaited => matches!(awaited, Some(Awaited::Wager | Awaited::Roll)),
        }
    }

    fn is_on_the_clock(&self, seat: Seat) -> bool {
        seat.index() < self.players.len() && self.decides(seat)
    }
}
