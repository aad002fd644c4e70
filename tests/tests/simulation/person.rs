//! Runs the real `LobbySession` with simulated I/O in place of `LobbyClient`, and takes its user to
//! a table and back as `round_trip` does. At the table they are a client like any other.

use std::time::Duration;

use craps::internal::{
    Acted, Destination, End, Failure, Kind, LobbyAction, LobbyEffect, LobbySession, LobbyUpdate,
    Session, Ticket,
};
use craps_protocol::{Code, Name, Place, Reply, Request, Token};

use crate::{
    client::Files,
    plan::Desertion,
    world::{Happening, World},
};

pub struct Person {
    /// The name that they ask for.
    pub name: Name,
    /// Nothing while they are at a table, or the program is not running.
    pub lobby: Option<LobbySession>,
    pub moves_left: usize,
    /// The codes in their data folder.
    pub claims: Vec<(Name, Token)>,
    /// The claim that they wait for. They do nothing else meanwhile.
    pub claiming: Option<(Name, Token)>,
    /// When they last left the lobby.
    pub left_at: Duration,
    /// Whether this run of the program has reached the server.
    pub has_reached: bool,
    /// What they enter the lobby with next.
    token: Option<Token>,
    destination: Option<Destination>,
    /// Whether they may still hold a seat, about which they ask in the lobby.
    pub has_lost_seat: bool,
}

impl Person {
    pub fn new(name: Name, moves: usize) -> Self {
        Self {
            name,
            lobby: None,
            moves_left: moves,
            claims: Vec::new(),
            claiming: None,
            left_at: Duration::ZERO,
            has_reached: false,
            token: None,
            destination: None,
            has_lost_seat: false,
        }
    }

    pub fn proofs(&self) -> Vec<Token> {
        self.claims.iter().map(|(_, token)| token.clone()).collect()
    }

    /// Forgets all that is not on disk. Returns the token that is lost with it.
    pub fn crash(&mut self) -> Option<Token> {
        let token = self.token.take().filter(|_| !self.has_lost_seat);
        let claims = std::mem::take(&mut self.claims);
        *self =
            Self { claims, left_at: self.left_at, ..Self::new(self.name.clone(), self.moves_left) };
        token
    }
}

impl World {
    pub fn person(&mut self, index: usize) -> &mut Person {
        self.clients[index].person.as_mut().unwrap()
    }

    /// The session of the table that they go to. Without one, they go to the lobby.
    pub fn next_place(&mut self, index: usize) -> Option<Session> {
        let mut rng = self.rng_for(index, self.clients[index].lives);
        let client = &mut self.clients[index];
        let person = client.person.as_mut().unwrap();
        let name = person.name.clone();
        person.has_reached = true;
        if person.destination.is_some() {
            client.files = Files::default();
        }
        match person.destination.take() {
            Some(Destination::Sit { place, game }) => Some(Session::sit(name, place, game, rng)),
            Some(Destination::Watch(table)) => Some(Session::watch(table, name, rng)),
            None if client.files.ticket.is_some() && !person.has_lost_seat => client.resume(rng),
            None => {
                let token = person.token.get_or_insert_with(|| Token::random(&mut rng)).clone();
                person.lobby = Some(LobbySession::new(name, token, Vec::new(), rng));
                None
            }
        }
    }

    pub fn lobby_link_failed(&mut self, index: usize) {
        let (why, now) = (Failure::new(Kind::ServerLost, "The link has failed."), self.now);
        self.in_lobby(index, |lobby| lobby.link_failed(why, now));
    }

    pub fn act_in_lobby(&mut self, index: usize, action: LobbyAction) {
        match self.person(index).lobby.as_mut().unwrap().act(action) {
            Ok(Acted::Go(destination)) => self.go(index, destination),
            Ok(Acted::Leave) => self.exit(index),
            Ok(Acted::Sent(_) | Acted::GoSoon | Acted::Mute { .. }) | Err(_) => {
                self.in_lobby(index, |_| {})
            }
        }
    }

    fn go(&mut self, index: usize, destination: Destination) {
        let person = self.person(index);
        (person.destination, person.has_lost_seat) = (Some(destination), false);
        self.move_on(index);
    }

    /// The code is saved before it is sent.
    pub fn claim(&mut self, index: usize, name: Name) {
        let fresh = (name.clone(), Token::random(&mut self.rng));
        let person = self.person(index);
        if !person.claims.iter().any(|(saved, _)| *saved == name) {
            person.claims.push(fresh);
        }
        person.claiming = person.claims.iter().find(|(saved, _)| *saved == name).cloned();
        let token = person.claiming.clone().unwrap().1;
        self.in_lobby(index, |lobby| lobby.claim(Request::Claim { name, token, if_free: true }));
    }

