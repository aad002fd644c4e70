//! How a command ends.

use crate::{
    environment::Terminal,
    failure::{Failure, Kind},
    line::json,
};

/// Says why a command has failed, if it has, and gives its exit code.
pub(super) fn report(done: Result<(), Failure>, as_json: bool, terminal: &dyn Terminal) -> u8 {
    match done {
        Ok(()) => 0,
        Err(failure) if failure.kind == Kind::Cancelled => 0,
        Err(failure) => {
            if as_json {
                let _ = terminal.write_output(&(json::error(&failure) + "\n"));
            }
            let _ = terminal.write_error(&format!("{failure}\n"));
            if failure.kind == Kind::Usage { 2 } else { 1 }
        }
    }
}
