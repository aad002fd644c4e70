//! `--metrics` reports what the server has done.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use crate::support::{CRAPS_SERVER, Program, World};

fn get(address: &str, path: &str) -> String {
    let mut socket = TcpStream::connect(address).unwrap();
    write!(socket, "GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n").unwrap();
    let mut page = String::new();
    socket.read_to_string(&mut page).unwrap();
    page
}

#[test]
fn metrics_count_connections_tables_rolls_refusals_and_commits() {
    let world = World::new();
    let server = world.server(&["--metrics", "0", "--dice", "4 3", "--to", "2"]);
    let address = server.metrics.as_deref().unwrap();
    assert!(address.starts_with("127.0.0.1:"), "{address}");
    // A scraper that says nothing holds up no other.
    let _silent = TcpStream::connect(address).unwrap();

    let mut ana = world.sit("Ana", &server.invite, &["--auto", "--matches", "2"]).0;
    let mut bo = world.sit("Bo", &server.invite, &[]).0;
    bo.type_line("1\nroll");
    ana.event("match_ended");
    let page = get(address, "/metrics");
    assert!(page.starts_with("HTTP/1.1 200") && page.ends_with("# EOF\n"), "{page}");
    for line in ["craps_connections 2", "craps_tables 1", "craps_rolls_total 3"] {
        assert!(page.lines().any(|has| has == line), "{line}: {page}");
    }
    assert!(page.contains("craps_commit_seconds_count") && !page.contains("seconds_count 0"));

    world.run("Cy", &["watch", &server.invite, "AAAAAA"]).fails(1, "no such table");
    assert!(get(address, "/metrics").contains("craps_refusals_total{code=\"no_table\"} 1\n"));
    assert!(get(address, "/").starts_with("HTTP/1.1 404"));
}

#[test]
fn metrics_are_off_by_default_and_a_busy_port_is_named() {
    let world = World::new();
    let server = world.server(&[]);
    assert_eq!(server.metrics, None);
    let flags = ["--listen", "127.0.0.1:0", "--metrics", &server.address];
    Program::start(world.command(CRAPS_SERVER, "other", &flags)).wait().fails(1, "--metrics");
}
