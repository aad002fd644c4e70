//! The lobby's loop: keys go to the lobby client, and its updates to the page.

use std::{
    mem,
    time::{Duration, Instant},
};

use craps_protocol::{Invite, Request, TableId};

use super::{Lobby, Mode, Move, NEWS, Purpose, claim, claim::Claimed, draw::LobbyPage, visit};
use crate::{
    failure::{Exit, Failure},
    future::sleep_until_some,
    lobby_client::{LobbyClient, LobbyUpdate},
    plan::{Plan, User},
    screen::{
        canvas::theme,
        dialogs::queries::ask_server,
        display::Screen,
        history::{past_matches, standings},
        table,
        table::Table,
    },
    text::lobby_command::LobbyCommand,
};

/// While updates keep coming, the page is drawn this often.
const FRAME: Duration = Duration::from_millis(50);

/// Why the user is leaving the lobby.
enum Leaving {
    ForTable(Box<Plan>),
    /// To come back under the name that has just been claimed.
    Claimed(Claimed),
    ForGood,
}

/// A page that covers the lobby as the user enters it.
enum FirstPage {
    ClosedTable(Box<Table>),
    Claimed(Claimed),
}

/// Stays in the lobby of `server`, and comes back to it after each table.
pub(crate) async fn run(
    screen: &mut Screen,
    server: &Invite,
    mut user: User,
    purpose: Purpose,
) -> Result<(), Exit> {
    let guest = screen.env.guest.clone();
    let address = guest.as_ref().map_or(&server.address, |guest| &guest.invite.address);
    let mut page = Lobby::new(address.clone(), purpose);
    for notice in guest.iter().flat_map(|guest| guest.notices()) {
        page.chat.add(notice, theme::STRONG);
    }
    let (mut before_claim, mut closed_table) = (None, None::<Box<Table>>);
    loop {
        // Whoever still looks at a closed table is in the lobby already, and can be challenged.
        let mut entered = None;
        if let Some(table) = &mut closed_table {
            tokio::select! {
                Ok(client) = arrive(server, &user, &mut page) => entered = Some(client),
                seen = table::show_closed(screen, table) => seen?,
            }
        }
        let closed = closed_table.take().filter(|_| entered.is_some());
        let entered = match entered {
            Some(client) => Ok(Some(client)),
            None => enter(screen, server, &mut user, &mut page).await,
        };
        // A claim's code is shown after the old connection has gone, which ends its challenges.
        let claimed = before_claim.take().map(|(_old_client, claimed)| claimed);
        let Ok(Some(mut client)) = entered else {
            if let (Some(claimed), Ok(None) | Err(Exit::Failed(_))) = (&claimed, &entered) {
                screen.until_a_key(claimed).await?;
            }
            return entered.map(drop);
        };
        let first = closed.map(FirstPage::ClosedTable).or(claimed.map(FirstPage::Claimed));
        // Someone may have been muted at the table.
        page.chat.remove_chat(|speaker| client.mutes.has(speaker));
        match stay(screen, &mut page, &mut client, &user, first).await? {
            Leaving::ForGood => return Ok(()),
            Leaving::Claimed(claimed) => {
                user.name = claimed.name.clone();
                page.chat.add(format!("The name {} is yours.", user.name), theme::STRONG);
                // The old connection stays until the new one is in, so we are never absent.
                before_claim = Some((client, claimed));
            }
            Leaving::ForTable(plan) => {
                drop(client);
                closed_table = visit::run(screen, &mut page, *plan, user.clone()).await?;
            }
        }
        page.mode = Mode::Browse;
    }
}

/// Nothing if the user gives up.
async fn enter(
    screen: &mut Screen,
    server: &Invite,
    user: &mut User,
    page: &mut Lobby,
) -> Result<Option<LobbyClient>, Exit> {
    let entrant = user.clone();
    let ask = async |password| arrive(server, &User { password, ..entrant.clone() }, page).await;
    ask_server(screen, server, &mut user.password, ask).await
}

/// Connects, and waits until there is something to show.
async fn arrive(server: &Invite, user: &User, page: &mut Lobby) -> Result<LobbyClient, Failure> {
    let mut client = LobbyClient::enter(server, user).await?;
    loop {
        match client.next().await {
            LobbyUpdate::Failed(why) => return Err(why),
            update => page.take(update, &client.view),
        };
        if client.view.is_live() || page.trouble.is_some() {
            return Ok(client);
        }
    }
}

