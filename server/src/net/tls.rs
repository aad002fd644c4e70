//! The server's own key, and TLS 1.3 with it.

use std::sync::Arc;

use craps_protocol::{ServerKey, channel::crypto};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        self, ServerConfig,
        pki_types::{CertificateDer, PrivatePkcs8KeyDer},
        server::NoServerSessionStorage,
    },
};

/// A self-signed certificate and its private key, both DER.
pub struct Identity {
    pub(crate) certificate: Vec<u8>,
    pub(crate) private_key: Vec<u8>,
}

impl Identity {
    /// A new one. Clients check only its hash, so its name and dates mean nothing.
    pub fn generate() -> Result<Self, rcgen::Error> {
        // With rcgen's default, P-384, signing would be most of a handshake's cost.
        let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?;
        let certificate = rcgen::CertificateParams::new(["craps".to_owned()])?.self_signed(&key)?;
        Ok(Self { certificate: certificate.der().to_vec(), private_key: key.serialize_der() })
    }

    /// What an invite pins.
    pub fn key(&self) -> ServerKey {
        ServerKey::of(&self.certificate)
    }

    /// The server's side of the TLS handshake.
    pub fn acceptor(self) -> Result<TlsAcceptor, rustls::Error> {
        let chain = vec![CertificateDer::from(self.certificate)];
        let mut config = ServerConfig::builder_with_provider(crypto())
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(chain, PrivatePkcs8KeyDer::from(self.private_key).into())?;
        // Clients check the key on every connection, so they never resume a session.
        config.send_tls13_tickets = 0;
        config.session_storage = Arc::new(NoServerSessionStorage {});
        Ok(Arc::new(config).into())
    }
}
