//! In the lobby in line mode or JSON mode: obeys commands, and prints a line for all that happens.

mod print;

use std::ops::ControlFlow::{self, Break, Continue};

use craps_protocol::{ChallengeEnd, Game, Place, Request, TableId};
pub(super) use print::refuse;

use super::plain;
use crate::{
    environment::{Environment, Lines},
    failure::{Failure, Kind},
    lobby_client::{LobbyClient, LobbyUpdate, ShownChat},
    plan::Plan,
    table_client::TableCommand,
    text::{
        lobby,
        lobby_command::{LobbyCommand, table_meant},
    },
};

/// Whether to stay, or else which table to leave for, if any.
type Flow = ControlFlow<Option<Plan>>;

struct LineLobby<'a> {
    env: &'a Environment,
    client: LobbyClient,
    /// What must come before the next line is read, so that commands take effect in order.
    expected: Option<Expected>,
    /// A waiting table that a person has been offered, and the way to the one they asked for.
    offer: Option<(TableId, Plan)>,
    link_is_down: bool,
    shown: &'a mut ShownChat,
}

enum Expected {
    Arrival,
    /// The server's answer to this.
    Answer(Request),
    /// The latest people and tables, which this command reads.
    News(LobbyCommand),
}

/// Stays until the user leaves. Returns the way to the table that they leave for, if any.
pub(super) async fn stay(
    client: LobbyClient,
    env: &Environment,
    input: &mut Lines,
    shown: &mut ShownChat,
) -> Result<Option<Plan>, Failure> {
    let mut lobby = LineLobby {
        env,
        client,
        expected: Some(Expected::Arrival),
        offer: None,
        link_is_down: false,
        shown,
    };
    loop {
        let flow = tokio::select! {
            biased;
            update = lobby.client.next() => lobby.take(update)?,
            line = input.next(), if lobby.expected.is_none() => match line {
                Ok(line) => lobby.read(&line)?,
                Err(_) => Break(None),
            },
        };
        if let Break(plan) = flow {
            return Ok(plan);
        }
    }
}

impl LineLobby<'_> {
    fn take(&mut self, update: LobbyUpdate) -> Result<Flow, Failure> {
        self.print(&update)?;
        let answered = self.is_expected(&update);
        match (self.expected.take_if(|_| answered), update) {
            (_, LobbyUpdate::Failed(why)) => Err(why),
            (_, LobbyUpdate::Seated(table)) => Ok(Break(Some(self.client.take_seat(table)?))),
            (_, LobbyUpdate::Refused(_)) => Ok(Continue(())),
            (Some(Expected::News(command)), _) => self.obey(command),
            (Some(Expected::Answer(_)), LobbyUpdate::Trouble(_)) => {
                let why = "The link was lost before the server answered. Try that again.";
                refuse(&Failure::new(Kind::ServerLost, why), self.env).map(Continue)
            }
            _ => Ok(Continue(())),
        }
    }

    fn is_expected(&self, update: &LobbyUpdate) -> bool {
        let own = &self.client.view.name;
        let Some(expected) = &self.expected else { return false };
        match (expected, update) {
            (_, LobbyUpdate::Refused(_) | LobbyUpdate::Arrived(_)) => true,
            // Lines are read meanwhile, or nobody could quit a lobby whose server has gone.
            (_, LobbyUpdate::Trouble(_)) => self.link_is_down,
            (Expected::News(_), LobbyUpdate::Current) => true,
            // Someone whom the host has muted gets a notice instead.
            (
                Expected::Answer(Request::Say(_) | Request::Challenge { .. }),
                LobbyUpdate::Notice(_),
            ) => true,
            (Expected::Answer(Request::Say(_)), LobbyUpdate::Chat(chat)) => chat.name == *own,
            (Expected::Answer(Request::Challenge { .. }), LobbyUpdate::Challenged(challenge)) => {
                challenge.from == *own
            }
            (
                Expected::Answer(Request::AnswerChallenge { .. }),
                LobbyUpdate::ChallengeOver { to, end: ChallengeEnd::Declined, .. },
            ) => to == own,
            _ => false,
        }
    }

    fn read(&mut self, line: &str) -> Result<Flow, Failure> {
        use LobbyCommand::{Join, Sit, Tables, Watch, Who};
        let command = LobbyCommand::parse(line);
        let agrees = TableCommand::parse(line).yes_or_no();
        match self.offer.take() {
            Some((table, _)) if agrees == Some(true) => {
                return Ok(Break(Some(self.client.join(table))));
            }
            Some((_, asked)) if agrees == Some(false) => return Ok(Break(Some(asked))),
            _ => {}
        }
        match command {
            Ok(command @ (Who | Tables | Join(_) | Sit { .. } | Watch(_))) => {
                self.client.refresh();
                self.expected = Some(Expected::News(command));
                Ok(Continue(()))
            }
            Ok(command) => self.obey(command),
            Err(why) => refuse(&why, self.env).map(Continue),
        }
    }

    fn obey(&mut self, command: LobbyCommand) -> Result<Flow, Failure> {
        let listed = self.client.view.tables.keys().copied();
        let done = match command {
            LobbyCommand::Nothing => Ok(Continue(())),
            LobbyCommand::Quit => Ok(Break(None)),
            LobbyCommand::Who => return self.print_people().map(Continue),
            LobbyCommand::Tables => return self.print_tables().map(Continue),
            LobbyCommand::Help => return self.print_help().map(Continue),
            LobbyCommand::Say(text) => Ok(self.send(Request::Say(text))),
            LobbyCommand::Challenge { to, game, rules } => {
                Ok(self.send(Request::Challenge { to, game, rules }))
            }
            LobbyCommand::Answer { from, accept } => {
                self.client.answer(from, accept).map(|request| self.send(request))
            }
            LobbyCommand::Join(typed) => {
                table_meant(&typed, listed).map(|table| Break(Some(self.client.join(table))))
            }
            LobbyCommand::Watch(typed) => {
                table_meant(&typed, listed).map(|table| Break(Some(self.client.watch(table))))
            }
            LobbyCommand::Sit { place, game } => return self.sit(place, game),
            LobbyCommand::Mute { name, muted } => match self.client.mute(&name, muted) {
                Ok(()) => return self.tell("notice", lobby::muted(&name, muted)).map(Continue),
                Err(why) => Err(why),
            },
        };
        done.or_else(|why| refuse(&why, self.env).map(Continue))
    }

    fn send(&mut self, request: Request) -> Flow {
        self.client.send(request.clone());
        self.expected = Some(Expected::Answer(request));
        Continue(())
    }

    fn sit(&mut self, place: Place, game: Option<Game>) -> Result<Flow, Failure> {
        // A bot that names no game may be one that knows only the classic.
        let game = game.or(self.env.flags.json.then_some(Game::Classic));
        let waiting = self.client.view.waiting_like(&place, game).filter(|_| self.env.can_ask());
        let plan = Plan::Join { server: self.client.server.clone(), place, game };
        let Some(row) = waiting else { return Ok(Break(Some(plan))) };
        self.offer = Some((row.table, plan));
        self.env.print(plain::yes_or_no(&lobby::offer(row))).map(Continue)
    }
}
