//! A password keeps a whole server secret, and a private table is known only by its invite.

use craps_protocol::{
    CloseReason, Code, MatchId, Name, Password, Place, Reply, Request, RuleChoices, Secret, Step,
    TableId, Token, wire::Message,
};

use crate::support::{Ended, Program, Server, Wire, World, text};

const PASSWORD: [&str; 2] = ["--password", "open sesame"];

/// A match in progress between Anastasia and Boris.
struct Hidden {
    table: TableId,
    invite: String,
    id: MatchId,
    players: [Program; 2],
    server: Server,
    world: World,
}

impl Hidden {
    /// The server and both players are given `shared`, and whoever opens the table `opening` too.
    fn new(shared: &[&str], opening: &[&str]) -> Self {
        let world = World::new();
        let server = world.server(shared);
        let (mut owner, seated) =
            world.sit("Anastasia", &server.invite, &[shared, opening].concat());
        let invite = text(&seated["invite"]);
        let (guest, _) = world.sit("Boris", &invite, shared);
        let id = text(&owner.event("match_started")["match"]).parse().unwrap();
        let table = text(&seated["table"]).parse().unwrap();
        Self { table, invite, id, players: [owner, guest], server, world }
    }

    fn run(&self, args: &[&str]) -> Ended {
        self.world.run("Eve", args)
    }

    #[track_caller]
    fn is_not_in(&self, ended: &Ended) {
        for secret in ["Anastasia", "Boris", self.table.label(), self.id.as_str()] {
            assert!(!ended.printed().contains(secret), "{secret} is in {ended:#?}");
        }
    }
}

/// Each kind of request but the ping and the hello.
fn every_request(table: TableId, id: MatchId) -> Vec<Request> {
    let token = || Token::random(&mut rand::rng());
    let name = || "Eve".parse::<Name>().unwrap();
    let (step, reveal) =
        (Step { match_id: id, seq: 0 }, Secret::random(&mut rand::rng()).reveal(0));
    let new = Place::New { rules: RuleChoices::default(), private: false };
    vec![
        Request::Sit { token: token(), name: name(), place: Place::Table(table) },
        Request::Resume { token: token(), table, seen: None },
        Request::Resume { token: token(), table, seen: Some(step) },
        Request::Watch { table, name: name(), seen: None },
        Request::Watch { table, name: name(), seen: Some(step) },
        Request::Ready { after: Some(id), commitment: None },
        Request::Wager { step, amount: 1 },
        Request::Roll { step, reveal: None },
        Request::Share { step, reveal },
        Request::Resign(id),
        Request::Leave,
        Request::Say("hello".parse().unwrap()),
        Request::Tables { after: None },
        Request::Matches { player: None, before: None },
        Request::Matches { player: "Anastasia".parse().ok(), before: None },
        Request::Matches { player: None, before: Some(id) },
        Request::Fetch(id),
        Request::Sit { token: token(), name: name(), place: Place::Any },
        Request::Sit { token: token(), name: name(), place: new },
    ]
}

/// Sends `requests` without waiting for an answer, and requires one refusal and then the end.
#[track_caller]
fn is_turned_away(server: &Server, requests: &[Request], code: Code) {
    let mut wire = Wire::greet(&server.address);
    wire.send_frame(&requests.iter().flat_map(Message::frame).collect::<Vec<_>>());
    let replies: Vec<_> = std::iter::from_fn(|| wire.receive()).take(2).collect();
    let [Reply::Refused(why)] = &replies[..] else { panic!("{requests:?} got {replies:?}") };
    assert_eq!(why.code, code, "{requests:?}");
}

#[test]
fn without_the_password_no_request_is_answered() {
    let hidden = Hidden::new(&PASSWORD, &[]);
    let mut requests = every_request(hidden.table, hidden.id);
    let (token, name) = (Token::random(&mut rand::rng()), "Eve".parse::<Name>().unwrap());
    requests.extend([
        Request::Prove(vec![token.clone()]),
        Request::Claim { name: name.clone(), token: token.clone(), if_free: true },
        Request::EnterLobby { token, name },
        Request::RefreshLobby,
        Request::ListTables { after: None },
        Request::ListMatches { player: None, versus: None, before: None },
        Request::Standings { filter: Default::default(), skip: 0 },
        Request::FindMatch(hidden.id.as_str()[..4].to_owned()),
    ]);
    for request in &requests {
        is_turned_away(&hidden.server, &[Request::Ping, request.clone()], Code::BadRequest);
        let nameless = [Request::Hello { password: None }, request.clone()];
        is_turned_away(&hidden.server, &nameless, Code::PasswordNeeded);
    }
    // All behind one hello, since each wrong try makes the next one wait.
    let wrong = Request::Hello { password: Some(Password("open".into())) };
    is_turned_away(&hidden.server, &[vec![wrong], requests].concat(), Code::WrongPassword);
}

