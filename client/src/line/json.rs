//! JSON mode: an object for each update.

use craps_protocol::{Chat, record};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    session::{Ask, Notice, Update},
    table_client::TableView,
    text::notices,
};

/// One line of output: `event` first, then the fields of `body`.
pub(crate) fn object(event: &str, body: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Object<'a, T> {
        event: &'a str,
        #[serde(flatten)]
        body: T,
    }
    // Only a body that is no object can fail, and we have none.
    serde_json::to_string(&Object { event, body }).unwrap_or_default()
}

pub(crate) fn error(failure: &Failure) -> String {
    object("error", failure)
}

pub(super) fn update(update: &Update) -> String {
    match update {
        Update::Listening { address, invite, .. } => {
            object("listening", json!({"address": address, "invite": invite.to_string()}))
        }
        Update::Joined { joined, invite } => {
            let invite = invite.as_ref().map(ToString::to_string);
            let body = json!({"table": joined.table, "seat": joined.seat, "name": joined.name, "invite": invite});
            object(if joined.seat.is_some() { "seated" } else { "watching" }, body)
        }
        Update::Event(moment, _) => record::to_line(&moment.event),
        Update::Status(status) => object("presence", status),
        Update::Prompt(prompt) => object(
            "prompt",
            match prompt.ask {
                Ask::Wager { most, .. } => {
                    json!({"seat": prompt.seat, "ask": "wager", "most": most})
                }
                Ask::Roll => json!({"seat": prompt.seat, "ask": "roll"}),
                Ask::Bets => json!({"seat": prompt.seat, "ask": "bets"}),
                Ask::Again => json!({"seat": prompt.seat, "ask": "again"}),
            },
        ),
        Update::Refused(failure) | Update::Failed(failure) => error(failure),
        Update::Chat(Chat { seat, name, text }) => object(
            "chat",
            json!({"seat": seat, "name": name, "watcher": seat.is_none(), "text": text}),
        ),
        Update::Notice(notice) => {
            let event = match notice {
                Notice::Reconnecting { .. } => "reconnecting",
                Notice::Reconnected => "reconnected",
                Notice::Paused | Notice::CannotSave { .. } => "paused",
                Notice::Resumed | Notice::Saved => "resumed",
                Notice::SeatTakenBack | Notice::EndedMeanwhile(_) | Notice::Warning(_) => "notice",
            };
            object(event, json!({"message": notices::notice(notice)}))
        }
        Update::Closed(reason) => object("table_closed", json!({"reason": reason})),
    }
}

/// The answer to `status`.
pub(super) fn status(view: &TableView) -> String {
    let state = view.state.as_ref();
    let each = |field: fn(craps_protocol::Hand) -> Value| -> Vec<_> {
        state.iter().flat_map(|state| state.seats().map(|seat| field(state.hand(seat)))).collect()
    };
    let body = json!({
        "table": view.joined.as_ref().map(|joined| joined.table),
        "match": state.map(|state| state.id()),
        "players": state.map_or(&[][..], |state| &state.start().players),
        "turn": view.shooter(),
        "wins": each(|hand| json!(hand.wins)),
        "losses": each(|hand| json!(hand.losses)),
        "chips": each(|hand| json!(hand.chips)),
        "stakes": each(|hand| json!(hand.stake)),
        "points": each(|hand| json!(hand.point)),
        "watchers": view.status.as_ref().map_or(0, |status| status.watchers),
    });
    object("status", body)
}
