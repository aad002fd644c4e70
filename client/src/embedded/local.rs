//! Solo, hot-seat and the computer: ordinary clients of a server in this process.

use craps_protocol::{Name, Place};
use craps_server::internal::ServerHandle;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use crate::{
    coach::lesson,
    computer::{Auto, Bettor, Controller, Opponent, Rival},
    connection::{BACKLOG, SessionDriver, UiChannels, introduce},
    data::MatchWriter,
    failure::Failure,
    plan::{Plan, User},
    session::{Action, Ask, Session, Update},
    strategy::Follower,
};

pub(crate) async fn play(
    plan: Plan,
    user: &User,
    ui: UiChannels,
    second_actions: mpsc::UnboundedReceiver<Action>,
) -> Result<(), Failure> {
    let writer = Some(MatchWriter::new(&user.data, None)?);
    let (rules, name, controller) = match plan {
        Plan::Solo(rules) => {
            return sit(&ServerHandle::local(rules, 1), &user.name, user.controller(), writer, ui)
                .await;
        }
        Plan::Computer { rules, paced, opponent: Rival::Computer(opponent) } => {
            (rules, Name::computer(), Controller::Computer { paced, bettor: Bettor::new(opponent) })
        }
        Plan::Computer { rules, opponent: Rival::Strategy(strategy), .. } => (
            rules,
            Name::computer(),
            Controller::Auto(Auto::ENDLESS, Some(Follower::new(&strategy))),
        ),
        Plan::Lesson => {
            let bettor = Bettor::new(Opponent::Steady);
            (lesson::rules(), Name::computer(), Controller::Computer { paced: false, bettor })
        }
        Plan::Hotseat { rules, second } => {
            let controller = match user.controller() {
                Controller::Auto(Auto { wager, .. }, strategy) => {
                    Controller::Auto(Auto { wager, ..Auto::ENDLESS }, strategy)
                }
                _ => Controller::SecondPerson,
            };
            (rules, second, controller)
        }
        _ => return Ok(()),
    };
    let server_handle = ServerHandle::local(rules, 2);
    let (first_updates, from_first) = mpsc::channel(BACKLOG);
    let (second_updates, from_second) = mpsc::channel(BACKLOG);
    let (on_joined, joined) = oneshot::channel();
    let (frontend, hurry) = (ui.updates, ui.hurry.clone());
    let first = UiChannels { updates: first_updates, on_joined: Some(on_joined), ..ui };
    let second =
        UiChannels { updates: second_updates, actions: second_actions, on_joined: None, hurry };
    let first_left = CancellationToken::new();
    tokio::try_join!(
        async {
            // A first player who could not save has left without a word, so the table stays open.
            let _guard = first_left.drop_guard_ref();
            sit(&server_handle, &user.name, user.controller(), writer, first).await
        },
        async {
            let _ = joined.await;
            let playing = sit(&server_handle, &name, controller, None, second);
            first_left.run_until_cancelled(playing).await.unwrap_or(Ok(()))
        },
        async {
            merge(from_first, from_second, frontend).await;
            Ok(())
        },
    )
    .map(drop)
}

async fn sit(
    server_handle: &ServerHandle,
    name: &Name,
    controller: Controller,
    writer: Option<MatchWriter>,
    mut ui: UiChannels,
) -> Result<(), Failure> {
    let mut channel = server_handle.connect();
    introduce(&mut channel, None).await?;
    let session = Session::sit(name.clone(), Place::Any, None, rand::make_rng());
    SessionDriver { session, writer, controller, remote: None, invite: None, ui: &mut ui }
        .run(channel)
        .await
        .map(drop)
}

/// Merges two clients' updates for one frontend: all of the first's, and the second's prompts and
/// refusals, each after the event that led to it. The second is asked for bets only once the
/// first has sealed.
async fn merge(
    mut first: mpsc::Receiver<Update>,
    mut second: mpsc::Receiver<Update>,
    frontend: mpsc::Sender<Update>,
) {
    let (mut first_events, mut second_events) = (0_u64, 0_u64);
    let (mut first_sealed, mut waiting) = (None, None);
    loop {
        let update = tokio::select! {
            biased;
            Some(update) = second.recv(), if second_events <= first_events => match update {
                Update::Prompt(prompt) if prompt.ask == Ask::Bets && first_sealed != Some(prompt.step) => {
                    waiting = Some(prompt);
                    continue;
                }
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
        if let Update::Status(status) = &update
            && status.seats.first().is_some_and(|first| first.awaited.is_none())
        {
            first_sealed = status.step;
        }
        let _ = frontend.send(update).await;
        if let Some(prompt) = waiting.take_if(|prompt| first_sealed == Some(prompt.step)) {
            let _ = frontend.send(Update::Prompt(prompt)).await;
        }
    }
}
