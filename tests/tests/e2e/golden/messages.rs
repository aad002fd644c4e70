//! What each line of `wire.txt` means. Neighbouring fields differ, so that a swap shows.

use std::{fmt::Debug, str::FromStr};

use craps_protocol::{
    Alternate, Awaited, Challenge, ChallengeEnd, Chat, CloseReason, Code, Commitment, DiceKind,
    Doing, EndReason, Event, FormEntry, Game, GuestKey, GuestOrigin, Joined, ListedMatch,
    ListedTable, LobbyNews, MatchRow, Password, PerSeat, Person, Place, Refusal, Reply, Request,
    Reveal, RuleChoices, Rules, Seat, SeatStatus, Share, StandingsFilter, StandingsRow, Status,
    Step, TableRow, Time, Token,
    casino::{House, Layout, Seal, Spot},
};
use serde_json::{Value, from_value, json};

use super::{house_messages, tournament_messages};

/// Named `Enum.Variant`, or `Enum.Variant.detail` for a further sample of one variant.
pub type Samples<M> = Vec<(String, M)>;

pub const MATCH: &str = "abcdefghijklmnop";
pub const TABLE: &str = "QRS234";
const PRIVATE_TABLE: &str = "QRSTUVWXYZ234567";

pub fn requests() -> Samples<Request> {
    let token: Token = from_value(hex(0x00)).unwrap();
    let reveal = Reveal { share: Share(bytes(0x20)), next: Commitment(bytes(0x40)) };
    let (step, table, id, name) = (step(), the(TABLE), the(MATCH), || the("Zoë"));
    let sit = |place| Request::Sit { token: token.clone(), name: name(), place };
    let resume = |seen| Request::Resume { token: token.clone(), table, seen };
    let mut samples = named([
        ("Request.Ping", Request::Ping),
        ("Request.Hello", Request::Hello { password: Some(Password("sésame".into())) }),
        ("Request.Hello.bare", Request::Hello { password: None }),
        ("Request.Sit", sit(Place::Table(table))),
        ("Request.Resume", resume(Some(step))),
        ("Request.Resume.bare", resume(None)),
        ("Request.Watch", Request::Watch { table, name: name(), seen: Some(step) }),
        ("Request.Watch.bare", Request::Watch { table, name: name(), seen: None }),
        ("Request.Ready", Request::Ready { after: Some(id), commitment: Some(reveal.next) }),
        ("Request.Ready.bare", Request::Ready { after: None, commitment: None }),
        ("Request.Wager", Request::Wager { step, amount: 10 }),
        ("Request.Roll", Request::Roll { step, reveal: Some(reveal) }),
        ("Request.Roll.bare", Request::Roll { step, reveal: None }),
        ("Request.Share", Request::Share { step, reveal }),
        ("Request.Resign", Request::Resign(id)),
        ("Request.Leave", Request::Leave),
        ("Request.Say", Request::Say(the("好运 🎲"))),
        ("Request.Tables", Request::Tables { after: Some(table) }),
        ("Request.Tables.bare", Request::Tables { after: None }),
        ("Request.Matches", Request::Matches { player: Some(name()), before: Some(id) }),
        ("Request.Matches.bare", Request::Matches { player: None, before: None }),
        ("Request.Fetch", Request::Fetch(id)),
        (
            "Request.Return",
            Request::Return { password: Some(Password("sésame".into())), token: token.clone() },
        ),
        ("Place.Any", sit(Place::Any)),
        ("Place.Table", sit(Place::Table(the(PRIVATE_TABLE)))),
        ("Place.New.bare", sit(Place::New { rules: RuleChoices::default(), private: false })),
    ]);
    let mut rules = RuleChoices::default();
    (rules.to, rules.alternate, rules.chips) = (Some(5), Some(Alternate::Game), Some(1000));
    (rules.clock, rules.grace, rules.dice) = (Some(60), Some(120), Some(DiceKind::Seed(7)));
    samples.push(("Place.New".into(), sit(Place::New { rules, private: true })));
    let salted = || from_value(json!({"bets": layout(), "salt": hex(0x60)})).unwrap();
    let sit_for =
        |game| Request::SitFor { token: token.clone(), name: name(), place: Place::Any, game };
    let filter = StandingsFilter {
        game: Some(Game::Classic),
        since: Time::from_millis(1_800_000_000_000),
        player: Some(name()),
        versus: Some(the("Cy")),
    };
    samples.extend(named([
        ("Request.SitFor", sit_for(Game::Casino { rolls: None })),
        ("Request.Seal", Request::Seal { step, seal: Seal(bytes(0x80)) }),
        ("Request.Unseal", Request::Unseal { step, salted: salted(), reveal: Some(reveal) }),
        ("Request.Unseal.bare", Request::Unseal { step, salted: salted(), reveal: None }),
        ("Request.ListTables", Request::ListTables { after: Some(table) }),
        (
            "Request.ListMatches",
            Request::ListMatches {
                player: Some(name()),
                versus: Some(the("Cy")),
                before: Some(id),
            },
        ),
        ("Request.Standings", Request::Standings { filter, skip: 100 }),
        ("Request.FindMatch", Request::FindMatch("k7f3".into())),
        ("Game.Classic", sit_for(Game::Classic)),
        ("Game.Casino", sit_for(Game::CASINO)),
        (
            "Game.House",
            sit_for(Game::House { rolls: Some(30), house: House { min: 5, ..House::basic(500) } }),
        ),
    ]));
    samples.extend(lobby_requests(&token));
    let guest = |key, address| Request::Guest(GuestOrigin { key, address });
    samples.extend(named([
        ("Request.Guest", guest(Some(GuestKey(bytes(0x20))), Some(the("203.0.113.7")))),
        ("Request.Guest.ipv6", guest(Some(GuestKey::of(b"key")), Some(the("2001:db8::7")))),
        ("Request.Guest.bare", guest(None, None)),
        (
            "Request.AnswerOffer",
            Request::AnswerOffer { from: name(), rules: self::rules(), accept: true },
        ),
        ("Request.CancelChallenge", Request::CancelChallenge),
        ("Request.Avoid", Request::Avoid(vec![name(), the("Cy")])),
    ]));
    [samples, tournament_messages::requests(), house_messages::requests()].concat()
}

