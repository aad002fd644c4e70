//! Makes a command of what a guest's parser has found. Whatever names a file or a server is set
//! here, and never read from the guest.

use clap::{ArgMatches, Error, FromArgMatches, error::ErrorKind};
use craps_protocol::{Invite, Name, Password};

use crate::{
    cli::args::{
        ClaimArgs, Command, ExportArgs, MatchArgs, MatchesArgs, ReplayArgs, ServerFlags,
        StandingsArgs, TournamentsArgs,
    },
    environment::OutputFlags,
    plan::{
        JoinArgs, LearnArgs, LobbyArgs, PlayArgs, Playing, Setup, SoloArgs, TablesArgs, WatchArgs,
    },
};

/// The id of the table, match or tournament that follows a command.
pub(super) const OPERAND: &str = "operand";

/// What a guest's command line does not say.
pub(super) struct Defaults<'a> {
    pub command: &'static str,
    pub server: &'a Invite,
    pub password: Option<&'a Password>,
    /// The name to claim.
    pub name: Option<&'a Name>,
}

pub(super) fn output_flags(found: &ArgMatches) -> OutputFlags {
    let [json, plain, ascii, no_animation, no_bell] =
        ["json", "plain", "ascii", "no_animation", "no_bell"].map(|flag| found.get_flag(flag));
    OutputFlags { json, plain, ascii, no_animation, no_bell, verbose: false }
}

pub(super) fn command(
    name: &str,
    found: &ArgMatches,
    defaults: &Defaults,
) -> Result<Command, Error> {
    let (found, server) = (Found(found), defaults.server.clone());
    let password = defaults.password.cloned().into();
    let from =
        |server, password| ServerFlags { server: found.has("server").then_some(server), password };
    let which = |from| MatchArgs { wanted: found.get::<String>(OPERAND).map(Into::into), from };
    Ok(match name {
        "lobby" => Command::Lobby(LobbyArgs {
            server: Some(server),
            name: found.get("name"),
            log: None,
            auto: found.has("auto"),
            wager: found.get("wager"),
            strategy: found.get("strategy"),
            password,
        }),
        "join" => {
            let mut server = server;
            server.table = found.get(OPERAND);
            Command::Visit(Setup::Join(JoinArgs {
                server,
                new: found.has("new"),
                private: found.has("private"),
                password,
                playing: found.playing(),
                matches: found.group()?,
                game: found.group()?,
                rules: found.group()?,
            }))
        }
        "watch" => Command::Watch(WatchArgs {
            at: TablesArgs { server, password },
            table: found.get(OPERAND),
            follow: found.has("follow"),
            name: found.get("name"),
            log: None,
        }),
        "play" => Command::Visit(Setup::Play(PlayArgs {
            hotseat: found.has("hotseat"),
            opponent: found.get("opponent"),
            playing: found.playing(),
            matches: found.group()?,
            game: found.group()?,
            rules: found.group()?,
        })),
        "solo" => Command::Visit(Setup::Solo(SoloArgs {
            games: found.get("games"),
            playing: found.playing(),
            game: found.group()?,
            rules: found.group()?,
        })),
        "learn" => Command::Visit(Setup::Learn(LearnArgs { name: found.get("name") })),
        "tables" => Command::Tables(TablesArgs { server, password }),
        "matches" => Command::Matches(MatchesArgs {
            from: from(server, password),
            player: found.get("player"),
            versus: found.get("versus"),
            since: found.group()?,
            limit: found.need("limit")?,
            before: found.get("before"),
        }),
        "standings" => Command::Standings(StandingsArgs {
            server: Some(server),
            game: found.get("game"),
            since: found.group()?,
            until: found.get("until"),
            player: found.get("player"),
            versus: found.get("versus"),
            password,
        }),
        "tournaments" => Command::Tournaments(TournamentsArgs {
            server: Some(server),
            tournament: found.get(OPERAND),
            format: found.get("format"),
            password,
        }),
        "claim" => {
            let name = found.need("name").or_else(|why| defaults.name.cloned().ok_or(why))?;
            Command::Claim(ClaimArgs {
                server: Some(server),
                name,
                code: found.get("code"),
                password,
            })
        }
        "strategies" => Command::Strategies { name: found.get(OPERAND) },
        "stats" => Command::Stats,
        "replay" => Command::Replay(ReplayArgs {
            which: which(from(server, password)),
            speed: found.need("speed")?,
        }),
        "export" => Command::Export(ExportArgs {
            which: which(from(server, password)),
            format: found.need("format")?,
        }),
        "verify" => Command::Verify(which(from(server, password))),
        _ => return Err(Error::new(ErrorKind::InvalidSubcommand)),
    })
}

#[derive(Clone, Copy)]
struct Found<'a>(&'a ArgMatches);

impl Found<'_> {
    fn has(self, flag: &str) -> bool {
        self.0.get_flag(flag)
    }

    fn get<T: Clone + Send + Sync + 'static>(self, flag: &str) -> Option<T> {
        self.0.get_one(flag).cloned()
    }

    fn need<T: Clone + Send + Sync + 'static>(self, flag: &str) -> Result<T, Error> {
        let why = format!(
            "the following required arguments were not provided:\n  --{flag} <{}>",
            flag.to_uppercase()
        );
        self.get(flag).ok_or_else(|| Error::raw(ErrorKind::MissingRequiredArgument, why))
    }

    /// A group of flags that are all allowed.
    fn group<T: FromArgMatches>(self) -> Result<T, Error> {
        T::from_arg_matches(self.0)
    }

    fn playing(self) -> Playing {
        let name = self.0.get_many("name").into_iter().flatten().cloned().collect();
        let (wager, strategy) = (self.get("wager"), self.get("strategy"));
        Playing { name, log: None, auto: self.has("auto"), wager, strategy }
    }
}
