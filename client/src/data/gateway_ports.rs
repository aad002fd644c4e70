//! The ports that `craps gateway` had last, which it asks for again so that guests' commands last.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{
    DataDir,
    json_file::{load, save_in_folder},
};

#[derive(Clone, Copy)]
pub(crate) enum GatewayPort {
    Own,
    Relay,
    Web,
}

#[derive(Serialize, Deserialize)]
struct PortFile {
    port: u16,
}

impl DataDir {
    pub(crate) fn last_port(&self, which: GatewayPort) -> Option<u16> {
        Some(load::<PortFile>(&self.port_file(which)).ok()??.port)
    }

    pub(crate) fn remember_port(&self, which: GatewayPort, port: u16) {
        if self.last_port(which) != Some(port)
            && let Err(why) = save_in_folder(&self.port_file(which), &PortFile { port })
        {
            tracing::warn!(%why, "cannot keep the gateway's port");
        }
    }

    fn port_file(&self, which: GatewayPort) -> PathBuf {
        self.gateway().join(match which {
            GatewayPort::Own => "port.json",
            GatewayPort::Relay => "relay-port.json",
            GatewayPort::Web => "web-port.json",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::golden;

    #[test]
    fn the_ports_that_releases_remembered_are_found() {
        assert_eq!(golden("v2/club/gateway").last_port(GatewayPort::Own), Some(43741));
        assert_eq!(golden("v3/league/gateway").last_port(GatewayPort::Web), Some(28471));
    }
}
