//! `craps gateway --web` shows what is public, as it happens, and at little cost to the server.

use std::{io::Write, net::TcpStream, time::Instant};

use craps_protocol::limits::REQUEST_RATE;

use crate::{
    support::{
        Program, Server, World,
        http::{Response, send},
        store::run_server,
        text,
    },
    tournament_server::first_round,
};

/// Each roll wins a game, and no deadline comes during a test.
const RULES: [&str; 4] = ["--dice=4 3", "--to=2", "--clock=600", "--grace=600"];
const NO_MATCH: &str = "match/aaaaaaaaaaaaaaaa";

/// A match in which Ana is to wager. Bo plays by himself.
struct Table {
    ana: Program,
    _bo: Program,
    id: String,
}

impl Table {
    fn open(world: &World, server: &Server) -> Self {
        Self::open_with(world, server, "", &[])
    }

    /// The players have the same names whatever their data `folders`.
    fn open_with(world: &World, server: &Server, folders: &str, args: &[&str]) -> Self {
        let sit = |name, invite: &str, args: &[&str]| {
            world.sit(&format!("{name}{folders}"), invite, &[&["--name", name], args].concat())
        };
        let (mut ana, seated) = sit("Ana", &server.invite, args);
        let password = args.iter().copied().filter(|arg| arg.starts_with("--password"));
        let args: Vec<_> = password.chain(["--auto", "--matches", "2"]).collect();
        let (_bo, _) = sit("Bo", &text(&seated["invite"]), &args);
        let id = text(&ana.event("match_started")["match"]);
        ana.event("prompt");
        Self { ana, _bo, id }
    }

    fn page(&self) -> String {
        format!("match/{}", self.id)
    }

    fn live(&self, after: u64) -> String {
        format!("match/{}/live?after={after}", self.id)
    }

    /// Types `line`, and gives the seq of the `event` that it leads to.
    fn play(&mut self, line: &str, event: &str) -> u64 {
        self.ana.type_line(line);
        self.ana.event(event)["seq"].as_u64().unwrap()
    }

    fn until_watchers(&mut self, count: u64) {
        while self.ana.event("presence")["watchers"] != count {}
    }
}

fn metric(server: &Server, name: &str) -> u64 {
    let page = send(server.metrics.as_ref().unwrap(), "GET /metrics HTTP/1.0\r\n\r\n").text();
    let value = page.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    value.map_or(0, |value| value.parse().unwrap())
}

#[track_caller]
fn ok(response: Response) -> String {
    assert_eq!(response.status, 200, "{}", response.headers);
    response.text()
}

#[test]
fn the_front_page_leads_to_a_match_which_can_only_be_read() {
    let world = World::new();
    let server = world.server(&RULES);
    let id = world.auto_play(&server, &[])[0].match_ids().remove(0);
    let web = world.web(&server, &[]);
    assert!(web.address.starts_with("127.0.0.1:"), "{}", web.address);
    assert_eq!(web.url, format!("http://{}/", web.address));

    let (front, page) = (web.get(""), format!("match/{id}"));
    assert!(front.headers.contains("cache-control: private, no-cache"), "{}", front.headers);
    assert!(ok(front).contains(&page));
    let html = ok(web.get(&page));
    assert!(html.contains("Ana") && html.contains(&format!("{}{page}", web.url)), "{html}");
    assert_eq!(ok(web.get(&format!("match/{}?from=chat", id.to_uppercase()))), html);

    let head = send(&web.address, &format!("HEAD /{page} HTTP/1.0\r\n\r\n"));
    let length = format!("content-length: {}\n", html.len());
    for header in ["text/html", "no-referrer", "nosniff", "frame-ancestors", "max-age", &length] {
        assert!(head.headers.contains(header), "{header}: {}", head.headers);
    }
    assert_eq!(ok(head), "");
    for method in ["POST", "PUT", "DELETE"] {
        let refused = send(&web.address, &format!("{method} /{page} HTTP/1.0\r\n\r\n"));
        assert!(refused.status == 405 && refused.headers.contains("allow: get, head"));
    }
    for missing in [NO_MATCH, "match/", &page[..10], "tournament/AAAAAA", "../gateway/host_key"] {
        assert_eq!(web.get(missing).status, 404, "{missing}");
    }
    // A browser is told that nothing is to come.
    assert_eq!(web.get(&format!("{page}/live?after=999")).status, 204);
}

#[test]
fn a_tournament_has_a_page_that_follows_it() {
    let world = World::new();
    let server = world.server(&[]);
    let (id, _cy, _players) = first_round(&world, &server);
    let (web, page) = (world.web(&server, &[]), format!("tournament/{id}"));
    assert!(ok(web.get("")).contains(&page));
    let html = ok(web.get(&page));
    assert!(html.contains("Friday") && !html.contains("ancelled"), "{html}");
    run_server(&world, &["admin", "cancel", &id]).ok();
    assert!(web.until_page_has(&page, "ancelled").headers.contains("max-age"));
}

