//! Keeps a match current while it has viewers, with one watcher at its table.

use std::{collections::HashSet, sync::Arc, time::Duration};

use craps_protocol::{Event, ListedMatch, ListedTable, Match, Name, Request, TableId, Time};
use tokio::{
    sync::{Semaphore, mpsc, watch},
    time::sleep,
};

use super::{
    asker::Asker,
    cache::Latest,
    limits, matches,
    shown_match::{News, ShownMatch},
    trouble::Trouble,
};
use crate::{
    connection::{BACKLOG, Remote, idle_at},
    session::{Notice, Session, Update},
};

/// What the players see the watcher as.
const NAME: &str = "Web";
/// How many tables are tried before the match is fetched again.
const TRIES: usize = 4;

pub(super) struct Followers {
    asker: Asker,
    tables: Latest<Arc<(Remote, Vec<ListedTable>)>>,
    watchers: Semaphore,
}

impl Followers {
    pub(super) fn new(asker: Asker) -> Self {
        Self { asker, tables: Latest::default(), watchers: Semaphore::new(limits::WATCHERS) }
    }

    /// The match is followed until the last of these receivers has gone.
    pub(super) fn view(self: &Arc<Self>, shown: &Arc<ShownMatch>) -> watch::Receiver<News> {
        let viewer = shown.news.subscribe();
        let mut is_first = false;
        shown.tell(|news| {
            is_first = !news.is_followed && !news.has_ended;
            news.is_followed |= is_first;
        });
        if is_first {
            tokio::spawn(Arc::clone(self).follow(Arc::clone(shown)));
        }
        viewer
    }

    async fn follow(self: Arc<Self>, shown: Arc<ShownMatch>) {
        let (mut others, mut goes_on) = (HashSet::new(), true);
        let is_wanted = |news: News| {
            !news.has_ended
                && news.seq < limits::MATCH_EVENTS as u64
                && shown.news.receiver_count() > 0
        };
        while goes_on {
            self.find_and_watch(&shown, &mut others).await;
            if is_wanted(shown.news()) {
                // With no watcher, a match is fetched again and again, which is only slower.
                sleep(limits::FRESH).await;
                let fetch = matches::fetch(&shown, &self.asker);
                let fetched = shown.fetched.get(limits::FRESH / 2, fetch).await;
                shown.tell(|news| news.is_server_down = fetched.is_err());
            }
            // In one step, so that a viewer who comes now either keeps this task or starts another.
            shown.tell(|news| {
                goes_on = is_wanted(*news);
                news.is_followed = goes_on;
                news.is_server_down &= goes_on;
            });
        }
    }

    /// No list says which match a table has, so this looks in at those with the same players, and
    /// first at those with the same score. It adds to the tables that are known to have `others`.
    async fn find_and_watch(&self, shown: &Arc<ShownMatch>, others: &mut HashSet<TableId>) {
        let Ok(_place) = self.watchers.try_acquire() else { return };
        let Ok(listed) = self.tables.get(Duration::ZERO, self.list_tables()).await else { return };
        let Some(state) = shown.state().await else { return };
        let (remote, tables) = &*listed;
        for table in likely_tables(&state, tables, others) {
            let is_another = watch_table(remote, table, shown).await;
            shown.tell(|news| news.is_watched = false);
            if !is_another {
                return;
            }
            others.insert(table);
        }
    }

    async fn list_tables(&self) -> Result<Arc<(Remote, Vec<ListedTable>)>, Trouble> {
        let mut turn = self.asker.turn().await?;
        let mut remote = turn.query.remote.clone();
        remote.preamble.push(Request::SharedScreen);
        let tables = turn.query.tables().await;
        Ok(Arc::new((remote, turn.end(tables)?)))
    }
}

fn likely_tables(state: &Match, tables: &[ListedTable], others: &HashSet<TableId>) -> Vec<TableId> {
    let ours = ListedMatch::of(state, Time::default());
    let fits = |row: &&ListedTable| row.players == ours.players && !others.contains(&row.table);
    let mut rows: Vec<_> = tables.iter().filter(fits).collect();
    rows.sort_by_key(|row| (row.game != ours.game, row.chips != ours.chips, row.wins != ours.wins));
    rows.iter().take(TRIES).map(|row| row.table).collect()
}

/// Watches until the viewers or the table have gone, or a rematch starts. Returns whether the table
/// turned out to have another match.
async fn watch_table(remote: &Remote, table: TableId, shown: &Arc<ShownMatch>) -> bool {
    let Ok(name) = NAME.parse::<Name>() else { return false };
    let (sender, updates) = mpsc::channel(BACKLOG);
    let session = async {
        let ended = idle_at(remote, Session::watch(table, name, rand::make_rng()), sender).await;
        tracing::debug!(?ended, "a web page's watcher has left");
        // Its last updates are still to be read.
        std::future::pending().await
    };
    let deserted = async {
        // A viewer who loads the page again finds the watcher still there.
        while shown.news.receiver_count() > 0 {
            shown.news.closed().await;
            sleep(limits::FRESH).await;
        }
    };
    tokio::select! {
        is_another = pass_on(updates, shown) => is_another,
        () = deserted => false,
        () = session => false,
    }
}

/// Takes a frame's worth of updates at a time, so that fast play costs the viewers no more than slow.
async fn pass_on(mut updates: mpsc::Receiver<Update>, shown: &Arc<ShownMatch>) -> bool {
    let (mut batch, mut is_ours) = (Vec::new(), false);
    while updates.recv_many(&mut batch, BACKLOG).await > 0 {
        let is_behind = batch.len() == BACKLOG;
        let mut events: Vec<Event> = Vec::new();
        let (mut is_down, mut rematch) = (None, None);
        for update in batch.drain(..) {
            match update {
                Update::Event(moment, _) if moment.after.id() == shown.id => {
                    is_ours = true;
                    events.push(moment.event);
                }
                Update::Event(..) | Update::Status(_) if !is_ours => return true,
                Update::Event(moment, _) => rematch = rematch.or(Some(moment.after.id())),
                Update::Status(_) => is_down = Some(false),
                Update::Notice(Notice::Reconnecting { .. }) => is_down = Some(true),
                _ => {}
            }
        }
        if shown.extend(events).await.is_err() {
            break;
        }
        shown.tell(|news| {
            news.rematch = rematch;
            if let Some(is_down) = is_down {
                (news.is_server_down, news.is_watched) = (is_down, !is_down);
            }
        });
        if rematch.is_some() {
            break;
        }
        if !is_behind {
            sleep(limits::FRAME).await;
        }
    }
    false
}
