//! The full screen. Each page is state, a `draw` and a loop that takes keys; none holds a rule.

mod canvas;
mod dialogs;
mod display;
mod felt;
mod help;
mod history;
mod lobby;
mod menu;
mod replay;
mod table;
#[cfg(test)]
mod tests;
mod widgets;

use craps_protocol::{Invite, Password};
use display::Screen;
pub(crate) use replay::{Wanted, asciicast};

use crate::{
    environment::Environment,
    failure::{Exit, Failure},
    plan::{Frontend, Plan, User},
    text::notices,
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
        Start::Visit(trip) => dialogs::offer::visit(&mut screen, trip.0, trip.1).await,
        Start::Lobby(entry) => {
            env.data.remember_name(&entry.1.name);
            lobby::run(&mut screen, &entry.0, entry.1, lobby::Purpose::Play).await
        }
        Start::Replay { wanted, mut password, speed } => {
            replay::run(&mut screen, &wanted, &mut password, speed).await
        }
    };
    env.print_all(screen.close())?;
    done.or_else(Exit::into_result)
}

impl Frontend for Screen {
    async fn show_table(&mut self, plan: &Plan, user: &User) -> Result<(), Exit> {
        table::run(self, plan, user, false).await.map(drop)
    }

    async fn offer_to_watch(&mut self, _: &Invite, why: Failure) -> Result<bool, Exit> {
        widgets::form::confirm(self, "The table is full", &notices::watch_instead(&why)).await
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
        dialogs::queries::ask_password(self, why).await
    }
}
