//! At a table in line mode or JSON mode: obeys commands, and prints a line for all that happens.

mod obey;

use craps_protocol::{Fact, Seat, casino::Layout};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{
    bell,
    hand_over::HandOver,
    json, plain, plain_casino,
    slips::{SlipGuard, drop_rest_of_paste},
};
use crate::{
    bets::BetEditor,
    environment::{Environment, InputEnd, Lines},
    failure::Failure,
    future::sleep_until_some,
    plan::{Plan, User},
    session::{Ask, Notice, Update},
    table_client::{Alerts, TableClient, TableCommand, TableView, Timers, TypedAnswer},
    text::notices,
};

struct LineTable<'a> {
    env: &'a Environment,
    plan: &'a Plan,
    json: bool,
    /// Whether a person types the input. A typed line is acted on at once, while a piped one waits
    /// for the question that it answers.
    typed: bool,
    slips: SlipGuard,
    alerts: Alerts,
    timers: Timers,
    /// A line that was typed while connecting, and waits until we are in.
    early: Option<String>,
    client: TableClient,
    view: TableView,
    /// One for each seat.
    editors: [BetEditor; 2],
    hand_over: HandOver,
    /// A piped answer that waits for its prompt, and holds back the lines after it.
    held: Option<TypedAnswer>,
    /// Whether the last line still awaits its result, which the next piped line must not overtake.
    busy: bool,
    /// Whether that line was chat, to which someone whom the host has muted gets only a notice.
    saying: bool,
    /// Whether a wager is on its way, so that a roll typed right after it is not out of turn.
    roll_is_next: bool,
    input_ended: bool,
    quitting: bool,
    closed: bool,
}

/// Goes to a table and stays until the visit is over, or `interrupted`.
pub(super) async fn visit(
    plan: &Plan,
    user: &User,
    env: &Environment,
    input: &mut Lines,
    interrupted: &CancellationToken,
) -> Result<(), Failure> {
    let mut table = LineTable {
        env,
        plan,
        json: env.flags.json,
        typed: env.terminal.input_is_interactive(),
        slips: SlipGuard::default(),
        alerts: Alerts::default(),
        timers: Timers::default(),
        early: None,
        client: TableClient::start(plan.clone(), user.clone())?,
        view: TableView::default(),
        editors: Default::default(),
        hand_over: HandOver::default(),
        held: None,
        busy: false,
        saying: false,
        roll_is_next: false,
        // Reading a terminal would stop `--auto` when it runs in the background.
        input_ended: user.auto.is_some(),
        quitting: false,
        closed: false,
    };

    if let Plan::Join { server, .. } | Plan::Watch(server) = plan
        && table.typed
        && !table.json
    {
        env.print(format!("Connecting to {}. Ctrl-C stops.", server.address))?;
    }
    let done = table.run(input, interrupted).await;
    table.client.finish().await;
    done
}

