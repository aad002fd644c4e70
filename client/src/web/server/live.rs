//! The server-sent events that keep one viewer's page current.

use std::sync::Arc;

use futures_util::{Stream, StreamExt, stream};
use hyper::body::Bytes;
use tokio::{sync::watch, time::timeout};

use super::{
    limits,
    shown_match::{News, ShownMatch},
};

/// Has the browser come back a second after the stream ends.
const RETRY: Bytes = Bytes::from_static(b"retry: 1000\n\n");
const UP: Bytes = Bytes::from_static(b"event: link\ndata: up\n\n");
const DOWN: Bytes = Bytes::from_static(b"event: link\ndata: down\n\n");
const HEARTBEAT: Bytes = Bytes::from_static(b":\n\n");

/// Nothing queues for a viewer: one who is slow gets a longer update when there is room.
struct Viewer {
    shown: Arc<ShownMatch>,
    news: watch::Receiver<News>,
    seq: u64,
    told_down: Option<bool>,
    told_rematch: bool,
}

pub(super) fn stream(
    shown: Arc<ShownMatch>,
    news: watch::Receiver<News>,
    seq: u64,
) -> impl Stream<Item = Bytes> {
    let viewer = Viewer { shown, news, seq, told_down: None, told_rematch: false };
    let events =
        stream::unfold(viewer, |mut viewer| async { Some((viewer.next().await?, viewer)) });
    stream::iter([RETRY]).chain(events)
}

/// A browser gives up at an error's status, but comes back after this.
pub(super) fn server_is_down() -> impl Stream<Item = Bytes> {
    stream::iter([RETRY, DOWN])
}

impl Viewer {
    async fn next(&mut self) -> Option<Bytes> {
        loop {
            let news = *self.news.borrow_and_update();
            if self.told_down.replace(news.is_server_down) != Some(news.is_server_down) {
                return Some(if news.is_server_down { DOWN } else { UP });
            }
            if self.seq < news.seq {
                let (update, seq) = self.shown.update(self.seq).await.ok()?;
                self.seq = seq;
                return Some(update);
            }
            if let Some(id) = news.rematch.filter(|_| !self.told_rematch) {
                self.told_rematch = true;
                return Some(format!("event: next\ndata: {id}\n\n").into());
            }
            if !news.is_followed {
                return None;
            }
            match timeout(limits::HEARTBEAT, self.news.changed()).await {
                Ok(changed) => changed.ok()?,
                Err(_) => return Some(HEARTBEAT),
            }
        }
    }
}
