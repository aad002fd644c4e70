//! The real client's logic on a real connection, keeping no files.

use std::time::Instant;

use anyhow::{Result, bail};
use craps::internal::{
    Action, Answer, Ask, Effect, Prompt, Remote, ServerChannel, Session, Update,
};
use craps_protocol::{
    Game, Name, Place, Point, TableId,
    casino::{Layout, Spot},
    wire::Message,
};

/// A player or a watcher that checks every event, and never reconnects: a drop is an error.
pub struct Bot {
    session: Session,
    channel: ServerChannel,
    started: Instant,
}

impl Bot {
    pub async fn sit(server: &Remote, name: Name, place: Place, game: Game) -> Result<Self> {
        Self::connect(server, Session::sit(name, place, Some(game), rand::make_rng())).await
    }

    pub async fn watch(server: &Remote, table: TableId) -> Result<Self> {
        Self::connect(server, Session::watch(table, "Watcher".parse()?, rand::make_rng())).await
    }

    async fn connect(server: &Remote, mut session: Session) -> Result<Self> {
        let channel = server.connect().await?;
        session.connected(channel.version());
        Ok(Self { session, channel, started: Instant::now() })
    }

    /// What a frontend would be shown next. Cancelling this loses nothing.
    pub async fn next(&mut self) -> Result<Update> {
        loop {
            match self.session.next_effect(self.started.elapsed()) {
                Some(Effect::Send(request)) => self.channel.queue(&request.frame()),
                Some(Effect::Show(update)) => return Ok(update),
                Some(Effect::End(end)) => bail!("a client stopped: {end:?}"),
                Some(Effect::Dial | Effect::Disconnect) => bail!("the server has stopped"),
                Some(Effect::ShowCopy | Effect::AppendEvent(_) | Effect::SaveTicket(_)) => {}
                None => {
                    let reply = self.channel.receive().await?;
                    self.session.receive(reply, self.started.elapsed());
                }
            }
        }
    }

    /// Waits to be let in, and says at which table.
    pub async fn arrive(&mut self) -> Result<TableId> {
        loop {
            if let Update::Joined { joined, .. } = self.next().await? {
                return Ok(joined.table);
            }
        }
    }

    /// Plays a casino match until its table closes. The stakes vary, since equal bets always draw.
    pub async fn play_to_win(mut self) -> Result<()> {
        loop {
            match self.next().await? {
                Update::Prompt(prompt) => {
                    let bets = Layout::from_iter([(Spot::Field, rand::random_range(1..=20))]);
                    self.session.act(Action::Answer(prompt, Answer::Bets(bets)));
                }
                Update::Refused(why) => bail!("a bet was refused: {why}"),
                Update::Closed(_) => return Ok(()),
                _ => {}
            }
        }
    }

    /// Stakes one chip, rolls, makes six bets, or plays again. The request leaves with the next
    /// call of `next`.
    pub fn answer(&mut self, prompt: Prompt) {
        let answer = match prompt.ask {
            Ask::Wager { .. } => Answer::Wager(1),
            Ask::Roll => Answer::Roll,
            Ask::Bets => {
                let betting = self.session.state().map(|state| state.betting(prompt.seat));
                Answer::Bets(
                    betting.map(|betting| betting.repeating(&six_bets())).unwrap_or_default(),
                )
            }
            Ask::Again => Answer::Again(true),
        };
        self.session.act(Action::Answer(prompt, answer));
    }
}

/// So small that a match is not cut short by a bust.
fn six_bets() -> Layout {
    let [_, five, six, eight, ..] = Point::ALL.map(Spot::Place);
    Layout::from_iter([
        (Spot::Pass, 5),
        (five, 5),
        (six, 6),
        (eight, 6),
        (Spot::Field, 1),
        (Spot::Hard8, 1),
    ])
}
