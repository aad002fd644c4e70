//! A server's process: starting one, and what Linux says that it has used.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use craps::internal::Remote;
use craps_protocol::Invite;

/// The unit of the times in `/proc`, which Linux keeps at a hundredth of a second.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub struct Process(pub u32);

impl Process {
    /// Sends a signal by its name, such as `TERM`.
    pub fn signal(self, name: &str) -> Result<()> {
        let kill = format!("kill -{name} {}", self.0);
        ensure!(Command::new("sh").args(["-c", &kill]).status()?.success(), "{kill} failed");
        Ok(())
    }

    /// User and system time, of all its threads.
    pub fn cpu(self) -> Result<Duration> {
        let stat = self.read("stat")?;
        // The name comes first, and may hold spaces.
        let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        Ok(TICK * fields.skip(11).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
    }

    pub fn resident_kib(self) -> Result<u64> {
        self.number("status", "VmRSS:")
    }

    /// From files and sockets, whether or not the disk was touched.
    pub fn bytes_read(self) -> Result<u64> {
        self.number("io", "rchar:")
    }

    fn number(self, file: &str, label: &str) -> Result<u64> {
        let text = self.read(file)?;
        let value =
            text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next());
        Ok(value.with_context(|| format!("process {} reports no {label}", self.0))?.parse()?)
    }

    fn read(self, file: &str) -> Result<String> {
        let path = format!("/proc/{}/{file}", self.0);
        fs::read_to_string(&path)
            .with_context(|| format!("cannot read {path}; this needs Linux and a running server"))
    }
}

/// A process that is killed when this is dropped.
pub struct Owned(pub Child);

/// A server on a free loopback port. It is killed when this is dropped.
pub struct Running {
    child: Owned,
    pub invite: String,
    pub remote: Remote,
}

impl Running {
    /// Starts `program` on the data folder `data`, and waits until it listens.
    pub fn start(program: &str, data: &Path) -> Result<Self> {
        Self::start_with(program, data, &[])
    }

    /// The same, with more flags.
    pub fn start_with(program: &str, data: &Path, flags: &[&str]) -> Result<Self> {
        let mut command = Command::new(program);
        command.args(flags).args(["--json", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        let mut child = Owned(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut line = String::new();
        BufReader::new(child.0.stdout.take().context("no output")?).read_line(&mut line)?;
        let listening: serde_json::Value = serde_json::from_str(&line)?;
        let invite = listening["invite"].as_str().with_context(|| line.clone())?.to_owned();
        let Invite { address, key, .. } = invite.parse()?;
        Ok(Self {
            child,
            invite,
            remote: Remote {
                address,
                key: key.context("no key")?,
                password: None,
                token: None,
                proofs: Vec::new(),
                preamble: Vec::new(),
            },
        })
    }

    pub fn process(&self) -> Process {
        Process(self.child.0.id())
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
