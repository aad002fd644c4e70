//! The listening socket, and the address to put in an invite.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    time::Duration,
};

use craps_protocol::{Address, DEFAULT_PORT};
use socket2::{Domain, Socket, Type};
use tokio::{
    net::{TcpListener, TcpStream},
    task::JoinSet,
    time::timeout,
};

/// After a restart every client comes back at once.
const BACKLOG: i32 = 4096;
/// How many connections the ports for metrics and for the host each serve at one time.
const AT_ONCE: usize = 8;
/// The pause after a failed accept, which mostly means that descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

/// Binds `port` on every interface, with IPv6 if the machine has it.
pub fn bind_everywhere(port: u16) -> io::Result<TcpListener> {
    listen((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error.kind() {
        io::ErrorKind::AddrInUse => Err(error),
        _ => listen((Ipv4Addr::UNSPECIFIED, port).into()),
    })
}

/// Port 0 takes `last_port` if it is free, so that a server that comes back is where its clients
/// and invites expect it.
pub fn bind(address: SocketAddr, last_port: Option<u16>) -> io::Result<TcpListener> {
    let again = last_port.filter(|_| address.port() == 0);
    match again.map(|port| listen((address.ip(), port).into())) {
        Some(Ok(listener)) => Ok(listener),
        _ => listen(address),
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() && address.ip().is_unspecified() {
        socket.set_only_v6(false)?;
    }
    // On Windows this option would let two servers share a port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// The next connection, however many tries that takes.
pub(crate) async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut reported = false;
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) if !std::mem::replace(&mut reported, true) => {
                tracing::warn!(%error, "cannot accept a connection");
            }
            Err(_) => {}
        }
        tokio::time::sleep(ACCEPT_PAUSE).await;
    }
}

/// Serves a few connections at a time for ever, each for no longer than `patience`.
pub(super) async fn serve_few<F>(
    listener: &TcpListener,
    patience: Duration,
    serve: impl Fn(TcpStream) -> F,
) where
    F: Future<Output: Send> + Send + 'static,
{
    let mut served = JoinSet::new();
    loop {
        if served.len() == AT_ONCE {
            served.join_next().await;
        }
        served.spawn(timeout(patience, serve(accept(listener).await.0)));
    }
}

/// The address that others most likely reach `bound` at.
pub fn reachable(bound: SocketAddr) -> Address {
    let ip = match bound.ip() {
        ip if !ip.is_unspecified() => ip,
        // The targets are addresses kept for documentation; only the route to them matters.
        ip => route_to(Ipv4Addr::new(192, 0, 2, 1).into())
            .or_else(|| {
                route_to(Ipv6Addr::new(0x2001, 0xdb8, 0, 0, 0, 0, 0, 1).into())
                    .filter(|_| ip.is_ipv6())
            })
            .or_else(any_interface)
            .unwrap_or(Ipv4Addr::LOCALHOST.into()),
    };
    SocketAddr::new(ip, bound.port()).into()
}

/// Our address on the route to `target`. Connecting a UDP socket asks the kernel and sends nothing.
fn route_to(target: IpAddr) -> Option<IpAddr> {
    let any: IpAddr =
        if target.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect((target, DEFAULT_PORT)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// For a network that leads nowhere else, such as two machines and a cable.
fn any_interface() -> Option<IpAddr> {
    best_of(own_addresses())
}

fn own_addresses() -> impl Iterator<Item = IpAddr> {
    let interfaces = if_addrs::get_if_addrs().into_iter().flatten();
    interfaces.filter(|each| each.is_oper_up()).map(|each| each.ip())
}

/// A link-local address comes last, since an adapter that leads nowhere has one too.
pub(super) fn best_of(addresses: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    let usable = addresses.filter(|ip| ip.is_ipv4() && !ip.is_loopback());
    usable.min_by_key(|ip| matches!(ip, IpAddr::V4(ip) if ip.is_link_local()))
}

/// What a host should know if guests cannot reach `address` from everywhere. `what` is the word for
/// the thing that they are sent, such as "invite".
pub fn reach_advice(what: &str, address: &Address, bound: SocketAddr) -> Option<String> {
    let listening_on = own_addresses().filter(|_| bound.ip().is_unspecified());
    advice_among(what, address, &listening_on.collect::<Vec<_>>())
}

pub(super) fn advice_among(
    what: &str,
    address: &Address,
    listening_on: &[IpAddr],
) -> Option<String> {
    let ip = address.host().parse::<IpAddr>().ok()?;
    if ip.is_loopback() {
        return Some(format!(
            "This {what} works on this machine only, or through a tunnel to it. For others, use \
             --listen with a network address."
        ));
    }
    let local = match ip {
        // 100.64.0.0/10 is the range of carriers' routers and of some VPNs.
        IpAddr::V4(ip) => ip.is_private() || ip.is_link_local() || ip.to_bits() >> 22 == 0x191,
        IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
    };
    // The default route may lead into a VPN, which a guest in the same room is not on.
    let is_lan =
        |other: &&IpAddr| **other != ip && matches!(other, IpAddr::V4(other) if other.is_private());
    let others: Vec<_> = listening_on.iter().filter(is_lan).map(IpAddr::to_string).collect();
    let works = match others.join(" or ") {
        others if !others.is_empty() && listening_on.contains(&ip) => {
            format!("On a network that does not reach {ip}, put {others} in its place")
        }
        _ if local => format!("This {what} works on your own network only"),
        _ => return None,
    };
    Some(format!(
        "{works}. For others, use --relay, or forward TCP port {} on your router and give the \
         router's address with --advertise.",
        address.port()
    ))
}
