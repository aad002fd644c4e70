//! The way from the lobby to a table and back, which every frontend takes.

use craps_protocol::{Code, Invite, Name, Place, Token};

use super::{Claimer, LobbyClient};
use crate::{
    failure::{Exit, Failure, Kind},
    plan::{self, Frontend, Plan, User, first_visit::while_claiming},
};

/// Why the user is leaving the lobby.
pub(crate) enum Leaving {
    ForTable(Box<Plan>),
    /// To come straight back under this name.
    Renamed(Name),
    ForGood,
}

pub(crate) trait LobbyFrontend: Frontend {
    /// Connects, and asks for any password. Nothing if the user gives up.
    async fn enter(
        &mut self,
        server: &Invite,
        user: &mut User,
    ) -> Result<Option<LobbyClient>, Exit>;

    async fn show_lobby(&mut self, client: LobbyClient, user: &User) -> Result<Leaving, Exit>;

    /// Shows how a visit to a table has ended. False if nobody is left to take back to the lobby.
    fn come_back(&mut self, failure: Option<Failure>) -> Result<bool, Failure>;
}

/// Stays in the lobby of `server`, and comes back to it after each table.
pub(crate) async fn stay(
    frontend: &mut impl LobbyFrontend,
    server: &Invite,
    mut user: User,
) -> Result<(), Exit> {
    let mut server = server.clone();
    while let Some(client) = frontend.enter(&server, &mut user).await? {
        server = client.server.clone();
        user.reached = server.key;
        user.lobby_token = Some(client.token().clone());
        let claimer = client.claimer.clone().map(|claimer| Claimer { automatic: true, ..claimer });
        let claim = async || claimer.clone()?.claim(&user.name, None).await;
        match while_claiming(&user, claim, frontend.show_lobby(client, &user)).await? {
            Leaving::ForGood => break,
            Leaving::Renamed(name) => (user.name, user.claim_is_due) = (name, false),
            Leaving::ForTable(plan) => {
                // A token that has become a seat's would only lead back to that seat.
                let seat = token_for(&plan, &user).map(|seat| seat.hash());
                user.lobby_token.take_if(|token| Some(token.hash()) == seat);
                let visit = Box::pin(plan::visit(frontend, (*plan).clone(), user.clone()));
                let failure = match visit.await {
                    Err(Exit::Failed(why)) if !rules_out_lobby(&why) => Some(why),
                    done => done.map(|()| None)?,
                };
                if failure.as_ref().is_some_and(|why| why.kind == Kind::ServerLost)
                    && let Some(seat) = token_for(&plan, &user)
                {
                    // If the seat is still held when the server is back, the lobby sends us there.
                    user.lobby_token = Some(seat);
                }
                user.turned_away = match (&*plan, &failure) {
                    (&Plan::Join { place: Place::Table(table), .. }, Some(why))
                        if !why.is_temporary() =>
                    {
                        Some((table, why.clone()))
                    }
                    _ => None,
                };
                if !frontend.come_back(failure)? {
                    break;
                }
            }
        }
    }
    Ok(())
}

fn token_for(plan: &Plan, user: &User) -> Option<Token> {
    let Plan::Join { server, place, game } = plan else { return None };
    user.data.seats_at(server.key?).token_for(place, *game, &user.name)
}

fn rules_out_lobby(why: &Failure) -> bool {
    matches!(
        why.kind,
        Kind::Cancelled | Kind::Dishonest | Kind::Refused(Code::Kicked | Code::Banned)
    )
}
