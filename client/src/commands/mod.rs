//! Carries out a command line.

mod listings;
mod plans;
mod records;
mod visit;

use clap::CommandFactory;
use craps_protocol::{Code, Password};
pub(crate) use plans::login_name;

use crate::{
    cli::{Cli, Command, Looks},
    failure::{Failure, Kind},
    home::Home,
    line::console,
    screen::{self, Start},
};

/// How many times a terminal asks for a password.
const PASSWORD_TRIES: usize = 3;

/// What every command runs with.
pub(crate) struct Setting {
    pub home: Home,
    pub looks: Looks,
}

impl Setting {
    /// Whether to use the full screen.
    pub(crate) fn has_screen(&self) -> bool {
        self.can_ask()
            && !self.looks.plain
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    async fn open_screen(&self, start: Start) -> Result<(), Failure> {
        screen::run(start, self, visit::on_signal()?).await
    }

    /// Whether there is a person to ask.
    fn can_ask(&self) -> bool {
        !self.looks.json && console::is_terminal()
    }

    /// Runs `attempt`, and again with a typed password if the server wants one.
    async fn with_password<T>(
        &self,
        mut password: Option<Password>,
        mut attempt: impl AsyncFnMut(Option<Password>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        use std::io::IsTerminal;
        // The question goes to the terminal itself, so the output may well go to a file.
        let can_ask = !self.looks.json && std::io::stdin().is_terminal() && password.is_none();
        for _ in 0..if can_ask { PASSWORD_TRIES } else { 0 } {
            let question = match attempt(password).await {
                Err(failure) if failure.is(Code::PasswordNeeded) => "Password: ",
                Err(failure) if failure.is(Code::WrongPassword) => "That is not it. Password: ",
                done => return done,
            };
            let typed = rpassword::prompt_password(question).map_err(|why| why.to_string());
            let typed = typed.and_then(|typed| craps_server::internal::password(&typed));
            password =
                Some(typed.map_err(|why| {
                    Failure::new(Kind::Io, format!("No password was read: {why}."))
                })?);
        }
        attempt(password).await
    }
}

pub(crate) async fn run(command: Option<Command>, setting: &Setting) -> Result<(), Failure> {
    let Some(command) = command else {
        if setting.has_screen() {
            return setting.open_screen(Start::Menu).await;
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
