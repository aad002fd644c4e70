//! Turns the arguments of a way to play into a plan, or says how they contradict each other.

use craps_protocol::{Name, Password, Place, RuleChoices, Rules};

use super::{
    AutoMatches, HostArgs, Hosting, JoinArgs, Plan, PlayArgs, Playing, Setup, SoloArgs, User,
    WatchArgs, shared_flags::RuleFlags,
};
use crate::{
    computer::Auto,
    environment::Environment,
    failure::{Failure, Kind},
};

type Visit = (Plan, User);

impl Setup {
    pub(crate) fn plan(self, env: &Environment) -> Result<Visit, Failure> {
        match self {
            Self::Host(args) => host(args, env),
            Self::Join(args) => join(args, env),
            Self::Play(args) => play(args, env),
            Self::Solo(args) => solo(args, env),
        }
    }
}

impl WatchArgs {
    pub(crate) fn plan(self, env: &Environment) -> Result<Visit, Failure> {
        let mut server = self.at.server;
        server.table = self.table.or(server.table);
        let playing =
            Playing { name: Vec::from_iter(self.name), log: self.log, ..Playing::default() };
        Ok((
            Plan::Watch(server),
            user(playing, &AutoMatches::default(), self.at.password.get(), env)?,
        ))
    }
}

fn host(args: HostArgs, env: &Environment) -> Result<Visit, Failure> {
    let hosting = Hosting {
        rules: args.rules.choices().over(&Rules::default()),
        addresses: args.hosting,
        password: args.password.get(),
        new: args.new,
    };
    Ok((Plan::Host(hosting), user(args.playing, &args.matches, None, env)?))
}

fn join(args: JoinArgs, env: &Environment) -> Result<Visit, Failure> {
    let rules = args.rules.choices();
    let opens = args.new || args.private || rules != RuleChoices::default();
    let place = match args.server.table {
        Some(_) if opens => {
            return Err(usage(
                "This invite is to a table that has its rules already. Leave out the rules, --new and --private.",
            ));
        }
        Some(table) => Place::Table(table),
        None if opens => Place::New { rules, private: args.private },
        None => Place::Any,
    };
    let user = user(args.playing, &args.matches, args.password.get(), env)?;
    Ok((Plan::Join { server: args.server, place }, user))
}

fn play(mut args: PlayArgs, env: &Environment) -> Result<Visit, Failure> {
    let rules = local_rules(&args.rules, env);
    let plan = if args.hotseat {
        let names = &mut args.playing.name;
        let second = if names.len() > 1 { names.remove(1) } else { Name::player(2) };
        Plan::Hotseat { rules, second }
    } else {
        // A script has no use for suspense.
        Plan::Computer { rules, paced: env.is_watched() && !args.playing.auto }
    };
    Ok((plan, user(args.playing, &args.matches, None, env)?))
}

fn solo(args: SoloArgs, env: &Environment) -> Result<Visit, Failure> {
    if args.rules.to.is_some() {
        return Err(usage("A solo match has no winner, so --to does not apply. Use --games N."));
    }
    let mut rules = local_rules(&args.rules, env);
    rules.games = args.games.or(args.playing.auto.then_some(1));
    Ok((Plan::Solo(rules), user(args.playing, &AutoMatches::default(), None, env)?))
}

fn local_rules(flags: &RuleFlags, env: &Environment) -> Rules {
    let mut choices = flags.choices();
    if choices.clock.take().is_some_and(|clock| clock > 0) | choices.grace.take().is_some() {
        env.warn("Local play has no deadlines, so --clock and --grace do nothing here.");
    }
    choices.over(&Rules::default())
}

fn user(
    mut playing: Playing,
    matches: &AutoMatches,
    password: Option<Password>,
    env: &Environment,
) -> Result<User, Failure> {
    if playing.name.len() > 1 {
        return Err(usage(
            "There are more names than people at this keyboard. Give --name once for each.",
        ));
    }
    let auto = Auto { wager: playing.wager.unwrap_or(1), matches: matches.matches.unwrap_or(1) };
    Ok(User {
        data: env.data.clone(),
        name: playing.name.pop().unwrap_or_else(|| env.variables.login.clone()),
        password,
        auto: playing.auto.then_some(auto),
        log: playing.log,
    })
}

fn usage(why: &str) -> Failure {
    Failure::new(Kind::Usage, why)
}
