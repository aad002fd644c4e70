//! One match as its viewers share it: its page, what has been rendered of it, and its news.

use std::{collections::HashMap, sync::Arc};

use craps_protocol::{Event, Match, MatchId, Story};
use hyper::body::Bytes;
use tokio::{
    sync::{Mutex, watch},
    time::Instant,
};

use super::{
    budget::{Budget, aside},
    cache::Latest,
    limits,
    trouble::Trouble,
};
use crate::{
    failure::{Failure, Kind},
    web::pages::{MatchPage, Site},
};

pub(super) struct ShownMatch {
    pub id: MatchId,
    /// Each receiver is a viewer.
    pub news: watch::Sender<News>,
    /// How the latest try to fetch it went.
    pub fetched: Latest<()>,
    content: Arc<Mutex<Content>>,
    budget: Budget,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct News {
    /// How many events the page has.
    pub seq: u64,
    pub has_ended: bool,
    /// Whether a task keeps it current.
    pub is_followed: bool,
    /// Whether that task is at its table, and so hears of every event.
    pub is_watched: bool,
    pub is_server_down: bool,
    pub rematch: Option<MatchId>,
}

#[derive(Default)]
struct Content {
    story: Story,
    page: MatchPage,
    /// With when it was made, and at which seq.
    html: Option<(Instant, u64, Bytes)>,
    /// By the seq that each starts from.
    updates: HashMap<u64, Bytes>,
}

impl ShownMatch {
    pub(super) fn new(id: MatchId, budget: Budget) -> Self {
        let (news, fetched, content) = Default::default();
        Self { id, news, fetched, content, budget }
    }

    pub(super) fn news(&self) -> News {
        *self.news.borrow()
    }

    /// Wakes the viewers only if `change` changes something.
    pub(super) fn tell(&self, change: impl FnOnce(&mut News)) {
        self.news.send_if_modified(|news| {
            let before = *news;
            change(news);
            *news != before
        });
    }

    pub(super) async fn state(&self) -> Option<Match> {
        self.content.lock().await.story.state().cloned()
    }

    /// Checks and adds those of `events` that are new.
    pub(super) async fn extend(self: &Arc<Self>, events: Vec<Event>) -> Result<(), Trouble> {
        let (this, mut content) = (Arc::clone(self), Arc::clone(&self.content).lock_owned().await);
        aside(move || {
            let added = content.extend(this.id, events);
            let (seq, has_ended) = (content.page.seq(), content.page.has_ended());
            this.tell(|news| (news.seq, news.has_ended) = (seq, has_ended));
            added
        })
        .await
    }

    /// The page, and whether it is the last that there will be.
    pub(super) async fn html(&self, site: &Site) -> Result<(Bytes, bool), Trouble> {
        let mut content = Arc::clone(&self.content).lock_owned().await;
        let (seq, has_ended) = (content.page.seq(), content.page.has_ended());
        // A live page that is a moment old catches up by itself.
        if let Some((made, at, html)) = &content.html
            && (*at == seq || !has_ended && made.elapsed() < limits::FRESH)
        {
            return Ok((html.clone(), has_ended));
        }
        let (site, budget) = (site.clone(), self.budget.clone());
        aside(move || {
            let html = budget.count(content.page.html(&site))?;
            content.html = Some((Instant::now(), seq, html.clone()));
            Ok((html, has_ended))
        })
        .await
    }

    /// The server-sent event for a page that is at `from`, and the seq that it brings it to.
    pub(super) async fn update(&self, from: u64) -> Result<(Bytes, u64), Trouble> {
        let mut content = Arc::clone(&self.content).lock_owned().await;
        let seq = content.page.seq();
        if let Some(update) = content.updates.get(&from) {
            return Ok((update.clone(), seq));
        }
        let budget = self.budget.clone();
        aside(move || {
            let data = content.page.update_since(from);
            let update = budget.count(format!("id: {seq}\ndata: {data}\n\n"))?;
            content.updates.insert(from, update.clone());
            // Most viewers are nearly up to date.
            if content.updates.len() > limits::UPDATES
                && let Some(oldest) = content.updates.keys().min().copied()
            {
                content.updates.remove(&oldest);
            }
            Ok((update, seq))
        })
        .await
    }
}

impl Content {
    fn extend(&mut self, id: MatchId, events: Vec<Event>) -> Result<(), Trouble> {
        let known = self.page.seq();
        for event in events.into_iter().filter(|event| event.seq >= known) {
            if event.seq >= limits::MATCH_EVENTS as u64 {
                return Err(Trouble::TooLong);
            }
            let misfit = |why: String| Failure::new(Kind::Dishonest, format!("Match {id}: {why}."));
            let moment = self.story.tell(event).map_err(|why| misfit(why.to_string()))?;
            if moment.after.id() != id {
                self.story = Story::default();
                return Err(misfit("the server sent another".into()).into());
            }
            self.page.push(moment);
            self.updates.clear();
        }
        Ok(())
    }
}
