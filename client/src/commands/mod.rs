//! Carries out a command line.

mod listings;
mod plans;
mod records;
mod signal;
mod visit;

use clap::CommandFactory;

use crate::{
    cli::{Cli, Command},
    failure::Failure,
    line::console,
    screen::{self, Start},
    setting::Setting,
};

pub(crate) async fn run(command: Option<Command>, setting: &Setting) -> Result<(), Failure> {
    let Some(command) = command else {
        if setting.has_screen() {
            return open_screen(Start::Menu, setting).await;
        }
        return console::print(Cli::command().render_help().to_string().trim_end());
    };
    match command {
        Command::Host(args) => visit::run(plans::host(args, setting)?, setting).await,
        Command::Join(args) => visit::run(plans::join(args, setting)?, setting).await,
        Command::Play(args) => visit::run(plans::play(args, setting)?, setting).await,
        Command::Solo(args) => visit::run(plans::solo(args, setting)?, setting).await,
        Command::Watch(args) => visit::run(plans::watch(args, setting)?, setting).await,
        Command::Tables(args) => listings::tables(&args, setting).await,
        Command::Matches(args) => listings::matches(&args, setting).await,
        Command::Stats => listings::stats(setting),
        Command::Completions { shell } => {
            // Into memory first, since the generator panics if its reader goes away.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "craps", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())
        }
        Command::Replay(args) => records::replay(&args, setting).await,
        Command::Export(args) => records::export(&args, setting).await,
        Command::Verify(args) => records::verify(&args, setting).await,
    }
}

async fn open_screen(start: Start, setting: &Setting) -> Result<(), Failure> {
    screen::run(start, setting, signal::on_signal()?).await
}
