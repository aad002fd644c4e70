//! Serde for 32 bytes: lower-case hex in JSON, the bare bytes on the wire.

use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

pub(crate) fn serialize<S: Serializer>(bytes: &[u8; 32], to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        to.serialize_str(HEXLOWER.encode_mut_str(bytes, &mut [0; 64]))
    } else {
        bytes.serialize(to)
    }
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<[u8; 32], D::Error> {
    if !from.is_human_readable() {
        return Deserialize::deserialize(from);
    }
    let hex = String::deserialize(from)?;
    let mut bytes = [0; 32];
    if hex.len() == 64 && HEXLOWER_PERMISSIVE.decode_mut(hex.as_bytes(), &mut bytes).is_ok() {
        Ok(bytes)
    } else {
        Err(D::Error::custom("expected 64 hex digits"))
    }
}
