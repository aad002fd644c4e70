//! Turns the arguments of a way to play into a plan, or says how they contradict each other.

use std::sync::Arc;

use craps_protocol::{Game, GameKind, Invite, Name, Password, Place, Rules};

use super::{
    AutoMatches, GameFlags, GameName, HostArgs, Hosting, JoinArgs, LobbyArgs, Plan, PlayArgs,
    Playing, Setup, SoloArgs, User, WatchArgs, shared_flags::RuleFlags,
};
use crate::{
    computer::{Auto, Opponent, Rival},
    environment::Environment,
    failure::{Failure, Kind},
    strategy::Strategy,
};

type Visit = (Plan, User);

impl Setup {
    pub(crate) fn plan(self, env: &Environment) -> Result<Visit, Failure> {
        match self {
            Self::Host(args) => host(args, env),
            Self::Join(args) => join(args, env),
            Self::Play(args) => play(args, env),
            Self::Solo(args) => solo(args, env),
            Self::Learn(args) => Ok((Plan::Lesson, User::new(args.name, None, env))),
        }
    }
}

impl WatchArgs {
    pub(crate) fn shared_screen(self, env: &Environment) -> (Invite, User) {
        let user = User::new("Shared screen".parse().ok(), self.at.password.get(), env);
        (self.at.server, User { log: self.log, is_shared_screen: true, ..user })
    }

    pub(crate) fn plan(self, env: &Environment) -> Visit {
        let mut server = self.at.server;
        server.table = self.table.or(server.table);
        let name = self.name.or_else(|| env.data.claimed_name(&server));
        (
            Plan::Watch(server),
            User { log: self.log, ..User::new(name, self.at.password.get(), env) },
        )
    }
}

impl LobbyArgs {
    pub(crate) fn plan(self, env: &Environment) -> Result<(Invite, User), Failure> {
        let server = env.data.server_or_last(self.server)?;
        let chosen = self.name.or_else(|| env.data.claimed_name(&server));
        let chose_name = chosen.is_some();
        let name = chosen.or_else(|| env.data.remembered_name());
        let auto = self.auto.then(|| Auto { wager: self.wager.unwrap_or(1), matches: 1 });
        let strategy = strategy(self.strategy, self.wager)?;
        let person = User::new(name, self.password.get(), env);
        Ok((server, User { log: self.log, chose_name, auto, strategy, ..person }))
    }
}

fn host(mut args: HostArgs, env: &Environment) -> Result<Visit, Failure> {
    // clap reads CRAPS_RELAY_SECRET for a command, but the menu's form does not go through clap.
    args.hosting.relay_secret = args.hosting.relay_secret.or(env.variables.relay_secret.clone());
    check_game(&args.playing, args.game)?;
    let hosting = Hosting {
        rules: args.rules.choices().over(&args.game.defaults(&args.rules)?),
        addresses: args.hosting,
        password: args.password.get(),
        new: args.new,
        ssh: args.ssh.then(|| env.program_for_guests()).transpose()?,
    };
    Ok((Plan::Host(hosting), user(args.playing, &args.matches, None, env)?))
}

fn join(mut args: JoinArgs, env: &Environment) -> Result<Visit, Failure> {
    // A bot that names no game may be one that knows only the classic.
    let bot = env.flags.json && !args.playing.auto;
    let implied = args.playing.strategy.as_ref().map(|_| Game::CASINO);
    let game = args.game.chosen(&args.rules)?.or(implied).or(bot.then_some(Game::Classic));
    let opened = args.game.new_table(&args.rules, args.new, args.private)?;
    if opened.is_some() || args.game.game.is_some() {
        check_game(&args.playing, args.game)?;
    }
    let place = match args.server.table {
        Some(_) if opened.is_some() => {
            return Err(usage(
                "This invite is to a table that has its rules already. Leave out the rules, --new and --private.",
            ));
        }
        Some(table) => Place::Table(table),
        None => opened.unwrap_or(Place::Any),
    };
    if args.playing.name.is_empty() {
        args.playing.name.extend(env.data.claimed_name(&args.server));
    }
    let user = user(args.playing, &args.matches, args.password.get(), env)?;
    Ok((Plan::Join { server: args.server, place, game }, user))
}

