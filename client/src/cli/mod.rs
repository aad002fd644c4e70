//! The command line: its arguments, and what each command does.

mod args;
mod claim;
mod command;
mod echo;
mod exit;
mod gateway;
mod guest;
mod guest_args;
mod guest_audit;
mod job_control;
mod listings;
mod log_file;
mod process;
mod records;
mod since;
mod stdio;
mod stdio_screen;
#[cfg(test)]
mod tests;

pub use guest_audit::read_guest_command;
pub use process::main;

/// The program's commands and flags, for its man pages and completions.
pub fn command() -> clap::Command {
    <args::Cli as clap::CommandFactory>::command()
}
