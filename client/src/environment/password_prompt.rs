//! Asks for a server's password outside the full screen.

use std::fmt::Display;

use craps_protocol::{Code, Password};

use super::{Environment, Lines};
use crate::failure::{Failure, GIVE_PASSWORD, Kind};

/// How many times a terminal asks for a password.
const TRIES: usize = 3;

pub(crate) struct PasswordPrompt<'a> {
    env: &'a Environment,
    tries_left: usize,
}

impl<'a> PasswordPrompt<'a> {
    /// Someone who has `given` a password by a flag or a variable is not asked for another.
    pub(crate) fn new(env: &'a Environment, given: Option<&Password>) -> Self {
        // The question goes to standard error, so the output may well go to a file.
        let can_ask = !env.flags.json && env.terminal.input_is_interactive() && given.is_none();
        Self { env, tries_left: if can_ask { TRIES } else { 0 } }
    }

    /// Asks after the server has `refused` us. Fails with that refusal if there is nobody to ask.
    pub(crate) async fn ask(
        &mut self,
        refused: Failure,
        lines: &mut Lines,
    ) -> Result<Password, Failure> {
        let wrong = refused.is(Code::WrongPassword);
        let refused = refused.advising(Code::PasswordNeeded, GIVE_PASSWORD);
        self.tries_left = self.tries_left.checked_sub(1).ok_or(refused)?;
        let question = if wrong { "That is not it. Password: " } else { "Password: " };
        let unread =
            |why: &dyn Display| Failure::new(Kind::Io, format!("No password was read: {why}."));
        let interrupted = self.env.catch_interrupts()?;
        let terminal = &self.env.terminal;
        let _hidden = terminal.hide_input().map_err(|why| unread(&why))?;
        let _ = terminal.write_error(question);
        let typed = interrupted.run_until_cancelled(lines.next()).await;
        let _ = terminal.write_error("\n");
        match typed {
            Some(Ok(typed)) => Password::parse(&typed).map_err(|why| unread(&why)),
            _ => Err(Failure::new(Kind::Cancelled, "")),
        }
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
        let mut lines = Lines::new(self.terminal.clone());
        loop {
            match attempt(password).await {
                Err(failure) if failure.wants_password() => {
                    password = Some(prompt.ask(failure, &mut lines).await?)
                }
                done => return done,
            }
        }
    }
}
