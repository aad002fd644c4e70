//! A server's core with guests, which keeps what each of them is sent.

use std::path::Path;

use craps_protocol::{GuestOrigin, LobbyNews, Person, RuleChoices};

use super::*;
use crate::store::Store;

pub(super) struct Room {
    pub core: Core,
    /// Of the guests who come next.
    pub origin: Origin,
    pub guest: Option<GuestOrigin>,
    pub version: Version,
    second: u64,
    inboxes: Vec<Vec<Reply>>,
    versions: Vec<Version>,
    pub store: Option<Store>,
}

pub(crate) fn name(text: &str) -> Name {
    text.parse().unwrap()
}

pub(crate) fn token(seed: u64) -> Token {
    Token::random(&mut StdRng::seed_from_u64(seed))
}

pub(super) fn new_table(private: bool) -> Place {
    Place::New { rules: RuleChoices::default(), private }
}

impl Room {
    pub(super) fn new() -> Self {
        let (mode, rng) = (Mode::Server { max_tables: 99 }, StdRng::seed_from_u64(1));
        let core = Core::new(mode, Rules::default(), rng, Vec::new(), at(0));
        let (origin, version) = (Origin::InProcess, Version::NEWEST);
        let (inboxes, versions) = Default::default();
        Self { core, origin, guest: None, version, second: 0, inboxes, versions, store: None }
    }

    /// A room that starts from the store in `folder`, and commits to it.
    pub(super) fn stored_in(folder: &Path) -> Self {
        let (store, tables) = Store::open(&Store::path_in(folder)).unwrap();
        let mode = Mode::Server { max_tables: 999 };
        // Another seed for a store that has grown, so that a restart does not repeat ids.
        let seed = store.tournaments().unwrap().iter().map(|it| 1 + it.pairings.len() as u64).sum();
        let mut core =
            Core::new(mode, Rules::default(), StdRng::seed_from_u64(seed), tables, at(0));
        core.restrict(Caps::default(), store.claims().unwrap(), store.bans().unwrap());
        core.resume_tournaments(store.tournaments().unwrap(), store.tournament_ids().unwrap());
        Self { core, store: Some(store), ..Self::new() }
    }

    pub(super) fn administer(&mut self, action: AdminAction) -> AdminResult {
        self.core.administer(action, at(self.second))
    }

    pub(super) fn connect(&mut self) -> Peer {
        let peer = Peer(self.inboxes.len() as u64);
        self.inboxes.push(Vec::new());
        self.versions.push(self.version);
        self.core.arrive(peer, self.version, self.origin);
        if let Some(guest) = self.guest {
            self.send(peer, Request::Guest(guest));
        }
        peer
    }

    pub(super) fn send(&mut self, peer: Peer, request: Request) {
        self.core.receive(peer, request, at(self.second));
    }

    pub(super) fn enter_on(&mut self, peer: Peer, text: &str) -> Peer {
        self.send(peer, Request::EnterLobby { token: token(peer.0), name: name(text) });
        peer
    }

    pub(super) fn enter(&mut self, text: &str) -> Peer {
        let peer = self.connect();
        self.enter_on(peer, text)
    }

    pub(super) fn sit(&mut self, text: &str, place: Place) -> Peer {
        let peer = self.connect();
        self.send(peer, Request::Sit { token: token(peer.0), name: name(text), place });
        peer
    }

    pub(super) fn watch(&mut self, text: &str, table: TableId) -> Peer {
        let peer = self.connect();
        self.send(peer, Request::Watch { table, name: name(text), seen: None });
        peer
    }

    pub(super) fn say(&mut self, peer: Peer, text: &str) {
        self.send(peer, Request::Say(text.parse().unwrap()));
    }

    pub(super) fn challenge(&mut self, peer: Peer, to: &str) {
        let (to, game, rules) = (name(to), Game::Classic, RuleChoices::default());
        self.send(peer, Request::Challenge { to, game, rules });
    }

    pub(super) fn hang_up(&mut self, peer: Peer) {
        self.core.depart(peer, at(self.second));
    }

    pub(super) fn table_of(&self, peer: Peer) -> TableId {
        self.core.peers[&peer].table.unwrap()
    }

    /// Lets time pass, and wakes the core only when it has asked for that.
    pub(super) fn wait(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.deliver();
            self.second += 1;
            let now = at(self.second);
            if self.core.next_deadline().is_some_and(|due| due <= now.elapsed) {
                self.core.tick(now);
            }
        }
    }

    fn deliver(&mut self) {
        while let Some(changes) = self.core.take_changes(at(self.second)) {
            self.store.iter_mut().for_each(|store| store.commit(&changes).unwrap());
            self.core.committed(false, at(self.second));
        }
        for (peer, delivery) in self.core.deliveries() {
            let reply = match delivery {
                Delivery::Frame(frame) => Reply::decode(&frame[4..]).unwrap(),
                Delivery::Refusal(why) => Reply::Refused(*why),
                _ => continue,
            };
            assert!(reply.since() <= self.versions[peer.0 as usize], "{reply:?} is too new");
            self.inboxes[peer.0 as usize].push(reply);
        }
    }

    /// Takes all that `peer` has been sent.
    pub(super) fn told(&mut self, peer: Peer) -> Vec<Reply> {
        self.picked(peer, Some)
    }

    /// As `told`, but returns only what `pick` finds.
    pub(super) fn picked<T>(&mut self, peer: Peer, pick: fn(Reply) -> Option<T>) -> Vec<T> {
        self.deliver();
        self.inboxes[peer.0 as usize].drain(..).filter_map(pick).collect()
    }

    pub(super) fn refusals(&mut self, peer: Peer) -> Vec<Code> {
        self.picked(peer, |reply| match reply {
            Reply::Refused(why) => Some(why.code),
            _ => None,
        })
    }

    pub(super) fn chat(&mut self, peer: Peer) -> Vec<String> {
        self.picked(peer, |reply| match reply {
            Reply::Chat(chat) => Some(chat.text.to_string()),
            _ => None,
        })
    }

    /// The name that `peer` was last given in the lobby, with a star if it is its claim.
    pub(super) fn known_as(&mut self, peer: Peer) -> Option<String> {
        let mut given = self.picked(peer, |reply| match reply {
            Reply::Lobby(LobbyNews::Entered { you: Person { name, claimed, .. }, .. }) => {
                Some(format!("{}{}", name.as_str(), if claimed { "*" } else { "" }))
            }
            _ => None,
        });
        given.pop()
    }
}
