//! The folders of a server with tournaments, house rules and banned ssh guests, of its gateway and
//! its players, and of people who play without it, opened by the real programs.

use std::fs;

use serde_json::{Value, json};

use super::golden_world;
use crate::{
    support::{Ended, Program, Server, World, files, store::run_server, text},
    tournament_server::{shown, tournament_with},
};

const LEAGUE: &str = "v3/league";
/// The tournament that Cy has won.
const FRIDAY: &str = "EMF3YK";
/// The match of Ana and Bo in Saturday's tournament, in which she has sealed her second bets.
const SATURDAYS_MATCH: &str = "a4ldwbrudhw7x7an";
/// The match of Cy and Di under house rules. Both have sealed their second bets, and his copy of
/// the record lacks that event.
const HOUSE_MATCH: &str = "lngpiqfiiqpxkowp";

/// These fields of each row.
fn columns<'a>(rows: impl IntoIterator<Item = &'a Value>, fields: &[&str]) -> Value {
    let pick = |row: &Value| fields.iter().map(|&field| row[field].clone()).collect::<Value>();
    rows.into_iter().map(pick).collect()
}

fn ask(world: &World, server: &Server, args: &[&str]) -> Ended {
    world.run("Zed", &[args, &[&server.invite, "--json"]].concat()).ok()
}

fn stored(world: &World, server: &Server, id: &str) -> Ended {
    ask(world, server, &["export", id, "--format", "jsonl", "--server"])
}

fn standings(world: &World, server: &Server, args: &[&str]) -> Value {
    let rows = ask(world, server, &[&["standings"], args].concat()).events("standing");
    columns(&rows, &["name", "titles", "form"])
}

fn in_lobby(world: &World, server: &Server, user: &str, args: &[&str]) -> Program {
    world.craps(user, &[&["lobby", &server.invite, "--json"], args].concat())
}

#[test]
fn the_store_has_its_matches_and_their_house_rules() {
    let world = golden_world(LEAGUE);
    let server = world.server(&[]);
    let rows = ask(&world, &server, &["matches", "--server"]).events("match");
    let club =
        json!({"bets": "all", "max": 100, "min": 5, "odds": 10, "field_12": 3, "working": true});
    let friday =
        json!({"bets": "all", "max": 50, "min": 1, "odds": "345", "field_12": 3, "working": false});
    assert_eq!(
        columns(&rows, &["match", "reason", "chips", "house"]),
        json!([
            [HOUSE_MATCH, null, [500, 495], club],
            ["6xkmi533lnjj3vgh", "rolls", [498, 465], club],
            [SATURDAYS_MATCH, null, [510, 500], null],
            ["72tewrqzzczoydcw", "abandoned", [100, 100], null],
            ["s6p2yjqdeivowsoj", "rolls", [500, 495], friday],
            ["dzpibgta7hrdiadg", "rolls", [500, 500], friday],
        ])
    );
    // These two have a copy of every match between them.
    for copy in ["Ana/matches", "Di/matches"].iter().flat_map(|at| files(&world.path(at))) {
        let id = copy.file_name().unwrap().to_str().unwrap().split('.').next().unwrap();
        let record = fs::read_to_string(&copy).unwrap();
        assert_eq!(stored(&world, &server, id).lines, record.lines().collect::<Vec<_>>());
    }
}

#[test]
fn the_store_has_its_tournaments() {
    let world = golden_world(LEAGUE);
    let server = world.server(&[]);
    let listed = ask(&world, &server, &["tournaments"]).events("tournament");
    assert_eq!(
        columns(&listed, &["name", "organiser", "state", "paused", "players", "champion"]),
        json!([
            ["Sunday", "Ed", "open", false, 1, null],
            ["Saturday", "Ivy", "playing", true, 2, null],
            ["Rained Off", "Ivy", "cancelled", false, 2, null],
            ["Friday Dice", "Ivy", "finished", false, 5, "Cy"],
        ])
    );

    let friday = shown(&world, &server, FRIDAY);
    assert_eq!(friday["at"], "2026-12-29T16:54:51.597Z");
    assert_eq!(friday["notice"], "Pizza at nine");
    assert_eq!(friday["rules"]["house"]["field_12"], 3);
    assert_eq!(
        columns(friday["rows"].as_array().unwrap(), &["name", "points", "tiebreak"]),
        json!([["Cy", 2, 0], ["Ana", 1, 1], ["Bo", 1, 1], ["Di", 0, 0], ["Ed", 0, 0]])
    );
    assert_eq!(
        columns(friday["pairings"].as_array().unwrap(), &["round", "players", "match", "winner"]),
        json!([
            [1, ["Ana", "Bo"], "dzpibgta7hrdiadg", null],
            [1, ["Cy"], null, "Cy"],
            [2, ["Cy", "Ana"], "s6p2yjqdeivowsoj", "Cy"],
        ])
    );
}

