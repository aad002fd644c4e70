//! Draws each game's table, for live play and replay alike.

pub(super) mod casino;
pub(super) mod classic;
pub(super) mod dice;
pub(super) mod player_box;
