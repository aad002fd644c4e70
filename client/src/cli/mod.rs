//! The command line: its arguments, and what each command does.

mod arena;
mod args;
mod claim;
mod command;
mod gateway;
mod gateway_web;
mod guest;
mod listings;
mod process;
mod records;
mod simulate;
mod since;
mod strategies;
#[cfg(test)]
mod tests;
mod tournaments;

pub use guest::read_guest_command;
pub use process::main;

/// The program's commands and flags, for its man pages and completions.
pub fn command() -> clap::Command {
    <args::Cli as clap::CommandFactory>::command()
}
