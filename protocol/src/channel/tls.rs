//! The ciphers and key exchanges that each end offers.

use std::sync::Arc;

use tokio_rustls::rustls::crypto::{CryptoProvider, ring, ring::kx_group};

/// All that a server accepts.
#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds with only a C compiler"
)]
pub fn crypto() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}

/// What our client offers. Whatever the order, a rustls server would pick P-384 if it could, which
/// costs another round trip and several times the CPU.
pub fn client_crypto() -> Arc<CryptoProvider> {
    let kx_groups = vec![kx_group::X25519];
    Arc::new(CryptoProvider { kx_groups, ..Arc::unwrap_or_clone(crypto()) })
}