pub fn replies() -> Samples<Reply> {
    let chat = |seat| Reply::Chat(Chat { seat, name: the("Zoë"), text: the("好运 🎲") });
    let watching = Joined { table: the(TABLE), seat: None, name: the("Cy"), rules: rules() };
    let empty = Status {
        step: None,
        seats: PerSeat::new(),
        watchers: 0,
        clock_ms: None,
        clock_runs: false,
    };
    let mut samples = named([
        ("Reply.Ping", Reply::Ping),
        ("Reply.Welcome", Reply::Welcome),
        ("Reply.Refused", Reply::Refused(Refusal::new(Code::Stale, "Too late."))),
        ("Reply.Joined", joined(|rules| rules.games = Some(9))),
        ("Reply.Joined.bare", Reply::Joined(watching)),
        ("Reply.Event", event("Wagered", json!({"seat": 0, "amount": 10}))),
        ("Reply.Status", status(Awaited::Share)),
        ("Reply.Status.bare", Reply::Status(empty)),
        ("Reply.Chat", chat(Some(Seat::ONE))),
        ("Reply.Chat.bare", chat(None)),
        ("Reply.Paused", Reply::Paused),
        ("Reply.Resumed", Reply::Resumed),
        ("Reply.Closed", Reply::Closed(CloseReason::Declined)),
        ("Reply.Stopping", Reply::Stopping),
        ("Reply.Tables", Reply::Tables(table_rows())),
        ("Reply.Tables.bare", Reply::Tables(Vec::new())),
        ("Reply.Matches", Reply::Matches(match_rows())),
        ("Reply.Matches.bare", Reply::Matches(Vec::new())),
        ("Reply.Fetched", Reply::Fetched),
        ("DiceKind.Fair", joined(|rules| rules.dice = DiceKind::Fair)),
        ("DiceKind.Seed", joined(|rules| rules.dice = DiceKind::Seed(-2))),
        ("DiceKind.List", joined(|rules| rules.dice = DiceKind::List(the("4 3, 1 6")))),
    ]);
    let alternating = |alternate| joined(|rules| rules.alternate = alternate);
    samples.extend(each("Alternate", [Alternate::Roll, Alternate::Game], alternating));
    let awaited = [Awaited::Ready, Awaited::Wager, Awaited::Roll, Awaited::Share, Awaited::Seal];
    samples.extend(each("Awaited", awaited, status));
    [
        samples,
        closings(),
        refusals(),
        facts(),
        casino(),
        lobby(),
        standings(),
        tournament_messages::replies(),
        house_messages::replies(),
    ]
    .concat()
}

