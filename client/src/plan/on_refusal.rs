//! What to try when a server turns a visit away. Every frontend goes to its tables through this.

use craps_protocol::{Code, Invite, Password};

use super::{
    Plan, User,
    first_visit::{claim_at, while_claiming},
};
use crate::failure::{Exit, Failure, Kind};

/// Shows a table, and asks the questions on the way to one. Each question is given the failure
/// that led to it, and fails with that if there is nobody to ask.
pub(crate) trait Frontend {
    /// Goes to a table, and stays until the visit is over.
    async fn show_table(&mut self, plan: &Plan, user: &User) -> Result<(), Exit>;

    /// Whether to watch a table that is full.
    async fn offer_to_watch(&mut self, table: &Invite, why: Failure) -> Result<bool, Exit>;

    /// Lets a watcher pick one of a server's tables. Nothing if there is no more to do.
    async fn choose_table(
        &mut self,
        server: &Invite,
        user: &User,
        why: Failure,
    ) -> Result<Option<Plan>, Exit>;

    async fn ask_password(&mut self, why: Failure) -> Result<Password, Exit>;
}

/// Goes to a table, asking for whatever it takes to get in.
pub(crate) async fn visit(
    frontend: &mut impl Frontend,
    mut plan: Plan,
    mut user: User,
) -> Result<(), Exit> {
    loop {
        let claim = async || match &plan {
            Plan::Join { server, .. } | Plan::Watch(server) => {
                claim_at(server, &user.name, None, &user).await.map(drop)
            }
            _ => Ok(()),
        };
        let failure = match while_claiming(&user, claim, frontend.show_table(&plan, &user)).await {
            Err(Exit::Failed(failure)) => failure,
            done => return done,
        };
        let no_single_table = failure.kind == Kind::Ambiguous || failure.is(Code::NoTable);
        let next = match &plan {
            Plan::Join { server, .. } if failure.is(Code::TableFull) => {
                frontend.offer_to_watch(server, failure).await?.then(|| Plan::Watch(server.clone()))
            }
            Plan::Watch(server) if server.table.is_none() && no_single_table => {
                frontend.choose_table(server, &user, failure).await?
            }
            _ if failure.wants_password() => {
                user.password = Some(frontend.ask_password(failure).await?);
                continue;
            }
            _ => return Err(failure.into()),
        };
        let Some(next) = next else { return Ok(()) };
        plan = next;
    }
}
