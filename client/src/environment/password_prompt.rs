//! Asks for a server's password outside the full screen.

use craps_protocol::{Code, Password};

use super::Environment;
use crate::failure::{Failure, Kind};

/// How many times a terminal asks for a password.
const TRIES: usize = 3;

pub(crate) struct PasswordPrompt<'a> {
    env: &'a Environment,
    tries_left: usize,
}

impl<'a> PasswordPrompt<'a> {
    /// Someone who has `given` a password by a flag or a variable is not asked for another.
    pub(crate) fn new(env: &'a Environment, given: Option<&Password>) -> Self {
        // The question goes to the terminal itself, so the output may well go to a file.
        let can_ask = !env.flags.json && env.terminal.input_is_interactive() && given.is_none();
        Self { env, tries_left: if can_ask { TRIES } else { 0 } }
    }

    /// Asks after the server has `refused` us. Fails with that refusal if there is nobody to ask.
    pub(crate) fn ask(&mut self, refused: Failure) -> Result<Password, Failure> {
        let wrong = refused.is(Code::WrongPassword);
        self.tries_left = self.tries_left.checked_sub(1).ok_or(refused)?;
        let question = if wrong { "That is not it. Password: " } else { "Password: " };
        let typed = self.env.terminal.read_password(question).map_err(|why| why.to_string());
        typed
            .and_then(|typed| Password::parse(&typed).map_err(|why| why.to_string()))
            .map_err(|why| Failure::new(Kind::Io, format!("No password was read: {why}.")))
    }
}

impl Environment {
    /// Runs `attempt`, and again with a typed password if the server wants one.
    pub(crate) async fn with_password<T>(
        &self,
        mut password: Option<Password>,
        mut attempt: impl AsyncFnMut(Option<Password>) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut prompt = PasswordPrompt::new(self, password.as_ref());
        loop {
            match attempt(password).await {
                Err(failure) if failure.wants_password() => password = Some(prompt.ask(failure)?),
                done => return done,
            }
        }
    }
}
