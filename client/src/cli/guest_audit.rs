//! What an ssh guest's command line would reach, for its tests and its fuzz target.

use std::path::PathBuf;

use clap::Parser;
use craps_protocol::Invite;

use super::{
    args::{Cli, Command, ExportArgs, ReplayArgs},
    guest_args::{Defaults, parse},
};
use crate::plan::Setup;

/// Nothing if `line` is refused. Otherwise each path or address that it names, apart from the
/// guest's own server. There must be none.
pub fn read_guest_command(line: &[u8]) -> Option<Vec<String>> {
    let server: Invite = "dice.example".parse().ok()?;
    let defaults = Defaults { command: "lobby", server: &server, password: None, name: None };
    let cli = parse(line, &defaults).ok()?.0;
    let usual_folder = || Cli::try_parse_from(["craps"]).ok()?.data.folder().ok();
    let folder = cli.data.folder().ok().filter(|folder| Some(folder) != usual_folder().as_ref());
    let (paths, servers) = match cli.command? {
        Command::Visit(Setup::Join(args)) => (args.playing.log, Some(args.server)),
        Command::Visit(Setup::Play(args)) => (args.playing.log, None),
        Command::Visit(Setup::Solo(args)) => (args.playing.log, None),
        Command::Lobby(args) => (args.log, args.server),
        Command::Watch(args) => (args.log, Some(args.at.server)),
        Command::Tables(args) => (None, Some(args.server)),
        Command::Claim(args) => (None, args.server),
        Command::Standings(args) => (None, args.server),
        Command::Matches(args) => (None, args.from.server),
        Command::Replay(ReplayArgs { which, .. })
        | Command::Export(ExportArgs { which, .. })
        | Command::Verify(which) => {
            let is_path =
                |wanted: &PathBuf| wanted.to_string_lossy().contains(['/', '\\', '.', ':', '-']);
            (which.wanted.filter(is_path), which.from.server)
        }
        Command::Stats => (None, None),
        Command::Visit(Setup::Host(_)) | Command::Gateway(_) | Command::Completions { .. } => {
            return Some(vec!["a command of the host's".to_owned()]);
        }
    };
    let others =
        servers.filter(|named| named.address != server.address).map(|named| named.to_string());
    let paths = paths.into_iter().chain(folder).map(|path| path.display().to_string());
    Some(paths.chain(others).collect())
}

#[cfg(test)]
mod tests {
    use craps_protocol::Password;

    use super::*;

    #[test]
    fn every_listed_command_runs_and_reaches_nothing_else() {
        let lines = [
            "",
            "--json",
            "--name Bo",
            "--plain JOIN",
            "craps lobby",
            "join 7KQ2MD --auto --matches 20",
            "join --private --dice '4 3, 6 6' --name=--log=x",
            "join --seed -1 --name 'A B'",
            "watch 7KQ2MD",
            "play --hotseat --name A --name B",
            "solo --game casino --no-bell",
            "tables",
            "stats",
            "matches --server --since 7d",
            "standings --player A --versus B",
            "claim --name A",
            "replay k7f3 --speed 2",
            "export --server k7f3 --format jsonl",
            "verify",
        ];
        for line in lines {
            assert_eq!(read_guest_command(line.as_bytes()), Some(Vec::new()), "{line}");
        }
    }

    #[test]
    fn all_else_is_refused() {
        let too_long = format!("stats{}", " ".repeat(10_000));
        let lines = [
            "sh",
            "scp -t .",
            "host",
            "gateway x",
            "completions bash",
            "stats; ls",
            "stats 'x",
            &too_long,
            "solo --log x",
            "--log x",
            "--data x stats",
            "stats --data=x",
            "stats -v",
            "tables --password x",
            "join other.example",
            "lobby other.example",
            "tables -- other.example",
            "matches --server other.example",
            "matches --server=other.example",
            "verify /etc/passwd",
            "replay ../x",
            "export a.jsonl",
            "verify -",
            "play --auto --matches 21",
            "solo --games 1001",
            "join --grace 601",
            "matches --limit 1001",
        ];
        for line in lines {
            assert_eq!(read_guest_command(line.as_bytes()), None, "{line}");
        }
    }

    #[test]
    fn the_table_and_the_password_reach_the_command() {
        let server = "[::1]:9".parse().unwrap();
        for password in [None, Password::parse("-- a b").ok()] {
            let defaults = Defaults {
                command: "join",
                server: &server,
                password: password.as_ref(),
                name: None,
            };
            let Some(Command::Visit(Setup::Join(args))) =
                parse(b"join 7kq2md", &defaults).unwrap().0.command
            else {
                panic!("not a join");
            };
            assert_eq!(
                (&args.server.address, args.server.table),
                (&server.address, "7KQ2MD".parse().ok())
            );
            assert_eq!(
                args.password.get().map(|given| given.0.clone()),
                password.map(|given| given.0.clone())
            );
        }
    }
}
