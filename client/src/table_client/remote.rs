//! Joins or watches a table on a server elsewhere.

use craps_protocol::{Code, Game, Invite, Place, TableId};

use crate::{
    computer::Controller,
    connection::{Query, Remote, SessionDriver, UiChannels, take_seat},
    data::MatchWriter,
    failure::{Failure, Kind},
    plan::User,
    session::{End, Notice, Session, Update},
};

pub(super) async fn join(
    server: &Invite,
    place: Place,
    game: Option<Game>,
    user: &User,
    mut ui: UiChannels,
) -> Result<(), Failure> {
    let user = &mut user.clone();
    if let Some(news) = &user.news {
        ui.show(Update::Notice(Notice::Warning(news.clone()))).await;
    }
    loop {
        let seat_at = |key| user.data.seats_at(key).token_for(&place, game, &user.name);
        let dialling = Remote::reach(server, user, seat_at);
        let dialled = ui.unless_quit(dialling).await;
        let Some((mut remote, channel)) = dialled.transpose()? else { return Ok(()) };
        user.reached = Some(remote.key);
        let seats = user.data.seats_at(remote.key);
        let (session, writer) = take_seat(&seats, &place, game, user, &ui).await?;
        remote.token = session.ticket().map(|ticket| ticket.token.clone());
        let driver = remote_driver(session, writer, user.controller(), &remote, &mut ui);
        if !matches!(driver.run_from(channel.ok()).await?, End::SeatGone) {
            return Ok(());
        }
    }
}

pub(super) async fn watch(server: &Invite, user: &User, mut ui: UiChannels) -> Result<(), Failure> {
    let arriving = async {
        if let Some(table) = server.table {
            let (remote, channel) = Remote::reach(server, user, |_| None).await?;
            return Ok((remote, channel.ok(), table));
        }
        let mut query = Query::open(server, user.password.clone(), &user.data).await?;
        let table = only_table(&mut query).await?;
        Ok::<_, Failure>((query.remote, Some(query.channel), table))
    };
    let Some((remote, channel, table)) = ui.unless_quit(arriving).await.transpose()? else {
        return Ok(());
    };
    let session = Session::watch(table, user.name.clone(), rand::make_rng());
    let writer = MatchWriter::new(&user.data, None)?;
    remote_driver(session, writer, Controller::Person, &remote, &mut ui)
        .run_from(channel)
        .await
        .map(drop)
}

async fn only_table(query: &mut Query) -> Result<TableId, Failure> {
    match &query.tables().await?[..] {
        [only] => Ok(only.table),
        [] => Err(Failure::refused(
            Code::NoTable,
            "No public table is open there. Try again once someone has sat down.",
        )),
        all => {
            let why = format!(
                "{} tables are open there. Add one of the ids that `craps tables` lists.",
                all.len()
            );
            Err(Failure::new(Kind::Ambiguous, why))
        }
    }
}

fn remote_driver<'a>(
    session: Session,
    writer: MatchWriter,
    controller: Controller,
    remote: &'a Remote,
    ui: &'a mut UiChannels,
) -> SessionDriver<'a> {
    let invite = Some(Invite::new(remote.address.clone(), None, remote.key));
    SessionDriver { session, writer: Some(writer), controller, remote: Some(remote), invite, ui }
}
