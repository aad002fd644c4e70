//! Guests who play with the real OpenSSH client, at a host and at a gateway.

use serde_json::json;

use crate::support::{Program, Terminal, World, text};

const ABOUT_DICE: &str = "could foresee your rolls";
const WAY_BACK: &str = "No key? Come back with:";

/// The user in the command that a guest without a key is shown.
pub fn user_with_code(shown: &str) -> String {
    let login = shown.split_whitespace().find(|word| word.contains('+') && word.contains('@'));
    login.unwrap_or_else(|| panic!("no code in:\n{shown}")).split_once('@').unwrap().0.to_owned()
}

fn type_password<'a>(guest: &'a mut Terminal, password: &str) -> &'a mut Terminal {
    guest.sees("password:").press(&format!("{password}\r"));
    guest
}

#[test]
fn a_guest_at_a_host_resizes_pastes_chats_and_wins_the_classic_game() {
    let Some(world) = World::with_ssh() else { return };
    let (mut ana, listening) = world.ssh_host(&["--to", "1", "--dice", "2 2, 3 4"]);
    let bo = world.ssh_guest(&text(&listening["ssh_user"]), &text(&listening["address"]));
    let mut bo = bo.with_key("bo").terminal("--no-animation");
    bo.sees(ABOUT_DICE).sees("Your name:").press("Bo\r");
    bo.sees("Your wager:");

    bo.press("?");
    assert!(!bo.sees("holds yours").sees("Esc back").text().contains("checked here"));
    bo.press(" ");
    bo.sees("Your wager:").resize(120, 30);
    bo.sees(&"─".repeat(100)).press("t \x1b[200~good luck, 骰子\x1b[201~");
    bo.sees("good luck, 骰子").press("\r");
    assert_eq!(ana.event("chat")["text"], "good luck, 骰子");

    bo.sees("Your wager:").press("10\r");
    bo.sees("Your roll:").press(" ");
    bo.exits(0).sees("Bo wins the match");
    assert!(!bo.text().contains("To see it again"), "{}", bo.text());
    assert_eq!(ana.wait().ok().events("match_ended")[0]["winner"], 1);
}

/// A host whose table has just closed, and her guest, on whose screen the last dice still tumble.
fn host_ahead_of_guest(world: &World) -> (Program, Terminal) {
    let dice = "2 2, 3 3, 3 3, 3 3, 3 3, 3 4";
    let (mut ana, listening) =
        world.ssh_host(&["--game", "casino", "--rolls", "1", "--dice", dice]);
    let guest = world.ssh_guest(&text(&listening["ssh_user"]), &text(&listening["address"]));
    let mut bo = guest.terminal("--name Bo");
    bo.sees("Your last bets").press(" ");
    ana.event("table_closed");
    (ana, bo)
}

#[test]
fn a_host_waits_until_a_slow_guest_has_seen_the_end() {
    let Some(world) = World::with_ssh() else { return };
    let (ana, mut bo) = host_ahead_of_guest(&world);
    bo.exits(0).sees("Bo wins the match");
    ana.wait().ok();
}

#[test]
fn a_guest_sees_the_result_even_if_the_host_is_stopped_while_the_dice_tumble() {
    let Some(world) = World::with_ssh() else { return };
    let (ana, mut bo) = host_ahead_of_guest(&world);
    ana.signal("TERM");
    bo.ends().sees("Bo wins the match");
    assert!(!bo.text().contains("Your seat is held"), "{}", bo.text());
}

#[test]
fn a_signal_ends_the_wait_for_a_guest_who_never_disconnects() {
    let Some(world) = World::with_ssh() else { return };
    let (mut ana, listening) = world.ssh_host(&["--dice", "2 2", "--clock", "1"]);
    let guest = world.ssh_guest(&text(&listening["ssh_user"]), &text(&listening["address"]));
    let mut cy = guest.start("solo --name Cy");
    cy.line("chips");
    let mut bo = guest.start("--name Bo");
    bo.line("Ana starts.");
    bo.signal("STOP");
    ana.event("table_closed");

    ana.signal("TERM");
    // A host that missed the signal would be ended at its deadline, with no word to anyone.
    let cy = cy.wait().fails(1, "The host has stopped.");
    assert!(!cy.printed().contains("To see it again"), "{cy:#?}");
    bo.kill();
    ana.wait().ok();
}

#[test]
fn a_guest_who_is_at_no_table_is_sent_off_when_the_host_ends() {
    let Some(world) = World::with_ssh() else { return };
    let (ana, listening) = world.ssh_host(&["--to", "1"]);
    let guest = world.ssh_guest(&text(&listening["ssh_user"]), &text(&listening["address"]));
    let mut cy = guest.start("solo --name Cy");
    cy.line("chips");
    guest.start("--name Bo --auto").wait().ok();
    ana.wait().ok();
    cy.wait().fails(1, "The host has stopped.");
}

