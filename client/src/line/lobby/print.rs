//! What the lobby prints, as lines or as JSON.

use craps_protocol::{
    Challenge, Chat, ListedMatch, Name, TournamentId,
    tournament::{Command, Heading},
};
use serde_json::json;

use crate::{
    environment::Environment,
    failure::Failure,
    line::{bell, json, print_claim, refuse, tournament_json},
    lobby_client::{LobbyClient, LobbyUpdate, LobbyView, ShownChat, ToldTournaments, is_in},
    session::Notice,
    text::{lists, lobby, notices, tournament},
};

pub(super) struct Printer<'a> {
    env: &'a Environment,
    shown: &'a mut ShownChat,
    told: &'a mut ToldTournaments,
    link_is_down: bool,
}

impl<'a> Printer<'a> {
    pub(super) fn new(
        env: &'a Environment,
        shown: &'a mut ShownChat,
        told: &'a mut ToldTournaments,
    ) -> Self {
        Self { env, shown, told, link_is_down: false }
    }

    pub(super) fn update(
        &mut self,
        update: &LobbyUpdate,
        client: &LobbyClient,
    ) -> Result<(), Failure> {
        let own = &client.view.name;
        match update {
            LobbyUpdate::Arrived(chat) => self.arrival(chat, client),
            LobbyUpdate::Changed { came, went } => {
                came.iter().try_for_each(|name| self.person("came", name, lobby::came))?;
                went.iter().try_for_each(|name| self.person("went", name, lobby::went))
            }
            LobbyUpdate::Chat(chat) => self.chat(chat),
            LobbyUpdate::Notice(text) => {
                self.shown.note_notice(text.clone());
                self.either("notice", json!({"message": text}), notices::from_server(text))
            }
            LobbyUpdate::Challenged(challenge) if challenge.from == *own => {
                self.tell("notice", lobby::challenged(challenge, own))
            }
            LobbyUpdate::Challenged(challenge) => self.challenge(challenge),
            LobbyUpdate::ChallengeOver { from, to, end } => {
                let message = lobby::challenge_over(from, to, *end, own);
                let body = json!({"message": message, "from": from, "to": to, "challenge": end});
                self.either("notice", body, message)
            }
            LobbyUpdate::Refused(why) => refuse(why, self.env),
            LobbyUpdate::Trouble(message) => {
                self.link_is_down = !client.view.is_live();
                self.tell(
                    if self.link_is_down { "reconnecting" } else { "paused" },
                    message.clone(),
                )
            }
            LobbyUpdate::Resumed => self.tell("resumed", notices::notice(&Notice::Resumed)),
            LobbyUpdate::Claimed(name, code) if self.env.flags.json => {
                print_claim(name, code, self.env)
            }
            // Others may see this screen, and nobody has asked for the code.
            LobbyUpdate::Claimed(name, _) => self.env.print(lobby::yours(name)),
            LobbyUpdate::Results(rows) => rows.iter().try_for_each(|row| self.result(row)),
            LobbyUpdate::Tournament(_)
            | LobbyUpdate::Obeyed(_)
            | LobbyUpdate::Seated(_)
            | LobbyUpdate::Going(_)
            | LobbyUpdate::Current
            | LobbyUpdate::Failed(_) => Ok(()),
        }
    }

    fn arrival(&mut self, chat: &[Chat], client: &LobbyClient) -> Result<(), Failure> {
        if std::mem::take(&mut self.link_is_down) {
            self.tell("reconnected", notices::notice(&Notice::Reconnected))?;
        } else if !self.env.flags.json {
            self.env.print(lobby::welcome(&client.view.name))?;
        }
        self.people(client)?;
        if !self.env.flags.json && !client.view.tables.is_empty() {
            self.tables(&client.view)?;
        }
        self.shown.missed(chat.to_vec()).iter().try_for_each(|line| self.chat(line))
    }

