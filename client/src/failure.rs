//! Why a command fails, as sentences that say what to try.

use craps_protocol::{Code, Refusal, printable};
use serde::Serialize;

/// What happened and what to try. The message is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    #[serde(rename = "code")]
    pub kind: Kind,
    message: String,
}

/// For a command that has nobody to ask for a password.
pub(crate) const GIVE_PASSWORD: &str = "Give it with --password or CRAPS_PASSWORD.";

/// The `code` of an `error` in JSON mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The arguments contradict each other. The only kind that exits with 2.
    Usage,
    /// A typed line is no command.
    UnknownCommand,
    Unreachable,
    WrongKey,
    Version,
    /// The connection broke and did not come back.
    ServerLost,
    /// The server said something that cannot be true.
    Dishonest,
    /// The server of `craps host` cannot start.
    CannotHost,
    /// A file or the terminal cannot be read or written.
    Io,
    /// A record is damaged, or does not verify.
    BadRecord,
    /// There is more than one table or match that could be meant.
    Ambiguous,
    /// The user has stopped the command, or whoever read its output has gone. It ends quietly.
    Cancelled,
    #[serde(untagged)]
    Refused(Code),
}

impl Failure {
    pub fn new(kind: Kind, message: impl AsRef<str>) -> Self {
        Self { kind, message: printable(message.as_ref()) }
    }

    pub(crate) fn refused(code: Code, message: impl AsRef<str>) -> Self {
        Self::new(Kind::Refused(code), message)
    }

    /// Adds a frontend's own `advice` to a refusal with `code`.
    pub(crate) fn advising(self, code: Code, advice: &str) -> Self {
        if !self.is(code) {
            return self;
        }
        // Servers up to release 0.1.1 add advice for the command line themselves.
        let theirs =
            [" If it is yours, add", " Give it with"].map(|start| self.message.find(start));
        let end = theirs.into_iter().flatten().next().unwrap_or(self.message.len());
        Self::refused(code, format!("{} {advice}", &self.message[..end]))
    }

    /// Whether the server would let us in with the right password.
    pub(crate) fn wants_password(&self) -> bool {
        self.is(Code::PasswordNeeded) || self.is(Code::WrongPassword)
    }

    /// Whether dialling the server again may succeed.
    pub(crate) fn is_temporary(&self) -> bool {
        matches!(
            self.kind,
            Kind::Unreachable | Kind::ServerLost | Kind::Refused(Code::Limit | Code::TooFast)
        )
    }

    pub(crate) fn is(&self, code: Code) -> bool {
        self.kind == Kind::Refused(code)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::refused(refusal.code, refusal.message)
    }
}

/// Why a frontend stops before its user has finished.
#[derive(Debug)]
pub(crate) enum Exit {
    /// Ctrl-C or a signal.
    Interrupted,
    Failed(Failure),
}

impl Exit {
    /// What the command comes to. Being interrupted is no failure.
    pub(crate) fn into_result(self) -> Result<(), Failure> {
        match self {
            Self::Interrupted => Ok(()),
            Self::Failed(failure) => Err(failure),
        }
    }
}

impl From<Failure> for Exit {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_follows_only_its_own_code_and_replaces_a_released_servers() {
        for said in ["The name Ana is taken.", "The name Ana is taken. If it is yours, add --code."]
        {
            let taken = Failure::refused(Code::NameTaken, said);
            assert_eq!(taken.clone().advising(Code::Limit, "Wait."), taken);
            assert_eq!(
                taken.advising(Code::NameTaken, "Wait.").message,
                "The name Ana is taken. Wait."
            );
        }
    }
}
