//! `craps tournaments`.

use std::path::Path;

use craps_protocol::{Code, Title, tournament::Tournament};

use super::{
    args::{TournamentFormat, TournamentsArgs},
    records::{match_page, print_page, print_summary},
};
use crate::{
    connection::{Query, page_link, record_source::RecordSource, tournaments},
    environment::Environment,
    failure::Failure,
    line::tournament_json,
    lobby_client::tournament_named,
    text::tournament,
    web::pages::tournament_file,
};

pub(super) async fn run(args: &TournamentsArgs, env: &Environment) -> Result<(), Failure> {
    let server = env.data.server_or_last(args.server.clone())?;
    let open = async |password| Query::open(&server, password, &env.data).await;
    if let Some(wanted) = &args.tournament {
        let fetch = async |password: Option<_>| {
            let one = find(&mut open(password.clone()).await?, wanted).await?;
            Ok((one, password))
        };
        let (one, password) = env.with_password(args.password.get(), fetch).await?;
        return match args.format.unwrap_or(TournamentFormat::Text) {
            TournamentFormat::Text if env.flags.json => env.print(tournament_json::whole(&one)),
            TournamentFormat::Text => env.print_all(tournament::page(&one, None)),
            TournamentFormat::Summary => {
                let link = page_link::of_tournament(one.heading.id, env);
                print_summary(tournament::summary(&one, link), env)
            }
            TournamentFormat::Html => {
                let mut best = None;
                if let Some(id) = tournament::best_match(&one).and_then(|best| best.match_id) {
                    let wanted = Some(Path::new(id.as_str()));
                    let source = RecordSource::open(wanted, Some(&server), password, env).await?;
                    best = Some(match_page(source).await?);
                }
                print_page(&tournament_file(&one, best.as_ref()), env)
            }
        };
    }
    let list = async |password| tournaments::list(&mut open(password).await?).await;
    let all = env.with_password(args.password.get(), list).await?;
    match env.flags.json {
        true => env.print_all(all.iter().map(tournament_json::listed)),
        false if all.is_empty() => env.print(
            "No tournament has been held. To open one, type tournament new NAME in the lobby.",
        ),
        false => env.print_all(tournament::list(&all, &env.variables.zone)),
    }
}

/// A whole id is asked for at once, since the list may be long.
async fn find(query: &mut Query, wanted: &Title) -> Result<Tournament, Failure> {
    let wanted = wanted.to_string();
    if let Ok(id) = wanted.parse() {
        match tournaments::fetch(query, id).await {
            // A name such as Friday looks like an id.
            Err(why) if why.is(Code::NoTournament) => {}
            found => return found,
        }
    }
    let id =
        tournament_named(&wanted, tournaments::list(query).await?.iter())?.ok_or_else(|| {
            let why =
                format!("There is no tournament \"{wanted}\". Leave it out to list them all.");
            Failure::refused(Code::NoTournament, why)
        })?;
    tournaments::fetch(query, id).await
}
