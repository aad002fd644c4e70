//! Writes each committed event to the diagnostic log, for the server's operator.

use craps_protocol::{Fact, MatchStarted, Name, Outcome, Seat, TableId};
use tracing::{debug, info};

use crate::core::Change;

pub(crate) fn note(change: &Change) {
    match change {
        Change::Event { table, start, event } => note_event(*table, start, &event.fact),
        Change::Closed(table) => info!(table = table.label(), "table closed, and everyone left"),
        Change::Void(id) => info!(id = id.as_str(), "match taken out of the standings"),
        Change::VoidPlayer(name) => {
            info!(name = name.as_str(), "player taken out of the standings")
        }
        Change::Tournament(update) if update.heading.state.has_ended() && !update.more => {
            let champion = update.heading.champion.as_ref().map(Name::as_str);
            info!(id = update.heading.id.as_str(), champion, "tournament ended");
        }
        Change::Table(_)
        | Change::Rematch { .. }
        | Change::Claimed(_)
        | Change::Released(_)
        | Change::Banned(_)
        | Change::Pardoned(_)
        | Change::Tournament(_)
        | Change::RelayPort(_) => {}
    }
}

fn note_event(table: TableId, start: &MatchStarted, fact: &Fact) {
    // The whole id of a private table is its invite.
    let table = table.label();
    let name = |seat: Seat| start.players.get(seat.index()).map_or("", Name::as_str);
    let id = start.id.as_str();
    match fact {
        Fact::MatchStarted(_) => {
            let (players, fair) = (Seat::BOTH.map(name), start.rules.dice.is_fair());
            info!(table, id, ?players, fair, game = start.rules.game.as_str(), "match started");
        }
        Fact::Opened(roll) => {
            debug!(table, dice = %roll.dice, first = name(roll.first), "opening roll")
        }
        Fact::Wagered(wager) => debug!(table, name = name(wager.seat), wager.amount, "wager"),
        Fact::Rolled(roll) => {
            let (name, total) = (name(roll.seat), roll.dice.total());
            debug!(table, name, dice = %roll.dice, total, "roll");
            match roll.outcome {
                Outcome::Win => debug!(table, name, total, wins = ?roll.wins, "game won"),
                Outcome::Lose => debug!(table, name, total, wins = ?roll.wins, "game lost"),
                Outcome::Point | Outcome::None => {}
            }
        }
        Fact::Thrown(roll) => {
            debug!(table, name = name(roll.seat), dice = %roll.dice, chips = ?roll.chips, "roll")
        }
        Fact::MatchEnded(end) => {
            let (winner, reason) = (end.winner.map(name), end.reason.as_str());
            info!(table, id, winner, reason, wins = ?end.wins, chips = ?end.chips, "match ended");
        }
        _ => {}
    }
}