fn standings() -> Samples<Reply> {
    use FormEntry::*;
    let row = |form: &[FormEntry]| {
        let form = form.iter().copied().collect();
        Reply::Standings(vec![StandingsRow {
            name: the("Cy"),
            claimed: true,
            won: 4,
            lost: 3,
            drawn: 2,
            form,
        }])
    };
    let mut samples = named([
        ("Reply.Standings", row(&[Drawn, Won, Lost])),
        ("Reply.Found", Reply::Found(vec![match_rows()[0].id])),
    ]);
    samples.extend(each("FormEntry", [Won, Lost, Drawn], |result| row(&[result])));
    samples
}

fn casino() -> Samples<Reply> {
    let every_spot: Layout = Spot::all().zip(1..).collect();
    let thrown = json!({
        "seat": 1, "dice": [6, 2], "bets": [every_spot, layout()], "salts": [hex(0xc0), hex(0xe0)],
        "point": 8, "standing": [{}, {"pass": 10}], "chips": [490, 510],
        "shares": ([0x00, 0x20, 0x40].map(hex)), "commitments": ([0x60, 0x80, 0xa0].map(hex)),
    });
    let (game, chips) = (Game::CASINO, PerSeat::from([490, 510]));
    let mut table = ListedTable { game, chips: chips.clone(), ..table_rows().remove(0).into() };
    table.unusual.clock = Some(60);
    let finished = ListedMatch { game, chips, ..match_rows().remove(0).into() };
    named([
        ("Reply.TableList", Reply::TableList(vec![table])),
        ("Reply.MatchList", Reply::MatchList(vec![finished])),
        ("Alternate.Casino", joined(|rules| *rules = rules.for_game(game))),
        ("Fact.Sealed", event("Sealed", json!({"seals": [hex(0x80), hex(0xa0)]}))),
        ("Fact.Thrown", event("Thrown", thrown)),
    ])
}

fn lobby_requests(token: &Token) -> Samples<Request> {
    let mut rules = RuleChoices::default();
    rules.clock = Some(60);
    named([
        ("Request.Prove", Request::Prove(vec![token.clone()])),
        ("Request.Claim", Request::Claim { name: the("Zoë"), token: token.clone(), if_free: true }),
        ("Request.EnterLobby", Request::EnterLobby { token: token.clone(), name: the("Zoë") }),
        ("Request.Challenge", Request::Challenge { to: the("Ana"), game: Game::CASINO, rules }),
        (
            "Request.AnswerChallenge",
            Request::AnswerChallenge { from: Some(the("Zoë")), accept: true },
        ),
        ("Request.AnswerChallenge.bare", Request::AnswerChallenge { from: None, accept: false }),
        ("Request.RefreshLobby", Request::RefreshLobby),
    ])
}

