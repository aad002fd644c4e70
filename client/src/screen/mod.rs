//! The full screen. Each page is state, a `draw` and a loop that takes keys; none holds a rule.

mod alert;
mod canvas;
mod casino;
mod dice;
mod display;
mod felt;
mod form;
mod help;
mod input;
mod key_row;
mod keyboard;
mod lobby;
mod menu;
mod offer;
mod past_matches;
mod picker;
mod replay;
mod scrollback;
mod setup_forms;
mod standings;
mod table;
#[cfg(test)]
mod tests;
mod text_field;
mod theme;

use craps_protocol::{Invite, Password};
use display::Screen;
use form::Waiting;
pub(crate) use replay::{Wanted, asciicast};

use crate::failure::Exit;
use crate::{
    environment::Environment,
    failure::Failure,
    plan::{Frontend, Plan, User},
};

/// Where the screen opens.
pub(crate) enum Start {
    Menu,
    Visit(Box<(Plan, User)>),
    Lobby(Box<(Invite, User)>),
    Replay { wanted: Wanted, password: Option<Password>, speed: f64 },
}

/// Takes over the terminal until the user leaves, and then prints what is worth keeping.
pub(crate) async fn run(start: Start, env: &Environment) -> Result<(), Failure> {
    let mut screen = Screen::open(env)?;
    let done = match start {
        Start::Menu => menu::run(&mut screen).await,
        Start::Visit(trip) => offer::visit(&mut screen, trip.0, trip.1).await,
        Start::Lobby(entry) => {
            env.data.remember_name(&entry.1.name);
            lobby::run(&mut screen, &entry.0, entry.1, lobby::Purpose::Play).await
        }
        Start::Replay { wanted, mut password, speed } => {
            replay::run(&mut screen, &wanted, &mut password, speed).await
        }
    };
    env.print_all(screen.close())?;
    match done {
        Ok(()) | Err(Exit::Interrupted) => Ok(()),
        Err(Exit::Failed(failure)) => Err(failure),
    }
}

impl Frontend for Screen {
    async fn show_table(&mut self, plan: &Plan, user: &User) -> Result<(), Exit> {
        table::run(self, plan, user).await
    }

    async fn offer_to_watch(&mut self, _: &Invite, why: Failure) -> Result<bool, Exit> {
        form::confirm(self, "The table is full", &format!("{why} Watch instead?")).await
    }

    async fn choose_table(
        &mut self,
        server: &Invite,
        user: &User,
        _: Failure,
    ) -> Result<Option<Plan>, Exit> {
        lobby::run(self, server, user.clone(), lobby::Purpose::Watch).await.map(|()| None)
    }

    async fn ask_password(&mut self, why: Failure) -> Result<Password, Exit> {
        setup_forms::password(self, why).await
    }
}

/// Sends `server` a query, and asks the user for its password if need be. Nothing if the user gives up.
async fn ask_server<T>(
    screen: &mut Screen,
    server: &Invite,
    password: &mut Option<Password>,
    mut ask: impl AsyncFnMut(Option<Password>) -> Result<T, Failure>,
) -> Result<Option<T>, Exit> {
    let waiting = Waiting(format!("Asking {}…", server.address));
    loop {
        let given_up = async {
            while !screen.ask(&waiting).await?.is_back() {}
            Ok(None)
        };
        let failure = tokio::select! {
            given_up = given_up => return given_up,
            answer = ask(password.clone()) => match answer {
        Err(failure) if failure.wants_password() => failure,
        answer => return Ok(Some(answer?)),
            },
        };
        *password = Some(setup_forms::password(screen, failure).await?);
    }
}
