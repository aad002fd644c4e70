//! People who stand in the lobby and hear all its news, while others come and go.

use std::{collections::VecDeque, convert::Infallible, time::Duration};

use anyhow::{Result, bail};
use craps::internal::{Remote, ServerChannel};
use craps_protocol::{LobbyNews, Reply, Request, Token};
use futures_util::{StreamExt, stream::FuturesUnordered};
use tokio::{
    task::{AbortHandle, JoinSet},
    time::interval,
};

pub struct Crowd {
    server: Remote,
    listeners: JoinSet<Result<Infallible>>,
    /// Whoever has been there longest is first.
    present: VecDeque<AbortHandle>,
}

impl Crowd {
    /// Returns once all `size` people have been told who is there.
    pub async fn gather(server: Remote, size: usize) -> Result<Self> {
        let mut crowd = Self { server, listeners: JoinSet::new(), present: VecDeque::new() };
        for number in 0..size {
            let person = enter(crowd.server.clone(), number).await?;
            crowd.keep(person);
        }
        Ok(crowd)
    }

    /// Until it is dropped, has `per_second` people arrive and as many leave, and reports each
    /// arrival. It fails if anyone is refused or cut off.
    pub async fn stay(mut self, per_second: u32, mut report: impl FnMut()) -> Result<Infallible> {
        let mut turns = interval(Duration::from_secs(1) / per_second.max(1));
        let (mut arriving, mut number) = (FuturesUnordered::new(), self.present.len());
        loop {
            tokio::select! {
                _ = turns.tick(), if per_second > 0 => {
                    arriving.push(enter(self.server.clone(), number));
                    number += 1;
                }
                Some(person) = arriving.next() => {
                    self.keep(person?);
                    if let Some(longest) = self.present.pop_front() {
                        longest.abort();
                    }
                    report();
                }
                Some(stopped) = self.listeners.join_next() => match stopped {
                    Err(left) if left.is_cancelled() => {}
                    failed => return failed?,
                },
                else => return std::future::pending().await,
            }
        }
    }

    fn keep(&mut self, mut person: ServerChannel) {
        self.present.push_back(self.listeners.spawn(async move {
            loop {
                hear(&mut person).await?;
            }
        }));
    }
}

async fn enter(server: Remote, number: usize) -> Result<ServerChannel> {
    let (token, name) = (Token::random(&mut rand::rng()), format!("Guest {number}").parse()?);
    let mut person = server.connect().await?;
    person.send(&Request::EnterLobby { token, name }).await?;
    while hear(&mut person).await? != Reply::Lobby(LobbyNews::UpToDate) {}
    Ok(person)
}

async fn hear(person: &mut ServerChannel) -> Result<Reply> {
    match person.receive().await? {
        Reply::Refused(why) => bail!("someone in the lobby was refused: {why}"),
        reply => Ok(reply),
    }
}
