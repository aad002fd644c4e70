//! The last check before a guest's command runs, in case the parser has let too much through.

use craps_protocol::Invite;

use crate::{
    cli::args::{Command, ExportArgs, ReplayArgs},
    computer::Opponent,
    plan::Setup,
    strategy::built_in_file,
};

/// Each path or address that `command` names, apart from the guest's own `server`.
pub(super) fn beyond(server: &Invite, command: &Command) -> Vec<String> {
    let (path, named) = match command {
        Command::Visit(Setup::Join(args)) => (args.playing.log.as_ref(), Some(&args.server)),
        Command::Visit(Setup::Play(args)) => (args.playing.log.as_ref(), None),
        Command::Visit(Setup::Solo(args)) => (args.playing.log.as_ref(), None),
        Command::Lobby(args) => (args.log.as_ref(), args.server.as_ref()),
        Command::Watch(args) => (args.log.as_ref(), Some(&args.at.server)),
        Command::Tables(args) => (None, Some(&args.server)),
        Command::Claim(args) => (None, args.server.as_ref()),
        Command::Standings(args) => (None, args.server.as_ref()),
        Command::Tournaments(args) => (None, args.server.as_ref()),
        Command::Matches(args) => (None, args.from.server.as_ref()),
        Command::Replay(ReplayArgs { which, .. })
        | Command::Export(ExportArgs { which, .. })
        | Command::Verify(which) => {
            let wanted = which.wanted.as_ref();
            let path =
                wanted.filter(|id| id.to_string_lossy().contains(['/', '\\', '.', ':', '-']));
            (path, which.from.server.as_ref())
        }
        Command::Stats | Command::Strategies { .. } | Command::Visit(Setup::Learn(_)) => {
            (None, None)
        }
        Command::Visit(Setup::Host(_))
        | Command::Gateway(_)
        | Command::Arena(_)
        | Command::Simulate(_)
        | Command::Completions { .. } => {
            return vec!["a command of the host's".to_owned()];
        }
    };
    let other = named.filter(|named| named.address != server.address).map(ToString::to_string);
    let files = strategies(command).filter(|name| built_in_file(name).is_err()).cloned();
    path.map(|path| path.display().to_string()).into_iter().chain(other).chain(files).collect()
}

fn strategies(command: &Command) -> impl Iterator<Item = &String> {
    let (own, opponent) = match command {
        Command::Visit(Setup::Join(args)) => (&args.playing.strategy, &None),
        Command::Visit(Setup::Play(args)) => (&args.playing.strategy, &args.opponent),
        Command::Visit(Setup::Solo(args)) => (&args.playing.strategy, &None),
        Command::Lobby(args) => (&args.strategy, &None),
        _ => (&None, &None),
    };
    own.iter().chain(opponent.iter().filter(|name| name.parse::<Opponent>().is_err()))
}