#[test]
fn a_private_match_looks_like_none_even_by_its_whole_id() {
    let world = World::new();
    let server = world.server(&RULES);
    let mut table = Table::open_with(&world, &server, "", &["--private"]);
    let web = world.web(&server, &[]);
    let is_hidden = |table: &Table| {
        assert_eq!([table.page(), table.live(0)].map(|page| web.get(&page).status), [404; 2]);
        let none = web.get(NO_MATCH).text().replace(NO_MATCH, &table.page());
        assert_eq!(web.get(&table.page()).text(), none);
        assert!(!ok(web.get("")).contains("Ana"));
    };
    is_hidden(&table);
    table.play("resign", "match_ended");
    is_hidden(&table);
    world.run("Cy", &["export", &table.id, "--server", &server.invite]).ok();
}

#[test]
fn viewers_share_one_watcher_see_no_chat_and_are_led_to_the_rematch() {
    let world = World::new();
    let server = world.server(&[&RULES[..], &["--metrics", "0"]].concat());
    let mut table = Table::open(&world, &server);
    let web = world.web(&server, &[]);
    let mut viewers: Vec<_> = (0..20).map(|_| web.get(&table.live(0))).collect();
    assert!(viewers[0].headers.contains("text/event-stream"));
    table.until_watchers(1);
    table.ana.type_line("say xyzzy");
    table.ana.event("chat");
    let seq = table.play("1", "wagered");
    for viewer in &mut viewers {
        assert!(!viewer.until_past(seq).contains("xyzzy"));
    }
    assert!(!ok(web.get(&table.page())).contains("xyzzy"));
    let listed = world.run("Cy", &["tables", &server.invite, "--json"]).events("table");
    assert_eq!(listed[0]["watchers"], 1);

    viewers.clear();
    table.until_watchers(0);
    let mut viewer = web.get(&table.live(seq + 1));
    table.until_watchers(1);
    viewer.until_past(table.play("resign", "match_ended"));
    table.ana.type_line("yes");
    let rematch = text(&table.ana.event("match_started")["match"]);
    viewer.until(&format!("event: next\ndata: {rematch}"));
    assert_eq!(viewer.text(), "");
}

#[test]
fn tables_with_the_same_names_and_score_are_told_apart() {
    let world = World::new();
    let server = world.server(&RULES);
    let mut tables = ["1", "2"].map(|folders| Table::open_with(&world, &server, folders, &[]));
    let web = world.web(&server, &[]);
    for table in &mut tables {
        let mut viewer = web.get(&table.live(0));
        table.until_watchers(1);
        viewer.until_past(table.play("1", "wagered"));
        viewer.until_past(table.play("resign", "match_ended"));
    }
}

