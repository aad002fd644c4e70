//! A program in a real pseudo-terminal: press keys, and wait for what the screen shows.

use std::{
    io::{Read, Write},
    num::NonZeroU16,
    process::Command,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Instant,
};

use craps_tests::process::Process;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::PATIENCE;

/// 80 columns by 24 rows, in UTF-8 and colour. The program is killed when this is dropped.
pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Echo, line editing and the like, as they were before the program started.
    first_modes: String,
}

impl Terminal {
    pub fn start(command: &Command) -> Self {
        let size = PtySize { rows: 24, cols: 80, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let first_modes = modes(&*pair.master);
        let child = pair.slave.spawn_command(in_a_terminal(command)).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                // Reading goes on without a listener, so that the program is never stuck writing.
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let [rows, columns] = [size.rows, size.cols].map(|n| NonZeroU16::new(n).unwrap());
        let parser = vt100::Parser::new(rows, columns, 0);
        let keyboard = pair.master.take_writer().unwrap();
        Self { child, master: pair.master, keyboard, output, parser, first_modes }
    }

    /// Runs `command`, closes its terminal once `part` has been shown, and waits for it to end.
    pub fn close_at(command: &Command, part: &str) {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut child = pair.slave.spawn_command(in_a_terminal(command)).unwrap();
        drop(pair.slave);
        let mut reader = pair.master.try_clone_reader().unwrap();
        let [rows, columns] = [24, 80].map(|n| NonZeroU16::new(n).unwrap());
        let (mut parser, mut bytes) = (vt100::Parser::new(rows, columns, 0), [0; 4096]);
        while !parser.screen().contents().contains(part) {
            let count = reader.read(&mut bytes).unwrap();
            assert_ne!(count, 0, "it ended without showing {part:?}");
            parser.process(&bytes[..count]);
        }
        drop((reader, pair.master));
        child.wait().unwrap();
    }

    /// Enter is `\r`, and Ctrl-C is `\x03`.
    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.master.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        let [rows, columns] = [rows, columns].map(|n| NonZeroU16::new(n).unwrap());
        self.parser.screen_mut().set_size(rows, columns);
    }

    /// Sends a signal by its name, such as `TERM`.
    pub fn signal(&self, name: &str) {
        Process(self.child.process_id().unwrap()).signal(name).unwrap();
    }

    /// What is on the screen. A line that the terminal has wrapped is one line, as when copied.
    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Waits until `part` is on the screen, which it may be already.
    #[track_caller]
    pub fn sees(&mut self, part: &str) -> &mut Self {
        self.waits_for(part, |text| text.contains(part))
    }

    /// Waits until `part` is not on the screen.
    #[track_caller]
    pub fn loses(&mut self, part: &str) -> &mut Self {
        self.waits_for(&format!("the end of {part}"), |text| !text.contains(part))
    }

    /// Waits until the screen's text is as `wanted`. `what` names that if it never is.
    #[track_caller]
    pub fn waits_for(&mut self, what: &str, wanted: impl Fn(&str) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !wanted(&self.text()) {
            assert!(self.read(deadline), "it ended without showing {what:?}:\n{}", self.text());
        }
        self
    }

    /// Waits for it to exit, and requires this exit code.
    /// Waits for the end of its output, however it exits.
    #[track_caller]
    pub fn ends(&mut self) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        self
    }

    #[track_caller]
    pub fn exits(&mut self, code: u32) -> &mut Self {
        let status = self.ends().child.wait().unwrap();
        assert_eq!((status.signal(), status.exit_code()), (None, code), "{}", self.text());
        self
    }

    /// The ways in which the terminal is not as a shell needs it.
    pub fn changes(&self) -> Vec<&'static str> {
        let screen = self.parser.screen();
        let changes = [
            (screen.alternate_screen(), "alternate screen"),
            (screen.hide_cursor(), "hidden cursor"),
            (screen.bracketed_paste(), "bracketed paste"),
            (modes(&*self.master) != self.first_modes, "raw mode"),
        ];
        changes.into_iter().filter_map(|(changed, name)| changed.then_some(name)).collect()
    }

    /// Takes in more output. False once it has ended.
    #[track_caller]
    fn read(&mut self, deadline: Instant) -> bool {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(bytes) => self.parser.process(&bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("it hangs at:\n{}", self.text()),
        }
        true
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The id of a process that has been waited for may be another's by now.
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

/// As text, because portable-pty does not export their types.
fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

fn in_a_terminal(command: &Command) -> CommandBuilder {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    builder.cwd(command.get_current_dir().unwrap());
    builder.env("TERM", "xterm-256color");
    builder.env("LC_ALL", "C.UTF-8");
    builder.env_remove("NO_COLOR");
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => builder.env(name, value),
            None => builder.env_remove(name),
        }
    }
    builder
}
