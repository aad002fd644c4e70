//! A contest in which every pair of entrants plays many casino matches.

mod bot;
mod entrant;
mod keep;
mod process;
mod referee;
pub(crate) mod report;
mod schedule;
mod scores;

pub(crate) use entrant::{Entrants, MOST_ENTRANTS};
pub(crate) use keep::KeepFolder;
pub(crate) use schedule::{Contest, Results};