    /// Lets the session act, and carries out its effects. It may crash between any two.
    pub fn in_lobby(&mut self, index: usize, act: impl FnOnce(&mut LobbySession)) {
        let Some(lobby) = &mut self.person(index).lobby else { return };
        act(lobby);
        let now = self.now;
        while let Some(effect) =
            self.person(index).lobby.as_mut().and_then(|it| it.next_effect(now))
        {
            match effect {
                LobbyEffect::Send(request) => self.ask(index, request),
                LobbyEffect::Show(update) => self.show_in_lobby(index, update),
                LobbyEffect::Claimed(answer) => self.claimed(index, answer),
                LobbyEffect::Dial => self.after(Duration::ZERO, Happening::Dial(index)),
                LobbyEffect::Disconnect => {
                    self.hang_up(index);
                    self.lobby_link_failed(index);
                }
            }
            self.maybe_crash(index);
        }
        let deadline = self.person(index).lobby.as_ref().and_then(LobbySession::next_deadline);
        self.set_timer(index, deadline);
    }

    fn show_in_lobby(&mut self, index: usize, update: LobbyUpdate) {
        let client = &mut self.clients[index];
        let stays_away = client.deserted() == Some(Desertion::StaysAway);
        let person = client.person.as_mut().unwrap();
        let ticket = client.files.ticket.as_ref();
        let has_ticket = |table| ticket.is_some_and(|(it, _)| it.place == Place::Table(table));
        match update {
            // As in `LobbyClient::saved_seat`.
            LobbyUpdate::Arrived(_)
                if let Some(lobby) = &mut person.lobby
                    && let Some(table) = lobby.view.paired_at().filter(|&at| has_ticket(at)) =>
            {
                lobby.return_to_seat(table)
            }
            LobbyUpdate::Arrived(_) => {
                self.referee.lobby.arrived(
                    index,
                    &person.name,
                    &person.lobby.as_ref().unwrap().view,
                );
                (person.has_lost_seat, client.files) = (false, Files::default());
                client.trouble = Duration::ZERO;
            }
            LobbyUpdate::Seated(_) if stays_away => self.exit(index),
            LobbyUpdate::Seated(table) => {
                let token = person.token.take().unwrap();
                let mut is_saved = std::mem::take(&mut person.has_lost_seat);
                // As in `LobbyClient::take_seat`.
                if person.lobby.as_ref().unwrap().view.tournaments.at_table(table).is_some() {
                    is_saved = has_ticket(table);
                } else if !is_saved {
                    self.referee.lobby.seated(index, table);
                }
                if !is_saved {
                    let ticket = Ticket::new(token, person.name.clone(), Place::Table(table));
                    client.files = Files { ticket: Some((ticket, None)), ..Files::default() };
                }
                self.move_on(index);
            }
            LobbyUpdate::Going(destination) => self.go(index, destination),
            LobbyUpdate::Failed(why) => panic!("person {index} is thrown out: {why}"),
            _ => {}
        }
    }

    fn claimed(&mut self, index: usize, answer: Result<Reply, Failure>) {
        let person = self.person(index);
        let (name, token) = person.claiming.take().expect("an answer to no claim");
        match answer {
            Ok(reply) => {
                assert_eq!(reply, Reply::Claimed(name.clone()));
                person.name = name.clone();
                self.referee.lobby.confirmed(index, name, &token, &self.server.disk);
                self.move_on(index);
            }
            Err(why) if why.kind == Kind::Refused(Code::NameTaken) => {
                person.claims.retain(|(saved, _)| *saved != name);
                self.referee.lobby.refused(index, &name);
            }
            Err(why) => assert!(
                matches!(
                    why.kind,
                    Kind::ServerLost | Kind::Refused(Code::TooFast | Code::BadRequest)
                ),
                "{why}"
            ),
        }
    }

    pub fn back_to_lobby(&mut self, index: usize, end: &End) {
        let client = &mut self.clients[index];
        let person = client.person.as_mut().unwrap();
        let seat = client.files.ticket.as_ref().map(|(ticket, _)| ticket.token.clone());
        match end {
            End::ServerLost { .. } if seat.is_some() => {
                (person.token, person.has_lost_seat) = (seat, true);
                self.referee.lobby.tally.lost_seats += 1;
            }
            // They are told that the seat is held for the grace time.
            End::LeaveUnconfirmed => {
                person.has_lost_seat = self.plan.tournament.is_some();
                self.referee.lobby.give_up(seat);
            }
            End::Done | End::SeatGone | End::ServerLost { .. } => {}
            End::Refused(why) if matches!(why.code, Code::NoTable | Code::TableFull) => {}
            end => panic!("person {index} is thrown out: {end:?}"),
        }
        if !person.has_lost_seat {
            client.files = Files::default();
        }
        self.move_on(index);
    }

    /// Every place takes a connection of its own.
    fn move_on(&mut self, index: usize) {
        self.hang_up(index);
        self.stop_client(index);
        self.person(index).left_at = self.now;
        self.after(Duration::ZERO, Happening::Start(index));
    }
}
