//! The lobby without a server: how it looks, and what its keys send.

use craps_protocol::{
    Challenge, Chat, Doing, Game, ListedTable, Person, Place, RuleChoices, Rules, ServerKey,
};
use insta::assert_snapshot;

use super::{
    FULL, draw, inputs,
    scene::{NAMES, usual_invite},
    shown, text,
};
use crate::{
    data::{DataDir, Mutes},
    lobby_client::{LobbyUpdate, LobbyView},
    screen::{
        canvas::{Canvas, LEAST, Page, theme::Theme},
        display::input::Input,
        lobby::{Lobby, LobbyPage, Move, Purpose},
        menu::Menu,
    },
    text::lobby_command::{
        LobbyAction::{Join, Leave, Sit, Watch},
        LobbyCommand,
    },
};

/// Seen by Fay. The tables are, in order, a practice match, a match and a free seat.
pub(super) struct Room {
    pub page: Lobby,
    pub view: LobbyView,
    mutes: Mutes,
    _folder: tempfile::TempDir,
}

pub(super) fn table(id: &str, players: &[&str], wins: &[u64]) -> ListedTable {
    ListedTable {
        table: id.parse().unwrap(),
        players: players.iter().map(|name| name.parse().unwrap()).collect(),
        wins: wins.iter().copied().collect(),
        to: 3,
        fair: true,
        watchers: 0,
        game: Default::default(),
        chips: Default::default(),
        unusual: Default::default(),
    }
}

fn tables(names: [&str; 2]) -> Vec<ListedTable> {
    vec![
        ListedTable { watchers: 4, ..table("K7F3Q2", &names, &[2, 1]) },
        table("MDX4B6", &["Christopher"], &[]),
        ListedTable { to: 10, fair: false, ..table("HZ5AK7", &["Dee", "Eli"], &[0, 7]) },
    ]
}

impl Page for Room {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        LobbyPage { lobby: &self.page, view: &self.view, mutes: &self.mutes }.draw(canvas);
    }
}

impl Room {
    pub(super) fn new(names: [&str; 2]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut room = Self {
            page: Lobby::new(usual_invite().address, Purpose::Play),
            view: LobbyView::new("Fay".parse().unwrap(), Vec::new()),
            mutes: DataDir::new(folder.path().into()).mutes_at(ServerKey::of(b"a certificate")),
            _folder: folder,
        };
        room.view.tables = tables(names).into_iter().map(|row| (row.table, row)).collect();
        names.into_iter().for_each(|name| room.add(name, Doing::Playing));
        ["Fay", "Hal", "Gus"].into_iter().for_each(|name| room.add(name, Doing::Idle));
        room.add("Ivy", Doing::Watching);
        room.arrive();
        room
    }

    fn arrive(&mut self) {
        let (name, text) = ("Hal".parse().unwrap(), "Who is up for one?".parse().unwrap());
        self.page.take(LobbyUpdate::Arrived(vec![Chat { seat: None, name, text }]), &self.view);
    }

    fn add(&mut self, name: &str, doing: Doing) {
        let id = self.view.people.len() as u64;
        let person =
            Person { id, name: name.parse().unwrap(), claimed: id.is_multiple_of(2), doing };
        self.view.people.insert(id, person);
    }

    pub(super) fn challenged(mut self, from: &str) -> Self {
        let (to, rules) = (self.view.name.clone(), Rules::default());
        let offer = Challenge { from: from.parse().unwrap(), to, rules };
        self.view.challenges.push(offer.clone());
        let alert = self.page.take(LobbyUpdate::Challenged(offer), &self.view);
        assert_eq!(alert, Some(format!("{from} challenges you")));
        self
    }

    pub(super) fn with(mut self, keys: &str) -> Self {
        assert_eq!(self.keys(keys), []);
        self
    }

    pub(super) fn keys(&mut self, keys: &str) -> Vec<Move> {
        inputs(keys).filter_map(|input| self.page.press(&input, &self.view, &self.mutes)).collect()
    }
}

pub(super) fn typed(line: &str) -> Move {
    let Ok(LobbyCommand::Do(action)) = LobbyCommand::parse(line) else { panic!("{line}") };
    Move::Do(action)
}

#[test]
fn people_tables_and_chat() {
    assert_snapshot!(shown(&Room::new(NAMES)));
}

#[test]
fn a_challenge() {
    assert_snapshot!(shown(&Room::new(NAMES).challenged("Hal").with("\ta")));
}

#[test]
fn smallest_in_ascii() {
    let theme = Theme { colour: false, unicode: false, ..FULL };
    let room = || Room::new(NAMES);
    let rooms = [
        room(),
        room().with("\t"),
        room().challenged("Hal"),
        room().with("n\n\n"),
        room().with("?"),
    ];
    assert_snapshot!(rooms.map(|room| text(&draw(&room, LEAST, theme))).join("\n\n"));
}

