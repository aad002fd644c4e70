//! Events, open tables and tournaments as the store keeps them, with the checksums that SQLite lacks.
//!
//! Release 0.1.0 writes no checksums and skips them when it reads, so a row may have none.

use craps_protocol::Event;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

use super::{Result, StoreError};

/// Bytes in a checksum. Damage that lengthens an event's last number never adds exactly this many,
/// so it cannot make the row pass for one without a checksum.
const CHECKSUM: usize = 6;
const CHECKSUM_FIELD: &str = r#","checksum":"#;

pub(super) fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    let hash = Sha256::digest(bytes);
    std::array::from_fn(|index| hash[index])
}

/// Fills `row` with the event's MessagePack, and then the checksum of that.
pub(super) fn encode_event(event: &Event, row: &mut Vec<u8>) -> Result {
    row.clear();
    rmp_serde::encode::write(row, event).map_err(StoreError::damaged)?;
    row.extend(checksum(row));
    Ok(())
}

pub(super) fn decode_event(row: &[u8]) -> Result<Event> {
    if let Some((encoded, sum)) = row.split_last_chunk()
        && checksum(encoded) == *sum
    {
        return rmp_serde::from_slice(encoded).map_err(StoreError::damaged);
    }
    let mut rest = row;
    match Event::deserialize(&mut rmp_serde::Deserializer::new(&mut rest)) {
        Ok(event) if rest.is_empty() => Ok(event),
        _ => Err(StoreError::damaged("an event has changed since it was stored")),
    }
}

/// The JSON of a struct, whose last field is the checksum of all before it.
pub(super) fn encode_json(value: &impl Serialize) -> Result<String> {
    let mut fields = serde_json::to_string(value).map_err(StoreError::damaged)?;
    fields.pop();
    Ok(with_checksum(&fields))
}

pub(super) fn decode_json<T: DeserializeOwned>(row: &str, what: &str) -> Result<T> {
    let sound =
        row.rsplit_once(CHECKSUM_FIELD).is_none_or(|(fields, _)| with_checksum(fields) == row);
    // Serde's message could quote the secret.
    let value = serde_json::from_str(row).ok().filter(|_| sound);
    value.ok_or_else(|| StoreError::damaged(format!("{what} has changed since it was stored")))
}

fn with_checksum(fields: &str) -> String {
    format!("{fields}{CHECKSUM_FIELD}{:?}}}", checksum(fields.as_bytes()))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use craps_protocol::{Fact, MatchId, MatchStarted, Name, Rules, TableId, Time};
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::core::SavedTable;

    fn with_a_bit_flipped(row: &[u8]) -> impl Iterator<Item = Vec<u8>> {
        (0..row.len() * 8).map(|bit| {
            let mut row = row.to_vec();
            row[bit / 8] ^= 1 << (bit % 8);
            row
        })
    }

    #[test]
    fn every_flipped_bit_of_an_event_is_found() {
        let id = MatchId::random(&mut StdRng::seed_from_u64(1));
        let players = [0, 1].map(Name::player).into();
        let start = MatchStarted::new(id, players, Rules::default(), Default::default());
        let event =
            Event { seq: 0, at: Time::default(), fact: Fact::MatchStarted(Arc::new(start)) };
        let mut row = Vec::new();
        encode_event(&event, &mut row).unwrap();
        assert_eq!(decode_event(&row).unwrap(), event);
        assert_eq!(rmp_serde::from_slice::<Event>(&row).unwrap(), event, "as 0.1.0 reads it");
        assert!(with_a_bit_flipped(&row).all(|row| decode_event(&row).is_err()));
    }

    #[test]
    fn no_flipped_bit_changes_an_open_table() {
        let id = TableId::random(&mut StdRng::seed_from_u64(1), false);
        let (rules, seats, latest, secret, started, tournament) = Default::default();
        let decode_table = |row: &str| decode_json::<SavedTable>(row, "a table");
        let row =
            encode_json(&SavedTable { id, rules, seats, latest, secret, started, tournament })
                .unwrap();
        assert_eq!(decode_table(&row).unwrap().id, id);
        for damaged in with_a_bit_flipped(row.as_bytes()) {
            if let Ok(table) = decode_table(&String::from_utf8_lossy(&damaged)) {
                assert_eq!(encode_json(&table).unwrap(), row);
            }
        }
    }
}
