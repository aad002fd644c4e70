//! `craps tournaments`.

use super::args::TournamentsArgs;
use crate::{
    connection::{Query, tournaments},
    environment::Environment,
    failure::Failure,
    line::tournament_json,
    text::tournament,
};

pub(super) async fn run(args: &TournamentsArgs, env: &Environment) -> Result<(), Failure> {
    let server = env.data.server_or_last(args.server.clone())?;
    let open = async |password| Query::open(&server, password, &env.data).await;
    if let Some(id) = args.tournament {
        let fetch = async |password| tournaments::fetch(open(password).await?, id).await;
        let one = env.with_password(args.password.get(), fetch).await?;
        return match env.flags.json {
            true => env.print(tournament_json::whole(&one)),
            false => env.print_all(tournament::page(&one, None)),
        };
    }
    let list = async |password| tournaments::list(open(password).await?).await;
    let all = env.with_password(args.password.get(), list).await?;
    match env.flags.json {
        true => env.print_all(all.iter().map(tournament_json::listed)),
        false if all.is_empty() => env.print(
            "No tournament has been held. To open one, type tournament new NAME in the lobby.",
        ),
        false => env.print_all(tournament::list(&all, &env.variables.zone)),
    }
}
