//! Turns the echo of this process's terminal off, and leaves its line editing on.

use std::io;

/// Echo is off until this is dropped.
pub(super) struct EchoOff(());

impl EchoOff {
    pub(super) fn new() -> io::Result<Self> {
        set_echo(false).map(Self)
    }
}

impl Drop for EchoOff {
    fn drop(&mut self) {
        let _ = set_echo(true);
    }
}

#[cfg(unix)]
fn set_echo(on: bool) -> io::Result<()> {
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    let mut modes = tcgetattr(io::stdin())?;
    modes.local_modes.set(LocalModes::ECHO, on);
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

#[cfg(windows)]
fn set_echo(on: bool) -> io::Result<()> {
    use crossterm_winapi::{ConsoleMode, Handle};

    const ENABLE_ECHO_INPUT: u32 = 4;
    let console = ConsoleMode::from(Handle::current_in_handle()?);
    let others = console.mode()? & !ENABLE_ECHO_INPUT;
    console.set_mode(if on { others | ENABLE_ECHO_INPUT } else { others })
}
