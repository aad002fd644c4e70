//! What the lobby prints, as lines or as JSON.

use craps_protocol::{Challenge, Chat, Name};
use serde_json::json;

use super::LineLobby;
use crate::{
    environment::Environment,
    failure::Failure,
    line::{bell, json, json_rows},
    lobby_client::LobbyUpdate,
    session::Notice,
    text::{lists, lobby, lobby_command::HELP, notices},
};

/// Says why a line changed nothing.
pub(in crate::line) fn refuse(why: &Failure, env: &Environment) -> Result<(), Failure> {
    env.print(if env.flags.json { json::error(why) } else { why.to_string() })
}

impl LineLobby<'_> {
    pub(super) fn print(&mut self, update: &LobbyUpdate) -> Result<(), Failure> {
        let own = &self.client.view.name;
        match update {
            LobbyUpdate::Arrived(chat) => self.print_arrival(chat),
            LobbyUpdate::Changed { came, went } => {
                came.iter().try_for_each(|name| self.print_person("came", name, lobby::came))?;
                went.iter().try_for_each(|name| self.print_person("went", name, lobby::went))
            }
            LobbyUpdate::Chat(chat) => self.print_chat(chat),
            LobbyUpdate::Notice(text) if self.env.flags.json => {
                self.tell("notice", text.to_string())
            }
            LobbyUpdate::Notice(text) => self.env.print(notices::from_server(text)),
            LobbyUpdate::Challenged(challenge) if challenge.from == *own => {
                self.tell("notice", lobby::challenged(challenge, own))
            }
            LobbyUpdate::Challenged(challenge) => self.print_challenge(challenge),
            LobbyUpdate::ChallengeOver { from, to, end } => {
                let message = lobby::challenge_over(from, to, *end, own);
                let body = json!({"message": message, "from": from, "to": to, "challenge": end});
                self.print_either("notice", body, message)
            }
            LobbyUpdate::Refused(why) => refuse(why, self.env),
            LobbyUpdate::Trouble(message) => {
                self.link_is_down = !self.client.view.is_live();
                self.tell(
                    if self.link_is_down { "reconnecting" } else { "paused" },
                    message.clone(),
                )
            }
            LobbyUpdate::Resumed => self.tell("resumed", notices::notice(&Notice::Resumed)),
            LobbyUpdate::Seated(_) => {
                // Whoever accepted has just pressed a key.
                if self.expected.is_none() {
                    bell::ring(self.env);
                }
                Ok(())
            }
            LobbyUpdate::Current | LobbyUpdate::Failed(_) => Ok(()),
        }
    }

    fn print_arrival(&mut self, chat: &[Chat]) -> Result<(), Failure> {
        if std::mem::take(&mut self.link_is_down) {
            self.tell("reconnected", notices::notice(&Notice::Reconnected))?;
        } else if !self.env.flags.json {
            self.env.print(lobby::welcome(&self.client.view.name))?;
        }
        self.print_people()?;
        if !self.env.flags.json && !self.client.view.tables.is_empty() {
            self.print_tables()?;
        }
        self.shown.missed(chat.to_vec()).iter().try_for_each(|line| self.print_chat(line))
    }

    pub(super) fn print_people(&self) -> Result<(), Failure> {
        let view = &self.client.view;
        let people: Vec<_> = view.people.values().collect();
        if !self.env.flags.json {
            return self.env.print_all(lobby::who(&people, |name| self.client.mutes.has(name)));
        }
        let people = people.iter().map(
            |person| json!({"name": person.name, "claimed": person.claimed, "doing": person.doing}),
        );
        let body = json!({"name": view.name, "people": people.collect::<Vec<_>>()});
        self.env.print(json::object("lobby", body))
    }

    pub(super) fn print_tables(&self) -> Result<(), Failure> {
        let view = &self.client.view;
        let rows: Vec<_> = view.tables.values().cloned().collect();
        match self.env.flags.json {
            _ if rows.is_empty() => self.tell("notice", lobby::NO_TABLES.to_owned()),
            true => self.env.print_all(
                rows.iter()
                    .map(|row| json_rows::table_row(row, Some(view.own.contains(&row.table)))),
            ),
            false => self.env.print_all(lists::tables(&rows, &view.own, str::to_owned)),
        }
    }

    pub(super) fn print_help(&self) -> Result<(), Failure> {
        self.print_either("help", json!({"commands": HELP}), HELP.join("\n"))
    }

    fn print_chat(&mut self, chat: &Chat) -> Result<(), Failure> {
        self.shown.note(chat.clone());
        let body = json!({"seat": null, "name": chat.name, "watcher": false, "text": chat.text});
        self.print_either("chat", body, lobby::chat(chat))
    }

    fn print_person(
        &self,
        event: &str,
        name: &Name,
        line: fn(&Name) -> String,
    ) -> Result<(), Failure> {
        self.print_either(event, json!({"name": name}), line(name))
    }

    fn print_challenge(&self, challenge: &Challenge) -> Result<(), Failure> {
        let Challenge { from, to, rules } = challenge;
        let body = json!({"from": from, "game": rules.game.as_str(), "rules": rules});
        let line = format!("{} Type accept or decline.", lobby::challenged(challenge, to));
        bell::ring(self.env);
        self.print_either("challenged", body, line)
    }

    pub(super) fn tell(&self, event: &str, message: String) -> Result<(), Failure> {
        self.print_either(event, json!({"message": message}), message)
    }

    fn print_either(
        &self,
        event: &str,
        body: serde_json::Value,
        line: String,
    ) -> Result<(), Failure> {
        self.env.print(if self.env.flags.json { json::object(event, body) } else { line })
    }
}
