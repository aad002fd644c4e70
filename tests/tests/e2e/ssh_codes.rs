//! One code, or one key, brings back an ssh guest's name, seat and history.

use std::fs;

use crate::{
    ssh_play::user_with_code,
    support::{Program, Server, World, text},
};

/// Has `user`, who has no key, claim Bo, play a match, and sit down to another. Gives the guest's
/// ssh user, the claim's code, their running ssh and their opponent.
fn seated_guest(
    world: &World,
    server: &Server,
    at: &str,
    user: &str,
) -> (String, String, [Program; 2]) {
    let claimed = world.ssh_guest(user, at).run("claim --name Bo --json").ok();
    let bo = world.ssh_guest(&user_with_code(&claimed.stderr), at);
    bo.run("solo --auto").ok();
    let mut seated = bo.start("join --json");
    seated.event("seated");
    let ana = world.sit("Ana", &server.invite, &["--auto"]).0;
    seated.event("prompt");
    (bo.user, text(&claimed.events("claimed")[0]["code"]), [seated, ana])
}

#[test]
fn the_code_of_a_claim_brings_everything_back_wherever_it_is_given() {
    // The second guest has a code of release 0.1.1, and so another for the claim.
    for first_user in ["Bo", "Bo+k3x7m2qa5fzd"] {
        let Some(world) = World::with_ssh() else { return };
        let server = world.server(&["--dice", "2 2"]);
        let gateway = world.gateway(&server, &[]);
        let at = &gateway.address;
        let (user, code, [bo, _ana]) = seated_guest(&world, &server, at, first_user);
        let with_code = format!("Bo+{}", code.replace('-', ""));
        assert_eq!(user, if first_user == "Bo" { &with_code } else { first_user });

        // The link has died, and the gateway has not noticed.
        bo.signal("STOP");
        let mut asked = world.ssh_guest("bo", at).terminal("");
        asked
            .sees("A seat is held here for bo")
            .sees("Code")
            .press("aaaa-aaaa-aaaa-aaaa-aaaa-aaaa\r");
        assert!(!asked.sees("That is not the code").text().contains("Come back with"));
        asked.press(&format!(" {} \r", code.to_uppercase()));
        asked.sees("You are back at your seat").sees("Your wager:").signal("KILL");

        let mut by_form = world.ssh_guest("NAME+mistypedcode", at).terminal("");
        by_form.sees("Choose your name").press(&format!("\t{code}\r"));
        by_form.sees("You are back at your seat").sees("Your wager:").signal("KILL");

        let by_flag = world.ssh_guest("Bo", at).run(&format!("claim --code {code}")).ok();
        assert_eq!(user_with_code(&by_flag.stderr), with_code);
        let own = user.split_once('+').unwrap().1;
        let by_own = world.ssh_guest("Bo", at).run(&format!("claim --code {own} --json")).ok();
        assert_eq!(by_own.events("claimed")[0]["code"], code);
        for user in [user, with_code, format!("Bo+{code}")] {
            let guest = world.ssh_guest(&user, at);
            assert_eq!(guest.run("matches --json").ok().lines.len(), 2, "{user}");
            guest.start("").line("You are back at your seat");
        }
    }
}

#[test]
fn someone_else_under_the_name_of_a_held_seat_goes_on_without_it() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&["--dice", "2 2"]);
    let gateway = world.gateway(&server, &[]);
    let (user, _, [bo, _ana]) = seated_guest(&world, &server, &gateway.address, "Bo");
    bo.kill();
    let stranger = world.ssh_guest("Bo", &gateway.address);
    let script = stranger.run("--json").ok();
    assert_eq!(script.events("lobby")[0]["name"], "Bo 2");
    let mut guessing = stranger.terminal("");
    guessing.sees("Code").press("x\ry\rz\r");
    guessing.exits(1).sees("Connect again");
    let mut person = stranger.terminal("");
    person.sees("Code").press("\r");
    person.sees("Choose your name").press("\r");
    person.sees("The name Bo is taken").press("Cy\r");
    person.sees("you are Cy");
    world.ssh_guest(&user, &gateway.address).start("").line("You are back at your seat");
}

#[test]
fn a_hosts_guest_keeps_the_seat_through_a_crowd_and_is_asked_for_the_code() {
    let Some(world) = World::with_ssh() else { return };
    let (_ana, listening) = world.ssh_host(&["--dice", "2 2"]);
    world.run("Cy", &["claim", &text(&listening["invite"]), "--name", "Cy"]).ok();
    let guest = world.ssh_guest(&text(&listening["ssh_user"]), &text(&listening["address"]));
    let mut bo = guest.start("--name Bo --json");
    bo.event("prompt");
    let user = user_with_code(&bo.kill().stderr);
    for _ in 0..33 {
        guest.run("claim --name Cy").fails(1, "claim");
    }
    let mut bo = guest.terminal("");
    bo.sees("Your name:").press("Bo\r");
    bo.sees("Code").press(&format!("{user}\r"));
    bo.sees("You are back at your seat");
}

#[test]
fn one_code_serves_with_craps_and_by_ssh() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let by_ssh = world.ssh_guest("Bo", &gateway.address).run("claim").ok();
    let user = user_with_code(&by_ssh.stderr);
    world.run("Bo", &["claim", &server.invite, "--name", "Bo", "--code", &user[3..]]).ok();

    let claimed = world.run("Ana", &["claim", &server.invite, "--name", "Ana", "--json"]).ok();
    let user = format!("Ana+{}", text(&claimed.events("claimed")[0]["code"]));
    let ana = world.ssh_guest(&user, &gateway.address).run("--json").ok();
    assert_eq!(ana.events("lobby")[0]["name"], "Ana");
}

#[test]
fn the_pasted_command_keeps_the_chosen_name_even_if_the_folder_is_lost() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    for (login, name) in [("NAME", "Ana"), ("laptop", "Bo")] {
        let guest = world.ssh_guest(login, &gateway.address).with_key(login);
        let mut first = guest.terminal("");
        first.sees("Choose your name").press(&format!("{name}\r"));
        first.sees(&format!("The name {name} is yours")).signal("KILL");
        guest.terminal("").sees(&format!("you are {name} "));
    }
    fs::remove_dir_all(world.path("gateway/gateway/guests")).unwrap();
    let ana = world.ssh_guest("Ana", &gateway.address);
    assert_eq!(ana.run("--json").ok().events("lobby")[0]["name"], "Ana 2");
    assert_eq!(ana.with_existing_key("NAME").run("--json").ok().events("lobby")[0]["name"], "Ana");
}

#[test]
fn the_way_back_after_a_typed_code_has_the_name_escaped() {
    let Some(world) = World::with_ssh() else { return };
    let server = world.server(&[]);
    let gateway = world.gateway(&server, &[]);
    let guest = world.ssh_guest("O_x27_Neil", &gateway.address);
    let user = user_with_code(&guest.run("claim").ok().stderr);
    let code = user.split_once('+').unwrap().1;
    let again = guest.run(&format!("claim --code {code}")).ok();
    assert_eq!(user_with_code(&again.stderr), format!("O_x27_Neil+{code}"));
}
