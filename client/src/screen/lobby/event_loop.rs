//! The lobby's loop: keys go to the lobby client, and its updates to the page.

use std::{
    mem,
    time::{Duration, Instant},
};

use craps_protocol::Place;

use super::{
    Lobby, Move, NEWS,
    claim::{self, Claimed},
    draw::LobbyPage,
};
use crate::{
    connection::page_link,
    failure::{Exit, Failure},
    future::sleep_until_some,
    lobby_client::{Leaving, LobbyClient, LobbyUpdate, Outcome},
    plan::{Plan, User},
    screen::{
        display::Screen,
        history::{past_matches, standings},
        table::{self, Table},
        tournament::next_second,
    },
    text::{lobby_command::LobbyAction, tournament::CALLED_TO_SEAT},
};

/// While updates keep coming, the page is drawn this often.
const FRAME: Duration = Duration::from_millis(50);

/// Why the loop has ended.
pub(super) enum End {
    Leaving(Leaving),
    Claimed(Claimed),
}

/// A page that covers the lobby as the user enters it.
pub(super) enum FirstPage {
    ClosedTable(Box<Table>),
    Claimed(Claimed),
}

pub(super) async fn run(
    screen: &mut Screen,
    page: &mut Lobby,
    client: &mut LobbyClient,
    user: &User,
    first: Option<FirstPage>,
) -> Result<End, Exit> {
    if let Some(first) = first {
        let show = async |screen: &mut Screen| {
            match first {
                FirstPage::ClosedTable(mut table) => table::show_closed(screen, &mut table).await?,
                FirstPage::Claimed(claimed) => screen.until_a_key(&claimed).await?,
            }
            Ok(None)
        };
        if let Some(end) = show_over_lobby(show, screen, page, client).await? {
            return Ok(end);
        }
    }
    let mut draw_at = Some(Instant::now());
    loop {
        let now = Instant::now();
        if draw_at.take_if(|due| *due <= now).is_some() {
            if let Some(table) = page.match_to_show(&client.view, now) {
                let watch = Move::Do(LobbyAction::Watch(table));
                if let Some(end) = carry_out(watch, screen, page, client, user).await? {
                    return Ok(end);
                }
            }
            draw_at = draw(screen, page, client, now)?;
        }
        let next = tokio::select! {
            biased;
            input = screen.input() => {
                let input = input?;
                screen.fits.then(|| page.press(&input, &client.view, &client.mutes)).flatten()
            }
            () = sleep_until_some(draw_at.map(Into::into)) => None,
            update = client.next() => {
                if let Some(leaving) = take(page, client, update, |news| screen.alert.raise(news))? {
                    return Ok(leave(screen, page, client, leaving));
                }
                draw_at = draw_at.into_iter().chain([Instant::now() + FRAME]).min();
                continue;
            }
        };
        if let Some(next) = next
            && let Some(end) = carry_out(next, screen, page, client, user).await?
        {
            return Ok(end);
        }
        draw_at = Some(Instant::now());
    }
}

/// Returns when the page next changes by itself.
fn draw(
    screen: &mut Screen,
    page: &mut Lobby,
    client: &LobbyClient,
    now: Instant,
) -> Result<Option<Instant>, Exit> {
    let (view, tournaments) = (&client.view, &mut page.tournaments);
    let left = tournaments.featured(view).and_then(|one| client.pause_left(one.heading.id));
    tournaments.pause_left = left;
    tournaments.link =
        tournaments.page.as_ref().and_then(|page| page_link::of_tournament(page.id, &screen.env));
    let moves = tournaments.scoreboard(view).and_then(|board| board.next_change(screen.theme));
    let changes = [moves, next_second(left, now), tournaments.watch_at];
    screen.draw(&LobbyPage { lobby: page, view, mutes: &client.mutes })?;
    Ok(changes.into_iter().flatten().min())
}

