//! A whole tournament of bots, each of which runs the real client's logic in the lobby and at its tables.

use std::time::Instant;

use anyhow::{Context, Result, bail};
use craps::internal::{LobbyAction, LobbyEffect, LobbySession, LobbyUpdate, Remote, ServerChannel};
use craps_protocol::{
    Game, Name, Place, Reply, Request, Token, TournamentId,
    tournament::{Command, Tournament, usual_rules},
    wire::Message,
};
use tokio::task::JoinSet;

use crate::bot::Bot;

/// Has `players` bots play `rounds` and a final under the usual rules, with no pauses. `started` is
/// told once the first round is paired. Returns the tournament as its organiser saw it end.
pub async fn hold(
    server: &Remote,
    players: u32,
    rounds: u32,
    started: impl FnOnce(TournamentId),
) -> Result<Tournament> {
    let mut organiser = Person::claim(server, "Organiser").await?.enter().await?;
    let (name, rules) = ("Bots".parse()?, usual_rules());
    let id = organiser.command(Command::New { name, rounds, pause: 0, rules }).await?;
    let mut bots = JoinSet::new();
    for number in 1..=players {
        let server = server.clone();
        bots.spawn(async move {
            Person::claim(&server, &format!("Bot {number}")).await?.play(id).await
        });
    }
    let organising = async {
        organiser.until(id, |tournament| tournament.heading.players == players).await?;
        organiser.command(Command::Start(id)).await?;
        started(id);
        organiser.until(id, |tournament| tournament.heading.state.has_ended()).await
    };
    let playing = async {
        while let Some(bot) = bots.join_next().await {
            bot??;
        }
        Ok(())
    };
    Ok(tokio::try_join!(organising, playing)?.0)
}

/// The owner of a claimed name.
struct Person {
    server: Remote,
    name: Name,
}

impl Person {
    async fn claim(server: &Remote, name: &str) -> Result<Self> {
        let (name, token): (Name, _) = (name.parse()?, Token::random(&mut rand::rng()));
        let mut channel = server.connect().await?;
        let claim = Request::Claim { name: name.clone(), token: token.clone(), if_free: true };
        channel.send(&claim).await?;
        match channel.receive().await? {
            Reply::Claimed(_) => {
                Ok(Self { server: Remote { proofs: vec![token], ..server.clone() }, name })
            }
            other => bail!(
                "{name} cannot be claimed, so start a server with a new data folder: {other:?}"
            ),
        }
    }

    async fn enter(&self) -> Result<Member> {
        let token = Token::random(&mut rand::rng());
        let mut session = LobbySession::new(self.name.clone(), token, Vec::new(), rand::make_rng());
        let (channel, started) = (self.server.connect().await?, Instant::now());
        session.connected(channel.version(), started.elapsed());
        Ok(Member { session, channel, started })
    }

    /// Enters the tournament, and goes between the lobby and its tables until it has ended.
    async fn play(self, id: TournamentId) -> Result<()> {
        let mut member = self.enter().await?;
        member.command(Command::Enter(id)).await?;
        loop {
            if let LobbyUpdate::Seated(table) = member.next().await? {
                drop(member);
                let (name, place) = (self.name.clone(), Place::Table(table));
                Bot::sit(&self.server, name, place, Game::CASINO).await?.play_to_win().await?;
                member = self.enter().await?;
            } else if member.tournament(id).is_some_and(|it| it.heading.state.has_ended()) {
                return Ok(());
            }
        }
    }
}

/// One stay in the lobby. A drop or a refusal is an error.
struct Member {
    session: LobbySession,
    channel: ServerChannel,
    started: Instant,
}

impl Member {
    async fn next(&mut self) -> Result<LobbyUpdate> {
        loop {
            match self.session.next_effect(self.started.elapsed()) {
                Some(LobbyEffect::Send(request)) => self.channel.queue(&request.frame()),
                Some(LobbyEffect::Show(LobbyUpdate::Refused(why) | LobbyUpdate::Failed(why))) => {
                    bail!("a bot in the lobby was refused: {why}")
                }
                Some(LobbyEffect::Show(update)) => return Ok(update),
                Some(other) => bail!("a bot has lost the lobby: {other:?}"),
                None => {
                    let reply = self.channel.receive().await?;
                    self.session.receive(reply, self.started.elapsed());
                }
            }
        }
    }

    async fn command(&mut self, command: Command) -> Result<TournamentId> {
        self.session.act(LobbyAction::Tournament(command))?;
        loop {
            if let LobbyUpdate::Obeyed(id) = self.next().await? {
                return Ok(id);
            }
        }
    }

    fn tournament(&self, id: TournamentId) -> Option<&Tournament> {
        self.session.view.tournaments.get(id)
    }

    async fn until(
        &mut self,
        id: TournamentId,
        holds: impl Fn(&Tournament) -> bool,
    ) -> Result<Tournament> {
        while !self.tournament(id).is_some_and(&holds) {
            self.next().await?;
        }
        self.tournament(id).cloned().context("the tournament has gone")
    }
}
