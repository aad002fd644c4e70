//! At a table in line mode or JSON mode: obeys commands, and prints a line for all that happens.

mod bets;
mod coaching;
mod hand_over;
mod help;
pub(super) mod json_seat;
mod pace;
mod slips;

use bets::{Bets, Made};
use coaching::Coaching;
use craps_protocol::{Code, GameKind, Invite, Seat, casino::Layout};
use hand_over::HandOver;
use pace::Pace;
use slips::{SlipGuard, drop_rest_of_paste};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{bell::TableBell, json, plain, plain_casino, print_help};
use crate::{
    environment::{Environment, InputEnd, Lines},
    failure::{Failure, Kind},
    future::sleep_until_some,
    plan::{Plan, User},
    session::{Action, Answer, Ask, Notice, Prompt, Update},
    table_client::{BetCommand, TableClient, TableCommand, TableView, TypedAnswer},
    text::{lobby, notices, typed::command_text},
};

/// A program that repeats a wrong answer would otherwise go on for ever, as fast as it can.
const MOST_REFUSALS: u32 = 100;

struct LineTable<'a> {
    env: &'a Environment,
    plan: &'a Plan,
    client: TableClient,
    view: TableView,
    stage: Stage,
    is_shared_screen: bool,
    pace: Pace,
    slips: SlipGuard,
    bell: TableBell,
    bets: Bets,
    hand_over: HandOver,
    coaching: Coaching<'a>,
    /// Since the latest event.
    refusals: u32,
}

/// How near the visit is to its end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
enum Stage {
    Reading,
    /// We quit at the next question.
    InputEnded,
    Quitting,
    /// The next line is for whatever follows the table.
    Closed,
}

/// Goes to a table and stays until the visit is over, or `interrupted`. Returns the server, if a
/// tournament needs the user in its lobby.
pub(super) async fn visit(
    plan: &Plan,
    user: &User,
    env: &Environment,
    input: &mut Lines,
    interrupted: &CancellationToken,
) -> Result<Option<Invite>, Failure> {
    let mut table = LineTable {
        env,
        plan,
        client: TableClient::start(plan.clone(), user.clone())?,
        view: TableView::default(),
        // Reading a terminal would stop `--auto` when it runs in the background.
        stage: if user.auto.is_some() || user.is_shared_screen {
            Stage::InputEnded
        } else {
            Stage::Reading
        },
        is_shared_screen: user.is_shared_screen,
        pace: Pace::new(env.terminal.input_is_interactive()),
        slips: SlipGuard::default(),
        bell: TableBell::default(),
        bets: Bets::default(),
        hand_over: HandOver::default(),
        coaching: Coaching::new(plan, env),
        refusals: 0,
    };
    if let Plan::Join { server, .. } | Plan::Watch(server) = plan
        && table.is_person()
    {
        env.print(format!("Connecting to {}. Ctrl-C stops.", server.address))?;
    }
    let done = table.run(input, interrupted).await;
    table.client.finish().await;
    let server = match plan {
        Plan::Join { server, .. } | Plan::Watch(server) if table.view.leads_to_lobby() => {
            // A watcher may be called before arriving.
            table.view.invite.or_else(|| Some(server.clone()))
        }
        _ => None,
    };
    done.map(|()| server)
}

fn is_tournament_command(line: &str) -> bool {
    command_text(line).split_whitespace().next() == Some("tournament")
}