#[test]
fn a_live_page_goes_on_through_a_restart_of_the_server_and_of_the_gateway() {
    let world = World::new();
    let server = world.server(&RULES);
    let mut table = Table::open(&world, &server);
    let web = world.web(&server, &[]);
    let mut viewer = web.get(&table.live(0));
    viewer.until("data: up");

    server.program.kill();
    viewer.until("data: down");
    for page in ["", &table.page(), NO_MATCH, "tournament/AAAAAA"] {
        let stopped = web.until_page_has(page, "The server is stopped");
        assert!(stopped.status == 503 && stopped.headers.contains("no-store"), "{page}");
        assert!(stopped.text().contains(r#"<noscript><meta http-equiv="refresh""#), "{page}");
    }
    assert!(ok(web.get(&table.live(0))).contains("data: down"));

    let server = world.server(&RULES);
    viewer.until("data: up");
    table.ana.event("reconnected");
    let seq = table.play("1", "wagered");
    viewer.until_past(seq);

    web.program.kill();
    let again = world.web(&server, &[]);
    assert_eq!(again.url, web.url);
    let mut viewer = again.get_with(&table.live(0), &format!("Last-Event-ID: {}\r\n", seq + 1));
    let end = table.play("resign", "match_ended");
    assert!(!viewer.until_past(end).contains(&format!("id: {}\n", seq + 1)));
}

#[test]
fn with_a_password_every_page_lies_under_a_secret_that_lasts() {
    const PASSWORD: &str = "--password=sesame";
    let world = World::new();
    let server = world.server(&[&RULES[..], &[PASSWORD]].concat());
    let table = Table::open_with(&world, &server, "", &[PASSWORD]);
    let web = world.web(&server, &[PASSWORD]);
    let secret = web.path.trim_matches('/').to_owned();
    assert!(secret.len() == 26 && !secret.contains("sesame"), "{secret}");
    assert!(ok(web.get(&table.page())).contains("Ana"));
    web.get(&table.live(0)).until_past(0);

    let ask =
        |method, path: &str| send(&web.address, &format!("{method} /{path} HTTP/1.0\r\n\r\n"));
    assert!(ask("GET", &secret).headers.contains(&format!("location: {secret}/\n")));
    let near = [&secret[..25], &format!("{secret}a"), &format!("{}0", &secret[..25])]
        .map(|wrong| format!("{wrong}/"));
    for path in [String::new(), table.page(), table.live(0)].iter().chain(&near) {
        let refused = ask("GET", path);
        assert_eq!(refused.status, 404, "{path}");
        assert!(!(refused.text() + &ask("POST", path).text()).contains(&secret), "{path}");
    }

    web.program.kill();
    assert_eq!(world.web(&server, &[PASSWORD]).url, web.url);
    let proxied = world.web(&server, &[PASSWORD, "--web-url", "https://dice.example"]);
    assert_eq!(proxied.url, format!("https://dice.example/{secret}/"));
    assert!(ok(proxied.get("")).contains(&proxied.url));
    drop(proxied);
    // Another gateway has another key, so the password alone does not lead to the path.
    assert_ne!(World::new().web(&server, &[PASSWORD]).path, web.path);
    drop(server);
    let server = world.server(&["--password=other"]);
    assert_ne!(world.web(&server, &["--password=other"]).path, web.path);
}

#[test]
fn the_flags_are_checked_and_plain_output_has_the_link() {
    let world = World::new();
    let server = world.server(&[]);
    let start = |args: &[&str]| {
        world.craps(
            "gateway",
            &[&["gateway", &server.invite, "--listen=127.0.0.1:0"], args].concat(),
        )
    };
    start(&["--web", "127.0.0.1:0"]).line("in a browser at http://127.0.0.1:");
    start(&["--web", "127.0.0.1:0", "--web-url", "https://dice.example"])
        .line("craps-server admin say \"Watch at https://dice.example/\"");
    start(&["--web", &server.address]).wait().fails(1, "Choose another with --web.");
    start(&["--web", "70000"]).wait().fails(2, "65535");
    start(&["--web-url", "https://dice.example"]).wait().fails(2, "--web <");
    start(&["--web", "0", "--web-url", "dice.example"]).wait().fails(2, "give a URL");
    assert_eq!(start(&["--json"]).event("listening").get("web"), None);
}

#[test]
fn a_long_request_and_a_crowd_from_one_address_are_refused_and_nobody_else() {
    let world = World::new();
    let server = world.server(&RULES);
    let table = Table::open(&world, &server);
    let web = world.web(&server, &[]);
    let mut slow = TcpStream::connect(&web.address).unwrap();
    slow.write_all(b"GET / HT").unwrap();
    let long = format!("GET / HTTP/1.0\r\nCookie: {}", "a".repeat(16 * 1024));
    assert_eq!(send(&web.address, &long[..16 * 1024]).status, 431);
    assert_eq!(send(&web.address, "nonsense\r\n\r\n").status, 400);

    // These addresses are only words in a header, as a proxy on this machine would send them.
    let from = |list: &str| web.get_with(&table.live(0), &format!("X-Forwarded-For: {list}\r\n"));
    let crowd: Vec<_> = (0..128).map(|n| from(&format!("198.51.100.{n}, 192.0.2.1"))).collect();
    assert!(crowd.iter().all(|viewer| viewer.status == 200));
    assert_eq!(from("192.0.2.1").status, 429);
    assert_eq!(from("192.0.2.2").status, 200);
    assert_eq!(web.get("").status, 200);
}

#[test]
fn a_crowd_of_requests_makes_few_queries_and_stays_under_the_servers_rate() {
    let world = World::new();
    let server = world.server(&["--metrics", "0"]);
    let web = world.web(&server, &[]);
    let queries = || metric(&server, "craps_refusals_total{code=\"no_tournament\"}");
    let began = Instant::now();
    (0..100).for_each(|_| assert_eq!(web.get("tournament/AAAAAA").status, 404));
    assert!((1..=began.elapsed().as_secs() + 1).contains(&queries()));

    let letter = |n: u32| char::from(b'a' + (n % 26) as u8);
    for n in 0..=REQUEST_RATE {
        let page = format!("{}{}{}", &NO_MATCH[..NO_MATCH.len() - 2], letter(n / 26), letter(n));
        assert_eq!(web.get(&page).status, 404);
    }
    assert_eq!(metric(&server, "craps_refusals_total{code=\"too_fast\"}"), 0);
}

#[cfg(unix)]
#[test]
fn an_ssh_guests_summary_ends_in_the_link_to_a_public_match() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&RULES);
    let id = world.auto_play(&server, &[])[0].match_ids().remove(0);
    let gateway = world.gateway(&server, &["--web", "0", "--web-url", "https://dice.example/club"]);
    let guest = world.ssh_guest("Cy", &gateway.address).with_key("key");
    let summary = guest.run(&format!("export {id} --server --format summary")).ok();
    assert!(
        summary.lines.last().unwrap().ends_with(&format!("https://dice.example/club/match/{id}"))
    );
}
