//! Offers a waiting table to someone whose command would open another like it.

use craps_protocol::Place;

use super::queries::ask_server;
use crate::{
    failure::Exit,
    lobby_client::Offer,
    plan::{self, Plan, User},
    screen::{display::Screen, widgets::form},
};

pub(crate) async fn visit(screen: &mut Screen, mut plan: Plan, mut user: User) -> Result<(), Exit> {
    if let Plan::Join { server, place: Place::New { .. }, .. } = &plan
        && user.auto.is_none()
    {
        let look = async |password| Offer::instead_of(&plan, password, &user.data).await;
        let Some(found) = ask_server(screen, server, &mut user.password, look).await? else {
            return Ok(());
        };
        if let Some(offer) = found
            && form::confirm(screen, "Someone is waiting", &offer.question).await?
        {
            plan = offer.plan;
        }
    }
    plan::visit(screen, plan, user).await
}