impl LineTable<'_> {
    async fn run(
        &mut self,
        input: &mut Lines,
        interrupted: &CancellationToken,
    ) -> Result<(), Failure> {
        // A line that was typed while connecting, and waits until we are in.
        let mut early = None;
        let may_ring = self.is_person() && !self.plan.is_local();
        loop {
            let wants_line = early.is_none() && self.wants_line();
            let tick = may_ring.then(|| self.bell.ring_if_needed(&self.view, self.env)).flatten();
            tokio::select! {
                biased;
                () = interrupted.cancelled(), if self.stage < Stage::Quitting => if !self.leave_local_table() {
                    return self.say_seat_is_held();
                },
                // A host would go on waiting for its ssh guests.
                () = interrupted.cancelled(), if self.stage == Stage::Closed && !self.plan.is_local() => {
                    return self.say_how_to_replay();
                }
                update = self.client.next() => match update {
                    Some(Update::Failed(failure)) => return Err(failure),
                    Some(update) => self.show(&update)?,
                    None => return self.say_how_to_replay(),
                },
                line = input.next(), if wants_line => match line {
                    Err(InputEnd::TerminalClosed) => if !self.leave_local_table() {
                        return Ok(());
                    },
                    Ok(line) if TableCommand::parse(&line) != TableCommand::Quit => {
                        if self.is_person() && drop_rest_of_paste(&self.parse(&line), input).await {
                            self.env.print("Only the first of the pasted lines is taken.")?;
                        }
                        early = Some(line);
                    }
                    Err(_) if !self.pace.is_typed() => self.stage = Stage::InputEnded,
                    _ if self.view.joined.is_none() => return Ok(()),
                    _ => self.quit(),
                },
                () = sleep_until_some(tick) => {}
                () = sleep_until_some(self.slips.deadline()) => {
                    if self.slips.settle() == self.view.prompt {
                        self.obey(TableCommand::parse(""))?;
                    }
                }
            }
            if let Some(line) = early.take_if(|_| self.view.status.is_some())
                && (!self.is_person() || self.slips.admits(&line, self.view.prompt, Instant::now()))
            {
                self.obey(self.parse(&line))?;
            }
            if let Some(reply) = self.pace.release(&self.view) {
                self.answer(reply)?;
            }
            if self.stage == Stage::InputEnded && self.view.prompt.is_some() {
                self.quit();
            }
        }
    }

    fn parse(&self, line: &str) -> TableCommand {
        match self.view.game() {
            GameKind::Classic => TableCommand::parse(line),
            GameKind::Casino => TableCommand::parse_casino(line),
        }
    }

    /// The bets of whoever is at the keyboard. Two who share it see none between their turns.
    fn own_bets(&self) -> Option<(Seat, &Layout)> {
        let alone = self.view.seat().filter(|_| !matches!(self.plan, Plan::Hotseat { .. }));
        let seat = self.view.prompt.map(|prompt| prompt.seat).or(alone)?;
        self.view.state.is_some().then(|| (seat, self.bets.of(seat)))
    }

    /// Whether the lines come from a person. A bot may have a terminal too, but it speaks JSON.
    fn is_person(&self) -> bool {
        self.pace.is_typed() && !self.env.flags.json
    }

    /// Nobody can come back to a local table, so it is ended. False at any other.
    fn leave_local_table(&mut self) -> bool {
        if self.plan.is_local() {
            self.stage = Stage::Quitting;
            self.client.interrupt(self.env.terminal.was_cut_off());
        }
        self.plan.is_local()
    }

    fn wants_line(&self) -> bool {
        let may_act = self.view.prompt.is_some() || !self.plan.is_local();
        // Windows would go on showing what is typed into a read that began before a password prompt.
        let may_start = self.view.status.is_some() || (self.pace.is_typed() && cfg!(unix));
        may_start && self.stage == Stage::Reading && self.pace.wants_line(may_act)
    }

    fn obey(&mut self, command: TableCommand) -> Result<(), Failure> {
        match command {
            TableCommand::TypedAnswer(TypedAnswer::Bare(line)) if is_tournament_command(&line) => {
                let cost =
                    if self.view.seat().is_some() { ", and gives up your match" } else { "" };
                let why =
                    format!("Tournament commands work in the lobby. quit leaves this table{cost}.");
                self.refuse(Failure::new(Kind::UnknownCommand, why))?;
            }
            TableCommand::TypedAnswer(_) if self.view.seat().is_none() => {
                let why = "You are watching. You can use say, status, mute, help and quit.";
                self.refuse(Failure::refused(Code::OutOfTurn, why))?;
            }
            TableCommand::TypedAnswer(reply) => {
                self.pace.hold(reply).map_or(Ok(()), |reply| self.answer(reply))?;
            }
            TableCommand::Say(Ok(text)) => self.act(Action::Say(text)),
            TableCommand::Say(Err(why)) | TableCommand::Mute(Err(why)) => self.refuse(why)?,
            TableCommand::Resign => {
                self.view.prompt = None;
                self.act(Action::Resign);
            }
            TableCommand::Mute(Ok((name, muted))) => match self.client.mute(&name, muted) {
                Ok(()) => self.warn(lobby::muted(&name, muted))?,
                Err(why) => self.refuse(why)?,
            },
            TableCommand::Quit => self.quit(),
            TableCommand::Status if self.env.flags.json => {
                self.env.print(json::status(&self.view, self.own_bets()))?;
            }
            TableCommand::Status => {
                self.env.print_all(plain::status(&self.view, self.own_bets()))?
            }
            TableCommand::Hint => match &self.view.state {
                Some(state) => match self.coaching.hint(state, self.bets.of(Seat::ZERO)) {
                    Ok(hint) => self.env.print(hint)?,
                    Err(why) => self.refuse(why)?,
                },
                None => {
                    self.refuse(Failure::refused(Code::OutOfTurn, "The match has not started."))?
                }
            },
            TableCommand::Help => print_help(help::commands(&self.view), self.env)?,
            TableCommand::HelpBets => {
                let rules = self.view.state.as_ref().map(|state| state.rules().clone());
                print_help(
                    &plain_casino::table_of_bets(rules.unwrap_or_default().house()),
                    self.env,
                )?;
            }
        }
        Ok(())
    }

    fn answer(&mut self, reply: TypedAnswer) -> Result<(), Failure> {
        let reply = match self.view.prompt.filter(|prompt| prompt.ask == Ask::Bets) {
            Some(prompt) => match reply.into_bet() {
                Ok(command) => return self.bet(prompt, command),
                Err(reply) => reply,
            },
            None => reply,
        };
        let guarded = self.is_person() && !matches!(self.plan, Plan::Solo(_));
        let answer = match (self.view.prompt, &self.view.state) {
            (Some(prompt), Some(state)) if guarded => self.slips.answer(reply, prompt, state),
            (prompt, _) => reply.to(prompt.map(|prompt| prompt.ask)),
        };
        answer.map(|answer| self.send(answer)).or_else(|why| self.refuse(why))
    }

    /// Changes or seals the bets. A change leaves the question open, and does not repeat it.
    fn bet(
        &mut self,
        Prompt { seat, .. }: Prompt,
        command: Result<BetCommand, Failure>,
    ) -> Result<(), Failure> {
        let Some(state) = &self.view.state else { return Ok(()) };
        let step = self.coaching.step(state);
        match command.and_then(|command| self.bets.make(command, state, seat, step)) {
            Err(why) => self.refuse(why),
            Ok(Made::Change { note }) if self.env.flags.json => {
                self.env.print(json::layout(state, seat, self.bets.of(seat), note))
            }
            Ok(Made::Change { note }) => {
                let holding = plain_casino::holding(state, seat, self.bets.of(seat));
                self.env.print_all([holding].into_iter().chain(note))?;
                self.coaching.advise(state, seat, self.bets.of(seat))
            }
            Ok(Made::Seal) => {
                self.send(Answer::Bets(self.bets.of(seat).clone()));
                match (self.plan, seat) {
                    (Plan::Hotseat { .. }, Seat::ZERO) => self.hand_over.hide_bets(self.env),
                    _ => Ok(()),
                }
            }
        }
    }

    fn send(&mut self, answer: Answer) {
        if let Some(prompt) = self.view.prompt {
            self.act(Action::Answer(prompt, answer));
            self.view.prompt = None;
        }
    }

    fn act(&mut self, action: Action) {
        self.pace.sent(&action);
        self.client.act(self.view.at_keyboard(), action);
    }

    fn quit(&mut self) {
        if self.stage < Stage::Quitting {
            self.stage = Stage::Quitting;
            self.act(Action::Quit);
        }
    }

    /// Says why a line changed nothing, and asks again.
    fn refuse(&mut self, failure: Failure) -> Result<(), Failure> {
        self.show(&Update::Refused(failure))?;
        self.view.prompt.map_or(Ok(()), |prompt| self.show(&Update::Prompt(prompt)))
    }

    fn warn(&mut self, warning: String) -> Result<(), Failure> {
        self.show(&Update::Notice(Notice::Warning(warning)))
    }

    fn show(&mut self, update: &Update) -> Result<(), Failure> {
        let was_waiting = self.view.awaits_guest();
        let was_ready = self.view.first_ready();
        let mut news = self.view.apply(update);
        let ready = self.view.first_ready().filter(|&seat| was_ready != Some(seat));
        if !self.plan.is_local() {
            news.extend(ready.and_then(|seat| plain_casino::ready(&self.view, seat)));
        }
        match update {
            Update::Event(moment, _) => {
                self.hand_over.note(moment);
                self.refusals = 0;
            }
            Update::Refused(why) if self.refusals + 1 == MOST_REFUSALS => return Err(why.clone()),
            Update::Refused(_) => self.refusals += 1,
            Update::Closed(_) | Update::CalledToSeat => self.stage = Stage::Closed,
            _ => {}
        }
        self.bets.take(update);
        self.bell.take(update);
        self.pace.take(update, &self.view, ready.is_some() && ready == self.view.seat());
        if self.env.flags.json {
            news = vec![json::update(update, &self.view)];
        } else if !(self.is_shared_screen && matches!(update, Update::Joined { .. })) {
            news.splice(..0, plain::update(update, &self.view, self.plan, self.own_bets()));
            if self.view.awaits_guest() && !was_waiting {
                news.extend(plain::waiting(&self.view, self.plan, self.env.guest()));
            }
        }
        self.env.print_all(news)?;
        match (update, &self.view.state) {
            (&Update::Prompt(Prompt { seat, ask: Ask::Bets, .. }), Some(state)) => {
                self.coaching.advise(state, seat, self.bets.of(seat))
            }
            _ => self.coaching.take(update),
        }
    }

    fn say_seat_is_held(&mut self) -> Result<(), Failure> {
        let Some(joined) = self.view.joined.as_ref().filter(|joined| joined.seat.is_some()) else {
            return Ok(());
        };
        self.warn(notices::seat_is_held(joined, self.plan, self.env.guest()))
    }

    fn say_how_to_replay(&self) -> Result<(), Failure> {
        match &self.view.state {
            // Between two rounds it would only be noise.
            Some(state) if !self.env.flags.json && self.view.tournament.is_none() => {
                self.env.print_all(notices::how_to_replay(state, self.env.guest()))
            }
            _ => Ok(()),
        }
    }
}
