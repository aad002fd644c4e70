//! The host's controls and caps, with guests at addresses of their own.

use craps_protocol::{LobbyNews, RuleChoices};

use super::*;

const HOME: &str = "203.0.113.7";
const ELSEWHERE: &str = "203.0.113.8";
const SHARED: &str = "127.0.0.1";

struct Evening {
    tables: Tables,
    guests: u64,
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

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

impl Evening {
    fn new() -> Self {
        let (mode, rng) = (Mode::Lobby { max_tables: 9 }, StdRng::seed_from_u64(1));
        Self { tables: Tables::new(mode, Rules::default(), rng, Vec::new(), at(0)), guests: 0 }
    }

    /// Commits everything, and returns what `peer` is then sent.
    fn told(&mut self, peer: Peer) -> Vec<Reply> {
        while self.tables.take_changes(at(0)).is_some() {
            self.tables.committed(false, at(0));
        }
        let told = self.tables.deliveries().filter(|(to, _)| *to == peer);
        told.filter_map(|(_, delivery)| match delivery {
            Delivery::Frame(frame) => Reply::decode(&frame[4..]).ok(),
            Delivery::Refusal(why) => Some(Reply::Refused(*why)),
            _ => None,
        })
        .collect()
    }

    /// The guest, and why they were refused.
    fn come(
        &mut self,
        version: Version,
        from: &str,
        ask: impl FnOnce(Token) -> Request,
    ) -> (Peer, Option<Code>) {
        self.guests += 1;
        let peer = Peer(self.guests);
        self.tables.arrive(peer, version, Origin::Address(from.parse().unwrap()));
        self.tables.receive(peer, ask(Token::random(&mut StdRng::seed_from_u64(peer.0))), at(0));
        (peer, refusal(&self.told(peer)))
    }

    fn order(&mut self, action: AdminAction) {
        self.tables.administer(action, at(0)).unwrap();
    }
}

#[test]
fn a_ban_covers_every_spelling_and_an_address_that_is_not_shared() {
    for (from, neighbour) in [(HOME, Some(Code::Banned)), (SHARED, None)] {
        let mut evening = Evening::new();
        let (pest, _) = evening.come(Version::V2, from, lobby("Pest"));
        evening.tables.depart(pest, at(0));
        evening.order(AdminAction::Ban(name("pest")));
        assert_eq!(evening.come(Version::V2, ELSEWHERE, lobby("P EST")).1, Some(Code::Banned));
        assert_eq!(evening.come(Version::V2, from, lobby("Cy")).1, neighbour);
        assert_eq!(evening.come(Version::V2, ELSEWHERE, lobby("Ana")).1, None);
        evening.order(AdminAction::Pardon(name("PEST")));
        assert_eq!(evening.come(Version::V2, from, lobby("Pest")).1, None);
    }
}

#[test]
fn a_version_1_player_is_muted_and_banned_in_messages_that_it_has() {
    let mut evening = Evening::new();
    let (pest, _) = evening.come(Version::V1, HOME, sit("Pest", Place::Any));
    evening.order(AdminAction::Mute(name("Pest")));
    evening.tables.receive(pest, Request::Say("boo".parse().unwrap()), at(0));
    evening.order(AdminAction::Ban(name("Pest")));
    let told = evening.told(pest);
    let notice =
        |reply: &&Reply| matches!(reply, Reply::Chat(chat) if chat.text.to_string() == bans::MUTED);
    assert_eq!(told.iter().filter(notice).count(), 2, "{told:?}");
    assert_eq!(refusal(&told), Some(Code::BadRequest));
    assert!(told.iter().all(|reply| reply.since() == Version::V1));
    assert_eq!(evening.tables.open_count(), 0);
}

#[test]
fn a_muted_name_is_not_heard_on_a_second_connection() {
    let mut evening = Evening::new();
    let (ana, _) = evening.come(Version::V2, HOME, lobby("Ana"));
    evening.come(Version::V2, ELSEWHERE, lobby("Pest"));
    evening.order(AdminAction::Mute(name("Pest")));
    let (pest, _) = evening.come(Version::V2, ELSEWHERE, lobby("pest"));
    let heard = |evening: &mut Evening| {
        let challenge = Request::Challenge {
            to: name("Ana"),
            game: Game::Classic,
            rules: RuleChoices::default(),
        };
        evening.tables.receive(pest, Request::Say("boo".parse().unwrap()), at(0));
        evening.tables.receive(pest, challenge, at(0));
        let is_speech = |reply: &&Reply| {
            matches!(reply, Reply::Chat(_) | Reply::Lobby(LobbyNews::Challenged(_)))
        };
        evening.told(ana).iter().filter(is_speech).count()
    };
    assert_eq!(heard(&mut evening), 0);
    evening.order(AdminAction::Pardon(name("Pest")));
    assert_eq!(heard(&mut evening), 2);
}

#[test]
fn caps_hold_for_new_tables_and_challenges() {
    let mut evening = Evening::new();
    evening.tables.set_caps(Caps { clock: Some(30), grace: Some(60), tables_per_address: None });
    evening.come(Version::V2, HOME, lobby("Ana"));
    let (bo, _) = evening.come(Version::V2, HOME, lobby("Bo"));
    let above = Some(Code::BadRules);
    for (clock, grace, wanted) in [(30, 60, None), (31, 60, above), (0, 60, above), (30, 61, above)]
    {
        let mut rules = RuleChoices::default();
        (rules.clock, rules.grace) = (Some(clock), Some(grace));
        let place = Place::New { rules: rules.clone(), private: false };
        assert_eq!(evening.come(Version::V2, HOME, sit("Cy", place)).1, wanted);
        evening.tables.receive(
            bo,
            Request::Challenge { to: name("Ana"), game: Game::CASINO, rules },
            at(0),
        );
        assert_eq!(refusal(&evening.told(bo)), wanted);
    }
}

#[test]
fn a_table_counts_against_its_openers_address_until_it_closes() {
    let mut evening = Evening::new();
    evening.tables.set_caps(Caps { tables_per_address: Some(1), ..Caps::default() });
    let open = |evening: &mut Evening, from| {
        let place = Place::New { rules: RuleChoices::default(), private: true };
        let (peer, refused) = evening.come(Version::V2, from, sit("Cy", place));
        evening.tables.depart(peer, at(0));
        refused
    };
    assert_eq!([HOME, HOME].map(|from| open(&mut evening, from)), [None, Some(Code::Limit)]);
    let label = evening.tables.open.keys().next().unwrap().label().parse().unwrap();
    evening.order(AdminAction::Close(label));
    assert_eq!([HOME, SHARED, SHARED].map(|from| open(&mut evening, from)), [None; 3]);
}
