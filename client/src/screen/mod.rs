//! The full screen. Each page is state, a `draw` and a loop that takes keys; none holds a rule.

mod canvas;
mod dice;
mod felt;
mod field;
mod form;
mod help;
mod lobby;
mod menu;
mod past;
mod picker;
mod replay;
mod scrollback;
mod setup;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use craps_protocol::{Code, Invite, Password};
use form::Waiting;
pub(crate) use replay::Wanted;
use terminal::{Screen, Stop};
use tokio_util::sync::CancellationToken;

use crate::{
    failure::{Failure, Kind},
    line::console::print,
    setting::Setting,
    sitting::{Plan, Visitor},
};

/// Where the screen opens.
pub(crate) enum Start {
    Menu,
    Visit(Box<(Plan, Visitor)>),
    Replay { wanted: Wanted, password: Option<Password>, speed: f64 },
}

/// Takes over the terminal until the user leaves, and then prints what is worth keeping.
pub(crate) async fn run(
    start: Start,
    setting: &Setting,
    interrupted: CancellationToken,
) -> Result<(), Failure> {
    let mut screen = Screen::open(setting.looks, interrupted)?;
    let done = match start {
        Start::Menu => menu::run(&mut screen, &setting.home).await,
        Start::Visit(trip) => visit(&mut screen, trip.0, trip.1).await,
        Start::Replay { wanted, mut password, speed } => {
            replay::run(&mut screen, &wanted, &mut password, speed, &setting.home).await
        }
    };
    screen.close().iter().try_for_each(print)?;
    match done {
        Ok(()) | Err(Stop::Interrupted) => Ok(()),
        Err(Stop::Failed(failure)) => Err(failure),
    }
}

/// Goes to a table, asking for whatever it takes to get in.
async fn visit(screen: &mut Screen, mut plan: Plan, mut visitor: Visitor) -> Result<(), Stop> {
    loop {
        let failure = match table::run(screen, &plan, &visitor).await {
            Err(Stop::Failed(failure)) => failure,
            done => return done,
        };
        match &plan {
            Plan::Join { server, .. } if failure.is(Code::TableFull) => {
                if !form::confirm(screen, "The table is full", &format!("{failure} Watch instead?"))
                    .await?
                {
                    return Ok(());
                }
                plan = Plan::Watch(server.clone());
            }
            Plan::Watch(server)
                if server.table.is_none()
                    && (failure.kind == Kind::Ambiguous || failure.is(Code::NoTable)) =>
            {
                return lobby::browse(screen, server, visitor, lobby::Errand::Watch).await;
            }
            _ => visitor.password = Some(setup::password(screen, failure).await?),
        }
    }
}

/// Puts a question to `server`, asking for its password if need be. Nothing if the user gives up.
async fn reach<T>(
    screen: &mut Screen,
    server: &Invite,
    password: &mut Option<Password>,
    mut ask: impl AsyncFnMut(Option<Password>) -> Result<T, Failure>,
) -> Result<Option<T>, Stop> {
    let waiting = Waiting(format!("Asking {}…", server.address));
    loop {
        let given_up = async {
            while !screen.ask(&waiting).await?.is_back() {}
            Ok(None)
        };
        let failure = tokio::select! {
            given_up = given_up => return given_up,
            answer = ask(password.clone()) => match answer {
                Ok(answer) => return Ok(Some(answer)),
                Err(failure) => failure,
            },
        };
        *password = Some(setup::password(screen, failure).await?);
    }
}
