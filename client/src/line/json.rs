//! JSON mode: an object for each update, and for each row of a list.

use craps_protocol::{
    Chat, Game, GameKind, ListedMatch, ListedTable, Match, MatchRow, PerSeat, Seat, TableRow,
    casino::{House, Layout},
    record,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    failure::Failure,
    session::{Ask, Notice, Update},
    table_client::TableView,
    text::{notices, tournament},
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

pub(super) fn help(lines: &[impl Serialize]) -> String {
    object("help", json!({"commands": lines}))
}

pub(super) fn update(update: &Update, view: &TableView) -> String {
    match update {
        Update::Listening { address, invite, ssh, .. } => {
            let mut body = json!({"address": address, "invite": invite.to_string()});
            if let Some(ssh) = ssh {
                body["ssh"] = json!(ssh.command());
                body["ssh_user"] = json!(ssh.user);
                body["fingerprint"] = json!(ssh.fingerprint);
            }
            object("listening", body)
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
                Ask::Bets => bets_prompt(prompt.seat, view.state.as_ref()),
                Ask::Again => json!({"seat": prompt.seat, "ask": "again"}),
            },
        ),
        Update::LaidOut(seat, bets) => {
            view.state.as_ref().map(|state| layout(state, *seat, bets, None)).unwrap_or_default()
        }
        Update::Refused(failure) | Update::Failed(failure) => error(failure),
        Update::Chat(Chat { seat, name, text }) => object(
            "chat",
            json!({"seat": seat, "name": name, "watcher": seat.is_none(), "text": text}),
        ),
        Update::Watchers(names) => object("watchers", json!({"names": names})),
        Update::Notice(Notice::FromServer(text)) => object("notice", json!({"message": text})),
        Update::Notice(notice) => {
            let event = match notice {
                Notice::Reconnecting { .. } => "reconnecting",
                Notice::Reconnected => "reconnected",
                Notice::Paused | Notice::CannotSave { .. } => "paused",
                Notice::Resumed | Notice::Saved => "resumed",
                Notice::SeatTakenBack
                | Notice::AlreadySealed(..)
                | Notice::EndedMeanwhile(_)
                | Notice::FromServer(_)
                | Notice::Relay { .. }
                | Notice::Warning(_) => "notice",
            };
            object(event, json!({"message": notices::notice(notice)}))
        }
        Update::Tournament(brief) => super::tournament_json::at_table(brief),
        Update::CalledToSeat => object("notice", json!({"message": tournament::CALLED_TO_SEAT})),
        Update::Closed(reason) => object("table_closed", json!({"reason": reason})),
    }
}

fn bets_prompt(seat: Seat, state: Option<&Match>) -> Value {
    let mut body = json!({"seat": seat, "ask": "bets"});
    let Some(state) = state else { return body };
    let betting = state.betting(seat);
    let allowed = betting.house.spots().map(|spot| {
        let (least, most) = betting.allowed(spot, &betting.standing).into_inner();
        (spot.to_string(), json!([least, most]))
    });
    body["allowed"] = Value::Object(allowed.collect());
    body["chips"] = state.seats().map(|seat| state.hand(seat).chips).collect();
    add_casino_table(&mut body, state);
    body
}

fn add_casino_table(body: &mut Value, state: &Match) {
    if !state.is_casino() {
        return;
    }
    body["roll"] = json!(state.roll_number());
    body["rolls"] = json!(state.rules().game.rolls());
    body["point"] = json!(state.point());
    body["standing"] = state.seats().map(|seat| json!(state.standing(seat))).collect();
    if let Some(house) = state.rules().game.house() {
        let run = state.table().run;
        body["house"] = json!(house);
        body["totals_rolled"] = run.totals_rolled().collect();
        body["points_made"] = run.points_made().map(|point| point.total()).collect();
    }
}

/// The answer to a change of bets.
pub(super) fn layout(state: &Match, seat: Seat, bets: &Layout, note: Option<String>) -> String {
    let in_hand = state.worth(seat).saturating_sub(bets.total());
    let mut body = json!({"seat": seat, "bets": bets, "in_hand": in_hand});
    if let Some(note) = note {
        body["note"] = json!(note);
    }
    object("layout", body)
}

/// The answer to `status`.
pub(super) fn status(view: &TableView, own_bets: Option<(Seat, &Layout)>) -> String {
    let state = view.state.as_ref();
    let each = |field: fn(craps_protocol::Hand) -> Value| -> Vec<_> {
        state.iter().flat_map(|state| state.seats().map(|seat| field(state.hand(seat)))).collect()
    };
    let mut body = json!({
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
    match state.map(|state| (state.kind(), state)) {
        Some((GameKind::Casino, state)) => {
            add_casino_table(&mut body, state);
            body["bets"] = json!(own_bets.map(|(_, bets)| bets));
        }
        Some((GameKind::Classic, _)) | None => {}
    }
    object("status", body)
}

/// A row as the first release printed it, and then what has been added.
#[derive(Serialize)]
struct Row<'a, T> {
    #[serde(flatten)]
    first: T,
    game: &'static str,
    chips: &'a PerSeat<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    house: Option<House>,
    /// In the lobby, whether the user holds a seat at the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    yours: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    muted: Option<bool>,
}

impl<'a, T> Row<'a, T> {
    fn new(first: T, game: Game, chips: &'a PerSeat<u64>) -> Self {
        let (rolls, house) = (game.rolls(), game.house());
        Self { first, game: game.as_str(), chips, rolls, house, yours: None, muted: None }
    }
}

pub(super) fn table_row(row: &ListedTable, yours: Option<bool>, muted: bool) -> String {
    let muted = muted.then_some(true);
    object(
        "table",
        Row { yours, muted, ..Row::new(TableRow::from(row.clone()), row.game, &row.chips) },
    )
}

pub(crate) fn match_row(row: &ListedMatch) -> String {
    match_event("match", row)
}

/// A match that has just ended, in the lobby.
pub(super) fn result(row: &ListedMatch) -> String {
    match_event("result", row)
}

fn match_event(event: &str, row: &ListedMatch) -> String {
    object(event, Row::new(MatchRow::from(row.clone()), row.game, &row.chips))
}
