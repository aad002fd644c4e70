//! Where a command runs: its data folder, and whether a person is there.

use std::io::{self, IsTerminal};

use craps_protocol::{Code, Password};

use crate::{
    cli::Looks,
    failure::{Failure, Kind},
    home::Home,
    line::console,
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

    /// Whether there is a person to ask.
    pub(crate) fn can_ask(&self) -> bool {
        !self.looks.json && console::is_terminal()
    }

    /// Whether a person sees the output as it comes.
    pub(crate) fn is_watched(&self) -> bool {
        !self.looks.json && io::stdout().is_terminal()
    }

    /// Runs `attempt`, and again with a typed password if the server wants one.
    pub(crate) async fn with_password<T>(
        &self,
        mut password: Option<Password>,
        mut attempt: impl AsyncFnMut(Option<Password>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        // The question goes to the terminal itself, so the output may well go to a file.
        let can_ask = !self.looks.json && io::stdin().is_terminal() && password.is_none();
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
