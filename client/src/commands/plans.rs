//! Turns the arguments of a way to play into a plan, or says how they contradict each other.

use craps_protocol::{Name, Password, Place, RuleChoices, Rules};
use craps_server::{Config, internal::RuleFlags};

use crate::{
    cli::{HostArgs, JoinArgs, Matches, PlayArgs, Playing, SoloArgs, WatchArgs},
    failure::{Failure, Kind},
    line::console::warn,
    login::login_name,
    pilot::Auto,
    setting::Setting,
    sitting::{Plan, Visitor},
};

type Visit = (Plan, Visitor);

pub(super) fn host(args: HostArgs, setting: &Setting) -> Result<Visit, Failure> {
    let mut config = Box::new(Config::new(setting.home.host()));
    config.rules = args.rules.choices().over(&config.rules);
    config.listen = args.hosting.listen;
    config.advertise = args.hosting.advertise;
    config.password = args.password.get();
    Ok((Plan::Host { config, new: args.new }, visitor(args.playing, &args.matches, None, setting)?))
}

pub(super) fn join(args: JoinArgs, setting: &Setting) -> Result<Visit, Failure> {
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
    let visitor = visitor(args.playing, &args.matches, args.password.get(), setting)?;
    Ok((Plan::Join { server: args.server, place }, visitor))
}

pub(super) fn play(mut args: PlayArgs, setting: &Setting) -> Result<Visit, Failure> {
    let rules = local_rules(&args.rules);
    let plan = if args.hotseat {
        let names = &mut args.playing.name;
        let second = if names.len() > 1 { names.remove(1) } else { Name::player(2) };
        Plan::Hotseat { rules, second }
    } else {
        // A script has no use for suspense.
        Plan::Computer { rules, paced: setting.is_watched() && !args.playing.auto }
    };
    Ok((plan, visitor(args.playing, &args.matches, None, setting)?))
}

pub(super) fn solo(args: SoloArgs, setting: &Setting) -> Result<Visit, Failure> {
    if args.rules.to.is_some() {
        return Err(usage("A solo match has no winner, so --to does not apply. Use --games N."));
    }
    let mut rules = local_rules(&args.rules);
    rules.games = args.games.or(args.playing.auto.then_some(1));
    Ok((Plan::Solo(rules), visitor(args.playing, &Matches::default(), None, setting)?))
}

pub(super) fn watch(args: WatchArgs, setting: &Setting) -> Result<Visit, Failure> {
    let mut server = args.at.server;
    server.table = args.table.or(server.table);
    let playing = Playing { name: Vec::from_iter(args.name), log: args.log, ..Playing::default() };
    Ok((
        Plan::Watch(server),
        visitor(playing, &Matches::default(), args.at.password.get(), setting)?,
    ))
}

fn local_rules(flags: &RuleFlags) -> Rules {
    let mut choices = flags.choices();
    if choices.clock.take().is_some_and(|clock| clock > 0) | choices.grace.take().is_some() {
        warn("Local play has no deadlines, so --clock and --grace do nothing here.");
    }
    choices.over(&Rules::default())
}

fn visitor(
    mut playing: Playing,
    matches: &Matches,
    password: Option<Password>,
    setting: &Setting,
) -> Result<Visitor, Failure> {
    if playing.name.len() > 1 {
        return Err(usage(
            "There are more names than people at this keyboard. Give --name once for each.",
        ));
    }
    let auto = Auto { wager: playing.wager.unwrap_or(1), matches: matches.matches.unwrap_or(1) };
    Ok(Visitor {
        home: setting.home.clone(),
        name: playing.name.pop().unwrap_or_else(login_name),
        password,
        auto: playing.auto.then_some(auto),
        log: playing.log,
    })
}

fn usage(why: &str) -> Failure {
    Failure::new(Kind::Usage, why)
}
