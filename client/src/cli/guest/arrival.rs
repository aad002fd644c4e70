//! Which name a guest goes by, and what they are asked before their command runs.
//!
//! The questions block, which a guest's thread may do while nothing else runs on it.

use std::io::BufRead;

use craps_protocol::{Name, trimmed};

use crate::{
    environment::{Environment, Guest},
    failure::{Failure, Kind},
    plan::first_visit::is_stand_in,
};

/// How many codes are taken on one arrival.
const TRIES: usize = 3;

/// The name of a guest who gives no `--name`. The user of their first visit stands for the name
/// that they have chosen since, so that the same command brings them back.
pub(super) fn known_name(guest: &Guest, env: &Environment) -> Option<Name> {
    let claimed = env.data.claimed_name(&guest.server);
    let Some(login) = guest.name.clone() else {
        return claimed.or_else(|| env.data.remembered_name());
    };
    let is_first = env.data.first_login().is_some_and(|first| first == login);
    claimed.filter(|_| is_first || (env.can_ask() && is_stand_in(&login))).or(Some(login))
}

pub(super) fn ask_name(env: &Environment) -> Result<Name, Failure> {
    if !env.can_ask() {
        return Ok(Name::player(2));
    }
    let mut input = env.terminal.input();
    loop {
        match ask("Your name: ", &mut input, env)?.parse() {
            Ok(name) => return Ok(name),
            Err(why) => env.warn(format!("That is no name: {why}.")),
        }
    }
}

/// Lets someone who comes under the name of a held seat show that it is theirs. If they do, the
/// command is cancelled, to be run again with the folder that has the seat.
pub(super) async fn offer_seat(
    name: &Name,
    guest: &Guest,
    env: &Environment,
) -> Result<(), Failure> {
    if !guest.register.is_seat_anothers(name) {
        return Ok(());
    }
    env.warn(format!("A seat is held here for {name}."));
    if !env.can_ask() {
        env.warn("If it is yours, come with the ssh key or the +CODE that you had then.");
        return Ok(());
    }
    env.warn("If it is yours, type your code, or come again with the ssh key that you had.");
    let _hidden = env.terminal.hide_input();
    let mut input = env.terminal.input();
    for _ in 0..TRIES {
        let code = ask("Code (Enter for none): ", &mut input, env);
        env.warn("");
        match code?.as_str() {
            "" => return Ok(()),
            code if guest.register.come_back(code, Some(name.clone())).await => {
                return Err(Failure::new(Kind::Cancelled, ""));
            }
            _ => env.warn("That is not the code."),
        }
    }
    Err(Failure::refused(craps_protocol::Code::NameTaken, "Connect again to try once more."))
}

fn ask(question: &str, input: &mut impl BufRead, env: &Environment) -> Result<String, Failure> {
    let _ = env.terminal.write_output(question);
    let mut line = String::new();
    match input.read_line(&mut line).unwrap_or(0) {
        0 => Err(Failure::new(Kind::Cancelled, "")),
        _ => Ok(trimmed(&line).to_owned()),
    }
}
