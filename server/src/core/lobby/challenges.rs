//! The challenges that wait for an answer. Both people are told when one begins and when it ends.

use std::{collections::VecDeque, time::Duration};

use craps_protocol::{Challenge, ChallengeEnd, Code, LobbyNews, Name, Refusal, Rules, limits};

use super::Context;
use crate::core::{Identity, Peer, Result};

#[derive(Default)]
pub(super) struct Challenges {
    /// Oldest first, which is the order in which they lapse.
    open: Vec<Open>,
    /// Those to which an answer may still be on its way, oldest first.
    ended: VecDeque<Ended>,
}

/// Which challenge an answer is for.
pub(crate) enum Meant {
    /// The one that this person made with these rules.
    Offer(Name, Rules),
    /// The one from this person, or else the only one. Protocol version 2 can say no more.
    Unnamed(Option<Name>),
}

struct Ended {
    to: Peer,
    offer: Challenge,
    at: Duration,
}

struct Open {
    from: Peer,
    challenger: Option<Identity>,
    to: Peer,
    offer: Challenge,
    lapses: Duration,
}

impl Challenges {
    pub(super) fn add(&mut self, from: Peer, to: Peer, offer: Challenge, cx: &mut Context) {
        for peer in [from, to] {
            cx.tell(peer, LobbyNews::Challenged(offer.clone()));
        }
        let challenger = cx.names.identity(from);
        self.open.push(Open { from, challenger, to, offer, lapses: cx.now + limits::CHALLENGE });
    }

    pub(super) fn next_lapse(&self) -> Option<Duration> {
        self.open.first().map(|first| first.lapses)
    }

    pub(super) fn forget_between(&mut self, pair: [Peer; 2]) {
        self.open.retain(|open| !(pair.contains(&open.from) && pair.contains(&open.to)));
    }

    pub(super) fn end_from(&mut self, from: Peer, end: ChallengeEnd, cx: &mut Context) {
        self.end(|open| (open.from == from).then_some(end), None, cx);
    }

    pub(super) fn withdraw_from(&mut self, person: &Identity, cx: &mut Context) {
        let is_theirs = |open: &Open| open.challenger.as_ref() == Some(person);
        self.end(|open| is_theirs(open).then_some(ChallengeEnd::Withdrawn), None, cx);
    }

    pub(super) fn has_from(&self, from: Peer) -> bool {
        self.open.iter().any(|open| open.from == from)
    }

    pub(super) fn end_all_of(&mut self, peer: Peer, gone: Option<Peer>, cx: &mut Context) {
        let end = |open: &Open| match open.from == peer {
            true => Some(ChallengeEnd::Withdrawn),
            false => (open.to == peer).then_some(ChallengeEnd::Absent),
        };
        self.end(end, gone, cx);
    }

    pub(super) fn end_lapsed(&mut self, cx: &mut Context) {
        let now = cx.now;
        if self.next_lapse().is_some_and(|first| first <= now) {
            self.end(|open| (open.lapses <= now).then_some(ChallengeEnd::Lapsed), None, cx);
        }
    }

    /// Ends each challenge for which `end` gives a reason. Someone who is `gone` is not told.
    fn end(
        &mut self,
        end: impl Fn(&Open) -> Option<ChallengeEnd>,
        gone: Option<Peer>,
        cx: &mut Context,
    ) {
        self.forget_ended(cx.now);
        self.open.retain(|open| {
            let Some(end) = end(open) else { return true };
            let Challenge { from, to, .. } = &open.offer;
            for peer in [open.from, open.to].into_iter().filter(|&peer| Some(peer) != gone) {
                cx.tell(peer, LobbyNews::ChallengeOver { from: from.clone(), to: to.clone(), end });
            }
            if end != ChallengeEnd::Declined {
                self.ended.push_back(Ended { to: open.to, offer: open.offer.clone(), at: cx.now });
            }
            false
        });
    }

    /// No answer is longer on its way than a connection may be silent.
    fn forget_ended(&mut self, now: Duration) {
        while self.ended.pop_front_if(|ended| ended.at + limits::SILENCE <= now).is_some() {}
    }

    /// The challenger and the rules of the one challenge that an answer means.
    pub(super) fn find(
        &mut self,
        to: Peer,
        meant: &Meant,
        accept: bool,
        cx: &mut Context,
    ) -> Result<(Peer, Rules)> {
        self.forget_ended(cx.now);
        let from = match meant {
            Meant::Offer(from, _) => Some(from),
            Meant::Unnamed(from) => from.as_ref(),
        };
        let key = from.map(Name::key);
        let fits = |offer: &Challenge| key.as_ref().is_none_or(|key| *key == offer.from.key());
        let mut found = self.open.iter().filter(|open| open.to == to && fits(&open.offer));
        let Open { from: challenger, offer, .. } = match (found.next(), found.next()) {
            (Some(only), None) => only,
            (Some(_), Some(_)) => return Err(Refusal::several_challenges()),
            (None, _) => {
                return Err(from.map_or_else(Refusal::no_challenge, Refusal::no_challenge_from));
            }
        };
        let is_other =
            |ended: &Ended| ended.to == to && fits(&ended.offer) && ended.offer != *offer;
        let changed = || {
            let from = &offer.from;
            let why = format!("{from}'s challenge is a new one. Read its rules, and answer again.");
            Err(Refusal::new(Code::NoChallenge, why))
        };
        match meant {
            Meant::Offer(_, rules) if *rules != offer.rules => changed(),
            // It may be meant for the earlier one. Telling this one again lets a script answer again.
            Meant::Unnamed(_) if accept && self.ended.iter().any(is_other) => {
                self.ended.retain(|ended| !is_other(ended));
                cx.tell(to, LobbyNews::Challenged(offer.clone()));
                changed()
            }
            _ => Ok((*challenger, offer.rules.clone())),
        }
    }
}
