//! Explains a place in the final that the ranking's figures do not.

use craps_protocol::tournament::{State, Tournament};

use crate::text::tournament::absence;

/// Says why the second finalist goes through, if someone with the same rank does not.
pub(crate) fn tie_for_final(tournament: &Tournament) -> Option<String> {
    let heading = &tournament.heading;
    let paired = tournament.pairings.last().filter(|last| last.round > heading.rounds);
    if paired.is_none() && heading.state != State::Final {
        return None;
    }
    let rows = tournament.ranking();
    let still_in = |from: usize| {
        rows.iter().enumerate().skip(from).filter(|(_, row)| absence(tournament, row).is_empty())
    };
    let (at, second) = match paired {
        Some(last) => rows.iter().enumerate().rfind(|(_, row)| last.players.contains(&row.entrant)),
        None => still_in(0).nth(1),
    }?;
    let level: Vec<_> = still_in(at + 1).filter(|(_, row)| row.rank == second.rank).collect();
    let others = match level[..] {
        [] => return None,
        [(_, only)] => only.name.to_string(),
        _ => format!("{} others", level.len()),
    };
    Some(format!("{} ties with {others}, and is in the final for entering earlier.", second.name))
}
