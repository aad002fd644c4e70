//! `craps arena` with entrants that are no programs: its records, its report and its arguments.

use std::{collections::HashSet, fs};

use serde_json::Value;

use crate::support::{Ended, World};

fn arena(world: &World, args: &str) -> Ended {
    world.run("Ana", &["arena"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

#[test]
fn kept_records_verify_and_add_up_to_the_ranking() {
    let world = World::new();
    let args = "steady across --matches 12 --rolls 9 --chips 900 --bets all --keep kept --json";
    let rows = arena(&world, args).ok().events("entrant");
    let (mut won, mut commitments) = (0, HashSet::new());
    for number in 1..=12 {
        let file = format!("kept/1-steady.2-across.{number:04}.jsonl");
        let verified = &world.run("Ana", &["verify", &file, "--json"]).ok().events("verified")[0];
        assert!(verified["status"] == "finished" && verified["fair"] == true, "{verified}");
        let text = fs::read_to_string(world.path(&file)).unwrap();
        let events: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
        let (start, seat) = (&events[0], (number + 1) % 2);
        assert_eq!(start["players"][seat], "steady");
        assert!(start["chips"][0] == 900 && start["rules"]["rolls"] == 9, "{start}");
        assert_eq!(start["rules"]["house"]["bets"], "all");
        assert!(commitments.insert(start["commitments"][0].to_string()));
        won += u64::from(events.last().unwrap()["winner"] == seat);
    }
    assert_eq!(rows.iter().find(|row| row["name"] == "steady").unwrap()["won"], won);
    arena(&world, args).fails(2, "kept is not empty");
}

#[test]
fn a_seed_repeats_the_contest_and_the_report_says_so() {
    let world = World::new();
    let report = |seed| {
        arena(&world, &format!("bold molly pass --matches 12 --rolls 4 --seed {seed}")).ok().lines
    };
    let first = report(1);
    assert_eq!(first, report(1));
    assert_ne!(first[..6], report(2)[..6]);
    assert!(first.last().unwrap().starts_with("These were practice dice."));
}

#[test]
fn twenty_long_names_fit_in_eighty_columns() {
    let world = World::new();
    let file = "a strategy with a very long name.txt";
    fs::write(world.path(file), "always: field 5").unwrap();
    let args = [&["arena", "--matches=1", "--rolls=1"][..], &[file; 20]].concat();
    let lines = world.run("Ana", &args).ok().lines;
    assert!(lines.iter().all(|line| line.len() <= 80), "{lines:#?}");
    // They bet alike on the same dice, so each has a draw with each of the others.
    let cells = lines.iter().flat_map(|line| line.split(' ')).filter(|&cell| cell == "50");
    assert_eq!(cells.count(), 20 * 19);
}

#[test]
fn wrong_arguments_are_refused_before_any_match() {
    let world = World::new();
    fs::create_dir(world.path("empty")).unwrap();
    arena(&world, "bold").fails(2, "needs two entrants");
    arena(&world, "bold moly").fails(2, "Did you mean molly?");
    arena(&world, "bold --bot ana.py").fails(2, "there is no =");
    arena(&world, "bold --bot Ana=").fails(2, "the command is empty");
    arena(&world, "bold --bots empty").fails(2, "no executable file");
    arena(&world, "bold pass --timeout nan").fails(2, "from 0.01 to 3600");
    arena(&world, "bold pass --min 9 --max 5").fails(2, "--min or --max");
    arena(&world, &["pass"; 101].join(" ")).fails(2, "at most 100 entrants");
}