    pub(super) fn people(&self, client: &LobbyClient) -> Result<(), Failure> {
        let view = &client.view;
        let people: Vec<_> = view.people.values().collect();
        if !self.env.flags.json {
            return self.env.print_all(lobby::who(&people, |name| client.mutes.has(name)));
        }
        let people = people.iter().map(
            |person| json!({"name": person.name, "claimed": person.claimed, "doing": person.doing}),
        );
        let body = json!({"name": view.name, "people": people.collect::<Vec<_>>()});
        self.env.print(json::object("lobby", body))
    }

    pub(super) fn tables(&self, view: &LobbyView) -> Result<(), Failure> {
        let rows: Vec<_> = view.tables.values().cloned().collect();
        match self.env.flags.json {
            _ if rows.is_empty() => self.tell("notice", lobby::NO_TABLES.to_owned()),
            true => self.env.print_all(rows.iter().map(|row| {
                json::table_row(
                    row,
                    Some(view.own.contains(&row.table)),
                    lists::has_any(row, &view.muted),
                )
            })),
            false => {
                self.env.print_all(lists::tables(&rows, &view.own, &view.muted, str::to_owned))
            }
        }
    }

    /// Tells what has changed in the tournaments since they were last told.
    pub(super) fn tournament_news(&mut self, view: &LobbyView) -> Result<(), Failure> {
        for (before, now) in self.told.changes(view) {
            let stage = |heading: &Heading| (heading.state, heading.round);
            if !self.env.flags.json {
                self.env.print_all(tournament::news(before.as_ref(), now, &view.name, true))?;
            } else if is_in(now, &view.name)
                && before.as_ref().map(stage) != Some(stage(&now.heading))
            {
                self.env.print(tournament_json::whole(now))?;
            }
        }
        let removals = self.told.removals(view);
        removals.into_iter().try_for_each(|one| self.tell("notice", tournament::removed(one)))
    }

    /// Answers our own `command`, which has been carried out.
    pub(super) fn obeyed(
        &mut self,
        command: &Command,
        id: TournamentId,
        client: &LobbyClient,
    ) -> Result<(), Failure> {
        if self.env.flags.json {
            return self.tournament(id, client);
        }
        let done = client.view.tournaments.get(id).and_then(|one| tournament::obeyed(command, one));
        self.env.print_all(done)
    }

    pub(super) fn tournament(
        &mut self,
        id: TournamentId,
        client: &LobbyClient,
    ) -> Result<(), Failure> {
        let Some(one) = client.view.tournaments.get(id) else { return Ok(()) };
        self.told.note(one);
        match self.env.flags.json {
            true => self.env.print(tournament_json::whole(one)),
            false => self.env.print_all(tournament::page(one, client.pause_left(id))),
        }
    }

    fn result(&self, row: &ListedMatch) -> Result<(), Failure> {
        self.env.print(if self.env.flags.json {
            json::result(row)
        } else {
            tournament::result(row)
        })
    }

    fn chat(&mut self, chat: &Chat) -> Result<(), Failure> {
        self.shown.note(chat.clone());
        let body = json!({"seat": null, "name": chat.name, "watcher": false, "text": chat.text});
        self.either("chat", body, lobby::chat(chat))
    }

    fn person(&self, event: &str, name: &Name, line: fn(&Name) -> String) -> Result<(), Failure> {
        self.either(event, json!({"name": name}), line(name))
    }

    fn challenge(&self, challenge: &Challenge) -> Result<(), Failure> {
        let Challenge { from, to, rules } = challenge;
        let body = json!({"from": from, "game": rules.game.as_str(), "rules": rules});
        let line = format!("{} Type accept or decline.", lobby::challenged(challenge, to));
        bell::ring(self.env);
        self.either("challenged", body, line)
    }

    pub(super) fn tell(&self, event: &str, message: String) -> Result<(), Failure> {
        self.either(event, json!({"message": message}), message)
    }

    fn either(&self, event: &str, body: serde_json::Value, line: String) -> Result<(), Failure> {
        self.env.print(if self.env.flags.json { json::object(event, body) } else { line })
    }
}