#[test]
fn a_guest_plays_the_casino_game_and_is_never_told_that_dice_are_verified() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let (mut ana, seated) = world.sit("Ana", &server.invite, &["--game", "casino", "--auto"]);
    let guest = world.ssh_guest("Bo", &gateway.address);
    let mut bo = guest.terminal(&format!("join {} --no-animation", text(&seated["table"])));
    // The layout leaves two rows for all that is said.
    bo.sees("Your bets").sees(ABOUT_DICE).sees(WAY_BACK).press("f ");
    assert_eq!(ana.event("thrown")["bets"][1], json!({"field": 5}));
    bo.sees("roll 2 of 30").sees("fair dice").press("\x03");
    assert_eq!(bo.exits(0).changes(), [""; 0]);
    assert!(!bo.text().contains("verified"), "{}", bo.text());
}

#[test]
fn a_guest_who_is_cut_off_gets_the_seat_back() {
    for (has_key, password) in
        [(true, None), (false, None), (true, Some("sesame")), (false, Some("sesame"))]
    {
        let Some(world) = World::with_ssh() else { return };
        let flags = password.map_or(vec![], |password| vec!["--password", password]);
        let (mut ana, listening) = world.ssh_host(&[&["--dice", "2 2"], &flags[..]].concat());
        let mut guest =
            world.ssh_guest(&text(&listening["ssh_user"]), &text(&listening["address"]));
        if has_key {
            guest = guest.with_key("bo");
        }
        let mut bo = guest.terminal("--no-animation");
        password.map(|password| type_password(&mut bo, password));
        assert_eq!(bo.sees("Your name:").text().contains(WAY_BACK), !has_key);
        if !has_key {
            guest.user = user_with_code(&bo.text());
        }
        bo.press("Bo\r");
        bo.sees("Your wager:").press("17\r");
        bo.sees("Your roll:").signal("KILL");

        let mut bo = guest.terminal("--no-animation");
        password.map(|password| type_password(&mut bo, password));
        bo.sees("You are back at your seat").sees("Your roll:").press(" ");
        while ana.event("rolled")["seat"] != 1 {}
    }
}

#[test]
fn neither_a_wrong_password_nor_a_wrong_word_gets_in() {
    let Some(world) = World::with_ssh() else { return };
    let (ana, listening) = world.ssh_host(&["--password", "sesame"]);
    let (word, address) = (text(&listening["ssh_user"]), text(&listening["address"]));
    let mut guessing = world.ssh_guest(&word, &address).with_key("bo").terminal("");
    type_password(&mut guessing, "barley").sees("try again.\n").sees("password:");
    guessing.signal("KILL");
    let mut stranger = world.ssh_guest("root", &address).terminal("");
    type_password(&mut stranger, "sesame").exits(255).sees("Permission denied");
    assert_eq!(ana.kill().match_ids(), [""; 0]);
}

#[test]
fn a_summary_does_not_give_away_the_secret_path_of_the_pages() {
    let Some(world) = World::with_ssh() else { return };
    let password = ["--password", "sesame"];
    let server = world.server(&password);
    let mut ana =
        world.craps("Ana", &[&["lobby", &server.invite, "--json"], &password[..]].concat());
    ana.type_line("tournament new Cup");
    let cup = text(&ana.event("tournament")["tournament"]);
    let pages = ["--web", "127.0.0.1:0", "--web-url", "https://dice.example.org"];
    let gateway = world.gateway(&server, &[&pages[..], &password].concat());
    let command = format!("tournaments {cup} --format summary");
    let mut guest = world.ssh_guest("Bo", &gateway.address).terminal(&command);
    let shown = type_password(&mut guest, "sesame").sees("Nobody has entered yet.").exits(0).text();
    assert!(!shown.contains("dice.example.org"), "{shown}");
}

#[test]
fn line_mode_json_and_exit_codes_work_without_a_terminal() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&["--dice", "3 4"]);
    let gateway = world.gateway(&server, &[]);
    let guest = world.ssh_guest("Bo", &gateway.address).with_key("bo");

    let ana = world.sit("Ana", &server.invite, &["--auto"]).0;
    let bo = guest.start("join --auto --json").wait().ok();
    assert!(bo.stderr.contains(ABOUT_DICE), "{bo:#?}");
    world.assert_played_out(&server, &bo);
    assert_eq!(guest.run("export --format jsonl").ok().lines, ana.wait().ok().record());

    let mut solo = guest.start("solo --dice '3 4' --games 1");
    solo.type_line("10\r\nroll");
    solo.line("110 chips");
    solo.line("To see it again: ssh");
    solo.finish().ok();

    guest.run("replay nosuch").fails(1, "nosuch");
    assert_eq!(guest.run("solo --to 0 --json").fails(2, "--to").events("error").len(), 1);
}

