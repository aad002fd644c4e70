//! The real OpenSSH client, with keys and a known-hosts file of its own, and a gateway to aim it at.

use std::{fs, process::Command};

use serde_json::Value;

use super::{Program, Server, World, text};

const CONFIG: &str = "\
UserKnownHostsFile known_hosts
GlobalKnownHostsFile /dev/null
StrictHostKeyChecking accept-new
IdentityAgent none
IdentitiesOnly yes
NumberOfPasswordPrompts 2
LogLevel ERROR
SetEnv LANG=C.UTF-8
";

/// A running `craps gateway --json`.
pub struct Gateway {
    pub program: Program,
    pub address: String,
}

/// Someone who has only `ssh`.
pub struct SshGuest<'a> {
    world: &'a World,
    port: String,
    pub user: String,
    key: Option<String>,
}

impl World {
    /// Nothing where there is no `ssh`, so that the test is skipped.
    #[allow(clippy::print_stderr, reason = "a skipped test says so")]
    pub fn with_ssh() -> Option<Self> {
        if Command::new("ssh").arg("-V").output().is_err() {
            eprintln!("Skipped, since there is no ssh.");
            return None;
        }
        let world = Self::new();
        fs::write(world.path("ssh_config"), CONFIG).unwrap();
        Some(world)
    }

    /// Starts a gateway on a free port of 127.0.0.1, or the same one again. Its user is "gateway".
    pub fn gateway(&self, server: &Server, args: &[&str]) -> Gateway {
        let usual = ["gateway", &server.invite, "--json", "--listen", "127.0.0.1:0"];
        let mut program = self.craps("gateway", &[&usual, args].concat());
        let address = text(&program.event("listening")["address"]);
        Gateway { program, address }
    }

    /// Starts `craps host --ssh` as Ana, who plays by herself. Also gives its `listening` object.
    pub fn ssh_host(&self, args: &[&str]) -> (Program, Value) {
        let usual = ["host", "--ssh", "--auto", "--json", "--listen", "127.0.0.1:0"];
        let mut host = self.craps("Ana", &[&usual, args].concat());
        let listening = host.event("listening");
        (host, listening)
    }

    /// A guest without a key, at the port of `address`.
    pub fn ssh_guest(&self, user: &str, address: &str) -> SshGuest<'_> {
        let port = address.rsplit_once(':').unwrap().1.to_owned();
        SshGuest { world: self, port, user: user.to_owned(), key: None }
    }
}

impl SshGuest<'_> {
    /// Makes a new key, in the file `name`.
    pub fn with_key(self, name: &str) -> Self {
        let args = ["-q", "-t", "ed25519", "-N", "", "-f", name];
        Program::start(self.world.command("ssh-keygen", "guest", &args)).finish().ok();
        self.with_existing_key(name)
    }

    /// Uses the key in the file `name`.
    pub fn with_existing_key(self, name: &str) -> Self {
        Self { key: Some(name.to_owned()), ..self }
    }

    /// `options` are for ssh, and `line` follows the address.
    pub fn command(&self, options: &[&str], line: &str) -> Command {
        let mut command = self.world.command("ssh", "guest", &["-F", "ssh_config"]);
        match &self.key {
            Some(key) => command.args(["-i", key]),
            None => command.args(["-o", "PubkeyAuthentication=no", "-o", "IdentityFile=none"]),
        };
        command.args(options).args(["-p", &self.port, "-l", &self.user, "--", "127.0.0.1"]);
        command.args(Some(line).filter(|line| !line.is_empty()));
        command.env_remove("SSH_ASKPASS_REQUIRE");
        command
    }

    /// Without a terminal.
    pub fn start(&self, line: &str) -> Program {
        Program::start(self.command(&[], line))
    }

    /// Without a terminal or any input, to its end.
    pub fn run(&self, line: &str) -> super::Ended {
        self.start(line).finish()
    }

    pub fn terminal(&self, line: &str) -> super::Terminal {
        super::Terminal::start(&self.command(&["-t"], line))
    }
}
