//! The casino bets that a player arranges before sealing them: the calls that change them, the
//! grammar of those calls, and an editor with undo. Both frontends use it.

mod amounts;
mod call;
mod draft;
mod editor;
mod grammar;
mod reason;
mod spread;
#[cfg(test)]
mod tests;

pub(crate) use amounts::{highest_step, least_in_full, paid_in_full, step};
pub(crate) use call::{Call, Change, Target};
pub(crate) use editor::{BetEditor, Made};
pub(crate) use grammar::{SEE_HELP, is_one_of, parse, parse_layout, parts, words};
pub(crate) use reason::no_bet;
