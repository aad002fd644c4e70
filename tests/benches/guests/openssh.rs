//! The time from starting the real `ssh` until its terminal shows a match.

use std::{net::SocketAddr, path::Path, process::Command, time::Instant};

use anyhow::{Result, bail, ensure};
use craps::internal::Remote;
use craps_protocol::{Game, Name, Place, RuleChoices};
use craps_tests::{
    bot::Bot,
    timings::{Sorted, Timings},
};
use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use tokio::task::spawn_blocking;

use crate::window::{COLUMNS, ROWS, terminal};

const RUNS: usize = 5;
/// On the screen once a match has begun.
const TABLE: &str = "Chance to win";

/// Each run is a new guest, with a key and known hosts of their own in `folder`, whose opponent waits.
pub async fn times_to_table(server: &Remote, gateway: SocketAddr, folder: &Path) -> Result<Sorted> {
    let timings = Timings::default();
    for run in 0..RUNS {
        let key = format!("key{run}");
        let mut keygen = Command::new("ssh-keygen");
        keygen.current_dir(folder).args(["-q", "-t", "ed25519", "-N", "", "-f", &key]);
        ensure!(keygen.status()?.success(), "ssh-keygen failed");
        let new = Place::New { rules: RuleChoices::default(), private: false };
        let mut opponent = Bot::sit(server, Name::player(1), new, Game::Classic).await?;
        let table = opponent.arrive().await?;
        tokio::spawn(async move { while opponent.next().await.is_ok() {} });

        let mut ssh = CommandBuilder::new("ssh");
        ssh.cwd(folder);
        ssh.env("TERM", "xterm-256color");
        ssh.args(["-t", "-F", "none", "-i", &key, "-p", &gateway.port().to_string()]);
        ssh.arg(format!("-oUserKnownHostsFile=known_hosts{run}"));
        ssh.args(["-oGlobalKnownHostsFile=none", "-oStrictHostKeyChecking=accept-new"]);
        ssh.args(["-oIdentityAgent=none", "-oIdentitiesOnly=yes", "-oBatchMode=yes"]);
        ssh.args([format!("Bo{run}@{}", gateway.ip()), format!("join {table}")]);
        let size = PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() };
        let pty = native_pty_system().openpty(size)?;
        let mut output = pty.master.try_clone_reader()?;

        let began = Instant::now();
        let _ssh = Running(pty.slave.spawn_command(ssh)?);
        drop(pty.slave);
        let shown = spawn_blocking(move || {
            let (mut terminal, mut bytes) = (terminal()?, [0; 8192]);
            while !terminal.screen().contents().contains(TABLE) {
                match output.read(&mut bytes) {
                    Ok(count @ 1..) => terminal.process(&bytes[..count]),
                    _ => bail!("ssh ended at:\n{}", terminal.screen().contents()),
                }
            }
            Ok(began.elapsed())
        });
        timings.add(shown.await??);
    }
    Ok(timings.take())
}

/// Killed when it is dropped, which also ends the read of its terminal.
struct Running(Box<dyn Child + Send + Sync>);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
