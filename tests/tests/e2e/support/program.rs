//! A running program: type into it, and wait for what it prints.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread::{self, JoinHandle},
    time::Instant,
};

use serde_json::Value;

use super::{PATIENCE, text};

/// Killed when it is dropped.
pub struct Program {
    child: Child,
    lines: Receiver<String>,
    seen: Vec<String>,
    stderr: Option<JoinHandle<String>>,
}

/// A program that has ended, with all that it printed.
#[derive(Debug)]
pub struct Ended {
    /// Nothing if a signal killed it.
    pub code: Option<i32>,
    pub lines: Vec<String>,
    pub stderr: String,
}

impl Program {
    pub fn start(mut command: Command) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let (stdout, mut stderr) = (child.stdout.take().unwrap(), child.stderr.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(stdout)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let stderr = thread::spawn(move || {
            let mut text = String::new();
            stderr.read_to_string(&mut text).unwrap();
            text
        });
        Self { child, lines, seen: Vec::new(), stderr: Some(stderr) }
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn pipe(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// The next line, or nothing once the output has ended.
    fn next_line(&mut self, deadline: Instant) -> Option<String> {
        match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => {
                self.seen.push(line.clone());
                Some(line)
            }
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => self.fail("it hangs"),
        }
    }

    /// Skips to the next line that `pick` makes something of.
    pub fn until<T>(&mut self, what: &str, mut pick: impl FnMut(&str) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        while let Some(line) = self.next_line(deadline) {
            if let Some(picked) = pick(&line) {
                return picked;
            }
        }
        self.fail(&format!("it ended without printing {what}"))
    }

    /// Skips to the next line that contains `part`.
    pub fn line(&mut self, part: &str) -> String {
        self.until(part, |line| line.contains(part).then(|| line.to_owned()))
    }

    /// Skips to the next JSON object whose `event` is `name`.
    pub fn event(&mut self, name: &str) -> Value {
        self.until(name, |line| Some(object(line)).filter(|object| object["event"] == name))
    }

    /// Skips `count` events of a record.
    pub fn skip_events(&mut self, count: usize) {
        for _ in 0..count {
            self.until("an event", |line| object(line).get("seq").map(drop));
        }
    }

    /// Ends its input, and waits for it to exit.
    pub fn finish(mut self) -> Ended {
        drop(self.child.stdin.take());
        self.wait()
    }

    /// Waits for it to exit, with its input still open.
    pub fn wait(mut self) -> Ended {
        let deadline = Instant::now() + PATIENCE;
        while self.next_line(deadline).is_some() {}
        let code = self.child.wait().unwrap().code();
        Ended {
            code,
            lines: std::mem::take(&mut self.seen),
            stderr: self.stderr.take().unwrap().join().unwrap(),
        }
    }

    #[cfg(target_os = "linux")]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// As `kill -9` does.
    pub fn kill(mut self) -> Ended {
        self.child.kill().unwrap();
        self.wait()
    }

    /// Sends a signal by its name, such as `TERM`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        craps_tests::process::Process(self.child.id()).signal(name).unwrap();
    }

    /// Makes its writes fail past `size` bytes of any file, as on a full disk, or work again.
    #[cfg(target_os = "linux")]
    pub fn limit_files(&self, size: Option<u64>) {
        let most = rlimit::Resource::FSIZE.get_hard().unwrap();
        let (process, limits) = (self.child.id().try_into().unwrap(), (size.unwrap_or(most), most));
        rlimit::prlimit(process, rlimit::Resource::FSIZE, Some(limits), None).unwrap();
    }

    fn fail(&mut self, why: &str) -> ! {
        let _ = self.child.kill();
        let stderr = self.stderr.take().unwrap().join().unwrap();
        let last = &self.seen[self.seen.len().saturating_sub(30)..];
        panic!("{why}\n--- its last output\n{}\n--- its standard error\n{stderr}", last.join("\n"))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Ended {
    /// Requires exit code 0.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self
    }

    /// Requires this exit code, and `reason` on standard error.
    #[track_caller]
    pub fn fails(self, code: i32, reason: &str) -> Self {
        assert!(
            self.code == Some(code) && self.stderr.contains(reason),
            "wanted {code}, {reason:?}: {self:#?}"
        );
        self
    }

    /// The JSON objects whose `event` is `name`.
    pub fn events(&self, name: &str) -> Vec<Value> {
        self.lines
            .iter()
            .map(|line| object(line))
            .filter(|object| object["event"] == name)
            .collect()
    }

    /// The ids of the matches that it saw begin.
    pub fn match_ids(&self) -> Vec<String> {
        self.events("match_started").iter().map(|start| text(&start["match"])).collect()
    }

    /// Standard output and standard error.
    pub fn printed(&self) -> String {
        self.lines.join("\n") + "\n" + &self.stderr
    }

    /// The lines that belong to a record.
    pub fn record(&self) -> Vec<String> {
        self.lines.iter().filter(|line| object(line).get("seq").is_some()).cloned().collect()
    }
}

fn object(line: &str) -> Value {
    serde_json::from_str(line).unwrap_or_else(|why| panic!("{line:?} is not JSON: {why}"))
}
