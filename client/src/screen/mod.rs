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
mod shared;
mod strategies;
mod table;
#[cfg(test)]
mod tests;
mod tournament;
mod widgets;

use craps_protocol::{Invite, Password, Place};
use dialogs::queries::{ask_password, ask_server};
use display::Screen;
pub(crate) use replay::{Wanted, asciicast};
use widgets::form;

use crate::{
    environment::Environment,
    failure::{Exit, Failure},
    lobby_client::Offer,
    plan::{self, Frontend, Plan, User},
    text::notices,
};

/// Where the screen opens.
pub(crate) enum Start {
    Menu,
    Visit(Box<(Plan, User)>),
    Lobby(Box<(Invite, User)>),
    Follow(Box<(Invite, User)>),
    Replay { wanted: Wanted, password: Option<Password>, speed: f64 },
}

/// Takes over the terminal until the user leaves, and then prints what is worth keeping.
pub(crate) async fn run(start: Start, env: &Environment) -> Result<(), Failure> {
    let mut screen = Screen::open(env)?;
    let done = match start {
        Start::Menu => menu::run(&mut screen).await,
        Start::Visit(trip) => offer_and_visit(&mut screen, trip.0, trip.1).await,
        Start::Lobby(entry) => {
            env.data.remember_name(&entry.1.name);
            lobby::run(&mut screen, &entry.0, entry.1, lobby::Purpose::Play).await
        }
        Start::Follow(entry) => shared::run(&mut screen, &entry.0, entry.1).await,
        Start::Replay { wanted, mut password, speed } => {
            replay::run(&mut screen, &wanted, &mut password, speed).await
        }
    };
    env.print_all(screen.close())?;
    done.or_else(Exit::into_result)
}

/// Goes to a table, but first offers a waiting one to someone whose command would open another like it.
async fn offer_and_visit(screen: &mut Screen, mut plan: Plan, mut user: User) -> Result<(), Exit> {
    if let Plan::Join { server, place: Place::New { .. }, .. } = &plan
        && user.auto.is_none()
    {
        let look = async |password| Offer::instead_of(&plan, password, &user.data).await;
        let Some(found) = ask_server(screen, server, &mut user.password, look).await? else {
            return Ok(());
        };
        if let Some(offer) = found {
            user.reached = Some(offer.key);
            if form::confirm(screen, "Someone is waiting", &offer.question).await? {
                plan = offer.plan;
            }
        }
    }
    name_and_visit(screen, plan, user).await
}

/// Goes to a table, with a name of the user's own if it is at a server.
async fn name_and_visit(screen: &mut Screen, plan: Plan, mut user: User) -> Result<(), Exit> {
    if let Plan::Join { server, .. } = &plan
        && !Box::pin(dialogs::name_form::on_first_visit(screen, server, &mut user, false)).await?
    {
        return Ok(());
    }
    plan::visit(screen, plan, user).await
}

impl Frontend for Screen {
    async fn show_table(&mut self, plan: &Plan, user: &User) -> Result<(), Exit> {
        match table::run(self, plan, user, false).await? {
            Some(table) => Box::pin(lobby::run_after(self, table, user.clone())).await,
            None => Ok(()),
        }
    }

    async fn offer_to_watch(&mut self, _: &Invite, why: Failure) -> Result<bool, Exit> {
        form::confirm(self, "The table is full", &notices::watch_instead(&why)).await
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
        ask_password(self, why).await
    }
}
