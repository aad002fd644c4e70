//! Tournaments without a server: the lobby's strip, the page, the podium and a tournament's table.

use std::time::{Duration, Instant};

use craps_protocol::{
    Game, ListedTable, LobbyNews, Place, Reply, Seat, Time,
    tournament::{
        Brief, Command, Entrant, Heading, Out, Outcome, Pairing, State, Tournament, Wait,
        usual_rules,
    },
};
use insta::assert_snapshot;

use super::{
    FULL, draw,
    lobby::{Room, table, typed},
    scene::{LONG_NAMES, NAMES, Scene, usual_invite},
    shown, text,
};
use crate::{
    screen::{
        canvas::{LEAST, theme::Theme},
        lobby::Move,
        shared::Between,
        tournament::{Scoreboard, Viewpoint},
    },
    session::Update,
    text::{lobby_command::LobbyAction, tournament::tie_for_final},
};

const ASCII: Theme = Theme { colour: false, unicode: false, ..FULL };
const SEVEN: [&str; 7] = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus"];

fn open(organiser: &str, players: &[&str]) -> Tournament {
    let mut tournament = Tournament::new(Heading {
        id: "T7F3Q2".parse().unwrap(),
        name: "Friday Night".parse().unwrap(),
        organiser: organiser.parse().unwrap(),
        at: Time::default(),
        rules: usual_rules(),
        rounds: 3,
        pause: 10,
        state: State::Open,
        round: 0,
        wait: None,
        paused: false,
        players: players.len() as u32,
        notice: Some("Pizza comes after round 2".parse().unwrap()),
        champion: None,
    });
    let entrant = |name: &&str| Entrant { name: name.parse().unwrap(), out: None };
    tournament.entrants = players.iter().map(entrant).collect();
    tournament
}

/// The match goes on if it has no `score`.
fn pair(tournament: &mut Tournament, players: &[u16], score: &[u64]) {
    let outcome = match score {
        _ if players.len() == 1 => Some(Outcome::Won(Seat::ZERO)),
        [ours, theirs] if ours == theirs => Some(Outcome::Drawn),
        [ours, theirs] => Some(Outcome::Won(Seat::BOTH[usize::from(ours < theirs)])),
        _ => None,
    };
    tournament.pairings.push(Pairing {
        round: tournament.heading.round,
        players: players.iter().copied().collect(),
        table: outcome.is_none().then(|| "K7F3Q2".parse().unwrap()),
        match_id: Some("k7f3q2mdx4b6hz5a".parse().unwrap()),
        outcome,
        score: score.iter().copied().collect(),
    });
}

/// Ana and Cy still play, Fay has won her match, and Dee has left.
fn second_round(players: &[&str]) -> Tournament {
    let mut it = open("Ana", players);
    (it.heading.state, it.heading.round) = (State::Playing, 1);
    pair(&mut it, &[0, 1], &[540, 410]);
    pair(&mut it, &[2, 3], &[1200, 0]);
    pair(&mut it, &[4, 5], &[500, 500]);
    it.heading.round = 2;
    pair(&mut it, &[0, 2], &[]);
    pair(&mut it, &[1, 5], &[380, 615]);
    pair(&mut it, &[6], &[]);
    it.entrants[3].out = Some(Out::Left);
    it
}

/// Ana, who is behind Fay in the ranking, has beaten her in the final.
fn finished(players: &[&str]) -> Tournament {
    let mut it = second_round(players);
    it.pairings[3].outcome = Some(Outcome::Abandoned);
    (it.heading.state, it.heading.round) = (State::Finished, 4);
    pair(&mut it, &[5, 0], &[455, 720]);
    it.heading.champion = it.name(0).cloned();
    it
}

fn told(mut room: Room, tournament: &Tournament) -> Room {
    let live = table("K7F3Q2", &["Ana", "Cy"], &[]);
    let chips = [525, 530].into_iter().collect();
    room.view.tables.insert(live.table, ListedTable { game: Game::CASINO, chips, ..live });
    let pages = tournament.whole().into_iter().map(|page| Reply::Tournament(Box::new(page)));
    for reply in [Reply::Lobby(LobbyNews::UpToDate)].into_iter().chain(pages) {
        if let Some(update) = room.view.apply(reply, Duration::ZERO) {
            room.page.take(update, &room.view);
        }
    }
    room
}

fn room(tournament: &Tournament) -> Room {
    told(Room::new(NAMES), tournament)
}

fn podium() -> Room {
    told(room(&second_round(&SEVEN)), &finished(&SEVEN))
}