const COMMANDS: [&[&str]; 10] = [
    &["lobby"],
    &["claim", "--name", "Eve"],
    &["standings", "--json"],
    &["join"],
    &["tables"],
    &["watch"],
    &["matches", "--server"],
    &["replay", "--server"],
    &["export", "--server"],
    &["verify", "--server"],
];

#[test]
fn every_command_needs_the_right_password() {
    for command in COMMANDS {
        // A server for each, so that no command waits out another's wrong try.
        let hidden = Hidden::new(&PASSWORD, &[]);
        let run = |more: &[&str]| hidden.run(&[command, &[&hidden.server.invite], more].concat());
        hidden.is_not_in(&run(&[]).fails(1, "This server has a password"));
        hidden.is_not_in(&run(&["--password", "open"]).fails(1, "The password is wrong"));
        if matches!(command, ["claim" | "standings", ..]) {
            run(&PASSWORD).ok();
        } else if !matches!(command, ["join" | "watch"]) {
            let told = run(&PASSWORD).ok().printed();
            assert!(told.contains("Anastasia") || told.contains(hidden.id.as_str()), "{told}");
        }
    }
}

#[test]
fn a_private_tables_label_answers_as_a_table_that_never_was() {
    let hidden = Hidden::new(&[], &["--private"]);
    let (label, guess) = (hidden.table.label().parse().unwrap(), MatchId::random(&mut rand::rng()));
    let mut requests = every_request(label, guess);
    // Not even the match's id turns a label into an invite.
    requests.splice(..0, every_request(label, hidden.id).into_iter().take(5));
    let _visitors: Vec<_> = requests
        .iter()
        .map(|request| {
            let mut wire = Wire::connect(&hidden.server.invite);
            wire.send(request);
            let reply = wire.news();
            let tells_nothing = match &reply {
                Reply::Refused(why) => {
                    matches!(why.code, Code::NoTable | Code::NoMatch | Code::BadRequest)
                }
                Reply::Closed(reason) => *reason == CloseReason::Gone,
                Reply::Tables(rows) => rows.is_empty(),
                Reply::Matches(rows) => rows.is_empty(),
                Reply::Joined(joined) => joined.table != hidden.table,
                _ => false,
            };
            assert!(tells_nothing, "{request:?} got {reply:?}");
            wire
        })
        .collect();
}

#[test]
fn no_command_finds_a_private_match_during_or_after_it() {
    let mut hidden = Hidden::new(&[], &["--private"]);
    let server = hidden.server.invite.clone();
    let look = |hidden: &Hidden| {
        hidden.is_not_in(&hidden.run(&["tables", &server]).ok());
        hidden.is_not_in(&hidden.run(&["matches", "--server", &server]).ok());
        hidden.is_not_in(&hidden.run(&["matches", "--server", &server, "--player", "boris"]).ok());
        hidden.is_not_in(&hidden.run(&["watch", &server]).fails(1, "table"));
        hidden.is_not_in(&hidden.run(&["watch", &server, hidden.table.label()]).fails(1, "table"));
        for command in ["replay", "export", "verify"] {
            let newest = hidden.run(&[command, "--server", &server]);
            hidden.is_not_in(&newest.fails(1, "no public matches"));
        }
    };
    look(&hidden);
    hidden.world.craps("Cy", &["watch", &hidden.invite]).line("Anastasia");

    hidden.players[0].type_line("quit");
    hidden.players[1].event("table_closed");
    look(&hidden);
    let by_id = hidden.run(&["export", hidden.id.as_str(), "--server", &server]).ok();
    assert!(by_id.printed().contains("Anastasia"), "{by_id:?}");
}
