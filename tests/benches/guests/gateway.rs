//! A gateway's process, on a free loopback port.

use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::Path,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result};
use craps::internal::Remote;
use craps_tests::process::Process;

/// It is killed when this is dropped.
pub struct Gateway {
    child: Child,
    pub address: SocketAddr,
}

impl Gateway {
    /// Waits until it listens.
    pub fn start(server: &Remote, data: &Path) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_craps-under-test"));
        command.arg("gateway").arg(server.address.to_string());
        command.args(["--json", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.take().context("no output")?).read_line(&mut line)?;
        let listening: serde_json::Value = serde_json::from_str(&line)?;
        let address = listening["address"].as_str().with_context(|| line.clone())?.parse()?;
        Ok(Self { child, address })
    }

    pub fn process(&self) -> Process {
        Process(self.child.id())
    }
}

impl Drop for Gateway {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
