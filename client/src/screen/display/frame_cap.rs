//! Caps how often the screen is drawn, so that no flood of keys or resizes can keep a core busy.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

/// The time between two frames, for each cell: 2 ms at 80x24, and 32 ms in an ssh guest's largest
/// window. Drawing takes a small part of that.
const FOR_EACH_CELL: Duration = Duration::from_micros(1);

#[derive(Default)]
pub(crate) struct FrameCap {
    next: Option<Instant>,
    is_owed: bool,
}

impl FrameCap {
    /// Whether a frame of this size may be drawn now. If not, one is owed.
    pub(crate) fn admits(&mut self, area: Rect, now: Instant) -> bool {
        self.is_owed = self.next.is_some_and(|next| now < next);
        if !self.is_owed {
            self.next = Some(now + FOR_EACH_CELL * area.area());
        }
        !self.is_owed
    }

    /// When the frame that is owed may be drawn.
    pub(crate) fn due(&self) -> Option<Instant> {
        self.next.filter(|_| self.is_owed)
    }

    /// The page has been asked to draw that frame.
    pub(crate) fn settle(&mut self) {
        self.is_owed = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames for 6,000 keys that come this far apart, and whether one is still owed.
    fn frames(width: u16, height: u16, gap: Duration) -> (usize, bool) {
        let (mut cap, start) = (FrameCap::default(), Instant::now());
        let drawn =
            (0..6000).filter(|&n| cap.admits(Rect::new(0, 0, width, height), start + gap * n));
        (drawn.count(), cap.due().is_some())
    }

    #[test]
    fn a_flood_is_capped_and_its_last_key_is_still_drawn() {
        assert_eq!(frames(320, 100, Duration::from_millis(1)), (188, true));
    }

    #[test]
    fn every_key_of_a_quick_player_is_drawn_at_once() {
        assert_eq!(frames(80, 24, Duration::from_millis(5)), (6000, false));
        assert_eq!(frames(320, 100, Duration::from_millis(33)), (6000, false));
    }
}