#[test]
fn keys_do_what_the_typed_commands_do() {
    let free = "MDX4B6".parse().unwrap();
    let private = || {
        Move::Do(Sit {
            place: Place::New { rules: RuleChoices::default(), private: true },
            game: Some(Game::CASINO),
        })
    };
    let ways: [(&str, &str, &dyn Fn() -> Move); 11] = [
        ("a\n", "accept Hal\n", &|| typed("accept Hal")),
        ("y\n", "accept Hal\n", &|| typed("accept Hal")),
        ("d\n", "decline Hal\n", &|| typed("decline Hal")),
        ("\t↓m\n", "mute Hal\n", &|| typed("mute Hal")),
        ("t hello\n", "say hello\n", &|| typed("say hello")),
        ("t\nhello\n", "say\nhello\n", &|| typed("say hello")),
        ("\t\n→↓9\n", "challenge Gus --game casino --rolls 9\n", &|| {
            typed("challenge Gus --game casino --rolls 9")
        }),
        ("↓↓\n", "join md\n", &|| Move::Do(Join(free))),
        ("↓↓w\n", "/watch md\n", &|| Move::Do(Watch(free))),
        ("p\n→\n", "join --private --game casino\n", &private),
        ("q\n", "quit\n", &|| Move::Do(Leave)),
    ];
    for (keys, line, meant) in ways {
        for way in [keys, line] {
            assert_eq!(Room::new(NAMES).challenged("Hal").keys(way), [meant()], "{way:?}");
        }
    }
}

#[test]
fn a_stray_word_a_paste_or_a_held_key_sends_nothing() {
    for stray in [
        "anyone here\n",
        "darn\n",
        "a b\n",
        "no\n",
        "cool\n",
        "aaaaaaaa\n",
        "\tcccc\n",
        "quite\n",
        "⎋⎋",
    ] {
        assert_eq!(Room::new(NAMES).challenged("Hal").with("↓↓").keys(stray), [], "{stray:?}");
    }
    let mut room = Room::new(NAMES).challenged("Hal");
    let paste = Input::Paste("accept\n".to_owned());
    assert_eq!(room.page.press(&paste, &room.view, &room.mutes), None);
    assert!(shown(&room).contains("› accept"), "{}", shown(&room));
}

#[test]
fn the_foot_says_what_enter_does_at_any_size() {
    let cases = [
        ("", "watch"),
        ("↓↓", "play"),
        ("\t", "challenge Gus"),
        ("a", "accept Hal"),
        ("q", "leave"),
    ];
    for (keys, does) in cases {
        let page = text(&draw(&Room::new(NAMES).challenged("Hal").with(keys), LEAST, FULL));
        assert!(page.lines().last().unwrap().contains(&format!("Enter {does}")), "{page}");
    }
}

#[test]
fn a_challenge_shows_over_the_form_and_the_help() {
    for keys in ["\t\n", "?"] {
        let room = Room::new(NAMES).with(keys);
        assert!(!shown(&room).contains("challenges you"), "{}", shown(&room));
        let page = shown(&room.challenged("Hal"));
        assert!(page.contains("Hal challenges you. Esc shows it."), "{page}");
    }
}

#[test]
fn a_sentence_is_said_on_a_second_enter() {
    let mut room = Room::new(NAMES).with("↓↓good evening\n");
    assert_eq!(room.keys("\n"), [typed("say good evening")]);
}

#[test]
fn a_table_like_one_that_waits_is_offered_that_one() {
    let asked = || Room::new(NAMES).with("n\n\n");
    assert_eq!(asked().keys("y\n"), [Move::Do(Join("MDX4B6".parse().unwrap()))]);
    assert!(matches!(asked().keys("n\n")[..], [Move::Do(Sit { place: Place::New { .. }, .. })]));
    assert!(matches!(Room::new(NAMES).keys("n\n↓5\n")[..], [Move::Do(Sit { .. })]));
}

#[test]
fn your_own_table_is_marked_and_enter_takes_the_seat_back() {
    let (mut room, own) = (Room::new(NAMES), "K7F3Q2".parse().unwrap());
    assert_eq!(room.keys("↓\n↓"), [Move::Do(Watch(own))]);
    room.view.own.push(own);
    room.arrive();
    assert!(shown(&room).contains("▶ K7F3Q2  Ana v Bo (your seat)"), "{}", shown(&room));
    assert_eq!(shown(&room).matches("Who is up").count(), 1);
    assert_eq!(room.keys("\n"), [Move::Do(Join(own))]);
}

#[test]
fn enter_does_not_go_to_the_table_that_took_the_marked_ones_row() {
    let mut room = Room::new(NAMES).with("↓");
    room.view.tables.remove(&"K7F3Q2".parse().unwrap());
    assert_eq!(room.keys("\n"), []);
    assert_eq!(room.keys("\n"), [Move::Do(Join("MDX4B6".parse().unwrap()))]);
}

#[test]
fn in_a_crowd_the_mark_stays_on_its_person_and_arrivals_stay_out_of_the_chat() {
    let mut room = Room::new(NAMES).with("\t⇲");
    (0..1000).for_each(|n| room.add(&format!("Guest {n}"), Doing::Idle));
    let came = vec!["Guest 7".parse().unwrap()];
    room.page.take(LobbyUpdate::Changed { came, went: Vec::new() }, &room.view);
    let page = shown(&room);
    assert!(
        page.contains("▶ Ivy") && page.contains("People: 1006") && !page.contains("is here"),
        "{page}"
    );
}

#[test]
fn the_mark_stays_on_its_person_when_the_server_has_restarted() {
    let mut room = Room::new(NAMES).with("\t↓");
    assert!(shown(&room).contains("▶ Hal"), "{}", shown(&room));
    room.view.people.clear();
    ["Hal", "Fay", "Gus"].into_iter().for_each(|name| room.add(name, Doing::Idle));
    room.arrive();
    assert!(shown(&room).contains("▶ Hal"), "{}", shown(&room));
}

#[test]
fn the_menu_offers_a_held_seat_first() {
    let mut menu = Menu::default();
    menu.seats.push(super::scene::invite("192.168.1.20", Some("K7F3Q2")));
    assert!(
        shown(&menu).contains("▶ 0 Back to your seat      K7F3Q2 at 192.168.1.20"),
        "{}",
        shown(&menu)
    );
}
