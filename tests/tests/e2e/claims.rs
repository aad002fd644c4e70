//! `craps claim`, and what a claimed name does.

use serde_json::json;

use crate::support::{Ended, World, text};

fn claim(world: &World, user: &str, args: &[&str]) -> Ended {
    world.run(user, &[&["claim", "--json"], args].concat())
}

fn code(claimed: Ended) -> String {
    text(&claimed.ok().events("claimed")[0]["code"])
}

#[test]
fn a_name_is_its_claimers_on_every_machine_with_the_code() {
    let world = World::new();
    let server = world.server(&[]);
    claim(&world, "home", &["--name", "Ana"]).fails(2, "No server has been used");
    let first = code(claim(&world, "home", &[&server.invite, "--name", "Ana"]));
    assert_eq!(code(claim(&world, "home", &["--name", "ANA"])), first);

    let taken = claim(&world, "Pest", &[&server.invite, "--name", "a na"]).fails(1, "is taken");
    assert_eq!(taken.events("error")[0]["code"], "name_taken");
    let wrong = ["aaaa"; 6].join("-");
    claim(&world, "home", &["--name", "Ana", "--code", &wrong]).fails(1, "not its code");
    let cut = claim(&world, "home", &["--name", "Ana", "--code", &first[..26]]).fails(2, "no code");
    assert!(!cut.printed().contains(&first[..9]), "{cut:#?}");
    assert_eq!(code(claim(&world, "home", &["--name", "Ana"])), first);

    let spaced = first.to_uppercase().replace('-', " ");
    claim(&world, "work", &[&server.address, "--name", "ana", "--code", &spaced]).ok();
    let people = &world.run("work", &["lobby", "--json"]).ok().events("lobby")[0]["people"];
    assert_eq!(*people, json!([{"name": "Ana", "claimed": true, "doing": "idle"}]));

    server.program.kill();
    let server = world.server(&["--listen", &server.address]);
    assert_eq!(world.sit("home", &server.address, &["--new"]).1["name"], "Ana");
    let mut pest =
        world.craps("Pest", &["join", &server.invite, "--json", "--new", "--name", "ana"]);
    assert!(text(&pest.event("notice")["message"]).contains("claimed by someone else"));
    assert_eq!(pest.kill().events("seated")[0]["name"], "ana 2");
}

#[test]
fn a_code_that_cannot_be_saved_claims_nothing() {
    let world = World::new();
    let server = world.server(&[]);
    std::fs::create_dir(world.path("Ana")).unwrap();
    std::fs::write(world.path("Ana/claims"), "").unwrap();
    claim(&world, "Ana", &[&server.invite, "--name", "Ana"]).fails(1, "Cannot use");
    claim(&world, "Bo", &[&server.invite, "--name", "Ana"]).ok();
}

#[cfg(unix)]
#[test]
fn a_code_is_in_one_private_file_and_a_password_in_none() {
    use std::os::unix::fs::PermissionsExt;

    use crate::support::{CRAPS, Program, files};

    const PASSWORD: [&str; 2] = ["--password", "snake-eyes"];
    let world = World::new();
    let server = world.server(&[&PASSWORD[..], &["-v"]].concat());
    claim(&world, "Ana", &[&server.invite, "--name", "Ana"]).fails(1, "password");
    let [claimed, entered] = [&["claim", "--name", "Ana"][..], &["lobby"]].map(|args| {
        let args = [args, &[&server.invite, "--json"], &PASSWORD].concat();
        let mut command = world.command(CRAPS, "Ana", &args);
        command.env("RUST_LOG", "trace");
        Program::start(command).finish().ok()
    });
    let logs = [claimed.printed(), entered.printed(), server.program.kill().printed()].concat();
    let code = code(claimed);
    assert_eq!(logs.matches(&code).count(), 1);

    let holding = |secret: &str| {
        let mut found = files(&world.path(""));
        found
            .retain(|file| String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains(secret));
        found.iter().map(|file| file.metadata().unwrap().permissions().mode() & 0o777).collect()
    };
    assert_eq!((holding(&code), holding(PASSWORD[1])), (vec![0o600], Vec::<u32>::new()));
}

#[test]
#[cfg(unix)]
fn claiming_your_name_on_the_screen_never_takes_it_from_you() {
    let world = World::new();
    let server = world.server(&[]);
    claim(&world, "Cy", &[&server.invite, "--name", "Cy"]).ok();
    let mut ana = world.terminal("Ana", &["lobby", &server.invite, "--name", "Ana"]);
    ana.sees("you are Ana").press("k\r");
    ana.sees("Claim your name").press("Cy\r");
    ana.sees("The name Cy is taken").press("\x7f\x7f\r");
    ana.sees("Ana is yours on this server");

    let who = world.run("Bo", &["lobby", &server.invite, "--json"]).ok();
    let listed = json!({"name": "Ana", "claimed": true, "doing": "idle"});
    assert!(who.events("lobby")[0]["people"].as_array().unwrap().contains(&listed), "{who:#?}");
    ana.press(" ");
    ana.sees("The name Ana is yours.");
    assert!(!ana.text().contains("Ana 2"), "{}", ana.text());
}
