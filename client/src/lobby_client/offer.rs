//! Finds the waiting table to offer someone whose command would open another like it.

use craps_protocol::{Game, Invite, ListedTable, Name, Password, Place, RuleChoices, ServerKey};

use crate::{
    connection::Query,
    data::DataDir,
    failure::Failure,
    plan::Plan,
    text::{lists, lobby},
};

pub(crate) struct Offer {
    pub question: String,
    /// The way to the waiting table.
    pub plan: Plan,
    pub key: ServerKey,
}

impl Offer {
    /// Nothing, and no connection, unless `plan` opens a public table.
    pub(crate) async fn instead_of(
        plan: &Plan,
        password: Option<Password>,
        data: &DataDir,
    ) -> Result<Option<Self>, Failure> {
        let Plan::Join { server, place: Place::New { rules, private: false }, game } = plan else {
            return Ok(None);
        };
        let mut query = Query::open(server, password, data).await?;
        let key = query.remote.key;
        // Someone who holds a seat here gets that back, and opens no table.
        if !data.seats_at(key).tables().is_empty() {
            return Ok(None);
        }
        let muted = data.mutes_at(key).names();
        let waiting = query.tables().await?.into_iter().find(|row| {
            // Naming the server's own number of wins changes nothing.
            let mut unusual = rules.clone();
            unusual.to.take_if(|to| *to == row.to && row.unusual.to.is_none());
            waits_for(row, game.unwrap_or_default(), &unusual, &muted)
        });
        Ok(waiting.map(|row| Self {
            key,
            question: lobby::offer(&row),
            plan: Plan::Join {
                server: Invite::new(server.address.clone(), Some(row.table), key),
                place: Place::Table(row.table),
                game: None,
            },
        }))
    }
}

/// Whether someone who is not `muted` waits at `row` to play `game` with these differences from
/// the server's rules.
pub(super) fn waits_for(
    row: &ListedTable,
    game: Game,
    unusual: &RuleChoices,
    muted: &[Name],
) -> bool {
    !lists::has_any(row, muted)
        && row.players.len() == 1
        && row.fair
        && row.game == game
        && row.unusual == *unusual
}
