//! Tournaments as the core runs them, with people on connections, real tables and a real store.

mod host;
mod lobby;
mod seats;
mod stored;

use craps_protocol::{
    CloseReason, LobbyNews, TournamentId,
    tournament::{Command, Outcome, State, Tournament, usual_rules},
};

use super::{room::*, *};

const GRACE: u64 = 45;

fn claim_of(text: &str) -> Token {
    token(text.bytes().fold(1000, |seed, byte| seed * 31 + u64::from(byte)))
}

fn new(rounds: u32, rules: Rules) -> Command {
    Command::New { name: "Friday".parse().unwrap(), rounds, pause: 0, rules }
}

/// A short word for each reply that tells the story of a tournament. Repeats are left out.
fn story(replies: Vec<Reply>) -> String {
    let words = replies.into_iter().filter_map(|reply| {
        Some(match reply {
            Reply::Lobby(LobbyNews::Entered { .. }) => "entered",
            Reply::Lobby(LobbyNews::Suggested(_)) => "suggested",
            Reply::Lobby(LobbyNews::UpToDate) => "up-to-date",
            Reply::Lobby(LobbyNews::Seated(_)) => "seated",
            Reply::Tournament(_) => "tournament",
            Reply::Obeyed(_) => "obeyed",
            Reply::Joined(_) => "joined",
            Reply::AtTournament(_) => "brief",
            Reply::CalledToSeat => "called",
            Reply::Closed(CloseReason::Finished) => "finished",
            Reply::Closed(_) => "closed",
            Reply::Refused(_) => "refused",
            _ => return None,
        })
    });
    let mut words: Vec<_> = words.collect();
    words.dedup();
    words.join(" ")
}

impl Room {
    /// Enters the lobby and then claims the name, as someone does on a first visit.
    fn claim_in_lobby(&mut self, text: &str) -> Peer {
        let peer = self.enter(text);
        self.send(peer, Request::Claim { name: name(text), token: claim_of(text), if_free: true });
        peer
    }

    fn connect_as_owner(&mut self, text: &str) -> Peer {
        let peer = self.connect();
        self.send(peer, Request::Prove(vec![claim_of(text)]));
        peer
    }

    fn enter_as_owner(&mut self, text: &str) -> Peer {
        let peer = self.connect_as_owner(text);
        self.enter_on(peer, text)
    }

    fn watch_as_owner(&mut self, text: &str, table: TableId) -> Peer {
        let peer = self.connect_as_owner(text);
        self.send(peer, Request::Watch { table, name: name(text), seen: None });
        peer
    }

    fn command(&mut self, peer: Peer, command: Command) {
        self.send(peer, Request::Tournament(command));
    }

    /// An open tournament that all of `names` have entered, and that the first organises.
    fn gather<const N: usize>(
        &mut self,
        names: [&str; N],
        rounds: u32,
    ) -> (TournamentId, [Peer; N]) {
        let peers = names.map(|text| self.claim_in_lobby(text));
        self.command(peers[0], new(rounds, usual_rules()));
        let id = self.tournament().heading.id;
        peers.iter().for_each(|&peer| self.command(peer, Command::Enter(id)));
        assert!(peers.iter().all(|&peer| self.refusals(peer).is_empty()));
        (id, peers)
    }

    /// Ana and Bo have been paired in the first round, and have not yet gone to their table.
    fn pair_two(&mut self, rounds: u32) -> (TournamentId, TableId) {
        let (id, [ana, _]) = self.gather(["Ana", "Bo"], rounds);
        self.command(ana, Command::Start(id));
        (id, self.core.tournaments.seat_of(&name("Ana")).unwrap())
    }

    /// Sits down with a new token, and says that it is ready.
    fn take_seat(&mut self, text: &str, table: TableId) -> Peer {
        let peer = self.connect_as_owner(text);
        let place = Place::Table(table);
        self.send(peer, Request::Sit { token: token(peer.0), name: name(text), place });
        let commitment = Some(Secret::random(&mut StdRng::seed_from_u64(peer.0)).commitment(0));
        if self.core.peers[&peer].table.is_some() {
            self.send(peer, Request::Ready { after: None, commitment });
        }
        peer
    }

    fn resign(&mut self, peer: Peer) {
        let table = Some(self.table_of(peer));
        let pairing = self.tournament().pairings.iter().find(|pairing| pairing.table == table);
        self.send(peer, Request::Resign(pairing.unwrap().match_id.unwrap()));
    }

    fn story(&mut self, peer: Peer) -> String {
        story(self.told(peer))
    }

    /// The newest tournament.
    fn tournament(&self) -> &Tournament {
        self.core.tournaments.shown().last().unwrap()
    }

    /// How each pairing has ended: with its winner's name, or in a word.
    fn outcomes(&self) -> Vec<&str> {
        let tournament = self.tournament();
        let outcomes = tournament.pairings.iter().map(|pairing| match pairing.outcome {
            Some(Outcome::Won(_)) => tournament.name(pairing.winner().unwrap()).unwrap().as_str(),
            Some(Outcome::Drawn) => "drawn",
            Some(Outcome::Abandoned) => "abandoned",
            None => "in play",
        });
        outcomes.collect()
    }
}
