//! Rate limits.

use std::{collections::VecDeque, time::Duration};

use craps_protocol::limits::RATE_WINDOW;

/// Allows `MOST` uses in any stretch of [`RATE_WINDOW`].
#[derive(Debug, Default)]
pub(crate) struct RateLimit<const MOST: u32> {
    uses: VecDeque<Duration>,
}

impl<const MOST: u32> RateLimit<MOST> {
    /// Counts a use, if one is left.
    pub(crate) fn try_use(&mut self, now: Duration) -> bool {
        while self.uses.pop_front_if(|used| *used + RATE_WINDOW <= now).is_some() {}
        let allowed = self.uses.len() < MOST as usize;
        if allowed {
            self.uses.push_back(now);
        }
        allowed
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
