//! `craps-server` without a command: serves until it is asked to stop.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use craps_protocol::Invite;
use serde_json::json;
use tokio::{runtime, sync::mpsc};

use super::{args::Cli, logging, say, signal};
use crate::{
    Config, Server,
    net::{listen::reach_advice, relay::RelayNews},
    server::open_relay,
};

/// Among strangers, a table needs a clock.
const CLOCK: u32 = 60;

pub(super) fn run(cli: &Cli, folder: PathBuf) -> anyhow::Result<()> {
    let config = Config { suggested: cli.suggestion.game()?, ..config(cli, folder) };
    let _log = logging::log_to(io::stderr(), cli.verbose);
    // With one core there is no work to share, and the simpler scheduler costs less.
    let mut runtime = match std::thread::available_parallelism().map(usize::from) {
        Ok(1) => runtime::Builder::new_current_thread(),
        _ => runtime::Builder::new_multi_thread(),
    };
    let runtime = runtime.enable_all().build()?;
    let served = runtime.block_on(async {
        let mut stop = Box::pin(signal::stop_requested()?);
        let mut server = Server::open(&config)?;
        // A full disk must not keep a server from starting.
        if let Err(why) = server.allow_admin(&config.folder) {
            tracing::warn!(%why, "`craps-server admin` will not reach this server");
        }
        let (server, news) = tokio::select! {
            biased;
            opened = open_relay(server, cli.hosting.relay()) => opened?,
            () = &mut stop => return Ok(()),
        };
        let announcement = Announcement::of(&server, cli.json);
        announcement.print();
        tokio::spawn(announcement.follow(news));
        // On a worker, so that accepting a connection wakes no second thread.
        tokio::spawn(server.try_run(stop)).await??;
        tracing::info!("stopped");
        Ok(())
    });
    // A read of a stalled disk must not keep the process alive.
    runtime.shutdown_background();
    served
}

fn config(cli: &Cli, folder: PathBuf) -> Config {
    let mut config = Config::new(folder);
    (config.max_clock, config.max_grace) = (cli.limits.max_clock, cli.limits.max_grace);
    // A cap lowers the usual times. One that the host has chosen is refused if it is above the cap.
    config.rules.clock = config.max_clock.map_or(CLOCK, |cap| cap.min(CLOCK));
    config.rules.grace = config.rules.grace.min(config.max_grace.unwrap_or(u32::MAX));
    config.rules = cli.rules.choices().over(&config.rules);
    config.listen = cli.hosting.listen;
    config.advertise.clone_from(&cli.hosting.advertise);
    config.metrics = cli.metrics;
    config.password = cli.password.get();
    config.max_connections = cli.limits.max_connections;
    config.max_per_address = cli.limits.max_per_address;
    config.max_tables = cli.limits.max_tables;
    config.max_tables_per_address = cli.limits.max_tables_per_address;
    config.max_store = cli.limits.max_store.unwrap_or(config.max_store);
    config
}

/// Tells the host where the server is.
struct Announcement {
    address: SocketAddr,
    invite: Invite,
    metrics: Option<SocketAddr>,
    json: bool,
}

impl Announcement {
    fn of(server: &Server, json: bool) -> Self {
        let invite = server.invite().clone();
        Self { address: server.address(), invite, metrics: server.metrics_address(), json }
    }

    fn print(&self) {
        let Self { address, invite, metrics, json } = self;
        if *json {
            let event = json!({
                "event": "listening",
                "address": address,
                "invite": invite.to_string(),
                "metrics": metrics,
            });
            return say(&event.to_string());
        }
        let version = env!("CARGO_PKG_VERSION");
        let quoted = invite.quoted();
        say(&format!("craps-server {version} is listening on {address}."));
        say(&format!("\nTo play whoever comes next:\ncraps join {quoted}"));
        say(&format!("\nTo chat, challenge someone or watch:\ncraps lobby {quoted}"));
        let local = self.local_invite().quoted();
        say(&format!(
            "\nTo let in guests who have only ssh, run this on this machine:\ncraps gateway {local}"
        ));
        say("\nTo see who is here, or to mute, kick or ban someone:\ncraps-server admin --help\n");
        reach_advice("invite", &invite.address, *address).inspect(|advice| say(advice));
        metrics.inspect(|at| say(&format!("Metrics are at http://{at}/metrics")));
    }

    /// The invite for a gateway. Unless that comes over loopback, a ban of one guest bans them all.
    fn local_invite(&self) -> Invite {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let mut invite = self.invite.clone();
        invite.address = address.into();
        invite
    }

    /// Prints it again whenever the relay changes the invite. The log has the rest of the news.
    async fn follow(mut self, mut news: mpsc::Receiver<RelayNews>) {
        while let Some(news) = news.recv().await {
            if let RelayNews::Moved(address) = news
                && address != self.invite.address
            {
                self.invite.address = address;
                self.print();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use craps_protocol::ServerKey;

    use super::*;

    #[test]
    fn a_gateway_is_sent_to_the_server_itself_and_not_to_its_public_address() {
        let key = ServerKey::of(b"certificate");
        let invite_to =
            |address: &str| Invite::new(address.parse::<SocketAddr>().unwrap().into(), None, key);
        for (bound, local) in [
            ("[::]:7711", "127.0.0.1:7711"),
            ("0.0.0.0:9000", "127.0.0.1:9000"),
            ("192.0.2.7:7711", "192.0.2.7:7711"),
        ] {
            let (address, invite) = (bound.parse().unwrap(), invite_to("203.0.113.7:40123"));
            let announcement = Announcement { address, invite, metrics: None, json: false };
            assert_eq!(announcement.local_invite(), invite_to(local));
        }
    }
}