fn lobby() -> Samples<Reply> {
    use {ChallengeEnd::*, LobbyNews::*};
    let person = |doing| Person { id: 7, name: the("Zoë"), claimed: true, doing };
    let over = |end| ChallengeOver { from: the("Ana"), to: the("Zoë"), end };
    let challenge = Challenge { from: the("Ana"), to: the("Zoë"), rules: rules() };
    let news = named([
        ("LobbyNews.Entered", Entered { you: person(Doing::Idle), defaults: rules() }),
        ("LobbyNews.People", People(vec![person(Doing::Playing)])),
        ("LobbyNews.PeopleGone", PeopleGone(vec![7, 258])),
        ("LobbyNews.Tables", Tables(vec![table_rows().remove(0).into()])),
        ("LobbyNews.TablesGone", TablesGone(vec![the(TABLE)])),
        ("LobbyNews.UpToDate", UpToDate),
        ("LobbyNews.Challenged", Challenged(challenge)),
        ("LobbyNews.ChallengeOver", over(Lapsed)),
        ("LobbyNews.Seated", Seated(the(TABLE))),
    ]);
    let mut samples = named([
        ("Reply.Claimed", Reply::Claimed(the("Zoë"))),
        ("Reply.Lobby", Reply::Lobby(UpToDate)),
        ("Reply.Notice", Reply::Notice(the("好运 🎲"))),
        ("Reply.Watchers", Reply::Watchers(vec![the("Cy"), the("Zoë")])),
    ]);
    samples.extend(news.into_iter().map(|(name, news)| (name, Reply::Lobby(news))));
    let doings = [Doing::Idle, Doing::Playing, Doing::Watching];
    samples.extend(each("Doing", doings, |doing| Reply::Lobby(People(vec![person(doing)]))));
    let ends = [Declined, Lapsed, Withdrawn, Absent];
    samples.extend(each("ChallengeEnd", ends, |end| Reply::Lobby(over(end))));
    samples
}

fn layout() -> Value {
    json!({"field": 5, "pass": 10})
}

fn closings() -> Samples<Reply> {
    use CloseReason::*;
    each("CloseReason", [Left, Declined, Timeout, Finished, StoreFull, Gone], Reply::Closed)
}

fn refusals() -> Samples<Reply> {
    use Code::*;
    let at_the_door = [BadRequest, PasswordNeeded, WrongPassword, Limit, TooFast];
    let in_the_lobby = [NoTable, TableFull, NoMatch, BadRules, StoreFault];
    let at_a_table = [BadWager, OutOfTurn, Stale, BadShare, Replaced];
    let codes = [
        &at_the_door[..],
        &in_the_lobby,
        &at_a_table,
        &[BadBet, NameTaken, NoPerson, NoChallenge, Kicked, Banned],
        &[NoTournament, NotAllowed],
    ]
    .concat();
    each("Code", codes, |code| Reply::Refused(Refusal::new(code, "No.")))
}

/// Spelt as JSON, because only the protocol crate can build a fact field by field.
fn facts() -> Samples<Reply> {
    let (shares, next) = ([0x00, 0x20, 0x40].map(hex), [0x60, 0x80, 0xa0].map(hex));
    let started = json!({
        "match": MATCH, "format": 1, "players": ["Ana", "Zoë"], "chips": [990, 1010],
        "rules": rules(), "commitments": next,
    });
    let opened = json!({"dice": [4, 3], "first": 1, "shares": shares, "commitments": next});
    let rolled = |outcome, point: Option<u8>, parties: usize| {
        let roll = json!({
            "seat": 1, "dice": [6, 2], "outcome": outcome, "point": point, "wins": [2, 3],
            "chips": [990, 1010], "shares": shares[..parties], "commitments": next[..parties],
        });
        event("Rolled", roll)
    };
    let ended = |winner: Option<u8>, reason| {
        let end = json!({
            "winner": winner, "reason": reason, "wins": [2, 5], "losses": [4, 3],
            "chips": [990, 1010],
        });
        event("MatchEnded", end)
    };
    let mut samples = named([
        ("Fact.MatchStarted", event("MatchStarted", started)),
        ("Fact.Opened", event("Opened", opened)),
        ("Fact.Wagered", event("Wagered", json!({"seat": 1, "amount": 1_000_000_000}))),
        ("Fact.Rolled", rolled("point", Some(8), 3)),
        ("Fact.MatchEnded", ended(None, EndReason::Abandoned)),
        ("Outcome.Win", rolled("win", None, 0)),
        ("Outcome.Lose", rolled("lose", None, 0)),
        ("Outcome.Point", rolled("point", Some(8), 0)),
        ("Outcome.None", rolled("none", Some(4), 0)),
    ]);
    use EndReason::*;
    let reasons = [Wins, Bust, Resigned, Timeout, Abandoned, Left, Games, Rolls];
    samples.extend(each("EndReason", reasons, |reason| ended(Some(1), reason)));
    samples
}