impl LineTable<'_> {
    async fn run(
        &mut self,
        input: &mut Lines,
        interrupted: &CancellationToken,
    ) -> Result<(), Failure> {
        loop {
            let wants_line = self.wants_line();
            let tick = self.ring_if_needed();
            tokio::select! {
                biased;
                () = interrupted.cancelled(), if !self.quitting => if !self.leave_local_table() {
                    return self.say_seat_is_held();
                },
                // A host would go on waiting for its ssh guests.
                () = interrupted.cancelled(), if self.closed && !self.plan.is_local() => {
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
                        self.early = Some(line);
                    }
                    Err(_) if !self.typed => self.input_ended = true,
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
            if let Some(line) = self.early.take_if(|_| self.view.status.is_some())
                && (!self.is_person() || self.slips.admits(&line, self.view.prompt, Instant::now()))
            {
                self.obey(self.parse(&line))?;
            }
            if self.view.prompt.is_some()
                && let Some(reply) = self.held.take()
            {
                self.answer(reply)?;
            }
            if self.input_ended && self.view.prompt.is_some() {
                self.quit();
            }
        }
    }

    /// Returns when to look again, since a running clock sends no updates.
    fn ring_if_needed(&mut self) -> Option<Instant> {
        if !self.is_person() || self.plan.is_local() {
            return None;
        }
        let now = Instant::now().into_std();
        if self.alerts.next(&self.view, &self.timers, now).is_some() {
            bell::ring(self.env);
        }
        self.timers.next_change(now).map(Into::into)
    }

    fn is_casino(&self) -> bool {
        self.view.joined.as_ref().is_some_and(|joined| joined.rules.game.is_casino())
    }

    fn parse(&self, line: &str) -> TableCommand {
        if self.is_casino() { TableCommand::parse_casino(line) } else { TableCommand::parse(line) }
    }

    /// The bets of whoever is at the keyboard. Two who share it see none between their turns.
    fn own_bets(&self) -> Option<(Seat, &Layout)> {
        let alone = self.view.seat().filter(|_| !matches!(self.plan, Plan::Hotseat { .. }));
        let seat = self.view.prompt.map(|prompt| prompt.seat).or(alone)?;
        self.view.state.is_some().then(|| (seat, self.editors[seat.index()].bets()))
    }

    /// Whether the lines come from a person. A bot may have a terminal too, but it speaks JSON.
    fn is_person(&self) -> bool {
        self.typed && !self.json
    }

    /// Nobody can come back to a local table, so it is ended. False at any other.
    fn leave_local_table(&mut self) -> bool {
        if self.plan.is_local() {
            self.quitting = true;
            self.client.interrupt();
        }
        self.plan.is_local()
    }

    fn wants_line(&self) -> bool {
        let settled = !self.busy && (self.view.prompt.is_some() || !self.plan.is_local());
        // Windows would go on showing what is typed into a read that began before a password prompt.
        let may_start = self.view.status.is_some() || (self.typed && cfg!(unix));
        may_start
            && self.early.is_none()
            && !self.input_ended
            && !self.quitting
            && self.held.is_none()
            && (self.typed || settled)
    }

    fn show(&mut self, update: &Update) -> Result<(), Failure> {
        let was_waiting = self.view.awaits_guest();
        let was_ready = self.view.first_ready();
        let mut news = self.view.apply(update);
        let ready = self.view.first_ready().filter(|&seat| was_ready != Some(seat));
        if !self.plan.is_local() {
            news.extend(ready.and_then(|seat| plain_casino::ready(&self.view, seat)));
        }
        if let Update::Event(moment, _) = update {
            moment.after.seats().for_each(|seat| self.editors[seat.index()].follow(moment, seat));
            self.hand_over.note(moment);
        }
        if let Update::Notice(Notice::AlreadySealed(seat, bets)) = update {
            self.editors[seat.index()].restore(bets);
        }
        self.closed |= matches!(update, Update::Closed(_));
        // The next line is for whatever follows the table.
        self.quitting |= self.closed;
        self.timers.take(update, Instant::now().into_std());
        // Once our seal is in, the roll waits for the other player, who may take long.
        self.busy &= !settles(update) && (ready.is_none() || ready != self.view.seat());
        self.busy &= !(self.saying && matches!(update, Update::Notice(Notice::FromServer(_))));
        self.saying &= self.busy;
        if self.roll_is_next && !leads_to_roll(update) {
            self.roll_is_next = false;
            // What was typed ahead was meant for the roll, and for no other question.
            let rolls = self.view.prompt.is_some_and(|prompt| prompt.ask == Ask::Roll);
            self.held.take_if(|_| self.typed && !rolls);
        }
        if self.json {
            return self.env.print(json::update(update, &self.view));
        }
        let mut lines = plain::update(update, &self.view, self.plan, self.own_bets());
        lines.extend(news);
        if self.view.awaits_guest() && !was_waiting {
            lines.extend(plain::waiting(&self.view, self.plan, self.env.guest.as_deref()));
        }
        self.env.print_all(lines)
    }

    fn say_seat_is_held(&mut self) -> Result<(), Failure> {
        let Some(joined) = self.view.joined.as_ref().filter(|joined| joined.seat.is_some()) else {
            return Ok(());
        };
        let held = notices::seat_is_held(joined, self.plan, self.env.guest.as_deref());
        self.show(&Update::Notice(Notice::Warning(held)))
    }

    fn say_how_to_replay(&self) -> Result<(), Failure> {
        match &self.view.state {
            Some(state) if !self.json => {
                self.env.print_all(notices::how_to_replay(state, self.env.guest.as_deref()))
            }
            _ => Ok(()),
        }
    }
}

/// Whether an update answers what was last sent, or says that the answer will be long in coming.
fn settles(update: &Update) -> bool {
    match update {
        Update::Status(status) => status.seats.iter().any(|seat| seat.grace_ms.is_some()),
        Update::Event(moment, _) => !matches!(moment.event.fact, Fact::Sealed(_)),
        Update::Watchers(_) | Update::Notice(Notice::FromServer(_)) => false,
        _ => true,
    }
}

/// Whether an update can come between a wager and the prompt for its roll.
fn leads_to_roll(update: &Update) -> bool {
    match update {
        Update::Event(moment, _) => moment.after.result().is_none(),
        update => matches!(
            update,
            Update::Status(_)
                | Update::Chat(_)
                | Update::Watchers(_)
                | Update::Notice(Notice::FromServer(_))
        ),
    }
}
