//! The full screen. Each page is state, a `draw` and a loop that takes keys; none holds a rule.

mod canvas;
mod dice;
mod felt;
mod field;
mod form;
mod help;
mod menu;
mod scrollback;
mod setup;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;

use craps_protocol::Code;
use terminal::{Screen, Stop};
use tokio_util::sync::CancellationToken;

use crate::{
    commands::Setting,
    failure::Failure,
    line::console::print,
    sitting::{Plan, Visitor},
};

/// Where the screen opens.
pub(crate) enum Start {
    Menu,
    Visit(Box<(Plan, Visitor)>),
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
            _ => visitor.password = Some(setup::password(screen, failure).await?),
        }
    }
}
