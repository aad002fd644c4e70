//! Sentences about the connection, the seat and the disk, as opposed to the game.

use craps_protocol::{ChatLine, Invite, Joined, Match};

use super::{casino::spots, narration, plural::seconds};
use crate::{
    environment::{Guest, command},
    failure::Failure,
    plan::Plan,
    session::Notice,
};

pub(crate) const LINK_LOST: &str = "The link is lost. Reconnecting…";
/// Stands between a host's `craps join` command and its ssh command.
pub(crate) const OR_BY_SSH: &str = "Or, with nothing installed:";

/// The command by which someone else joins the table of `invite`. An ssh `guest` passes on ssh's.
pub(crate) fn join_command(invite: &Invite, guest: Option<&Guest>) -> String {
    match guest {
        Some(guest) => guest.invitation(invite.table),
        None => format!("craps join {}", invite.quoted()),
    }
}

pub(crate) fn watch_instead(table_full: &Failure) -> String {
    format!("{table_full} Watch instead?")
}

/// What to tell a player who has stopped without leaving the table.
pub(crate) fn seat_is_held(joined: &Joined, plan: &Plan, guest: Option<&Guest>) -> String {
    match plan {
        Plan::Host(_) => {
            "The table has stopped. Run the same command to resume an unfinished match.".to_owned()
        }
        _ => {
            let held = seconds(joined.rules.grace);
            let way_back = guest.and_then(Guest::way_back);
            let way_back = way_back.as_deref().unwrap_or("Run the same command to take it back.");
            format!("Your seat is held for {held}. {way_back}")
        }
    }
}

/// Nothing for a host's ssh guest, since a host ends with its table.
pub(crate) fn how_to_replay(state: &Match, guest: Option<&Guest>) -> Option<String> {
    let replay = command(&format!("replay {}", state.id()), guest);
    (!guest.is_some_and(Guest::is_at_host)).then(|| format!("To see it again: {replay}"))
}

/// A notice as a sentence.
pub(crate) fn notice(notice: &Notice) -> String {
    match notice {
        Notice::Reconnecting { why, patience } => {
            let patience = seconds(patience.as_secs());
            format!("The link is lost: {why}. Reconnecting, for up to {patience}.")
        }
        Notice::AlreadySealed(_, bets) => {
            format!("You had already sealed {} for this roll.", spots::list(bets))
        }
        Notice::SeatTakenBack => {
            "You are back at your seat, and the table keeps its rules.".to_owned()
        }
        Notice::Reconnected => "Reconnected.".to_owned(),
        Notice::Paused => {
            "Play is paused: the server cannot write to its disk. No clock is running.".to_owned()
        }
        Notice::Resumed | Notice::Saved => "Play goes on.".to_owned(),
        Notice::CannotSave { why, advice } => {
            format!("Play is paused: your copy of the match cannot be saved ({why}). {advice}")
        }
        Notice::EndedMeanwhile(state) => {
            let result = state.result().map(|end| format!(" {}", narration::result(state, end)));
            format!(
                "The table of your match {} has closed.{}",
                state.id(),
                result.unwrap_or_default()
            )
        }
        Notice::FromServer(text) => from_server(text),
        Notice::Relay { news: text, .. } | Notice::Warning(text) => text.clone(),
    }
}

/// Marked as chat is, so that no guest can pass for the server.
pub(crate) fn from_server(text: &ChatLine) -> String {
    format!("[server] {text}")
}
