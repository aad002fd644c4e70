//! Serde helpers that the wire, the store and the record share.

pub(crate) mod bounded;
pub(crate) mod bytes32;