#[test]
fn from_a_newcomers_lobby_to_the_podium() {
    // Afresh for each drawing, since confetti falls in real time from a podium's first.
    let rooms = || {
        [
            room(&open("Ana", &SEVEN[..3])),
            room(&open("Fay", &SEVEN[..3])),
            Room::new(NAMES).with("o\n"),
            room(&second_round(&SEVEN)),
            podium(),
        ]
    };
    assert_snapshot!(rooms().iter().map(shown).collect::<Vec<_>>().join("\n\n"));
    let smallest = rooms().map(|room| text(&draw(&room, LEAST, ASCII)));
    assert_snapshot!("smallest_in_ascii", smallest.join("\n\n"));
}

#[test]
fn a_shared_screen_fills_a_large_window() {
    let mut between = second_round(&SEVEN);
    between.pairings[3].outcome = Some(Outcome::Abandoned);
    between.heading.wait = Some(Wait::Pause(10_000));
    let (viewpoint, address) = (Viewpoint::new(between.heading.id), usual_invite().address);
    let board = Scoreboard {
        tournament: &between,
        tables: &Default::default(),
        you: None,
        viewpoint: &viewpoint,
        pause_left: Some(Duration::from_millis(6400)),
        link: Some("https://dice.example.org/tournament/T7F3Q2".to_owned()),
        now: Instant::now(),
    };
    assert!(board.next_change(FULL) < Some(board.now + Duration::from_millis(410)));
    let page = Between { board: Some(board), address: &address, is_live: true };
    assert_snapshot!(text(&draw(&page, (120, 36), FULL)));
    let at_width = |width| text(&draw(&page, (width, 24), FULL));
    assert!(at_width(44).contains(" https://dice.example.org/tournament/T7F3Q2"));
    assert!(!at_width(43).contains("https"), "a part of a link is of no use");
}

#[test]
fn a_table_shows_its_round_and_the_ranking() {
    let tournament = second_round(&SEVEN);
    let brief = Brief { heading: tournament.heading.clone(), rows: tournament.ranking() };
    let scene = Scene::usual().told(Update::Tournament(Box::new(brief)));
    assert_snapshot!(shown(&scene.table));
}

#[test]
fn every_page_fits_every_size_with_the_longest_names() {
    let players = [&LONG_NAMES[..], &SEVEN[2..]].concat();
    let playing = || room(&second_round(&players));
    let rooms = [
        room(&open("Ana", &players[..2])),
        playing(),
        playing().challenged("Hal"),
        told(playing(), &finished(&players)),
        told(playing(), &finished(&players)).challenged("Hal"),
    ];
    for size in [LEAST, (41, 19), (79, 40), (80, 22), (132, 15), (200, 60)] {
        for (room, theme) in rooms.iter().flat_map(|room| [(room, FULL), (room, ASCII)]) {
            let page = text(&draw(room, size, theme));
            assert!(page.contains("Friday Night") && (theme.unicode || page.is_ascii()), "{page}");
        }
    }
}

#[test]
fn letters_and_short_words_give_the_tournaments_commands() {
    let tournament = open("Fay", &SEVEN[..3]);
    let id = tournament.heading.id;
    let cases = [
        ("e\n", Command::Enter(id)),
        ("\n", Command::Enter(id)),
        ("⎋e\n", Command::Enter(id)),
        ("Start\n", Command::Start(id)),
        ("pause\n", Command::Pause(id)),
        ("remove Bo\n", Command::Remove(id, "Bo".parse().unwrap())),
        ("notice Hi all\n", Command::Notice(id, "Hi all".parse().unwrap())),
        ("tournament cancel\n", Command::Cancel(id)),
    ];
    for (keys, command) in cases {
        let meant = Move::Do(LobbyAction::Tournament(command));
        assert_eq!(room(&tournament).keys(keys), [meant], "{keys:?}");
    }
    assert_eq!(room(&tournament).keys("start without me\n"), []);
    assert_eq!(room(&open("Ana", &[])).keys("start\n"), []);
}

#[test]
fn on_the_page_of_one_that_has_ended_the_keys_are_about_the_one_that_is_on() {
    let mut cancelled = second_round(&SEVEN);
    cancelled.heading.state = State::Cancelled;
    let another = |mut it: Tournament, id: &str, name: &str| {
        (it.heading.id, it.heading.name) = (id.parse().unwrap(), name.parse().unwrap());
        it
    };
    let older = another(finished(&SEVEN), "ZZZZZZ", "Thursday");
    let new =
        another(second_round(&["Ana", "Bo", "Cy", "Dee", "Eli", "Hal", "Gus"]), "SAT234", "Sat");
    for ended in [finished(&SEVEN), cancelled] {
        let old_page = || {
            let before = told(told(room(&older), &second_round(&SEVEN)), &ended);
            assert!(!shown(&before).contains("is on now"));
            told(before, &new)
        };
        let page = shown(&old_page());
        assert!(page.starts_with(" CRAPS   Friday Night"), "{page}");
        assert!(page.contains("Sat is on now. Type e and Enter to play; g shows it."), "{page}");
        let enter = LobbyAction::Tournament(Command::Enter(new.heading.id));
        assert_eq!(old_page().keys("e\n"), [Move::Do(enter)]);
        assert_eq!(
            old_page().keys("w\n"),
            [Move::Do(LobbyAction::Watch("K7F3Q2".parse().unwrap()))]
        );
        assert!(shown(&old_page().with("g\n")).starts_with(" CRAPS   Sat"));
        assert_eq!(old_page().keys("\n\n"), [], "stray keys enter nobody");
    }
}

