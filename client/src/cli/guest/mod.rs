//! Runs the command of an ssh guest, as `process` runs that of this process.

mod allowed;
mod arrival;
mod reach;
#[cfg(test)]
mod tests;
mod typed;

use allowed::{NoCommand, Parsed};
use craps_protocol::{ClaimCode, Name, Place, ServerKey, TableId};
use typed::Defaults;

use super::{args::Command, command::report};
use crate::{
    environment::{Environment, Guest},
    failure::{Failure, Kind},
    line::json,
    plan::{Plan, Setup, User, WatchArgs},
};

/// Nothing if `line` is refused. Otherwise what it reaches that a guest may not, for a fuzzer to find.
pub fn read_guest_command(line: &[u8]) -> Option<Vec<String>> {
    let server = "dice.example".parse().ok()?;
    let defaults = Defaults { command: "lobby", server: &server, password: None, name: None };
    Some(reach::beyond(&server, &allowed::parse(line, &defaults).ok()?.command))
}

/// Gives the exit code.
pub(super) async fn run(line: Vec<u8>, mut env: Environment) -> u8 {
    let Some(guest) = env.access.guest().cloned() else { return 1 };
    let known_name = arrival::known_name(&guest, &env);
    let defaults = Defaults {
        command: if guest.is_at_host() { "join" } else { "lobby" },
        server: &guest.server,
        password: env.variables.password.as_ref(),
        name: known_name.as_ref(),
    };
    match allowed::parse(&line, &defaults) {
        Ok(Parsed { command, flags, gave_command }) => {
            env.flags = flags;
            let done = run_command(command, gave_command, known_name, &guest, &mut env).await;
            report(done, flags.json, &*env.terminal)
        }
        Err(no_command) => explain(&no_command, &env),
    }
}

async fn run_command(
    mut command: Command,
    gave_command: bool,
    known_name: Option<Name>,
    guest: &Guest,
    env: &mut Environment,
) -> Result<(), Failure> {
    if !reach::beyond(&guest.server, &command).is_empty() {
        return Err(Failure::new(Kind::Usage, "A guest cannot do that."));
    }
    if let Command::Claim(args) = &mut command {
        // A code of release 0.1.1 has opened the folder, but is no claim's.
        args.code.take_if(|code| code.parse::<ClaimCode>().is_err() && guest.has_code(code));
        // A guest who has brought a key or a code keeps their folder, and adds the claim to it.
        if let Some(code) = &args.code
            && guest.is_new
            && guest.register.come_back(code, Some(args.name.clone())).await
        {
            return Ok(());
        }
        guest.way_back().inspect(|line| env.warn(line));
    }
    let may_sit = matches!(command, Command::Lobby(_) | Command::Visit(Setup::Join(_)));
    if let Some(flag) = name_flag(&mut command) {
        let tell = || guest.notices().iter().for_each(|line| env.warn(line));
        let known_name = flag.given().or(known_name);
        let name = match &known_name {
            Some(name) => name.clone(),
            None => {
                tell();
                arrival::ask_name(env)?
            }
        };
        if may_sit {
            arrival::offer_seat(&name, guest, env).await?;
            guest.register.end_older_session(&name).await;
        }
        // Only now, or someone who has a code would be shown a second one.
        known_name.inspect(|_| tell());
        let may_choose = may_sit && env.can_ask() && env.data.claimed_name(&guest.server).is_none();
        // Without the flag the name is only offered, as a login name is.
        match &guest.name {
            Some(login) if may_choose => env.data.remember_first_login(login),
            _ => flag.fill(&name),
        }
        env.data.remember_name(&name);
        env.variables.login = name;
    }
    if matches!(
        command,
        Command::Visit(Setup::Join(_)) | Command::Watch(WatchArgs { follow: false, .. })
    ) {
        (guest.on_table_visit)();
    }
    let held = (!gave_command && !guest.is_at_host()).then(|| held_seat(guest, env)).flatten();
    match (command, held) {
        (Command::Lobby(args), Some((key, table))) => {
            if !back_to_seat(key, table, guest, env).await? {
                return Ok(());
            }
            let (server, user) = args.plan(env)?;
            super::command::lobby((server, User { reached: Some(key), ..user }), env).await
        }
        (command, _) => super::command::run(Some(command), env).await,
    }
}

/// The `--name` of a command that goes by a name.
enum NameFlag<'a> {
    Once(&'a mut Option<Name>),
    Repeated(&'a mut Vec<Name>),
}

fn name_flag(command: &mut Command) -> Option<NameFlag<'_>> {
    Some(match command {
        Command::Lobby(args) => NameFlag::Once(&mut args.name),
        Command::Visit(Setup::Learn(args)) => NameFlag::Once(&mut args.name),
        Command::Watch(args) if !args.follow => NameFlag::Once(&mut args.name),
        Command::Visit(Setup::Join(args)) => NameFlag::Repeated(&mut args.playing.name),
        Command::Visit(Setup::Play(args)) => NameFlag::Repeated(&mut args.playing.name),
        Command::Visit(Setup::Solo(args)) => NameFlag::Repeated(&mut args.playing.name),
        _ => return None,
    })
}

impl NameFlag<'_> {
    fn given(&self) -> Option<Name> {
        match self {
            Self::Once(flag) => (*flag).clone(),
            Self::Repeated(flags) => flags.first().cloned(),
        }
    }

    fn fill(self, name: &Name) {
        match self {
            Self::Once(flag) => *flag = Some(name.clone()),
            Self::Repeated(flags) if flags.is_empty() => flags.push(name.clone()),
            Self::Repeated(_) => {}
        }
    }
}

fn held_seat(guest: &Guest, env: &Environment) -> Option<(ServerKey, TableId)> {
    let key = guest.server.key.or_else(|| env.data.recent_servers().first()?.key)?;
    Some((key, env.data.seats_at(key).free_table_of(&env.variables.login)?))
}

/// Takes back a seat that the guest holds, whose time is running. Says whether to go on to the lobby.
async fn back_to_seat(
    key: ServerKey,
    table: TableId,
    guest: &Guest,
    env: &Environment,
) -> Result<bool, Failure> {
    let user = User { lobby_follows: true, ..User::new(None, env.variables.password.clone(), env) };
    let plan = Plan::Join { server: guest.server.clone(), place: Place::Table(table), game: None };
    match super::command::visit((plan, user), env).await {
        // Someone who still holds the seat has pressed Ctrl-C, or has been cut off again.
        Ok(()) => Ok(!env.data.seats_at(key).tables().contains(&table)),
        Err(why) if matches!(why.kind, Kind::Refused(_)) => Ok(true),
        Err(why) => Err(why),
    }
}

fn explain(NoCommand { lines, is_error, wants_json }: &NoCommand, env: &Environment) -> u8 {
    if !is_error {
        return env.print_all(lines).is_err().into();
    }
    if *wants_json {
        let why = lines.first().map_or("", |line| line.trim_start_matches("error: "));
        let _ = env.print(json::error(&Failure::new(Kind::Usage, why)));
    }
    lines.iter().for_each(|line| env.warn(line));
    2
}
