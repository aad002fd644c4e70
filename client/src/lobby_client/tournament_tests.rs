//! What the lobby makes of the tournaments that a server tells of.

use std::time::Duration;

use craps_protocol::{
    Code, Game, ListedTable, LobbyNews, MatchId, Name, Reply, Seat, TableId, Time,
    tournament::{
        Command, Entrant, Heading, Outcome, Pairing, State, Tournament, Wait, usual_rules,
    },
};
use rand::{SeedableRng, rngs::StdRng};

use super::{LobbyUpdate, LobbyView, Resolved, Sidelines, ToldTournaments, resolve};
use crate::{
    failure::Kind,
    text::{
        lobby_command::{LobbyAction, LobbyCommand},
        tournament,
    },
};

const PLAYERS: [&str; 5] = ["Ana", "Bo", "李小龍", "Di", "Ed"];

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn table(letter: &str) -> TableId {
    letter.repeat(6).parse().unwrap()
}

fn open(id: &str, organiser: &str, players: &[&str]) -> Tournament {
    let mut tournament = Tournament::new(Heading {
        id: id.parse().unwrap(),
        name: format!("{organiser} Cup").parse().unwrap(),
        organiser: name(organiser),
        at: Time::default(),
        rules: usual_rules(),
        rounds: 1,
        pause: 10,
        state: State::Open,
        round: 0,
        wait: None,
        paused: false,
        players: players.len() as u32,
        notice: None,
        champion: None,
    });
    tournament.entrants.extend(players.iter().map(|it| Entrant { name: name(it), out: None }));
    tournament
}

fn pairing(round: u32, players: &[u16], at: Option<&str>) -> Pairing {
    Pairing {
        round,
        players: players.iter().copied().collect(),
        table: at.map(table),
        match_id: at.map(|_| MatchId::random(&mut StdRng::seed_from_u64(1))),
        outcome: at.is_none().then_some(Outcome::Won(Seat::ZERO)),
        score: Default::default(),
    }
}

/// Ana plays Bo at table A, the next two play at table B, and Ed has the bye.
fn first_round() -> Tournament {
    let mut cup = open("CCCCCC", "Ana", &PLAYERS);
    (cup.heading.state, cup.heading.round) = (State::Playing, 1);
    cup.pairings = vec![
        pairing(1, &[0, 1], Some("A")),
        pairing(1, &[2, 3], Some("B")),
        pairing(1, &[4], None),
    ];
    cup
}

fn win(pairing: &mut Pairing, seat: Seat, score: [u64; 2]) {
    (pairing.outcome, pairing.score) = (Some(Outcome::Won(seat)), score.into_iter().collect());
}

fn lobby_of(own: &str, tournaments: &[&Tournament]) -> LobbyView {
    let mut view = LobbyView::new(name(own), Vec::new());
    tournaments.iter().for_each(|one| assert!(tell(&mut view, one).is_none()));
    view.apply(Reply::Lobby(LobbyNews::UpToDate), Duration::ZERO);
    view
}

fn tell(view: &mut LobbyView, tournament: &Tournament) -> Option<LobbyUpdate> {
    let pages = tournament.whole().into_iter().map(|page| Reply::Tournament(Box::new(page)));
    pages.filter_map(|page| view.apply(page, Duration::ZERO)).last()
}

fn list_table(view: &mut LobbyView, at: &str, chips: [u64; 2]) {
    let row = ListedTable {
        table: table(at),
        players: Default::default(),
        wins: Default::default(),
        to: 3,
        fair: true,
        watchers: 0,
        game: Game::CASINO,
        chips: chips.into_iter().collect(),
        unusual: Default::default(),
    };
    view.tables.insert(row.table, row);
}

fn is_dishonest(update: Option<LobbyUpdate>) -> bool {
    matches!(update, Some(LobbyUpdate::Failed(why)) if why.kind == Kind::Dishonest)
}

