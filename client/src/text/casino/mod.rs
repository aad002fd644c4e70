//! The words of the casino game.

pub(crate) mod edge;
pub(crate) mod narration;
pub(crate) mod spots;