#[test]
fn a_tie_for_the_final_is_explained_from_the_end_of_the_last_round() {
    let tie = |one: &str, other: &str| {
        Some(format!("{one} ties with {other}, and goes ahead for entering earlier."))
    };
    let mut it = open("Ana", &SEVEN[..5]);
    (it.heading.state, it.heading.round, it.heading.rounds) = (State::Playing, 1, 1);
    pair(&mut it, &[0, 4], &[1, 2]);
    pair(&mut it, &[1, 2], &[1, 1]);
    assert_eq!(tie_for_final(&it), None, "a round is still on");
    it.heading.state = State::Final;
    assert_eq!(tie_for_final(&it), tie("Bo", "Cy"));
    assert!(crate::text::tournament::page(&it, None).contains(&tie("Bo", "Cy").unwrap()));
    it.entrants[2].out = Some(Out::Left);
    assert_eq!(tie_for_final(&it), None, "Cy has left");

    (it.entrants[2].out, it.heading.round) = (None, 2);
    pair(&mut it, &[4, 2], &[]);
    assert_eq!(tie_for_final(&it), None, "Bo was away, so Cy needed no tie");

    let mut level = open("Ana", &SEVEN[..4]);
    level.heading.state = State::Final;
    assert_eq!(tie_for_final(&level), tie("Bo", "2 others"));
    let html = crate::web::pages::tournament_file(&finished(&SEVEN), None);
    assert!(html.contains(&tie("Ana", "Cy").unwrap()));
}

#[test]
fn the_form_gives_what_the_typed_command_gives() {
    let cases = [
        ("o\n\n", "Fay's tournament"),
        ("tournament new\nCup↓2↓0↓↓5\n", "Cup --rounds 2 --pause 0 --rolls 5"),
        ("o\nCup↓↓↓→↓2\n", "Cup --game classic --to 2"),
    ];
    for (keys, line) in cases {
        let meant = Room::new(NAMES).keys(&format!("tournament new {line}\n"));
        assert!(matches!(meant[..], [Move::Do(LobbyAction::Tournament(_))]), "{line}");
        assert_eq!(Room::new(NAMES).keys(keys), meant, "{keys:?}");
    }
    assert!(shown(&Room::new(NAMES).with("o\n↑↑0\n")).contains("Clock: "));
}

#[test]
fn a_form_offers_the_hosts_game_and_then_its_last_answers() {
    let mut room = Room::new(NAMES);
    room.view.suggested = Some(Game::Casino { rolls: Some(8) });
    let rolls = |moves: Vec<Move>| match moves[..] {
        [Move::Do(LobbyAction::Sit { place: Place::New { .. }, game })] => game?.rolls(),
        _ => None,
    };
    assert_eq!(rolls(room.keys("n\n\n")), Some(8));
    assert_eq!(rolls(room.keys("n\n↓12\n")), Some(12));
    assert_eq!(room.keys("\t\n\n"), [typed("challenge Gus --game casino --rolls 12")]);
    assert_eq!(rolls(room.keys("p\n↓5\n")), Some(5), "typing replaces the last answer");
    assert_eq!(rolls(room.keys("p\n↓⌫\n")), Some(8));
}

#[test]
fn a_ranking_of_256_scrolls_and_keeps_your_row() {
    let names: Vec<_> = (0..255).map(|n| format!("Bot {n}")).collect();
    let mut players: Vec<_> = names.iter().map(String::as_str).collect();
    players.insert(100, "Fay");
    let mut room = room(&open("Ana", &players));
    for (keys, part) in [("", "Bot 0 "), ("⇲", "Bot 254"), ("↑", "↓ 1 more")] {
        room = room.with(keys);
        assert!(
            shown(&room).contains(part) && shown(&room).contains("Fay (you)"),
            "{}",
            shown(&room)
        );
    }
}

#[test]
fn the_page_comes_back_with_each_round_and_leads_an_idle_player_to_a_match() {
    let mut room = room(&open("Ana", &SEVEN)).with("⎋");
    assert!(shown(&room).contains("Tables:"));
    room = told(room, &second_round(&SEVEN)).with("t hel");
    let (now, later) = (Instant::now(), Duration::from_secs(60));
    let shows =
        |room: &mut Room| [now, now + later].map(|at| room.page.match_to_show(&room.view, at));
    assert_eq!(shows(&mut room), [None, None], "she is typing");
    assert_eq!(shows(&mut room.with("⎋")), [None, "K7F3Q2".parse().ok()]);
}
