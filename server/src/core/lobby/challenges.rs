//! The challenges that wait for an answer. Both people are told when one begins and when it ends.

use std::time::Duration;

use craps_protocol::{Challenge, ChallengeEnd, Code, LobbyNews, Name, Refusal, Rules, limits};

use super::Context;
use crate::core::{Peer, Result};

/// Oldest first, which is the order in which they lapse.
#[derive(Default)]
pub(super) struct Challenges(Vec<Open>);

struct Open {
    from: Peer,
    to: Peer,
    offer: Challenge,
    lapses: Duration,
}

impl Challenges {
    pub(super) fn add(&mut self, from: Peer, to: Peer, offer: Challenge, cx: &mut Context) {
        for peer in [from, to] {
            cx.tell(peer, LobbyNews::Challenged(offer.clone()));
        }
        self.0.push(Open { from, to, offer, lapses: cx.now + limits::CHALLENGE });
    }

    pub(super) fn next_lapse(&self) -> Option<Duration> {
        self.0.first().map(|first| first.lapses)
    }

    pub(super) fn forget_between(&mut self, pair: [Peer; 2]) {
        self.0.retain(|open| !(pair.contains(&open.from) && pair.contains(&open.to)));
    }

    pub(super) fn end_from(&mut self, from: Peer, end: ChallengeEnd, cx: &mut Context) {
        self.end(|open| (open.from == from).then_some(end), None, cx);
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
        self.0.retain(|open| {
            let Some(end) = end(open) else { return true };
            let Challenge { from, to, .. } = &open.offer;
            for peer in [open.from, open.to].into_iter().filter(|&peer| Some(peer) != gone) {
                cx.tell(peer, LobbyNews::ChallengeOver { from: from.clone(), to: to.clone(), end });
            }
            false
        });
    }

    /// The challenger and the rules of the one challenge that an answer means.
    pub(super) fn find(&self, to: Peer, from: Option<&Name>) -> Result<(Peer, Rules)> {
        let key = from.map(Name::key);
        let meant = |open: &&Open| {
            open.to == to && key.as_ref().is_none_or(|key| *key == open.offer.from.key())
        };
        let mut found = self.0.iter().filter(meant);
        let why = match (found.next(), found.next(), from) {
            (Some(only), None, _) => return Ok((only.from, only.offer.rules.clone())),
            (Some(_), Some(_), _) => return Err(Refusal::several_challenges()),
            (None, _, Some(from)) => {
                format!("You have no challenge from {from}. One lapses after a minute.")
            }
            (None, _, None) => return Err(Refusal::no_challenge()),
        };
        Err(Refusal::new(Code::NoChallenge, why))
    }
}
