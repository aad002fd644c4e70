//! A bot's running process. Dropping it kills the process and its children.

use std::{
    ffi::OsString,
    io,
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use craps_protocol::{limits, trimmed};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    time::timeout,
};
use tokio_util::task::AbortOnDropHandle;

/// How much of a bot's standard error is kept, over all of its starts.
const LOG_BYTES: usize = 1024 * 1024;
/// The standard error of a killed process ends at once, unless a child has escaped with it.
const LOG_PATIENCE: Duration = Duration::from_secs(1);

/// The start of what a bot has written to its standard error.
#[derive(Clone, Default)]
pub(super) struct ErrorLog(Arc<Mutex<Vec<u8>>>);

impl ErrorLog {
    pub(super) fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Reads on when the log is full, so that the bot never waits for us.
    async fn fill(self, mut from: system::Stderr) {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(read @ 1..) = from.read(&mut buffer).await {
            let mut log = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let room = LOG_BYTES - log.len();
            log.extend(&buffer[..read.min(room)]);
        }
    }
}

pub(super) struct Process {
    group: Group,
    input: system::Stdin,
    output: BufReader<system::Stdout>,
    logging: AbortOnDropHandle<()>,
}

struct Group(Child);

impl Drop for Group {
    fn drop(&mut self) {
        // Until it is waited for, the process keeps its id, so no other can be hit.
        system::kill_group(&self.0);
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(super) enum Heard {
    Line(String),
    TooLong,
    End,
}

impl Process {
    pub(super) fn start(words: &[OsString], log: &ErrorLog) -> io::Result<Self> {
        let (program, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group(system::in_own_group(&mut command).spawn()?);
        let child = &mut group.0;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, output, errors) = system::without_blocking(input, output, errors)?;
        let logging = AbortOnDropHandle::new(tokio::spawn(log.clone().fill(errors)));
        Ok(Self { group, input, output: BufReader::new(output), logging })
    }

    /// Sends `lines`, and reads one.
    pub(super) async fn exchange(&mut self, lines: &str) -> Heard {
        let most = limits::COMMAND_LINE;
        let mut line = Vec::new();
        let exchanged = async {
            self.input.write_all(lines.as_bytes()).await?;
            (&mut self.output).take(most as u64).read_until(b'\n', &mut line).await
        };
        match exchanged.await {
            Ok(0) | Err(_) => Heard::End,
            Ok(read) if read == most && !line.ends_with(b"\n") => Heard::TooLong,
            Ok(_) => Heard::Line(trimmed(&String::from_utf8_lossy(&line)).to_owned()),
        }
    }

    /// Sends the last `lines`, ends the input, and kills whatever is left after `patience`.
    pub(super) async fn stop(self, lines: &str, patience: Duration) {
        let Self { group, mut input, mut output, logging } = self;
        let ending = async move {
            input.write_all(lines.as_bytes()).await?;
            input.flush().await?;
            drop(input);
            tokio::io::copy_buf(&mut output, &mut tokio::io::sink()).await
        };
        if !patience.is_zero() {
            let _ = timeout(patience, ending).await;
        }
        drop(group);
        let _ = timeout(LOG_PATIENCE, logging).await;
    }
}

#[cfg(unix)]
mod system {
    use std::{
        io,
        os::unix::process::CommandExt,
        process::{Child, ChildStderr, ChildStdin, ChildStdout, Command},
    };

    use rustix::process::{Pid, Signal, kill_process_group};
    pub(super) use tokio::net::unix::pipe::{
        Receiver as Stdout, Receiver as Stderr, Sender as Stdin,
    };

    pub(super) fn in_own_group(command: &mut Command) -> &mut Command {
        command.process_group(0)
    }

    pub(super) fn kill_group(leader: &Child) {
        let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
    }

    pub(super) fn without_blocking(
        input: ChildStdin,
        output: ChildStdout,
        errors: ChildStderr,
    ) -> io::Result<(Stdin, Stdout, Stderr)> {
        Ok((
            Stdin::from_owned_fd(input.into())?,
            Stdout::from_owned_fd(output.into())?,
            Stderr::from_owned_fd(errors.into())?,
        ))
    }
}

#[cfg(windows)]
mod system {
    use std::{
        io,
        os::windows::process::CommandExt,
        process::{Child, ChildStderr, ChildStdin, ChildStdout, Command},
    };

    pub(super) use tokio::process::{
        ChildStderr as Stderr, ChildStdin as Stdin, ChildStdout as Stdout,
    };

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub(super) fn in_own_group(command: &mut Command) -> &mut Command {
        command.creation_flags(CREATE_NEW_PROCESS_GROUP)
    }

    /// Finds only the children whose parents still run.
    pub(super) fn kill_group(leader: &Child) {
        let id = leader.id().to_string();
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output();
    }

    pub(super) fn without_blocking(
        input: ChildStdin,
        output: ChildStdout,
        errors: ChildStderr,
    ) -> io::Result<(Stdin, Stdout, Stderr)> {
        Ok((Stdin::from_std(input)?, Stdout::from_std(output)?, Stderr::from_std(errors)?))
    }
}
