//! Strategies: which calls to make at which moments, read from a small file.

mod built_in;
mod check;
mod file;
mod follower;
mod player;
#[cfg(test)]
mod tests;

pub(crate) use built_in::{BUILT_IN, about};
pub(crate) use file::built_in_file;
pub(crate) use follower::Follower;
pub(crate) use player::StrategyPlayer;

use crate::bets::Call;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Strategy {
    /// A built-in name, or the file as the user gave it.
    pub name: String,
    /// In the order of the file.
    orders: Vec<Order>,
    /// How many chips won, and how many lost, end the betting.
    stop_ahead: Option<u64>,
    stop_behind: Option<u64>,
}

/// One call, and when to make it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Order {
    when: When,
    call: Call,
    except_point: bool,
    /// For a come or don't come bet: only while fewer than this many of its kind have a number.
    up_to: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum When {
    Always,
    ComeOut,
    Point,
    Shooter,
    /// After any place or buy bet has won, or only after this shooter's Nth such win.
    Hit(Option<u64>),
}