/// Passes an update to the page. Returns the way to a table, if the update leads to one.
fn take(
    page: &mut Lobby,
    client: &LobbyClient,
    update: LobbyUpdate,
    alert: impl FnOnce(String),
) -> Result<Option<Leaving>, Failure> {
    match update {
        LobbyUpdate::Failed(why) => return Err(why),
        LobbyUpdate::Seated(table) => return client.take_seat(table).map(Some),
        LobbyUpdate::Going(destination) => return Ok(Some(client.way_to(destination))),
        update => page.take(update, &client.view).map(alert),
    };
    Ok(None)
}

fn leave(screen: &mut Screen, page: &mut Lobby, client: &LobbyClient, leaving: Leaving) -> End {
    let view = &client.view;
    if let Leaving::ForTable(plan) = &leaving
        && let Plan::Join { place: Place::Table(table), .. } = **plan
        && view.tournaments.at_table(table).is_some()
    {
        screen.alert.raise(CALLED_TO_SEAT.trim_end_matches('.').to_owned());
        screen.unsent_chat = page.line.take_as_chat();
    } else if view.challenges.iter().any(|open| open.from == view.name) {
        // Whoever accepted has only just pressed a key.
        screen.alert.raise("Your match is starting".to_owned());
    }
    End::Leaving(leaving)
}

async fn carry_out(
    next: Move,
    screen: &mut Screen,
    page: &mut Lobby,
    client: &mut LobbyClient,
    user: &User,
) -> Result<Option<End>, Exit> {
    if let Move::Do(action) = next {
        if let LobbyAction::Watch(table) = action {
            page.tournaments.sidelines.note(table);
        }
        match client.act(action) {
            Ok(Outcome::Leave(leaving)) => return Ok(Some(End::Leaving(leaving))),
            Ok(Outcome::Sent(_) | Outcome::LeaveSoon) => {}
            Ok(Outcome::Muted { name, muted }) => page.chat.add_mute(&name, muted, NEWS),
            Err(why) => drop(page.take(LobbyUpdate::Refused(why), &client.view)),
        }
        return Ok(None);
    }
    let (server, you, claimer) =
        (client.server.clone(), client.view.name.clone(), client.claimer.clone());
    let password = user.password.clone();
    let show = async |screen: &mut Screen| match next {
        Move::Standings => standings::run(screen, &server, password, you).await.map(|()| None),
        Move::PastMatches => {
            past_matches::run(screen, Some((&server, password))).await.map(|()| None)
        }
        Move::Rename(name) => {
            Ok(claim::rename(screen, &claimer?, &server, &name).await?.map(End::Claimed))
        }
        _ => Ok(claim::run(screen, &claimer?, &server, user).await?.map(End::Claimed)),
    };
    show_over_lobby(show, screen, page, client).await
}

/// Stays in the lobby while `show` has the screen. A challenge or trouble with the server shows as a
/// banner there, and a seat takes the screen back.
async fn show_over_lobby(
    show: impl AsyncFnOnce(&mut Screen) -> Result<Option<End>, Exit>,
    screen: &mut Screen,
    page: &mut Lobby,
    client: &mut LobbyClient,
) -> Result<Option<End>, Exit> {
    let banner = screen.banner.clone();
    let listen = async {
        let mut challenge = None;
        loop {
            let update = client.next().await;
            let alert = |news| challenge = Some(format!("{news} in the lobby"));
            if let Some(leaving) = take(page, client, update, alert)? {
                return Ok::<_, Failure>(leaving);
            }
            challenge.take_if(|_| page.marks.challenge_to_us(&client.view).is_none());
            let news = page.trouble.clone().or(challenge.clone());
            banner.send_if_modified(|shown| mem::replace(shown, news) != *shown);
        }
    };
    let done = tokio::select! {
        shown = Box::pin(show(screen)) => Ok(shown),
        leaving = listen => Err(leaving),
    };
    banner.send_replace(None);
    match done {
        Ok(Err(Exit::Failed(why))) => {
            page.refuse(why);
            Ok(None)
        }
        Ok(shown) => shown,
        Err(leaving) => Ok(Some(leave(screen, page, client, leaving?))),
    }
}
