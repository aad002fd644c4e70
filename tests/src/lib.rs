//! What the load generator and the benchmarks share.

pub mod bot;
pub mod crowd;
pub mod process;
pub mod rivals;
pub mod stock;
pub mod table;
pub mod timings;
pub mod tournament;
