//! `craps standings`, and the other ways to search a server's matches.

mod made_up;
mod recount;

use craps_protocol::{Time, limits::PAGE_ROWS, private_files::create_private};
use craps_server::internal::{Change, Store};
use made_up::MadeUp;
use rand::{SeedableRng, rngs::StdRng};
use serde_json::json;

use crate::support::{CRAPS, Ended, MockListener, Program, Server, World, store::database, text};

fn rng() -> StdRng {
    StdRng::seed_from_u64(1)
}

/// Wins of the first of each pair, a day apart from noon on 1 January 2020.
fn wins(pairs: &[[&str; 2]]) -> Vec<MadeUp> {
    let (rng, day) = (&mut rng(), 24 * 60 * 60 * 1000);
    let at = |days: i64| Time::from_millis(1_577_880_000_000 + days * day).unwrap();
    pairs.iter().zip(0..).map(|(&players, days)| MadeUp::won(players, at(days), rng)).collect()
}

fn serve(world: &World, matches: &[MadeUp], then: &[Change]) -> Server {
    create_private(&world.path("house/server")).unwrap();
    let (mut store, rng) = (Store::open(&database(world)).unwrap().0, &mut rng());
    let changes: Vec<_> = matches.iter().flat_map(|made_up| made_up.play(rng)).collect();
    store.commit(&[&changes, then].concat()).unwrap();
    drop(store);
    world.server(&[])
}

fn run_in_utc(world: &World, args: &[&str]) -> Ended {
    let mut command = world.command(CRAPS, "Zed", args);
    command.env("TZ", "UTC");
    Program::start(command).finish()
}

#[test]
fn the_table_a_record_and_a_pairing_are_shown() {
    let world = World::new();
    let matches =
        wins(&[["ana", "Bo"], ["Bo", "李"], ["李", "ANA"], ["A na", "Bo"], ["Bo", "ana"]]);
    let server = serve(&world, &matches, &[Change::Void(matches[4].id)]);
    world.run("Ana", &["claim", &server.invite, "--name", "Ana"]).ok();
    let shown = |args: &[&str]| {
        run_in_utc(&world, &[&["standings", &server.invite], args].concat()).ok().lines
    };
    assert_eq!(
        shown(&[]),
        [
            "Standings",
            "#  PLAYER  WON  LOST  DRAWN  FORM  CLAIMED",
            "1  Ana     2    1     0      WLW   yes",
            "2  李      1    1     0      LW",
            "3  Bo      1    2     0      LWL",
        ]
    );
    assert_eq!(
        shown(&["--player", "Bo", "--since", "2020-01-02", "--game", "CLASSIC"]),
        [
            "Bo against each opponent in the classic game since 2020-01-02 00:00",
            "AGAINST  WON  LOST  DRAWN  FORM  CLAIMED",
            "李       1    0     0      W",
            "Ana      0    1     0      L     yes",
        ]
    );
    assert!(shown(&["--game", "casino"])[1].starts_with("No results."));
    assert!(shown(&["--since", "7d", "--json"]).is_empty());

    // Ana has used this server, so she need not name it.
    let pairing = world.run("Ana", &["standings", "--player", "ANA", "--versus", "bo", "--json"]);
    assert_eq!(
        pairing.ok().events("standing"),
        [json!({
            "event": "standing", "name": "Ana", "claimed": true, "won": 2, "lost": 0, "drawn": 0,
            "form": ["won", "won"], "rank": 1, "titles": 0,
        })]
    );
    world.run("Zed", &["verify", matches[4].id.as_str(), "--server", &server.invite]).ok();
}

/// Each row's rank, name and wins.
fn ranked(world: &World, server: &Server, args: &[&str]) -> Vec<String> {
    let ended = run_in_utc(world, &[&["standings", &server.invite, "--json"], args].concat());
    let line =
        |row: &serde_json::Value| format!("{} {} {}", row["rank"], text(&row["name"]), row["won"]);
    ended.ok().events("standing").iter().map(line).collect()
}

#[test]
fn until_takes_in_a_whole_day_and_stops_at_a_time() {
    let world = World::new();
    let server = serve(&world, &wins(&[["Ana", "Bo"], ["Cy", "Di"], ["Cy", "Ana"]]), &[]);
    let until = |date| ranked(&world, &server, &["--until", date]);
    assert_eq!(until("2020-01-02"), ["1 Ana 1", "1 Cy 1", "3 Bo 0", "3 Di 0"]);
    assert_eq!(until("2020-01-02 12:00"), ["1 Ana 1", "2 Bo 0"]);
    assert_eq!(until("2019-12-31"), [""; 0]);
}

#[cfg(unix)]
#[test]
fn several_matches_or_those_of_a_player_are_voided_together() {
    let world = World::new();
    let matches = wins(&[["Ana", "Bo"], ["Ana", "Bo"], ["Cy", "Ana"], ["Bo", "Cy"], ["Ana", "Bo"]]);
    let server = serve(&world, &matches, &[]);
    let void = |args: &[&str]| crate::admin::admin(&world, &[&["void"], args].concat());
    let [one, two] = [0, 1].map(|n| matches[n].id.as_str());
    void(&[one, "zzzz"]).fails(1, "No public match");
    assert!(void(&[one, &one[..5], two]).ok().printed().contains("2 matches"));
    void(&["--player", "Di"]).fails(1, "Nobody called Di");
    void(&["--player", " CY "]).ok();
    assert_eq!(ranked(&world, &server, &[]), ["1 Ana 1", "2 Bo 0"]);
}

