//! `craps watch --follow`: goes from one live match to the next. It stays in the lobby all the
//! while, so that it hears of a better match, and outlasts any restart of the server.

use std::{collections::BTreeMap, time::Duration};

use craps_protocol::{
    Code, Invite, ListedTable, PerSeat, TableId, TournamentId,
    tournament::{Heading, State, Tournament},
};
use tokio::time::Instant;

use super::{LobbyClient, LobbyUpdate, LobbyView, closest_match};
use crate::{
    failure::{Exit, Failure},
    future::sleep_until_some,
    plan::{Plan, User},
};

/// While updates keep coming, what is between matches is shown this often.
const FRAME: Duration = Duration::from_millis(50);
/// How long after a table that could not be watched the next is tried.
const RETRY: Duration = Duration::from_secs(1);

pub(crate) trait SharedScreen {
    /// How long the ranking stays once there is a match to go to.
    const RANKING_TIME: Duration;

    /// Shows one match to its end.
    async fn show_match(&mut self, plan: &Plan, user: &User) -> Result<(), Exit>;

    /// Shows what stands between two matches. Returns when to show it again, if it moves.
    fn show_between(
        &mut self,
        client: &LobbyClient,
        tournament: Option<&Tournament>,
    ) -> Result<Option<Instant>, Exit>;

    /// Waits between matches, until they must be shown again. Cancelling this loses nothing.
    async fn wait(&mut self) -> Result<(), Exit>;
}

/// Ends only when the user leaves, or the server will not have them.
pub(crate) async fn follow<S: SharedScreen>(
    screen: &mut S,
    mut client: LobbyClient,
    mut user: User,
) -> Result<(), Exit> {
    user.reached = client.server.key;
    let (mut choice, mut delay) = (Choice::default(), S::RANKING_TIME);
    loop {
        let (worth, table) = between(screen, &mut client, &mut choice, delay).await?;
        let mut server: Invite = client.server.clone();
        server.table = Some(table);
        let plan = Plan::Watch(server);
        let better = async {
            while choice.next(&client.view).is_none_or(|(next, _)| next <= worth) {
                next_update(&mut client).await?;
            }
            Ok::<_, Failure>(())
        };
        let shown = tokio::select! {
            shown = Box::pin(screen.show_match(&plan, &user)) => shown,
            better = better => {
                better?;
                continue;
            }
        };
        delay = S::RANKING_TIME;
        match shown {
            Err(Exit::Failed(why)) if why.is_temporary() || why.is(Code::NoTable) => {
                delay = delay.max(RETRY)
            }
            shown => {
                shown?;
                catch_up(&mut client).await?;
                choice.pass_over(client.view.tables.get(&table));
            }
        }
    }
}

/// Stays between matches until there has been one to go to for `delay`.
async fn between(
    screen: &mut impl SharedScreen,
    client: &mut LobbyClient,
    choice: &mut Choice,
    delay: Duration,
) -> Result<(Worth, TableId), Exit> {
    let (mut show_at, mut go_at) = (Some(Instant::now()), None);
    loop {
        let (now, next) = (Instant::now(), choice.next(&client.view));
        // No ranking is worth missing the start of the final.
        let has_ranking =
            choice.tournament(&client.view).is_some_and(|one| one.heading.state != State::Final);
        let delay = if has_ranking { delay } else { delay.min(RETRY) };
        go_at = next.and(go_at.or(Some(now + delay)));
        let next = next.filter(|_| go_at <= Some(now));
        if next.is_some() || show_at.is_some_and(|due| due <= now) {
            show_at = screen.show_between(client, choice.tournament(&client.view))?;
        }
        if let Some(next) = next {
            return Ok(next);
        }
        tokio::select! {
            biased;
            waited = screen.wait() => show_at = waited.map(|()| Some(now))?,
            () = sleep_until_some(show_at.into_iter().chain(go_at).min()) => {}
            update = next_update(client) => {
                update?;
                show_at = show_at.into_iter().chain([Instant::now() + FRAME]).min();
            }
        }
    }
}

async fn next_update(client: &mut LobbyClient) -> Result<LobbyUpdate, Failure> {
    match client.next().await {
        LobbyUpdate::Failed(why) => Err(why),
        update => Ok(update),
    }
}

/// Waits until the lobby knows as much as the table did, or the link is lost.
async fn catch_up(client: &mut LobbyClient) -> Result<(), Failure> {
    client.refresh();
    while client.view.is_live() && !matches!(next_update(client).await?, LobbyUpdate::Current) {}
    Ok(())
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Worth {
    Ordinary,
    Round,
    Final,
}

/// Picks the match to show next.
#[derive(Default)]
struct Choice {
    /// Tables whose match we have seen end, each with its wins and chips then. Those change with a
    /// rematch.
    ended: BTreeMap<TableId, [PerSeat<u64>; 2]>,
    /// The tournament that was under way when we last looked.
    running: Option<TournamentId>,
    podium: Option<Podium>,
}

/// A tournament that we have seen end. Only what begins after it takes its place.
struct Podium {
    of: TournamentId,
    older_tables: Vec<TableId>,
    older_tournaments: Vec<TournamentId>,
}

impl Choice {
    fn pass_over(&mut self, row: Option<&ListedTable>) {
        self.ended.extend(row.map(|row| (row.table, score(row))));
    }

    /// The tournament to show between matches.
    fn tournament<'a>(&self, view: &'a LobbyView) -> Option<&'a Tournament> {
        let podium = self.podium.as_ref();
        let all = view.tournaments.all().into_iter();
        let ranked = all.filter_map(|one| {
            let Heading { id, state, .. } = one.heading;
            let is_older = podium.is_some_and(|podium| podium.older_tournaments.contains(&id));
            let rank = match state {
                State::Final => 0,
                State::Playing => 1,
                State::Open if !is_older => 2,
                State::Finished if podium.is_some_and(|podium| podium.of == id) => 3,
                State::Open => 4,
                State::Finished => 5,
                _ => return None,
            };
            Some((rank, one))
        });
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, one)| one)
    }

    fn next(&mut self, view: &LobbyView) -> Option<(Worth, TableId)> {
        if !view.is_live() {
            return None;
        }
        self.ended.retain(|table, _| view.tables.contains_key(table));
        let running = view.tournaments.going().filter(|one| one.heading.state != State::Open);
        let id = running.clone().next().map(|one| one.heading.id);
        if let Some(of) = std::mem::replace(&mut self.running, id).filter(|_| id.is_none()) {
            let older_tables = view.tables.keys().copied().collect();
            let older_tournaments = view.tournaments.going().map(|one| one.heading.id).collect();
            self.podium = Some(Podium { of, older_tables, older_tournaments });
        }
        if id.is_some() {
            let matches = running.filter_map(|one| {
                let is_final = one.heading.state == State::Final;
                Some((
                    if is_final { Worth::Final } else { Worth::Round },
                    closest_match(one, view)?,
                ))
            });
            return matches.min_by_key(|&(worth, _)| worth != Worth::Final);
        }
        let live = view.tables.values().filter(|row| {
            row.players.len() == 2
                && !(row.wins.is_empty() && row.chips.is_empty())
                && self.ended.get(&row.table) != Some(&score(row))
                && self.podium.as_ref().is_none_or(|it| !it.older_tables.contains(&row.table))
        });
        live.max_by_key(|row| row.watchers).map(|row| (Worth::Ordinary, row.table))
    }
}

fn score(row: &ListedTable) -> [PerSeat<u64>; 2] {
    [row.wins.clone(), row.chips.clone()]
}
