//! What the end-to-end tests share.

mod forwarder;
pub mod http;
mod mock;
mod outage;
mod program;
mod relay;
#[cfg(unix)]
mod ssh;
pub mod store;
#[cfg(unix)]
mod terminal;
mod wire;

use std::{path::PathBuf, process::Command, time::Duration};

pub use forwarder::Forwarder;
pub use mock::{MockTable, OPPONENT, PLAYER};
pub use outage::{ENDLESS, files};
pub use program::{Ended, Program};
pub use relay::MockRelay;
use serde_json::Value;
#[cfg(unix)]
pub use ssh::SshGuest;
use tempfile::TempDir;
#[cfg(unix)]
pub use terminal::Terminal;
pub use wire::{MockListener, Wire};

pub const CRAPS: &str = env!("CARGO_BIN_EXE_craps-under-test");
pub const CRAPS_SERVER: &str = env!("CARGO_BIN_EXE_craps-server-under-test");

/// Only a test that has hung waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A temporary folder, in which each user has a data folder named after them.
pub struct World(TempDir);

/// A running `craps-server --json`.
pub struct Server {
    pub program: Program,
    pub address: String,
    pub invite: String,
    pub metrics: Option<String>,
}

impl World {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `program`, to be run by `user` in this folder.
    pub fn command(&self, program: &str, user: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path());
        command.env("CRAPS_DATA", self.path(user)).env("USER", user);
        command
            .env_remove("CRAPS_PASSWORD")
            .env_remove("CRAPS_RELAY_SECRET")
            .env_remove("RUST_LOG");
        command
    }

    /// Starts `craps` as `user`, which is also their name unless `--name` is given.
    pub fn craps(&self, user: &str, args: &[&str]) -> Program {
        Program::start(self.command(CRAPS, user, args))
    }

    /// Starts `craps` as `user` in a pseudo-terminal.
    #[cfg(unix)]
    pub fn terminal(&self, user: &str, args: &[&str]) -> Terminal {
        Terminal::start(&self.command(CRAPS, user, args))
    }

    /// Runs `craps` as `user` to its end, with no input.
    pub fn run(&self, user: &str, args: &[&str]) -> Ended {
        self.craps(user, args).finish()
    }

    /// Starts a server on a free port of 127.0.0.1, or the same one again. Its user is "house".
    pub fn server(&self, args: &[&str]) -> Server {
        let listen: &[&str] =
            if args.contains(&"--listen") { &[] } else { &["--listen", "127.0.0.1:0"] };
        let mut program = Program::start(self.command(
            CRAPS_SERVER,
            "house",
            &[&["--json"], listen, args].concat(),
        ));
        let listening = program.event("listening");
        let metrics = listening["metrics"].as_str().map(str::to_owned);
        Server {
            program,
            metrics,
            address: text(&listening["address"]),
            invite: text(&listening["invite"]),
        }
    }

    /// Seats `user` in JSON mode, and returns the `seated` object too.
    pub fn sit(&self, user: &str, invite: &str, args: &[&str]) -> (Program, Value) {
        let mut player = self.craps(user, &[&["join", invite, "--json"], args].concat());
        let seated = player.event("seated");
        (player, seated)
    }

    /// Has Ana, in seat 0, and Bo play by themselves at `server`, in JSON mode.
    pub fn auto_play(&self, server: &Server, args: &[&str]) -> [Ended; 2] {
        let args = [&["--auto"], args].concat();
        let players = ["Ana", "Bo"].map(|user| self.sit(user, &server.invite, &args).0);
        players.map(|player| player.wait().ok())
    }
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string")).to_owned()
}
