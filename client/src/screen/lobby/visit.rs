//! Goes from the lobby to a table.

use craps_protocol::{Invite, Password};

use super::Lobby;
use crate::{
    failure::{Exit, Failure},
    plan,
    plan::{Frontend, Plan, User},
    screen::{canvas::theme, display::Screen, table, table::Table},
};

/// Carries out `plan`, and puts its result on the lobby's `page`. Returns the table if it closed
/// before the user chose to leave.
pub(super) async fn run(
    screen: &mut Screen,
    page: &mut Lobby,
    plan: Plan,
    user: User,
) -> Result<Option<Box<Table>>, Exit> {
    let before = screen.farewell.clone();
    let mut visit = Visit { screen, closed: None };
    match Box::pin(plan::visit(&mut visit, plan, user)).await {
        Err(Exit::Failed(why)) if !why.rules_out_lobby() => page.refusal = Some(why.to_string()),
        done => done?,
    }
    let farewell = &visit.screen.farewell;
    if let Some(result) = farewell.first().filter(|_| *farewell != before) {
        page.chat.add(result.clone(), theme::STRONG);
    }
    Ok(visit.closed)
}

struct Visit<'a> {
    screen: &'a mut Screen,
    closed: Option<Box<Table>>,
}

impl Frontend for Visit<'_> {
    async fn show_table(&mut self, plan: &Plan, user: &User) -> Result<(), Exit> {
        self.closed = table::run(self.screen, plan, user, true).await?;
        Ok(())
    }

    async fn offer_to_watch(&mut self, server: &Invite, why: Failure) -> Result<bool, Exit> {
        self.screen.offer_to_watch(server, why).await
    }

    /// The lobby is where a table is chosen.
    async fn choose_table(
        &mut self,
        _: &Invite,
        _: &User,
        why: Failure,
    ) -> Result<Option<Plan>, Exit> {
        Err(why.into())
    }

    async fn ask_password(&mut self, why: Failure) -> Result<Password, Exit> {
        self.screen.ask_password(why).await
    }
}