async fn stay(
    screen: &mut Screen,
    page: &mut Lobby,
    client: &mut LobbyClient,
    user: &User,
    first: Option<FirstPage>,
) -> Result<Leaving, Exit> {
    if let Some(first) = first {
        let show = async |screen: &mut Screen| {
            match first {
                FirstPage::ClosedTable(mut table) => table::show_closed(screen, &mut table).await?,
                FirstPage::Claimed(claimed) => screen.until_a_key(&claimed).await?,
            }
            Ok(None)
        };
        if let Some(leaving) = show_over_lobby(show, screen, page, client).await? {
            return Ok(leaving);
        }
    }
    let mut draw_at = Some(Instant::now());
    loop {
        if draw_at.take_if(|due| *due <= Instant::now()).is_some() {
            screen.draw(&LobbyPage { lobby: page, view: &client.view, mutes: &client.mutes })?;
        }
        let next = tokio::select! {
            biased;
            input = screen.input() => {
                let input = input?;
                screen.fits.then(|| page.press(&input, &client.view, &client.mutes)).flatten()
            }
            () = sleep_until_some(draw_at.map(Into::into)) => None,
            update = client.next() => {
                if let Some(table) = take(page, client, update, |news| screen.alert.raise(news))? {
                    return seated(screen, client, table);
                }
                draw_at.get_or_insert(Instant::now() + FRAME);
                continue;
            }
        };
        if let Some(next) = next
            && let Some(leaving) = carry_out(next, screen, page, client, user).await?
        {
            return Ok(leaving);
        }
        draw_at = Some(Instant::now());
    }
}

/// Passes an update to the page. Returns the table of a challenge that has been accepted.
fn take(
    page: &mut Lobby,
    client: &LobbyClient,
    update: LobbyUpdate,
    alert: impl FnOnce(String),
) -> Result<Option<TableId>, Failure> {
    match update {
        LobbyUpdate::Failed(why) => return Err(why),
        LobbyUpdate::Seated(table) => return Ok(Some(table)),
        update => page.take(update, &client.view).map(alert),
    };
    Ok(None)
}

fn seated(screen: &mut Screen, client: &LobbyClient, table: TableId) -> Result<Leaving, Exit> {
    // Whoever accepted has only just pressed a key.
    if client.view.challenges.iter().any(|open| open.from == client.view.name) {
        screen.alert.raise("Your match is starting".to_owned());
    }
    Ok(Leaving::ForTable(Box::new(client.take_seat(table)?)))
}

async fn carry_out(
    next: Move,
    screen: &mut Screen,
    page: &mut Lobby,
    client: &mut LobbyClient,
    user: &User,
) -> Result<Option<Leaving>, Exit> {
    let (server, password, you) =
        (client.server.clone(), user.password.clone(), client.view.name.clone());
    let plan = match next {
        Move::Leave => return Ok(Some(Leaving::ForGood)),
        Move::Join(table) => client.join(table),
        Move::Watch(table) => client.watch(table),
        Move::Sit { place, game } => Plan::Join { server, place, game },
        Move::Obey(command) => {
            if let Err(why) = obey(command, page, client) {
                page.take(LobbyUpdate::Refused(why), &client.view);
            }
            return Ok(None);
        }
        other => {
            let claimer = client.claimer();
            let show = async |screen: &mut Screen| match other {
                Move::Standings => {
                    standings::run(screen, &server, password, you).await.map(|()| None)
                }
                Move::PastMatches => {
                    past_matches::run(screen, Some((&server, password))).await.map(|()| None)
                }
                _ => Ok(claim::run(screen, &claimer?, &server, user).await?.map(Leaving::Claimed)),
            };
            return show_over_lobby(show, screen, page, client).await;
        }
    };
    Ok(Some(Leaving::ForTable(Box::new(plan))))
}

fn obey(command: LobbyCommand, page: &mut Lobby, client: &mut LobbyClient) -> Result<(), Failure> {
    match command {
        LobbyCommand::Say(text) => client.send(Request::Say(text)),
        LobbyCommand::Challenge { to, game, rules } => {
            client.send(Request::Challenge { to, game, rules })
        }
        LobbyCommand::Answer { from, accept } => client.send(client.answer(from, accept)?),
        LobbyCommand::Mute { name, muted } => {
            client.mute(&name, muted)?;
            page.chat.add_mute(&name, muted, NEWS);
        }
        _ => {}
    }
    Ok(())
}

/// Stays in the lobby while `show` has the screen. A challenge or trouble with the server shows as a
/// banner there, and a seat takes the screen back.
async fn show_over_lobby(
    show: impl AsyncFnOnce(&mut Screen) -> Result<Option<Leaving>, Exit>,
    screen: &mut Screen,
    page: &mut Lobby,
    client: &mut LobbyClient,
) -> Result<Option<Leaving>, Exit> {
    let banner = screen.banner();
    let listen = async {
        let mut challenge = None;
        loop {
            let update = client.next().await;
            let alert = |news| challenge = Some(format!("{news} in the lobby"));
            if let Some(table) = take(page, client, update, alert)? {
                return Ok::<_, Failure>(table);
            }
            challenge.take_if(|_| page.challenge_to_us(&client.view).is_none());
            let news = page.trouble.clone().or(challenge.clone());
            banner.send_if_modified(|shown| mem::replace(shown, news) != *shown);
        }
    };
    let done = tokio::select! {
        shown = Box::pin(show(screen)) => Ok(shown),
        table = listen => Err(table),
    };
    banner.send_replace(None);
    match done {
        Ok(Err(Exit::Failed(why))) => {
            page.refuse(why);
            Ok(None)
        }
        Ok(shown) => shown,
        Err(table) => seated(screen, client, table?).map(Some),
    }
}
