//! Solo, hot-seat and the computer: ordinary clients of a server in this process.

use craps_protocol::{Name, Place};
use craps_server::internal::Room;
use tokio::sync::{mpsc, oneshot};

use super::{BACKLOG, Plan, Visitor};
use crate::{
    failure::Failure,
    home::Keeper,
    link::{Link, Wires, introduce},
    pilot::{Auto, Pilot},
    session::Session,
    update::{Action, Update},
};

pub(super) async fn play(
    plan: Plan,
    visitor: &Visitor,
    wires: Wires,
    second_actions: mpsc::UnboundedReceiver<Action>,
) -> Result<(), Failure> {
    let keeper = Some(Keeper::new(&visitor.home, None)?);
    let (rules, name, pilot) = match plan {
        Plan::Solo(rules) => {
            return sit(&Room::local(rules, 1), &visitor.name, visitor.pilot(), keeper, wires)
                .await;
        }
        Plan::Computer { rules, paced } => (rules, Name::computer(), Pilot::Computer { paced }),
        Plan::Hotseat { rules, second } => {
            // The first seat alone decides when to stop.
            let tireless = |auto| Pilot::Auto(Auto { matches: u64::MAX, ..auto });
            (rules, second, visitor.auto.map_or(Pilot::Companion, tireless))
        }
        _ => return Ok(()),
    };
    let room = Room::local(rules, 2);
    let (first_updates, from_first) = mpsc::channel(BACKLOG);
    let (second_updates, from_second) = mpsc::channel(BACKLOG);
    let (on_joined, joined) = oneshot::channel();
    let first =
        Wires { updates: first_updates, actions: wires.actions, on_joined: Some(on_joined) };
    let second = Wires { updates: second_updates, actions: second_actions, on_joined: None };
    tokio::try_join!(
        sit(&room, &visitor.name, visitor.pilot(), keeper, first),
        async {
            let _ = joined.await;
            sit(&room, &name, pilot, None, second).await
        },
        async {
            merge(from_first, from_second, wires.updates).await;
            Ok(())
        },
    )
    .map(drop)
}

async fn sit(
    room: &Room,
    name: &Name,
    pilot: Pilot,
    keeper: Option<Keeper>,
    mut wires: Wires,
) -> Result<(), Failure> {
    let mut channel = room.connect();
    introduce(&mut channel, None).await?;
    let session = Session::sit(name.clone(), Place::Any, rand::make_rng());
    Link { session, keeper, pilot, remote: None, invite: None, wires: &mut wires }
        .run(channel)
        .await
        .map(drop)
}

/// One story from two clients: all that the first is told, and the second's own questions, each
/// after the event that led to it.
async fn merge(
    mut first: mpsc::Receiver<Update>,
    mut second: mpsc::Receiver<Update>,
    face: mpsc::Sender<Update>,
) {
    let (mut first_events, mut second_events) = (0_u64, 0_u64);
    loop {
        let update = tokio::select! {
            biased;
            Some(update) = second.recv(), if second_events <= first_events => match update {
                Update::Prompt(_) | Update::Refused(_) if second_events == first_events => update,
                _ => {
                    second_events += u64::from(matches!(update, Update::Event(..)));
                    continue;
                }
            },
            update = first.recv() => match update {
                Some(update) => {
                    first_events += u64::from(matches!(update, Update::Event(..)));
                    update
                }
                None => return,
            },
        };
        let _ = face.send(update).await;
    }
}
