//! How a server is named: by an invite that pins its key, or by a plain address.

mod pasted;

use std::{
    fmt,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use data_encoding::BASE32_NOPAD;
use sha2::{Digest, Sha256};

use self::pasted::{KEY_LENGTH, Pasted, SCHEME};
use super::text::trimmed;
use crate::{Invalid, TableId};

/// The port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7711;

/// The first 128 bits of the SHA-256 of a server's certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ServerKey([u8; 16]);

impl ServerKey {
    /// The key of this DER certificate.
    pub fn of(certificate: &[u8]) -> Self {
        let hash = Sha256::digest(certificate);
        Self(std::array::from_fn(|i| hash[i]))
    }
}

impl fmt::Display for ServerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&BASE32_NOPAD.encode(&self.0).to_ascii_lowercase())
    }
}

impl FromStr for ServerKey {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let bytes = BASE32_NOPAD.decode(text.to_ascii_uppercase().as_bytes()).unwrap_or_default();
        bytes.try_into().map(Self).map_err(|_| match text.chars().count() {
            KEY_LENGTH => Invalid::new("the key at its end has a mistyped character"),
            length => Invalid::new(format!(
                "the key at its end has {length} characters, not {KEY_LENGTH}"
            )),
        })
    }
}

/// A host's name or IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    host: String,
    port: u16,
}

impl Address {
    /// Reads `HOST[:PORT]`. An IPv6 address needs brackets if it has a port.
    pub fn parse(text: &str, default_port: u16) -> Result<Self, Invalid> {
        let text = trimmed(text);
        let bare = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        if let Ok(ip) = bare.parse::<IpAddr>() {
            return Ok(SocketAddr::new(ip, default_port).into());
        }
        let (host, port) = match text.rsplit_once(':') {
            None => (text, default_port),
            Some((host, port)) => match port.parse() {
                Ok(port @ 1..) => (host, port),
                _ => return Err(Invalid::new(format!("\"{port}\" is not a port from 1 to 65535"))),
            },
        };
        let bracketed = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(Ok(ip)) = bracketed.map(str::parse::<Ipv6Addr>) {
            return Ok(SocketAddr::new(ip.into(), port).into());
        }
        let in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_');
        if (1..=253).contains(&host.len()) && host.chars().all(in_name) {
            Ok(Self { host: host.to_ascii_lowercase(), port })
        } else {
            Err(Invalid::new(format!("\"{host}\" is not a host name or IP address")))
        }
    }

    /// The name or IP address, without brackets.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// The port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Another port of the same host.
    #[doc(hidden)]
    pub fn with_port(&self, port: u16) -> Self {
        Self { host: self.host.clone(), port }
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: address.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.host.contains(':') {
            write!(f, "[{}]:{}", self.host, self.port)
        } else {
            write!(f, "{}:{}", self.host, self.port)
        }
    }
}

/// `craps://HOST:PORT/[TABLE/]KEY`, or, without a key, plain `HOST[:PORT]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Invite {
    /// Where the server listens.
    pub address: Address,
    /// The table to go to.
    pub table: Option<TableId>,
    /// The key the server must have. A plain address has none.
    pub key: Option<ServerKey>,
}

impl Invite {
    /// An invite to a server, or to one of its tables.
    pub fn new(address: Address, table: Option<TableId>, key: ServerKey) -> Self {
        Self { address, table, key: Some(key) }
    }

    /// As an argument that pastes into bash, zsh and PowerShell, where brackets need quotes.
    #[doc(hidden)]
    pub fn quoted(&self) -> String {
        let text = self.to_string();
        if text.contains('[') { format!("\"{text}\"") } else { text }
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.key, self.table) {
            (None, _) => self.address.fmt(f),
            (Some(key), None) => write!(f, "{SCHEME}{}/{key}", self.address),
            (Some(key), Some(table)) => write!(f, "{SCHEME}{}/{table}/{key}", self.address),
        }
    }
}

impl FromStr for Invite {
    type Err = Invalid;

    /// Also finds an invite in a pasted message, whatever stands around it and wherever its line
    /// was broken. A plain address may have quotes, punctuation and `craps join` around it.
    fn from_str(text: &str) -> Result<Self, Invalid> {
        let pasted = Pasted::new(text);
        let found: Vec<_> = pasted.invites().map(parse_invite).collect();
        // A link may show a shortened invite beside the whole one.
        let mut whole = found.iter().flatten();
        match (whole.next(), found.first()) {
            (Some(first), _) if whole.all(|other| other == first) => Ok(first.clone()),
            (Some(_), _) => Err(Invalid::new("it holds different invites. Copy only one")),
            (None, Some(Err(why))) => {
                Err(Invalid::new(format!("the invite is not whole: {why}. Copy all of it again")))
            }
            _ if text.contains('/') => Err(Invalid::new(format!(
                "an invite starts with {SCHEME} and a plain address has no slash"
            ))),
            _ => {
                let address = Address::parse(pasted.address(), DEFAULT_PORT)?;
                Ok(Self { address, table: None, key: None })
            }
        }
    }
}

fn parse_invite(text: &str) -> Result<Invite, Invalid> {
    let (address, table, key) = match text.split('/').collect::<Vec<_>>()[..] {
        [address, key] => (address, None, key),
        [address, table, key] => (address, Some(table.parse()?), key),
        [_] => return Err(Invalid::new("the key at its end is missing")),
        _ => return Err(Invalid::new("it has too many slashes")),
    };
    Ok(Invite::new(Address::parse(address, DEFAULT_PORT)?, table, key.parse()?))
}
