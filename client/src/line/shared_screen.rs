//! `craps watch --follow` in line mode and JSON mode, which reads no input.

use std::time::Duration;

use craps_protocol::{
    Invite,
    tournament::{Heading, Tournament, Wait},
};
use serde_json::json;
use tokio::time::Instant;

use super::{LineFrontend, json::object, table, tournament_json};
use crate::{
    environment::Environment,
    failure::{Exit, Failure},
    lobby_client::{self, LobbyClient, SharedScreen},
    plan::{Plan, User},
    text::{notices, tournament},
};

struct Lines<'a> {
    frontend: LineFrontend<'a>,
    /// What has been printed since the last match.
    told: Option<Told>,
}

#[derive(PartialEq)]
enum Told {
    LinkLost,
    NoMatch,
    Tournament(Box<Heading>),
}

pub(crate) async fn run(server: &Invite, mut user: User, env: &Environment) -> Result<(), Failure> {
    let mut frontend = LineFrontend::new(&user, env)?;
    let following = async {
        let enter = async |user: &User| LobbyClient::enter(server, user).await;
        let client = frontend.get_in(&mut user, enter).await?;
        // Nothing is to be said of the link before the lobby has first been seen.
        lobby_client::follow(&mut Lines { frontend, told: Some(Told::LinkLost) }, client, user)
            .await
    };
    following.await.or_else(Exit::into_result)
}

impl SharedScreen for Lines<'_> {
    const RANKING_TIME: Duration = Duration::ZERO;

    async fn show_match(&mut self, plan: &Plan, user: &User) -> Result<(), Exit> {
        let LineFrontend { env, lines, interrupted, .. } = &mut self.frontend;
        self.told = None;
        table::visit(plan, user, env, lines, interrupted).await?;
        if interrupted.is_cancelled() { Err(Exit::Interrupted) } else { Ok(()) }
    }

    fn show_between(
        &mut self,
        client: &LobbyClient,
        shown: Option<&Tournament>,
    ) -> Result<Option<Instant>, Exit> {
        let env = self.frontend.env;
        let now = match shown.map(|one| one.heading.clone()) {
            _ if !client.view.is_live() => Told::LinkLost,
            None => Told::NoMatch,
            // Neither a new entrant nor a countdown is worth the whole page again.
            Some(heading) => Told::Tournament(Box::new(Heading {
                players: 0,
                wait: heading.wait.and(Some(Wait::Players)),
                ..heading
            })),
        };
        let tell = |event, message: &str| match env.flags.json {
            true => env.print(object(event, json!({"message": message}))),
            false => env.print(message),
        };
        match (&now, shown) {
            _ if self.told.as_ref() == Some(&now) => {}
            (Told::LinkLost, _) => tell("reconnecting", notices::LINK_LOST)?,
            (_, None) => tell("notice", tournament::AWAITING_MATCH)?,
            (_, Some(one)) if env.flags.json => env.print(tournament_json::whole(one))?,
            (_, Some(one)) => {
                env.print_all(tournament::page(one, client.pause_left(one.heading.id)))?
            }
        }
        self.told = Some(now);
        Ok(None)
    }

    async fn wait(&mut self) -> Result<(), Exit> {
        self.frontend.interrupted.cancelled().await;
        Err(Exit::Interrupted)
    }
}
