//! What the lines of `wire.txt` that are about house rules mean: each message that can carry them.

use craps_protocol::{
    Challenge, Doing, Game, ListedMatch, ListedTable, LobbyNews, Person, Reply, Request,
    RuleChoices, Rules, StandingsFilter,
    casino::{Bets, House, Layout, Odds, Spot},
};
use serde_json::{from_value, json};

use super::messages::{
    MATCH, Samples, each, event, hex, joined, match_rows, named, rules, step, table_rows, the,
};

const HOUSE: House =
    House { bets: Bets::All, max: 300, min: 15, odds: Odds::Times(10), field_12: 3, working: true };
pub const GAME: Game = Game::House { rolls: Some(30), house: HOUSE };

pub fn house_rules(house: House) -> Rules {
    rules().for_game(Game::House { rolls: Some(30), house })
}

fn new_spots() -> Layout {
    Spot::every().zip(1..).skip(47).collect()
}

pub fn requests() -> Samples<Request> {
    let salted = from_value(json!({"bets": new_spots(), "salt": hex(0x60)})).unwrap();
    let filter = StandingsFilter { game: Some(GAME), ..Default::default() };
    let rules = RuleChoices::default();
    named([
        ("Request.Unseal.house", Request::Unseal { step: step(), salted, reveal: None }),
        ("Request.Challenge.house", Request::Challenge { to: the("Ana"), game: GAME, rules }),
        ("Request.Standings.house", Request::Standings { filter, skip: 100 }),
    ])
}

pub fn replies() -> Samples<Reply> {
    let rules = || house_rules(HOUSE);
    let started = json!({
        "match": MATCH, "format": 3, "players": ["Ana"], "chips": [500], "rules": rules(),
        "commitments": [],
    });
    let thrown = |bets, standing| {
        let roll = json!({
            "seat": 0, "dice": [6, 2], "bets": [bets], "salts": [hex(0xc0)], "point": 8,
            "standing": [standing], "chips": [490], "shares": [], "commitments": [],
        });
        event("Thrown", roll)
    };
    let tables = vec![ListedTable { game: GAME, ..table_rows().remove(0).into() }];
    let matches = vec![ListedMatch { game: GAME, ..match_rows().remove(0).into() }];
    let you = Person { id: 7, name: the("Zoë"), claimed: true, doing: Doing::Idle };
    let challenge = Challenge { from: the("Ana"), to: the("Zoë"), rules: rules() };
    let at = |house| joined(|rules| *rules = house_rules(house));
    let mut samples = named([
        ("Reply.Joined.house", at(HOUSE)),
        ("Reply.TableList.house", Reply::TableList(tables.clone())),
        ("Reply.MatchList.house", Reply::MatchList(matches)),
        ("Fact.MatchStarted.house", event("MatchStarted", started)),
        ("Fact.Thrown.house", thrown(json!(new_spots()), json!({}))),
        ("Fact.Thrown.standing", thrown(json!({}), json!({"buy-4": 20}))),
        ("LobbyNews.Entered.house", Reply::Lobby(LobbyNews::Entered { you, defaults: rules() })),
        ("LobbyNews.Tables.house", Reply::Lobby(LobbyNews::Tables(tables))),
        ("LobbyNews.Challenged.house", Reply::Lobby(LobbyNews::Challenged(challenge))),
        ("Reply.Joined.odds_345", at(House { odds: Odds::ThreeFourFive, ..HOUSE })),
    ]);
    samples.extend(each("Bets", [Bets::Basic, Bets::All], |bets| at(House { bets, ..HOUSE })));
    samples
}
