//! The signals by which a shell suspends a program, brings it back, or says that it has gone.

#[cfg(not(unix))]
pub(super) use other::{Signals, is_in_foreground, stop};
#[cfg(unix)]
pub(super) use unix::{Signals, is_in_foreground, stop};

#[cfg_attr(not(unix), expect(dead_code))]
pub(super) enum Job {
    Suspend,
    Resume,
    HangUp,
}

#[cfg(unix)]
mod unix {
    use std::io;

    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use tokio::signal::unix::{self, SignalKind};

    use super::Job;

    pub(in crate::cli) struct Signals([unix::Signal; 3]);

    impl Signals {
        pub(in crate::cli) fn listen() -> io::Result<Self> {
            let on = |signal: Signal| unix::signal(SignalKind::from_raw(signal.as_raw()));
            Ok(Self([on(Signal::TSTP)?, on(Signal::CONT)?, on(Signal::HUP)?]))
        }

        pub(in crate::cli) async fn next(&mut self) -> Job {
            let [suspend, resume, hang_up] = &mut self.0;
            tokio::select! {
                _ = suspend.recv() => Job::Suspend,
                _ = resume.recv() => Job::Resume,
                _ = hang_up.recv() => Job::HangUp,
            }
        }
    }

    /// Calls `before` and stops this job, unless no shell is there to bring it back.
    pub(in crate::cli) fn stop(before: impl FnOnce()) {
        if getsid(None).is_ok_and(|session| session != getpgrp()) {
            before();
            let _ = kill_current_process_group(Signal::STOP);
        }
    }

    /// A job in the background is stopped if it sets the terminal's modes, even on its way out.
    pub(in crate::cli) fn is_in_foreground() -> bool {
        rustix::termios::tcgetpgrp(io::stdin()).ok().is_none_or(|group| group == getpgrp())
    }
}

#[cfg(not(unix))]
mod other {
    pub(in crate::cli) struct Signals;

    impl Signals {
        pub(in crate::cli) fn listen() -> std::io::Result<Self> {
            Ok(Self)
        }

        pub(in crate::cli) async fn next(&mut self) -> super::Job {
            std::future::pending().await
        }
    }

    pub(in crate::cli) fn stop(_: impl FnOnce()) {}

    pub(in crate::cli) fn is_in_foreground() -> bool {
        true
    }
}
