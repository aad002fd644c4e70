//! Tells the host who is here.

use super::{Census, CensusBan, CensusPerson, CensusTable};
use crate::tables::{Origin, Tables};

impl Tables {
    pub(super) fn census(&self) -> Census {
        let people = self.peers.iter().filter_map(|(&peer, state)| {
            let (name, doing) = self.person(peer)?;
            Some(CensusPerson {
                claimed: self.claims.is_proved(&name, state),
                name,
                doing,
                table: state.table.map(|id| id.label().to_owned()),
                address: match state.origin {
                    Origin::Address(address) => Some(address),
                    Origin::InProcess | Origin::Relayed => None,
                },
            })
        });
        let tables = self.open.iter().map(|(id, table)| {
            let (row, rules) = (table.row(&self.rules), table.rules());
            CensusTable {
                table: id.label().to_owned(),
                private: id.is_private(),
                game: rules.game.as_str().to_owned(),
                players: row.players.to_vec(),
                watchers: row.watchers,
                clock: rules.clock,
                grace: rules.grace,
            }
        });
        let (muted, banned): (Vec<_>, _) = self.bans.all().cloned().partition(|ban| ban.only_chat);
        Census {
            people: people.collect(),
            tables: tables.collect(),
            muted: muted.into_iter().map(|ban| ban.name).collect(),
            banned: banned
                .into_iter()
                .map(|ban| CensusBan {
                    name: ban.name,
                    addresses: ban.addresses.into_iter().collect(),
                })
                .collect(),
        }
    }
}