#[test]
fn a_guest_takes_the_lesson_on_the_screen_and_in_line_mode() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guest = world.ssh_guest("Bo", &gateway.address).with_key("bo");
    let mut bo = guest.terminal("learn --no-animation");
    bo.sees("Type pass 10").press("pass 10\r");
    bo.sees("Now press Space").press(" ");
    bo.sees("is called a natural").press("q\r");
    bo.exits(0).sees("You left the lesson");
    assert!(guest.run("learn").printed().contains("The basic bet is called pass"));
}

#[test]
fn a_guest_gets_no_advice_that_is_meant_for_local_users() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guest = world.ssh_guest("Bo", &gateway.address).with_key("bo");
    guest.run("export").fails(1, "Bo@127.0.0.1 play");
    guest.run("replay k7f3").fails(1, "Bo@127.0.0.1 matches");
    guest.run("matches --before k7f3q2mdx4b6hz5a").fails(1, "Bo@127.0.0.1 matches");
    for (line, part) in [("help", "this machine"), ("join --log x", "-- --log")] {
        let printed = guest.run(line).printed();
        assert!(printed.contains("Usage: ssh") && !printed.contains(part), "{printed}");
    }
}

#[test]
fn a_gateway_says_from_where_its_command_works() {
    let world = World::new();
    let server = world.server(&[]);
    let mut gateway = world.craps("Ana", &["gateway", &server.invite, "--listen", "127.0.0.1:0"]);
    assert!(gateway.line("on this machine only").starts_with("This command works"));
    assert!(world.run("Ana", &["gateway", "--help"]).printed().contains("--relay <HOST[:PORT]>"));
}

#[test]
fn a_guest_whose_ssh_sends_hundreds_of_variables_gets_in() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let mut ssh = world.ssh_guest("Bo", &gateway.address).command(&["-o", "SendEnv=X_*"], "tables");
    ssh.envs((0..300).map(|number| (format!("X_{number}"), "1")));
    assert!(Program::start(ssh).finish().ok().printed().contains("No public table"));
}

#[test]
fn guests_keep_their_screens_through_a_restart_of_the_server() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&["--dice", "2 2"]);
    let gateway = world.gateway(&server, &[]);
    let mut ana = world.sit("Ana", &server.invite, &["--auto"]).0;
    let mut bo = world.ssh_guest("Bo", &gateway.address).terminal("join --no-animation");
    bo.sees("Your wager:").press("10\r");
    bo.sees("Your roll:");
    let mut cy = world.ssh_guest("Cy", &gateway.address).terminal("");
    cy.sees("Choose your name").press("\r");
    cy.sees("you are Cy");

    server.program.kill();
    bo.sees("Reconnecting…");
    let server = world.server(&["--listen", &server.address]);
    bo.loses("Reconnecting…").sees("Your roll:").press(" ");
    while ana.event("rolled")["seat"] != 1 {}
    let _newcomer = world.sit("Dee", &server.invite, &["--new"]);
    cy.sees("Dee (a seat is free)");
}

#[test]
fn guests_get_their_seats_back_after_a_restart_of_the_gateway() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&["--dice", "2 2"]);
    let gateway = world.gateway(&server, &[]);
    let ana = world.ssh_guest("Ana", &gateway.address).with_key("ana");
    let mut bo = world.ssh_guest("Bo", &gateway.address);
    let mut anas = ana.terminal("join --no-animation");
    anas.sees("Waiting for a second player");
    let mut bos = bo.start("join");
    bos.line("Ana starts.");
    anas.sees("Your wager:").press("10\r");
    anas.sees("Your roll:");

    gateway.program.signal("TERM");
    assert_eq!(anas.exits(1).sees("The gateway has stopped").changes(), [""; 0]);
    bo.user = user_with_code(&bos.wait().fails(1, "The gateway has stopped").stderr);
    let come_back = || {
        let (mut anas, mut bos) = (ana.terminal("--no-animation"), bo.start(""));
        bos.line("You are back at your seat");
        anas.sees("You are back at your seat").sees("Your roll:");
        (anas, bos)
    };
    gateway.program.wait().ok();
    let gateway = world.gateway(&server, &[]);
    let _screens = come_back();

    gateway.program.kill();
    let _gateway = world.gateway(&server, &[]);
    let (mut anas, mut bos) = come_back();
    anas.press(" ");
    bos.line("Ana rolls 2 + 2");
}
