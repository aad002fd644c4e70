//! What each command does, and how it ends.

use clap::CommandFactory;
use craps_protocol::Invite;

use super::{
    arena,
    args::{Cli, Command},
    claim, gateway, listings, records, simulate, tournaments,
};
use crate::{
    environment::{Environment, Terminal},
    failure::{Failure, Kind},
    future::boxed,
    line::{self, json},
    plan::{Plan, User},
    screen::{self, Start},
};

pub(super) async fn run(command: Option<Command>, env: &Environment) -> Result<(), Failure> {
    let Some(command) = command else {
        if env.has_screen() {
            return boxed(|| screen::run(Start::Menu, env)).await;
        }
        return env.print(Cli::command().render_help().to_string().trim_end());
    };
    match command {
        Command::Visit(setup) => visit(setup.plan(env)?, env).await,
        Command::Watch(args) if args.follow => follow(args.shared_screen(env), env).await,
        Command::Watch(args) => visit(args.plan(env), env).await,
        Command::Lobby(args) => lobby(args.plan(env)?, env).await,
        Command::Gateway(args) => boxed(|| gateway::run(args, env)).await,
        Command::Arena(args) => boxed(|| arena::run(&args, env)).await,
        Command::Claim(args) => boxed(|| claim::run(args, env)).await,
        Command::Tables(args) => boxed(|| listings::tables(&args, env)).await,
        Command::Matches(args) => boxed(|| listings::matches(&args, env)).await,
        Command::Standings(args) => boxed(|| listings::standings(&args, env)).await,
        Command::Tournaments(args) => boxed(|| tournaments::run(&args, env)).await,
        Command::Strategies { name } => super::strategies::run(name.as_deref(), env),
        Command::Simulate(args) => boxed(|| simulate::run(&args, env)).await,
        Command::Stats => listings::stats(env),
        Command::Completions { shell } => {
            // Into memory first, since the generator panics if its reader goes away.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "craps", &mut script);
            env.print(String::from_utf8_lossy(&script).trim_end())
        }
        Command::Replay(args) => boxed(|| records::replay(&args, env)).await,
        Command::Export(args) => boxed(|| records::export(&args, env)).await,
        Command::Verify(args) => boxed(|| records::verify(&args, env)).await,
    }
}

pub(super) async fn visit((plan, user): (Plan, User), env: &Environment) -> Result<(), Failure> {
    if env.has_screen() {
        boxed(|| screen::run(Start::Visit(Box::new((plan, user))), env)).await
    } else {
        boxed(|| line::run(plan, user, env)).await
    }
}

pub(super) async fn lobby(
    (server, user): (Invite, User),
    env: &Environment,
) -> Result<(), Failure> {
    if env.has_screen() {
        boxed(|| screen::run(Start::Lobby(Box::new((server, user))), env)).await
    } else {
        boxed(|| line::run_lobby(&server, user, env)).await
    }
}

async fn follow((server, user): (Invite, User), env: &Environment) -> Result<(), Failure> {
    if env.has_screen() {
        boxed(|| screen::run(Start::Follow(Box::new((server, user))), env)).await
    } else {
        boxed(|| line::shared_screen::run(&server, user, env)).await
    }
}

/// Says why a command has failed, if it has, and gives its exit code.
pub(super) fn report(done: Result<(), Failure>, as_json: bool, terminal: &dyn Terminal) -> u8 {
    match done {
        Ok(()) => 0,
        Err(failure) if failure.kind == Kind::Cancelled => 0,
        Err(failure) => {
            if as_json {
                let _ = terminal.write_output(&(json::error(&failure) + "\n"));
            }
            let _ = terminal.write_error(&format!("{failure}\n"));
            if failure.kind == Kind::Usage { 2 } else { 1 }
        }
    }
}
