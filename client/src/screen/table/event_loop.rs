//! The live table's loop: keys go to the table client, and its updates to the page.

use std::time::{Duration, Instant};

use craps_protocol::Seat;
use futures_util::FutureExt;

use super::{Move, Table};
use crate::{
    connection::page_link,
    failure::{Exit, Failure},
    future::sleep_until_some,
    plan::{Plan, User},
    screen::{
        canvas::theme,
        display::{Screen, input::Input},
        replay::{self, Replay},
    },
    session::{Action, Update},
    table_client::TableClient,
};

/// With more updates than this waiting, the dice do not tumble, so the screen keeps up.
const HURRY: usize = 6;
/// The same for the rolls after the last call, which come all at once and decide the match.
const HURRY_AT_THE_END: usize = 120;
/// The same in a tournament, whose next round does not wait long.
const HURRY_FOR_NEXT_ROUND: usize = 14;
/// While updates keep coming, the screen is drawn this often.
const FRAME: Duration = Duration::from_millis(33);
/// How long a result stays where nobody has to press a key.
const RESULT_TIME: Duration = Duration::from_secs(4);

/// Stays at a table until the visit is over. If the user `returns_to_lobby`, a table that closes on
/// them is returned at once, for [`show_closed`]. So is one from which a tournament leads there.
pub(crate) async fn run(
    screen: &mut Screen,
    plan: &Plan,
    user: &User,
    returns_to_lobby: bool,
) -> Result<Option<Box<Table>>, Exit> {
    let mut client = TableClient::start(plan.clone(), user.clone())?;
    let mut table = Table::new(plan.clone(), Instant::now());
    (table.visit.guest, table.visit.returns_to_lobby) =
        (screen.env.access.guest().cloned(), returns_to_lobby);
    table.visit.is_shared_screen = user.is_shared_screen;
    screen.unsent_chat.take().inspect(|words| table.controls.line_mut().go_on_with_chat(words));
    let done = event_loop(screen, &mut table, &mut client, user.auto.is_some()).await;
    let interrupted = matches!(done, Err(Exit::Interrupted));
    table.land();
    if interrupted {
        // Tumbling dice may have held back the end of the match.
        let _ = catch_up(&mut table, &mut client);
    }
    if interrupted && plan.is_local() {
        client.interrupt(screen.env.terminal.was_cut_off());
        let ending = async {
            while let Some(update) = client.next().await {
                table.show(&update);
            }
        };
        let _ = tokio::time::timeout(Duration::from_secs(1), ending).await;
    }
    client.finish().await;
    // A visit that came to nothing leaves the last result standing.
    let farewell = table.visit.farewell(&table.view, interrupted);
    if !farewell.is_empty() {
        screen.farewell = farewell;
    }
    if let (Some(next), Ok(())) = (&table.visit.next, &done) {
        return Box::pin(run(screen, next, user, returns_to_lobby)).await;
    }
    done?;
    let Table { visit, view, controls, .. } = &mut table;
    if visit.leaving {
        return if user.is_shared_screen { Err(Exit::Interrupted) } else { Ok(None) };
    }
    let has_closed = visit.closed.is_some();
    let moves_on = user.is_shared_screen
        || view.is_called_to_seat
        || (has_closed && view.tournament.is_some() && (returns_to_lobby || view.leads_to_lobby()));
    if moves_on {
        let line = controls.line_mut();
        // A player's other text is bets, which are of no more use.
        screen.unsent_chat =
            (view.seat().is_none() || line.is_chat()).then(|| line.take_as_chat()).flatten();
        let stay = if view.is_called_to_seat { Duration::ZERO } else { RESULT_TIME };
        table.leaves_at = Some(Instant::now() + stay);
    }
    Ok((moves_on || (returns_to_lobby && has_closed)).then(|| Box::new(table)))
}

/// Shows a table that has closed, until the user leaves it or its time is up.
pub(crate) async fn show_closed(screen: &mut Screen, table: &mut Table) -> Result<(), Exit> {
    if let Some(due) = table.leaves_at {
        let shown = tokio::time::timeout_at(due.into(), screen.until_a_key(table));
        return shown.await.unwrap_or(Ok(()));
    }
    loop {
        screen.draw(table)?;
        let input = screen.input().await?;
        table.now = Instant::now();
        match table.press(&input, screen.fits) {
            Some(Move::Leave) => return Ok(()),
            Some(next) => look_back(screen, table, next).await?,
            None => {}
        }
    }
}

