//! In the lobby in line mode or JSON mode: obeys commands, and prints a line for all that happens.

mod print;

use std::ops::ControlFlow::{self, Break, Continue};

use craps_protocol::{ChallengeEnd, ClaimCode, Code, Game, Name, Request};
use futures_util::future::{LocalBoxFuture, OptionFuture};
use print::Printer;

use super::{bell, plain, print_claim, print_help, refuse};
use crate::{
    environment::{Environment, Lines},
    failure::{Failure, Kind},
    lobby_client::{
        Leaving, LobbyClient, LobbyUpdate, Outcome, Resolved, ShownChat, SitInstead, resolve,
    },
    table_client::TableCommand,
    text::{
        lobby,
        lobby_command::{HELP, LobbyAction, LobbyCommand, Show},
    },
};

type Flow = ControlFlow<Leaving>;

struct LineLobby<'a> {
    env: &'a Environment,
    client: LobbyClient,
    print: Printer<'a>,
    /// What must come before the next line is read, so that commands take effect in order.
    expected: Option<Expected>,
    /// The question that the next line may answer.
    offer: Option<SitInstead>,
    /// The claim that `name` has begun. No line is read until it is settled.
    claim: Option<LocalBoxFuture<'static, Result<(Name, ClaimCode), Failure>>>,
}

enum Expected {
    Arrival,
    /// The server's answer to this.
    Answer(Request),
    /// The latest people and tables, which this command reads.
    News(LobbyCommand),
}

/// Stays until the user leaves.
pub(super) async fn stay(
    client: LobbyClient,
    env: &Environment,
    input: &mut Lines,
    shown: &mut ShownChat,
) -> Result<Leaving, Failure> {
    let (print, expected) = (Printer::new(env, shown), Some(Expected::Arrival));
    let mut lobby = LineLobby { env, client, print, expected, offer: None, claim: None };
    loop {
        let flow = tokio::select! {
            biased;
            update = lobby.client.next() => lobby.take(update)?,
            Some(claimed) = OptionFuture::from(lobby.claim.as_mut()) => lobby.renamed(claimed)?,
            line = input.next(), if lobby.expected.is_none() && lobby.claim.is_none() => match line {
                Ok(line) => lobby.read(&line)?,
                Err(_) => Break(Leaving::ForGood),
            },
        };
        if let Break(leaving) = flow {
            return Ok(leaving);
        }
    }
}

impl LineLobby<'_> {
    fn take(&mut self, update: LobbyUpdate) -> Result<Flow, Failure> {
        self.print.update(&update, &self.client)?;
        // Whoever accepted has just pressed a key.
        if matches!(update, LobbyUpdate::Seated(_)) && self.expected.is_none() {
            bell::ring(self.env);
        }
        let answered = self.is_expected(&update);
        match (self.expected.take_if(|_| answered), update) {
            (_, LobbyUpdate::Failed(why)) => Err(why),
            (_, LobbyUpdate::Seated(table)) => self.client.take_seat(table).map(Break),
            (_, LobbyUpdate::Going(destination)) => Ok(Break(self.client.way_to(destination))),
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
            (_, LobbyUpdate::Trouble(_)) => !self.client.view.is_live(),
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
                Expected::Answer(Request::AnswerChallenge { .. } | Request::AnswerOffer { .. }),
                LobbyUpdate::ChallengeOver { to, end: ChallengeEnd::Declined, .. },
            ) => to == own,
            (
                Expected::Answer(Request::CancelChallenge),
                LobbyUpdate::ChallengeOver { from, end: ChallengeEnd::Withdrawn, .. },
            ) => from == own,
            _ => false,
        }
    }

    fn read(&mut self, line: &str) -> Result<Flow, Failure> {
        use LobbyCommand::{Do, Join, Watch};
        if let Some((offer, yes)) = self.offer.take().zip(TableCommand::parse(line).yes_or_no()) {
            return self.act(offer.answer(yes));
        }
        match LobbyCommand::parse(line) {
            Ok(
                command @ (LobbyCommand::Show(Show::People | Show::Tables)
                | Join(_)
                | Watch(_)
                | Do(LobbyAction::Sit { .. })),
            ) => {
                self.client.refresh();
                self.expected = Some(Expected::News(command));
                Ok(Continue(()))
            }
            Ok(command) => self.obey(command),
            Err(why) => refuse(&why, self.env).map(Continue),
        }
    }

    fn obey(&mut self, command: LobbyCommand) -> Result<Flow, Failure> {
        match resolve(command, &self.client.view) {
            Ok(Resolved::Do(action)) => return self.act(action),
            Ok(Resolved::Ask(offer)) if !self.env.can_ask() => {
                return self.act(offer.answer(false));
            }
            Ok(Resolved::Ask(offer)) => {
                self.env.print(plain::yes_or_no(&lobby::offer(&offer.waiting)))?;
                self.offer = Some(offer);
            }
            Ok(Resolved::Rename(name)) => {
                let claimer = self.client.claimer.clone();
                self.claim = Some(Box::pin(async move { claimer?.claim(&name, None).await }));
            }
            Ok(Resolved::Show(Show::Nothing)) => {}
            Ok(Resolved::Show(Show::People)) => self.print.people(&self.client)?,
            Ok(Resolved::Show(Show::Tables)) => self.print.tables(&self.client.view)?,
            Ok(Resolved::Show(Show::Help)) => print_help(&HELP, self.env)?,
            Err(why) => refuse(&why, self.env)?,
        }
        Ok(Continue(()))
    }

    fn renamed(&mut self, claimed: Result<(Name, ClaimCode), Failure>) -> Result<Flow, Failure> {
        self.claim = None;
        match claimed {
            Ok((name, code)) => {
                print_claim(&name, &code, self.env).map(|()| Break(Leaving::Renamed(name)))
            }
            Err(why) => {
                let advice = "If it is yours, quit and use craps claim with its code.";
                refuse(&why.advising(Code::NameTaken, advice), self.env).map(Continue)
            }
        }
    }

    fn act(&mut self, mut action: LobbyAction) -> Result<Flow, Failure> {
        if let LobbyAction::Sit { game, .. } = &mut action {
            // A bot that names no game may be one that knows only the classic.
            *game = game.or(self.env.flags.json.then_some(Game::Classic));
        }
        match self.client.act(action) {
            Ok(Outcome::Leave(leaving)) => return Ok(Break(leaving)),
            Ok(Outcome::LeaveSoon) => self.expected = Some(Expected::Arrival),
            Ok(Outcome::Sent(request)) => self.expected = Some(Expected::Answer(request)),
            Ok(Outcome::Muted { name, muted }) => {
                self.print.tell("notice", lobby::muted(&name, muted))?
            }
            Err(why) => refuse(&why, self.env)?,
        }
        Ok(Continue(()))
    }
}
