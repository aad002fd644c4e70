//! One connection for questions to the server, which take turns.

use std::time::Duration;

use craps_protocol::{Invite, Password};
use tokio::{
    sync::{Mutex, MutexGuard},
    time::Instant,
};

use super::{limits, trouble::Trouble};
use crate::{connection::Query, data::DataDir, failure::Failure};

/// A connection that has rested this long is not used again, since the server drops a silent one.
const IDLE: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) struct Upstream {
    pub server: Invite,
    pub password: Option<Password>,
    pub data: DataDir,
}

/// The connection, or why there is none, and since when.
type Last = Option<(Instant, Result<Query, Trouble>)>;

/// Its [`Query`] keeps under the server's rate limit, however many wait.
pub(super) struct Asker {
    upstream: Upstream,
    last: Mutex<Last>,
}

/// One caller's use of the connection.
pub(super) struct Turn<'a> {
    pub query: Query,
    last: MutexGuard<'a, Last>,
}

impl Asker {
    pub(super) fn new(upstream: Upstream) -> Self {
        Self { upstream, last: Mutex::default() }
    }

    pub(super) async fn turn(&self) -> Result<Turn<'_>, Trouble> {
        let mut last = self.last.lock().await;
        if let Some((at, Err(trouble))) = *last
            && at.elapsed() < limits::FRESH
        {
            return Err(trouble);
        }
        if let Some((at, Ok(mut query))) = last.take()
            && at.elapsed() < IDLE
            && query.is_open()
        {
            return Ok(Turn { query, last });
        }
        let Upstream { server, password, data } = &self.upstream;
        match Query::open(server, password.clone(), data).await.map_err(Trouble::from) {
            Ok(query) => Ok(Turn { query, last }),
            Err(trouble) => {
                *last = Some((Instant::now(), Err(trouble)));
                Err(trouble)
            }
        }
    }
}

impl Turn<'_> {
    /// Hands the connection on if `answer` is whole. A turn that is just dropped closes it.
    pub(super) fn end<T>(self, answer: Result<T, Failure>) -> Result<T, Trouble> {
        let Self { query, mut last } = self;
        let answer = answer.map_err(Trouble::from);
        let left = match answer {
            Ok(_) | Err(Trouble::NotFound) => Ok(query),
            Err(trouble) => Err(trouble),
        };
        *last = Some((Instant::now(), left));
        answer
    }
}
