//! Challenges. Accepting one takes both people out of the lobby, which ends every other challenge
//! to or from either, so only one of them becomes a table.

use std::{mem, time::Duration};

use craps_protocol::{
    Challenge, ChallengeEnd, Code, Doing, Game, LobbyNews, Name, Refusal, RuleChoices, limits,
};

use crate::tables::{Mode, Now, Peer, SavedSeat, Tables};

pub(super) struct OpenChallenge {
    from: Peer,
    to: Peer,
    offer: Challenge,
    pub lapses: Duration,
}

impl Tables {
    pub(in crate::tables) fn challenge(
        &mut self,
        from: Peer,
        to: &Name,
        game: Game,
        choices: &RuleChoices,
        now: Now,
    ) -> Result<(), Refusal> {
        let name = self.lobby.member(from)?.name.clone();
        if !matches!(self.mode, Mode::Server { .. }) {
            return Err(Refusal::new(
                Code::BadRules,
                "This host has one table, and opens no other.",
            ));
        }
        let to = self.find_member(to).and_then(|to| match to == from {
            true => Err(Refusal::new(Code::BadRequest, "You cannot challenge yourself.")),
            false => Ok(to),
        })?;
        let rules = self.rules_for(choices, game)?;
        self.openers.check_room(self.origin(from), &self.caps)?;
        self.lobby.member(from)?.chat.try_chat("Chat, with challenges,", now.elapsed)?;
        self.end_challenges(|open| (open.from == from).then_some(ChallengeEnd::Withdrawn));
        let offer = Challenge { from: name, to: self.lobby.member(to)?.name.clone(), rules };
        if let Some(news) = self.gathered_news_of(from) {
            self.outbox.tell(to, news);
        }
        for peer in [from, to] {
            self.tell_news(peer, LobbyNews::Challenged(offer.clone()));
        }
        self.lobby.challenges.push_back(OpenChallenge {
            from,
            to,
            offer,
            lapses: now.elapsed + limits::CHALLENGE,
        });
        Ok(())
    }

    pub(in crate::tables) fn answer_challenge(
        &mut self,
        to: Peer,
        from: Option<&Name>,
        accept: bool,
        now: Now,
    ) -> Result<(), Refusal> {
        self.lobby.member(to)?;
        let OpenChallenge { from, offer, .. } = self.find_challenge(to, from)?;
        let (from, rules) = (*from, offer.rules.clone());
        if !accept {
            self.end_challenges(|open| (open.from == from).then_some(ChallengeEnd::Declined));
            return Ok(());
        }
        let mut seats = Vec::new();
        for peer in [from, to] {
            let member = self.lobby.member(peer)?;
            seats.push(SavedSeat { name: member.name.clone(), token: member.token });
        }
        if seats.iter().any(|seat| self.tokens.contains_key(&seat.token)) {
            return Err(Refusal::new(Code::NoChallenge, "One of you has a seat already."));
        }
        let table = self.open_table(from, rules, false)?;
        self.tokens.extend(seats.iter().map(|seat| (seat.token, table)));
        self.at_table(table, now, |table, cx| table.keep_seats(seats, cx));
        let between_them =
            |open: &OpenChallenge| [(from, to), (to, from)].contains(&(open.from, open.to));
        self.lobby.challenges.retain(|open| !between_them(open));
        for peer in [from, to] {
            self.leave_lobby(peer, now);
            self.tell_news(peer, LobbyNews::Seated(table));
        }
        Ok(())
    }

    pub(super) fn end_challenges_of(&mut self, peer: Peer) {
        self.end_challenges(|open| match peer {
            _ if open.from == peer => Some(ChallengeEnd::Withdrawn),
            _ => (open.to == peer).then_some(ChallengeEnd::Absent),
        });
    }

    pub(super) fn end_lapsed_challenges(&mut self, now: Now) {
        if self.lobby.challenges.front().is_some_and(|first| first.lapses <= now.elapsed) {
            self.end_challenges(|open| {
                (open.lapses <= now.elapsed).then_some(ChallengeEnd::Lapsed)
            });
        }
    }

    /// Ends each challenge for which `end` gives a reason, and tells both people.
    fn end_challenges(&mut self, end: impl Fn(&OpenChallenge) -> Option<ChallengeEnd>) {
        for open in mem::take(&mut self.lobby.challenges) {
            let Some(end) = end(&open) else {
                self.lobby.challenges.push_back(open);
                continue;
            };
            let Challenge { from, to, .. } = open.offer;
            for peer in [open.from, open.to] {
                if self.lobby.members.contains_key(&peer) {
                    self.tell_news(
                        peer,
                        LobbyNews::ChallengeOver { from: from.clone(), to: to.clone(), end },
                    );
                }
            }
        }
    }

    fn find_member(&self, name: &Name) -> Result<Peer, Refusal> {
        let key = name.key();
        self.lobby.named.get(&key).copied().ok_or_else(|| {
            let why = match self.lobby.people.values().find(|person| person.name.key() == key) {
                Some(person) if person.doing == Doing::Playing => {
                    format!("{} is playing at a table.", person.name)
                }
                Some(person) => format!("{} is watching a table.", person.name),
                None => format!("Nobody called {name} is here."),
            };
            Refusal::new(Code::NoPerson, why)
        })
    }

    fn find_challenge(&self, to: Peer, from: Option<&Name>) -> Result<&OpenChallenge, Refusal> {
        let key = from.map(Name::key);
        let meant = |open: &&OpenChallenge| {
            open.to == to && key.as_ref().is_none_or(|key| *key == open.offer.from.key())
        };
        let mut found = self.lobby.challenges.iter().filter(meant);
        let why = match (found.next(), found.next(), from) {
            (Some(only), None, _) => return Ok(only),
            (Some(_), Some(_), _) => return Err(Refusal::several_challenges()),
            (None, _, Some(from)) => {
                format!("You have no challenge from {from}. One lapses after a minute.")
            }
            (None, _, None) => return Err(Refusal::no_challenge()),
        };
        Err(Refusal::new(Code::NoChallenge, why))
    }
}
