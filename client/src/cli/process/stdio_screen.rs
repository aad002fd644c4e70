//! This process's terminal, taken over for the full screen and given back however that ends.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use crossterm::{
    cursor::Show,
    event::{
        self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
        Event,
    },
    execute,
    style::Print,
    terminal::{
        self, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
    },
};
use futures_util::future::BoxFuture;
use ratatui::layout::Size;
use tokio::{
    sync::mpsc,
    time::{Interval, MissedTickBehavior, interval},
};

use super::job_control::{self, Job, Signals};
use crate::environment::{FullScreen, NUMERIC_KEYPAD, RESTORE_TITLE, SAVE_TITLE};

/// How often to check that the terminal is still there, since no signal need tell us.
const HANG_UP_CHECK: Duration = Duration::from_millis(500);
/// How often the thread that reads keys checks that they are still ours to read.
const FOREGROUND_CHECK: Duration = Duration::from_millis(200);
const LONGEST_BATCH: usize = 1024;

/// Outside the screen, since a panic must also give the mouse back.
static MOUSE_IS_CAPTURED: AtomicBool = AtomicBool::new(false);

pub(super) struct StdioScreen {
    output: BufWriter<Stdout>,
    events: mpsc::Receiver<Vec<Event>>,
    signals: Signals,
    hang_up_check: Interval,
    /// False in the background, where nothing is drawn.
    has_terminal: bool,
}

impl StdioScreen {
    pub(super) fn open() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if crate::ssh::serves_guests() {
                return tracing::error!(%panic, "an ssh guest's session has failed");
            }
            restore();
            report(panic);
            // A panic in a task would otherwise leave the screen drawing over the shell.
            std::process::exit(101);
        }));
        let (sender, events) = mpsc::channel(16);
        let mut hang_up_check = interval(HANG_UP_CHECK);
        hang_up_check.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let output = BufWriter::with_capacity(1 << 16, io::stdout());
        let screen =
            Self { output, events, signals: Signals::listen()?, hang_up_check, has_terminal: true };
        take_over()?;
        // On a thread of its own, since crossterm's read never returns once the terminal has closed.
        std::thread::Builder::new().spawn(move || {
            while read_batch().is_ok_and(|batch| sender.blocking_send(batch).is_ok()) {}
        })?;
        Ok(screen)
    }

    async fn next_batch(&mut self) -> Option<Vec<Event>> {
        loop {
            tokio::select! {
                events = self.events.recv() => return events,
                job = self.signals.next() => match job {
                    Job::Suspend => self.suspend(),
                    Job::HangUp => return None,
                    // `kill` and `bg` continue the job without giving it the terminal.
                    Job::Resume if !job_control::is_in_foreground() => self.has_terminal = false,
                    Job::Resume => {
                        self.has_terminal = true;
                        // After SIGSTOP the shell has reset the modes, and crossterm does not know.
                        restore();
                        take_over().ok()?;
                        let (columns, rows) = terminal::size().ok()?;
                        return Some(vec![Event::Resize(columns, rows)]);
                    }
                },
                _ = self.hang_up_check.tick() => io::stdin().is_terminal().then_some(())?,
            }
        }
    }
}

impl FullScreen for StdioScreen {
    fn size(&self) -> io::Result<Size> {
        terminal::size().map(Size::from)
    }

    fn next_events(&mut self) -> BoxFuture<'_, Option<Vec<Event>>> {
        Box::pin(self.next_batch())
    }

    fn marks_pastes(&self) -> bool {
        !cfg!(windows)
    }

    fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        capture_mouse(wanted && self.has_terminal)
    }

    fn suspend(&mut self) {
        job_control::stop(|| {
            restore();
            self.has_terminal = false;
        });
    }
}

impl Write for StdioScreen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.has_terminal { self.output.write(bytes) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Drop for StdioScreen {
    fn drop(&mut self) {
        let _ = self.output.flush();
        restore();
    }
}

fn read_batch() -> io::Result<Vec<Event>> {
    // A read in the background would stop the job again each time that `kill` continues it.
    while !(job_control::is_in_foreground() && event::poll(FOREGROUND_CHECK)?) {
        if !job_control::is_in_foreground() {
            std::thread::sleep(FOREGROUND_CHECK);
        }
    }
    let mut batch = vec![event::read()?];
    while batch.len() < LONGEST_BATCH && event::poll(Duration::ZERO)? {
        batch.push(event::read()?);
    }
    Ok(batch)
}

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Print(NUMERIC_KEYPAD), Print(SAVE_TITLE))?;
    // Windows does not have it, and a paste arrives there as keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

fn capture_mouse(wanted: bool) -> io::Result<()> {
    match (MOUSE_IS_CAPTURED.swap(wanted, Ordering::Relaxed), wanted) {
        (false, true) => execute!(io::stdout(), EnableMouseCapture),
        (true, false) => execute!(io::stdout(), DisableMouseCapture),
        _ => Ok(()),
    }
}

/// Each step is tried even if another fails, to put back as much as can be.
fn restore() {
    // Leaving the alternate screen twice would move the cursor back over what the shell printed.
    if matches!(terminal::is_raw_mode_enabled(), Ok(false)) {
        return;
    }
    // After SIGSTOP, the shell has the terminal and has set its own modes.
    if !job_control::is_in_foreground() {
        return;
    }
    let _ = capture_mouse(false);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), Print(RESTORE_TITLE), LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}
