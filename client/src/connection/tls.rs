//! TLS 1.3 to a server that is known by its key alone.

use std::{io, sync::Arc};

use craps_protocol::{
    ServerKey,
    channel::{Socket, client_crypto},
};
use tokio::net::TcpStream;
use tokio_rustls::{
    TlsConnector,
    client::TlsStream,
    rustls::{
        self, ClientConfig, DigitallySignedStruct, SignatureScheme,
        client::{
            Resumption,
            danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        },
        crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature},
        pki_types::{CertificateDer, ServerName, UnixTime},
    },
};

/// Secures `socket`, and returns the key that the server has proved to hold.
///
/// Whether that is the right key is the caller's to decide, before it sends anything.
pub async fn secure(socket: TcpStream) -> io::Result<(TlsStream<Socket>, ServerKey)> {
    let provider = client_crypto();
    let verifier = HoldsItsKey(provider.signature_verification_algorithms);
    let mut config = ClientConfig::builder_with_provider(provider)
        .with_protocol_versions(&[&rustls::version::TLS13])
        .map_err(io::Error::other)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    // An address for a name, so that no host name goes out in the clear.
    let name = ServerName::from(socket.peer_addr()?.ip());
    let stream =
        TlsConnector::from(Arc::new(config)).connect(name, Socket::for_client(socket)).await?;
    let certificate = stream.get_ref().1.peer_certificates().and_then(<[_]>::first);
    let key =
        ServerKey::of(certificate.ok_or_else(|| io::Error::other("it showed no certificate"))?);
    Ok((stream, key))
}

/// Takes any certificate, but only from a server that can sign the handshake with its key.
#[derive(Debug)]
struct HoldsItsKey(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for HoldsItsKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls12NotOffered.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use craps_server::internal::Identity;
    use rustls::{HandshakeKind, NamedGroup};
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn a_handshake_takes_one_round_trip_with_the_cheapest_key_exchange() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let socket = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let acceptor = Identity::generate().unwrap().acceptor().unwrap();
        let server = acceptor.accept(listener.accept().await.unwrap().0);
        let ((client, _), _server) = tokio::try_join!(secure(socket), server).unwrap();
        let (_, tls) = client.get_ref();
        assert_eq!(tls.handshake_kind(), Some(HandshakeKind::Full));
        assert_eq!(tls.negotiated_key_exchange_group().unwrap().name(), NamedGroup::X25519);
    }
}
