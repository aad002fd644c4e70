//! Limits and bans for the guests of a gateway.

use craps_protocol::{GuestKey, GuestOrigin, RuleChoices};

use super::{room::*, *};

const LOCAL: &str = "127.0.0.1";
const REMOTE: &str = "198.51.100.1";
const HOME: &str = "203.0.113.7";
const ELSEWHERE: &str = "203.0.113.8";

impl Room {
    fn with_tables_per_address(most: usize) -> Self {
        let mut room = Self::new();
        room.core.tables.set_caps(Caps { tables_per_address: Some(most), ..Caps::default() });
        room
    }

    /// Whoever comes next is a guest of `gateway`. An address of "" is a relay.
    fn via(&mut self, gateway: &str, key: u8, address: &str) -> &mut Self {
        self.origin = gateway.parse::<std::net::IpAddr>().unwrap().into();
        let (key, address) = (Some(GuestKey::of(&[key])), address.parse().ok());
        self.guest = Some(GuestOrigin { key, address });
        self
    }

    /// Opens a table and hangs up.
    fn opens(&mut self) -> bool {
        let peer = self.sit("Pest", new_table(true));
        self.hang_up(peer);
        self.refusals(peer).is_empty()
    }

    fn is_banned(&mut self, text: &str) -> bool {
        let peer = self.enter(text);
        self.refusals(peer) == [Code::Banned]
    }

    fn claims(&mut self, text: &str) -> Option<Code> {
        let peer = self.connect();
        self.send(peer, Request::Claim { name: name(text), token: token(peer.0), if_free: true });
        match self.told(peer).pop().expect("the claim waits") {
            Reply::Refused(why) => Some(why.code),
            _ => None,
        }
    }

    fn does(&mut self, action: fn(Name) -> AdminAction, text: &str) -> String {
        match self.core.administer(action(name(text)), at(0)).unwrap() {
            AdminAnswer::Done(said) => said,
            AdminAnswer::Who(_) => unreachable!(),
        }
    }
}

#[test]
fn one_key_opens_a_few_tables_from_any_number_of_addresses() {
    let mut room = Room::with_tables_per_address(64);
    let opened = (0..9).filter(|n| room.via(LOCAL, 0, &format!("203.0.113.{n}")).opens());
    assert_eq!(opened.count(), limits::TABLES_PER_KEY);
    assert!(room.via(LOCAL, 1, "203.0.113.0").opens());
}

#[test]
fn a_new_key_for_each_table_is_counted_by_its_address_and_leaves_room_for_others() {
    let network = |n| format!("2001:db8::{n}");
    let mapped = |n| format!("{}{HOME}", if n % 2 == 0 { "::ffff:" } else { "" });
    for address in [|_| HOME.to_owned(), |_| String::new(), network, mapped] as [fn(u8) -> _; 4] {
        for (gateway, most) in [(LOCAL, 6), (REMOTE, 3)] {
            let mut room = Room::with_tables_per_address(6);
            assert_eq!((0..9).filter(|&n| room.via(gateway, n, &address(n)).opens()).count(), most);
            assert!(room.via(gateway, 99, ELSEWHERE).opens());
        }
    }
}

#[test]
fn making_up_guests_gains_an_address_nothing() {
    let mut room = Room::with_tables_per_address(6);
    let made_up = |n| format!("203.0.113.{n}");
    assert_eq!((0..20).filter(|&n| room.via(REMOTE, n, &made_up(n)).opens()).count(), 6);
    let claims = (0..20).map(|n| room.via(REMOTE, n, &made_up(n)).claims(&format!("Name {n}")));
    assert_eq!(claims.filter(Option::is_none).count(), limits::CLAIM_RATE as usize);
    let guesses = (0..20).map(|n| room.via(REMOTE, n, &made_up(n)).claims("Name 0"));
    assert_eq!(guesses.filter(|&why| why == Some(Code::NameTaken)).count(), 5);
}

#[test]
fn posing_as_another_gateways_guest_costs_that_guest_nothing() {
    let mut room = Room::with_tables_per_address(2);
    while room.via(REMOTE, 0, HOME).opens() {}
    room.does(AdminAction::Ban, "Pest");
    assert!(room.via(REMOTE, 0, HOME).is_banned("Ana"));
    let ana = room.via(LOCAL, 0, HOME).sit("Ana", new_table(false));
    assert_eq!(room.refusals(ana), []);
}