async fn event_loop(
    screen: &mut Screen,
    table: &mut Table,
    client: &mut TableClient,
    auto: bool,
) -> Result<(), Exit> {
    let mut over = false;
    // When the page was last drawn, and when a countdown on it next changes.
    let (mut drawn, mut tick) = (Instant::now(), None);
    // The faces of the dice, if nothing else has changed since.
    let mut tumbled = None;
    // Whoever has not left by their own choice gets to see the end.
    let stays = !auto && !table.visit.ends_with_host() && !table.visit.returns_to_lobby;
    let lingers = |table: &Table| {
        stays
            && !table.visit.leaving
            && table.visit.closed.is_some()
            && !table.view.leads_to_lobby()
    };
    while !over || lingers(table) {
        table.now = Instant::now();
        if let Some(news) = table.alert().filter(|_| !auto) {
            screen.alert.raise(news);
        }
        if tumbled.is_none() {
            tick = table.timers.next_change(table.now);
        }
        if client.waiting() == 0
            || table.animation.holds_back_updates()
            || table.now > drawn + FRAME
        {
            screen.draw_changes(table, tumbled.take())?;
            drawn = table.now;
        }
        let wake = table.animation.next_change(table.now).into_iter().chain(tick).min();
        let next = tokio::select! {
            biased;
            input = screen.input() => {
                let input = input?;
                table.now = Instant::now();
                if input != Input::Repaint {
                    client.hurry_computer();
                    // The key acts on the table as it is, however far behind the animation was.
                    if !table.commits(&input) {
                        catch_up(table, client)?;
                    }
                }
                table.press(&input, screen.fits)
            }
            () = sleep_until_some(wake.map(Into::into)) => {
                table.now = Instant::now();
                tumbled = table.animate().filter(|_| tick.is_none_or(|tick| table.now < tick));
                None
            }
            update = client.next(), if !over && !table.animation.holds_back_updates() => {
                table.now = Instant::now();
                let hurry = match table.is_past_last_call() {
                    true if table.view.tournament.is_some() => HURRY_FOR_NEXT_ROUND,
                    true => HURRY_AT_THE_END,
                    false => HURRY,
                };
                let animate = screen.theme.animated && !auto && client.waiting() <= hurry;
                match update {
                    Some(Update::Failed(failure)) => return Err(failure.into()),
                    Some(update) => table.take(update, animate),
                    None => over = true,
                }
                None
            }
        };
        match next {
            Some(Move::Act(seat, action)) => client.act(seat, action),
            Some(Move::Mute { name, muted }) => match client.mute(&name, muted) {
                Ok(()) => table.history.scrollback.add_mute(&name, muted, theme::STRONG),
                Err(why) => table.controls.reply = Some(why.to_string()),
            },
            Some(Move::NextOpponent) => {
                table.visit.next =
                    table.view.state.as_ref().and_then(|state| table.visit.next_opponent(state));
                client.act(Seat::ZERO, Action::Quit);
            }
            Some(Move::Leave) => {
                table.visit.leaving = true;
                break;
            }
            Some(Move::Replay) if let Some(replay) = replay_of(table) => tokio::select! {
                shown = Box::pin(replay::show(screen, replay)) => shown?,
                called = until_called_to_seat(table, client), if !over => called?,
            },
            Some(next) => look_back(screen, table, next).await?,
            None => {}
        }
    }
    Ok(())
}

/// Keeps up with the table while a replay covers it.
async fn until_called_to_seat(table: &mut Table, client: &mut TableClient) -> Result<(), Failure> {
    while !table.view.is_called_to_seat {
        match client.next().await {
            Some(Update::Failed(failure)) => return Err(failure),
            Some(update) => table.take(update, false),
            None => std::future::pending().await,
        }
    }
    Ok(())
}

fn replay_of(table: &Table) -> Option<Replay> {
    Some(Replay::new(table.history.ending.as_ref()?.timeline.clone(), String::new(), 1.0))
}

/// Replays or saves the match that has ended.
async fn look_back(screen: &mut Screen, table: &mut Table, how: Move) -> Result<(), Exit> {
    let Some((ending, state)) = table.history.ending.as_ref().zip(table.view.state.as_ref()) else {
        return Ok(());
    };
    if let Some(replay) = replay_of(table).filter(|_| how == Move::Replay) {
        return Box::pin(replay::show(screen, replay)).await;
    }
    let guest = table.visit.guest.as_deref();
    match ending.save(state, guest) {
        Ok(saved) => table.controls.advice = Some(saved),
        Err(why) => table.controls.reply = Some(why),
    }
    let summary =
        ending.summary.lines(Box::pin(page_link::of_match(state.id(), &screen.env)).await);
    screen.summaries.insert(state.id().to_string(), summary);
    Ok(())
}

/// Ends any animation, and shows the updates that it held back.
fn catch_up(table: &mut Table, client: &mut TableClient) -> Result<(), Failure> {
    table.land();
    for _ in 0..client.waiting() {
        match tokio::task::unconstrained(client.next()).now_or_never().flatten() {
            Some(Update::Failed(failure)) => return Err(failure),
            Some(update) => table.take(update, false),
            None => break,
        }
    }
    Ok(())
}
