//! The casino game.

mod cases;