#[test]
fn the_standings_have_the_champions_title() {
    let world = golden_world(LEAGUE);
    let server = world.server(&[]);
    let rows = json!([
        ["Cy", 1, ["won", "won"]],
        ["Bo", 0, ["drawn"]],
        ["Ana", 0, ["drawn", "lost"]],
        ["Di", 0, ["lost"]],
    ]);
    assert_eq!(standings(&world, &server, &[]), rows);
    // Both days lie before the tournament in every time zone.
    assert_eq!(standings(&world, &server, &["--game", "casino", "--since", "2026-12-28"]), rows);
    assert_eq!(standings(&world, &server, &["--until", "2026-12-27"]), json!([]));
    assert_eq!(standings(&world, &server, &["--game", "classic"]), json!([]));
}

#[test]
fn the_tournament_under_way_is_played_to_its_champion_from_the_saved_seats() {
    let world = golden_world(LEAGUE);
    let server = world.server(&[]);
    let mut ivy = in_lobby(&world, &server, "Ivy", &[]);
    ivy.event("lobby");
    let players =
        ["Ana", "Bo"].map(|user| in_lobby(&world, &server, user, &["--auto", "--wager", "3"]));
    assert_eq!(tournament_with(&mut ivy, "state", "final")["paused"], true);
    ivy.type_line("tournament resume");
    // Equal bets draw both finals, so the winner of the saved match is champion.
    let end = tournament_with(&mut ivy, "state", "finished");
    assert_eq!(
        columns(end["pairings"].as_array().unwrap(), &["round", "winner"]),
        json!([[1, "Ana"], [2, null], [2, null]])
    );
    assert_eq!(end["champion"], "Ana");
    assert_eq!(standings(&world, &server, &[])[1][1], 1);

    // The saved secrets settle every roll to come, and the saved table says when the match began.
    assert_eq!(
        columns(&ivy.finish().ok().events("result")[..1], &["match", "at", "chips"]),
        json!([[SATURDAYS_MATCH, "2026-12-29T16:54:52.093Z", [503, 497]]])
    );
    let stored = stored(&world, &server, SATURDAYS_MATCH);
    assert_eq!(stored.events("thrown")[1]["bets"][0], json!({"field": 7}));
    for player in players {
        assert!(player.finish().ok().record().starts_with(&stored.lines));
    }
}

#[test]
fn the_match_under_house_rules_goes_on_with_the_sealed_bets() {
    let world = golden_world(LEAGUE);
    let server = world.server(&[]);
    let players =
        ["Cy", "Di"].map(|user| world.sit(user, &server.invite, &["--auto", "--wager", "5"]).0);
    let players = players.map(|player| player.wait().ok());

    let stored = stored(&world, &server, HOUSE_MATCH);
    assert_eq!(
        columns(&stored.events("thrown")[1..2], &["dice", "bets", "chips"]),
        json!([[
            [2, 5],
            [{"buy-4": 20, "fire": 3, "hop-2-3": 2}, {"field": 6, "lay-10": 40}],
            [475, 468],
        ]])
    );
    assert_eq!(stored.events("match_ended")[0]["chips"], json!([470, 503]));
    for (user, player) in ["Cy", "Di"].into_iter().zip(players) {
        assert_eq!(player.record(), stored.lines);
        let copy = world.run(user, &["export", HOUSE_MATCH, "--format", "jsonl"]).ok();
        assert_eq!(copy.lines, stored.lines);
    }
}

#[test]
fn a_hosts_match_under_house_rules_goes_on_with_her_sealed_bets() {
    let world = golden_world("v3/host");
    let mut ana = world.craps("Ana", &["host", "--json", "--auto", "--listen", "127.0.0.1:0"]);
    let invite = text(&ana.event("listening")["invite"]);
    let bo = world.sit("Bo", &invite, &["--auto", "--wager", "3"]).0.wait().ok();
    assert_eq!(bo.match_ids(), ["7sh2whgh72blknnh"]);
    assert_eq!(bo.events("thrown")[0]["bets"], json!([{"hop-1-4": 2, "lay-6": 12}, {"pass": 3}]));
    assert_eq!(bo.events("match_ended")[0]["chips"], json!([507, 497]));
    assert_eq!(ana.wait().ok().record(), bo.record());
}

