//! The server's limits and bans, for guests who come to a gateway with the real OpenSSH client.

use crate::support::{CRAPS_SERVER, Program, World};

#[test]
fn a_guest_who_opens_tables_and_hangs_up_leaves_room_for_others() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&["--max-tables", "7", "--max-tables-per-address", "6"]);
    let gateway = world.gateway(&server, &[]);
    let opens = |user: &str, key: &str| {
        let guest = world.ssh_guest(user, &gateway.address);
        let is_new = !world.path(key).exists();
        let guest = if is_new { guest.with_key(key) } else { guest.with_existing_key(key) };
        let mut guest = guest.start("join --new --grace 600 --json");
        let seated = guest.until("a seat or a limit", |line| {
            ["\"seated\"", "\"limit\""].iter().position(|word| line.contains(word))
        });
        (seated == 0, guest)
    };
    // These stay connected, or each would only get the seat of the one before back.
    let with_one_key = ["A", "B", "C", "D", "E"].map(|user| opens(user, "pest"));
    assert_eq!(with_one_key.map(|(seated, _)| seated), [true, true, true, true, false]);
    assert_eq!(["f", "g", "h"].map(|key| opens("Pest", key).0), [true, true, false]);
    world.sit("Ana", &server.invite, &["--new"]);
}

#[test]
fn a_banned_key_stays_banned_under_any_name_and_through_a_restart() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let admin = |args: &[&str]| {
        let command = world.command(CRAPS_SERVER, "house", &[&["admin"], args].concat());
        Program::start(command).finish().ok().printed()
    };
    let guest = |user| world.ssh_guest(user, &gateway.address);
    let mut pest = guest("Pest").with_key("pest").start("lobby --json");
    pest.event("lobby");
    assert!(admin(&["who"]).contains("Pest (ssh guest from 127.0.0.1)"));
    assert!(admin(&["ban", "Pest"]).contains("and so is their ssh key"));
    pest.wait().fails(1, "banned");

    server.program.kill();
    let _server = world.server(&[]);
    let angel = guest("Angel").with_existing_key("pest");
    for line in ["lobby --json", "join --json", "claim"] {
        angel.run(line).fails(1, "banned");
    }
    guest("Ana").with_key("ana").run("lobby --json").ok();
    admin(&["pardon", "Pest"]);
    angel.run("lobby --json").ok();
}

#[test]
fn a_guest_who_comes_by_code_is_capped_and_banned_by_it() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guest = |name: &str| world.ssh_guest(&format!("{name}+k3x7m2qa5fzd"), &gateway.address);
    let _seated = ["A", "B", "C", "D"].map(|name| {
        let mut seated = guest(name).start("join --new --json");
        seated.event("seated");
        seated
    });
    guest("E").run("join --new --json").fails(1, "by one guest");
    Program::start(world.command(CRAPS_SERVER, "house", &["admin", "ban", "A"])).finish().ok();
    guest("Angel").run("lobby --json").fails(1, "banned");
    world.ssh_guest("Ana", &gateway.address).run("lobby --json").ok();
}
