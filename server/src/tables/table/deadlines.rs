//! The turn's clock and each seat's grace time, and the status that tells everyone about them.

use std::time::Duration;

use craps_protocol::{
    Awaited, CloseReason, EarlyEnd, Match, Reply, Rules, Seat, SeatStatus, Status,
};

use super::{Context, Table, pausable_timer::Countdown};

/// A share is owed for a moment on every roll. Only one owed this long is worth a status.
const LATE_SHARE: Duration = Duration::from_secs(1);
/// Changes in the number of watchers are gathered this long, so a crowd arriving floods nobody.
const HEAD_COUNT: Duration = Duration::from_millis(250);

pub(super) struct Deadlines {
    clock: Option<Countdown>,
    grace: Option<[Countdown; 2]>,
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
}

impl Deadlines {
    pub(super) fn new(rules: &Rules, timed: bool) -> Self {
        Self {
            clock: (timed && rules.clock > 0).then(|| Countdown::new(rules.clock)),
            grace: timed.then(|| [Countdown::new(rules.grace); 2]),
            told: None,
            status_due: None,
        }
    }

    pub(super) fn new_turn(&mut self) {
        self.clock.iter_mut().chain(self.grace.iter_mut().flatten()).for_each(Countdown::reset);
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
    pub(super) fn keep_time(&mut self, cx: &mut Context<'_>) {
        let keeps_waiting = Seat::BOTH.map(|seat| self.keeps_waiting(seat));
        for (grace, run) in self.deadlines.grace.iter_mut().flatten().zip(keeps_waiting) {
            grace.run_if(run, cx.now);
        }
        let clock_runs = self.shooter().is_some() && !keeps_waiting.contains(&true);
        if let Some(clock) = &mut self.deadlines.clock {
            clock.run_if(clock_runs, cx.now);
        }

        let presence = Some(self.presence(cx.now));
        let due = self.deadlines.status_due.is_some_and(|due| due <= cx.now);
        if due || presence != self.deadlines.told {
            (self.deadlines.told, self.deadlines.status_due) = (presence, None);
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
            .chain(deadlines.clock.and_then(|clock| clock.ends()))
            .chain(deadlines.status_due)
            .min()
    }

    /// Ends the match if a countdown has run out.
    pub(crate) fn wake(&mut self, cx: &mut Context<'_>) {
        self.alarm = None;
        let graces =
            self.seated().filter_map(|(seat, _)| Some((self.deadlines.grace(seat)?.ends()?, seat)));
        if let Some((_, seat)) =
            graces.filter(|&(ends, _)| ends <= cx.now).min_by_key(|&(ends, _)| ends)
        {
            // Nobody wins by waiting who is away too, or late with a share.
            let deserted = self.presence(cx.now).delays == [true; 2];
            self.stop(if deserted { EarlyEnd::Abandon } else { EarlyEnd::Timeout(seat) }, cx);
            self.close(CloseReason::Timeout, cx);
        } else if let Some(shooter) = self.shooter()
            && self
                .deadlines
                .clock
                .and_then(|clock| clock.ends())
                .is_some_and(|ends| ends <= cx.now)
        {
            self.stop(EarlyEnd::Timeout(shooter), cx);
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
        let clock = self.deadlines.clock.as_ref().filter(|_| self.is_in_play());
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
            presence.delays[seat.index()] =
                !present || late || self.awaited(seat) == Some(Awaited::Ready);
        }
        presence
    }

    /// Whether a seat is away, or owes something that no clock covers.
    fn keeps_waiting(&self, seat: Seat) -> bool {
        self.players.get(seat.index()).is_some_and(|player| {
            player.peer.is_none()
                || matches!(self.awaited(seat), Some(Awaited::Share | Awaited::Ready))
        })
    }

    fn shooter(&self) -> Option<Seat> {
        self.state.as_ref()?.phase().shooter()
    }
}
