//! The ciphers and key exchanges that both ends offer.

use std::sync::Arc;

use tokio_rustls::rustls::crypto::{CryptoProvider, ring, ring::kx_group};

/// The cryptography of both ends.
#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds with only a C compiler"
)]
pub fn crypto() -> Arc<CryptoProvider> {
    // The default order starts with P-384, which would make a handshake cost several times as much.
    let kx_groups = vec![kx_group::X25519, kx_group::SECP256R1, kx_group::SECP384R1];
    Arc::new(CryptoProvider { kx_groups, ..ring::default_provider() })
}
