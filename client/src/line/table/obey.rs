//! What each command does at a table.

use craps_protocol::{Code, Seat};
use serde_json::json;

use super::LineTable;
use crate::{
    failure::Failure,
    line::{help, json, plain, plain_casino},
    plan::Plan,
    session::{Action, Answer, Ask, Notice, Prompt, Update},
    table_client::{BetCommand, TableCommand, TypedAnswer},
    text::{casino::spots, lobby},
};

impl LineTable<'_> {
    pub(super) fn obey(&mut self, command: TableCommand) -> Result<(), Failure> {
        match command {
            TableCommand::TypedAnswer(reply)
                if (self.typed && !self.roll_is_next) || self.view.seat().is_none() =>
            {
                return self.answer(reply);
            }
            TableCommand::TypedAnswer(reply) => self.held = Some(reply),
            TableCommand::Say(Ok(text)) => self.act(Action::Say(text)),
            TableCommand::Say(Err(failure)) => return self.refuse(failure),
            TableCommand::Resign => {
                self.view.prompt = None;
                self.act(Action::Resign);
            }
            TableCommand::Mute(Err(failure)) => return self.refuse(failure),
            TableCommand::Mute(Ok((name, muted))) => {
                return match self.client.mute(&name, muted) {
                    Ok(()) => {
                        self.show(&Update::Notice(Notice::Warning(lobby::muted(&name, muted))))
                    }
                    Err(failure) => self.refuse(failure),
                };
            }
            TableCommand::Quit => self.quit(),
            TableCommand::Status if self.json => {
                return self.env.print(json::status(&self.view, self.own_bets()));
            }
            TableCommand::Status => {
                return self.env.print_all(plain::status(&self.view, self.own_bets()));
            }
            TableCommand::Help => return self.print_help(self.help()),
            TableCommand::HelpBets => return self.print_help(&plain_casino::table_of_bets()),
        }
        Ok(())
    }

    fn help(&self) -> &'static [&'static str] {
        match self.view.seat() {
            None => &help::WATCHERS_HELP,
            Some(_) if self.is_casino() => &help::CASINO_HELP,
            Some(_) => &help::HELP,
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
            return self.refuse(Failure::refused(Code::OutOfTurn, why));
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
        let (editor, betting) = (&mut self.editors[seat.index()], state.betting(seat));
        match command {
            BetCommand::Calls(calls) => {
                let note = match editor.make(&calls, &betting) {
                    Ok(made) => made.note,
                    Err(failure) => return self.refuse(failure),
                };
                return if self.json {
                    self.env.print(json::layout(state, seat, editor.bets(), note))
                } else {
                    let holding = plain_casino::holding(state, seat, editor.bets());
                    self.env.print_all([holding].into_iter().chain(note))
                };
            }
            BetCommand::SealExactly(bets) => match betting.check(&bets) {
                Ok(()) => editor.restore(&bets),
                Err(why) => {
                    return self.refuse(Failure::refused(Code::BadBet, spots::refusal(why)));
                }
            },
            BetCommand::Seal => {}
        }
        let bets = editor.bets().clone();
        self.send(Answer::Bets(bets));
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
