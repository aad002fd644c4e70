//! A guest who reads the full screen and answers it at a person's pace.

use std::{convert::Infallible, net::SocketAddr, ops::Range, sync::Arc, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use craps_tests::timings::Timings;
use russh::{
    Channel, ChannelMsg,
    client::{self, Handle, Msg},
    keys::PublicKeyOrCertificate,
};
use tokio::time::{Instant, timeout};

use crate::window::{COLUMNS, ROWS, terminal};

/// The milliseconds from a question to the key that answers it.
const THINKING: Range<u64> = 500..1500;
/// How long a guest waits for anything. Longer than this, and they are not at play.
const PATIENCE: Duration = Duration::from_secs(15);

/// What the row of keys offers, the key, and what it offers once the server has answered.
/// A rematch waits for the opponent too, so it is not timed.
const TURNS: [(&str, &str, Option<&str>); 3] = [
    ("Enter wager", "\r", Some("Space roll")),
    ("Space roll", " ", Some("any key skip")),
    ("play again", "y\r", None),
];

pub struct Guest {
    channel: Channel<Msg>,
    terminal: vt100::Parser,
    _connection: Handle<AnyHostKey>,
}

impl Guest {
    /// Sits down with whoever comes next.
    pub async fn join(gateway: SocketAddr, number: u16) -> Result<Self> {
        let mut config = client::Config::default();
        // As OpenSSH does for a terminal.
        config.nodelay = true;
        let mut connection = client::connect(Arc::new(config), gateway, AnyHostKey).await?;
        let login = connection.authenticate_none(format!("Guest{number}+{number:012}")).await?;
        ensure!(login.success(), "guest {number} was not let in");
        let channel = connection.channel_open_session().await?;
        channel
            .request_pty(false, "xterm-256color", COLUMNS.into(), ROWS.into(), 0, 0, &[])
            .await?;
        channel.set_env(false, "LANG", "C.UTF-8").await?;
        channel.exec(false, "join").await?;
        let terminal = terminal()?;
        let mut guest = Self { channel, terminal, _connection: connection };
        guest.wait_for(|keys| keys.contains("talk").then_some(())).await?;
        Ok(guest)
    }

    /// Adds the time from each key until the screen shows what came of it.
    pub async fn play(mut self, timings: Timings) -> Result<Infallible> {
        loop {
            let turn = |keys: &str| TURNS.into_iter().find(|turn| keys.contains(turn.0));
            let (offer, key, outcome) = self.wait_for(turn).await?;
            let thinking = Duration::from_millis(rand::random_range(THINKING));
            if let Ok(stopped) = timeout(thinking, self.wait_for(|_| None::<()>)).await {
                stopped?;
            }
            let pressed = Instant::now();
            self.channel.data_bytes(key).await?;
            if let Some(outcome) = outcome {
                self.wait_for(|keys| keys.contains(outcome).then_some(())).await?;
                timings.add(pressed.elapsed());
            } else {
                self.wait_for(|keys| (!keys.contains(offer)).then_some(())).await?;
            }
        }
    }

    /// Reads until `find` finds something in the row of keys, which is the last.
    async fn wait_for<T>(&mut self, find: impl Fn(&str) -> Option<T>) -> Result<T> {
        let reading = async {
            loop {
                let keys = self.terminal.screen().contents_between(ROWS - 1, 0, ROWS - 1, COLUMNS);
                if let Some(found) = find(&keys) {
                    return Ok(found);
                }
                match self.channel.wait().await {
                    Some(ChannelMsg::Data { data }) => self.terminal.process(&data),
                    Some(_) => {}
                    None => bail!("the gateway hung up"),
                }
            }
        };
        let found = timeout(PATIENCE, reading).await.unwrap_or_else(|late| Err(late.into()));
        found.with_context(|| format!("a guest stopped at:\n{}", self.terminal.screen().contents()))
    }
}

/// The gateway is the benchmark's own.
struct AnyHostKey;

impl client::Handler for AnyHostKey {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}
