//! Serde for 32 bytes: lower-case hex in JSON, otherwise two big-endian halves, which on the
//! wire are the bare bytes.

use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

pub(crate) fn serialize<S: Serializer>(bytes: &[u8; 32], to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        to.serialize_str(HEXLOWER.encode_mut_str(bytes, &mut [0; 64]))
    } else {
        let (halves, _) = bytes.as_chunks();
        [halves[0], halves[1]].map(u128::from_be_bytes).serialize(to)
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[u8; 32], D::Error> {
    let mut bytes = [0; 32];
    if !from.is_human_readable() {
        bytes
            .copy_from_slice(<[u128; 2]>::deserialize(from)?.map(u128::to_be_bytes).as_flattened());
        return Ok(bytes);
    }
    let hex = String::deserialize(from)?;
    if hex.len() == 64 && HEXLOWER_PERMISSIVE.decode_mut(hex.as_bytes(), &mut bytes).is_ok() {
        Ok(bytes)
    } else {
        Err(D::Error::custom("expected 64 hex digits"))
    }
}
