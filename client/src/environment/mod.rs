//! Everything that a command or a frontend is handed: a terminal, variables and a data folder.
//!
//! Nothing outside `cli` reads the process's own, so one process can serve many people at once.

mod guest;
mod lines;
mod password_prompt;
mod progress;
pub(crate) mod ssh_invite;
mod terminal;
mod variables;

use std::{io, sync::Arc};

use clap::Args;
use craps_protocol::printable;
use futures_util::future::LocalBoxFuture;
pub(crate) use guest::{Guest, GuestRegister, OnTableVisit, command};
pub(crate) use lines::{InputEnd, Lines};
pub(crate) use password_prompt::PasswordPrompt;
pub(crate) use progress::Progress;
pub(crate) use terminal::{FullScreen, NUMERIC_KEYPAD, RESTORE_TITLE, SAVE_TITLE, Terminal};
use tokio_util::sync::CancellationToken;
pub(crate) use variables::Variables;

use crate::{
    data::DataDir,
    failure::{Failure, Kind},
};

#[derive(Clone)]
pub(crate) struct Environment {
    pub terminal: Arc<dyn Terminal>,
    pub variables: Variables,
    pub flags: OutputFlags,
    pub data: DataDir,
    pub access: Access,
}

/// What this user may do.
#[derive(Clone)]
pub(crate) enum Access {
    /// Started this process, and so may name any file or server, and run this for ssh guests.
    Owner(GuestProgram),
    /// Came in by ssh, and has one server and one folder.
    Guest(Arc<Guest>),
}

impl Access {
    pub(crate) fn guest(&self) -> Option<&Arc<Guest>> {
        match self {
            Self::Owner(_) => None,
            Self::Guest(guest) => Some(guest),
        }
    }
}

/// Runs an ssh guest's command line, and gives its exit code.
pub(crate) type GuestProgram = fn(Vec<u8>, Environment) -> LocalBoxFuture<'static, u8>;

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "General")]
pub(crate) struct OutputFlags {
    /// Print JSON objects, one on each line, for scripts and bots
    #[arg(long, global = true)]
    pub json: bool,
    /// Print plain lines instead of the full screen, for screen readers and pipes
    #[arg(long, global = true)]
    pub plain: bool,
    /// Draw the screen in ASCII [default without a UTF-8 locale]
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Show each roll at once, without the tumble
    #[arg(long, global = true)]
    pub no_animation: bool,
    /// Never ring the terminal's bell
    #[arg(long, global = true)]
    pub no_bell: bool,
    /// Write diagnostics, with each roll, to standard error (on the screen: to craps.log)
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

impl Environment {
    pub(crate) fn program_for_guests(&self) -> Result<GuestProgram, Failure> {
        match self.access {
            Access::Owner(program) => Ok(program),
            Access::Guest(_) => Err(Failure::new(Kind::Usage, "A guest cannot take guests.")),
        }
    }

    pub(crate) fn guest(&self) -> Option<&Guest> {
        self.access.guest().map(Arc::as_ref)
    }

    /// What this person types to run `craps` with `arguments`.
    pub(crate) fn command(&self, arguments: &str) -> String {
        command(arguments, self.guest())
    }

    /// Whether to use the full screen.
    pub(crate) fn has_screen(&self) -> bool {
        self.can_ask() && !self.flags.plain && !self.variables.dumb_terminal
    }

    /// Whether more than ASCII may be drawn.
    pub(crate) fn shows_unicode(&self) -> bool {
        !self.flags.ascii && (self.variables.utf8 || cfg!(windows))
    }

    /// Whether a person is there to read a question and answer it.
    pub(crate) fn can_ask(&self) -> bool {
        self.is_watched() && self.terminal.input_is_interactive()
    }

    /// Whether a person sees the output as it comes.
    pub(crate) fn is_watched(&self) -> bool {
        !self.flags.json && self.terminal.output_is_interactive()
    }

    /// Prints a line at once.
    pub(crate) fn print(&self, line: impl AsRef<str>) -> Result<(), Failure> {
        self.terminal.write_output(&format!("{}\n", line.as_ref())).map_err(|why| {
            match why.kind() {
                io::ErrorKind::BrokenPipe => Failure::new(Kind::Cancelled, ""),
                _ => Failure::new(Kind::Io, format!("Cannot write the output: {why}.")),
            }
        })
    }

    pub(crate) fn print_all(
        &self,
        lines: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<(), Failure> {
        lines.into_iter().try_for_each(|line| self.print(line))
    }

    /// Prints a line apart from the output, if anyone is reading there.
    pub(crate) fn warn(&self, line: impl AsRef<str>) {
        let _ = self.terminal.write_error(&format!("{}\n", printable(line.as_ref())));
    }

    /// From now on, a request to stop cancels this token instead of ending the command at once.
    pub(crate) fn catch_interrupts(&self) -> Result<CancellationToken, Failure> {
        let caught = self.terminal.catch_interrupts();
        caught.map_err(|why| Failure::new(Kind::Io, format!("Cannot listen for signals: {why}.")))
    }
}
