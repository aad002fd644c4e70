//! The folders of a server with claims, bans and standings, of its gateway, and of a player who
//! also hosts, opened by the real programs.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
};

use serde_json::{Value, json};

use super::golden_world;
use crate::support::{CRAPS_SERVER, Ended, Program, World, text};

const CLUB: &str = "v2/club";
/// Ana's matches against Bo, newest first. The host has voided the first.
const MATCHES: [&str; 4] =
    ["yminbzinvsh7nk4n", "s7lcssrbrwcdbksf", "fga27aeohrdlthtk", "lprmyezk5ez74qjl"];

fn start_server(world: &World, args: &[&str]) -> Program {
    Program::start(world.command(CRAPS_SERVER, "house", args))
}

fn listed(ended: Ended) -> Vec<String> {
    ended.ok().events("match").iter().map(|row| text(&row["match"])).collect()
}

#[test]
fn the_store_has_its_matches_and_standings() {
    let world = golden_world(CLUB);
    let server = world.server(&[]);
    let ask = |args: &[&str]| world.run("Zed", &[args, &[&server.invite, "--json"]].concat()).ok();
    assert_eq!(listed(ask(&["matches", "--server"])), MATCHES);
    for id in MATCHES {
        let copy = fs::read_to_string(world.path(&format!("Ana/matches/{id}.seat0.1.jsonl")));
        let stored = ask(&["export", id, "--format", "jsonl", "--server"]).lines;
        assert_eq!(stored, copy.unwrap().lines().collect::<Vec<_>>());
    }
    let standings = |args: &[&str]| -> Value {
        let rows = ask(&[&["standings"], args].concat()).events("standing");
        rows.iter().map(|row| json!([row["name"], row["claimed"], row["form"]])).collect()
    };
    assert_eq!(
        standings(&[]),
        json!([["Ana", true, ["lost", "won", "drawn"]], ["Bo", false, ["won", "lost", "drawn"]]])
    );
    assert_eq!(
        standings(&["--game", "casino", "--since", "2026-12-25"]),
        json!([["Ana", true, ["won", "drawn"]], ["Bo", false, ["lost", "drawn"]]])
    );
    assert_eq!(standings(&["--since", "2026-12-28"]), json!([]));
}

#[test]
fn the_store_has_its_bans() {
    let world = golden_world(CLUB);
    let server = world.server(&[]);
    let who = start_server(&world, &["admin", "who", "--json"]).wait().ok().events("who").remove(0);
    assert_eq!(who["banned"], json!([{"name": "Pest", "addresses": ["192.0.2.7"]}]));
    assert_eq!(who["muted"], json!(["Loud"]));
    world.run("PEST", &["join", &server.invite]).fails(1, "banned");
}

#[test]
fn a_player_has_her_claim_and_her_mutes() {
    let world = golden_world(CLUB);
    let server = world.server(&[]);
    let claim = |user| world.run(user, &["claim", &server.invite, "--name", "Ana", "--json"]);
    claim("Zed").fails(1, "is taken");
    assert_eq!(claim("Ana").ok().events("claimed")[0]["code"], "swqq-tgrx-auor-u5pm-cylx-vou4");

    let mut ana = world.craps("Ana", &["lobby", &server.invite, "--json"]);
    assert_eq!(ana.event("lobby")["name"], "Ana");
    ana.type_line("unmute Bo\nunmute Cy");
    let refused = ana.finish().ok().printed();
    assert!(refused.contains("not muted Cy") && !refused.contains("not muted Bo"), "{refused}");
}

#[test]
fn a_host_has_the_same_ssh_key_and_word() {
    let args = ["host", "--ssh", "--json", "--listen", "127.0.0.1:0"];
    let world = golden_world(CLUB);
    let listening = world.craps("Ana", &args).event("listening");
    assert_eq!(listening["fingerprint"], "SHA256:j5SSG6M8LXez2/+eps4AZ0sLPtBhoJnSpsH3OOIWM9s");
    assert_eq!(listening["ssh_user"], "6fycggywii");
}

#[test]
fn a_server_and_a_gateway_ask_a_relay_for_their_old_ports() {
    let world = golden_world(CLUB);
    let relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = relay.local_addr().unwrap().to_string();
    let args = ["--json", "--listen", "127.0.0.1:0", "--relay", &address];
    let expect_request_for = |port: u16| {
        let (mut socket, mut asked) = (BufReader::new(relay.accept().unwrap().0), Vec::new());
        socket.read_until(0, &mut asked).unwrap();
        assert_eq!(asked, format!("{{\"Hello\":{port}}}\0").as_bytes());
        socket
    };

    let server = start_server(&world, &args);
    let _unanswered = expect_request_for(40001);
    server.kill();

    let server = world.server(&[]);
    let mut gateway = world.craps("gateway", &[&["gateway", &server.invite][..], &args].concat());
    let mut socket = expect_request_for(40002);
    socket.get_mut().write_all(b"{\"Hello\":40002}\0").unwrap();
    let listening = gateway.event("listening");
    assert_eq!(listening["ssh"], "ssh -o HostKeyAlias=craps-qn5a45dr -p 40002 NAME@127.0.0.1");
    assert_eq!(listening["fingerprint"], "SHA256:tg6WYgxrIHWtEVm23fHfs2WzAUo0NkkdDhjK3g5FZH0");
}

/// The programs may be replaced while an older server still runs. This test stands in for that one.
#[test]
fn an_order_reaches_the_server_that_wrote_the_admin_file() {
    let world = golden_world(CLUB);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let path = world.path("house/server/admin.json");
    let mut file: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    file["port"] = listener.local_addr().unwrap().port().into();
    fs::write(&path, file.to_string()).unwrap();

    let admin = start_server(&world, &["admin", "pardon", "Pest"]);
    let (mut socket, mut order) = (listener.accept().unwrap().0, String::new());
    writeln!(socket, "{}", file["run"]).unwrap();
    BufReader::new(&socket).read_line(&mut order).unwrap();
    let order: Value = serde_json::from_str(&order).unwrap();
    assert_eq!(order, json!({"token": file["token"], "action": {"Pardon": "Pest"}}));
    socket.write_all(br#"{"Ok":{"Done":"Pardoned."}}"#).unwrap();
    drop(socket);
    assert_eq!(admin.wait().ok().lines, ["Pardoned."]);
}

#[cfg(unix)]
#[test]
fn ssh_guests_find_their_folders_by_key_and_by_code() {
    let Some(world) = super::ssh_world(CLUB, "cy_key") else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);

    let cy = world.ssh_guest("Cy", &gateway.address).with_existing_key("cy_key");
    assert_eq!(listed(cy.run("matches --json")), ["6c7cnedviitfensx"]);
    let claimed = cy.run("claim --json").ok().events("claimed");
    assert_eq!(claimed[0]["code"], "qoev-pwhh-gal5-tvbl-mb7q-oynv");

    let dee = world.ssh_guest("Dee+ipnnjyjlle73", &gateway.address);
    assert_eq!(listed(dee.run("matches --json")), ["tlud6fnqxpbdrrep"]);
}
