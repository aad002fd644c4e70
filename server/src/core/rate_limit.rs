//! Rate limits.

use std::{collections::VecDeque, time::Duration};

use craps_protocol::{Code, Refusal, limits::RATE_WINDOW};

use super::Result;

/// Allows `MOST` uses in any stretch of [`RATE_WINDOW`].
#[derive(Debug, Default)]
pub(crate) struct RateLimit<const MOST: u32> {
    uses: VecDeque<Duration>,
}

impl<const MOST: u32> RateLimit<MOST> {
    /// Counts a use, if one is left.
    pub(crate) fn try_use(&mut self, now: Duration) -> bool {
        let allowed = !self.is_used_up(now);
        if allowed {
            self.uses.push_back(now);
        }
        allowed
    }

    pub(crate) fn is_used_up(&mut self, now: Duration) -> bool {
        self.recent(now) >= MOST as usize
    }

    /// How many uses still count.
    pub(crate) fn recent(&mut self, now: Duration) -> usize {
        while self.uses.pop_front_if(|used| *used + RATE_WINDOW <= now).is_some() {}
        self.uses.len()
    }

    /// Counts a line of `whose` chat, or refuses it.
    pub(crate) fn try_chat(&mut self, whose: &str, now: Duration) -> Result {
        let seconds = RATE_WINDOW.as_secs();
        let why =
            || format!("{whose} is limited to {MOST} lines in {seconds} seconds. Wait a moment.");
        self.try_use(now).then_some(()).ok_or_else(|| Refusal::new(Code::TooFast, why()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_slides() {
        let mut chat = RateLimit::<2>::default();
        let spent = [0, 6, 9, 10, 15, 16].map(|second| chat.try_use(Duration::from_secs(second)));
        assert_eq!(spent, [true, true, false, true, false, true]);
    }
}