#[test]
fn a_match_counts_as_soon_as_its_players_know_the_result() {
    let world = World::new();
    let server = world.server(&["--to", "1"]);
    let [ana, _] = world.auto_play(&server, &[]);
    let winner = ["Ana", "Bo"][ana.events("match_ended")[0]["winner"].as_u64().unwrap() as usize];
    let rows = world
        .run("Zed", &["standings", &server.invite, "--since", "1d", "--json"])
        .ok()
        .events("standing");
    assert_eq!((rows.len(), &rows[0]["name"], &rows[0]["won"]), (2, &json!(winner), &json!(1)));
}

#[test]
fn a_long_table_comes_whole_with_equal_records_in_the_order_of_their_names() {
    let world = World::new();
    let names: Vec<_> = (0..=PAGE_ROWS).map(|number| format!("p{number:03}")).collect();
    let pairs: Vec<_> = names.iter().rev().map(|name| ["zz", name]).collect();
    let server = serve(&world, &wins(&pairs), &[]);
    let rows = world.run("Zed", &["standings", &server.invite, "--json"]).ok().events("standing");
    let listed: Vec<_> = rows.iter().map(|row| text(&row["name"])).collect();
    assert_eq!(listed, [&["zz".to_owned()], &names[..]].concat());
    assert!(rows[0]["rank"] == 1 && rows[1..].iter().all(|row| row["rank"] == 2));
}

#[test]
fn each_bad_question_gets_its_reason() {
    let world = World::new();
    let mut matches = wins(&[["Ana", "Bo"], ["Ana", "Secret"]]);
    matches[1].private = true;
    let server = serve(&world, &matches, &[]);
    for (args, code, reason) in [
        (&["--player", "Di"][..], 1, "Nobody called Di"),
        (&["--player", "Ana", "--versus", "Secret"], 1, "Nobody called Secret"),
        (&["--player", "Ana", "--versus", "ANA"], 2, "two different names"),
        (&["--since", "2020-02-03", "--until", "2020-02-02"], 2, "later than --since"),
        (&["--versus", "Bo"], 2, "--player"),
        (&["--since", "2020-02-30"], 2, "a date of the calendar"),
    ] {
        world.run("Zed", &[&["standings", &server.invite], args].concat()).fails(code, reason);
    }
    world.run("New", &["standings"]).fails(2, "No server has been used yet");
}

#[test]
fn matches_are_listed_since_a_date_and_against_an_opponent() {
    let world = World::new();
    let matches = wins(&[["Ana", "Bo"], ["Cy", "Ana"], ["Bo", "Cy"], ["Bo", "Ana"]]);
    let server = serve(&world, &matches, &[]);
    std::fs::create_dir_all(world.path("Zed/matches")).unwrap();
    for MadeUp { id, .. } in &matches {
        let args = ["export", id.as_str(), "--format", "jsonl", "--server", &server.invite];
        let record = world.run("Zed", &args).ok().lines.join("\n") + "\n";
        std::fs::write(world.path(&format!("Zed/matches/{id}.watched.1.jsonl")), record).unwrap();
    }
    for whose in [&[][..], &["--server", &server.invite]] {
        for (args, meant) in [
            (&["--since", "2020-01-03"][..], &[3, 2][..]),
            (&["--since", "1w"], &[]),
            (&["--player", "ana", "--versus", "BO"], &[3, 0]),
            (&["--player", "Ana", "--versus", "Bo", "--since", "2020-01-02"], &[3]),
        ] {
            let rows = run_in_utc(&world, &[&["matches", "--json"], whose, args].concat()).ok();
            let listed: Vec<_> =
                rows.events("match").iter().map(|row| text(&row["match"])).collect();
            let meant: Vec<_> = meant.iter().map(|&n: &usize| matches[n].id.to_string()).collect();
            assert_eq!(listed, meant, "{whose:?} {args:?}");
        }
    }
}

#[test]
fn the_start_of_an_id_finds_a_public_match_and_never_a_private_one() {
    let world = World::new();
    let mut matches = wins(&[["Ana", "Bo"]; 3]);
    for (made_up, start) in matches.iter_mut().zip(["kaa", "kba", "kbb"]) {
        made_up.id = format!("{start:z<16}").parse().unwrap();
    }
    matches[2].private = true;
    let server = serve(&world, &matches, &[]);
    let verify = |start: &str| world.run("Zed", &["verify", start, "--server", &server.invite]);
    assert!(verify(" KB").ok().printed().contains(matches[1].id.as_str()));
    verify("k").fails(1, "Give more of the id");
    for start in ["kbb", "kbbzzzzzzzzzzzz", "%", "k_", "k*", &"k".repeat(5000)] {
        verify(start).fails(1, "No public match");
    }
    verify(matches[2].id.as_str()).ok();
}

#[test]
fn a_server_of_version_1_is_said_to_be_too_old() {
    for (command, reason) in [
        (&["standings"][..], "older release, which keeps no standings"),
        (&["verify", "k7f3", "--server"], "older release, which needs the whole id"),
    ] {
        let (world, listener) = (World::new(), MockListener::open());
        let client = world.craps("Zed", &[command, &[&listener.invite]].concat());
        let _wire = listener.admit_in_version_1();
        client.finish().fails(1, reason);
    }
}