#[test]
fn a_tournament_in_pages_is_seen_only_whole() {
    let names: Vec<_> = (0..256).map(|n| format!("P{n}")).collect();
    let cup = open("CCCCCC", "Ana", &names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut view = lobby_of("Bo", &[]);
    let first = Reply::Tournament(Box::new(cup.whole().remove(0)));
    assert!(view.apply(first, Duration::ZERO).is_none());
    assert!(view.tournaments.all().is_empty());
    assert!(matches!(tell(&mut view, &cup), Some(LobbyUpdate::Tournament(_))));
    assert_eq!(view.tournaments.all(), [&cup]);
}

#[test]
fn a_server_cannot_fill_the_view_or_pair_strangers() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut another = |state| {
        let mut one = open("CCCCCC", "Ana", &[]);
        (one.heading.id, one.heading.state) = (craps_protocol::TournamentId::random(rng), state);
        one
    };
    let mut view = lobby_of("Bo", &[&first_round()]);
    assert!(!(0..200).any(|_| is_dishonest(tell(&mut view, &another(State::Cancelled)))));
    assert_eq!((view.tournaments.all().len(), view.tournaments.going().count()), (64, 1));
    assert!((0..200).any(|_| is_dishonest(tell(&mut view, &another(State::Open)))));

    let mut cup = first_round();
    cup.pairings.push(pairing(1, &[5], None));
    assert!(is_dishonest(tell(&mut lobby_of("Bo", &[]), &cup)));
}

#[test]
fn a_command_finds_the_only_tournament_that_fits() {
    let (running, cup) = (first_round(), open("DDDDDD", "Fay", &["Gus"]));
    let meant = |own, line: &str| {
        let view = lobby_of(own, &[&running, &cup]);
        match resolve(LobbyCommand::parse(&format!("tournament {line}")).unwrap(), &view) {
            Ok(Resolved::Tournament(id)) => Ok(id),
            Ok(Resolved::Do(LobbyAction::Tournament(
                Command::Enter(id)
                | Command::Leave(id)
                | Command::Start(id)
                | Command::Remove(id, _),
            ))) => Ok(id),
            Ok(_) => panic!("{line}"),
            Err(why) => Err(why.kind),
        }
    };
    let (running, cup) = (Ok(running.heading.id), Ok(cup.heading.id));
    for (own, line, wanted) in [
        // The other is in its last round.
        ("Zed", "enter", cup),
        ("Zed", "enter cccccc", running),
        ("Zed", "show", Err(Kind::Ambiguous)),
        ("Zed", "show dd", cup),
        ("Zed", "show ana  CUP", running),
        ("Zed", "show EEEEEE", Err(Kind::Refused(Code::NoTournament))),
        ("Zed", "start", Err(Kind::Refused(Code::NotAllowed))),
        ("Bo", "show", running),
        ("Gus", "leave", cup),
        ("Fay", "remove Gus", cup),
    ] {
        assert_eq!(meant(own, line), wanted, "{own}: {line}");
    }
}

#[test]
fn an_older_server_is_named_as_the_reason() {
    let mut view = lobby_of("Bo", &[]);
    view.has_tournaments = false;
    let refused = resolve(LobbyCommand::parse("tournament enter").unwrap(), &view).err().unwrap();
    assert_eq!(refused.kind, Kind::Version);
}

#[test]
fn whoever_has_no_match_is_shown_the_closest_until_they_leave_one() {
    let mut cup = first_round();
    let with_scores = |own, cup: &Tournament| {
        let mut view = lobby_of(own, &[cup]);
        list_table(&mut view, "A", [400, 600]);
        list_table(&mut view, "B", [510, 500]);
        view
    };
    for own in ["Bo", "Zed"] {
        assert_eq!(Sidelines::default().next(&with_scores(own, &cup)), None, "{own}");
    }
    let mut ed = Sidelines::default();
    assert_eq!(ed.next(&with_scores("Ed", &cup)), Some(table("B")));
    ed.note(table("B"));
    win(&mut cup.pairings[1], Seat::ZERO, [510, 500]);
    assert_eq!(ed.next(&with_scores("Ed", &cup)), Some(table("A")));
    ed.note(table("A"));
    // He is back while that match is still going.
    assert_eq!([(); 2].map(|()| ed.next(&with_scores("Ed", &cup))), [None, None]);

    cup.heading.round = 2;
    cup.pairings.push(pairing(2, &[0, 2], Some("F")));
    assert_eq!(ed.next(&with_scores("Ed", &cup)), Some(table("F")));
}