fn play(mut args: PlayArgs, env: &Environment) -> Result<Visit, Failure> {
    check_game(&args.playing, args.game)?;
    let rules = local_rules(args.game, &args.rules, env)?;
    let opponent = match (rules.game.kind(), args.opponent) {
        (GameKind::Classic, Some(_)) => {
            return Err(usage("--opponent belongs to the casino game. Add --game casino."));
        }
        (GameKind::Casino, Some(name)) => match name.parse() {
            Ok(opponent) => Rival::Computer(opponent),
            Err(_) => Rival::Strategy(Arc::new(Strategy::load(&name).map_err(|why| {
                usage(&format!("--opponent is bold, steady or a strategy. {why}"))
            })?)),
        },
        (GameKind::Classic | GameKind::Casino, None) => Rival::Computer(Opponent::default()),
    };
    let plan = if args.hotseat {
        let names = &mut args.playing.name;
        let second = if names.len() > 1 { names.remove(1) } else { Name::player(2) };
        Plan::Hotseat { rules, second }
    } else {
        // A script has no use for suspense.
        let paced = env.is_watched() && !args.playing.auto;
        Plan::Computer { rules, paced, opponent }
    };
    Ok((plan, user(args.playing, &args.matches, None, env)?))
}

fn solo(args: SoloArgs, env: &Environment) -> Result<Visit, Failure> {
    if args.rules.to.is_some() && args.game.game != Some(GameName::Casino) {
        return Err(usage("A solo match has no winner, so --to does not apply. Use --games N."));
    }
    check_game(&args.playing, args.game)?;
    let mut rules = local_rules(args.game, &args.rules, env)?;
    match (rules.game.kind(), args.games) {
        (GameKind::Classic, games) => rules.games = games.or(args.playing.auto.then_some(1)),
        (GameKind::Casino, Some(_)) => {
            return Err(usage("--games belongs to the classic game. Use --rolls N."));
        }
        (GameKind::Casino, None) if args.playing.auto => {}
        (GameKind::Casino, None) => {
            rules.game = Game::casino(args.game.rolls, rules.house(), rules.chips)
        }
    }
    Ok((Plan::Solo(rules), user(args.playing, &AutoMatches::default(), None, env)?))
}

fn local_rules(game: GameFlags, flags: &RuleFlags, env: &Environment) -> Result<Rules, Failure> {
    let mut choices = flags.choices();
    if choices.clock.take().is_some_and(|clock| clock > 0) | choices.grace.take().is_some() {
        env.warn("Local play has no deadlines, so --clock and --grace do nothing here.");
    }
    Ok(choices.over(&game.defaults(flags)?))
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
    let person = User::new(playing.name.pop(), password, env);
    let strategy = strategy(playing.strategy, playing.wager)?;
    Ok(User { auto: playing.auto.then_some(auto), strategy, log: playing.log, ..person })
}

fn strategy(name: Option<String>, wager: Option<u64>) -> Result<Option<Arc<Strategy>>, Failure> {
    if name.is_some() && wager.is_some() {
        return Err(usage(
            "A strategy says what to bet, so --wager does not apply. Leave one out.",
        ));
    }
    name.map(|name| Strategy::load(&name).map(Arc::new)).transpose()
}

fn check_game(playing: &Playing, game: GameFlags) -> Result<(), Failure> {
    match playing.strategy.is_some() && game.game != Some(GameName::Casino) {
        true => Err(usage("--strategy belongs to the casino game. Add --game casino.")),
        false => Ok(()),
    }
}

fn usage(why: &str) -> Failure {
    Failure::new(Kind::Usage, why)
}
