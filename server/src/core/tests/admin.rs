//! The host's controls and caps, with guests at addresses of their own.

use craps_protocol::{LobbyNews, RuleChoices};

use super::{
    room::{Room, name, new_table, token},
    *,
};

const HOME: &str = "203.0.113.7";
const ELSEWHERE: &str = "203.0.113.8";
const SHARED: &str = "127.0.0.1";

fn lobby(text: &str) -> impl FnOnce(Token) -> Request {
    let name = name(text);
    |token| Request::EnterLobby { token, name }
}

fn sit(text: &str, place: Place) -> impl FnOnce(Token) -> Request {
    let name = name(text);
    |token| Request::Sit { token, name, place }
}

fn refusal(replies: &[Reply]) -> Option<Code> {
    replies.iter().find_map(|reply| match reply {
        Reply::Refused(why) => Some(why.code),
        _ => None,
    })
}

impl Room {
    /// The guest, and why they were refused.
    fn come(
        &mut self,
        version: Version,
        from: &str,
        ask: impl FnOnce(Token) -> Request,
    ) -> (Peer, Option<Code>) {
        (self.version, self.origin) = (version, Origin::Address(from.parse().unwrap()));
        let peer = self.connect();
        self.send(peer, ask(token(peer.0)));
        (peer, refusal(&self.told(peer)))
    }

    fn order(&mut self, action: AdminAction) {
        self.core.administer(action, at(0)).unwrap();
    }
}

#[test]
fn a_ban_covers_every_spelling_and_an_address_that_is_not_shared() {
    for (from, neighbour) in [(HOME, Some(Code::Banned)), (SHARED, None)] {
        let mut room = Room::new();
        let (pest, _) = room.come(Version::V2, from, lobby("Pest"));
        room.hang_up(pest);
        room.order(AdminAction::Ban(name("pest")));
        assert_eq!(room.come(Version::V2, ELSEWHERE, lobby("P EST")).1, Some(Code::Banned));
        assert_eq!(room.come(Version::V2, from, lobby("Cy")).1, neighbour);
        assert_eq!(room.come(Version::V2, ELSEWHERE, lobby("Ana")).1, None);
        room.order(AdminAction::Pardon(name("PEST")));
        assert_eq!(room.come(Version::V2, from, lobby("Pest")).1, None);
    }
}

#[test]
fn a_version_1_player_is_muted_and_banned_in_messages_that_it_has() {
    let mut room = Room::new();
    let (pest, _) = room.come(Version::V1, HOME, sit("Pest", Place::Any));
    room.order(AdminAction::Mute(name("Pest")));
    room.send(pest, Request::Say("boo".parse().unwrap()));
    room.order(AdminAction::Ban(name("Pest")));
    let told = room.told(pest);
    let notice = |reply: &&Reply| matches!(reply, Reply::Chat(chat) if chat.text.to_string() == names::MUTED);
    assert_eq!(told.iter().filter(notice).count(), 2, "{told:?}");
    assert_eq!(refusal(&told), Some(Code::BadRequest));
    assert!(told.iter().all(|reply| reply.since() == Version::V1));
    assert_eq!(room.core.open_count(), 0);
}

#[test]
fn a_muted_name_is_not_heard_on_a_second_connection() {
    let mut room = Room::new();
    let (ana, _) = room.come(Version::V2, HOME, lobby("Ana"));
    room.come(Version::V2, ELSEWHERE, lobby("Pest"));
    room.order(AdminAction::Mute(name("Pest")));
    let (pest, _) = room.come(Version::V2, ELSEWHERE, lobby("pest"));
    let heard = |room: &mut Room| {
        let challenge = Request::Challenge {
            to: name("Ana"),
            game: Game::Classic,
            rules: RuleChoices::default(),
        };
        room.send(pest, Request::Say("boo".parse().unwrap()));
        room.send(pest, challenge);
        let is_speech = |reply: &&Reply| {
            matches!(reply, Reply::Chat(_) | Reply::Lobby(LobbyNews::Challenged(_)))
        };
        room.told(ana).iter().filter(is_speech).count()
    };
    assert_eq!(heard(&mut room), 0);
    room.order(AdminAction::Pardon(name("Pest")));
    assert_eq!(heard(&mut room), 2);
}

#[test]
fn newcomers_are_not_shown_what_a_muted_or_banned_person_said() {
    for action in [AdminAction::Mute, AdminAction::Ban] {
        let mut room = Room::new();
        let (ana, pest) = (room.enter("Ana"), room.enter("Pest"));
        let waiting = room.sit("Bo", new_table(false));
        let table = room.table_of(waiting);
        let heckler = room.watch("Pest", table);
        for (peer, text) in [(ana, "hi"), (pest, "boo"), (waiting, "hello"), (heckler, "hiss")] {
            room.say(peer, text);
        }
        room.order(action(name("pest")));
        let (cy, dee) = (room.enter("Cy"), room.sit("Dee", Place::Table(table)));
        assert_eq!([room.chat(cy), room.chat(dee)], [["hi"], ["hello"]]);
    }
}

#[test]
fn caps_hold_for_new_tables_and_challenges() {
    let mut room = Room::new();
    room.core.tables.set_caps(Caps { clock: Some(30), grace: Some(60), tables_per_address: None });
    room.come(Version::V2, HOME, lobby("Ana"));
    let (bo, _) = room.come(Version::V2, HOME, lobby("Bo"));
    let above = Some(Code::BadRules);
    for (clock, grace, wanted) in [(30, 60, None), (31, 60, above), (0, 60, above), (30, 61, above)]
    {
        let mut rules = RuleChoices::default();
        (rules.clock, rules.grace) = (Some(clock), Some(grace));
        let place = Place::New { rules: rules.clone(), private: false };
        assert_eq!(room.come(Version::V2, HOME, sit("Cy", place)).1, wanted);
        room.send(bo, Request::Challenge { to: name("Ana"), game: Game::CASINO, rules });
        assert_eq!(refusal(&room.told(bo)), wanted);
    }
}

#[test]
fn a_table_counts_against_its_openers_address_until_it_closes() {
    let mut room = Room::new();
    room.core.tables.set_caps(Caps { tables_per_address: Some(1), ..Caps::default() });
    let open = |room: &mut Room, from| {
        let place = Place::New { rules: RuleChoices::default(), private: true };
        let (peer, refused) = room.come(Version::V2, from, sit("Cy", place));
        room.hang_up(peer);
        refused
    };
    assert_eq!([HOME, HOME].map(|from| open(&mut room, from)), [None, Some(Code::Limit)]);
    let label = room.core.tables.open().keys().next().unwrap().label().parse().unwrap();
    room.order(AdminAction::Close(label));
    assert_eq!([HOME, SHARED, SHARED].map(|from| open(&mut room, from)), [None; 3]);
}
