//! What each command does at a table.

use craps_protocol::Seat;
use serde_json::json;

use super::LineTable;
use crate::{
    failure::Failure,
    line::{
        bet_command::BetCommand,
        command::{self, LineCommand, TypedAnswer},
        json, plain, plain_casino,
    },
    plan::Plan,
    session::{Action, Answer, Ask, Notice, Prompt, Update},
    text::lobby,
};

impl LineTable<'_> {
    pub(super) fn obey(&mut self, command: LineCommand) -> Result<(), Failure> {
        match command {
            LineCommand::TypedAnswer(reply)
                if (self.typed && !self.roll_is_next) || self.view.seat().is_none() =>
            {
                return self.answer(reply);
            }
            LineCommand::TypedAnswer(reply) => self.held = Some(reply),
            LineCommand::Say(Ok(text)) => self.act(Action::Say(text)),
            LineCommand::Say(Err(failure)) => return self.refuse(failure),
            LineCommand::Resign => {
                self.view.prompt = None;
                self.act(Action::Resign);
            }
            LineCommand::Mute(Err(failure)) => return self.refuse(failure),
            LineCommand::Mute(Ok((name, muted))) => {
                return match self.client.mute(&name, muted) {
                    Ok(()) => {
                        self.show(&Update::Notice(Notice::Warning(lobby::muted(&name, muted))))
                    }
                    Err(failure) => self.refuse(failure),
                };
            }
            LineCommand::Quit => self.quit(),
            LineCommand::Status if self.json => {
                return self.env.print(json::status(&self.view, self.own_bets()));
            }
            LineCommand::Status => {
                return self.env.print_all(plain::status(&self.view, self.own_bets()));
            }
            LineCommand::Help => return self.print_help(self.help()),
            LineCommand::HelpBets => return self.print_help(&plain_casino::table_of_bets()),
        }
        Ok(())
    }

    fn help(&self) -> &'static [&'static str] {
        match self.view.seat() {
            None => &command::WATCHERS_HELP,
            Some(_) if self.is_casino() => &command::CASINO_HELP,
            Some(_) => &command::HELP,
        }
    }

    fn print_help(&self, lines: &[impl AsRef<str> + serde::Serialize]) -> Result<(), Failure> {
        if self.json {
            self.env.print(json::object("help", json!({"commands": lines})))
        } else {
            self.env.print_all(lines)
        }
    }

    pub(super) fn answer(&mut self, reply: TypedAnswer) -> Result<(), Failure> {
        if self.view.seat().is_none() {
            let why = "You are watching. You can use say, status, mute, help and quit.";
            return self.refuse(Failure::refused(craps_protocol::Code::OutOfTurn, why));
        }
        let reply = match self.view.prompt.filter(|prompt| prompt.ask == Ask::Bets) {
            Some(prompt) => match reply.into_bet() {
                Ok(Ok(command)) => return self.bet(prompt, command),
                Ok(Err(failure)) => return self.refuse(failure),
                Err(reply) => reply,
            },
            None => reply,
        };
        let guarded = self.is_person() && !matches!(self.plan, Plan::Solo(_));
        let answer = match self.view.prompt {
            Some(prompt) if guarded => self.slips.answer(reply, prompt),
            prompt => reply.to(prompt.map(|prompt| prompt.ask)),
        };
        let answer = match answer {
            Ok(answer) => answer,
            Err(failure) => return self.refuse(failure),
        };
        self.send(answer);
        Ok(())
    }

    /// Changes or seals the bets. A change leaves the question open, and does not repeat it.
    fn bet(&mut self, Prompt { seat, .. }: Prompt, command: BetCommand) -> Result<(), Failure> {
        let Some(state) = &self.view.state else { return Ok(()) };
        let seals = matches!(command, BetCommand::Seal | BetCommand::SealExactly(_));
        if let Err(failure) = self.drafts.change(state, seat, command) {
            return self.refuse(failure);
        }
        let bets = self.drafts.of(state, seat);
        if !seals {
            return self.env.print(if self.json {
                json::layout(state, seat, bets)
            } else {
                plain_casino::holding(state, seat, bets)
            });
        }
        self.send(Answer::Bets(bets.clone()));
        if matches!(self.plan, Plan::Hotseat { .. }) && seat == Seat::ZERO {
            self.hand_over.hide_bets(self.env)?;
        }
        Ok(())
    }

    fn send(&mut self, answer: Answer) {
        if let Some(prompt) = self.view.prompt.take() {
            self.busy = true;
            self.roll_is_next = matches!(answer, Answer::Wager(_));
            self.client.act(prompt.seat, Action::Answer(prompt, answer));
        }
    }

    /// Says why a line changed nothing, and asks again.
    fn refuse(&mut self, failure: Failure) -> Result<(), Failure> {
        self.show(&Update::Refused(failure))?;
        self.view.prompt.map_or(Ok(()), |prompt| self.show(&Update::Prompt(prompt)))
    }

    fn act(&mut self, action: Action) {
        self.saying = matches!(action, Action::Say(_));
        self.busy = true;
        self.client.act(self.view.at_keyboard(), action);
    }

    pub(super) fn quit(&mut self) {
        if !std::mem::replace(&mut self.quitting, true) {
            self.act(Action::Quit);
        }
    }
}
