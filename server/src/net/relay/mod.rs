//! A public port at a bore server, for a host that nobody can connect to.

mod bore;
mod error;
mod news;
mod redial;
mod settings;

use craps_protocol::Address;
pub use error::RelayError;
pub use news::RelayNews;
use redial::Redialler;
pub(crate) use settings::CONTROL_PORT;
pub use settings::{RelaySecret, RelaySettings};
use tokio::{net::TcpStream, sync::mpsc};
use tokio_util::task::AbortOnDropHandle;

/// News that may wait to be read. It is logged in any case.
const UNREAD_NEWS: usize = 16;

/// A public port, which is opened again after every cut until this is dropped.
pub struct Relay {
    address: Address,
    guests: mpsc::Receiver<TcpStream>,
    _task: AbortOnDropHandle<()>,
}

impl Relay {
    /// Opens `last_port` if the relay has it free, and else any. `keep_port` is given every other
    /// port that is opened, now or later, to be the `last_port` of the next start.
    pub async fn open(
        settings: RelaySettings,
        last_port: Option<u16>,
        keep_port: impl Fn(u16) + Send + Sync + 'static,
    ) -> Result<(Self, mpsc::Receiver<RelayNews>), RelayError> {
        let (arrived, guests) = mpsc::channel(1);
        let (tell, news) = mpsc::channel(UNREAD_NEWS);
        let redialler = Redialler { settings, arrived, tell, keep_port: Box::new(keep_port) };
        let tunnel = redialler.first(last_port).await?;
        let address = redialler.public_address(tunnel.port);
        let task = AbortOnDropHandle::new(tokio::spawn(redialler.run(tunnel)));
        Ok((Self { address, guests, _task: task }, news))
    }

    /// The public address that it opened first. [`RelayNews::Moved`] gives any later one.
    pub fn address(&self) -> &Address {
        &self.address
    }

    pub(super) async fn next(&mut self) -> Option<TcpStream> {
        self.guests.recv().await
    }
}
