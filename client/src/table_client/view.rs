//! What a frontend knows of its table, kept up by updates. It holds no rules.

use craps_protocol::{
    Awaited, GameKind, Invite, Joined, Match, Name, Phase, Seat, SeatStatus, Status,
    tournament::Brief,
};

use crate::{
    session::{Prompt, Update},
    text::{narration, notices, plural::count, tournament},
};

#[derive(Default)]
pub(crate) struct TableView {
    pub joined: Option<Joined>,
    /// The table's invite; local play has none.
    pub invite: Option<Invite>,
    /// The latest match.
    pub state: Option<Match>,
    pub status: Option<Status>,
    /// The first of those who watch. An old server gives only their number.
    pub watchers: Vec<Name>,
    /// The question that waits for an answer. The frontend takes it when it gives one.
    pub prompt: Option<Prompt>,
    /// The tournament whose table this is.
    pub tournament: Option<Brief>,
    /// Whether a tournament has called us away from watching.
    pub is_called_to_seat: bool,
}

impl TableView {
    /// Takes in an update. Returns its news, other than events and prompts, as sentences.
    pub(crate) fn apply(&mut self, update: &Update) -> Vec<String> {
        match update {
            Update::Joined { joined, invite } => {
                (self.joined, self.invite) = (Some(joined.clone()), invite.clone());
            }
            Update::Event(moment, _) => {
                (self.state, self.prompt) = (Some(moment.after.clone()), None)
            }
            Update::Prompt(prompt) => self.prompt = Some(*prompt),
            Update::Status(status) => {
                let before = self.status.replace(status.clone());
                if self.invite.is_some() {
                    return self.comings_and_goings(before.as_ref(), status);
                }
            }
            Update::Watchers(names) => {
                let before = std::mem::replace(&mut self.watchers, names.clone());
                let own = self.joined.as_ref().map(|joined| &joined.name);
                let new = names.iter().filter(|name| !before.contains(name) && Some(*name) != own);
                return new.map(narration::watcher).collect();
            }
            // It comes again with each new connection.
            Update::Tournament(brief) => {
                if self.tournament.replace((**brief).clone()).is_none() {
                    return tournament::brief(brief);
                }
            }
            Update::CalledToSeat => {
                self.is_called_to_seat = true;
                return vec![tournament::CALLED_TO_SEAT.to_owned()];
            }
            Update::Chat(chat) => return vec![narration::chat(chat)],
            Update::Notice(notice) => return vec![notices::notice(notice)],
            Update::Refused(failure) => return vec![failure.to_string()],
            Update::Closed(reason) => {
                self.prompt = None;
                return vec![narration::closed(*reason).to_owned()];
            }
            Update::Failed(_) => self.prompt = None,
            Update::Listening { .. } | Update::LaidOut(..) => {}
        }
        Vec::new()
    }

    /// Our seat; a watcher has none. Of two at one keyboard, the first.
    pub(crate) fn seat(&self) -> Option<Seat> {
        self.joined.as_ref()?.seat
    }

    /// Whether the user is needed in the lobby after this table, even if they did not come from there.
    pub(crate) fn leads_to_lobby(&self) -> bool {
        self.is_called_to_seat || (self.tournament.is_some() && self.seat().is_some())
    }

    /// Until we are in, that is taken to be the classic game.
    pub(crate) fn game(&self) -> GameKind {
        self.joined.as_ref().map_or(GameKind::Classic, |joined| joined.rules.game.kind())
    }

    /// Who has the dice.
    pub(crate) fn shooter(&self) -> Option<Seat> {
        self.state.as_ref()?.phase().shooter()
    }

    /// Who resigns, quits or talks now, where two share the keyboard.
    pub(crate) fn at_keyboard(&self) -> Seat {
        self.prompt.map(|prompt| prompt.seat).or(self.shooter()).unwrap_or(Seat::ZERO)
    }

    /// Whether `seat` has sealed its bets for the next roll of a casino match.
    pub(crate) fn is_ready(&self, seat: Seat) -> bool {
        let Some(state) = &self.state else { return false };
        let status = self.status.as_ref().filter(|status| status.step == Some(state.step()));
        match (state.kind(), state.phase()) {
            (GameKind::Classic, _) => false,
            (GameKind::Casino, Phase::Wager(_)) => status
                .and_then(|status| status.seats.get(seat.index()))
                .is_some_and(|seat| seat.awaited.is_none()),
            (GameKind::Casino, phase) => matches!(phase, Phase::Roll(_)),
        }
    }

    /// The seat that has sealed while the other has not.
    pub(crate) fn first_ready(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.is_ready(seat) && !self.is_ready(seat.other()))
    }

    /// Whether the second seat is still free.
    pub(crate) fn awaits_guest(&self) -> bool {
        self.invite.is_some() && self.status.as_ref().is_some_and(|status| status.seats.len() < 2)
    }

    fn comings_and_goings(&self, before: Option<&Status>, now: &Status) -> Vec<String> {
        let others =
            Seat::BOTH.into_iter().zip(&now.seats).filter(|&(seat, _)| Some(seat) != self.seat());
        let mut news: Vec<_> = others
            .filter_map(|(seat, now)| {
                let was = before.and_then(|before| before.seats.get(seat.index()));
                self.seat_news(was, now, before.is_some())
            })
            .collect();
        if before.map_or(0, |before| before.watchers) != now.watchers {
            news.push(match now.watchers {
                0 => "Nobody is watching now.".to_owned(),
                watchers => narration::watching(watchers),
            });
        }
        news
    }

    fn seat_news(
        &self,
        was: Option<&SeatStatus>,
        now: &SeatStatus,
        we_were_here: bool,
    ) -> Option<String> {
        let name = &now.name;
        let held = now.grace_ms.map(|ms| count(ms.div_ceil(1000).into(), "second", "seconds"));
        let late =
            |seat: &SeatStatus| seat.awaited == Some(Awaited::Share) && seat.grace_ms.is_some();
        let between = self.state.as_ref().is_some_and(|state| state.result().is_some());
        match was {
            // A challenge keeps both seats, so its second player has yet to come when the first does.
            None if !now.present && self.state.is_none() => {
                Some(format!("Waiting for {name} to sit down."))
            }
            Some(was) if now.present && !was.present && self.state.is_none() => {
                Some(format!("{name} sits down."))
            }
            _ if !now.present => {
                let news = was.is_none_or(|was| was.present);
                news.then(|| {
                    format!("{name} is away. Their seat is held for {}.", held.unwrap_or_default())
                })
            }
            None => we_were_here.then(|| format!("{name} sits down.")),
            Some(was) if !was.present => Some(format!("{name} is back.")),
            Some(was) if late(now) && !late(was) => Some(format!(
                "{name}'s client is not answering. It has {}.",
                held.unwrap_or_default()
            )),
            Some(was)
                if between && was.awaited == Some(Awaited::Ready) && now.awaited.is_none() =>
            {
                Some(format!("{name} wants to play again."))
            }
            Some(_) => None,
        }
    }
}
