//! Keeps a slip at the keyboard from staking chips or ending a visit. Piped lines need no such care.

use craps_protocol::{Code, Match};
use tokio::time::{Instant, timeout};

use crate::{
    environment::Lines,
    failure::Failure,
    session::{Answer, Ask, Prompt},
    table_client::{TableCommand, TypedAnswer, is_all_in},
    text::{narration::ALL_IN, typed::KEY_REPEAT},
};

#[derive(Default)]
pub(super) struct SlipGuard {
    last_line: Option<Instant>,
    was_empty: bool,
    /// An empty line that answers this question, unless another follows it at once.
    doubtful: Option<Prompt>,
    /// The question to which staking every chip has been typed once.
    warned: Option<Prompt>,
}

impl SlipGuard {
    /// Whether to act on `line` now. An empty one may come from a held Enter, or lie in a paste.
    pub(super) fn admits(&mut self, line: &str, prompt: Option<Prompt>, now: Instant) -> bool {
        let hurried = self.last_line.replace(now).is_some_and(|last| now < last + KEY_REPEAT);
        let was_empty = std::mem::replace(&mut self.was_empty, line.is_empty());
        self.doubtful = None;
        match prompt {
            _ if !line.is_empty() => true,
            None | Some(Prompt { ask: Ask::Roll, .. }) => !hurried || !was_empty,
            Some(prompt) => {
                self.doubtful = (!hurried).then_some(prompt);
                false
            }
        }
    }

    /// When an empty line that was kept back proves to stand alone.
    pub(super) fn deadline(&self) -> Option<Instant> {
        self.doubtful.and(self.last_line).map(|last| last + KEY_REPEAT)
    }

    /// The question that the empty line answers.
    pub(super) fn settle(&mut self) -> Option<Prompt> {
        self.doubtful.take()
    }

    /// What `typed` answers in a match for two, where more is at stake than in solo play.
    pub(super) fn answer(
        &mut self,
        typed: TypedAnswer,
        prompt: Prompt,
        state: &Match,
    ) -> Result<Answer, Failure> {
        if let (TypedAnswer::Bare(_), Ask::Again) = (&typed, prompt.ask) {
            return Err(Failure::refused(Code::BadRequest, "Type yes or no, or say TEXT to talk."));
        }
        let answer = typed.to(Some(prompt.ask))?;
        if let (Ask::Wager { most, .. }, &Answer::Wager(amount)) = (prompt.ask, &answer)
            && is_all_in(state, amount, most)
            && self.warned.replace(prompt) != Some(prompt)
        {
            let warning = format!("{ALL_IN} Type it again to stake it.");
            return Err(Failure::refused(Code::BadWager, warning));
        }
        Ok(answer)
    }
}

/// Drops the lines that were pasted after `first`, if that is prose: a `no` or a `10` among them is
/// no answer. Returns whether any of them had text.
pub(super) async fn drop_rest_of_paste(first: &TableCommand, input: &mut Lines) -> bool {
    let mut dropped = false;
    if first.is_prose() {
        while let Ok(Ok(line)) = timeout(KEY_REPEAT, input.next()).await {
            dropped |= !line.is_empty();
        }
    }
    dropped
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use craps_protocol::{Seat, Step};

    use super::*;

    #[test]
    fn a_held_enter_seals_once() {
        let step = Step { match_id: "m4c2r7xq5hd3kw6b".parse().unwrap(), seq: 1 };
        let prompt = Some(Prompt { seat: Seat::ZERO, ask: Ask::Bets, step });
        let (mut guard, start, mut seals) = (SlipGuard::default(), Instant::now(), 0);
        // A key repeats after half a second, and then 30 times a second.
        for millis in [0].into_iter().chain((500..3000).step_by(33)) {
            let now = start + Duration::from_millis(millis);
            if guard.deadline().is_some_and(|deadline| deadline <= now) {
                seals += u32::from(guard.settle() == prompt);
            }
            seals += u32::from(guard.admits("", prompt, now));
        }
        assert_eq!((seals, guard.deadline()), (1, None));
    }
}
