//! House rules in records of format 3, in the store and in frames.

use craps_protocol::{
    Alternate, EndReason, Game, ListedMatch, ListedTable, LobbyNews, Name, Reply, Request, Rules,
    Seat, Secret,
    casino::{House, Layout, Odds, Salt, SaltedBets, Spot},
    limits,
    wire::Message,
};
use serde_json::json;

use super::{
    casino::assert_read_back,
    house_messages::{GAME, house_rules},
    messages::{match_rows, rules, step, table_rows, the},
};
use crate::support::{World, text};

#[test]
fn every_record_verifies_and_is_written_as_it_was() {
    assert_read_back("v3", ["records/house.jsonl", "records/house-solo.jsonl"]);
}

#[test]
fn a_match_under_house_rules_outlives_its_server() {
    let world = World::new();
    let server = world.server(&[]);
    let flags =
        "--game casino --rolls 2 --bets all --min 5 --odds 10 --field-12 3 --working --seed 1";
    let flags: Vec<_> = flags.split(' ').collect();
    let (mut ana, seated) = world.sit("Ana", &server.invite, &[&["--new"], &flags[..]].concat());
    let (bo, _) = world.sit("Bo", &text(&seated["invite"]), &["--auto"]);
    let started = ana.event("match_started");
    ana.event("prompt");
    ana.type_line(r#"bets {"fire":1}"#);
    ana.event("prompt");
    server.program.kill();
    ana.kill();

    let server = world.server(&["--listen", &server.address]);
    let (ana, _) = world.sit("Ana", &server.invite, &["--auto"]);
    let (_, bo) = (ana.wait().ok(), bo.wait().ok());
    let export = ["export", &text(&started["match"]), "--format=jsonl", "--server", &server.invite];
    let stored = world.run("Zed", &export).ok();
    assert_eq!(stored.lines, bo.record());
    let house =
        json!({"bets": "all", "max": 50, "min": 5, "odds": 10, "field_12": 3, "working": true});
    assert_eq!(stored.events("match_started")[0]["rules"]["house"], house);
    assert_eq!(stored.events("thrown")[1]["bets"][0]["fire"], 1);
    assert_eq!(stored.events("match_ended")[0]["reason"], "rolls");
}

#[test]
fn all_rules_survive_json_and_message_pack_with_or_without_names() {
    let with = |odds| house_rules(House { odds, ..GAME.house().unwrap() });
    let houses = [Odds::ThreeFourFive, Odds::Times(0), Odds::Times(100)].map(with);
    for rules in houses.into_iter().chain([rules(), rules().for_game(Game::CASINO)]) {
        assert_eq!(serde_json::from_value::<Rules>(json!(rules)).unwrap(), rules);
        for bytes in [rmp_serde::to_vec(&rules), rmp_serde::to_vec_named(&rules)] {
            assert_eq!(rmp_serde::from_slice::<Rules>(&bytes.unwrap()).unwrap(), rules);
        }
    }
}

#[test]
fn the_layout_of_house_rules_holds_no_other_game() {
    let later = |game| {
        let fields = (game, 3, Alternate::Roll, 500, None::<u64>, 0, 120, rules().dice);
        rmp_serde::from_slice::<Rules>(&rmp_serde::to_vec(&(0, fields)).unwrap()).is_ok()
    };
    assert_eq!([Game::Classic, Game::CASINO, GAME].map(later), [false, false, true]);
}

#[track_caller]
fn assert_fits<M: Message + PartialEq>(message: M) {
    let body = &message.frame()[4..];
    assert!(body.len() <= M::MOST && M::decode(body) == Ok(message), "{} bytes", body.len());
}

#[test]
fn the_largest_layout_fits_a_request_and_a_typed_line() {
    let bets: Layout = Spot::every().map(|spot| (spot, u64::MAX)).collect();
    assert!(format!("bets {}", json!(bets)).len() <= limits::COMMAND_LINE);
    let reveal = Some(Secret::random(&mut rand::rng()).reveal(0));
    let salted = SaltedBets { bets, salt: Salt([0; 32]) };
    assert_fits(Request::Unseal { step: step(), salted, reveal });
}

#[test]
fn a_page_of_the_longest_rows_fits_a_frame() {
    let name: Name = the(&"🎲".repeat(limits::NAME));
    let (players, chips) = (|| [name.clone(), name.clone()].into(), || [u64::MAX; 2].into());
    let mut table = ListedTable::from(table_rows().remove(0));
    (table.table, table.players) = (the("QRSTUVWXYZ234567"), players());
    (table.game, table.chips) = (GAME, chips());
    let unusual = &mut table.unusual;
    (unusual.to, unusual.alternate, unusual.chips) = (Some(1), Some(Alternate::Game), Some(1));
    (unusual.clock, unusual.grace) = (Some(1), Some(1));
    let mut played = ListedMatch::from(match_rows().remove(0));
    (played.players, played.game, played.chips) = (players(), GAME, chips());
    (played.winner, played.reason) = (Some(Seat::ONE), Some(EndReason::Rolls));
    let (tables, matches) = (vec![table; limits::PAGE_ROWS], vec![played; limits::PAGE_ROWS]);
    assert_fits(Reply::TableList(tables.clone()));
    assert_fits(Reply::Lobby(LobbyNews::Tables(tables)));
    assert_fits(Reply::MatchList(matches.clone()));
    assert_fits(Reply::Lobby(LobbyNews::Results(matches)));
}
