//! Hosting, joining and watching.

use craps_protocol::{Code, Invite, Place, TableId};
use craps_server::{Config, internal::open_host};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::Visitor;
use crate::{
    failure::{Failure, Kind},
    home::{Keeper, Seats},
    link::{Link, Parted, Query, Remote, Wires, introduce},
    pilot::Pilot,
    session::Session,
    update::{Notice, Update},
};

pub(super) async fn host(
    config: &Config,
    new: bool,
    visitor: &Visitor,
    mut wires: Wires,
    stop: &CancellationToken,
) -> Result<(), Failure> {
    let (server, room) =
        open_host(config, !new).map_err(|why| Failure::new(Kind::CannotHost, why.to_string()))?;
    let invite = server.invite().clone();
    wires.show(Update::Listening { address: server.address(), invite: invite.clone() }).await;
    let (on_joined, joined) = oneshot::channel();
    wires.on_joined = Some(on_joined);

    let serving = async {
        // The host sits first. An early guest waits in the listener's backlog.
        let _ = joined.await;
        server.run(stop.cancelled()).await;
    };
    let playing = async move {
        let seats = visitor.home.host_seats();
        loop {
            let mut channel = room.connect();
            introduce(&mut channel, None).await?;
            let (session, keeper) = take_seat(&seats, &Place::Any, visitor, &wires).await?;
            let (pilot, invite, wires) = (visitor.pilot(), Some(invite.clone()), &mut wires);
            let link = Link { session, keeper: Some(keeper), pilot, remote: None, invite, wires };
            if link.run(channel).await.map_err(seatless_host)? == Parted::Done {
                return Ok(());
            }
        }
    };
    let playing = async {
        let played = stop.run_until_cancelled(playing).await;
        stop.cancel();
        played.unwrap_or(Ok(()))
    };
    tokio::join!(serving, playing).1
}

fn seatless_host(failure: Failure) -> Failure {
    let why =
        "Your seat in this host's unfinished match cannot be taken back. Start afresh with --new.";
    if failure.is(Code::TableFull) { Failure::new(Kind::CannotHost, why) } else { failure }
}

pub(super) async fn join(
    server: &Invite,
    place: Place,
    visitor: &Visitor,
    mut wires: Wires,
) -> Result<(), Failure> {
    loop {
        let met =
            wires.unless_quit(Remote::meet(server, visitor.password.clone(), &visitor.home)).await;
        let Some((remote, channel)) = met.transpose()? else { return Ok(()) };
        let seats = visitor.home.seats_at(remote.key);
        let (session, keeper) = take_seat(&seats, &place, visitor, &wires).await?;
        let link = remote_link(session, keeper, visitor.pilot(), &remote, &mut wires);
        if link.run(channel).await? == Parted::Done {
            return Ok(());
        }
    }
}

/// Goes back to a seat of ours that no running client holds, or else asks for a new one.
async fn take_seat(
    seats: &Seats,
    place: &Place,
    visitor: &Visitor,
    wires: &Wires,
) -> Result<(Session, Keeper), Failure> {
    if let Some((file, saved)) = seats.claim(place, &visitor.name)? {
        let mut keeper = Keeper::new(&visitor.home, Some(file))?;
        let copy = keeper.reopen(&saved)?;
        if let Some(session) = Session::resume(saved.ticket, copy, rand::make_rng()) {
            return Ok((session, keeper));
        }
        keeper.forget_seat();
        let why = "Your copy of an unfinished match here is missing or damaged. Without it the dice \
                   could be steered, so that seat is given up.";
        wires.show(Update::Notice(Notice::Warning(why.into()))).await;
    }
    let keeper = Keeper::new(&visitor.home, Some(seats.create()?))?;
    Ok((Session::sit(visitor.name.clone(), place.clone(), rand::make_rng()), keeper))
}

pub(super) async fn watch(
    server: &Invite,
    visitor: &Visitor,
    mut wires: Wires,
) -> Result<(), Failure> {
    let arriving = async {
        let mut query = Query::open(server, visitor.password.clone(), &visitor.home).await?;
        let table = match server.table {
            Some(table) => table,
            None => only_table(&mut query).await?,
        };
        Ok::<_, Failure>((query, table))
    };
    let Some((query, table)) = wires.unless_quit(arriving).await.transpose()? else {
        return Ok(());
    };
    let session = Session::watch(table, visitor.name.clone(), rand::make_rng());
    let keeper = Keeper::new(&visitor.home, None)?;
    remote_link(session, keeper, Pilot::Person, &query.remote, &mut wires)
        .run(query.channel)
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

fn remote_link<'a>(
    session: Session,
    keeper: Keeper,
    pilot: Pilot,
    remote: &'a Remote,
    wires: &'a mut Wires,
) -> Link<'a> {
    let invite = Some(Invite::new(remote.address.clone(), None, remote.key));
    Link { session, keeper: Some(keeper), pilot, remote: Some(remote), invite, wires }
}
