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
        Leaving, LobbyClient, LobbyUpdate, Outcome, Resolved, ShownChat, Sidelines, SitInstead,
        ToldTournaments, resolve,
    },
    plan::User,
    table_client::TableCommand,
    text::{
        lobby,
        lobby_command::{HELP, LobbyAction, LobbyCommand, Show},
    },
};

type Flow = ControlFlow<Leaving>;

/// What is remembered from one stay to the next.
#[derive(Default)]
pub(super) struct Memory {
    chat: ShownChat,
    tournaments: ToldTournaments,
    sidelines: Sidelines,
}

struct LineLobby<'a> {
    env: &'a Environment,
    client: LobbyClient,
    print: Printer<'a>,
    /// Only for a person. The next line of a script would go to a table that it did not ask for.
    sidelines: Option<&'a mut Sidelines>,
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
    /// The latest people, tables and tournaments, which this command reads.
    News(LobbyCommand),
}

/// Stays until the user leaves.
pub(super) async fn stay(
    client: LobbyClient,
    user: &User,
    env: &Environment,
    input: &mut Lines,
    memory: &mut Memory,
) -> Result<Leaving, Failure> {
    let mut lobby = LineLobby {
        env,
        client,
        print: Printer::new(env, &mut memory.chat, &mut memory.tournaments),
        sidelines: (env.can_ask() && user.auto.is_none()).then_some(&mut memory.sidelines),
        expected: Some(Expected::Arrival),
        offer: None,
        claim: None,
    };
    loop {
        // `--auto` needs no input to play its tournament to the end.
        let plays_on = user.auto.is_some() && input.has_ended() && lobby.awaits_match();
        let wants_line = lobby.is_idle() && !plays_on;
        let flow = tokio::select! {
            biased;
            update = lobby.client.next() => lobby.take(update)?,
            Some(claimed) = OptionFuture::from(lobby.claim.as_mut()) => lobby.renamed(claimed)?,
            line = input.next(), if wants_line => match line {
                Ok(line) => lobby.read(&line)?,
                Err(_) if user.auto.is_some() && lobby.awaits_match() => Continue(()),
                Err(_) => Break(Leaving::ForGood),
            },
        };
        if let Break(leaving) = flow {
            return Ok(leaving);
        }
        if let Break(leaving) = lobby.watch_closest_match()? {
            return Ok(leaving);
        }
    }
}

impl LineLobby<'_> {
    fn is_idle(&self) -> bool {
        self.expected.is_none() && self.claim.is_none()
    }

    /// While the link is down, the view may be only part of the lobby.
    fn awaits_match(&self) -> bool {
        let view = &self.client.view;
        !view.is_live() || view.tournaments.going().any(|one| one.has_player(&view.name))
    }

    fn watch_closest_match(&mut self) -> Result<Flow, Failure> {
        let is_free = self.is_idle() && self.offer.is_none();
        let sidelines = self.sidelines.as_mut().filter(|_| is_free);
        let Some(table) = sidelines.and_then(|sidelines| sidelines.next(&self.client.view)) else {
            return Ok(Continue(()));
        };
        self.env.print("You are shown the closest match. Type quit to come back to the lobby.")?;
        self.act(LobbyAction::Watch(table))
    }

    fn take(&mut self, update: LobbyUpdate) -> Result<Flow, Failure> {
        self.print.update(&update, &self.client)?;
        // Whoever accepted a challenge has just pressed a key.
        if let LobbyUpdate::Seated(table) = update
            && (self.expected.is_none() || self.client.view.tournaments.at_table(table).is_some())
        {
            bell::ring(self.env);
        }
        let answered = self.is_expected(&update);
        let expected = self.expected.take_if(|_| answered);
        self.tell_of_tournaments(expected.as_ref(), &update)?;
        match (expected, update) {
            (_, LobbyUpdate::Failed(why)) => Err(why),
            (_, LobbyUpdate::Seated(table)) => {
                if let Some(
                    Expected::Answer(Request::Tournament(_))
                    | Expected::News(LobbyCommand::Tournament(_)),
                ) = self.expected
                {
                    let why = "You were called to your seat before that was done. Try it again after the match.";
                    refuse(&Failure::refused(Code::NotAllowed, why), self.env)?;
                }
                self.client.take_seat(table).map(Break)
            }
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

    /// What our own command changes is told once, as its answer, so changes wait for that.
    fn tell_of_tournaments(
        &mut self,
        answered: Option<&Expected>,
        update: &LobbyUpdate,
    ) -> Result<(), Failure> {
        match (answered, &self.expected, update) {
            (Some(Expected::Answer(Request::Tournament(command))), _, &LobbyUpdate::Obeyed(id)) => {
                self.print.obeyed(command, id, &self.client)?
            }
            (Some(_), ..) | (.., LobbyUpdate::Seated(_) | LobbyUpdate::Arrived(_)) => {}
            (_, Some(Expected::Answer(Request::Tournament(_))), _) => return Ok(()),
            (.., LobbyUpdate::Tournament(_)) => {}
            _ => return Ok(()),
        }
        self.print.tournament_news(&self.client.view)
    }

    fn is_expected(&self, update: &LobbyUpdate) -> bool {
        let own = &self.client.view.name;
        let Some(expected) = &self.expected else { return false };
        match (expected, update) {
            (_, LobbyUpdate::Refused(_) | LobbyUpdate::Arrived(_)) => true,
            // Lines are read meanwhile, or nobody could quit a lobby whose server has gone.
            (_, LobbyUpdate::Trouble(_)) => !self.client.view.is_live(),
            (Expected::News(_), LobbyUpdate::Current) => true,
            (Expected::Answer(Request::Tournament(_)), LobbyUpdate::Obeyed(_)) => true,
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
        use LobbyCommand::{Do, Join, Tournament, Watch};
        if let Some((offer, yes)) = self.offer.take().zip(TableCommand::parse(line).yes_or_no()) {
            return self.act(offer.answer(yes));
        }
        match LobbyCommand::parse(line) {
            Ok(
                command @ (LobbyCommand::Show(Show::People | Show::Tables)
                | Join(_)
                | Watch(_)
                | Tournament(_)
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
            Ok(Resolved::Tournament(id)) => self.print.tournament(id, &self.client)?,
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
        if let (&LobbyAction::Watch(table), Some(sidelines)) = (&action, &mut self.sidelines) {
            sidelines.note(table);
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