#[test]
fn a_connection_cannot_change_its_guest() {
    let mut room = Room::new();
    let (named, guest) = (room.enter("Ana"), room.via(REMOTE, 0, HOME).connect());
    for peer in [named, guest] {
        room.send(peer, Request::Guest(GuestOrigin { key: None, address: None }));
        assert_eq!(room.refusals(peer), [Code::BadRequest]);
    }
}

#[test]
fn one_guests_claims_and_guesses_hold_up_no_other() {
    for (gateway, claims) in [(LOCAL, 5), (REMOTE, 3)] {
        let mut room = Room::new();
        let made = (0..9).map(|n| room.via(gateway, n, HOME).claims(&format!("Name {n}")));
        assert_eq!(made.filter(Option::is_none).count(), claims);
        let guesses = (0..9).map(|n| room.via(gateway, n, HOME).claims("Name 0"));
        assert_eq!(guesses.filter(|&why| why == Some(Code::NameTaken)).count(), 3);
        for n in 0..9 {
            let peer = room.via(gateway, n, HOME).connect();
            room.send(peer, Request::Prove(vec![token(99)]));
            room.enter_on(peer, "Name 0");
        }
        assert_eq!(room.via(gateway, 99, ELSEWHERE).claims("Ana"), None);
    }
}

#[test]
fn a_ban_covers_a_guests_key_and_address_and_their_gateway_only_on_request() {
    let mut room = Room::new();
    let other_window = room.via(REMOTE, 0, ELSEWHERE).enter("Angel");
    room.via(REMOTE, 0, HOME).enter("Pest");
    let said = room.does(AdminAction::Ban, "Pest");
    assert!(
        [HOME, REMOTE, "ssh key", "--gateway"].iter().all(|part| said.contains(part)),
        "{said}"
    );
    assert_eq!(room.refusals(other_window), [Code::Banned]);
    let banned = |room: &mut Room| {
        [(0, ELSEWHERE), (1, HOME), (1, ELSEWHERE)]
            .map(|(key, address)| room.via(REMOTE, key, address).is_banned("Cy"))
    };
    assert_eq!(banned(&mut room), [true, true, false]);
    assert!(!room.does(AdminAction::BanWithGateway, "Pest").contains("--gateway"));
    assert_eq!(banned(&mut room), [true; 3]);
    room.does(AdminAction::Pardon, "Pest");
    assert_eq!(banned(&mut room), [false; 3]);
}

#[test]
fn a_ban_leaves_out_an_address_that_guests_share() {
    for shared in [LOCAL, ""] {
        let mut room = Room::new();
        room.via(LOCAL, 0, shared).enter("Pest");
        assert!(room.does(AdminAction::Ban, "Pest").contains("another key or none"));
        assert_eq!([0, 1].map(|key| room.via("::1", key, shared).is_banned("Cy")), [true, false]);
    }
}

#[test]
fn a_key_that_two_bans_cover_needs_two_pardons() {
    let mut room = Room::new();
    ["Pest", "Bother"].into_iter().for_each(|text| _ = room.via(LOCAL, 0, HOME).enter(text));
    ["Pest", "Bother", "Pest"].into_iter().for_each(|text| _ = room.does(AdminAction::Ban, text));
    let after = ["Pest", "Bother"].map(|text| {
        room.does(AdminAction::Pardon, text);
        room.is_banned("Cy")
    });
    assert_eq!(after, [true, false]);
}

#[test]
fn only_a_table_that_has_had_a_match_outlasts_its_players_by_more_than_ten_minutes() {
    for (seats, starts, left) in [(1, false, 0), (2, false, 0), (2, true, 1)] {
        let mut room = Room::new();
        let mut rules = RuleChoices::default();
        (rules.grace, rules.dice) = (Some(86_400), Some(craps_protocol::DiceKind::Seed(0)));
        let mut peers = vec![room.sit("Ana", Place::New { rules, private: false })];
        let table = room.table_of(peers[0]);
        peers.extend((seats == 2).then(|| room.sit("Bo", Place::Table(table))));
        for &peer in peers.iter().filter(|_| starts) {
            room.send(peer, Request::Ready { after: None, commitment: None });
        }
        peers.into_iter().for_each(|peer| room.hang_up(peer));
        room.wait(599);
        assert_eq!(room.core.open_count(), 1);
        room.wait(1);
        assert_eq!(room.core.open_count(), left);
    }
}
