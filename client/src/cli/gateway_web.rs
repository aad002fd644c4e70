//! `--web` and `--web-url` of `craps gateway`.

use std::net::{IpAddr, SocketAddr};

use clap::Args;
use craps_protocol::{Address, Invite, Password, trimmed};
use craps_server::internal::{bind, reachable};
use hyper::Uri;

use crate::{
    data::GatewayPort,
    environment::Environment,
    failure::{Failure, Kind},
    plan::shared_flags::socket_address,
    ssh::web_secret,
    web::server::{Settings, Upstream, WebServer},
};

/// For an address that is given without a port.
const USUAL_PORT: u16 = 8080;

#[derive(Args)]
pub(crate) struct WebFlags {
    /// Also serve read-only web pages here; a bare port listens where the gateway does
    #[arg(long, value_name = "[ADDR:]PORT", value_parser = place)]
    web: Option<Place>,
    /// The public address of those pages, behind a proxy
    #[arg(long, value_name = "URL", requires = "web", value_parser = public_url)]
    web_url: Option<String>,
}

#[derive(Clone, Copy)]
struct Place {
    ip: Option<IpAddr>,
    port: u16,
}

pub(super) struct Web {
    /// The front page's, with a slash at its end.
    pub url: String,
    pub bound: SocketAddr,
    _server: WebServer,
}

impl WebFlags {
    /// Starts to serve, if that was asked for. `gateway` is where ssh listens.
    pub(super) fn start(
        self,
        server: &Invite,
        password: Option<&Password>,
        gateway: SocketAddr,
        advertise: Option<&str>,
        env: &Environment,
    ) -> Result<Option<Web>, Failure> {
        let Some(Place { ip, port }) = self.web else { return Ok(None) };
        let address = SocketAddr::new(ip.unwrap_or(gateway.ip()), port);
        let cannot = |why: std::io::Error| {
            let why =
                format!("Cannot serve web pages on {address}: {why}. Choose another with --web.");
            Failure::new(Kind::CannotHost, why)
        };
        let listener = bind(address, env.data.last_port(GatewayPort::Web)).map_err(cannot)?;
        let bound = listener.local_addr().map_err(cannot)?;
        env.data.remember_port(GatewayPort::Web, bound.port());

        let secret = password.map(|it| web_secret(&env.data.gateway(), it)).transpose()?;
        let mut url = self.web_url.unwrap_or_else(|| own_url(bound, advertise));
        url.extend(secret.iter().map(|secret| format!("{secret}/")));
        let (server, password) = (server.clone(), password.cloned());
        // The pages must not pass for the person whose computer it is.
        let upstream = Upstream { server, password, data: env.data.clone().without_proofs() };
        let server = WebServer::start(listener, Settings { upstream, url: url.clone(), secret });
        Ok(Some(Web { url, bound, _server: server.map_err(cannot)? }))
    }
}

/// Any port in `advertise` is that of ssh.
fn own_url(bound: SocketAddr, advertise: Option<&str>) -> String {
    let advertised = advertise.and_then(|host| Address::parse(host, bound.port()).ok());
    let address = advertised.unwrap_or_else(|| reachable(bound));
    match address.host() {
        host if host.contains(':') => format!("http://[{host}]:{}/", bound.port()),
        host => format!("http://{host}:{}/", bound.port()),
    }
}

fn place(text: &str) -> Result<Place, String> {
    let text = trimmed(text);
    match text.strip_prefix(':').unwrap_or(text).parse() {
        Ok(port) => Ok(Place { ip: None, port }),
        Err(_) if text.parse::<u128>().is_ok() => Err("a port is 65535 at most".into()),
        Err(_) => socket_address::<USUAL_PORT>(text)
            .map(|it| Place { ip: Some(it.ip()), port: it.port() }),
    }
}

fn public_url(text: &str) -> Result<String, String> {
    let url = trimmed(text).parse::<Uri>().ok().filter(|_| !text.contains(['?', '#', '@']));
    let parts =
        url.as_ref().and_then(|url| Some((url.scheme_str()?, url.authority()?, url.path())));
    match parts {
        Some((scheme @ ("http" | "https"), host, path)) if !host.host().is_empty() => {
            let host = host.as_str().to_ascii_lowercase();
            Ok(format!("{scheme}://{host}{}/", path.trim_end_matches('/')))
        }
        _ => Err("give a URL with no login and no query, as in https://dice.example".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_ends_in_one_slash() {
        assert_eq!(public_url(" HTTPS://Dice.example\r\n").unwrap(), "https://dice.example/");
        assert_eq!(public_url("http://[::1]:8/Club/").unwrap(), "http://[::1]:8/Club/");
        for bad in
            ["dice.example", "ftp://a", "https://", "http://a/?b", "http://a#b", "http://a@b"]
        {
            assert!(public_url(bad).is_err(), "{bad}");
        }
        let bound = "127.0.0.1:80".parse().unwrap();
        assert_eq!(own_url(bound, Some("[2001:db8::1]:22")), "http://[2001:db8::1]:80/");
    }
}
