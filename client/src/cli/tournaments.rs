//! `craps tournaments`.

use super::{
    args::{TournamentFormat, TournamentsArgs},
    records::{print_page, print_summary},
};
use crate::{
    connection::{Query, page_link, tournaments},
    environment::Environment,
    failure::Failure,
    line::tournament_json,
    text::tournament,
    web::pages::{Site, tournament_page},
};

pub(super) async fn run(args: &TournamentsArgs, env: &Environment) -> Result<(), Failure> {
    let server = env.data.server_or_last(args.server.clone())?;
    let open = async |password| Query::open(&server, password, &env.data).await;
    if let Some(id) = args.tournament {
        let fetch = async |password| tournaments::fetch(&mut open(password).await?, id).await;
        let one = env.with_password(args.password.get(), fetch).await?;
        return match args.format.unwrap_or(TournamentFormat::Text) {
            TournamentFormat::Text if env.flags.json => env.print(tournament_json::whole(&one)),
            TournamentFormat::Text => env.print_all(tournament::page(&one, None)),
            TournamentFormat::Summary => {
                print_summary(tournament::summary(&one, page_link::of_tournament(id, env)), env)
            }
            TournamentFormat::Html => print_page(&tournament_page(&one, &Site::File), env),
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
