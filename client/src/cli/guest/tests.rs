//! What a guest's command line may say.

use craps_protocol::Password;

use super::{allowed::parse, *};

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
        "learn --name A",
        "tables",
        "stats",
        "matches --server --since 7d",
        "standings --player A --versus B",
        "claim --name A",
        "replay k7f3 --speed 2",
        "export --server k7f3 --format jsonl",
        "verify",
        "join --new --to 2 --alternate game --chips 9 --clock 5 --grace 600 --auto --wager 2",
        "watch --name A --ascii --no-animation",
        "play --game casino --rolls 5 --opponent steady",
        "solo --games 1000",
        "play --game casino --strategy Molly --opponent iron-cross",
        "lobby --strategy pass --auto",
        "strategies molly",
        "tournaments 7KQ2MD --format html",
        "tournaments 'Friday Dice'",
        "matches --player A --versus B --limit 1000 --before m4c2r7xq5hd3kw6b",
        "standings --game casino --since 7d --until 1d",
        "claim --name A --code x",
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
        "tournaments --format html",
        "claim",
        "scp -t .",
        "host",
        "gateway x",
        "arena bold steady",
        "simulate pass",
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
        "solo --game casino --strategy mine.txt",
        "join --strategy ./molly",
        "lobby --strategy mine",
        "play --game casino --opponent mine.txt",
        "simulate molly",
        "arena bold steady",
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
        let defaults =
            Defaults { command: "join", server: &server, password: password.as_ref(), name: None };
        let Command::Visit(Setup::Join(args)) = parse(b"join 7kq2md", &defaults).unwrap().command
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
