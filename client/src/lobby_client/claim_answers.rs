//! Picks the answer to a claim out of the lobby's replies.
//!
//! A refusal does not say which request it is for, and a refused claim's code is deleted. So a
//! `RefreshLobby` goes just ahead of each claim. The server answers in order, so the first refusal
//! after that `UpToDate` can only be the claim's.

use std::collections::VecDeque;

use craps_protocol::{LobbyNews, Reply};

use super::LobbyEffect;

#[derive(Default)]
pub(super) struct ClaimAnswers {
    /// For each `UpToDate` that is due, whether a claim follows it.
    refreshes: VecDeque<bool>,
    /// Whether the server answers a claim next.
    is_next: bool,
}

impl ClaimAnswers {
    /// Notes a `RefreshLobby`.
    pub(super) fn expect(&mut self, claim_follows: bool) {
        self.refreshes.push_back(claim_follows);
    }

    /// How many claims have had no answer.
    pub(super) fn waiting(&self) -> usize {
        self.refreshes.iter().chain([&self.is_next]).filter(|&&claim| claim).count()
    }

    /// Gives `reply` back, unless it belongs to a claim. A claim's answer is added to `effects`.
    pub(super) fn take(
        &mut self,
        reply: Reply,
        effects: &mut VecDeque<LobbyEffect>,
    ) -> Option<Reply> {
        let answer = match reply {
            // Entering ends with an `UpToDate` of its own.
            Reply::Lobby(LobbyNews::Entered { .. }) => {
                self.refreshes.push_front(false);
                return Some(reply);
            }
            Reply::Lobby(LobbyNews::UpToDate) if self.refreshes.pop_front() == Some(true) => {
                self.is_next = true;
                return None;
            }
            Reply::Refused(why) if self.is_next => Err(why.into()),
            Reply::Claimed(_) if self.is_next => Ok(reply),
            _ => return Some(reply),
        };
        self.is_next = false;
        effects.push_back(LobbyEffect::Claimed(answer));
        None
    }
}

#[cfg(test)]
mod tests {
    use craps_protocol::{Code, Refusal};

    use super::*;

    const UP_TO_DATE: Reply = Reply::Lobby(LobbyNews::UpToDate);

    fn refused(code: Code) -> Reply {
        Reply::Refused(Refusal::new(code, "No."))
    }

    #[test]
    fn each_claim_gets_its_own_answer_and_the_lobby_gets_the_rest() {
        let mut claims = ClaimAnswers::default();
        let effects = &mut VecDeque::new();
        [false, true, true].into_iter().for_each(|claim_follows| claims.expect(claim_follows));

        // These answer what was sent before the claims.
        for reply in [UP_TO_DATE, refused(Code::NoPerson)] {
            assert_eq!(claims.take(reply.clone(), effects), Some(reply));
        }
        let claimed = Reply::Claimed("Ana".parse().unwrap());
        for reply in [UP_TO_DATE, claimed.clone(), UP_TO_DATE, refused(Code::NameTaken)] {
            assert_eq!(claims.take(reply, effects), None);
        }
        let [LobbyEffect::Claimed(made), LobbyEffect::Claimed(taken)] = effects.make_contiguous()
        else {
            panic!("{effects:?}")
        };
        assert_eq!(*made, Ok(claimed));
        assert!(taken.as_ref().unwrap_err().is(Code::NameTaken));
        assert_eq!(claims.take(refused(Code::TooFast), effects), Some(refused(Code::TooFast)));
    }
}