#[test]
fn a_claim_from_a_first_visit_is_proved_by_one_lobby_at_a_time() {
    let world = golden_world(LEAGUE);
    let server = world.server(&[]);
    let mut first = in_lobby(&world, &server, "Gus", &[]);
    assert_eq!(first.event("lobby")["name"], "Gus");
    assert_eq!(in_lobby(&world, &server, "Gus", &[]).event("lobby")["name"], "Gus 2");
}

#[test]
fn a_claim_whose_answer_was_lost_still_has_its_code() {
    let world = golden_world(LEAGUE);
    let server = world.server(&[]);
    let claim = |user| world.run(user, &["claim", &server.invite, "--name", "Hal", "--json"]);
    claim("Zed").fails(1, "is taken");
    assert_eq!(claim("Hal").ok().events("claimed")[0]["code"], "d537-5bmw-hqlg-arz2-kbip-mfgx");
}

#[test]
fn the_store_has_its_bans_of_ssh_guests() {
    let world = golden_world(LEAGUE);
    let _server = world.server(&[]);
    let who = run_server(&world, &["admin", "who", "--json"]).ok().events("who").remove(0);
    let guests = ["their ssh key or code"];
    assert_eq!(
        columns(who["banned"].as_array().unwrap(), &["name", "guests"]),
        json!([["Pest", guests], ["Rogue", guests]])
    );
}

#[test]
fn the_web_pages_have_their_old_path() {
    let world = golden_world(LEAGUE);
    let password = ["--password", "sesame"];
    let server = world.server(&password);
    let web = world.web(&server, &password);
    assert_eq!(web.path, "/3rqtd6vklpr5wadx2jgibg4m3j/");
}

#[cfg(unix)]
#[test]
fn solo_play_carries_on_with_the_last_chips_and_passes_over_the_lesson() {
    let world = golden_world("v3/solo");
    let rows = world.run("Ana", &["matches", "--json"]).ok().events("match");
    assert_eq!(
        columns(&rows, &["players", "fair", "chips"]),
        json!([[["Ana", "Computer"], false, [554, 550]], [["Ana"], true, [1038]]])
    );
    let rules = crate::house_rules::carry_on(&world);
    assert_eq!((&rules["chips"], &rules["house"]), (&json!(1038), &rows[1]["house"]));
}

#[cfg(unix)]
mod ssh_guests {
    use super::*;
    use crate::golden::ssh_world;

    const EVES_CODE: &str = "zzy2-bz7z-icbi-xtp4-4c7i-jj7w";

    #[test]
    fn a_banned_key_and_a_banned_code_stay_out_under_another_name() {
        let Some(world) = ssh_world(LEAGUE, "pest_key") else { return };
        let server = world.server(&[]);
        let gateway = world.gateway(&server, &[]);
        let by_key = world.ssh_guest("Angel", &gateway.address).with_existing_key("pest_key");
        let by_code = world.ssh_guest("Angel+dxroa5ncgenaisgdass446ab", &gateway.address);
        for (guest, banned) in [(by_key, "Pest"), (by_code, "Rogue")] {
            guest.run("lobby --json").fails(1, "banned");
            run_server(&world, &["admin", "pardon", banned]).ok();
            guest.run("lobby --json").ok();
        }
    }

    #[test]
    fn a_first_login_leads_to_its_name_and_a_claims_code_to_its_folder() {
        let Some(world) = ssh_world(LEAGUE, "eve_key") else { return };
        let server = world.server(&[]);
        let gateway = world.gateway(&server, &[]);
        let eve = world.ssh_guest("Visitor", &gateway.address).with_existing_key("eve_key");
        assert_eq!(eve.run("lobby --json").ok().events("lobby")[0]["name"], "Eve");

        let flo = world.ssh_guest("Flo+qnj4i6launrszjtnx6lyqc3o", &gateway.address);
        assert_eq!(flo.run("matches --json").ok().events("match")[0]["match"], "6ooiokow47qslm26");
    }

    #[test]
    fn a_key_proves_its_name_after_its_folder_is_gone() {
        let Some(world) = ssh_world(LEAGUE, "eve_key") else { return };
        fs::remove_dir_all(world.path("gateway/gateway/guests")).unwrap();
        let server = world.server(&[]);
        let gateway = world.gateway(&server, &[]);
        let eve = world.ssh_guest("Eve", &gateway.address).with_existing_key("eve_key");
        assert_eq!(eve.run("claim --json").ok().events("claimed")[0]["code"], EVES_CODE);
    }
}