pub fn event(kind: &str, fields: Value) -> Reply {
    Reply::Event(Event { seq: 258, at: time(), fact: from_value(json!({kind: fields})).unwrap() })
}

pub fn joined(change: impl FnOnce(&mut Rules)) -> Reply {
    let mut rules = rules();
    change(&mut rules);
    Reply::Joined(Joined { table: the(TABLE), seat: Some(Seat::ONE), name: the("Zoë"), rules })
}

fn status(awaited: Awaited) -> Reply {
    let seats = [
        SeatStatus { name: the("Ana"), present: true, awaited: None, grace_ms: None },
        SeatStatus {
            name: the("Zoë"),
            present: false,
            awaited: Some(awaited),
            grace_ms: Some(119_000),
        },
    ];
    let (step, seats) = (Some(step()), seats.into());
    Reply::Status(Status { step, seats, watchers: 3, clock_ms: Some(59_000), clock_runs: true })
}

pub fn table_rows() -> Vec<TableRow> {
    let (table, players, wins) = (the(TABLE), [the("Ana"), the("Zoë")].into(), [1, 2].into());
    let playing = TableRow { table, players, wins, to: 5, fair: true, watchers: 3 };
    let (table, players, wins) = (the("ZZZ777"), PerSeat::from_iter([the("Cy")]), PerSeat::new());
    vec![playing, TableRow { table, players, wins, to: 99, fair: false, watchers: 0 }]
}

pub fn match_rows() -> Vec<MatchRow> {
    let finished = MatchRow {
        id: the(MATCH),
        at: time(),
        players: [the("Ana"), the("Zoë")].into(),
        fair: true,
        wins: [2, 3].into(),
        winner: Some(Seat::ONE),
        reason: Some(EndReason::Resigned),
    };
    vec![finished.clone(), MatchRow { fair: false, winner: None, reason: None, ..finished }]
}

pub fn rules() -> Rules {
    let mut rules = Rules::default();
    (rules.to, rules.alternate, rules.chips, rules.games) = (5, Alternate::Game, 1000, None);
    (rules.clock, rules.grace, rules.dice) = (60, 120, DiceKind::Fair);
    rules
}

pub fn step() -> Step {
    Step { match_id: the(MATCH), seq: 2 }
}

pub fn time() -> Time {
    Time::from_millis(1_700_000_000_123).unwrap()
}

/// 32 bytes that count up from `first`.
fn bytes(first: u8) -> [u8; 32] {
    std::array::from_fn(|place| first + place as u8)
}

pub fn hex(first: u8) -> Value {
    bytes(first).map(|byte| format!("{byte:02x}")).concat().into()
}

pub fn the<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

pub fn named<M, const N: usize>(samples: [(&str, M); N]) -> Samples<M> {
    samples.map(|(name, message)| (name.to_owned(), message)).into()
}

/// A sample for each of these variants of the enum `name`.
pub fn each<T: Debug>(
    name: &str,
    variants: impl IntoIterator<Item = T>,
    carry: impl Fn(T) -> Reply,
) -> Samples<Reply> {
    variants.into_iter().map(|variant| (format!("{name}.{variant:?}"), carry(variant))).collect()
}