#[test]
fn each_turn_of_a_tournament_is_told_once() {
    let mut told = ToldTournaments::default();
    let mut news = |cup: &Tournament| -> Vec<String> {
        let view = lobby_of("Ed", &[cup]);
        let lines = |(before, now): (Option<Heading>, _)| {
            tournament::news(before.as_ref(), now, &view.name, true)
        };
        told.changes(&view).into_iter().flat_map(lines).collect()
    };
    let mut cup = open("CCCCCC", "Ana", &PLAYERS);
    cup.heading.notice = Some("Pizza at nine".parse().unwrap());
    assert_eq!(
        news(&cup),
        [
            "Tournament Ana Cup (CCCCCC), organised by Ana.",
            "[notice] Ana: Pizza at nine",
            "5 players have entered, and Ana will start it."
        ]
    );
    cup = first_round();
    assert_eq!(
        news(&cup),
        [
            "Round 1 of 1 is being played.",
            "ROUND 1 OF 1  RESULT   TABLE",
            "Ana v Bo      playing  AAAAAA",
            "李小龍 v Di   playing  BBBBBB",
            "Ed            bye",
            "You have a bye, which is worth 2 points."
        ]
    );
    assert_eq!(news(&cup), [""; 0]);

    win(&mut cup.pairings[0], Seat::ZERO, [540, 410]);
    win(&mut cup.pairings[1], Seat::ZERO, [510, 500]);
    (cup.heading.state, cup.heading.wait) = (State::Final, Some(Wait::Pause(9_500)));
    assert_eq!(
        news(&cup),
        [
            "#  PLAYER  POINTS  TIEBREAK",
            "1  Ana     2       0",
            "1  李小龍  2       0",
            "1  Ed      2       0",
            "4  Bo      0       2",
            "4  Di      0       2",
            "李小龍 ties with Ed, and goes ahead for entering earlier.",
            "The final starts in 10 seconds."
        ]
    );

    // Ana was away, so the final was between the next two.
    cup.pairings.push(pairing(2, &[2, 4], Some("F")));
    win(&mut cup.pairings[3], Seat::ZERO.other(), [480, 520]);
    (cup.heading.state, cup.heading.round, cup.heading.wait) = (State::Finished, 2, None);
    cup.heading.champion = Some(name("Ed"));
    let podium = ["Ed is the champion of Ana Cup!", "  1st  Ed", "  2nd  李小龍", "  3rd  Ana"];
    assert!(news(&cup).ends_with(&podium.map(String::from)));
    assert_eq!(tournament::pairings(&cup, str::to_owned)[1], "李小龍 v Ed  Ed won, 520 to 480");
    // Someone who comes later is not told of it.
    assert!(ToldTournaments::default().changes(&lobby_of("Ed", &[&cup])).is_empty());
}

#[test]
fn a_summary_tells_the_leaders_and_the_closest_win() {
    let mut cup = first_round();
    // Bo has won by a forfeit, with fewer chips.
    win(&mut cup.pairings[0], Seat::ONE, [500, 499]);
    assert_eq!(tournament::best_match(&cup), None);
    win(&mut cup.pairings[1], Seat::ZERO, [600, 300]);
    assert_eq!(
        tournament::summary(&cup, None),
        [
            "Craps tournament Ana Cup: 5 players, 1 round and a final.",
            "Round 1 of 1 is being played.",
            "Ranking: 1. Bo (2), 1. 李小龍 (2), 1. Ed (2)",
            "Best match: 李小龍 against Di in round 1 of 1. 李小龍 won, 600 to 300."
        ]
    );
    cup.pairings.push(pairing(2, &[1, 2], Some("F")));
    for (score, best) in [([99, 200], 1), ([100, 200], 3)] {
        win(&mut cup.pairings[3], Seat::ONE, score);
        assert_eq!(tournament::best_match(&cup), Some(&cup.pairings[best]));
    }
}
