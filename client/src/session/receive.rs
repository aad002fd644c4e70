//! What the client makes of each reply.

use std::time::Duration;

use craps_protocol::{Awaited, CloseReason, Code, Event, Fact, Joined, Refusal, Reply, Status};

use super::{Arrival, ConnectionState, Effect, End, Notice, Session, Turn, Update};

impl Session {
    /// Checks a reply and acts on it.
    pub fn receive(&mut self, reply: Reply, now: Duration) {
        match reply {
            _ if self.ended => return,
            Reply::Joined(joined) => self.on_joined(joined),
            Reply::Event(event) => self.on_event(event),
            Reply::Status(status) => self.on_status(status),
            Reply::Chat(chat) => self.show(Update::Chat(chat)),
            Reply::Watchers(names) => self.show(Update::Watchers(names)),
            Reply::Notice(text) => self.show(Update::Notice(Notice::FromServer(text))),
            Reply::AtTournament(brief) => self.show(Update::Tournament(brief)),
            Reply::CalledToSeat if self.ticket().is_none() => {
                self.show(Update::CalledToSeat);
                return self.end(End::Done);
            }
            Reply::Refused(refusal) => self.on_refusal(refusal),
            Reply::Closed(reason) => self.on_closed(reason),
            Reply::Stopping => {
                self.effects.push_back(Effect::Disconnect);
                self.begin_outage("the server has stopped".into(), now);
            }
            Reply::Paused => {
                self.note_server_responded();
                self.show(Update::Notice(Notice::Paused));
            }
            Reply::Resumed => self.show(Update::Notice(Notice::Resumed)),
            _ => {}
        }
        self.advance();
        self.end_outage_if_live();
    }

    fn on_joined(&mut self, joined: Joined) {
        if let Err(why) = self.check_place(&joined) {
            return self.end(End::Cheated { why, event: None });
        }
        self.connection = ConnectionState::CatchingUp;
        let came_back = self.place().is_some();
        if !came_back {
            self.save_ticket(|ticket| ticket.joined = Some(joined.clone()));
        }
        if self.joined.replace(joined.clone()).is_none() {
            self.show(Update::Joined { joined, invite: None });
            if came_back {
                self.show(Update::Notice(Notice::SeatTakenBack));
            }
            if self.state().is_some() {
                self.effects.push_back(Effect::ShowCopy);
            }
        }
    }

    fn on_event(&mut self, event: Event) {
        let moment = match self.check_event(&event) {
            Ok(moment) => moment,
            Err(why) => return self.end(End::Cheated { why, event: Some(Box::new(event)) }),
        };
        self.note_server_responded();
        self.turn = Turn::default();
        self.effects.push_back(Effect::AppendEvent(event));
        match &moment.event.fact {
            Fact::MatchStarted(start) => self.save_ticket(|ticket| ticket.begin(start.id)),
            Fact::MatchEnded(_) if !self.is_leaving() => self.withdrawal = None,
            _ => {}
        }
        if self.joined.is_none() {
            // It is shown with the rest of our copy, if the seat is still there.
            return;
        }
        let arrival = if self.is_live() { Arrival::Live } else { Arrival::Missed };
        if let Fact::Wagered(wager) = &moment.event.fact
            && Some(wager.seat) == self.seat()
        {
            self.last_wager = wager.amount;
        }
        self.show(Update::Event(Box::new(moment), arrival));
    }

    fn on_status(&mut self, status: Status) {
        let awaited = self.seat().and_then(|seat| status.seats.get(seat.index())?.awaited);
        if let Err(why) = self.check_status(&status, awaited) {
            return self.end(End::Cheated { why, event: None });
        }
        self.connection = ConnectionState::Live;
        self.turn.ready_awaited = awaited == Some(Awaited::Ready);
        // A resignation that never arrived before a crash must not be usable later.
        if self.withdrawal.is_none() && self.ticket().is_some_and(|ticket| ticket.resigning) {
            self.save_ticket(|ticket| ticket.resigning = false);
        }
        self.show(Update::Status(status));
    }

    fn on_refusal(&mut self, refusal: Refusal) {
        match refusal.code {
            // An event overtook our request, and has already told us how things stand.
            Code::Stale => {}
            Code::TooFast if self.connection != ConnectionState::Joining => {
                self.refuse(refusal.into())
            }
            // We check every request before sending it, so any other refusal means we cannot go on.
            _ => self.end(End::Refused(refusal)),
        }
    }

    fn on_closed(&mut self, reason: CloseReason) {
        if self.joined.is_some() {
            self.show(Update::Closed(reason));
            return self.end(End::Done);
        }
        if self.ticket().is_some() && !self.resumed {
            let why = "The server closed the table before it seated you. Try again later.";
            return self.end(End::Refused(Refusal::new(Code::NoTable, why)));
        }
        if let Some(state) = self.state() {
            self.show(Update::Notice(Notice::EndedMeanwhile(Box::new(state.clone()))));
        }
        self.end(End::SeatGone);
    }
}
