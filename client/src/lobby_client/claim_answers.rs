//! Picks the answer to a claim out of the lobby's replies.
//!
//! A refusal does not say which request it is for, and a refused claim's code is deleted. So a
//! `RefreshLobby` goes just ahead of each claim. The server answers in order, so the first refusal
//! after that `UpToDate` can only be the claim's.

use std::collections::VecDeque;

use craps_protocol::{LobbyNews, Reply, Request};
use tokio::sync::oneshot;

use crate::failure::Failure;

pub(super) type Answer = oneshot::Sender<Result<Reply, Failure>>;

#[derive(Default)]
pub(super) struct ClaimAnswers {
    /// One entry for each `UpToDate` that is due, with the claim that follows it, if any.
    refreshes: VecDeque<Option<Answer>>,
    /// The claim that the server answers next.
    next: Option<Answer>,
}

impl ClaimAnswers {
    /// Notes a request that is not a claim.
    pub(super) fn note(&mut self, request: &Request) {
        if matches!(request, Request::RefreshLobby) {
            self.refreshes.push_back(None);
        }
    }

    /// Notes a claim, and returns the request to send just before it.
    pub(super) fn expect(&mut self, answer: Answer) -> Request {
        self.refreshes.push_back(Some(answer));
        Request::RefreshLobby
    }

    /// Gives `reply` back, unless it belongs to a claim.
    pub(super) fn take(&mut self, reply: Reply) -> Option<Reply> {
        match reply {
            // Entering ends with an `UpToDate` of its own.
            Reply::Lobby(LobbyNews::Entered { .. }) => self.refreshes.push_front(None),
            Reply::Lobby(LobbyNews::UpToDate)
                if let Some(Some(claim)) = self.refreshes.pop_front() =>
            {
                self.next = Some(claim);
                return None;
            }
            Reply::Refused(why) if let Some(claim) = self.next.take() => {
                drop(claim.send(Err(why.into())));
                return None;
            }
            Reply::Claimed(_) if let Some(claim) = self.next.take() => {
                drop(claim.send(Ok(reply)));
                return None;
            }
            _ => {}
        }
        Some(reply)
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
        let [(first, mut made), (second, mut taken)] = [(); 2].map(|()| oneshot::channel());
        claims.note(&Request::RefreshLobby);
        claims.expect(first);
        claims.expect(second);

        // These answer what was sent before the claims.
        for reply in [UP_TO_DATE, refused(Code::NoPerson)] {
            assert_eq!(claims.take(reply.clone()), Some(reply));
        }
        let claimed = Reply::Claimed("Ana".parse().unwrap());
        for reply in [UP_TO_DATE, claimed.clone(), UP_TO_DATE, refused(Code::NameTaken)] {
            assert_eq!(claims.take(reply), None);
        }
        assert_eq!(made.try_recv().unwrap().unwrap(), claimed);
        assert!(taken.try_recv().unwrap().unwrap_err().is(Code::NameTaken));
        assert_eq!(claims.take(refused(Code::TooFast)), Some(refused(Code::TooFast)));
    }
}
